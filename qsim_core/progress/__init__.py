"""Notices and progress bars, which vanish when the work is done.

A terminal gets them on standard error. A notebook gets a floating box that is no cell's output,
so nothing about one machine's speed is ever saved in a notebook.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import monotonic
from typing import TYPE_CHECKING, Any, Self

if TYPE_CHECKING:
    from .toast import Toast

QUIET_SECONDS = 1.0
REDRAW_SECONDS = 0.2

# While one part of a larger job runs: takes the share of that part that is done.
_report_to_outer: ContextVar[Callable[[float], None] | None] = ContextVar("outer", default=None)


def _toast(text: str) -> "Toast | None":
    """A floating box if this is a notebook's kernel."""
    ipython = sys.modules.get("IPython")
    if not hasattr(ipython and ipython.get_ipython(), "kernel"):
        return None
    from .toast import Toast

    return Toast(text=text)


class Notice:
    """A sentence that stays from the first `show` to the end of the `with` block."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._shown = False
        self._toast: Toast | None = None

    def __enter__(self) -> Self:
        return self

    def show(self) -> None:
        if not self._shown:
            self._shown = True
            self._toast = _toast(self._text)
            if self._toast is None:
                print(self._text, file=sys.stderr, flush=True)

    def __exit__(self, *_: object) -> None:
        if self._toast is not None:
            self._toast.close()


class Progress:
    """A bar that appears once the work has lasted a second."""

    def __init__(self, label: str) -> None:
        self._label = label
        self._outer = _report_to_outer.get()
        self._next_draw = monotonic() + QUIET_SECONDS
        self._toast: Toast | None = None
        self._bar: Any = None

    def __enter__(self) -> Self:
        return self

    @contextmanager
    def part(self, start: float, size: float) -> Iterator[None]:
        """Inside this block, another Progress moves this stretch of the bar instead of its own."""
        self.update(start)
        token = _report_to_outer.set(lambda share: self.update(start + size * share))
        try:
            yield
        finally:
            _report_to_outer.reset(token)

    def update(self, share: float) -> None:
        share = min(share, 1.0)
        if self._outer is not None:
            self._outer(share)
        elif monotonic() >= self._next_draw:
            self._next_draw = monotonic() + REDRAW_SECONDS
            self._draw(share)

    def _draw(self, share: float) -> None:
        if self._toast is None and self._bar is None:
            self._toast = _toast(f"{self._label}… Interrupt the kernel to stop.")
            if self._toast is None:
                self._bar = self._terminal_bar(share)
        if self._toast is not None:
            self._toast.share = share
        else:
            self._bar.update(share - self._bar.n)

    def _terminal_bar(self, share: float) -> Any:
        from tqdm import tqdm

        layout = "{l_bar}{bar}| {remaining} left, Ctrl-C stops"
        # disable=None keeps the bar out of logs and pipes.
        return tqdm(
            desc=self._label, total=1, initial=share, bar_format=layout, leave=False, disable=None
        )

    def __exit__(self, *_: object) -> None:
        for view in (self._toast, self._bar):
            if view is not None:
                view.close()
