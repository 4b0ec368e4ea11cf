"""Typical mistakes get their hints. test_book.py covers blanks and solutions."""

import pytest

from qsim_core.exercises import section_1_2 as section


@pytest.mark.parametrize(
    ("check", "answers", "hint"),
    [
        (section.check_waits, [[0, 5, 0, 5]], "five waits"),
        (section.check_waits, [[0, -7, -2, -9, -4]], "negative"),
        (section.check_waits, [[0, 0, 14, 0, 14]], "job starts"),
        (section.check_rush, [210, 75, 22.5], "during the rush"),
        (section.check_rush, [90, 52.5, 22.5], "still arrive"),
        (section.check_rush, [90, 45, 22.5], "from the opening"),
        (section.check_rush, [90, 75, 45], "stand behind"),
        (section.check_port, [81, 960], "proportional"),
        (section.check_port, [162, 16], "start from minutes"),
        (section.check_adequacy, [1.7], "still over"),
        (section.check_adequacy, [2], "smaller load"),
    ],
)
def test_typical_mistake(check, answers, hint):
    verdict = check(*answers)
    assert verdict.outcome == "wrong"
    assert hint in verdict.remark
