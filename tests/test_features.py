"""Routes, disciplines, time-outs, stoppages and stop rules, on inputs worked by hand."""

import numpy as np
import pytest

import qsim_core as q

from .support import assert_agrees, at, one_station, times_of

E = q.Exponential


def visited(scheme, **options):
    return scheme.run(records=True, **options).visits.station.tolist()


class TestSources:
    def test_a_limit_counts_requests_not_batches(self):
        source = q.Source("in", 5, "K", limit=7, batch=q.Replay([3, 1, 4]))
        trace = q.Scheme(source, q.Station("K", 1)).trace()
        assert list(times_of("arrived", trace).values()) == [5, 5, 5, 10, 15, 15, 15]

    def test_a_starting_state(self):
        trace = q.Scheme(
            q.Population("begun", 1, "K", remaining=1),
            q.Population("waiting", 2, "K"),
            q.Source("in", at(2), "K"),
            q.Station("K", 4),
        ).trace()
        assert times_of("departed", trace) == {1: 1, 2: 5, 3: 9, 4: 13}

    def test_a_closed_population(self):
        scheme = q.Scheme(
            q.Population("machines", 2, "work"),
            q.Station("work", 4, channels=None, to="repair"),
            q.Station("repair", 1, to="work"),
        )
        result = scheme.run(until_served={"repair": 4})
        assert (result.time, result.in_system, result.stations["repair"].queue_area) == (11, 2, 1)

    @pytest.mark.parametrize("period", [None, 12])
    def test_a_changing_rate(self, period):
        scheme = one_station(q.Rates({0: 0.1, 10: 5}, period), 0)
        for start, end, mean in [(0, 10, 1), (10, 12, 10), (12, 23, 6 if period else 55)]:
            runs = q.replicate(scheme, 400, seed=1, warmup=start, until=end).results
            assert_agrees([run.arrived for run in runs], mean)

    def test_a_flow_that_ends_drains(self):
        arrived = (
            one_station(q.Rates({0: 0, 3: 100, 5: 0}), 0).run(seed=1, records=True).requests.arrived
        )
        assert 3 < arrived.min() < arrived.max() < 5


class TestRoutes:
    def test_by_chance(self):
        scheme = one_station(1, 0, limit=10_000, to=q.ByChance({"K": 0.2, None: 0.8}))
        runs = q.replicate(scheme, 10, seed=1).results
        assert_agrees([run.stations["K"].entries / run.served for run in runs], 1 / 0.8)

    def test_by_source(self):
        scheme = q.Scheme(
            q.Source("a", at(1), "K"),
            q.Source("b", at(5), "K"),
            q.Station("K", 1, to=q.BySource({"a": None, "b": "L"})),
            q.Station("L", 1),
        )
        assert visited(scheme) == ["K", "K", "L"]

    @pytest.mark.parametrize(
        ("rule", "order"), [(q.FirstFree, "ABAABBB"), (q.ShortestQueue, "ABABABB")]
    )
    def test_among_stations(self, rule, order):
        stations = [q.Station(name, 99, places=2) for name in "AB"]
        scheme = q.Scheme(q.Source("in", 1, rule("A", "B"), limit=7), *stations)
        assert "".join(visited(scheme)) == order
        assert scheme.run().stations["B"].lost_by_overflow == 1

    def test_an_overflow_path_is_no_loss(self):
        result = q.Scheme(
            q.Source("in", 1, "A", limit=3),
            q.Station("A", 9, places=0, overflow="B"),
            q.Station("B", 9, places=0),
        ).run()
        first = result.stations["A"]
        assert (first.overflowed, first.diverted, first.lost, result.lost) == (2, 2, 0, 1)

    @pytest.mark.parametrize("channels", [1, None])
    def test_a_retry_comes_after_the_release_that_it_waits_for(self, channels):
        scheme = q.Scheme(
            q.Source("in", 1, "K", limit=2),
            q.Station("K", 3, places=0, overflow="wait"),
            q.Station("wait", 2, channels, to="K"),
        )
        assert times_of("departed", scheme.trace()) == {1: 4, 2: 7}

    def test_a_second_visit(self):
        route = q.BySource({"A": q.ByChance({"K": 1}), "B": None})
        scheme = q.Scheme(
            q.Source("A", at(0), "K"),
            q.Source("B", at(1), "K"),
            q.Station("K", {"A": 2, "B": 3}, to=route),
        )
        result = scheme.run(until_served={"K": 3}, records=True)
        assert (result.time, result.requests.left[2]) == (7, 5)
        assert result.requests.loc[1, ["service", "wait"]].tolist() == [4, 3]

    def test_a_blocked_request_takes_whichever_station_opens_first(self):
        rules = {"places": 0, "when_full": "block"}
        trace = q.Scheme(
            q.Source("in", at(0, 1, 2), "A"),
            q.Station("A", 1, to=q.FirstFree("B", "C")),
            q.Station("B", 5, **rules),
            q.Station("C", 50, **rules),
        ).trace()
        assert times_of("departed", trace) == {1: 6, 3: 11, 2: 52}

    def test_a_jam_with_a_way_out_is_no_deadlock(self):
        rules = {"places": 0, "when_full": "block"}
        result = q.Scheme(
            q.Population("a", 1, "A"),
            q.Population("b", 1, "B"),
            q.Population("c", 1, "C"),
            q.Station("A", 1, to="B", **rules),
            q.Station("B", 1, to=q.FirstFree("A", "C"), **rules),
            q.Station("C", 5, **rules),
        ).run(until=5)
        assert (result.served, result.stations["A"].blocked_time) == (1, 4)


