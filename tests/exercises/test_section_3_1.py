"""Typical mistakes get their hints. test_book.py covers blanks and solutions."""

import pytest

from qsim_core.exercises import section_3_1


def test_the_replay_agrees_with_the_hand_table():
    result = section_3_1.replay(*section_3_1.HAND_NUMBERS)
    stays = [result.samples[f"stay {pump}"].mean for pump in range(1, 7)]
    assert stays == [65 - 1, 35 - 3, 44 - 6, 52 - 8, 59 - 16, 73 - 29]


@pytest.mark.parametrize(
    ("check", "answers", "hint"),
    [
        (section_3_1.check_hand_run, [65, 11], "when it leaves"),
        (section_3_1.check_hand_run, [42, 11], "first arrival"),
        (section_3_1.check_hand_run, [64, 7], "from 31 to 35"),
        (section_3_1.check_reading, [0.9375, 0.25], "our reading"),
        (section_3_1.check_reading, [0.75, 0.25], "still tested"),
        (section_3_1.check_reading, [0.9, 1 / 3], "the other reading"),
        (section_3_1.check_office, [0.667, 0.667, 0.5], "two loops"),
        (section_3_1.check_office, [0.733, 0.867, 0.5], "sent away again"),
        (section_3_1.check_office, [2.286, 0.952, 0.714], "number of channels"),
        (section_3_1.check_office, [0.762, 0.952, 0.5], "whole flow"),
    ],
)
def test_typical_mistake(check, answers, hint):
    verdict = check(*answers)
    assert verdict.outcome == "wrong"
    assert hint in verdict.remark
