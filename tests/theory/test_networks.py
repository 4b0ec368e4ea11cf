from itertools import product

import numpy as np
import pytest

import qsim_core as q
from qsim_core import theory
from qsim_core.theory.results import QUEUE_LINES
from tests.support import assert_agrees


def test_open_network_with_feedback_and_an_unused_loop():
    network = theory.open_network(
        arrival_rate={"A": 1},
        service_rate={"A": 3, "B": 0.5, "idle": 1},
        routing={"A": {"A": 0.5, "B": 0.25}, "B": "A", "idle": "idle"},
        channels={"A": 2, "B": None},
    )
    assert network.visits == pytest.approx({"A": 4, "B": 1, "idle": 0})
    # M/M/2 at a load of 2/3 per channel holds 2.4, and B holds 2.
    assert network.mean_time_in_system == pytest.approx(4.4)


def test_a_line_agrees_with_simulation():
    scheme = q.Scheme(
        q.Source("in", q.Exponential(rate=1), "A"),
        q.Station("A", q.Exponential(rate=0.8), channels=2, to="B"),
        q.Station("B", q.Exponential(rate=2)),
    )
    runs = q.replicate(scheme, 16, seed=4, until=1500, warmup=50).results
    exact = theory.open_network(
        arrival_rate={"A": 1},
        service_rate={"A": 0.8, "B": 2},
        routing={"A": "B"},
        channels={"A": 2},
    )
    assert_agrees([run.mean_time_in_system for run in runs], exact.mean_time_in_system)
    for name, station in exact.stations.items():
        assert_agrees([run.stations[name].mean_wait for run in runs], station.mean_wait)


@pytest.mark.parametrize("requests", [1, 6])
def test_closed_network_solves_its_generator(requests):
    rates, channels = {"A": 1, "B": 0.7, "C": 0.4}, {"A": 1, "B": 2, "C": None}
    routing = {"A": {"A": 0.1, "B": 0.6, "C": 0.3}, "B": {"A": 0.5, "C": 0.5}, "C": {"A": 1}}
    states = [s for s in product(range(requests + 1), repeat=3) if sum(s) == requests]
    arrows = {}
    for state, (i, a), (j, b) in product(states, enumerate(rates), enumerate(rates)):
        if a != b and state[i]:
            moved = tuple(k - (x == i) + (x == j) for x, k in enumerate(state))
            busy = min(state[i], channels[a] or requests)
            arrows[str(state), str(moved)] = busy * rates[a] * routing[a].get(b, 0)
    limit = theory.MarkovChain(arrows).limit()
    network = theory.closed_network(
        requests=requests, service_rate=rates, routing=routing, channels=channels
    )
    for i, (name, station) in enumerate(network.stations.items()):
        p = np.bincount([s[i] for s in states], [limit[str(s)] for s in states])
        assert station.probabilities == pytest.approx(p)
        assert station.mean_wait * station.throughput == pytest.approx(station.mean_queue)
        assert station.throughput == pytest.approx(network.throughput * network.visits[name])


@pytest.mark.parametrize(("requests", "channels"), [(6, 2), (3000, 1000), (300_000, 100_000)])
def test_a_closed_pair_is_the_finite_source_queue(requests, channels):
    network = theory.closed_network(
        requests=requests,
        service_rate={"work": 1, "repair": 2},
        routing={"work": "repair", "repair": "work"},
        channels={"work": None, "repair": channels},
    )
    exact = theory.finite_source(
        sources=requests, arrival_rate=1, service_rate=2, channels=channels
    )
    for _, name in QUEUE_LINES:
        found = getattr(network.stations["repair"], name)
        assert found == pytest.approx(getattr(exact, name), rel=1e-9), name


@pytest.mark.parametrize(("size", "requests"), [(1, 1), (1, 50), (5, 10_000), (200, 3)])
def test_equal_stations_share_the_requests(size, requests):
    ones = {f"K{i}": 1 for i in range(size)}
    network = theory.closed_network(requests=requests, service_rate=ones, visits=ones)
    assert network.throughput == pytest.approx(requests / (requests + size - 1), rel=1e-10)
    assert network.stations["K0"].mean_in_system == pytest.approx(requests / size, rel=1e-10)


def test_a_bottleneck_leaves_the_other_stations_open():
    network = theory.closed_network(
        requests=20_000,
        service_rate={"neck": 950, "wide": 1, "unused": 1},
        visits={"neck": 1, "wide": 1, "unused": 0},
        channels={"wide": 1000},
    )
    waits = theory.erlang_c(channels=1000, load=950)
    assert network.stations["wide"].wait_probability == pytest.approx(waits, rel=1e-9)
    assert network.stations["unused"].probability(0) == 1
