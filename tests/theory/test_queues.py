"""Single stations against the generator matrix, closed forms and simulation."""

from itertools import product
from math import isnan
from operator import attrgetter

import numpy as np
import pytest
from scipy.linalg import null_space
from scipy.stats import poisson

import qsim_core as q
from qsim_core import theory
from tests.support import REFERENCE, assert_agrees, one_station

STATION = ("utilization", "mean_busy_channels", "mean_queue", "mean_wait", "mean_wait_nonzero")


def close(value):
    return pytest.approx(value, rel=1e-9, abs=0)


@pytest.mark.parametrize(
    ("sources", "channels", "places", "patience", "balking"),
    list(product([None, 7], [2, None], [0, 3, None], [0, 0.4], [[0], [0.1, 0.5], [0, 1, 0]])),
)
def test_every_mix_of_rules_solves_its_generator(sources, channels, places, patience, balking):
    size = sources + 1 if sources else 120
    n, k = channels or size, np.arange(size)
    offered = 1.3 * (sources - k if sources else np.ones(size))
    stays = [1 if i < n else 1 - balking[min(i - n, len(balking) - 1)] for i in k]
    births = offered * stays * (k < n + (size if places is None else places))
    busy, queue = np.minimum(k, n), np.maximum(k - n, 0)
    rates = np.diag(births[:-1], 1) + np.diag((0.9 * busy + patience * queue)[1:], -1)
    p = null_space((rates - np.diag(rates.sum(axis=1))).T)[:, 0]
    p /= p.sum()

    rules = {"channels": channels, "places": places, "patience_rate": patience, "balking": balking}
    rules |= {"arrival_rate": 1.3, "service_rate": 0.9}
    result = theory.finite_source(sources=sources, **rules) if sources else theory.mmn(**rules)
    assert [result.probability(i) for i in k] == pytest.approx(p, abs=1e-11)
    assert sum(result.probabilities) == close(1)
    assert result.mean_in_system == close(p @ k) == result.states.mean
    assert result.mean_wait == pytest.approx(p @ queue / (p @ births))
    assert result.loss_probability == pytest.approx(1 - 0.9 * p @ busy / (p @ offered), abs=1e-11)
    assert result.wait_probability == pytest.approx(p[n:] @ births[n:] / (p @ offered), abs=1e-11)
    if births[n:].any() and births[n]:
        assert result.mean_wait_nonzero == close(p @ queue / (p[n:] @ births[n:]))
    else:
        assert isnan(result.mean_wait_nonzero)
    if not patience:
        assert result.mean_time_in_system == close(result.mean_in_system / result.throughput)


@pytest.mark.parametrize(
    ("service", "rules", "exact"),
    [
        (
            q.Exponential(rate=0.6),
            {"channels": 2, "places": 3},
            theory.mmn(arrival_rate=1, service_rate=0.6, channels=2, places=3),
        ),
        (q.Uniform(0, 1), {}, theory.mg1(arrival_rate=1, service=q.Uniform(0, 1))),
        (
            2,
            {"channels": 3, "places": 0},
            theory.mgn_loss(arrival_rate=1, service=q.Constant(2), channels=3),
        ),
        (q.Uniform(1, 5), {"channels": None}, theory.mg_infinity(arrival_rate=1, mean_service=3)),
    ],
)
def test_attributes_mean_what_simulated_ones_do(service, rules, exact):
    scheme = one_station(q.Exponential(rate=1), service, **rules)
    runs = q.replicate(scheme, 16, seed=1, until=1500, warmup=50).results
    for name in STATION:
        values = [getattr(run.stations["K"], name) for run in runs]
        if isnan(getattr(exact, name)):
            assert np.isnan(values).all()
        else:
            assert_agrees(values, getattr(exact, name))
    for name in ("mean_in_system", "mean_time_in_system"):
        assert_agrees(list(map(attrgetter(name), runs)), getattr(exact, name))
    assert_agrees([run.lost / run.arrived for run in runs], exact.loss_probability)
    assert_agrees([run.served / run.measured_time for run in runs], exact.throughput)


