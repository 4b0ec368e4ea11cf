"""A bad model gets a ModelError that names the part and the remedy."""

import math

import pytest

import qsim_core as q

from .support import at, one_station


def loop(service, **rules):
    return q.Scheme(
        q.Source("in", 1, "A", limit=1),
        q.Station("A", service, to="B", **rules),
        q.Station("B", service, to="A", **rules),
    )


BAD = [
    (lambda: q.Scheme(q.Source("in", 1, "desc"), q.Station("desk", 1)), "'in'.*mean 'desk'"),
    (lambda: q.Scheme(q.Source("in", 1, "К"), q.Station("K", 1)), "Latin and Cyrillic"),
    (lambda: q.Scheme(q.Source("K", 1, "K"), q.Station("K", 1)), "called 'K'"),
    (lambda: q.Scheme(q.Station("K", 1)), "no Source"),
    (lambda: q.Station("K", -1), "'K'.*negative"),
    (lambda: q.Station("K", q.Replay([1, -1])), "'K'.*negative"),
    (lambda: q.Station("K", math.nan), "'K'.*finite"),
    (lambda: q.Station("K", [1, 2]), "'K'.*Replay"),
    (lambda: q.Station("K", 1, channels=1.5), "'K': channels.*whole"),
    (lambda: q.Station("K", 1, preempt=True), "'K': preempt.*'resume'"),
    (lambda: q.Exponential(5), "mean=… or rate=…"),
    (lambda: q.Uniform(5, 2), "a - b, a . b"),
    (lambda: one_station(1, {"inn": 1}), "'K'.*mean 'in'"),
    (lambda: one_station(1, 1).run(), "never stop.*'in'.*until="),
    (lambda: one_station(0, 1), "'in'.*zero time"),
    (lambda: one_station(1e-9, 1).run(until=1e9), "'in'.*limit is"),
    (lambda: one_station(1, 1).run(until=-1), "until"),
    (lambda: one_station(1, 1).run(until=5, warmup=5), "until includes the warm-up"),
    (lambda: one_station(1, 1).run(until=5, step=0), "step"),
    (lambda: one_station(1, 1).trace(until=1e9), "too long.*run"),
    (lambda: loop(0), "'A' → 'B' → 'A' in zero time"),
    (lambda: loop(1).run(), "never stop.*'A' → 'B'"),
    (lambda: q.ByChance({"A": 30, "B": 70}), "add up to 100"),
    (lambda: q.Station("K", 1, to={"A": 0.5}), "'K'.*ByChance"),
    (lambda: one_station(1, 1, to=q.FirstFree("K", "L")), "'K' sends requests to 'L'"),
    (lambda: one_station(1, 1, to=q.BySource({"inn": None})), "route for 'inn'.*mean 'in'"),
    (lambda: one_station(1, 1, places=0, overflow="K"), "overflow 'K' → 'K'"),
    (lambda: one_station(1, 1, overflow="K"), "never full"),
    (lambda: one_station(1, 5, patience=0, on_timeout="K").run(9), "stuck at t = 2.*'K'"),
    (lambda: one_station(1, 1, balk=3), "'K': balk must list"),
    (lambda: q.Source("in", 1, "K", batch=q.Uniform(1, 3)), "'in': batch.*whole"),
    (lambda: q.Schedule({8: 1}), "starts at time 0"),
    (lambda: q.Rates({0: 1, 24: 2}, period=24), "below the period"),
    (lambda: loop(1).run(until_served=5), "never stop.*go round"),
    (lambda: one_station(1, 1).run(until_served={"k": 5}), "until_served names 'k'.*'K'"),
    (
        lambda: one_station(1, 9, 1, breakdowns=q.Breakdowns(5, 1, "restart")).run(),
        "never stop.*'K'",
    ),
    (lambda: one_station(1, 1, limit=3).run(warmup=100), "over before its warm-up"),
    (lambda: one_station(1, 9, patience=1).run(9).lost_by["time-out"], "mean 'timeout'"),
    (lambda: one_station(1, 1).run(5).requests, "records=True"),
    (lambda: q.replicate(one_station(1, 1), 1, until=3).estimate(lambda r: r.time), "at least 2"),
]


@pytest.mark.parametrize(("attempt", "message"), BAD, ids=[message for _, message in BAD])
def test_bad_model(attempt, message):
    with pytest.raises(q.ModelError, match=message):
        attempt()


@pytest.mark.parametrize("form", ["plain", "compiled"])
class TestDuringARun:
    def test_a_negative_draw_is_never_clipped(self, form):
        with pytest.raises(q.ModelError, match=r"Station 'K' drew a negative.*Use a law"):
            one_station(5, q.Normal(1, 2)).run(until=1000, seed=1, form=form)

    def test_service_times_run_out(self, form):
        with pytest.raises(q.ModelError, match=r"'K' ran out.*t = 3: request #3"):
            one_station(1, q.Replay([1, 1])).run(until=9, form=form)

    def test_deadlock(self, form):
        rules = {"places": 0, "when_full": "block"}
        scheme = q.Scheme(
            q.Source("a", at(0), "A"),
            q.Source("b", at(0), "B"),
            q.Station("A", 2, to="B", **rules),
            q.Station("B", 3, to="A", **rules),
        )
        with pytest.raises(q.ModelError, match=r"Deadlock at t = 3.*'A', 'B'"):
            scheme.run(until=10, form=form)


def test_a_time_out_for_another_class_does_not_hide_a_deadlock():
    scheme = q.Scheme(
        q.Population("a", 2, "A"),
        q.Population("b", 1, "B"),
        q.Station("A", 2, places=1, to="B", when_full="block", patience={"b": 5}),
        q.Station("B", 3, places=0, to="A", when_full="block"),
    )
    with pytest.raises(q.ModelError, match="Deadlock at t = 3"):
        scheme.run(until=100)


def test_a_flood_is_stopped_at_the_limit():
    with pytest.raises(q.ModelError, match=r"4,000,000 requests inside.*'K'"):
        one_station(1, 1e9).run(until=1e8)
