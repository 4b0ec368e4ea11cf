"""Makes times that are equal on paper equal in the engine.

In floating point 0.1 + 0.2 misses 0.3. So the engine counts in a unit small enough that every
typed time is a whole number of units, and sums of whole numbers are exact.
"""

from dataclasses import dataclass
from fractions import Fraction
from math import isinf
from typing import Self

import numpy as np

from ..randomness.laws import Floats

# Wide enough to forgive a little arithmetic, such as differences of typed arrival times.
RELATIVE_SLACK = 1e-11
MOST_SLACK = 1e-4
# Whole numbers are exact up to 2**53, so a finer unit would cut the exact part of a run short.
MOST_UNITS_IN_SHORTEST_TIME = 1e9
LARGEST_DENOMINATOR = 100_000
MOST_TRIES = 40


def _is_whole(units: Floats) -> np.ndarray:
    return np.asarray(abs(units - np.rint(units)) <= np.minimum(RELATIVE_SLACK * units, MOST_SLACK))


def _denominator(units: float) -> int | None:
    """What makes `units` whole, if it was typed as a short decimal or a fraction like 1/60."""
    for guess in (Fraction(f"{units:.9g}"), Fraction(units).limit_denominator(LARGEST_DENOMINATOR)):
        if guess and _is_whole(np.array(units * guess.denominator)):
            return guess.denominator
    return None


@dataclass(frozen=True)
class TimeScale:
    units: float  # of the engine in one unit of model time

    @classmethod
    def for_values(cls, values: Floats) -> Self:
        left = values[values > 0]
        most = MOST_UNITS_IN_SHORTEST_TIME / left.min(initial=1.0)
        units = 1.0
        for _ in range(MOST_TRIES):
            left = left[~_is_whole(left * units)]
            if not len(left):
                break
            factor = _denominator(float(left[0] * units))
            if factor is not None and units * factor <= min(most, 1e100):
                units *= factor
            left = left[1:]
        return cls(units)

    def exact(self, times: Floats) -> Floats:
        """Typed times in the engine's units."""
        units = times * self.units
        return np.where(_is_whole(units), np.rint(units), units)

    def to_engine(self, time: float) -> float:
        """As `exact`, for one time. NumPy would be many times slower."""
        units = time * self.units
        nearest = units if isinf(units) else float(round(units))
        return nearest if abs(units - nearest) <= min(RELATIVE_SLACK * units, MOST_SLACK) else units

    def to_model(self, units: float) -> float:
        return float(units) / self.units