class TestQueues:
    @pytest.mark.parametrize(
        ("discipline", "order"),
        [("fifo", [1, 2, 3, 4]), ("lifo", [1, 4, 3, 2]), ("shortest", [1, 3, 4, 2])],
    )
    def test_disciplines(self, discipline, order):
        trace = one_station(1, q.Replay([9, 5, 2, 3]), limit=4, discipline=discipline).trace()
        assert list(times_of("departed", trace)) == order

    def test_shortest_first_sorts_a_crowd_from_which_some_give_up(self):
        work = np.random.default_rng(1).integers(1, 50, 600)
        scheme = one_station(
            0, q.Replay(work), 600, discipline="shortest", patience=q.Uniform(0, 2e4)
        )
        served = scheme.run(seed=1, records=True).visits.query("outcome == 'served'")
        assert 100 < len(served) < 550
        assert served.sort_values("started").service[1:].is_monotonic_increasing

    def test_rejoining_after_a_time_out(self):
        patience = q.Replay([3, 100])
        trace = one_station(at(0, 1), q.Replay([6, 2]), patience=patience, on_timeout="K").trace()
        assert times_of("timed out", trace) == {2: 4}
        assert (times_of("started", trace)[2], times_of("departed", trace)[2]) == (6, 8)

    @pytest.mark.parametrize(("patience", "lost"), [(3, 0), (2.9, 1)])
    def test_a_channel_freed_at_the_last_moment_is_in_time(self, patience, lost):
        assert one_station(at(0, 1), 4, patience=patience).run().lost_by["timeout"] == lost

    def test_a_place_left_by_a_time_out_goes_to_a_blocked_request(self):
        trace = q.Scheme(
            q.Source("in", at(0, 1, 2), "A"),
            q.Station("A", 1, to="B"),
            q.Station("B", 9, places=1, when_full="block", patience=4, on_timeout="B"),
        ).trace()
        assert (times_of("unblocked", trace), times_of("lost", trace)) == ({3: 6}, {2: 6})

    def test_balking(self):
        result = one_station(1, 99, limit=6, balk=[0, 0, 1]).run()
        assert (result.served, result.lost_by) == (3, {"balking": 3})

    def test_statistics_by_class(self):
        station = (
            q.Scheme(
                q.Source("a", at(0, 1), "K"),
                q.Source("b", at(2), "K", priority=1),
                q.Station("K", 4),
            )
            .run()
            .stations["K"]
        )
        assert [(t.mean_wait, t.utilization) for t in station.by_source.values()] == [
            (3.5, 2 / 3),
            (2, 1 / 3),
        ]


