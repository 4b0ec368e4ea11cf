"""What must hold for every scheme."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from qsim_core.widgets.frames import describe

from .generated import schemes, seeds, whole_laws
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


@given(schemes(), seeds, st.sampled_from([0, 20]))
def test_requests_are_conserved(scheme, seed, warmup):
    result = scheme.run(70, seed, warmup)
    stations = result.stations.values()
    assert result.carried_over + result.arrived == result.served + result.lost + result.in_system
    assert result.in_system == sum(s.queue_length + s.in_channels for s in stations)
    assert result.lost == sum(s.lost for s in stations)
    assert all(0 <= s.utilization <= 1 and 0 <= s.zero_entries <= s.entries for s in stations)


@settings(max_examples=60)
@given(schemes(), seeds)
def test_littles_law_holds_on_the_trace(scheme, seed):
    """The area under the number inside is the sum of all stays, of lost requests too."""
    trace = scheme.trace(seed=seed)
    sign = {"arrived": -1, "departed": 1, "overflowed": 1, "dropped": 1}
    stays = sum(sign.get(e.kind, 0) * row.time for row in trace.rows for e in row.events)
    assert trace.result.mean_in_system * trace.result.time == pytest.approx(stays)
    assert everything(trace.result) == everything(scheme.run(seed=seed))


@settings(max_examples=40)
@given(schemes(), seeds)
def test_the_stepper_describes_any_scheme(scheme, seed):
    trace = scheme.trace(until=30, seed=seed, warmup=5)
    rows = describe(trace)["rows"]
    assert [row["t"] for row in rows] == sorted({row.time for row in trace.rows})
    assert all(row["story"] and row["pending"][0][3] == "nearest" for row in rows)
