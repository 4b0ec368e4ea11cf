"""What every view offers, and the views that hold only text: sentence, table and listing."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from inspect import getsource
from numbers import Real
from textwrap import dedent
from typing import Any, TypeAlias

from ..errors import ModelError, whole_number
from ..tables import MOST_SHOWN, Table, figure

Drawing: TypeAlias = dict[str, Any]  # what views.js draws
Views: TypeAlias = "View | Table | str | Sequence[Views | None]"


def as_text(value: object) -> str:
    if isinstance(value, Real) and not isinstance(value, bool):
        return figure(float(value) + 0.0)  # adding zero turns −0 into 0
    return "" if value is None else str(value)


class View(ABC):
    """Plain data that a widget draws. Its repr stands in for it in print and for nbval."""

    @abstractmethod
    def drawing(self) -> Drawing: ...

    def _repr_mimebundle_(self, **options: object) -> object:
        from .board import Still  # which imports this module

        return Still(self)._repr_mimebundle_(**options)


class Sentence(View):
    def __init__(self, text: str, kind: str = "sentence") -> None:
        self.text, self.kind = text, kind

    def drawing(self) -> Drawing:
        return {"kind": self.kind, "text": self.text}

    def __repr__(self) -> str:
        return self.text


class Highlight(View):
    """A table as it is now, with one row lit. Rows count from 0; −1 is the last, None is none."""

    def __init__(self, table: Table, row: int | None = -1) -> None:
        self.table = Table(list(table.headings), list(map(tuple, table.rows)), table.text_columns)
        count, columns = len(self.table.rows), len(table.headings)
        if any(len(cells) != columns for cells in self.table.rows):
            raise ModelError(f"Table: there are {columns} headings. Give each row as many cells.")
        self.row = None
        if row is not None and count:
            self.row = whole_number(row, "Highlight: the row", -count, count - 1) % count

    def _shown(self) -> tuple[Table, int | None]:
        """The rows as text, a long table cut down to those near the lit row; and that row."""
        count = len(self.table.rows)
        end = min(count, max(MOST_SHOWN, (self.row or 0) + 10))
        start = max(0, end - MOST_SHOWN)
        gap = [["…"] * len(self.table.headings)]
        before, after = (gap if start else []), (gap if end < count else [])
        rows = [list(map(as_text, cells)) for cells in self.table.rows[start:end]]
        headings = list(map(as_text, self.table.headings))
        lit = None if self.row is None else self.row - start + len(before)
        return Table(headings, before + rows + after, self.table.text_columns), lit

    def drawing(self) -> Drawing:
        table, lit = self._shown()
        return {
            "kind": "table",
            "headings": table.headings,
            "rows": table.rows,
            "left": table.text_columns,
            "lit": lit,
        }

    def __repr__(self) -> str:
        return repr(self._shown()[0]) + ("" if self.row is None else f"\n(row {self.row} is lit)")


class Code(View):
    """A listing of a text or a function. `line`, counted from 1, is lit."""

    def __init__(self, source: Any, line: int | None = None) -> None:
        text = source if isinstance(source, str) else getsource(source)
        self.lines = dedent(text).strip("\n").rstrip().splitlines()
        self.line = line
        if line is not None:
            self.line = whole_number(line, "Code: the line", 1, len(self.lines))

    def drawing(self) -> Drawing:
        return {"kind": "code", "lines": self.lines, "lit": self.line}

    def __repr__(self) -> str:
        lit = "" if self.line is None else f", at {self.line}: {self.lines[self.line - 1].strip()}"
        return f"Code of {len(self.lines)} lines{lit}"


class Group(View):
    """A list of views. They flow side by side; those of a list inside it are stacked."""

    def __init__(self, views: Views) -> None:
        listed = views if isinstance(views, list | tuple) else [views]
        self.views = [_as_view(view) for view in listed if view is not None]
        if views is None:
            raise ModelError("There is nothing to show. Return a view or a list of views.")

    def drawing(self) -> Drawing:
        return {"kind": "group", "views": [view.drawing() for view in self.views]}

    def __repr__(self) -> str:
        return "\n".join(map(repr, self.views))


def _as_view(view: object) -> View:
    match view:
        case View():
            return view
        case str():
            return Sentence(view)
        case Table():
            return Highlight(view, None)
        case list() | tuple():
            return Group(view)
    raise TypeError(
        f"A {type(view).__name__} is not a view. Give a Chart, Graph, Table, Code or string."
    )
