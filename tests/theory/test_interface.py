"""Bad input, printing and imports."""

from dataclasses import FrozenInstanceError
from functools import partial

import pytest

import qsim_core as q
from qsim_core import theory
from tests.support import python

mmn = partial(theory.mmn, arrival_rate=1, service_rate=2)
mg1 = partial(theory.mg1, arrival_rate=0.5)
priority = partial(theory.priority_mg1, arrival_rate=[0.2, 0.3], service=q.Constant(1))
birth_death = partial(theory.birth_death, birth_rates=[1, 1], death_rates=[2, 2])
RATES = {"A": 2, "B": 3}
opened = partial(theory.open_network, arrival_rate={"A": 1}, service_rate=RATES, routing={"A": "B"})
closed = partial(theory.closed_network, requests=3, service_rate=RATES)
CHAIN = theory.MarkovChain({("up", "down"): 1, ("down", "up"): 3})
LONG = theory.MarkovChain({(k, k + 1): 1 for k in range(4000)})


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: mmn(arrival_rate=-1), "arrival_rate is -1"),
        (lambda: mmn(arrival_rate=float("nan")), "finite"),
        (lambda: mmn(service_rate=0), "service_rate is 0"),
        (lambda: mmn(channels=0), "channels is 0"),
        (lambda: mmn(channels=1.5), "whole"),
        (lambda: mmn(places=10**9), "1,000,000"),
        (lambda: mmn(arrival_rate=1e9, channels=None), "2,000,000"),
        (lambda: mmn(balking=0.5), "must be a list"),
        (lambda: mmn(balking=[]), "empty"),
        (lambda: mmn(balking=[0, 50]), r"balking\[1\] is 50"),
        (lambda: mmn().probability(-1), "state k"),
        (lambda: theory.erlang_b(3, 1.5), "channels=…, load=…"),
        (lambda: theory.finite_source(sources=0, arrival_rate=1, service_rate=1), "sources"),
        (lambda: mg1(), "either"),
        (lambda: mg1(service=1), "must be a law"),
        (lambda: mg1(service=q.Uniform(-1, 2)), "negative"),
        (lambda: mg1(mean_service=1), "variance"),
        (lambda: mg1(service=q.Constant(1), variance=1), "alone"),
        (lambda: mg1(mean_service=1, second_moment=0.5), "square of the mean"),
        (lambda: mg1(service=q.Constant(1)).probabilities, "means only"),
        (lambda: priority(preempt="restart"), "'resume'"),
        (lambda: priority(service=[q.Constant(1)]), "2 classes"),
        (lambda: birth_death(death_rates=[1]), "2 birth_rates and 1"),
        (lambda: birth_death(death_rates=lambda k: k), "both"),
        (lambda: birth_death(birth_rates=[0, 1], death_rates=[1, 0]), "depends on the start"),
        (lambda: birth_death(birth_rates=lambda k: 2.5 - k, death_rates=abs), r"rates\(3\)"),
        (lambda: theory.MarkovChain([[0, 1], [1, 0]]), "from, to"),
        (lambda: theory.MarkovChain({"ab": 1}), "pair"),
        (lambda: theory.MarkovChain({}), "0 states"),
        (lambda: theory.MarkovChain({("a", "a"): 1}), "itself"),
        (lambda: theory.MarkovChain({("a", "b"): -1}), "from 'a' to 'b'"),
        (lambda: theory.MarkovChain({("a", "b"): 1}, states=["a"]), "no state 'b'"),
        (lambda: CHAIN.at(-1, start="up"), "time"),
        (lambda: CHAIN.at(1, start="upp"), "Did you mean 'up'"),
        (lambda: CHAIN.at(1, start={"up": 0.5}), "add up to 0.5"),
        (lambda: CHAIN.limit()["dwn"], "^There is no state 'dwn'. Did you mean 'down'"),
        (lambda: LONG.at(1e12, start=0), "too long"),
        (lambda: LONG.over(range(10_000), start=0), "fewer times"),
        (lambda: opened(arrival_rate=1), "must map"),
        (lambda: opened(arrival_rate={}), "sum of arrival_rate"),
        (lambda: opened(routing={"A": "В"}), "Cyrillic"),
        (lambda: opened(routing={"A": {"A": 0.6, "B": 0.6}}), "1.2"),
        (lambda: closed(), "either"),
        (lambda: closed(visits={"A": 1}), "no 'B'"),
        (lambda: closed(routing={"A": "B"}), "Nothing leaves"),
        (lambda: closed(routing={"A": "A", "B": "B"}), "depends on the start"),
        (lambda: closed(routing={"A": "B", "B": "B"}), "first station"),
    ],
)
def test_bad_input(call, words):
    with pytest.raises(q.ModelError, match=words):
        call()


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: mmn(arrival_rate=0.3, service_rate=0.1, channels=3), "load is 3 "),
        (lambda: mmn(arrival_rate=10, balking=[0, 0.5]), "after balking.*load is 2.5"),
        (lambda: mg1(service=q.Constant(3)), "load is 1.5"),
        (lambda: priority(service=q.Constant(2), preempt="resume"), "load is 1 "),
        (lambda: opened(routing={"A": {"A": 0.75}}), "Station 'A'.*load is 2 "),
        (lambda: opened(routing={"A": "B", "B": "A"}), "load is infinite"),
    ],
)
def test_overload(call, words):
    with pytest.raises(theory.NoSteadyState, match=words) as caught:
        call()
    assert "no steady state" in str(caught.value)


def test_results_are_small_frozen_tables():
    large = mmn(arrival_rate=199_000, channels=100_000)
    results = [large, large.states, priority(), opened(), closed(visits=RATES), CHAIN]
    for result in [*results, LONG.limit(), LONG.over(range(100), start=0)]:
        assert 2 < len(str(result).splitlines()) < 30
        assert "np." not in str(result)
        assert result._repr_html_().startswith("<table")
    assert ["Mean", "wait", "0.5"] in [line.split() for line in str(mmn()).splitlines()]
    assert {type(value) for value in vars(large).values()} == {int, float, type(large.states)}
    with pytest.raises(FrozenInstanceError):
        large.mean_wait = 0


def test_names_stay_text():
    page = theory.MarkovChain({("<b>", "x"): 1}).limit()._repr_html_()
    assert "&lt;b&gt;" in page
    assert "<b>" not in page


def test_queues_need_no_scipy():
    python("""
        import sys
        from qsim_core import theory
        theory.mmn(arrival_rate=1, service_rate=2)
        assert "scipy" not in sys.modules
    """)


def test_the_manual_prints_what_it_says():
    python(
        "import doctest; assert not doctest.testfile('docs/theory.md', False, encoding='utf-8')[0]"
    )
