from math import comb, exp

import numpy as np
import pytest
from scipy.linalg import expm
from scipy.stats import poisson

import qsim_core as q
from qsim_core import theory

MACHINE = theory.MarkovChain({("up", "down"): 1, ("down", "up"): 3})
RUIN = theory.MarkovChain({(1, 0): 1, (1, 2): 2, (2, 1): 1, (2, 3): 2, (3, 4): 1, (4, 3): 3})


def loss_chain(n, load):
    return theory.MarkovChain(
        {(k, k + 1): load for k in range(n)} | {(k + 1, k): k + 1 for k in range(n)}
    )


@pytest.mark.parametrize(
    ("births", "deaths", "weights"),
    [
        ([1, 2], [2, 3], [6, 3, 2]),
        ([1, 0, 5], [1, 1, 1], [1, 1, 0, 0]),
        ([1, 2], [0, 1], [0, 1, 2]),
        ([1e-50] * 9 + [1e50] * 9, [1] * 18, [1] + [0] * 17 + [1]),
    ],
)
def test_finite_birth_death(births, deaths, weights):
    result = theory.birth_death(birth_rates=births, death_rates=deaths)
    assert result.probabilities == pytest.approx(np.divide(weights, sum(weights)))


@pytest.mark.parametrize(
    ("birth", "death", "mean"),
    [
        (lambda k: 0.999, lambda k: 1, 999),
        (lambda k: 100_000, lambda k: k, 100_000),
        (lambda k: 3 / (k + 1), lambda k: 1, 3),
        (lambda k: 4 - k, lambda k: k, 2),
        (lambda k: 0, lambda k: 1, 0),
    ],
)
def test_endless_birth_death(birth, death, mean):
    assert theory.birth_death(birth_rates=birth, death_rates=death).mean == pytest.approx(mean)


@pytest.mark.parametrize(
    ("birth", "death"),
    [(lambda k: 0.1 if k < 100 else 2, lambda k: 1), (lambda k: k + 1, lambda k: k + 1)],
)
def test_endless_birth_death_that_drifts_away(birth, death):
    with pytest.raises(theory.NoSteadyState, match=r"no steady state.*load"):
        theory.birth_death(birth_rates=birth, death_rates=death)


def test_a_distant_peak_is_not_called_overload():
    with pytest.raises(q.ModelError, match="not died out"):
        theory.birth_death(birth_rates=lambda k: 1e7, death_rates=lambda k: k)


def test_equations():
    chain = theory.MarkovChain({("a", "b"): 2, ("a", "c"): 0.5, ("b", "c"): 3}, states=[*"abcd"])
    assert chain.equations().splitlines() == [
        "dp[a]/dt = −(2 + 0.5)·p[a]",
        "dp[b]/dt = 2·p[a] − 3·p[b]",
        "dp[c]/dt = 0.5·p[a] + 3·p[b]",
        "dp[d]/dt = 0",
        "p[a] + p[b] + p[c] + p[d] = 1",
    ]
    assert MACHINE.equations(steady=True).startswith("0 = 3·p[down] − 1·p[up]\n")


def test_two_states_in_time():
    times = [2, 0, 0.3, 0.3, 1e18]
    history = MACHINE.over(times, start="up")
    assert history["down"] == pytest.approx([(1 - exp(-4 * t)) / 4 for t in times], abs=1e-13)
    assert MACHINE.at(1, start=MACHINE.limit()).probabilities == pytest.approx((0.75, 0.25))


def test_a_dense_chain_agrees_with_the_matrix_exponential():
    rates = np.random.default_rng(1).random((12, 12))
    chain = theory.MarkovChain({(a, b): r for (a, b), r in np.ndenumerate(rates) if a != b})
    assert chain.at(0.2, start=3).probabilities == pytest.approx(expm(0.2 * chain.generator)[3])
    assert chain.limit().probabilities == pytest.approx(expm(50 * chain.generator)[0])


def test_thousands_of_states():
    lost = theory.erlang_b(channels=3000, load=2900)
    assert loss_chain(3000, 2900).limit()[3000] == pytest.approx(lost, rel=1e-8)
    filling = loss_chain(3000, 2000).at(1, start=0).probabilities
    assert filling == pytest.approx(poisson.pmf(range(3001), 2000 * (1 - exp(-1))), abs=1e-11)


def test_rates_far_apart_keep_their_digits():
    up = {(k, k + 1): (4 - k) * 1e-12 for k in range(4)}
    chain = theory.MarkovChain(up | {(k + 1, k): (k + 1) * 1e6 for k in range(4)})
    exact = [comb(4, k) * 1e-18**k for k in range(5)]
    assert chain.limit().probabilities == pytest.approx(exact, rel=1e-10, abs=0)


def test_a_limit_that_depends_on_the_start():
    with pytest.raises(q.ModelError, match=r"depends on the start.*\[0\].*\[3, 4\]"):
        RUIN.limit()
    exact = {0: 3 / 7, 1: 0, 2: 0, 3: 3 / 7, 4: 1 / 7}
    assert dict(RUIN.limit(start=1)) == pytest.approx(exact)
    assert dict(RUIN.at(1e6, start=1)) == pytest.approx(exact)
    assert RUIN.limit(start=0)[0] == 1


def test_one_absorbing_state_needs_no_start():
    assert theory.MarkovChain({("a", "b"): 1, ("b", "a"): 0}).limit() == {"a": 0, "b": 1}
    assert theory.MarkovChain({}, states=["a"]).at(5, start="a") == {"a": 1}


def test_a_plotting_grid():
    times = np.linspace(0, 50, 2000)
    history = loss_chain(100, 30).over(times, start=0)
    assert history[20] == pytest.approx(poisson.pmf(20, 30 * (1 - np.exp(-times))), abs=1e-11)
