"""The record of what happens, kept only while a trace is wanted."""

from .kernel import cold_kernel
from .state import LOG_FULL, LOG_SIZE, Machine

# The entity is a generator for the first two kinds, and a server for the rest.
ARRIVED = 1
INTERVAL_DRAWN = 2  # value: the interval
QUEUED = 3
STARTED = 4  # value: the service time just drawn
RESUMED = 5  # value: the service time still to give
FINISHED = 6
BLOCKED = 7
UNBLOCKED = 8
PREEMPTED = 9  # value: the service time that was left
OVERFLOWED = 10
DROPPED = 11
DEPARTED = 12  # value: time in the system; no entity
STATISTICS_RESET = 13  # no entity

MOST_PER_BLOCK = 8


@cold_kernel
def note(m: Machine, kind: int, index: int, entity: int, value: float) -> None:
    """Callers test `m.tracing` first, which spares the plain form a call."""
    entry = m.log[m.logged]
    entry.kind, entry.number = kind, m.transactions[index].number
    entry.entity, entry.value = entity, value
    m.logged += 1
    if m.logged > LOG_SIZE - MOST_PER_BLOCK:
        m.needs |= LOG_FULL
