"""A chart, built by chaining: `Chart("t", "queue").steps(t, l).hline(2, "mean")`."""

from dataclasses import replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from ..errors import ModelError, one_of, positive_number, whole_number
from .axes import Axis, Limits, Numbers
from .series import LANES, Series
from .views import Drawing, View

CYCLE = ("blue", "orange", "green", "purple", "red", "olive")
COLORS = (*CYCLE, "grey", "black")
MOST_SUMMARISED = 12


class Chart(View):
    """Each method adds a series and returns the chart. Series with one label share a colour.

    All take `color`, `dashed` and `faint`. None, nan and infinity leave a gap.
    """

    def __init__(
        self,
        xlabel: str = "",
        ylabel: str = "",
        title: str = "",
        *,
        xlim: Limits = (None, None),
        ylim: Limits = (None, None),
        logx: bool = False,
        logy: bool = False,
        height: int = 200,
    ) -> None:
        self.xlabel, self.ylabel, self.title = xlabel, ylabel, title
        self.xlim, self.ylim, self.logx, self.logy = xlim, ylim, logx, logy
        self.height = whole_number(height, "Chart: height", 40, 1000)
        self.series: list[Series] = []
        self._categories: list[str] = []

    def line(self, x: ArrayLike, y: ArrayLike, label: str = "", **style: Any) -> Self:
        return self._add("line", [x], [y], label, **style)

    def steps(self, x: ArrayLike, y: ArrayLike, label: str = "", **style: Any) -> Self:
        """Each y holds from its x until the next."""
        return self._add("steps", [x], [y], label, **style)

    def points(self, x: ArrayLike, y: ArrayLike, label: str = "", **style: Any) -> Self:
        return self._add("points", [x], [y], label, **style)

    def bars(
        self, x: ArrayLike, y: ArrayLike, label: str = "", width: float | None = None, **style: Any
    ) -> Self:
        """Bars centred on x. Several series stand side by side, unless given a `width`."""
        self._add("bars", [x], [y], label, **style)
        self.series[-1].width = width and positive_number(width, "Chart.bars: width")
        return self

    def histogram(self, values: ArrayLike, bins: Any = 20, label: str = "", **style: Any) -> Self:
        """A density. Values outside the bins count in the whole, so a tail does not inflate it."""
        (sample,) = _columns([values], "histogram")
        counts, edges = np.histogram(sample[np.isfinite(sample)], bins)
        density = counts / np.diff(edges) / max(1, len(sample))
        return self._add("bars", [edges[:-1], edges[1:]], [density], label, **style)

    def errorbars(
        self, x: ArrayLike, y: ArrayLike, half_width: ArrayLike, label: str = "", **style: Any
    ) -> Self:
        """Points with whiskers at y ± half_width."""
        y, half = _columns([y, half_width], "errorbars")
        return self._add("errorbars", [x], [y - half, y + half, y], label, **style)

    def band(
        self, x: ArrayLike, low: ArrayLike, high: ArrayLike, label: str = "", **style: Any
    ) -> Self:
        return self._add("band", [x], [low, high], label, **style)

    def hline(self, y: ArrayLike, label: str = "", **style: Any) -> Self:
        return self._add("hline", [], [y], label, **{"dashed": True, **style})

    def vline(self, x: ArrayLike, label: str = "", **style: Any) -> Self:
        return self._add("vline", [x], [], label, **{"dashed": True, **style})

    def events(self, times: ArrayLike, label: str = "", **style: Any) -> Self:
        """A strip of ticks under the plot. Series with one label share a strip."""
        return self._add("events", [times], [], label, **style)

    def spans(self, starts: ArrayLike, ends: ArrayLike, label: str = "", **style: Any) -> Self:
        """A strip of intervals under the plot, such as a channel's busy periods."""
        return self._add("spans", [starts, ends], [], label, **style)

    def _add(
        self,
        kind: str,
        xs: list[ArrayLike],
        ys: list[ArrayLike],
        label: str,
        color: str | None = None,
        dashed: bool = False,
        faint: bool = False,
    ) -> Self:
        one_of(color, f"Chart.{kind}: color", (None, *COLORS))
        columns = _columns([*map(self._positions, xs), *ys], kind)
        color = color or self._next_color(kind, str(label))
        split = len(xs)
        self.series.append(
            Series(kind, columns[:split], columns[split:], str(label), color, dashed, faint)
        )
        return self

    def _positions(self, x: Any) -> Any:
        """Names stand at 0, 1, 2, … in the order in which they first appear."""
        if isinstance(x, str):
            x = [x]
        elif np.iterable(x) and not isinstance(x, np.ndarray):
            x = list(x)
        if not (np.ndim(x) == 1 and len(x) and isinstance(x[0], str)):
            return x
        self._categories = list(dict.fromkeys([*self._categories, *map(str, x)]))
        return [self._categories.index(str(name)) for name in x]

    def _next_color(self, kind: str, label: str) -> str:
        for series in self.series:
            if label and series.label == label:
                return series.color
        used = [series.color for series in self.series]
        if kind in ("hline", "vline") and not (label and "black" in used):
            return "black" if label else "grey"
        if kind == "band" and not label and used:
            return used[-1]
        return min(CYCLE, key=used.count)

    def _with_bars_placed(self) -> list[Series]:
        """The series, with each bar given by its left, right, foot and top."""
        grouped = [s for s in self.series if s.kind == "bars" and len(s.xs) == 1 and not s.width]
        gaps = np.diff(np.unique(np.concatenate([[], *(series.xs[0] for series in grouped)])))
        share = 0.8 * min(gaps[np.isfinite(gaps)], default=1) / max(1, len(grouped))
        placed, offset = [], -share * len(grouped) / 2
        for series in self.series:
            if series.kind == "bars":
                xs, x = series.xs, series.xs[0]
                if series.width:
                    xs = [x - series.width / 2, x + series.width / 2]
                elif len(xs) == 1:
                    xs = [x + offset, x + offset + share]
                    offset += share
                series = replace(series, xs=xs, ys=[np.zeros(len(x)), *series.ys])
            placed.append(series)
        return placed

    def drawing(self) -> Drawing:
        placed = self._with_bars_placed()
        ends = [-0.5, len(self._categories) - 0.5] if self._categories else []
        xs = np.concatenate([ends, *(column for series in placed for column in series.xs)])
        ys = np.concatenate([[], *(column for series in placed for column in series.ys)])
        curves_only = all(s.kind in ("line", "steps", "band", "hline", *LANES) for s in placed)
        x = Axis("xlim", xs, self.xlim, self.logx, 0 if curves_only else 0.03)
        y = Axis("ylim", ys, self.ylim, self.logy, 0.06)
        given_xs = np.concatenate([[], *(column for s in self.series for column in s.xs)])
        data_ys = np.concatenate([[], *(c for s in self.series if s.xs for c in s.ys)])
        lanes_only = bool(placed) and all(series.kind in (*LANES, "vline") for series in placed)
        return {
            "kind": "chart",
            "title": self.title,
            "name": self._name(),
            "height": 0 if lanes_only else self.height,
            "x": {"label": self.xlabel, "ticks": x.ticks(10, _counts(given_xs), self._categories)},
            "y": {
                "label": self.ylabel,
                "ticks": y.ticks(max(3, self.height // 32), _counts(data_ys)),
            },
            "categories": bool(self._categories),
            "series": [series.drawing(x, y) for series in placed],
        }

    def _name(self) -> str:
        axes = " against ".join(filter(None, [self.ylabel, self.xlabel]))
        return ": ".join(filter(None, ["Chart", self.title, axes]))

    def __repr__(self) -> str:
        lines = [self._name(), *map(repr, self.series[:MOST_SUMMARISED])]
        if len(self.series) > MOST_SUMMARISED:
            lines.append(f"and {len(self.series) - MOST_SUMMARISED} more series")
        return "\n  ".join(lines)


def _counts(values: Numbers) -> bool:
    """Whether ticks should be whole. A curve from 0 to 1 given by its two ends is no count."""
    known = values[np.isfinite(values)]
    return len(known) > 2 and bool((known == np.round(known)).all())


def _numbers(values: Any, kind: str) -> Numbers:
    if np.iterable(values) and not isinstance(values, np.ndarray | str):
        values = list(values)
    try:
        numbers = np.array(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise ModelError(f"Chart.{kind}: {error}. Give numbers.") from None
    if numbers.ndim > 1:
        raise ModelError(f"Chart.{kind}: the values have shape {numbers.shape}. Give a flat list.")
    return numbers


def _columns(given: list[Any], kind: str) -> list[Numbers]:
    """Equally long columns, where a single number stands for a column of it."""
    columns = [_numbers(values, kind) for values in given]
    lengths = [len(column) for column in columns if column.ndim]
    if len(set(lengths)) > 1:
        raise ModelError(
            f"Chart.{kind}: the lists have {' and '.join(map(str, lengths))} values. "
            "Give equally many in each."
        )
    return [np.broadcast_to(column, lengths[0] if lengths else 1) for column in columns]
