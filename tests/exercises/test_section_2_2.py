"""Typical mistakes get their hints. test_book.py covers blanks and solutions."""

import pytest

import qsim_core as q
from qsim_core.exercises import section_2_2 as section


def help_line(gap=2, engineer_places=None, **changes):
    rules = {"channels": 3, "places": 4, "patience": 4, "to": q.ByChance({None: 0.8, "B": 0.2})}
    return q.Scheme(
        q.Source("in", q.Exponential(rate=1 / gap), to="A"),
        q.Station("B", q.Exponential(mean=8), places=engineer_places),
        q.Station("A", q.Exponential(mean=5), **rules | changes),
    )


@pytest.mark.parametrize(
    ("check", "answers", "hint"),
    [
        (section.check_measures, [2 / 7, 0.25, 1.35, 0.3, 1.2], "share served"),
        (section.check_measures, [5 / 7, 0.35, 1.35, 0.3, 1.2], "only those served"),
        (section.check_measures, [5 / 7, 0.25, 0.675, 0.3, 1.2], "Count both"),
        (section.check_measures, [5 / 7, 0.25, 1.35, 0.3, 6 / 7], "lost request"),
        (section.check_codes, [40, "D/M/1", "M/D/1/4"], "in quotes"),
        (section.check_codes, ["M/M/1/40", "D/M/1", "M/D/1/4"], "counts the channels"),
        (section.check_codes, ["M/M/40", "D/M/1", "M/D/1/4"], "left out only"),
        (section.check_codes, ["M/M/40/0", "M/D/1", "M/D/1/4"], "law of the intervals"),
        (section.check_codes, ["M/M/40/0", "D/M/1", "M/D/1/5"], "waiting places only"),
        (section.check_help_line, ["M/M/3/4"], "scheme itself"),
        (section.check_help_line, [help_line(gap=0.5)], "their mean"),
        (section.check_help_line, [help_line(places=7)], "only the calls that wait"),
        (section.check_help_line, [help_line(patience=q.Exponential(mean=4))], "exact time"),
        (section.check_help_line, [help_line(to="B")], "ByChance"),
        (section.check_help_line, [help_line(overflow="B")], "not in the text"),
        (section.check_help_line, [help_line(engineer_places=0)], "no limits"),
        (section.check_looms, [3, 16.67], "Too few"),
        (section.check_looms, [6, 16.67], "Fewer will do"),
        (section.check_looms, [5, 16], "plus the repair"),
    ],
)
def test_typical_mistake(check, answers, hint):
    verdict = check(*answers)
    assert verdict.outcome == "wrong"
    assert hint in verdict.remark


def test_other_spellings_are_accepted():
    assert section.check_help_line(help_line())
    assert section.check_codes("М/М/40/0", "d / m / 1 / ∞", "M/D/1/4")
    assert section.check_codes("M/M/40/0", "D/M/1/inf", "M/D/1/4")
