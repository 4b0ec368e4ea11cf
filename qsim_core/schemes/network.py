"""How the parts of a scheme are connected, and the faults that only the whole can show."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import chain
from math import inf

import numpy as np

from ..engine.state import MAX_ENTITIES, MAX_INPUTS
from ..errors import ModelError, suggestion
from .parts import Source, Station
from .timescale import TimeScale


def arrows(stations: Iterable[Station]) -> str:
    """A loop of stations as text: 'A' → 'B' → 'A'."""
    names = [repr(station.name) for station in stations]
    return " → ".join([*(names if len(names) <= 8 else [*names[:7], "…"]), names[0]])


class Network:
    """The checked parts of a scheme."""

    def __init__(self, parts: tuple[Source | Station, ...]) -> None:
        for part in parts:
            if not isinstance(part, Source | Station):
                hint = " Write Scheme(*parts) to pass a list." if isinstance(part, list) else ""
                raise ModelError(f"A scheme is made of Source and Station, not {part!r:.60}.{hint}")
        self.sources = tuple(part for part in parts if isinstance(part, Source))
        self.stations = tuple(part for part in parts if isinstance(part, Station))
        self.position = {station.name: index for index, station in enumerate(self.stations)}
        self._check_size()
        self._check_names(parts)
        self.loops: dict[str, tuple[Station, ...]] = {}  # by the source whose requests end there
        self.route_lengths: dict[str, int] = {}
        self._follow_routes()
        self._check_time_passes()

    def station(self, name: str) -> Station:
        return self.stations[self.position[name]]

    def route(self, start: str) -> Iterator[Station]:
        """The stations that a request visits from `start` on, each once."""
        seen = set()
        name: str | None = start
        while name is not None and name not in seen:
            seen.add(name)
            yield self.station(name)
            name = self.station(name).to

    @cached_property
    def upstream_first(self) -> tuple[Station, ...]:
        """Stations in order of first reach from the sources, but never before one that feeds it.

        Simultaneous ends of service are handled in the reverse order, so room is made
        downstream before it is asked for. A loop starts where it is first entered.
        """
        feeders = Counter(station.to for station in self.stations)
        starts = dict.fromkeys(chain((source.to for source in self.sources), self.position))
        ready = deque(name for name in starts if not feeders[name])
        order: dict[str, Station] = {}
        while ready:
            station = self.station(ready.popleft())
            order[station.name] = station
            feeders[station.to] -= 1
            if station.to is not None and not feeders[station.to]:
                ready.append(station.to)
        for name in chain((loop[0].name for loop in self.loops.values()), self.position):
            if name not in order:
                order.update((station.name, station) for station in self.route(name))
        return tuple(order.values())

    @cached_property
    def by_priority(self) -> tuple[Source, ...]:
        """The order in which simultaneous arrivals are handled."""
        return tuple(sorted(self.sources, key=lambda source: -source.priority))

    def time_scale(self, step: float | None) -> TimeScale:
        if step is None:
            return self._time_scale
        return TimeScale.for_values(np.concatenate([[step], self._exact_values]))

    @cached_property
    def _time_scale(self) -> TimeScale:
        return TimeScale.for_values(self._exact_values)

    @cached_property
    def _exact_values(self) -> np.ndarray:
        laws = [source.interval for source in self.sources]
        laws += [law for station in self.stations for law in station.laws]
        return np.concatenate([law.exact_values for law in laws])

    def lap_time(self, source: Source) -> float:
        """The mean time to go once round the loop that this source's requests end in."""
        laws = [station.service_for(source.name) for station in self.loops[source.name]]
        return inf if any(law.length < inf for law in laws) else sum(law.mean for law in laws)

    def _check_size(self) -> None:
        if not self.sources:
            raise ModelError("The scheme has no Source, so nothing would arrive. Add one.")
        for kind, parts in (("sources", self.sources), ("stations", self.stations)):
            if len(parts) > MAX_ENTITIES:
                raise ModelError(
                    f"The scheme has {len(parts):,} {kind}; the limit is {MAX_ENTITIES:,}."
                )
        mapped = sum(isinstance(station.service, Mapping) for station in self.stations)
        inputs = len(self.stations) - mapped + (1 + mapped) * len(self.sources)
        if inputs > MAX_INPUTS:
            raise ModelError(
                f"The scheme has {inputs:,} random inputs; the limit is {MAX_INPUTS:,}. "
                "Give fewer stations a service law for each source."
            )

    def _check_names(self, parts: tuple[Source | Station, ...]) -> None:
        for name, count in Counter(part.name for part in parts).items():
            if count > 1:
                raise ModelError(f"{count} parts are called {name!r}. Give each its own name.")
        for part in parts:
            if part.to is not None and part.to not in self.position:
                raise ModelError(
                    f"{type(part).__name__} {part.name!r} sends requests to {part.to!r}, but there "
                    f"is no such station. {suggestion(part.to, self.position)}"
                )
        source_names = dict.fromkeys(source.name for source in self.sources)
        for station in self.stations:
            for name in station.service if isinstance(station.service, Mapping) else ():
                if name not in source_names:
                    raise ModelError(
                        f"Station {station.name!r} has a service law for {name!r}, but there is "
                        f"no such source. {suggestion(name, source_names)}"
                    )

    def _follow_routes(self) -> None:
        for source in self.sources:
            route = list(self.route(source.to))
            self.route_lengths[source.name] = len(route)
            for station in route:
                if isinstance(station.service, Mapping) and source.name not in station.service:
                    raise ModelError(
                        f"Station {station.name!r} gets requests from source {source.name!r} but "
                        f"has no service law for them. Add {source.name!r} to its service."
                    )
            if route[-1].to is not None and source.most_requests > 0:
                self.loops[source.name] = tuple(self.route(route[-1].to))

    def _check_time_passes(self) -> None:
        for source in self.sources:
            if source.interval.mean == 0 and source.most_requests == inf:
                raise ModelError(
                    f"Source {source.name!r} sends requests without end in zero time, so the clock "
                    "would never move. Give it an interval above 0, or a limit."
                )
            if source.name in self.loops and self.lap_time(source) == 0:
                raise ModelError(
                    f"Requests from {source.name!r} go round {arrows(self.loops[source.name])} in "
                    "zero time, so the clock would never move. Give one of these stations a "
                    "service time above 0, or a way out with to=None."
                )
