"""Typical mistakes get their hints. test_book.py covers blanks and solutions."""

from functools import partial
from operator import ge, gt

import numpy as np
import pytest

from qsim_core.exercises import section_4_3 as section


def count_lost(arrivals, service, places, later=gt, full=gt):
    inside, lost = [], 0
    for arrives in arrivals:
        inside = [leaves for leaves in inside if later(leaves, arrives)]
        if full(len(inside), places):
            lost += 1
        else:
            inside.append(max([arrives, *inside]) + service)
    return lost


@pytest.mark.parametrize(
    ("check", "answers", "hint"),
    [
        (section.check_areas, [10, 11], "last event to T"),
        (section.check_areas, [13, 13], "just after"),
        (section.check_calendar, [[9, 11, 15]], "so has the source"),
        (section.check_calendar, [[9, 11, 11, 12, 15]], "waiting is not one"),
        (section.check_calendar, [[9, 15, 11, 12]], "nearest event first"),
        (section.check_calendar, [[2, 4, 5, 8]], "times left"),
        (section.check_calendar, [[9, 11, 12, 14]], "from its start"),
        (section.check_calendar, [[6, 9, 11, 12]], "leaves the list"),
        (section.check_calendar, ["9, 11"], "list of numbers"),
        (section.check_losses, [partial(count_lost, later=ge)], "already made room"),
        (section.check_losses, [partial(count_lost, full=ge)], "one besides the places"),
        (section.check_losses, [lambda arrivals: 0], "TypeError"),
        (section.check_losses, [lambda *_: None], "one number"),
        (section.check_losses, [3], "function itself"),
    ],
)
def test_typical_mistake(check, answers, hint):
    verdict = check(*answers)
    assert verdict.outcome == "wrong"
    assert hint in verdict.remark


def test_due_times_may_be_an_array():
    assert section.check_calendar(np.sort([9, 11, 15, 12]))
