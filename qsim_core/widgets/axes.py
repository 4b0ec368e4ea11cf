"""A chart's axis: its limits, its ticks, and the place of a value along it."""

from collections.abc import Sequence
from math import ceil, floor, log10
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..errors import ModelError, real_number

Numbers: TypeAlias = NDArray[np.float64]
Limits: TypeAlias = tuple[float | None, float | None]

SPAN = 2000  # places along an axis, finer than a screen shows; chart.js has the same number
SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def _tick_name(value: float, plain: bool) -> str:
    if value == 0 or plain:
        return f"{value + 0.0:,.10g}".replace(",", "\u202f" * (abs(value) >= 1e4)).replace("-", "−")
    digits, power = f"{value:.8e}".split("e")
    digits = digits.rstrip("0").rstrip(".").replace("-", "−")
    return f"{digits}·10".removeprefix("1·") + str(int(power)).translate(SUPERSCRIPTS)


class Axis:
    """Fitted to `values`, with `margin` to spare, wherever `limits` leaves an end open."""

    def __init__(
        self, name: str, values: Numbers, limits: Limits, log: bool, margin: float
    ) -> None:
        self.log = log
        ends = [None if end is None else real_number(end, f"Chart: {name}") for end in limits]
        fixed = [end for end in ends if end is not None]
        if len(ends) != 2 or fixed != sorted(set(fixed)) or (log and min(fixed, default=1) <= 0):
            above = " above 0" if log else ""
            raise ModelError(f"Chart: {name} is {limits}. Give (low, high){above}, in that order.")
        seen = self._scaled(np.append(values, fixed))
        seen = seen[np.isfinite(seen)]
        least, most = (float(seen.min()), float(seen.max())) if len(seen) else (0.0, 1.0)
        first, last = (None if end is None else log10(end) if log else end for end in ends)
        least, most = (least if first is None else first), (most if last is None else last)
        spare = margin * (most - least)
        if most - least <= 1e-9 * abs(most):
            spare = abs(most) / 2 or 1
        from_zero = least == 0 and not log and last != 0
        self.low = least if first is not None or from_zero else least - spare
        self.high = most if last is not None else most + spare

    def _scaled(self, values: Numbers) -> Numbers:
        with np.errstate(divide="ignore", invalid="ignore"):
            return np.log10(values) if self.log else values

    def places(self, values: Numbers, floor: bool = False) -> Numbers:
        """From 0 to SPAN between the limits; nan for a value that has no place.

        With `floor`, what a log axis cannot hold goes far below it, as the foot of a bar must.
        """
        scaled = self._scaled(np.where(np.isfinite(values), values, np.nan))
        scaled = np.where(np.isfinite(scaled), scaled, np.nan)
        if floor and self.log:
            scaled = np.where(values <= 0, -np.inf, scaled)
        shares = np.clip((scaled - self.low) / (self.high - self.low), -100, 100)
        return np.round(shares * SPAN)

    def ticks(self, most: int, whole: bool, names: Sequence[str] = ()) -> list[tuple[int, str]]:
        values = np.arange(len(names), dtype=float) if names else self._round_values(most, whole)
        places = self.places(values)
        shown = np.flatnonzero((places >= 0) & (places <= SPAN))
        plain = all(value == 0 or 0.99e-4 < abs(value) < 1e7 for value in values[shown])
        texts = names or [_tick_name(value, plain) for value in values.tolist()]
        return [(int(places[i]), texts[i]) for i in shown.tolist()]

    def _round_values(self, most: int, whole: bool) -> Numbers:
        from matplotlib.ticker import MaxNLocator

        low, high = self.low, self.high
        if self.log and high - low >= 1:
            stride = ceil((high - low) / most)
            powers = 10.0 ** np.arange(floor(low / stride) * stride, high + 1, stride)
            return np.outer(powers, [1, 2, 5] if high - low < 2.2 else [1]).ravel()
        if self.log:
            low, high = 10**low, 10**high
        values = MaxNLocator(most, steps=[1, 2, 5, 10], integer=whole).tick_values(low, high)
        return np.where(np.abs(values) < 1e-9 * (high - low), 0.0, values)
