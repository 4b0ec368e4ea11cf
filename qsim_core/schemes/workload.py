"""Foresees how long a run is, so that an endless one is refused before it starts."""

from math import inf

from ..errors import ModelError
from .network import Network, arrows
from .parts import Source

MAX_EVENTS = 1e12  # many hours even when compiled


def expected_requests(source: Source, until: float) -> float:
    mean = source.interval.mean
    return min(source.most_requests, until / mean if mean > 0 else inf)


def expected_end(network: Network, until: float) -> float:
    """`until`, or for a run that drains, roughly the earliest time at which it can."""
    if until < inf:
        return until
    last_arrival = max(source.most_requests * source.interval.mean for source in network.sources)
    return last_arrival + sum(law.mean for station in network.stations for law in station.laws)


def check_it_stops(network: Network, until: float, step: float | None) -> None:
    """Raise a ModelError unless a run to `until` (infinity: until it drains) comes to an end."""
    for source in network.sources:
        requests = expected_requests(source, until)
        if requests == inf:
            raise ModelError(
                f"The run would never stop: source {source.name!r} sends requests for ever. "
                "Give the run an end with until=…, or give the source a limit=…."
            )
        if requests > MAX_EVENTS:
            raise ModelError(
                f"Source {source.name!r} would send about {requests:.0e} requests; the limit is "
                f"{MAX_EVENTS:.0e}. Shorten the run, or check the units of its interval."
            )
        if source.name not in network.loops:
            continue
        loop = arrows(network.loops[source.name])
        if until == inf:
            raise ModelError(
                f"The run would never stop: requests from {source.name!r} go round {loop} for "
                "ever. Give the run an end with until=…, or one station a way out with to=None."
            )
        if until / network.lap_time(source) > MAX_EVENTS:
            raise ModelError(
                f"Requests from {source.name!r} would go round {loop} more than {MAX_EVENTS:.0e} "
                "times. Shorten the run, or check the units of the service times."
            )
    if step is not None and expected_end(network, until) / step > MAX_EVENTS:
        raise ModelError(
            f"With step={step:g} the run would need more than {MAX_EVENTS:.0e} steps. "
            "Take a longer step, or leave step out."
        )
