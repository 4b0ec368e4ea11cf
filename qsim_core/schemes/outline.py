"""The shape of a model, whichever way it was written: what traces and drawings need to know."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from graphlib import TopologicalSorter
from heapq import heappop, heappush
from typing import Literal, NamedTuple, Self, TypeVar

from .parts import Population, Source, Station
from .routes import AmongStations, Route, rules_in

Node = TypeVar("Node", bound=Hashable)
LinkKind = Literal["source", "served", "overflow", "timeout"]


def reachable(starts: Iterable[Node], following: Mapping[Node, Iterable[Node]]) -> list[Node]:
    """The starts and all that they lead to, nearest first."""
    order = list(seen := dict.fromkeys(starts))
    for node in order:
        for other in following.get(node, ()):
            if other not in seen:
                seen[other] = None
                order.append(other)
    return order


class Origin(NamedTuple):
    """A class of requests."""

    name: str
    priority: int
    timed: bool  # whether a timer brings them
    part: Source | None = None  # None for a class that processes start

    @classmethod
    def of(cls, source: Source) -> Self:
        return cls(source.name, source.priority, not isinstance(source, Population), source)


class Place(NamedTuple):
    """A station."""

    name: str
    channels: int | None  # the most that it ever has
    places: int | None
    part: Station

    @classmethod
    def of(cls, station: Station) -> Self:
        return cls(station.name, station.most_channels, station.places, station)


class Link(NamedTuple):
    """An arrow from a source (kind "source") or a station, to a station or out of the model."""

    start: str
    end: str | None
    kind: LinkKind
    label: str = ""


@dataclass(frozen=True)
class Outline:
    sources: tuple[Origin, ...]
    stations: tuple[Place, ...]
    links: tuple[Link, ...]

    @cached_property
    def position(self) -> dict[str, int]:
        return {station.name: index for index, station in enumerate(self.stations)}

    def station(self, name: str) -> Place:
        return self.stations[self.position[name]]

    @cached_property
    def following(self) -> dict[str, list[str]]:
        """The stations that each station feeds."""
        fed = defaultdict(list)
        for link in self.links:
            if link.kind != "source" and link.end is not None:
                fed[link.start].append(link.end)
        return dict(fed)

    @cached_property
    def _by_first_reach(self) -> list[str]:
        entrances = [link.end for link in self.links if link.kind == "source" and link.end]
        return list(dict.fromkeys([*reachable(entrances, self.following), *self.position]))

    @cached_property
    def back_links(self) -> set[tuple[str, str]]:
        """The start and end of each link that closes a loop."""
        back, on_path, seen = set(), set(), set()
        for root in self._by_first_reach:
            path = [] if root in seen else [(root, iter(self.following.get(root, ())))]
            while path:
                name, ahead = path[-1]
                seen.add(name)
                on_path.add(name)
                other = next(ahead, None)
                if other is None:
                    on_path.remove(path.pop()[0])
                elif other in on_path:
                    back.add((name, other))
                elif other not in seen:
                    path.append((other, iter(self.following.get(other, ()))))
        return back

    @cached_property
    def upstream_first(self) -> tuple[Place, ...]:
        """Stations in order of first reach from the sources, but never before one that feeds it.

        A loop starts where it is first entered.
        """
        names = self._by_first_reach
        number = {name: n for n, name in enumerate(names)}
        sorter = TopologicalSorter[int](dict.fromkeys(range(len(names)), ()))
        for start, ends in self.following.items():
            for end in ends:
                if (start, end) not in self.back_links:
                    sorter.add(number[end], number[start])
        sorter.prepare()
        ready: list[int] = []
        order = []
        while sorter.is_active():
            for n in sorter.get_ready():
                heappush(ready, n)
            order.append(heappop(ready))
            sorter.done(order[-1])
        return tuple(self.station(names[n]) for n in order)

    @cached_property
    def _never_overflowing(self) -> set[str]:
        """Stations that, when full, are always passed over or waited for."""
        routes: list[tuple[Route, bool]] = [(s.part.to, False) for s in self.sources if s.part]
        for part in (place.part for place in self.stations):
            routes += [(part.to, True), (part.overflow, False), (part.on_timeout, False)]
        named, refusing = set[str](), set[str]()
        for route, in_channel in routes:
            for rule in rules_in(route):
                names = rule.names if isinstance(rule, AmongStations) else (rule,)
                if isinstance(last := names[-1], str) and last in self.position:
                    named.update(map(str, names))
                    if not (in_channel and self.station(last).part.when_full == "block"):
                        refusing.add(last)
        return named - refusing

    def losses(self, place: Place) -> list[str]:
        """The causes by which a station can lose a request."""
        part = place.part
        routed = {link.kind for link in self.links if link.start == place.name}
        finite = place.places is not None and place.channels is not None
        stoppages = part.breakdowns, part.channels
        possible = {
            "overflow": finite and place.name not in self._never_overflowing,
            "balking": any(part.balk),
            "timeout": part.patience is not None,
            "preemption": part.preempt == "drop" or (finite and part.preempt is not None),
            "stoppage": any(getattr(rule, "interrupt", None) == "drop" for rule in stoppages),
        }
        return [cause for cause, can in possible.items() if can and cause not in routed]

    @cached_property
    def release_order(self) -> tuple[Place, ...]:
        """The order of simultaneous ends of service: room is made before it is asked for."""
        outline = self
        if outline.back_links:
            # Round a loop not every station can go first, so keep only the links that matter:
            # to the stations that could turn a served request away.
            overflows: dict[str, list[str]] = defaultdict(list)
            for link in outline.links:
                if link.kind == "overflow" and link.end is not None:
                    overflows[link.start].append(link.end)
            needs = [
                link._replace(end=end)
                for link in outline.links
                if link.kind in ("source", "served") and link.end is not None
                for end in reachable([link.end], overflows)
                if link.kind == "source" or outline.station(end).channels is not None
            ]
            outline = replace(outline, links=tuple(needs))
        return outline.upstream_first[::-1]

    @cached_property
    def by_priority(self) -> tuple[Origin, ...]:
        """The order in which simultaneous arrivals are handled."""
        return tuple(sorted(self.sources, key=lambda source: -source.priority))
