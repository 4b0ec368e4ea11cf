"""Typical mistakes get their hints. test_book.py covers blanks and solutions."""

import pytest

from qsim_core.exercises import section_1_1 as section


@pytest.mark.parametrize(
    ("check", "answers", "hint"),
    [
        (section.check_boundary, [["deliveries"], ["repaired"]], "more inputs"),
        (section.check_boundary, [["deliveries", "spare parts"], ["repaired"]], "both ends"),
        (section.check_boundary, [["repaired"], ["next job"]], "which way"),
        (section.check_boundary, [["Supplier"], ["repaired"]], "No link"),
        (section.check_boundary, [["Deliveries", "next job"], "repaired"], "as a list"),
        (section.check_ceiling, [17.14, 14, 3], "whole cycle"),
        (section.check_ceiling, [17.5, 7, 3], "has two"),
        (section.check_ceiling, [17.5, 14, 2.5], "whole numbers"),
        (section.check_sharing, [3.53, 7.47], "both factories"),
        (section.check_sharing, [7.06, 4.53], "number broken"),
        (section.check_sharing, [7.06, 7.06], "is idle"),
        (section.check_mechanics, [4], "One more"),
        (section.check_mechanics, [20], "wages"),
    ],
)
def test_typical_mistake(check, answers, hint):
    verdict = check(*answers)
    assert verdict.outcome == "wrong"
    assert hint in verdict.remark
