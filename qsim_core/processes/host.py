"""Stands behind the engine's transactions and runs their generators. It keeps no clock or queue."""

from collections import Counter, defaultdict
from collections.abc import Callable
from types import GeneratorType
from typing import Any

from ..engine import kinds, log
from ..engine.chains import link, unlink
from ..engine.hosting import HostedMachine
from ..engine.lifetime import arrive, lose, stop, terminate
from ..engine.log import note
from ..engine.state import NOBODY, Generator
from ..engine.supplies import recycle
from ..errors import ModelError
from ..schemes.builder import Builder
from ..schemes.outline import Origin
from ..schemes.traffic import CAUSES
from .bookkeeping import Bookkeeping
from .branches import Branches, Join
from .claims import Claim
from .conditions import Conditions
from .draws import Draws
from .fitting import QueueBySize
from .process import Command, Interrupted, Lost, Process, Steps
from .timers import Timers

MAX_PROCESSES = 1_000_000
MOST_COMMANDS_AT_ONCE = 300_000
YIELDABLE = "a time, a law, a process, or a command such as station.take()"


def checked_steps(steps: Any, what: str) -> Steps:
    if type(steps) is GeneratorType:
        return steps
    if callable(steps):
        raise ModelError(f"{what} needs a call, such as {getattr(steps, '__name__', 'job')}().")
    raise ModelError(
        f"{what} needs a generator: a function with a yield in it. It got {steps!r:.60}."
    )


def _as_command(yielded: Any) -> Command:
    if isinstance(yielded, Process):
        return Join(yielded)
    if type(yielded) is GeneratorType:
        return Branches([yielded], "only")
    hint = " Call it, with ()." if callable(yielded) else ""
    if yielded is None or isinstance(yielded, bool):
        hint = " Calls that never wait, such as free() and try_take(), need no yield."
    elif isinstance(yielded, list | tuple):
        hint = " For several things, yield sim.all_of(…) or sim.first_of(…)."
    raise ModelError(f"it yielded {yielded!r:.60}. Yield {YIELDABLE}.{hint}")