@pytest.mark.parametrize("preempt", [None, "resume"])
def test_priorities_agree_with_simulation(preempt):
    laws = {"high": q.Uniform(0, 1), "low": q.Constant(1)}
    scheme = q.Scheme(
        q.Source("high", q.Exponential(rate=0.6), "K", priority=1),
        q.Source("low", q.Exponential(rate=0.3), "K"),
        q.Station("K", laws, preempt=preempt),
    )
    runs = q.replicate(scheme, 16, seed=2, until=2000, warmup=50).results
    exact = theory.priority_mg1(
        arrival_rate=[0.6, 0.3], service=list(laws.values()), preempt=preempt
    )
    for name, each in zip(laws, exact.classes, strict=True):
        times = [run.sources[name].mean_time_in_system for run in runs]
        assert_agrees(times, each.mean_time_in_system)
    for name in STATION[: 4 if preempt else 5]:
        values = [getattr(run.stations["K"], name) for run in runs]
        assert_agrees(values, getattr(exact.total, name))


def test_impatience_agrees_with_a_request_by_request_simulation():
    generator, rows = np.random.default_rng(3), []
    for _ in range(20):
        free, now, waits, times = [0.0, 0.0], 0.0, [], []
        for gap, service, patience in generator.exponential([1 / 3, 1, 2], (3000, 3)).tolist():
            now += gap
            wait = max(free[0] - now, 0)
            waits.append(min(wait, patience))
            if wait < patience:
                free = sorted([now + wait + service, free[1]])
                times.append(wait + service)
        rows.append((np.mean(waits), np.mean(times), 1 - len(times) / len(waits)))
    exact = theory.mmn(arrival_rate=3, service_rate=1, channels=2, patience_rate=0.5)
    names = ("mean_wait", "mean_time_in_system", "abandon_probability")
    for values, name in zip(np.transpose(rows), names, strict=True):
        assert_agrees(values, getattr(exact, name))


def test_stations_with_up_to_100_000_channels_match_erlang():
    case = REFERENCE["queue.erlang_c"]
    for (n, load), waits in zip(case["inputs"]["c_a"], case["expected"]["C"], strict=True):
        rates = {"arrival_rate": load, "service_rate": 1, "channels": n}
        result = theory.mmn(**rates)
        assert result.wait_probability == close(waits)
        assert result.mean_wait == close(waits / (n - load))
        lost = theory.mmn(**rates, places=0).loss_probability
        assert lost == close(theory.erlang_b(channels=n, load=load))


@pytest.mark.parametrize("load", [0.5, 100_000])
def test_patience_as_fast_as_service_gives_the_poisson_law(load):
    k = int(load)
    for result in (
        theory.mmn(arrival_rate=load, service_rate=1, channels=k // 2 + 1, patience_rate=1),
        theory.mg_infinity(arrival_rate=load, service=q.Constant(1)),
    ):
        assert result.mean_in_system == close(load)
        assert result.probability(k) == close(poisson.pmf(k, load))


def test_loads_at_both_extremes():
    heavy = theory.mmn(arrival_rate=1 - 2**-30, service_rate=1)
    assert heavy.mean_in_system == close(2**30 - 1)
    assert heavy.probability(2**30) == pytest.approx(2**-30 / np.e, rel=1e-6, abs=0)
    light = theory.mmn(arrival_rate=10, service_rate=1, channels=10_000)
    assert (light.mean_wait, light.mean_wait_nonzero) == close((0, 1 / 9990))
    idle = theory.mmn(arrival_rate=0, service_rate=2)
    assert (idle.probability(0), idle.mean_wait, idle.mean_time_in_system) == (1, 0, 0.5)
    assert theory.erlang_b(channels=0, load=2) == 1


def test_balking_can_steady_an_overloaded_queue():
    result = theory.mmn(arrival_rate=2, service_rate=1, balking=[0, 0.75])
    # Weights 1, 2, 4, then halves: 11 in all.
    assert result.probabilities[:4] == close((1 / 11, 2 / 11, 4 / 11, 2 / 11))
    assert result.balk_probability == close(6 / 11)
