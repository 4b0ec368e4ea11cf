"""Open and closed networks of exponential stations with unlimited queues."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from math import fsum
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from ..errors import ModelError, count_or_none, positive_number, suggestion, whole_number
from .birth_and_death import Floats
from .checks import (
    MOST_CHANNELS,
    MOST_STATES,
    SUM_TOLERANCE,
    NoSteadyState,
    by_name,
    chance,
    rate,
    require_steady,
)
from .markov import MarkovChain
from .product_form import marginals
from .queues import mmn, weighted_mean
from .results import NetworkResult, QueueResult, StateProbabilities

Value = TypeVar("Value")
Routing = Mapping[str, Mapping[str, float] | str]
MOST_STATIONS = 1_000


def _by_station(
    given: object, what: str, check: Callable[[object, str], Value], known: Collection[str] | None
) -> dict[str, Value]:
    if not isinstance(given, Mapping) or not all(isinstance(name, str) for name in given):
        raise ModelError(
            f"{what} must map names of stations to values, as in {{'K': …}}, not {given!r:.60}."
        )
    for name in given:
        if known is not None and name not in known:
            raise ModelError(
                f"{what} names {name!r}, which has no service_rate. {suggestion(name, known)}"
            )
    return {name: check(value, f"{what}[{name!r}]") for name, value in given.items()}


def _stations(
    service_rate: object, channels: object
) -> tuple[dict[str, float], dict[str, int | None]]:
    rates = _by_station(service_rate, "service_rate", positive_number, None)
    whole_number(len(rates), "The number of stations in service_rate", 1, MOST_STATIONS)
    given = {} if channels is None else channels
    counts = _by_station(
        given, "channels", partial(count_or_none, least=1, most=MOST_CHANNELS), rates
    )
    return rates, {name: counts.get(name, 1) for name in rates}


def _routing_matrix(routing: object, names: Collection[str]) -> Floats:
    def row(given: object, what: str) -> dict[str, float]:
        shares = _by_station({given: 1} if isinstance(given, str) else given, what, chance, names)
        if fsum(shares.values()) > 1 + SUM_TOLERANCE:
            raise ModelError(
                f"The chances of {what} add up to {fsum(shares.values()):.10g}. Keep them within 1."
            )
        return shares

    rows = _by_station(routing, "routing", row, names)
    return np.array([[rows.get(a, {}).get(b, 0.0) for b in names] for a in names])


def _reached(matrix: Floats, start: NDArray[np.bool_]) -> NDArray[np.bool_]:
    reached, fresh = start.copy(), start
    while fresh.any():
        fresh = matrix[fresh].any(axis=0) & ~reached
        reached |= fresh
    return reached


@by_name
def open_network(
    *,
    arrival_rate: Mapping[str, float],
    service_rate: Mapping[str, float],
    routing: Routing,
    channels: Mapping[str, int | None] | None = None,
) -> NetworkResult:
    """A Jackson network. Each argument maps names of stations to values.

    `arrival_rate` is the flow from outside. `routing[a]` is the next station, or maps next
    stations to chances; the rest leave. A station has one channel unless `channels` says otherwise.
    """
    rates, counts = _stations(service_rate, channels)
    arrivals = _by_station(arrival_rate, "arrival_rate", rate, rates)
    total = positive_number(fsum(arrivals.values()), "The sum of arrival_rate")
    outside = np.array([arrivals.get(name, 0.0) for name in rates])
    matrix = _routing_matrix(routing, rates)

    used = _reached(matrix, outside > 0)
    trapped = used & ~_reached(matrix.T, matrix.sum(axis=1) < 1 - SUM_TOLERANCE)
    if trapped.any():
        name = list(rates)[trapped.argmax()]
        raise NoSteadyState(
            f"The network has no steady state: requests that reach {name!r} "
            "never leave, so the load is infinite. Let the chances of some station on their way "
            "add up to less than 1, or use closed_network."
        )
    flows = np.zeros(len(rates))
    flows[used] = np.linalg.solve(np.eye(used.sum()) - matrix[used][:, used].T, outside[used])

    stations, visits = {}, {}
    for (name, n), flow in zip(counts.items(), flows.tolist(), strict=True):
        if n is not None:
            require_steady(flow / rates[name], n, f"Station {name!r}")
        stations[name] = mmn(arrival_rate=flow, service_rate=rates[name], channels=n)
        visits[name] = flow / total
    return NetworkResult(stations, visits, total, fsum(s.mean_in_system for s in stations.values()))


def _visits_from(routing: object, names: list[str]) -> dict[str, float]:
    matrix = _routing_matrix(routing, dict.fromkeys(names))
    for name, total in zip(names, matrix.sum(axis=1), strict=True):
        if total < 1 - SUM_TOLERANCE:
            raise ModelError(
                f"The chances of routing[{name!r}] add up to {total:.10g}. "
                "Nothing leaves a closed network, so make them add up to 1."
            )
    arrows = {(names[a], names[b]): matrix[a, b] for a, b in np.argwhere(matrix) if a != b}
    chain = MarkovChain(arrows, names)
    groups = chain.closed_groups()
    if len(groups) > 1:
        raise ModelError(
            f"No route joins {groups[0][0]!r} and {groups[1][0]!r}, so the result depends on the "
            "start. Join them, or solve each part alone."
        )
    shares = chain.limit()
    if not shares[names[0]]:
        raise ModelError(
            f"Cycles are counted at the first station, {names[0]!r}, but requests leave it for "
            "good. Route them back to it, or put another station first in service_rate."
        )
    return {name: shares[name] / shares[names[0]] for name in names}


@by_name
def closed_network(
    *,
    requests: int,
    service_rate: Mapping[str, float],
    routing: Routing | None = None,
    visits: Mapping[str, float] | None = None,
    channels: Mapping[str, int | None] | None = None,
) -> NetworkResult:
    """A Gordon–Newell network, in which `requests` circulate for ever.

    Give `visits` per cycle, or `routing`, and then a cycle is one visit to the first station of
    `service_rate`. The other arguments are as in `open_network`.
    """
    rates, counts = _stations(service_rate, channels)
    requests = whole_number(requests, "requests", 1, min(MOST_CHANNELS, MOST_STATES // len(rates)))
    if (routing is None) == (visits is None):
        raise ModelError("closed_network needs either routing=… or visits=…, but not both.")
    if visits is None:
        visits = _visits_from(routing, list(rates))
    else:
        given = _by_station(visits, "visits", rate, rates)
        if missing := [name for name in rates if name not in given]:
            raise ModelError(f"visits has no {missing[0]!r}. Give every station's visits.")
        positive_number(fsum(given.values()), "The sum of visits")
        visits = {name: given[name] for name in rates}

    demands = np.array([visits[name] / rates[name] for name in rates])
    solved = marginals(demands, list(counts.values()), requests)
    stations = {
        name: _closed_station(rates[name], counts[name], *probabilities)
        for name, probabilities in zip(rates, solved, strict=True)
    }
    busiest = list(rates)[demands.argmax()]
    throughput = stations[busiest].throughput / visits[busiest]
    return NetworkResult(stations, visits, throughput, float(requests))


def _closed_station(
    service_rate: float, channels: int | None, p: Floats, seen: Floats
) -> QueueResult:
    k = np.arange(len(p), dtype=float)
    n = channels or len(p)
    busy = float(p @ np.minimum(k, n))
    wait = np.maximum(k + 1 - n, 0) / (n * service_rate)
    return QueueResult(
        channels=channels,
        arrival_rate=busy * service_rate,
        throughput=busy * service_rate,
        mean_busy_channels=busy,
        mean_queue=float(p @ np.maximum(k - n, 0)),
        mean_wait=float(seen @ wait),
        mean_wait_nonzero=weighted_mean(wait[n:], seen[n:]),
        mean_time_in_system=float(seen @ wait) + 1 / service_rate,
        wait_probability=min(float(seen[n:].sum()), 1.0),
        states=StateProbabilities(tuple(p.tolist())),
    )