class TestStoppages:
    def test_zero_capacity(self):
        scheme = one_station(at(1, 5), 2, channels=q.Schedule({0: 2, 4: 0, 8: 1}))
        result = scheme.run(until=12, records=True)
        assert result.visits.wait.tolist() == [0, 3]
        assert result.stations["K"].utilization == 4 / 12

    def test_overtime_is_channel_time(self):
        station = (
            one_station(at(0), 6, channels=q.Schedule({0: 1, 4: 0})).run(until=10).stations["K"]
        )
        assert (station.channel_time, station.utilization) == (6, 1)

    @pytest.mark.parametrize(
        ("rule", "exits"), [("resume", {1: 12}), ("restart", {1: 15}), ("drop", {})]
    )
    def test_the_end_of_a_shift(self, rule, exits):
        shifts = q.Schedule({0: 1, 6: 0}, period=10, interrupt=rule)
        assert (
            times_of("departed", one_station(at(3), 5, places=0, channels=shifts).trace()) == exits
        )

    def test_a_breakdown(self):
        result = one_station(at(3, 7), 5, places=1, breakdowns=q.Breakdowns(6, 2)).run()
        station = result.stations["K"]
        assert (result.time, result.lost, station.failures) == (17, 0, 2)
        assert (station.free_time, station.busy_time, station.broken_time) == (3, 10, 4)

    def test_breakdowns_against_theory(self):
        """Failures act as a preemptive class with at most one member: a three-state chain."""
        scheme = one_station(
            E(rate=1), E(rate=2), places=0, breakdowns=q.Breakdowns(E(rate=0.5), E(rate=1), "drop")
        )
        runs = q.replicate(scheme, 20, seed=1, until=3000).results
        assert_agrees([run.stations["K"].utilization for run in runs], (2 / 3) / (1 + 2 + 0.5))


class TestStops:
    @pytest.mark.parametrize("form", ["plain", "compiled"])
    def test_counts_are_exact_even_within_a_moment(self, form):
        scheme = q.Scheme(q.Source("in", 5, "K", batch=3), q.Station("K", 1, channels=3))
        by_arrivals, by_exits = (
            scheme.run(until_arrived=4, form=form),
            scheme.run(until_served=5, form=form),
        )
        assert (by_arrivals.time, by_arrivals.arrived, by_arrivals.in_system) == (10, 4, 1)
        assert (by_exits.time, by_exits.served) == (11, 5)

    def test_a_numpy_step_is_the_decimal_that_it_shows(self):
        assert one_station(2, 1).run(until=10, step=np.float32(0.1)).arrived == 5

    def test_counts_start_after_the_warm_up(self):
        result = one_station(2, 1).run(warmup=10, until_served=3)
        assert (result.time, result.served) == (15, 3)

    def test_the_first_end_wins_and_the_run_can_go_on(self):
        run = one_station(2, 1).start()
        run.advance(100, until_served=2)
        assert run.time == 5
        run.advance(8, until_served=50)
        assert (run.time, run.result().served) == (8, 3)


class TestOverload:
    def test_it_runs_and_says_so(self):
        result = one_station(E(mean=4), E(mean=5)).run(until=100, seed=1)
        assert result.overloaded["K"].load == 1.25
        assert "No steady state" in str(result)

    def test_rework_and_breakdowns_count(self):
        rework = one_station(E(mean=10), 8, to=q.ByChance({"K": 0.2, None: 0.8}))
        failing = one_station(E(mean=10), 8, breakdowns=q.Breakdowns(30, 10))
        assert rework.run(until=10).overloaded["K"].load == 1
        assert failing.run(until=10).overloaded["K"].load == pytest.approx(16 / 15)

    def test_a_load_that_the_laws_do_not_give_is_measured(self):
        stations = [q.Station(name, E(mean=3)) for name in "AB"]
        result = q.Scheme(q.Source("in", E(mean=1), q.ShortestQueue("A", "B")), *stations).run(
            2000, 1
        )
        assert [overload.proved for overload in result.overloaded.values()] == [False, False]

    @pytest.mark.parametrize(
        "scheme",
        [
            one_station(E(mean=1), E(mean=0.99)),
            one_station(2, 2),
            one_station(1, 5, places=3),
            one_station(1, 5, patience=30),
            q.Scheme(
                q.Source("in", 1, "A"), q.Station("A", 4, places=0, to="B"), q.Station("B", 3)
            ),
        ],
    )
    def test_no_false_alarm(self, scheme):
        assert not any(run.overloaded for run in q.replicate(scheme, 20, seed=1, until=300).results)


def test_records():
    result = one_station(at(0, 1, 2, 3), 4, places=2, patience=q.Replay([9, 1, 9])).run(
        6, records=True
    )
    requests = result.requests
    assert requests.outcome.tolist() == ["served", "inside", "timeout", "inside"]
    assert requests.wait.tolist() == [0, 3, 1, 3]
    assert requests.service.tolist() == [4, 2, 0, 0]


def test_records_of_a_run_in_which_nothing_happened():
    result = one_station(5, 1).run(until=1, records=True)
    assert (len(result.requests), len(result.visits)) == (0, 0)
