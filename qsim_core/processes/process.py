"""A process, the commands that it can yield, and the exceptions that can be raised in it."""

from collections.abc import Generator
from typing import TYPE_CHECKING, Any

from ..errors import ModelError, checked_name

if TYPE_CHECKING:
    from .claims import Claim
    from .host import Host

Steps = Generator[Any, Any, Any]


class Lost(Exception):
    """Raised in a process that a station turns away. `raise Lost("stale")` gives your own cause.

    Unless the process catches it, the process ends, and a request counts as lost by `cause`.
    """

    def __init__(self, cause: str = "other", station: str | None = None) -> None:
        super().__init__(checked_name(cause, "The cause of Lost"), station)
        self.cause, self.station = cause, station
        self.tally: int | None = None


class Interrupted(Exception):
    """Raised in a process by `interrupt`. `remaining` is what was left of its wait or service."""

    def __init__(self, cause: Any = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.remaining: float | None = None


class Command:
    """Something that a process waits for. It is no ABC, which would slow every yield."""

    __slots__ = ()

    def __iter__(self) -> Steps:
        """So that `yield from` means the same as `yield`."""
        return (yield self)

    def __enter__(self) -> None:
        raise ModelError(f"{self!r} needs yield, not with. Free the station with free().")

    def __exit__(self, *_: object) -> None:
        """Never reached; `with` looks for it first."""

    def begin(self, process: "Process") -> bool:
        """Return True if it is over at once. If not, it wakes the process later."""
        raise NotImplementedError

    def abort(self, process: "Process") -> float | None:
        """Stop waiting. Return the time that was left, in the engine's units, if there is one."""
        raise NotImplementedError


class Process:
    """A running generator. Yield it to wait for its end and get what it returned.

    `number` counts requests from 1, and `priority` is what it asks stations with. `outcome` is
    None while it runs, then "done" or the cause of its loss.
    """

    __slots__ = (
        *("__dict__", "host", "steps", "index", "name", "is_request", "transaction", "number"),
        *("priority", "born", "holdings", "outcome", "waiting_for", "ready", "reply", "error"),
        *("pending", "watchers", "parent", "suspensions", "wait_length", "wait_left", "value"),
        "doomed",
    )
    helpers: "dict[Process, None] | None" = None
    passes_on: Exception | None = None  # to those who wait for its end

    def __init__(self, host: "Host", steps: Steps, index: int, name: str, is_request: bool) -> None:
        self.host, self.steps, self.index = host, steps, index
        self.name, self.is_request = name, is_request
        self.transaction = transaction = host.m.transactions[index]
        self.number, self.priority, self.born = (
            transaction.number,
            transaction.priority,
            transaction.born,
        )
        self.holdings: list[Claim] = []
        self.outcome: str | None = None
        self.value: Any = None
        self.waiting_for: Command | None = None
        self.ready = False  # it is on the current-events chain
        self.doomed = False
        self.reply: Any = None
        self.error: Exception | None = None
        self.pending: tuple[Exception, ...] = ()
        self.watchers: dict[Any, None] | None = None
        # A helper runs one branch of all_of or first_of for its parent, and shares what that holds.
        self.parent: Process | None = None
        self.suspensions = 0  # of its holdings, by preemption
        self.wait_length = 0.0
        self.wait_left: float | None = None  # set while its wait stands still

    def __repr__(self) -> str:
        return f"process {self.name!r}" + (f" (request #{self.number})" if self.number > 0 else "")

    @property
    def alive(self) -> bool:
        return self.outcome is None

    @property
    def age(self) -> float:
        """The time since it started."""
        return self.host.scale.to_model(self.host.m.clock - self.born)

    def interrupt(self, cause: Any = None) -> None:
        """End its present wait by raising `Interrupted` there. It keeps what it holds."""
        self.host.throw(self, Interrupted(cause))

    def cancel(self) -> None:
        """End it now and free what it holds. A request counts as lost by cancellation."""
        if self.host.active is self and self.alive:
            raise Lost("cancellation")
        self.host.cancel(self)
