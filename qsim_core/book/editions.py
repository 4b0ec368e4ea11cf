"""One source notebook gives two editions: the site's and the student's.

Cell tags mark an exercise: `exercise` on its text, `answer` on the cell that the student fills
in, and `solution` on each cell of the worked solution.
"""

import re
from copy import deepcopy
from itertools import groupby
from pathlib import Path
from typing import Any

import nbformat

Notebook = Any  # nbformat's nodes are untyped

HEADING = re.compile(r"#+ Exercise \d+\. (?P<title>.+)\n")


def notebooks_in(folder: Path) -> list[Path]:
    return sorted(p for p in folder.rglob("*.ipynb") if ".ipynb_checkpoints" not in p.parts)


def has_tag(cell: Any, tag: str) -> bool:
    return tag in cell.metadata.get("tags", ())


def for_students(source: Notebook) -> Notebook:
    """Without solutions, and without outputs, which students produce themselves."""
    notebook = deepcopy(source)
    notebook.cells = [cell for cell in notebook.cells if not has_tag(cell, "solution")]
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
    return notebook


def for_site(source: Notebook, page: str) -> Notebook:
    """With sphinx-exercise's directives, so that each solution is collapsed."""
    notebook = deepcopy(source)
    cells, label, exercises = [], "", 0
    for is_solution, group in groupby(notebook.cells, lambda cell: has_tag(cell, "solution")):
        if is_solution:
            opening = (
                f"```{{solution-start}} {label}\n:label: {label}-solution\n:class: dropdown\n```"
            )
            cells += [_markdown(opening), *group, _markdown("```{solution-end}\n```")]
            continue
        for cell in group:
            if has_tag(cell, "exercise"):
                heading = HEADING.match(cell.source)
                if heading is None:
                    raise ValueError(f"{page}: an exercise must open with '### Exercise N. Title'.")
                exercises += 1
                label = f"{page.replace('/', '-')}-exercise-{exercises}"
                text = cell.source[heading.end() :]
                cell.source = (
                    f"`````{{exercise}} {heading['title']}\n:label: {label}\n{text}\n`````"
                )
            elif has_tag(cell, "answer"):
                cell.metadata.tags.append("remove-output")  # it only says "no answer yet"
            cells.append(cell)
    notebook.cells = cells
    return notebook


def _markdown(text: str) -> Any:
    return nbformat.v4.new_markdown_cell(text)
