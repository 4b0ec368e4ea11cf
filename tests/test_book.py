"""What every notebook of the book must satisfy, and the student's working copy."""

import shutil

import nbformat
import pytest

from qsim_core.book.editions import for_students, has_tag, notebooks_in
from qsim_core.book.workspace import hand_out

from .support import ROOT, python

LAB = "labs/01-q-schemes.ipynb"


@pytest.fixture(params=notebooks_in(ROOT / "book"), ids=lambda path: path.stem)
def notebook(request):
    return nbformat.read(request.param, as_version=4)


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def text_of(cell):
    return "".join(o.get("text") or o.get("data", {}).get("text/plain", "") for o in cell.outputs)


def test_every_cell_was_executed_in_order(notebook):
    """nbval compares nothing for a cell that has no execution count."""
    counts = [cell.execution_count for cell in code_cells(notebook)]
    assert counts == list(range(1, len(counts) + 1))


def test_each_check_rejects_the_blank_and_accepts_the_solution(notebook):
    """nbval proves that these stored outputs are the real ones."""
    blanks = [text_of(cell) for cell in code_cells(notebook) if has_tag(cell, "answer")]
    solved = "".join(text_of(cell) for cell in code_cells(notebook) if has_tag(cell, "solution"))
    assert all("No answer yet" in text for text in blanks)
    assert solved.count("✓ Correct") == len(blanks) >= 1
    assert "✗" not in solved


def test_each_of_three_or_more_exercises_has_a_solution(notebook):
    kinds = [tag for c in notebook.cells for tag in ("exercise", "solution") if has_tag(c, tag)]
    exercises = " ".join(kinds).split("exercise")[1:]
    assert len(exercises) >= 3
    assert all("solution" in following for following in exercises)


def test_students_get_the_tasks_without_solutions(notebook):
    edition = for_students(notebook)
    assert any(has_tag(cell, "answer") for cell in edition.cells)
    assert not any(has_tag(cell, "solution") or cell.get("outputs") for cell in edition.cells)


def test_the_lab_needs_only_numpy_and_the_widget_libraries():
    printed = python(f"""
        import json, sys
        sys.modules.update(dict.fromkeys(["numba", "scipy", "pandas", "matplotlib", "tqdm"]))
        import qsim_core.progress
        qsim_core.progress.QUIET_SECONDS = 1e9  # a notebook's bar is a widget
        for cell in json.load(open("book/{LAB}", encoding="utf-8"))["cells"]:
            if cell["cell_type"] == "code":
                exec("".join(cell["source"]))
    """)
    assert "mean wait, exact" in printed.stdout


class TestWorkingCopy:
    @pytest.fixture
    def book(self, tmp_path):
        shutil.copytree(ROOT / "book/labs", tmp_path / "book/labs")
        hand_out(tmp_path / "book", tmp_path / "mine")
        return tmp_path / "book"

    def revise(self, book):
        notebook = nbformat.read(book / LAB, as_version=4)
        notebook.cells[0].source = "A new edition"
        nbformat.write(notebook, book / LAB)

    def test_an_untouched_notebook_is_updated(self, book, tmp_path):
        self.revise(book)
        assert hand_out(book, tmp_path / "mine") == []
        assert b"A new edition" in (tmp_path / "mine" / LAB).read_bytes()

    def test_an_edit_is_never_lost(self, book, tmp_path):
        mine = tmp_path / "mine" / LAB
        mine.write_text("my work")
        assert hand_out(book, tmp_path / "mine") == []
        self.revise(book)
        (beside,) = hand_out(book, tmp_path / "mine")
        assert hand_out(book, tmp_path / "mine") == []
        assert mine.read_text() == "my work"
        assert b"A new edition" in beside.read_bytes()
