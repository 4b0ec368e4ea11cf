"""Python processes, on inputs worked by hand."""

import numpy as np
import pytest

import qsim_core as q
from qsim_core.widgets.frames import describe

from .support import at, one_station, times_of


def exits(*jobs, **station):
    """Each job is (arrival time, priority, function of sim and the station). Gives their ends."""

    @q.Model
    def model(sim):
        pool = sim.station("K", **station)
        for number, (time, priority, job) in enumerate(jobs):
            sim.source(str(number), at(time), lambda job=job: job(sim, pool), priority=priority)

    trace = model.trace()
    assert len(describe(trace)["rows"]) == len(trace.rows)
    assert trace.result.in_system == 0
    lost = {
        e.request: (row.time, e.cause) for row in trace.rows for e in row.events if e.kind == "lost"
    }
    return [end for _, end in sorted((times_of("departed", trace) | lost).items())]


def served(time, units=1):
    def job(sim, pool):
        yield pool.serve(time, units=units)

    return job


def held(time, units=1):
    def job(sim, pool):
        yield pool.take(units)
        yield time
        pool.free()

    return job


both_ways = pytest.mark.parametrize("use", [served, held])


@both_ways
def test_preemption_in_a_partly_free_pool(use):
    jobs = (0, 0, use(6)), (0, 0, use(6)), (1, 1, use(2, units=3))
    assert exits(*jobs, channels=4, preempt="resume") == [6, 8, 3]


@both_ways
def test_a_small_request_passes_a_large_one(use):
    assert exits((0, 0, use(5, 3)), (1, 0, use(5, 3)), (2, 0, use(5, 1)), channels=4) == [5, 10, 7]


@both_ways
def test_one_release_can_admit_several(use):
    assert exits((0, 0, use(5, 3)), *[(1, 0, use(1))] * 3, channels=3) == [5, 6, 6, 6]


@both_ways
@pytest.mark.parametrize(
    ("rule", "end"), [("resume", 9), ("restart", 11), ("drop", (2, "preemption"))]
)
def test_kinds_of_preemption(use, rule, end):
    assert exits((0, 0, use(6)), (2, 1, use(3)), preempt=rule) == [end, 5]


@both_ways
def test_a_breakdown_stops_the_work(use):
    assert exits((3, 0, use(5)), breakdowns=q.Breakdowns(6, 2)) == [10]


@both_ways
def test_a_refused_request_is_lost_by_its_cause(use):
    jobs = [(time, 0, use(9)) for time in (0, 1, 2)]
    assert exits(*jobs, places=1, patience=3) == [9, (4, "timeout"), (2, "overflow")]


@pytest.mark.parametrize(("discipline", "ends"), [("fifo", [7, 9]), ("lifo", [9, 7])])
def test_those_that_fit_keep_their_order(discipline, ends):
    holders = (0, 0, held(20, 2)), (0, 0, held(5))
    waiting = (1, 0, held(2)), (2, 0, held(1, 3)), (3, 0, held(2)), (4, 0, held(1, 2))
    assert exits(*holders, *waiting, channels=3, discipline=discipline)[2:5:2] == ends


def test_a_second_visit():
    def twice(sim, pool):
        yield pool.serve(2)
        yield pool.serve(2)

    assert exits((0, 0, twice), (1, 0, served(3))) == [7, 5]


def test_rejoining_after_a_time_out():
    def stubborn(sim, pool):
        try:
            yield pool.serve(2, patience=3)
        except q.Lost:
            assert sim.now == 4
            yield pool.serve(2)

    assert exits((0, 0, served(6)), (1, 0, stubborn)) == [6, 8]


def test_only_if_free():
    def job(sim, pool):
        if not pool.try_take():
            raise q.Lost("busy signal")
        yield 3

    assert exits((0, 0, job), (1, 0, job), (3, 0, job)) == [3, (1, "busy signal"), 6]


def test_freeing_some_of_the_channels():
    def job(sim, pool):
        yield pool.take(3)
        yield 2
        pool.free(2)
        yield 10

    assert exits((0, 0, job), (1, 0, served(1, 2)), (1, 0, served(1, 3)), channels=3) == [12, 3, 13]


def test_the_first_of_several_drops_the_rest():
    def hurried(sim, pool):
        if (yield sim.first_of(pool.take(), 3)) == 0:
            yield 10

    assert exits((0, 0, served(6)), (1, 0, hurried), (3, 0, hurried)) == [6, 4, 16]


