"""Typical mistakes get their hints. test_book.py covers blanks and solutions."""

import pytest

from qsim_core.exercises import section_2_4 as section


@pytest.mark.parametrize(
    ("check", "answers", "hint"),
    [
        (section.check_small_site, [3.375 / 16.375, 1], "no arrow exceeds"),
        (section.check_small_site, [4.5 / 8.5, 1], "on top of"),
        (section.check_small_site, [81 / 203, 60 * 216 / 203 / 6], "divide by A"),
        (section.check_small_site, [81 / 203, 0.295], "in hours"),
        (section.check_impatient, [1 / 16], "Add the drivers who gave up"),
        (section.check_impatient, [0.25], "nobody gives up"),
        (section.check_pooling, [90, 1, 1], "wait alone"),
        (section.check_pooling, [120, 120, 60], "whole flow"),
        (section.check_fleet, [10], "too long"),
        (section.check_fleet, [4], "More will fit"),
        (section.check_erratic, [34.71], "square of the mean"),
        (section.check_erratic, [61.71], "variance"),
    ],
)
def test_typical_mistake(check, answers, hint):
    verdict = check(*answers)
    assert verdict.outcome == "wrong"
    assert hint in verdict.remark


def test_rounded_minutes_are_enough():
    assert section.check_small_site(0.40, 60 * 1.06 / 3.6)
    assert section.check_pooling(120, 69, 60)
    assert section.check_erratic(96)
