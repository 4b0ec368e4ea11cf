"""Where requests go next: a station's name, None for the way out, or a rule that chooses."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import fsum
from typing import NamedTuple, TypeAlias

from ..errors import ModelError, checked_name, real_number

Route: TypeAlias = "str | ByChance | BySource | FirstFree | ShortestQueue | None"


def checked_route(value: object, what: str) -> Route:
    if value is None or isinstance(value, ByChance | BySource | FirstFree | ShortestQueue):
        return value
    if isinstance(value, Mapping):
        raise ModelError(f"{what} is a dict. Write ByChance({{…}}) or BySource({{…}}) round it.")
    if isinstance(value, list | tuple):
        raise ModelError(f"{what} is a list. Write FirstFree('A', 'B') or ShortestQueue('A', 'B').")
    if callable(value):
        raise ModelError(f"{what} is a function. For a rule of your own, write processes: q.Model.")
    return checked_name(value, what)


def _items(table: object, example: str) -> list[tuple[object, object]]:
    if not isinstance(table, Mapping) or not table:
        raise ModelError(f"{example.split('(')[0]} needs a dict, such as {example}.")
    return list(table.items())


@dataclass(frozen=True, init=False, repr=False)
class ByChance:
    """`ByChance({"rework": 0.1, None: 0.9})`: a fresh toss for each request, each time."""

    shares: tuple[tuple[Route, float], ...]

    def __init__(self, shares: Mapping[Route, float]) -> None:
        checked = [
            (checked_route(to, "Each key of ByChance"), real_number(p, f"The chance of {to!r}", 0))
            for to, p in _items(shares, "ByChance({'A': 0.1, None: 0.9})")
        ]
        total = fsum(share for _, share in checked)
        if abs(total - 1) > 1e-9:
            raise ModelError(
                f"The chances in ByChance({dict(shares)!r:.80}) add up to {total:.10g}, not 1. "
                "Write them as shares, such as 0.25 or 1/3; the key None is the way out."
            )
        self.__dict__["shares"] = tuple(checked)

    def __repr__(self) -> str:
        return f"ByChance({dict(self.shares)!r})"


@dataclass(frozen=True, init=False, repr=False)
class BySource:
    """`BySource({"urgent": "A", "ordinary": None})`: a route for each source's requests."""

    routes: tuple[tuple[str, Route], ...]

    def __init__(self, routes: Mapping[str, Route]) -> None:
        self.__dict__["routes"] = tuple(
            (
                checked_name(name, "Each key of BySource"),
                checked_route(to, f"The route of {name!r}"),
            )
            for name, to in _items(routes, "BySource({'urgent': 'A', 'ordinary': 'B'})")
        )

    def __repr__(self) -> str:
        return f"BySource({dict(self.routes)!r})"


@dataclass(frozen=True, init=False, repr=False)
class AmongStations:
    names: tuple[str, ...]

    def __init__(self, *names: str) -> None:
        rule = type(self).__name__
        if not names:
            raise ModelError(f"{rule} needs the names of stations, such as {rule}('A', 'B').")
        self.__dict__["names"] = tuple(checked_name(n, f"Each argument of {rule}") for n in names)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(repr, self.names))})"


class FirstFree(AmongStations):
    """The first station with a free channel; failing that, the first with a waiting place.

    If all are full, the last one turns the request away, or blocks it until any has room.
    """


class ShortestQueue(AmongStations):
    """As `FirstFree`, but with no channel free it takes the shortest queue that has a place."""


class Way(NamedTuple):
    """One end of a route."""

    to: str | None
    share: float | None  # None if it depends on the state of the stations
    label: str


def ways(route: Route, source: str | None = None, where: str = "") -> Iterator[Way]:
    """Where the route can take a request from `source`; with None, from any source."""
    if isinstance(route, AmongStations):
        label = "first free" if isinstance(route, FirstFree) else "shortest"
        yield from (Way(name, None, label) for name in route.names)
    elif isinstance(route, ByChance):
        for inner, share in route.shares:
            for way in ways(inner, source, where) if share > 0 or source is None else ():
                yield Way(
                    way.to, way.share and way.share * share, f"{share:.3g} {way.label}".strip()
                )
    elif isinstance(route, BySource):
        chosen = [(name, inner) for name, inner in route.routes if source in (None, name)]
        if not chosen:
            raise ModelError(
                f"{where} has no route for requests from source {source!r}. "
                f"Add {source!r} to its BySource."
            )
        for name, inner in chosen:
            for way in ways(inner, source, where):
                yield way._replace(label=f"{name} {way.label}".strip())
    else:
        yield Way(route, 1.0, "")


def rules_in(route: Route) -> Iterator[Route]:
    """The route, and every route inside it."""
    yield route
    if isinstance(route, ByChance):
        for inner, _ in route.shares:
            yield from rules_in(inner)
    elif isinstance(route, BySource):
        for _, inner in route.routes:
            yield from rules_in(inner)