def test_all_of_several():
    def job(sim, pool):
        def part(time):
            yield pool.serve(time)
            return time

        assert (yield sim.all_of(part(2), part(3), sim.start(part(1)), 4)) == [2, 3, 1, None]

    assert exits((0, 0, job)) == [6]


def test_a_generator_expression_is_several_things():
    def job(sim, pool):
        yield from sim.all_of(pool.serve(time) for time in (3, 5))

    assert exits((0, 0, job), channels=2) == [5]


def logged(setup, **options):
    """Run `setup(sim, note)`; gives what was noted, with the times, and the result."""
    notes = []
    model = q.Model(lambda sim: setup(sim, lambda what: notes.append((sim.now, what))))
    return notes, model.run(**options)


@pytest.mark.parametrize("together", [True, False])
def test_several_stations_at_once(together):
    def setup(sim, note):
        crane, berth = sim.station("crane"), sim.station("berth")

        def use(station, start, time):
            yield start
            yield station.serve(time)
            note(station.name)

        def ship():
            yield 1
            yield (
                sim.take_together(crane, berth)
                if together
                else sim.all_of(crane.take(), berth.take())
            )
            yield 1
            note("ship")

        for steps in (use(crane, 0, 5), ship(), use(berth, 2, 1)):
            sim.arrive(steps)

    notes, result = logged(setup)
    assert (6, "ship") in notes
    assert (3 if together else 7, "berth") in notes
    assert result.stations["crane"].queue_area == 4


def test_a_condition_is_still_true_on_going_on():
    def setup(sim, note):
        stock = sim.level("stock")

        def buyer(name):
            yield sim.until(lambda: stock.value >= 2)
            stock.value -= 2
            note(name)

        def supplier():
            for _ in range(2):
                yield 5
                stock.value += 3

        for steps in (buyer("a"), buyer("b"), buyer("c"), supplier()):
            sim.start(steps)

    notes, result = logged(setup)
    assert notes == [(5, "a"), (10, "b"), (10, "c")]
    assert (result.levels["stock"].mean, result.levels["stock"].maximum) == (0.5, 4)


def test_interrupting_and_cancelling():
    def setup(sim, note):
        desk = sim.station("desk")

        def job():
            try:
                yield desk.serve(10)
            except q.Interrupted as stop:
                note((stop.cause, stop.remaining))
            try:
                yield desk.take()
                yield 50
            finally:
                note("tidied")

        def boss(victim):
            yield 4
            victim.interrupt("phone")
            yield 2
            victim.cancel()
            note(desk.busy)

        sim.start(boss(sim.arrive(job())))

    notes, result = logged(setup)
    assert notes == [(4, ("phone", 6)), (6, "tidied"), (6, 0)]
    assert (result.time, result.lost_by) == (6, {"cancellation": 1})


def test_own_figures_start_again_after_the_warm_up():
    def setup(sim, note):
        tank = sim.level("tank", 1, cost=2)
        sim.charge("rent", per_time=3)

        def tick():
            while True:
                yield 2
                tank.value += 1
                sim.count("ticks")
                sim.observe("clock", sim.now)
                sim.charge("fuel", 5)

        sim.start(tick())
        sim.stop_when(lambda: tank.value == 5)

    _, result = logged(setup, warmup=3)
    assert (result.time, result.counters["ticks"], result.counters["other"]) == (8, 3, 0)
    assert (result.samples["clock"].mean, result.samples["clock"].sd) == (6, 2)
    assert result.costs == {"fuel": 15, "tank": 32, "rent": 15}


def test_channels_can_follow_the_state():
    def job(sim, pool):
        pool.channels = 2 if pool.waiting else 1
        yield pool.serve(10)

    assert exits((0, 0, job), (1, 0, job), (2, 0, job)) == [10, 12, 20]


@pytest.mark.parametrize("unit", [1, 0.1, 1 / 60])
def test_a_written_out_arrival_loop_keeps_the_rule_for_ties(unit):
    @q.Model
    def model(sim):
        pool = sim.station("K", channels=3, places=0)

        def arrivals():
            for _ in range(3000):
                yield unit
                sim.arrive(held(3 * unit)(sim, pool))

        sim.start(arrivals())

    assert model.run().served == 3000


@pytest.mark.parametrize("rules", [{}, {"channels": 2, "places": 1}, {"patience": q.Uniform(0, 3)}])
def test_a_scheme_and_a_process_share_streams_and_statistics(rules):
    gap, service = q.Exponential(mean=1), q.Exponential(mean=0.9)

    @q.Model
    def model(sim):
        pool = sim.station("K", **rules)
        sim.source("in", gap, lambda: served(service)(sim, pool))

    options = {"seed": 1, "warmup": 20, "until_served": 300}
    ours, theirs = (
        q.replicate(m, 2, **options).results[1] for m in (model, one_station(gap, service, **rules))
    )
    assert str(ours) == str(theirs)
    assert ours.mean_in_system == pytest.approx(theirs.mean_in_system)


