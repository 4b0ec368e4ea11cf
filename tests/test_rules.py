"""Ties, ends, preemption and blocking, on inputs small enough to work by hand."""

import math

import pytest

import qsim_core as q

from .support import at, everything, one_station, times_of


def test_a_release_comes_before_an_arrival():
    result = one_station(at(2, 4, 6, 8, 10), 2, places=0).run()
    assert (result.served, result.lost) == (5, 0)


@pytest.mark.parametrize("unit", [0.1, 0.007, 1 / 3, 1 / 60, 1e-9])
def test_times_equal_on_paper_tie(unit):
    scheme = one_station(unit, 3 * unit, limit=100_000, channels=3, places=0)
    assert scheme.run().lost == 0
    assert scheme.run(until=3 * unit).arrived == 3


def test_typed_decimals_tie():
    scheme = one_station(0.1, 0.3, limit=100_000, channels=3, places=0)
    assert (scheme.run().lost, scheme.run(until=0.3).arrived) == (0, 3)


def test_events_at_the_end_happen():
    result = one_station(1, 1).run(until=6)
    assert (result.arrived, result.served, result.in_system) == (6, 5, 1)


def test_unfinished_requests_count():
    result = one_station(at(0, 1, 2), 4).run(until=6)
    assert (result.served, result.in_system) == (1, 2)
    assert result.stations["K"].utilization == 1
    assert result.stations["K"].mean_queue == pytest.approx(7 / 6)


def test_reading_a_result_changes_nothing():
    run = one_station(at(0, 1, 2), 4).start(seed=1)
    run.advance(6)
    assert everything(run.result()) == everything(run.result())


def test_pausing_changes_nothing():
    run = one_station(at(1, 2), 4).start()
    for until in (3, 4, 8):
        run.advance(until)
        run.result()
    assert run.result().stations["K"].utilization == 7 / 8


def test_stepping_visits_each_moment_once():
    run, moments = one_station(at(1, 2, 5), 4).start(), []
    while run.step():
        moments.append(run.time)
    assert moments == [1, 2, 5, 9, 13]
    assert run.peek() == math.inf


def low_and_high(low, high, service, **rules):
    return q.Scheme(
        q.Source("low", at(*low), "K"),
        q.Source("high", at(*high), "K", priority=1),
        q.Station("K", {"low": service, "high": 3}, **rules),
    )


@pytest.mark.parametrize(
    ("rule", "exits"),
    [(None, {1: 6, 2: 9}), ("resume", {1: 9, 2: 5}), ("restart", {1: 11, 2: 5}), ("drop", {2: 5})],
)
def test_kinds_of_preemption(rule, exits):
    assert times_of("departed", low_and_high([0], [2], 6, preempt=rule).trace()) == exits


@pytest.mark.parametrize("rule", ["resume", "restart"])
def test_a_victim_with_no_place_is_lost(rule):
    trace = low_and_high([0], [2], 6, preempt=rule, places=0).trace()
    assert times_of("dropped", trace) == {1: 2}
    assert (trace.result.lost_by_preemption, trace.result.lost_by_overflow) == (1, 0)


def test_channel_states_share_the_time():
    station = low_and_high([0], [2], 6, preempt="resume").run(until=10).stations["K"]
    assert (station.free_time, station.busy_time, station.interrupted_time) == (1, 6, 3)
    assert (station.entries, station.zero_entries, station.channel_entries) == (2, 1, 2)


def test_a_victim_returns_to_the_head_of_its_class():
    trace = low_and_high([0, 1], [2], 6, preempt="resume").trace()
    assert times_of("departed", trace) == {3: 5, 1: 9, 2: 15}


def test_the_victim_is_the_one_that_started_last():
    trace = low_and_high([0, 1], [2], 6, preempt="resume", channels=2).trace()
    assert times_of("preempted", trace) == {2: 2}


def test_simultaneous_arrivals_go_by_priority():
    result = low_and_high([1], [1], 6, places=0).run()
    assert (result.sources["high"].served, result.sources["low"].lost) == (1, 1)


@pytest.mark.parametrize("order", [1, -1])
def test_room_is_made_downstream_first(order):
    stations = [q.Station("A", 2, to="B"), q.Station("B", 2, places=0)]
    assert q.Scheme(q.Source("in", 2, "A", limit=9), *stations[::order]).run().lost == 0


def test_blocking_holds_the_channel_upstream():
    trace = q.Scheme(
        q.Source("in", at(0, 1, 2), "A"),
        q.Station("A", 1, to="B"),
        q.Station("B", 4, places=0, when_full="block"),
    ).trace()
    assert times_of("departed", trace) == {1: 5, 2: 9, 3: 13}
    assert trace.result.stations["A"].blocked_time == 6


def test_after_a_warm_up_entries_start_at_the_content():
    result = one_station(at(0, 1, 2), 4).run(until=12, warmup=3)
    station = result.stations["K"]
    assert (station.entries, station.queue_area, result.arrived, result.served) == (2, 6, 0, 3)
    assert result.mean_time_in_system == (4 + 7 + 10) / 3


def test_a_mean_of_nothing_is_nan():
    result = one_station(5, 1).run(until=2)
    assert math.isnan(result.mean_time_in_system)
    assert math.isnan(result.stations["K"].mean_wait)
