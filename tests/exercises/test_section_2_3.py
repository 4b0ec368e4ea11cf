"""Typical mistakes get their hints. test_book.py covers blanks and solutions."""

import pytest

import qsim_core as q
from qsim_core.exercises import section_2_3 as section


@pytest.mark.parametrize(
    ("check", "answers", "hint"),
    [
        (section.check_calls, [0, 0.8, 20], "in hours"),
        (section.check_calls, [0.37, 0.22, 20], "exactly two"),
        (section.check_calls, [0.37, 0.8, 5], "no memory"),
        (section.check_calls, [0.37, 0.8, 1 / 3], "That is in hours"),
        (section.check_bus, [0.94, 0.83, 10.83], "not a sample"),
        (section.check_dispatcher, [0.67, 0.58, 0.3], "its share"),
        (section.check_dispatcher, [0.4, 1, 0.3], "not random thinning"),
        (section.check_dispatcher, [0.4, 0.58, 0.064], "merged rate"),
        (section.check_bus, [0.67, 0.5, 10.83], "a moment, not a gap"),
        (section.check_bus, [0.67, 0.83, 7.5], "regular flow"),
        (section.check_logs, ["batches", "simplest", "simplest", "simplest"], "give one of"),
        (section.check_logs, ["not ordinary", "simplest", "simplest", "simplest"], "log b"),
        (section.check_logs, ["not ordinary", "after-effect", "simplest", "after-effect"], "log d"),
    ],
)
def test_typical_mistake(check, answers, hint):
    verdict = check(*answers)
    assert verdict.outcome == "wrong"
    assert hint in verdict.remark


def test_the_logs_cannot_be_told_apart_by_their_rate():
    for times in section.logs().values():
        # The batches' count has the largest standard error, 0.044 an hour.
        assert len(times) / section.LOG_HOURS == pytest.approx(2, abs=3 * 0.044)


def test_simulated_losses_in_turn_agree_with_the_check():
    truck = q.Scheme(
        q.Source("calls", q.Erlang(3, rate=4 / 3), "truck"),
        q.Station("truck", q.Exponential(rate=2), places=0),
    )
    lost = q.replicate(truck, 20, seed=1, until=1000).estimate(lambda r: r.loss_probability)
    assert lost.mean == pytest.approx(8 / 27, abs=2 * lost.half_width)
    assert section.check_dispatcher(0.4, 0.58, 8 / 27)
