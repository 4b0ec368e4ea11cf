"""Generated process programs keep the books straight, whatever they do to one another."""

import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import qsim_core as q
from qsim_core.widgets.frames import describe

times, which, units = st.integers(0, 5), st.integers(0, 1), st.integers(1, 3)
simple = st.one_of(
    st.tuples(st.just("wait"), times),
    st.tuples(st.just("serve"), which, units, times, st.none() | times),
    st.tuples(st.just("take"), which, units, st.integers(0, 2), st.none() | times),
    st.tuples(st.sampled_from(["try", "free", "free one", "channels", "together"]), which, units),
    st.tuples(st.sampled_from(["interrupt", "cancel", "join", "until"]), st.integers(0, 5)),
)
programs = st.recursive(
    st.lists(simple, min_size=1, max_size=4),
    lambda inner: st.lists(
        simple | st.tuples(st.sampled_from(["all", "first", "start", "catch"]), inner, inner),
        min_size=1,
        max_size=4,
    ),
    max_leaves=6,
)
stations = st.fixed_dictionaries(
    {
        "places": st.sampled_from([None, 0, 1]),
        "preempt": st.sampled_from([None, "resume", "restart", "drop"]),
        "discipline": st.sampled_from(["fifo", "lifo", "shortest"]),
        "breakdowns": st.sampled_from([None, *(q.Breakdowns(7, 2, r) for r in ("resume", "drop"))]),
    }
)
jobs = st.lists(st.tuples(times, st.integers(0, 2), programs), min_size=1, max_size=6)


@q.Model
def interpreter(sim, rules, jobs):
    pools = [sim.station(name, channels=3, **rule) for name, rule in zip("AB", rules, strict=True)]
    requests, everyone = [], []

    def steps(program):
        for action, *a in program:
            pool = pools[a[0] % 2] if isinstance(a[0], int) else None
            other = requests[a[0] % len(requests)] if pool else None
            match action:
                case "wait":
                    yield a[0]
                case "serve":
                    yield pool.serve(a[2], units=a[1], patience=a[3])
                case "take" if pool.station.discipline != "shortest":
                    yield pool.take(a[1], priority=a[2], patience=a[3])
                case "try":
                    pool.try_take(a[1])
                case "free" | "free one" if any(c.resource is pool for c in sim.me.holdings):
                    pool.free(None if action == "free" else 1)
                case "channels":
                    pool.channels = a[1]
                case "together":
                    yield sim.take_together({pools[0]: a[1], pools[1]: 1})
                case "interrupt":
                    other.interrupt()
                case "cancel":
                    other.cancel()
                case "join":
                    yield other
                case "until":
                    yield sim.until(lambda pool=pool: pool.busy == 0)
                case "all":
                    yield sim.all_of(*map(steps, a))
                case "first":
                    yield sim.first_of(*map(steps, a))
                case "start":
                    everyone.append(sim.start(steps(a[0])))
                    yield from steps(a[1])
                case "catch":
                    try:
                        yield from steps(a[0])
                    except (q.Lost, q.Interrupted):
                        yield from steps(a[1])

    def closing():
        yield 60
        for process in [*requests, *everyone]:
            process.cancel()

    for start, priority, program in jobs:
        requests.append(sim.arrive(steps([("wait", start), *program]), priority))
    sim.start(closing())


@settings(max_examples=int(os.environ.get("QSIM_EXAMPLES", 200)))
@given(st.tuples(stations, stations), jobs)
def test_nothing_is_left_held_or_uncounted(rules, jobs):
    model = interpreter(rules, jobs)
    result, trace = model.run(61, 1, records=True), model.trace(61, 1)
    assert (result.in_system, result.served + result.lost) == (0, len(jobs))
    assert result.mean_in_system * 61 == pytest.approx(result.requests.time_in_system.sum())
    for name, station in result.stations.items():
        visits = result.visits.query("station == @name")
        assert (station.queue_length, station.in_channels) == (0, 0)
        assert station.queue_area == pytest.approx(visits.wait.sum())
        assert 0 <= station.zero_entries <= station.entries
        assert station.interrupted_time <= station.occupied_time <= station.channel_time
        assert not any(trace.rows[-1].stations[name].channels)
    assert str(trace.result) == str(result)
    assert len(describe(trace)["rows"]) == len(trace.rows)
