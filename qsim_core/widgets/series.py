"""One series of a chart: its numbers, their summary, and their compact form for chart.js."""

from dataclasses import dataclass

import numpy as np

from .axes import SPAN, Axis, Numbers
from .views import Drawing

LANES = ("events", "spans")  # drawn in strips under the plot
COLUMN = SPAN // 500  # a long line keeps its extremes in each column of this width


@dataclass
class Series:
    """`xs` and `ys` hold equally long columns: one each for a line, two `ys` for a band."""

    kind: str
    xs: list[Numbers]
    ys: list[Numbers]
    label: str
    color: str
    dashed: bool = False
    faint: bool = False
    width: float | None = None  # of bars

    def drawing(self, x: Axis, y: Axis) -> Drawing:
        xs = [x.places(column) for column in self.xs]
        has_foot = self.kind in ("bars", "band", "errorbars")
        ys = [y.places(column, has_foot and i == 0) for i, column in enumerate(self.ys)]
        columns = np.array(xs + ys)
        if self.kind in ("line", "steps", "band"):
            columns = _thinned(columns)
        elif columns.size:
            columns = np.unique(columns[:, np.isfinite(columns).all(axis=0)], axis=1)
        return {
            "kind": self.kind,
            "label": self.label,
            "color": self.color,
            "dashed": self.dashed,
            "faint": self.faint,
            "columns": [_differences(column) for column in columns],
        }

    def __repr__(self) -> str:
        name = f"{self.kind} {self.label}".strip()
        parts = [_summary("x", self.xs), _summary("y", self.ys)]
        count = len((self.xs + self.ys)[0])
        counted = [] if count == 1 else [f"{count} values"]
        return f"{name}: {', '.join(filter(None, counted + parts))}"


def _thinned(columns: Numbers) -> Numbers:
    """A long curve without the points that could not be seen."""
    x = columns[0]
    if len(x) <= SPAN // 2 or not (np.diff(x) >= 0).all():
        return columns
    gaps = np.isnan(columns.sum(axis=0))
    strips = np.clip(x, -1, SPAN + 1) // COLUMN
    breaks = np.append(True, (np.diff(strips) != 0) | (gaps[1:] != gaps[:-1]))
    firsts = np.flatnonzero(breaks)
    lasts = np.append(firsts[1:], len(x)) - 1
    kept = [firsts, lasts]
    for heights in columns[1:]:
        by_height = np.lexsort((heights, np.cumsum(breaks)))
        kept += [by_height[firsts], by_height[lasts]]
    return columns[:, np.unique(kept)]


def _differences(places: Numbers) -> list[int | None]:
    """Each place less the one before, which compresses far better. None is a gap."""
    known = np.isfinite(places)
    steps = np.full(len(places), None, dtype=object)
    steps[known] = np.diff(places[known], prepend=0).astype(int).tolist()
    return list(steps)


def _summary(name: str, columns: list[Numbers]) -> str:
    values = np.concatenate([[], *columns])
    values = values[np.isfinite(values)]
    if not len(values):
        return ""
    # Rounding error, which differs between machines, must not reach the text.
    noise = 1e-9 * max(np.abs(values).max(), 1e-3)
    least, most, mean = (
        f"{float(f'{value:.9g}') if abs(value) > noise else 0:.4g}"
        for value in (values.min(), values.max(), values.mean())
    )
    return f"{name} {least}" if least == most else f"{name} {least} to {most} (mean {mean})"
