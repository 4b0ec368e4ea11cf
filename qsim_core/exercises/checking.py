"""What all checks share. A check never raises on a student's answer, and never gives it away."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import wraps
from html import escape
from numbers import Real
from typing import Any, Literal, ParamSpec

from ..errors import ModelError

Answer = ParamSpec("Answer")

OPENINGS = {"right": "✓ Correct.", "wrong": "✗ Not yet.", "blank": "… No answer yet."}


class Mistake(Exception):
    """Raised inside a check, with a hint."""


@dataclass(frozen=True, repr=False)
class Verdict:
    """True only for a right answer."""

    outcome: Literal["right", "wrong", "blank"]
    remark: str

    def __bool__(self) -> bool:
        return self.outcome == "right"

    def __repr__(self) -> str:
        return f"{OPENINGS[self.outcome]} {self.remark}"

    def _repr_html_(self) -> str:
        # Plain text output does not wrap, and a hint is often longer than a line.
        return f'<p class="qsim-outcome tex2jax_ignore">{escape(repr(self))}</p>'


def _is_blank(answer: Any) -> bool:
    if isinstance(answer, list | tuple):
        return not answer or any(map(_is_blank, answer))
    return answer is None or answer is ...


def check(judge: Callable[Answer, str]) -> Callable[Answer, Verdict]:
    """Make a check from a function that raises `Mistake`, or returns a remark on a right answer."""

    @wraps(judge)
    def checked(*answers: Answer.args, **named: Answer.kwargs) -> Verdict:
        if _is_blank([*answers, *named.values()]):
            return Verdict("blank", "Replace each ... with your answer and run the cell again.")
        try:
            return Verdict("right", judge(*answers, **named))
        except (Mistake, ModelError) as mistake:
            return Verdict("wrong", str(mistake))

    return checked


def matches(answer: object, right: float, within: float | None = None) -> bool:
    """Equal to within rounding to two decimals, or to within that share of the right value."""
    slack = 0.00501 if within is None else within * abs(right)
    return isinstance(answer, Real) and abs(float(answer) - right) <= slack


def expect(
    name: str,
    answer: object,
    right: float,
    hint: str,
    slips: Mapping[float, str] | None = None,
    within: float | None = None,
) -> None:
    """Raise a Mistake unless the answer matches. `slips` maps known wrong values to their hints."""
    if not isinstance(answer, Real):
        raise Mistake(
            f"{name} must be one number, with no quotes and a decimal point: 2.5 or 5 / 2."
        )
    if not matches(answer, right, within):
        if abs(float(answer) - right) < min(0.01, abs(right) / 10):
            hint = "It is very near. Keep more digits while you work, and round only at the end."
        elif 0 < right < 1 and abs(float(answer) - 100 * right) < 1:
            hint = "Give it as a share of 1, not in per cent."
        known = (text for wrong, text in (slips or {}).items() if matches(answer, wrong, within))
        raise Mistake(f"Look again at {name}. {next(known, hint)}")
