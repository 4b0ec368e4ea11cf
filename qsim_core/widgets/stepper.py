"""The stepper: a trace of a Q-scheme, one row of the event table at a time."""

import traitlets

from ..schemes import Trace
from .bundle import PackedWidget, assets, pack
from .frames import describe


class Stepper(PackedWidget):
    """`position` is the row on show. With `predict`, the reader fills in each row first."""

    _esm = assets(
        "dom.js", "player.js", "scheme.js", "tables.js", "timing.js", "predict.js", "stepper.js"
    )
    _css = assets("player.css", "stepper.css")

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
