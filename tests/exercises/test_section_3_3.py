"""Typical mistakes get their hints. test_book.py covers blanks and solutions."""

import pytest

from qsim_core import Estimate
from qsim_core.exercises import section_3_3


def interval(mean, half_width):
    return Estimate(mean, half_width, n=30, confidence=0.95)


def test_about_the_right_number_of_runs_is_enough():
    assert section_3_3.check_runs(385)  # 1.96 in place of 2 for the larger experiment


@pytest.mark.parametrize(
    ("check", "answers", "hint"),
    [
        (section_3_3.check_runs, [100], "square root"),
        (section_3_3.check_runs, [375], "in all"),
        (section_3_3.check_gaskets, [4.6], "One number"),
        (section_3_3.check_gaskets, [interval(4.6, 1.6)], "too wide"),
        (section_3_3.check_gaskets, [interval(-4.6, 0.7)], "other way"),
        (section_3_3.check_gaskets, [interval(18, 0.9)], "only leak=0.1"),
        (section_3_3.check_gaskets, [interval(0, 0)], "only leak=0.1"),
        (section_3_3.check_next_bottleneck, ["stand", 10.67], "load check again"),
        (section_3_3.check_next_bottleneck, ["rack", 6.86], "in quotes"),
        (section_3_3.check_next_bottleneck, ["fitters", 8.57], "have leaked"),
    ],
)
def test_typical_mistake(check, answers, hint):
    verdict = check(*answers)
    assert verdict.outcome == "wrong"
    assert hint in verdict.remark
