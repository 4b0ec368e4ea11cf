"""Typical mistakes get their hints. test_book.py covers blanks and solutions."""

import pytest

import qsim_core as q
from qsim_core.exercises import lab1

ONE_MECHANIC = q.Scheme(
    q.Source("in", q.Integers(2, 4), to="repair"),
    q.Station("repair", q.Integers(3, 7), to="test"),
    q.Station("test", q.Integers(1, 5), places=1),
)


@pytest.mark.parametrize(
    ("check", "answers", "hint"),
    [
        (lab1.check_table, [[(0, 1, 0, 13, False, 12), (1, 2, 1, 4, True, 11)]], "Row 2, column l"),
        (lab1.check_table, [[(0, 1, 0, 13, False, 12)]], "Go on"),
        (lab1.check_areas, [5 / 8, 2.25, 3, 0.92], "different times"),
        (lab1.check_areas, [0.75, 3, 3, 0.92], "an entry too"),
        (lab1.check_areas, ["0,75", 2.25, 3, 0.92], "decimal point"),
        (lab1.check_ties, [0, 6], "takes no service"),
        (lab1.check_preemption, [9, 17, 4], "There are two"),
        (lab1.check_three_channels, [3, ONE_MECHANIC], "a timer each"),
        (lab1.check_three_channels, [4, ONE_MECHANIC], "two at the first"),
        (lab1.check_places, [2], "too many"),
        (lab1.check_places, [4], "Fewer will do"),
    ],
)
def test_typical_mistake(check, answers, hint):
    verdict = check(*answers)
    assert verdict.outcome == "wrong"
    assert hint in verdict.remark
