"""Runs a machine in slices, and does between them what kernels cannot."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import fields
from functools import partial
from math import inf
from operator import attrgetter

import numpy as np

from ..errors import ModelError, one_of
from ..progress import Progress
from . import forms, scheduler
from .deadlock import deadlocked
from .forms import Form
from .interrupts import interrupt_deferred
from .layout import as_machine, dtype_of, to_record
from .program import Program, make_room
from .state import (
    AT_HORIZON,
    DEADLOCK,
    FAULTED,
    LOG_FULL,
    MAX_TRANSACTIONS,
    MAY_BE_DEADLOCKED,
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

_read_entry = attrgetter(*(member.name for member in fields(LogEntry)))


class Driver:
    """Owns one machine.

    `explain` puts a faulted machine's fault into words. `form=None` leaves the choice of form
    to the driver.
    """

    def __init__(
        self, program: Program, explain: Callable[[Machine], str], form: Form | None = None
    ) -> None:
        one_of(form, "form", (None, "plain", "compiled"))
        if form == "compiled" and not forms.can_compile():
            raise ModelError("form='compiled' needs numba, which is not installed. Leave form out.")
        self.machine = program.machine
        self.form: Form = "plain"
        self._wanted = form
        self._explain = explain
        self._run = partial(scheduler.run, self.machine)
        self._log: list[np.ndarray] = []
        self._feeder = program.feeder
        self._torn = False

    def begin(self) -> None:
        """Schedule the first events. The program must be complete."""
        if self._wanted == "compiled":
            self.compile()
        self.advance(-inf, lambda _: 0.0)

    def advance(self, horizon: float, watch: Callable[[int], float]) -> None:
        """Handle every event up to and at `horizon`, unless a rule stops the run before.

        Between slices `watch` is told the blocks just run, and returns the share that is done.
        """
        self.machine.horizon = horizon
        if self._run_slice():
            return
        work = 0
        with Progress("Simulating") as progress:
            while True:
                share = watch(SLICE[self.form])
                progress.update(share)
                if self._wanted is None and self.form == "plain":
                    work += SLICE["plain"]
                    still_to_do = work * (1 - share) / share if 0 < share < 1 else work
                    if forms.worth_compiling(SLICE["plain"], still_to_do):
                        self.compile()
                if self._run_slice():
                    return

    def finish_moment(self) -> None:
        """Handle the rest of a moment's events, if Ctrl-C stopped the run among them."""
        m = self.machine
        if not m.needs & AT_HORIZON:
            self.advance(min(m.clock, m.horizon), lambda _: 0.0)

    def next_moment(self) -> float:
        """When the clock stops next."""
        self.finish_moment()
        return float(self.machine.next_moment)

    def take_log(self) -> np.ndarray:
        """What has happened since the last call, as an array of `LogEntry` records."""
        self._drain_log()
        parts, self._log = self._log, []
        return parts[0] if len(parts) == 1 else np.concatenate(parts)

    def compile(self) -> None:
        """Turn to the compiled form, at any point of the run."""
        from .compiled import load

        compiled_run = load()
        forms.note_loaded()
        array = to_record(self.machine)
        with interrupt_deferred():
            self.machine, self._run = as_machine(array), partial(compiled_run, array)
            self.machine.room = MAX_TRANSACTIONS
            self.form = "compiled"

    def attend(self) -> None:
        """Give the machine what it has asked for, or raise its fault."""
        m = self.machine
        needs = m.needs
        m.needs = needs & (AT_HORIZON | FAULTED)
        if needs & NEEDS_NUMBERS:
            self._feeder.refill_dry(m)
        if needs & LOG_FULL:
            self._drain_log()
        if needs & MAY_BE_DEADLOCKED and deadlocked(m):
            fail(m, DEADLOCK, 0, NOBODY, 0.0)
        if needs & NEEDS_TRANSACTIONS:
            if m.room == MAX_TRANSACTIONS:
                fail(m, TOO_MANY_TRANSACTIONS, 0, NOBODY, 0.0)
            else:
                make_room(m, m.room + min(m.room, SLICE["plain"]))
        if m.needs & FAULTED:
            raise ModelError(self._explain(m))

    def _run_slice(self) -> bool:
        """Return whether the horizon was reached."""
        m = self.machine
        self.attend()
        if self._torn:
            raise ModelError("This run was cut off in the middle of an event. Start a new one.")
        # A process may loop without ever yielding, so Ctrl-C cannot wait for it.
        with nullcontext() if m.hosted else interrupt_deferred():
            m.budget, m.needs, self._torn = SLICE[self.form], 0, True
            while m.budget > 0 and not m.needs & AT_HORIZON:
                self._run()
                self.attend()
            self._torn = False
        return bool(m.needs & AT_HORIZON)

    def _drain_log(self) -> None:
        m = self.machine
        entries = m.log[: m.logged]
        rows = list(map(_read_entry, entries)) if self.form == "plain" else entries
        self._log.append(np.array(rows, dtype_of(LogEntry)))
        m.logged = 0
