"""Waiting for other processes: for one to end, and for all or the first of several things."""

from types import GeneratorType
from typing import Any, Literal

from .process import Command, Interrupted, Lost, Process, Steps

Failure = Lost | Interrupted | None


class Join(Command):
    """If a part of a request fails, the request that waits for it fails too."""

    __slots__ = ("awaited", "process")

    def __init__(self, awaited: Process) -> None:
        self.awaited = awaited

    def begin(self, process: Process) -> bool:
        if not self.awaited.alive:
            process.reply, process.error = self.awaited.value, self.awaited.passes_on
            return True
        self.process = process
        self.awaited.watchers = self.awaited.watchers or {}
        self.awaited.watchers[self] = None
        return False

    def abort(self, process: Process) -> None:
        (self.awaited.watchers or {}).pop(self, None)

    def ended(self, awaited: Process, failure: Failure) -> None:
        if self.process.waiting_for is self:
            awaited.host.wake(self.process, awaited.value, awaited.passes_on)


def _just(thing: Any) -> Steps:
    return (yield thing)


class Branches(Command):
    """Each thing gets a helper process, which acts in the name of the one that waits."""

    def __init__(self, things: list[Any], wanted: Literal["all", "first", "only"]) -> None:
        self._things, self._wanted = things, wanted
        self._running: dict[Process, int] = {}
        self._values: list[Any] = [None] * len(things)
        self._left = len(things)

    def __repr__(self) -> str:
        return f"sim.{self._wanted}_of(…)"

    def begin(self, process: Process) -> bool:
        self._process, host = process, process.host
        process.helpers = process.helpers or {}
        process.reply = self._values
        for position, thing in enumerate(self._things):
            if not self._left:
                break
            steps = thing if type(thing) is GeneratorType else _just(thing)
            helper = host.helper(steps, process)
            helper.watchers = {self: None}
            process.helpers[helper], self._running[helper] = None, position
            host.resume(helper)
        return not self._left

    def abort(self, process: Process) -> float | None:
        running, self._running, self._left = self._running, {}, 0
        left = None
        for helper in running:
            if self._wanted == "only" and helper.waiting_for is not None:
                left = helper.waiting_for.abort(helper)
                process.host.wake(helper)
            process.host.cancel(helper)
        return left

    def ended(self, helper: Process, failure: Failure) -> None:
        process = self._process
        (process.helpers or {}).pop(helper)
        position = self._running.pop(helper, None)
        if position is None:
            return
        self._left -= 1
        self._values[position] = helper.value
        # Of several options, one that is refused only drops out.
        decides = (failure is None) == (self._wanted == "first")
        if self._left and not decides:
            return
        reply = {"all": self._values, "first": position, "only": helper.value}[self._wanted]
        if process.waiting_for is self:
            process.host.wake(process, reply, failure)
        else:
            process.reply, process.error = reply, failure
        self.abort(process)
