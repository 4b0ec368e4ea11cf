"""Runs a machine in slices, and does between them what kernels cannot."""

from collections.abc import Callable
from functools import partial
from math import inf

from ..errors import ModelError, one_of
from ..progress import Progress
from . import forms, scheduler
from .feeder import Feeder
from .forms import Form
from .interrupts import interrupt_deferred
from .layout import as_machine, to_record
from .program import Program, assemble, make_room
from .state import (
    AT_HORIZON,
    FAULTED,
    LOG_FULL,
    MAX_TRANSACTIONS,
    NEEDS_NUMBERS,
    NEEDS_TRANSACTIONS,
    NOBODY,
    TOO_MANY_TRANSACTIONS,
    LogEntry,
    Machine,
)
from .supplies import fail

# Blocks per slice. Progress, Ctrl-C and the choice of form are attended to between slices.
SLICE = {"plain": 4_000, "compiled": 2_000_000}


class Driver:
    """Owns one machine.

    `explain` puts a faulted machine's fault into words. `form=None` leaves the choice of form
    to the driver.
    """

    def __init__(
        self,
        program: Program,
        explain: Callable[[Machine], str],
        form: Form | None = None,
        tracing: bool = False,
    ) -> None:
        one_of(form, "form", (None, "plain", "compiled"))
        if form == "compiled" and not forms.can_compile():
            raise ModelError("form='compiled' needs numba, which is not installed. Leave form out.")
        self.machine = assemble(program, tracing)
        self.form: Form = "plain"
        self._may_switch = form is None
        self._explain = explain
        self._run = partial(scheduler.run, self.machine)
        self._log: list[LogEntry] = []
        self._feeder = Feeder(program.supplies)
        for which in range(len(program.supplies)):
            self._feeder.refill(self.machine, which)
        if form == "compiled":
            self.compile()
        self.advance(-inf, lambda: 0.0)  # schedules the first arrivals; no event is due yet

    def advance(self, horizon: float, share_done: Callable[[], float]) -> None:
        """Handle every event up to and at `horizon`. `share_done` goes from 0 to 1 meanwhile."""
        self.machine.horizon = horizon
        if self._run_slice():
            return
        work = 0
        with Progress("Simulating") as progress:
            while True:
                share = share_done()
                progress.update(share)
                if self._may_switch:
                    work += SLICE["plain"]
                    still_to_do = work * (1 - share) / share if 0 < share < 1 else work
                    if forms.worth_compiling(SLICE["plain"], still_to_do):
                        self.compile()
                if self._run_slice():
                    return

    def finish_moment(self) -> None:
        """Handle the rest of a moment's events, if Ctrl-C stopped the run among them."""
        if not self.machine.needs & AT_HORIZON:
            self.advance(self.machine.clock, lambda: 0.0)

    def next_moment(self) -> float:
        """When the clock stops next."""
        self.finish_moment()
        return float(scheduler.next_moment(self.machine))

    def take_log(self) -> list[LogEntry]:
        """What has happened since the last call."""
        self._drain_log()
        entries, self._log = self._log, []
        return entries

    def compile(self) -> None:
        """Turn to the compiled form, at any point of the run."""
        from .compiled import load

        compiled_run = load()
        forms.note_loaded()
        array = to_record(self.machine)
        with interrupt_deferred():
            self.machine, self._run = as_machine(array), partial(compiled_run, array)
            self.machine.room = MAX_TRANSACTIONS
            self.form, self._may_switch = "compiled", False

    def _raise_fault(self) -> None:
        if self.machine.needs & FAULTED:
            raise ModelError(self._explain(self.machine))

    def _run_slice(self) -> bool:
        """Return whether the horizon was reached."""
        self._raise_fault()
        m = self.machine
        with interrupt_deferred():
            m.budget, m.needs = SLICE[self.form], 0
            self._run()
            while (needs := m.needs) and not needs & (AT_HORIZON | FAULTED):
                m.needs = 0
                self._attend_to(needs)
                self._run()
        self._raise_fault()
        return bool(needs & AT_HORIZON)

    def _attend_to(self, needs: int) -> None:
        m = self.machine
        if needs & NEEDS_NUMBERS:
            self._feeder.refill(m, m.dry_input)
        if needs & LOG_FULL:
            self._drain_log()
        if needs & NEEDS_TRANSACTIONS:
            if m.room == MAX_TRANSACTIONS:
                fail(m, TOO_MANY_TRANSACTIONS, 0, NOBODY, 0.0)
            else:
                make_room(m, m.room + min(m.room, SLICE["plain"]))

    def _drain_log(self) -> None:
        m = self.machine
        self._log.extend(
            LogEntry(int(entry.kind), int(entry.number), int(entry.entity), float(entry.value))
            for entry in m.log[: m.logged]
        )
        m.logged = 0
