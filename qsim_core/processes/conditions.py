"""Processes that wait for a condition. The engine asks about them after every event."""

from collections.abc import Callable, Hashable
from heapq import heapify, heappop, heappush
from itertools import count
from types import FunctionType

from ..engine.state import Machine
from .process import Command, Process

Test = Callable[[], object]


def _identity(test: Test) -> Hashable:
    """Lambdas from one line that see the same variables ask the same question."""
    if isinstance(test, FunctionType) and not (test.__defaults__ or test.__kwdefaults__):
        return test.__code__, *map(id, test.__closure__ or ())
    return id(test)


class Until(Command):
    __slots__ = ("key", "process", "test")

    def __init__(self, test: Test, key: Hashable = None) -> None:
        self.test, self.key = test, key or _identity(test)
        self.process: Process | None = None

    def __repr__(self) -> str:
        return "sim.until(…)"

    def begin(self, process: Process) -> bool:
        if self.test():
            return True
        self.process = process
        process.host.conditions.add(self, process.priority)
        return False

    def abort(self, process: Process) -> None:
        self.process = None
        process.host.conditions.discard(self)

    def come_true(self, process: Process) -> None:
        """Called just before the process goes on."""


class _Line:
    """Those who ask one question, by priority and then in order of coming."""

    def __init__(self) -> None:
        self.heap: list[tuple[int, int, Until]] = []
        self.gone = 0


class Conditions:
    """A question is asked once per event, however many processes wait for its answer."""

    def __init__(self, m: Machine) -> None:
        self._m = m
        self._lines: dict[Hashable, _Line] = {}
        self._serial = count()

    def __bool__(self) -> bool:
        return bool(self._lines)

    def add(self, waiter: Until, priority: int) -> None:
        line = self._lines.get(waiter.key) or self._lines.setdefault(waiter.key, _Line())
        heappush(line.heap, (-priority, next(self._serial), waiter))
        self._m.watching = True

    def discard(self, waiter: Until) -> None:
        """Forget a waiter whose `process` is None."""
        line = self._lines[waiter.key]
        line.gone += 1
        if 2 * line.gone > len(line.heap):
            line.heap, line.gone = [entry for entry in line.heap if entry[2].process], 0
            heapify(line.heap)
        while line.heap and line.heap[0][2].process is None:
            heappop(line.heap)
            line.gone -= 1
        if not line.heap:
            del self._lines[waiter.key]

    def take_first_ready(self) -> Process | None:
        best = None
        for line in self._lines.values():
            head = line.heap[0]
            if (best is None or head < best) and head[2].test():
                best = head
        if best is None:
            return None
        waiter = best[2]
        process, waiter.process = waiter.process, None
        assert process is not None
        self.discard(waiter)
        waiter.come_true(process)
        return process