def test_laws_in_one_process_are_independent_however_many_there_are():
    def setup(sim, note):
        for mean in range(1, 100):
            note(sim.draw(q.Exponential(mean=mean)) / mean)
        sim.start(iter_of(1))

    assert len({round(value, 9) for _, value in logged(setup, seed=1)[0]}) == 99


def iter_of(*things):
    for thing in things:  # noqa: UP028
        yield thing


def forgets_to_yield(sim, pool):
    pool.take()
    yield 1


def frees_too_much(sim, pool):
    yield pool.serve(1)
    pool.free()


def spins(sim, pool):
    while True:
        yield 0


@pytest.mark.parametrize(
    ("job", "message"),
    [
        (
            forgets_to_yield,
            r"request #1\) at t = 2: take\(\) of 'K' does nothing unless it is yielded",
        ),
        (frees_too_much, "t = 3: it frees 1 of 'K' but holds 0"),
        (spins, "stuck at t = 2: process '0'"),
        (lambda sim, pool: iter_of(-1), "time to wait is -1"),
        (lambda sim, pool: iter_of("5"), "yielded '5'"),
        (lambda sim, pool: iter_of(pool.take), "Call it"),
        (
            lambda sim, pool: iter_of(q.Normal(0.001, 1), *[q.Normal(0.001, 1)] * 50),
            "negative wait time",
        ),
        (lambda sim, pool: setattr(pool, "service", 1), "only channels can"),
        (lambda sim, pool: iter_of([pool.serve(1), pool.serve(2)]), "sim.all_of"),
        (lambda sim, pool: (yield pool.try_take()), "need no yield"),
        (served(1, units=2), "has only 1"),
        (lambda sim, pool: None, "function with a yield"),
    ],
)
def test_mistakes_name_the_process_and_the_time(job, message):
    with pytest.raises(q.ModelError, match=message):
        exits((2, 0, job))


def test_a_process_that_never_ends_needs_a_stop():
    def ticks():
        while True:
            yield 1

    with pytest.raises(q.ModelError, match=r"never stop.*'ticks'.*until="):
        q.Model(lambda sim: sim.start(ticks())).run()


def test_a_process_called_like_a_function_is_an_error():
    def setup(sim):
        def visit():
            yield 2

        def job():
            visit()
            yield 1

        sim.source("in", 1, job)

    with pytest.raises(q.ModelError, match=r"Line \d+ calls visit.*yield visit"):
        q.Model(setup)


def test_a_count_that_is_never_reached(monkeypatch):
    monkeypatch.setattr("qsim_core.schemes.watchdog.MOST_SLICES_WITHOUT_COUNTING", 5)

    def job():
        while True:
            yield 1

    with pytest.raises(q.ModelError, match="nothing has counted towards its end"):
        q.Model(lambda sim: sim.arrive(job())).run(until_served=5)


def test_a_count_is_exact_when_one_event_ends_many_processes():
    @q.Model
    def model(sim):
        timer = sim.start(iter_of(5))
        for _ in range(6):
            sim.arrive(iter_of(timer))

    run = model.start()
    run.advance(until_served=2)
    assert (run.time, run.result().served) == (5, 2)
    run.step()
    assert (run.time, run.result().served) == (5, 6)


def test_a_stop_condition_waits_for_the_warm_up():
    def setup(sim, note):
        sim.source("in", 1, lambda: iter_of(sim.count("n", np.uint8(200)) or 0))
        sim.stop_when(lambda: sim.counted("n") >= 600)

    assert logged(setup, warmup=100)[1].time == 103


def test_deadlock_is_reported():
    def setup(sim, note):
        left, right = sim.station("left"), sim.station("right")
        sim.arrive(job(left, 2, right))
        sim.arrive(job(right, 3, left))

    def job(first, time, second):
        yield first.take()
        yield time
        yield second.take()

    with pytest.raises(q.ModelError, match=r"since t = 3.*holds 'left'.*holds 'right'"):
        logged(setup, until=100)


def test_a_python_error_keeps_its_type_and_gains_the_place():
    def job(sim, pool):
        yield 1
        yield 1 / 0

    with pytest.raises(ZeroDivisionError, match="t = 3"):
        exits((2, 0, job))
