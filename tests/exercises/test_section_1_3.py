"""Typical mistakes get their hints. test_book.py covers blanks and solutions."""

import pytest

from qsim_core.exercises import section_1_3 as section


@pytest.mark.parametrize(
    ("check", "answers", "hint"),
    [
        (section.check_third_bay, [0.189], "three washes"),
        (section.check_third_bay, [0.5625], "divided by p0"),
        (section.check_third_bay, [0.155], "changes p0"),
        (section.check_euler, [0, 0.4, 0.6], "one step"),
        (section.check_euler, [0.55, 0.36, 0.09], "starts full"),
        (section.check_euler, [0.04, 0.26, 0.7], "2μ"),
        (section.check_trials, [82, 3.84e8], "not 0.1"),
        (section.check_trials, [855, 1e8], "not one"),
        (section.check_trials, [855, "384 million"], "one number"),
        (section.check_places, [4, 3], "more than 5%"),
        (section.check_places, [5, 5], "Fewer will do"),
    ],
)
def test_typical_mistake(check, answers, hint):
    verdict = check(*answers)
    assert verdict.outcome == "wrong"
    assert hint in verdict.remark
