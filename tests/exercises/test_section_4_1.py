"""Typical mistakes get their hints. test_book.py covers blanks and solutions."""

import pytest

from qsim_core.exercises import section_4_1 as section


def in_place(road):
    for i in range(len(road)):
        ahead = (i + 1) % len(road)
        if road[i] and not road[ahead]:
            road[i], road[ahead] = 0, 1
    return road


@pytest.mark.parametrize(
    ("check", "answers", "hint"),
    [
        (section.check_clocks, [9, 5, 15], "not arrival times"),
        (section.check_clocks, [10, 6, 15], "share one step"),
        (section.check_clocks, [10, 5, 12], "not only the last"),
        (section.check_step, [0.08, 12.5], "in seconds"),
        (section.check_step, [2.4, 12.5], "λΔt/2"),
        (section.check_step, [4.8, 25], "on leaving"),
        (section.check_ring, [in_place], "before the tick"),
        (section.check_ring, [lambda road: [0, *road[:-1]]], "number of cars"),
        (section.check_ring, [lambda road: road[len(road)]], "IndexError"),
        (section.check_ring, [lambda road: None], "Return the new road"),
        (section.check_ring, [[1, 0, 1, 0]], "function itself"),
    ],
)
def test_typical_mistake(check, answers, hint):
    verdict = check(*answers)
    assert verdict.outcome == "wrong"
    assert hint in verdict.remark


def test_the_exact_step_is_accepted_as_well_as_the_rule_of_thumb():
    assert section.check_step(4.87, 12.3)
