"""The course's event table, read off a trace."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain
from math import floor, log10
from typing import TYPE_CHECKING, Literal, NamedTuple

import numpy as np

from ..tables import Table
from .narrative import summary
from .outline import Place

if TYPE_CHECKING:
    from .trace import Row, Service, Trace

# A larger pool gets one timer, for its nearest end of service, and a count of busy channels.
SHOWN_CHANNELS = 4
MOST_EXACT_DECIMALS = 4


class Column(NamedTuple):
    symbol: Literal["t", "τ_arr", "l", "τ_serv", "f", "busy", "τ_other", "T−t"]
    owner: str = ""  # left out where only one part has this column

    def __str__(self) -> str:
        return f"{self.symbol} {self.owner}".strip()


class Cell(NamedTuple):
    value: float | int | bool
    fictitious: bool = False


def is_pooled(station: Place) -> bool:
    return station.channels is None or station.channels > SHOWN_CHANNELS


def channel_names(station: Place) -> list[str]:
    if station.channels == 1 or is_pooled(station):
        return [station.name]
    return [f"{station.name}.{number + 1}" for number in range(station.channels or 0)]


class EventTable:
    """`columns` and `values`: one tuple per row, the state after that moment's events.

    A timer with nothing to wait for shows the fictitious time T − t + 1. τ_other, in a model
    that needs it, is the nearest time-out, change of capacity or wait of a process.
    """

    def __init__(self, trace: "Trace") -> None:
        self._trace = trace
        self._end = trace.rows[-1].time
        self._scale = trace.scale
        self._other_timers = any(row.timers for row in trace.rows)
        self.columns = tuple(self._columns())
        self.cells = [tuple(self._cells(row)) for row in trace.rows]

    @property
    def values(self) -> list[tuple[float | int | bool, ...]]:
        return [tuple(cell.value for cell in row) for row in self.cells]

    @cached_property
    def precision(self) -> tuple[int, bool]:
        """How many decimals times are shown to, and whether that is exact."""
        rows = self._trace.rows
        drawn = [event.value for row in rows for event in row.events if event.value > 0]
        times = np.fromiter(chain(drawn, (row.time for row in rows)), float)
        typical = float(np.median(drawn)) if drawn else 1.0
        shift = max(0, -floor(log10(typical)))
        for decimals in range(shift + MOST_EXACT_DECIMALS + 1):
            if np.allclose(times, times.round(decimals), rtol=1e-13, atol=0):
                return decimals, True
        return shift + 2, False

    def text(self, value: float | int | bool) -> str:
        if not isinstance(value, float):
            return str(value)
        decimals, exact = self.precision
        digits = f"{value:.{decimals}f}"
        return digits.rstrip("0").rstrip(".") if exact and decimals else digits

    def table(self) -> Table:
        rows = [
            (*(self.text(cell.value) for cell in cells), summary(self._trace, position))
            for position, cells in enumerate(self.cells)
        ]
        return Table((*map(str, self.columns), "event"), rows, text_columns=(len(self.columns),))

    def between(self, earlier: float, later: float) -> float:
        """later − earlier, as on paper: 0.3 − 0.1 is 0.2."""
        if self._scale.units == 1:
            return later - earlier
        return self._scale.to_model(self._scale.to_engine(later) - self._scale.to_engine(earlier))

    def _columns(self) -> Iterator[Column]:
        sources, stations = self._trace.rows[0].next_arrivals, self._trace.outline.stations
        yield Column("t")
        for source in sources:
            yield Column("τ_arr", source if len(sources) > 1 else "")
        for station in stations:
            yield Column("l", station.name if len(stations) > 1 else "")
            names = channel_names(station)
            for name in names if len(stations) > 1 or len(names) > 1 else [""]:
                yield Column("τ_serv", name)
                yield Column("busy" if is_pooled(station) else "f", name)
        if self._other_timers:
            yield Column("τ_other")
        yield Column("T−t")

    def _cells(self, row: "Row") -> Iterator[Cell]:
        left = self.between(row.time, self._end)

        def timer(due: float | None) -> Cell:
            return Cell(left + 1, True) if due is None else Cell(self.between(row.time, due))

        def service_timer(service: "Service | None") -> Cell:
            return timer(service.due if service else None)

        yield Cell(row.time)
        yield from map(timer, row.next_arrivals.values())
        for station in self._trace.outline.stations:
            state, figures = row.stations[station.name], row.result.stations[station.name]
            yield Cell(figures.queue_length)
            if is_pooled(station):
                yield from (service_timer(state.nearest), Cell(figures.in_channels))
                continue
            for service in state.channels[: station.channels]:
                yield from (service_timer(service), Cell(service is not None))
        if self._other_timers:
            yield timer(row.timers[0].due if row.timers else None)
        yield Cell(left)
