"""The engine's calls to a host: the Python code that stands behind some transactions."""

from dataclasses import dataclass, field
from typing import Protocol

from .kernel import compiled_as
from .state import NOBODY, Machine


class Host(Protocol):
    def run(self, index: int) -> None:
        """A transaction has come to a HOST block; or, for NOBODY, the warm-up has ended."""

    def granted(self, index: int) -> None:
        """An open-ended transaction has its channels. The server is still in mid-change."""

    def evicted(self, index: int) -> None:
        """A transaction has been pushed out of its channels. The server is still in mid-change."""

    def first_fit(self, entity: int, free: int) -> int:
        """The head of a queue needs more than `free` channels. Return the first that does not."""

    def poll(self) -> int:
        """An event is over. Return a transaction whose condition has come true, or NOBODY."""


@dataclass(slots=True)
class HostedMachine(Machine):
    host: Host = field(init=False)


def _nothing(m: Machine, index: int) -> None:
    """A machine with a host always runs plain."""


@compiled_as(_nothing)
def run_host(m: Machine, index: int) -> None:
    m.host.run(index)  # type: ignore[attr-defined]


@compiled_as(_nothing)
def tell_granted(m: Machine, index: int) -> None:
    m.host.granted(index)  # type: ignore[attr-defined]


@compiled_as(_nothing)
def tell_evicted(m: Machine, index: int) -> None:
    m.host.evicted(index)  # type: ignore[attr-defined]


@compiled_as(lambda m, entity, free: NOBODY)
def ask_first_fit(m: Machine, entity: int, free: int) -> int:
    return m.host.first_fit(entity, free)  # type: ignore[attr-defined, no-any-return]


@compiled_as(lambda m: NOBODY)
def poll_host(m: Machine) -> int:
    return m.host.poll()  # type: ignore[attr-defined, no-any-return]
