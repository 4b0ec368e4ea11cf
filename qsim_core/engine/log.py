"""The record of what happens, kept only while a trace or records are wanted."""

from .kernel import cold_kernel
from .state import LOG_FULL, LOG_SIZE, Machine

# Of a transaction and its generator.
ARRIVED = 1
INTERVAL_DRAWN = 2  # value: the interval
DEPARTED = 3  # value: time in the system
LOST = 4  # value: the cause
WAITING = 5  # a process's own delay; value: its length
WOKE = 6
WAIT_CUT = 7

# Of a transaction at a server.
ENTERED = 10
QUEUED = 11
PATIENCE_DRAWN = 12  # value: the patience
STARTED = 13  # value: the service time; nan if it is open-ended
RESUMED = 14  # value: the service time still to give
FINISHED = 15
BLOCKED = 16
UNBLOCKED = 17
PREEMPTED = 18  # value: the service time that was left
HALTED = 19  # by a stoppage; value as above
WITHDRAWN = 20  # by its process
REFUSED = 21  # plus the cause

# Of a server.
SHIFT_DRAWN = 30  # value, for the next two as well: the time to it
REPAIR_DRAWN = 31
FAILURE_DRAWN = 32
FAILED = 33
REPAIRED = 34
RESCHEDULED = 35  # value: the channels

STATISTICS_RESET = 40

MOST_PER_BLOCK = 16


@cold_kernel
def note(m: Machine, kind: int, index: int, entity: int, value: float) -> None:
    """Callers test `m.tracing` first, which spares the plain form a call."""
    entry, transaction = m.log[m.logged], m.transactions[index]
    entry.time, entry.kind, entry.entity, entry.value = m.clock, kind, entity, value
    entry.transaction, entry.ticket, entry.number = index, transaction.ticket, transaction.number
    entry.source, entry.units = transaction.source, transaction.units
    m.logged += 1
    if m.logged > LOG_SIZE - MOST_PER_BLOCK:
        m.needs |= LOG_FULL
