"""A process, the commands that it can yield, and the exceptions that can be raised in it."""

from abc import ABC, abstractmethod
from collections.abc import Generator
from typing import TYPE_CHECKING, Any

from ..errors import checked_name

if TYPE_CHECKING:
    from .host import Host
    from .stations import Claim

Steps = Generator[Any, Any, Any]


class Lost(Exception):
    """Raised in a process that a station turns away. `raise Lost("stale")` gives your own cause.

    Unless the process catches it, the process ends, and a request counts as lost by `cause`.
    """

    def __init__(self, cause: str, station: str | None = None) -> None:
        super().__init__(checked_name(cause, "The cause of Lost"), station)
        self.cause, self.station = cause, station
        self.tally: int | None = None


class Interrupted(Exception):
    """Raised in a process by `interrupt`. `remaining` is what was left of its wait or service."""

    def __init__(self, cause: Any = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.remaining: float | None = None


class Command(ABC):
    """Something that a process waits for."""

    __slots__ = ()

    @abstractmethod
    def begin(self, process: "Process") -> bool:
        """Return True if it is over at once. If not, it wakes the process later."""

    @abstractmethod
    def abort(self, process: "Process") -> float | None:
        """Stop waiting. Return the time that was left, in the engine's units, if there is one."""


class Process:
    """A running generator. Yield it to wait for its end and get what it returned.

    `number` counts requests from 1, and `priority` is what it asks stations with. `outcome` is
    None while it runs, then "done" or the cause of its loss.
    """

    # Defaults on the class keep the making of a process, once per request, cheap.
    outcome: str | None = None
    value: Any = None
    is_request = False
    waiting_for: Command | None = None
    ready = False  # it is on the current-events chain
    reply: Any = None
    error: Exception | None = None
    passes_on: Exception | None = None  # to those who wait for its end
    pending: tuple[Exception, ...] = ()
    watchers: "dict[Any, None] | None" = None
    # A helper runs one branch of all_of or first_of for its owner, and shares what that holds.
    parent: "Process | None" = None
    helpers: "dict[Process, None] | None" = None
    suspensions = 0  # of its holdings, by preemption
    wait_length = 0.0
    wait_left: float | None = None  # set while its wait stands still

    def __init__(self, host: "Host", steps: Steps, index: int, name: str) -> None:
        self.host, self.steps, self.index, self.name = host, steps, index, name
        transaction = host.m.transactions[index]
        self.number, self.source = transaction.number, transaction.source
        self.priority, self._born = transaction.priority, transaction.born
        self.holdings: list[Claim] = []

    def __repr__(self) -> str:
        return f"process {self.name!r}" + (f" (request #{self.number})" if self.number > 0 else "")

    @property
    def alive(self) -> bool:
        return self.outcome is None

    @property
    def age(self) -> float:
        """The time since it started."""
        return self.host.scale.to_model(self.host.m.clock - self._born)

    def interrupt(self, cause: Any = None) -> None:
        """End its present wait by raising `Interrupted` there. It keeps what it holds."""
        self.host.throw(self, Interrupted(cause))

    def cancel(self) -> None:
        """End it now and free what it holds. A request counts as lost by cancellation."""
        self.host.cancel(self)
