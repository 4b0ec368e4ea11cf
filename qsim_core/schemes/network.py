"""How the parts of a scheme are connected, and the faults that only the whole can show."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from math import inf

import numpy as np

from ..engine.program import check_limit
from ..engine.state import MAX_ENTITIES, MAX_TALLIES
from ..errors import ModelError, suggestion
from .outline import Link, LinkKind, Origin, Outline, Place, reachable
from .parts import Population, Source, Station
from .routes import BySource, Route, rules_in, ways
from .timescale import TimeScale

# For one source's requests: each station that they can reach, and where it can send them.
Paths = dict[str, list[str | None]]


def arrows(loop: Iterable[str]) -> str:
    """A loop of stations as text: 'A' → 'B' → 'A'."""
    names = list(map(repr, loop))
    return " → ".join([*(names if len(names) <= 8 else [*names[:7], "…"]), names[0]])


def routes_of(part: Source | Station) -> Iterator[tuple[LinkKind, Route]]:
    if isinstance(part, Source):
        yield "source", part.to
        return
    yield "served", part.to
    if part.overflow is not None:
        yield "overflow", part.overflow
    if part.on_timeout is not None:
        yield "timeout", part.on_timeout


def _title(part: Source | Station) -> str:
    return f"{type(part).__name__} {part.name!r}"


def _closed_loop(paths: Paths, ways_out: Iterable[str | None]) -> list[str]:
    """A loop from which none of `ways_out` can be reached; empty if there is none."""
    feeders: dict[str | None, list[str | None]] = defaultdict(list)
    for name, ends in paths.items():
        for end in ends:
            feeders[end].append(name)
    free = set(reachable(ways_out, feeders))
    here = next((name for name in paths if name not in free), None)
    walk: dict[str, int] = {}
    while here is not None and here not in walk:
        walk[here] = len(walk)
        here = paths[here][0]
    return [] if here is None else list(walk)[walk[here] :]


class Network:
    """The checked parts of a scheme."""

    def __init__(self, parts: tuple[Source | Station, ...]) -> None:
        for part in parts:
            if not isinstance(part, Source | Station):
                hint = " Write Scheme(*parts) to pass a list." if isinstance(part, list) else ""
                raise ModelError(f"A scheme is made of Source and Station, not {part!r:.60}.{hint}")
        self.sources = tuple(part for part in parts if isinstance(part, Source))
        self.stations = tuple(part for part in parts if isinstance(part, Station))
        self._check_size()
        self.outline = Outline(
            tuple(map(Origin.of, self.sources)),
            tuple(map(Place.of, self.stations)),
            tuple(
                Link(part.name, way.to, kind, way.label)
                for part in sorted(parts, key=lambda part: isinstance(part, Station))
                for kind, route in routes_of(part)
                for way in ways(route)
            ),
        )
        self._check_names(parts)
        self.paths = {source.name: self._follow(source) for source in self.sources}
        self.loops: dict[str, list[str]] = {}  # with no way out, by the source caught in them
        if self.outline.back_links:
            self._check_loops()

    def station(self, name: str) -> Station:
        return self.stations[self.outline.position[name]]

    def time_scale(self, step: float | None) -> TimeScale:
        if step is None:
            return self._time_scale
        return TimeScale.for_values(np.concatenate([[step], self._typed_times]))

    @cached_property
    def _time_scale(self) -> TimeScale:
        return TimeScale.for_values(self._typed_times)

    @cached_property
    def _typed_times(self) -> np.ndarray:
        times = [source.interval.exact_values for source in self.sources]
        times += [
            source.remaining.exact_values
            for source in self.sources
            if isinstance(source, Population) and source.remaining
        ]
        times += [typed for station in self.stations for typed in station.typed_times()]
        return np.concatenate(times)

    def lap_time(self, source: str) -> float:
        """The mean time to go once round the loop that this source's requests end in."""
        laws = [self.station(name).service_for(source) for name in self.loops[source]]
        return inf if any(law.length < inf for law in laws) else sum(law.mean for law in laws)

    def _check_size(self) -> None:
        if not self.sources:
            raise ModelError("The scheme has no Source, so nothing would arrive. Add one.")
        check_limit(len(self.sources), MAX_ENTITIES, "sources")
        check_limit(len(self.stations), MAX_ENTITIES, "stations")
        pairs = len(self.sources) * len(self.stations)
        check_limit(pairs, MAX_TALLIES, "pairs of a source and a station")

    def _check_names(self, parts: tuple[Source | Station, ...]) -> None:
        for name, count in Counter(part.name for part in parts).items():
            if count > 1:
                raise ModelError(f"{count} parts are called {name!r}. Give each its own name.")
        named, stations = {part.name: part for part in parts}, self.outline.position
        for start, end, _, _ in self.outline.links:
            if end is not None and end not in stations:
                raise ModelError(
                    f"{_title(named[start])} sends requests to {end!r}, but there is no such "
                    f"station. {suggestion(end, stations)}"
                )
        sources = dict.fromkeys(source.name for source in self.sources)
        for part in parts:
            for what, name in self._sources_named_by(part):
                if name not in sources:
                    raise ModelError(
                        f"{_title(part)} has a {what} for {name!r}, but there is no such source. "
                        f"{suggestion(name, sources)}"
                    )

    def _sources_named_by(self, part: Source | Station) -> Iterator[tuple[str, str]]:
        for _, route in routes_of(part):
            for rule in rules_in(route):
                if isinstance(rule, BySource):
                    yield from (("route", name) for name, _ in rule.routes)
        if isinstance(part, Station):
            if part.service is None:
                raise ModelError(f"{_title(part)} has no service time. Give it a number or a law.")
            for what, laws in (("service law", part.service), ("patience", part.patience)):
                yield from ((what, name) for name in (laws if isinstance(laws, Mapping) else ()))

    def _follow(self, source: Source) -> Paths:
        def ends(part: Source | Station) -> list[str | None]:
            return [
                way.to
                for _, route in routes_of(part)
                for way in ways(route, source.name, _title(part))
            ]

        paths: Paths = {}
        ahead = ends(source)
        for name in ahead:
            if name is None or name in paths:
                continue
            station = self.station(name)
            if isinstance(station.service, Mapping) and source.name not in station.service:
                raise ModelError(
                    f"Station {name!r} gets requests from source {source.name!r} but has no "
                    f"service law for them. Add {source.name!r} to its service."
                )
            paths[name] = ends(station)
            ahead.extend(paths[name])
        return paths

    def _check_loops(self) -> None:
        for source in self.sources:
            paths = self.paths[source.name] if source.most_requests else {}
            if loop := _closed_loop(paths, [None]):
                self.loops[source.name] = loop
            laws = {name: self.station(name).service_for(source.name) for name in paths}
            slow = [name for name, law in laws.items() if law.mean > 0 or law.length < inf]
            if loop := _closed_loop(paths, [None, *slow]):
                raise ModelError(
                    f"Requests from {source.name!r} go round {arrows(loop)} in zero time, so the "
                    "clock would never move. Give one of these stations a service time above 0, "
                    "or a way out with to=None."
                )
        overflows = {s.name: [s.overflow] for s in self.stations if isinstance(s.overflow, str)}
        try:
            TopologicalSorter(overflows).prepare()
        except CycleError as cycle:
            raise ModelError(
                f"When all are full, a request would overflow {arrows(cycle.args[1][:0:-1])} for "
                "ever in zero time. Use FirstFree(…), or send it through a station that delays it."
            ) from None
