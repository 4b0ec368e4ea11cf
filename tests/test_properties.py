"""What must hold for every scheme."""

from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from qsim_core.widgets.frames import describe

from .generated import FEATURES, schemes, seeds, whole_laws, with_features
from .support import everything


@settings(max_examples=200)
@given(schemes(), seeds, st.sampled_from([0, 20]), st.sampled_from([None, 0.5, 2]))
def test_both_forms_give_the_same_bits(scheme, seed, warmup, step):
    plain, compiled = (scheme.run(90, seed, warmup, step, form=f) for f in ("plain", "compiled"))
    assert everything(plain) == everything(compiled)


@given(schemes(), seeds, st.lists(st.integers(0, 90), min_size=1, max_size=4))
def test_pausing_and_changing_form_change_nothing(scheme, seed, pauses):
    run = scheme.start(seed, form="plain")
    for pause in sorted(pauses):
        run.advance(pause)
        run.result()
    run.driver.compile()
    run.advance(90)
    assert everything(run.result()) == everything(scheme.run(90, seed))


@given(schemes(whole_laws), seeds)
def test_both_clocks_agree_on_whole_numbers(scheme, seed):
    by_steps, by_events = scheme.run(90, seed, step=1), scheme.run(90, seed)
    assert everything(replace(by_steps, steps=0)) == everything(replace(by_events, steps=0))


def assert_conserved(result):
    stations = result.stations.values()
    assert result.carried_over + result.arrived == result.served + result.lost + result.in_system
    assert result.in_system == sum(s.queue_length + s.in_channels for s in stations)
    assert result.lost == sum(s.lost for s in stations)
    for s in stations:
        assert 0 <= s.zero_entries <= s.entries
        assert s.occupied_time + (s.broken_time if s.channels else 0) <= s.channel_time + 1e-9
        assert s.queue_area == pytest.approx(sum(t.queue_area for t in s.by_source.values()))
        assert s.occupied_time == pytest.approx(sum(t.occupied_time for t in s.by_source.values()))


def assert_littles_law(result):
    """The area under a count is the sum of the stays, of lost and unfinished requests too."""
    requests, visits = result.requests, result.visits
    stays = requests.left.fillna(result.time) - requests.arrived
    assert result.mean_in_system * result.time == pytest.approx(stays.sum())
    assert stays.tolist() == pytest.approx(
        (requests.wait + requests.service + requests.blocked).tolist()
    )
    for name, station in result.stations.items():
        here = visits[visits.station == name]
        assert station.mean_queue * result.time == pytest.approx(here.wait.sum())
        assert station.occupied_time == pytest.approx(here.service.sum() + here.blocked.sum())
        assert station.arrived == len(here)


@given(schemes(), seeds, st.sampled_from([0, 20]))
def test_requests_are_conserved(scheme, seed, warmup):
    assert_conserved(scheme.run(70, seed, warmup))


@given(schemes(), seeds)
def test_littles_law(scheme, seed):
    assert_littles_law(scheme.run(70, seed, records=True))


@given(schemes(), seeds)
def test_nobody_is_left_behind_and_a_trace_changes_nothing(scheme, seed):
    result = scheme.run(seed=seed)
    assert result.in_system == 0
    assert everything(scheme.trace(30, seed).result) == everything(scheme.run(30, seed))


@pytest.mark.parametrize("pair", list(combinations(FEATURES, 2)), ids=" + ".join)
def test_features_in_pairs(pair):
    scheme = with_features(*pair)
    plain, compiled = (scheme.run(80, 1, records=True, form=form) for form in ("plain", "compiled"))
    assert_conserved(plain)
    assert_littles_law(plain)
    assert plain.visits.equals(compiled.visits)
    assert scheme.run(seed=2).in_system == 0


@settings(max_examples=40)
@given(schemes(), seeds)
def test_the_stepper_describes_any_scheme(scheme, seed):
    trace = scheme.trace(until=30, seed=seed, warmup=5)
    rows = describe(trace)["rows"]
    assert [row["t"] for row in rows] == sorted({row.time for row in trace.rows})
    assert all(row["story"] and row["pending"][0][3] == "nearest" for row in rows)
