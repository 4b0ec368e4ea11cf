"""Small tables that read well in a terminal and in a notebook, with no need for pandas."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from math import isinf, isnan

MOST_SHOWN = 60

Lines = Iterable[tuple[str, str]]  # each a label and an attribute


def figure(value: float) -> str:
    """A statistic to four decimals, or four digits if it is tiny. A mean of nothing is a dash."""
    if isnan(value) or isinf(value):
        return "–" if isnan(value) else "∞"
    if 0 < abs(value) < 0.001:
        return f"{value:.4g}"
    return f"{value:.4f}".rstrip("0").rstrip(".")


@dataclass(frozen=True, repr=False)
class Table:
    """Rows of text under headings. `print` gives every row; a notebook shortens a long table."""

    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    text_columns: tuple[int, ...] = ()  # aligned left; the rest hold numbers

    def _shortened(self) -> Sequence[Sequence[str]]:
        if len(self.rows) <= MOST_SHOWN:
            return self.rows
        return [*self.rows[:20], ["…"] * len(self.headings), *self.rows[-5:]]

    def _text(self, rows: Sequence[Sequence[str]]) -> str:
        lines = [self.headings, *rows]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        return "\n".join(
            "  ".join(
                cell.ljust(widths[i]) if i in self.text_columns else cell.rjust(widths[i])
                for i, cell in enumerate(line)
            ).rstrip()
            for line in lines
        )

    def __str__(self) -> str:
        return self._text(self.rows)

    def __repr__(self) -> str:
        return self._text(self._shortened())

    def _repr_html_(self) -> str:
        def line(tag: str, cells: Sequence[str]) -> str:
            return "".join(
                f'<{tag} style="text-align:{"left" if i in self.text_columns else "right"}">'
                f"{escape(cell)}</{tag}>"
                for i, cell in enumerate(cells)
            )

        body = "".join(f"<tr>{line('td', row)}</tr>" for row in self._shortened())
        return (
            '<table class="dataframe tex2jax_ignore">'
            f"<thead><tr>{line('th', self.headings)}</tr></thead><tbody>{body}</tbody></table>"
        )


def attribute_table(title: str, lines: Lines, columns: Mapping[str, object]) -> Table:
    """A row for each line, and a column for each object."""
    rows = [
        (label, *(figure(getattr(column, attribute)) for column in columns.values()))
        for label, attribute in lines
    ]
    return Table((title, *columns), rows, text_columns=(0,))
