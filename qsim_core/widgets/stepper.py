"""The stepper: a trace of a Q-scheme, one row of the event table at a time."""

import anywidget
import traitlets

from ..schemes import Trace
from .bundle import assets, pack
from .frames import describe


class Stepper(anywidget.AnyWidget):
    """`position` is the row on show. With `predict`, the reader fills in each row first."""

    _esm = assets(
        "dom.js", "player.js", "scheme.js", "tables.js", "timing.js", "predict.js", "stepper.js"
    )
    _css = assets("player.css", "stepper.css")

    data = traitlets.Unicode().tag(sync=True)
    position = traitlets.Int(0).tag(sync=True)
    predict = traitlets.Bool(False).tag(sync=True)

    def __init__(self, trace: Trace, predict: bool = False) -> None:
        self.trace = trace
        super().__init__(data=pack(describe(trace)), predict=predict)

    def show(self, trace: Trace) -> None:
        """Replace the trace. A reader at the last row stays at the last row."""
        at_end = self.position == len(self.trace.rows) - 1
        self.trace = trace
        last = len(trace.rows) - 1
        with self.hold_sync():
            self.data = pack(describe(trace))
            self.position = last if at_end else min(self.position, last)

    def __repr__(self) -> str:
        return repr(self.trace)

    def _repr_mimebundle_(self, **options: object) -> tuple[dict[str, object], dict[str, object]]:
        # The whole event table stands in for the widget in print, and is what nbval compares.
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})  # type: ignore[arg-type]
        return {**data, "text/plain": repr(self)}, metadata
