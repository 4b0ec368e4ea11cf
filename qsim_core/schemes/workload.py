"""Foresees how long a run is, so that an endless one is refused before it starts."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from math import inf
from typing import Self

from ..errors import ModelError, real_number, suggestion, whole_number
from .network import Network, arrows
from .parts import Source

MAX_EVENTS = 1e12  # many hours even when compiled

Served = int | Mapping[str, int] | None


@dataclass(frozen=True)
class End:
    """When a run stops: at whichever comes first. A count of 0 is no rule."""

    time: float = inf
    arrived: int = 0
    served: int = 0
    completed: Mapping[str, int] = field(default_factory=dict)

    @classmethod
    def checked(
        cls, until: float | None, arrived: int | None, served: Served, stations: Iterable[str]
    ) -> Self:
        def count(value: int | None, what: str) -> int:
            return 0 if value is None else whole_number(value, what, 1, int(MAX_EVENTS))

        if callable(until):
            raise ModelError(
                "until is a time. To stop on a condition, use sim.stop_when in a Model."
            )
        time = inf if until is None or until == inf else real_number(until, "until", least=0)
        if not isinstance(served, Mapping):
            return cls(time, count(arrived, "until_arrived"), count(served, "until_served"))
        known = list(stations)
        for name in served:
            if name not in known:
                hint = suggestion(str(name), known)
                raise ModelError(
                    f"until_served names {name!r}, but there is no such station. {hint}"
                )
        completed = {name: count(n, f"until_served for {name!r}") for name, n in served.items()}
        return cls(time, count(arrived, "until_arrived"), 0, completed)

    @property
    def count(self) -> float:
        """The least of the counts; infinity if there is none."""
        return min(filter(None, (self.arrived, self.served, *self.completed.values())), default=inf)


def expected_requests(source: Source, end: End) -> float:
    mean = source.interval.mean / source.batch.mean
    return min(source.most_requests, end.time / mean if mean > 0 else inf, end.count)


def expected_end(sources: Iterable[Source], end: End) -> float:
    """Roughly the earliest time at which the last request can come, unless the end is a time."""
    if end.time < inf and end.count == inf:
        return end.time
    spans = [expected_requests(s, end) * s.interval.mean / s.batch.mean for s in sources]
    return (max if end.count == inf else min)(spans, default=0.0)


def check_sources_stop(sources: Iterable[Source], end: End, step: float | None) -> None:
    for source in sources:
        requests = expected_requests(source, end)
        if requests == inf:
            raise ModelError(
                f"The run would never stop: source {source.name!r} sends requests for ever. Give "
                "the run an end with until=… or until_served=…, or give the source a limit=…."
            )
        if requests > MAX_EVENTS:
            raise ModelError(
                f"Source {source.name!r} would send about {requests:.0e} requests; the limit is "
                f"{MAX_EVENTS:.0e}. Shorten the run, or check the units of its interval."
            )
    if step is not None and expected_end(sources, end) / step > MAX_EVENTS:
        raise ModelError(
            f"With step={step:g} the run would need more than {MAX_EVENTS:.0e} steps. "
            "Take a longer step, or leave step out."
        )


def check_routes_stop(network: Network, end: End) -> None:
    """Raise a ModelError if requests would go round for ever, or never meet the stop rule."""
    endless = [s for s in network.sources if s.most_requests == inf or s.name in network.loops]
    if not endless:
        return
    if end.time < inf:
        for name, loop in network.loops.items():
            if end.count == inf and end.time > MAX_EVENTS * network.lap_time(name) > 0:
                raise ModelError(
                    f"Requests from {name!r} would go round {arrows(loop)} more than "
                    f"{MAX_EVENTS:.0e} times. Shorten the run, or check the units of time."
                )
    elif not _count_is_within_reach(network, end):
        name = endless[0].name
        cause = f"source {name!r} sends requests for ever, and none counts towards the stop"
        if name in network.loops:
            cause = f"requests from {name!r} go round {arrows(network.loops[name])} for ever"
        raise ModelError(
            f"The run would never stop: {cause}. Give the run an end with until=… or "
            "until_served={'station': …}, or one station a way out with to=None."
        )


def _count_is_within_reach(network: Network, end: End) -> bool:
    leaving = [
        source.most_requests
        for source in network.sources
        if any(None in ends for ends in network.paths[source.name].values())
    ]
    return (
        0 < end.arrived <= sum(source.most_requests for source in network.sources)
        or 0 < end.served <= sum(leaving)
        or any(name in paths for name in end.completed for paths in network.paths.values())
    )
