"""The lab's worked examples."""

import pytest

import qsim_core as q

from .support import REFERENCE, assert_agrees, one_station

FORMS = pytest.mark.parametrize("form", ["plain", "compiled"])


def figures(result):
    station = result.stations["K"]
    return {
        "queue_entries": station.entries,
        "zero_entries": station.zero_entries,
        "channel_entries": station.channel_entries,
        "completed": result.served,
        "left_in_model": result.in_system,
        "lost": result.lost,
        "max_queue": station.max_queue,
        "queue_area": station.queue_area,
        "mean_queue": station.mean_queue,
        "mean_queue_when_nonempty": station.mean_queue_nonempty,
        "wait_area_all": station.mean_wait,
        "wait_area_nonzero": station.mean_wait_nonzero,
        "utilisation": station.utilization,
        "mean_time_in_model": result.mean_time_in_system,
    }


def assert_figures(result, expected, tolerance=1e-12):
    ours = figures(result)
    assert ours == pytest.approx({name: expected[name] for name in ours}, abs=tolerance)


FIRST = REFERENCE["lab.dt_example"]
LAB = one_station(q.Replay(FIRST["inputs"]["intervals"]), q.Replay(FIRST["inputs"]["services"]))


@FORMS
def test_fixed_step_rows(form):
    rows = LAB.trace(until=15, step=1, form=form).event_table.values
    assert rows == [tuple(row) for row in FIRST["expected"]["rows"]]


@FORMS
def test_next_event_rows_are_the_fixed_step_rows_where_something_happens(form):
    rows = LAB.trace(until=15, form=form).event_table.values
    assert rows == [tuple(FIRST["expected"]["rows"][t]) for t in (0, 2, 5, 6, 8, 11, 15)]


@FORMS
@pytest.mark.parametrize(("step", "moves"), [(None, 6), (1, 15)])
def test_statistics_include_events_at_the_end(step, moves, form):
    result = LAB.run(until=15, step=step, form=form)
    assert_figures(result, FIRST["expected"]["events_at_T_done"])
    assert result.steps == moves


def test_stopping_just_before_the_end():
    assert_figures(LAB.run(until=15 - 1e-7), FIRST["expected"]["stop_before_T"], 1e-6)


def continued(first, mean, half_range, seed):
    values, modulus = list(first), 2**31 - 1
    for _ in range(400):
        seed = 16807 * seed % modulus
        values.append(mean - half_range + seed * (2 * half_range + 1) // modulus)
    return q.Replay(values)


def second_example(half_range):
    given = REFERENCE["lab.dz_printed_rows"]["inputs"]
    return one_station(
        continued(given["intervals"], 5, half_range, 12345),
        continued(given["services"], 4, 1, 67890),
    )


def test_printed_rows():
    printed = REFERENCE["lab.dz_printed_rows"]["expected"]["rows"]
    assert second_example(2).trace(until=1000).event_table.values[:6] == list(map(tuple, printed))


@FORMS
@pytest.mark.parametrize("step", [None, 1])
@pytest.mark.parametrize("half_range", [2, 3])
def test_second_example_to_the_end(half_range, step, form):
    result = second_example(half_range).run(until=1000, step=step, form=form)
    assert_figures(result, REFERENCE["lab.dz_continued"]["expected"][f"B{half_range}"])


@pytest.mark.parametrize("half_range", [2, 3])
def test_steady_state(half_range):
    exact = REFERENCE["lab.dz_steady_state"]["expected"][f"B{half_range}"]
    scheme = one_station(q.Integers(5 - half_range, 5 + half_range), q.Integers(3, 5))
    results = q.replicate(scheme, 30, seed=1, until=500_000, warmup=1000).results
    stations = [result.stations["K"] for result in results]
    assert_agrees([s.utilization for s in stations], exact["utilisation"])
    assert_agrees([s.zero_entries / s.entries for s in stations], exact["p_zero_wait"])
    assert_agrees([s.mean_wait for s in stations], exact["Wq"])
    assert_agrees([s.mean_wait_nonzero for s in stations], exact["Wq_nonzero"])
    assert_agrees([s.mean_queue for s in stations], exact["Lq"])
    assert_agrees([result.mean_time_in_system for result in results], exact["W"])


def test_a_coarse_step_rounds_every_time_up():
    coarse = one_station(q.Replay([3, 1, 5]), q.Replay([3, 4, 1])).run(until=20, step=2)
    rounded = one_station(q.Replay([4, 2, 6]), q.Replay([4, 4, 2])).run(until=20)
    assert figures(coarse) == figures(rounded)
