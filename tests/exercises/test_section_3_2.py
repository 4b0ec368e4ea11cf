"""Typical mistakes get their hints. The programs under test are the page's own."""

import ast
import heapq
from math import inf
from types import SimpleNamespace

import nbformat
import pytest

from qsim_core.exercises import section_3_2

from ..support import ROOT


def program(repaired=True):
    """The functions that the page defines, with the second `join` or only the first."""
    notebook = nbformat.read(ROOT / "book/03-stages/2-algorithm-and-program.ipynb", as_version=4)
    names = {"heapq": heapq, "inf": inf, "SimpleNamespace": SimpleNamespace}
    for cell in notebook.cells:
        for statement in ast.parse(cell.source).body if cell.cell_type == "code" else []:
            text = ast.unparse(statement)
            skipped = not repaired and text.startswith("def join") and "join" in names
            if text.startswith(("def ", "TESTED")) and not skipped:
                exec(text, names)
    return SimpleNamespace(**names)


def remark(page, move):
    verdict = section_3_2.check_repair(page.simulate, move)
    assert verdict.outcome == "wrong"
    return verdict.remark


def test_both_right_versions_are_accepted():
    page = program()
    assert section_3_2.check_repair(page.simulate, page.move)
    assert section_3_2.check_repair(page.simulate, page.my_move)


def test_the_classmates_bug():
    page = program()
    assert "t = 35, a fitter holds a pump" in remark(page, page.his_move)


def test_serving_the_stand_first_is_not_enough():
    page = program()

    def stand_first(s):
        if s.rack and not s.stand:
            page.start_test(s)
        while s.held and len(s.rack) < s.places:
            page.shelve(s)
        while s.queue and len(s.benches) + len(s.held) < s.fitters:
            page.start_assembly(s)

    assert "t = 11, the stand is free" in remark(page, stand_first)


def test_a_blocked_fitter_who_goes_on_working():
    page = program()

    def eager(s):
        page.move(s)
        while s.queue and len(s.benches) < s.fitters:
            page.start_assembly(s)

    assert "more" in remark(page, eager)


def test_a_rack_with_one_place_too_many():
    page = program()

    def roomy(s):
        page.move(s)
        if s.held and len(s.rack) <= s.places:
            page.shelve(s)
            page.move(s)

    assert "more" in remark(page, roomy)


def test_the_first_bug_left_in():
    page = program(repaired=False)
    assert "corrected join" in remark(page, page.move)


def test_a_function_that_fails_or_is_none():
    page = program()
    assert "IndexError" in remark(page, page.start_test)
    assert "function itself" in remark(page, 35)


@pytest.mark.parametrize(
    ("answers", "hint"),
    [([100.96, 0.936], "only once"), ([126, 0.75], "finds a leak"), ([126, 93.6], "per cent")],
)
def test_typical_mistake_in_the_audit(answers, hint):
    verdict = section_3_2.check_audit(*answers)
    assert verdict.outcome == "wrong"
    assert hint in verdict.remark
