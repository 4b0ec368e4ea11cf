"""Confidence intervals."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import floor, log10, sqrt

import numpy as np

from ..errors import ModelError, real_number


@dataclass(frozen=True, repr=False)
class Estimate:
    """A mean of `n` independent values, with its confidence interval. `x in estimate` works."""

    mean: float
    half_width: float
    n: int
    confidence: float

    @property
    def low(self) -> float:
        return self.mean - self.half_width

    @property
    def high(self) -> float:
        return self.mean + self.half_width

    def __contains__(self, value: float) -> bool:
        return self.low <= value <= self.high

    def __repr__(self) -> str:
        # Digits beyond the half-width's second are noise.
        digits = f".{max(0, 1 - floor(log10(self.half_width)))}f" if self.half_width else ".6g"
        return (
            f"{self.mean:{digits}} ± {self.half_width:{digits}} "
            f"({100 * self.confidence:g}%, n = {self.n})"
        )


def mean_estimate(values: Sequence[float], confidence: float = 0.95) -> Estimate:
    """Student's interval for the mean of independent values."""
    from scipy.special import stdtrit

    if not 0 < real_number(confidence, "confidence") < 1:
        raise ModelError(f"confidence is {confidence}. Give a share between 0 and 1, such as 0.95.")
    sample = np.asarray(values, dtype=float)
    n = len(sample)
    if n < 2:
        raise ModelError(f"An interval needs at least 2 values, not {n}. Make more replications.")
    missing = np.flatnonzero(~np.isfinite(sample))
    if len(missing):
        raise ModelError(
            f"Value {missing[0] + 1} of {n} is {sample[missing[0]]}, so there is no mean. "
            "A mean of nothing is nan: lengthen the runs until each has something to average."
        )
    spread = float((sample - sample[0]).std(ddof=1))  # exactly 0 for equal values
    half_width = float(stdtrit(n - 1, (1 + confidence) / 2)) * spread / sqrt(n)
    return Estimate(float(sample.mean() if spread else sample[0]), half_width, n, confidence)
