"""Which stations get more work than they can do, and so have no steady state."""

from collections import defaultdict
from collections.abc import Mapping
from math import inf, sqrt
from typing import NamedTuple

from .network import Network, routes_of
from .outline import reachable
from .parts import Source, Station
from .routes import ways
from .timetables import Schedule
from .traffic import StationResult

MOST_WORK = 300_000  # stations visited while solving for the flows round loops
FEWEST_ENTRIES = 30


class Overload(NamedTuple):
    load: float  # work offered per unit of channel time
    proved: bool  # from the laws; otherwise seen in the run

    def sentence(self, station: str) -> str:
        if self.proved:
            return (
                f"No steady state: the load on {station!r} is {self.load:.3g}, and it must be "
                "below 1. Its queue has no limit, so its means depend on the length of the run."
            )
        return (
            f"Probably no steady state: in this run the load on {station!r} was {self.load:.3g}, "
            "and its queue is still growing. See whether a longer run gives longer waits."
        )


def _serves_all(station: Station) -> bool:
    patient = station.patience is None and not any(station.balk)
    return station.places is None and patient and "drop" not in station.interruptions


def _capacity(station: Station) -> float:
    channels = station.channels
    on_duty = channels.long_run_value if isinstance(channels, Schedule) else channels or inf
    return on_duty * (station.breakdowns.availability if station.breakdowns else 1)


def _flows(network: Network, source: Source) -> tuple[dict[str, float], list[str]]:
    """The rate that surely comes to each station, and the stations where more may come."""
    paths = network.paths[source.name]
    feeders: dict[str, list[tuple[str, float]]] = {name: [] for name in paths}
    unsure = []
    parts: list[Source | Station] = [source, *map(network.station, paths)]
    for part in parts:
        for kind, route in routes_of(part):
            sure = isinstance(part, Source) or (kind == "served" and _serves_all(part))
            for way in ways(route, source.name):
                if way.to is not None and sure and way.share is not None:
                    feeders[way.to].append((part.name, way.share))
                elif way.to is not None:
                    unsure.append(way.to)

    order = [place.name for place in network.outline.upstream_first if place.name in paths]
    flows = dict.fromkeys(order, 0.0)
    for _ in range(min(2000, 2 + MOST_WORK // (len(order) * len(network.sources)))):
        before = sum(flows.values())
        for name in order:
            flows[name] = sum(
                flows.get(start, source.rate) * share for start, share in feeders[name]
            )
        if sum(flows.values()) - before <= 1e-13 * before:
            return flows, unsure
    return flows, order


def known_loads(network: Network) -> dict[str, float]:
    """The load of each station of which the laws alone say whether it is overloaded."""
    work: dict[str, float] = defaultdict(float)
    unsure = []
    for source in network.sources:
        if source.rate > 0:
            flows, doubtful = _flows(network, source)
            unsure += doubtful
            for name, flow in flows.items():
                law = network.station(name).service_for(source.name)
                work[name] += flow * law.mean if law.length == inf else 0

    following = network.outline.following
    in_doubt = set(reachable(unsure, following))
    starved: set[str] = set()  # an overloaded station passes on less than it gets
    clockwork = _is_clockwork(network)
    loads = {}
    for place in network.outline.upstream_first:
        name, station = place.name, network.station(place.name)
        if not _serves_all(station) or name in starved:
            continue
        capacity = _capacity(station)
        load = round(work[name] / capacity, 9) if capacity else inf if work[name] else 0.0
        slowed = "restart" in station.interruptions or any(
            network.station(other).when_full == "block" for other in following.get(name, ())
        )
        overtime = isinstance(station.channels, Schedule) and not station.channels.interrupt
        if load > 1 or (load == 1 and not clockwork):
            if not (overtime and capacity):  # overtime adds capacity that only a run can show
                loads[name] = load
            starved.update(reachable([name], following))
        elif load < 1 and name not in in_doubt and not slowed:
            loads[name] = load
    return loads


def _is_clockwork(network: Network) -> bool:
    """With no randomness, a load of exactly 1 builds no queue."""
    return all(source.interval.variance == 0 for source in network.sources) and all(
        network.station(name).service_for(source).variance == 0
        for source, paths in network.paths.items()
        for name in paths
    )


def overloads(
    known: Mapping[str, float], stations: Mapping[str, StationResult]
) -> dict[str, Overload]:
    found = {}
    for name, station in stations.items():
        if name in known:
            if known[name] >= 1:
                found[name] = Overload(known[name], True)
        elif _keeps_growing(station):
            found[name] = Overload(station.load, False)
    return found


def _keeps_growing(station: StationResult) -> bool:
    """Chance alone seldom takes a queue past twice the square root of its entries."""
    return (
        station.entries >= FEWEST_ENTRIES
        and station.queue_length > max(2 * sqrt(station.entries), 1.2 * station.mean_queue)
        and station.places is None
        and not station.timed_out + station.balked
        and station.load >= 1
    )