class Host:
    def __init__(self, m: HostedMachine, builder: Builder, attend: Callable[[], None]) -> None:
        self.m, self.program, self.scale, self.attend = m, builder.program, builder.scale, attend
        m.host = self
        self.block = self.program.block(kinds.HOST)
        self.draws = Draws(m, builder, attend)
        self.timers = Timers(m, self.scale, self.draws)
        self.conditions = Conditions(m)
        self.books = Bookkeeping(m, self.scale)
        self.behind: dict[int, Process | Claim] = {}  # by transaction
        self.queues_by_size: dict[int, QueueBySize] = {}  # where claims differ in size
        self.active: Process | None = None
        self.last_running: Process | None = None
        self.unyielded: list[Command] = []
        self.halted = False
        self.stop_conditions: list[Callable[[], object]] = []

        self.classes: list[Origin] = []
        self.class_numbers: dict[str, int] = {}
        self.recipes: dict[int, tuple[str, Callable[[], Steps]]] = {}  # by source
        self.background: set[int] = set()  # classes with no requests
        self.causes = list(CAUSES)
        self.own_losses: dict[int, Counter[str]] = defaultdict(Counter)
        self.exits_less_arrivals = 0.0  # the sum of their times

    # The engine's calls.

    def run(self, index: int) -> None:
        behind = self.behind.get(index)
        if type(behind) is Claim:
            behind.returned()
        elif behind is None:
            if index == NOBODY:
                return self._reset()
            name, recipe = self.recipes[self.m.transactions[index].source]
            steps = recipe()
            if type(steps) is not GeneratorType:
                checked_steps(steps, f"Source {name!r}")
            self.resume(self._adopt(steps, index, name, True))
        else:
            process: Process = behind  # type: ignore[assignment]
            if self.m.tracing and process.waiting_for is not None:
                note(self.m, log.WOKE, index, 0, 0.0)
            self.resume(process)
        return None

    def _reset(self) -> None:
        self.books.reset()
        self.own_losses.clear()
        self.exits_less_arrivals = -self.m.inside * self.m.clock

    def granted(self, index: int) -> None:
        self.behind[index].granted()  # type: ignore[union-attr]

    def evicted(self, index: int) -> None:
        self.behind[index].evicted()  # type: ignore[union-attr]

    def first_fit(self, entity: int, free: int) -> int:
        return self.queues_by_size[entity].first_fit(free)

    def poll(self) -> int:
        if not (self.halted or self.m.warming_up) and any(
            condition() for condition in self.stop_conditions
        ):
            self.halt()
        process = None if self.halted else self.conditions.take_first_ready()
        self.m.watching = bool(self.stop_conditions or self.conditions)
        if process is None:
            return NOBODY
        process.waiting_for = None
        return process.index

    # Starting.

    def halt(self) -> None:
        self.halted = True
        stop(self.m)

    def class_number(self, name: str) -> int:
        if name not in self.class_numbers:
            self.background.add(self.add_class(Origin(name, 0, False)))
            self.program.generator(Generator())
        return self.class_numbers[name]

    def add_class(self, origin: Origin) -> int:
        self.class_numbers[origin.name] = len(self.classes)
        self.classes.append(origin)
        return len(self.classes) - 1

    def spawn(
        self, steps: Steps, priority: int, parent: Process | None, request_of: str | None
    ) -> Process:
        """A process that has not run yet. One that is no request acts in its parent's name."""
        m, name = self.m, request_of or steps.__name__  # type: ignore[attr-defined]
        index = self.program.transaction(self.block)
        transaction = m.transactions[index]
        transaction.priority, transaction.born = priority, m.clock
        if parent is not None and parent.number > 0 and request_of is None:
            transaction.source, transaction.number = parent.transaction.source, parent.number
        else:
            transaction.source, transaction.number = self.class_number(name), -index
        if request_of is not None:
            self.background.discard(transaction.source)
            arrive(m, index)
            self.attend()
        return self._adopt(steps, index, name, request_of is not None)

    def helper(self, steps: Steps, parent: Process) -> Process:
        index = self.program.transaction(self.block)
        mine, theirs = self.m.transactions[index], self.m.transactions[parent.index]
        mine.number, mine.source, mine.born = theirs.number, theirs.source, theirs.born
        mine.priority = parent.priority
        helper = self._adopt(steps, index, parent.name, False)
        helper.parent, helper.holdings = parent, parent.holdings
        return helper

    def _adopt(self, steps: Steps, index: int, name: str, is_request: bool) -> Process:
        if len(self.behind) > MAX_PROCESSES:
            raise ModelError(
                f"The model has reached the limit of {MAX_PROCESSES:,} processes and waiting "
                f"requests while starting {name!r}. They start faster than they end."
            )
        process = self.behind[index] = Process(self, steps, index, name, is_request)
        if is_request:
            self.exits_less_arrivals -= self.m.clock
        return process

    # Running.

    def running(self, what: str) -> Process:
        if self.active is None:
            raise ModelError(f"{what} works only in a process, not in the setup or a condition.")
        return self.active

    def wake(self, process: Process, reply: Any = None, error: Exception | None = None) -> None:
        """Let a process go on, at this moment, after those that were woken before it."""
        process.waiting_for, process.reply, process.error = None, reply, error
        process.ready = True
        link(self.m, self.m.current, process.index, False)

    def resume(self, process: Process) -> None:
        """Run a process until it has to wait, or ends."""
        outer, unyielded, commands = self.active, self.unyielded, 0
        self.active = self.last_running = process
        process.ready, process.waiting_for = False, None
        try:
            while True:
                try:
                    if process.error is None:
                        command = process.steps.send(process.reply)
                    else:
                        thrown, process.error = process.error, None
                        command = process.steps.throw(thrown)
                except StopIteration as end:
                    if unyielded:
                        self._check_all_yielded()
                    process.value = end.value
                    return self.finish(process, Lost("cancellation") if process.doomed else None)
                except (Lost, Interrupted) as failure:
                    unyielded.clear()
                    return self.finish(process, failure)
                if process.doomed:
                    unyielded.clear()
                    return self._close(process)
                process.reply = None
                if unyielded:
                    if unyielded[-1] is command:
                        unyielded.pop()
                    if unyielded and not isinstance(command, list | tuple):
                        self._check_all_yielded()

                if not isinstance(command, Command):
                    if self.timers.start(process, command):
                        break
                    command = _as_command(command)
                if not command.begin(process):
                    process.waiting_for = command
                    break
                commands += 1
                if commands > MOST_COMMANDS_AT_ONCE:
                    raise ModelError("it goes round in zero time, without end. Put a delay in.")
            if process.doomed:
                self.cancel(process)
            elif process.pending:
                first, process.pending = process.pending[0], process.pending[1:]
                self.throw(process, first)
        except ModelError as error:
            if outer is None:
                error.args = (f"In {process!r} at t = {self.now:.12g}: {error}",)
            raise
        except Exception as error:
            error.add_note(f"This happened in {process!r} at t = {self.now:.12g}.")
            raise
        finally:
            self.active = outer

    @property
    def now(self) -> float:
        return self.m.clock / self.scale.units

    def _check_all_yielded(self) -> None:
        if self.unyielded:
            command = self.unyielded[0]
            raise ModelError(
                f"{command!r} does nothing unless it is yielded. Write yield before it."
            )

    # Interrupting and ending.

    def throw(self, process: Process, error: Exception) -> None:
        """Raise an error at the process's present wait or, if it is running, at its next."""
        if not process.alive:
            return
        if process.waiting_for is None:
            process.pending += (error,)
            return
        left = process.waiting_for.abort(process)
        if isinstance(error, Interrupted) and left is not None:
            error.remaining = self.scale.to_model(left)
        self.wake(process, error=error)

    def cancel(self, process: Process) -> None:
        if not process.alive:
            return
        if process.ready:
            unlink(self.m, self.m.current, process.index)
        elif process.waiting_for is not None:
            process.waiting_for.abort(process)
        else:
            process.doomed = True  # it is running, so it can be ended only at its next yield
            return
        self._close(process)

    def _close(self, process: Process) -> None:
        process.waiting_for, process.outcome = None, "cancellation"
        outer, self.active = self.active, process
        try:
            process.steps.close()
        finally:
            self.active = outer
        self.finish(process, Lost("cancellation"))

    def finish(self, process: Process, failure: Lost | Interrupted | None) -> None:
        m, index = self.m, process.index
        # What a helper took stays with its owner, if it got to its end.
        if process.holdings and (failure is not None or process.parent is None):
            for claim in process.holdings[::-1]:
                if process.parent is None or claim.taker is process:
                    claim.release(completed=failure is None)
        del self.behind[index]
        if failure is None:
            process.outcome = "done"
        else:
            process.outcome = failure.cause if isinstance(failure, Lost) else "interruption"
            if not process.is_request and process.outcome != "cancellation":
                process.passes_on = failure

        if not process.is_request:
            recycle(m, index)
        else:
            self.exits_less_arrivals += m.clock
            if failure is None:
                terminate(m, index)
            else:
                self._count_loss(process, process.outcome, getattr(failure, "tally", None))
        if m.needs:
            self.attend()
        if process.watchers:
            for watcher in list(process.watchers):
                watcher.ended(process, failure)

    def _count_loss(self, process: Process, cause: str, tally: int | None) -> None:
        if cause not in self.causes:
            self.causes.append(cause)
        code = self.causes.index(cause)
        if tally is None:
            self.own_losses[process.transaction.source][cause] += 1
        else:
            self.m.tallies[tally].lost[code] += 1
        lose(self.m, process.index, code)
