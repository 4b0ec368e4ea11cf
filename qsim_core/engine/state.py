"""Everything that a run knows.

The plain form uses these classes as they are; `layout` turns them into one NumPy record for the
compiled form. Every default is zero, so an untouched part of that record is a valid value.
"""

from dataclasses import dataclass, field
from typing import Annotated

import numpy as np

# Table sizes cannot depend on the model, or each new model would compile again.
MAX_TRANSACTIONS = 4_000_000
MAX_ENTITIES = 10_000
MAX_BLOCKS = 4 * MAX_ENTITIES
MAX_INPUTS = 50_000
NUMBER_POOL = 1 << 22
LOG_SIZE = 64
# The future-events chain is swept when cancelled events outnumber live ones by this many.
SWEEP_SLACK = 16

# Unsigned, so that compiled code need not allow for indexing from the end.
Index = Annotated[int, np.uint32]
NOBODY = 0  # transaction 0 is never used
UNLIMITED = 1 << 62

# What the machine needs from its driver before it can go on: the bits of `Machine.needs`.
AT_HORIZON = 1
NEEDS_NUMBERS = 2
NEEDS_TRANSACTIONS = 4
LOG_FULL = 8
FAULTED = 16

# Faults.
BAD_SERVICE_TIME = 1
BAD_INTERVAL = 2
DEADLOCK = 3
TOO_MANY_TRANSACTIONS = 4

# What becomes of a preempted transaction.
NO_PREEMPTION = 0
RESUME = 1
RESTART = 2
DROP = 3


def future_size(transactions: int) -> int:
    """Room for one event per transaction, and for the cancelled events between two sweeps."""
    return 2 * transactions + SWEEP_SLACK + 4


@dataclass(slots=True)
class Transaction:
    ticket: int = 0  # the `order` of its live future event; any other event of its is cancelled
    number: int = 0
    born: float = 0.0
    due: float = 0.0  # when its delay runs out; a fixed-step clock notices later
    joined: float = 0.0  # when it last entered a queue
    work: float = 0.0  # service to give when it gets its channel back
    priority: Annotated[int, np.int32] = 0
    block: Index = 0  # the block it enters next
    source: Index = 0
    previous: Index = NOBODY
    next: Index = NOBODY
    peer: Index = NOBODY  # at either end of a run of equal priorities: the other end
    never_waited: bool = False
    preempted: bool = False
    preemptor: bool = False
    was_blocked: bool = False


@dataclass(slots=True)
class Event:
    time: float = 0.0
    order: int = 0  # settles ties: a rank in the high bits, then a serial number
    transaction: Index = NOBODY


@dataclass(slots=True)
class Chain:
    """Transactions in order of falling priority."""

    first: Index = NOBODY
    last: Index = NOBODY


@dataclass(slots=True)
class Level:
    """A count that changes in time, with its integrals up to `since`."""

    content: int = 0
    maximum: int = 0
    entries: int = 0
    since: float = 0.0
    area: float = 0.0
    nonempty_time: float = 0.0


@dataclass(slots=True)
class Server:
    """Identical channels and the queue in front of them."""

    channels: int = 0
    places: int = 0
    rank: int = 0  # of its ends of service among simultaneous events
    input: Index = 0
    input_per_source: bool = False
    blocks_upstream: bool = False
    preemption: Annotated[int, np.uint8] = NO_PREEMPTION
    leave_block: Index = 0
    waiting: Chain = field(default_factory=Chain)
    in_service: Chain = field(default_factory=Chain)  # kept only where there is preemption
    held_upstream: Chain = field(default_factory=Chain)
    zero_entries: int = 0
    completed: int = 0
    preemptions: int = 0
    lost_by_overflow: int = 0
    lost_by_preemption: int = 0
    queue: Level = field(default_factory=Level)
    occupied: Level = field(default_factory=Level)
    interrupted: Level = field(default_factory=Level)
    blocked: Level = field(default_factory=Level)


@dataclass(slots=True)
class Generator:
    """A source of transactions, and the tally of what became of them."""

    left: int = 0
    rank: int = 0
    priority: int = 0
    input: Index = 0
    arrived: int = 0
    served: int = 0
    lost: int = 0
    time_in_system: float = 0.0


@dataclass(slots=True)
class Block:
    kind: Index = 0
    entity: Index = 0
    next: Index = 0


@dataclass(slots=True)
class Input:
    """The unread part of one random input's stretch of the number pool."""

    cursor: Index = 0
    end: Index = 0


@dataclass(slots=True)
class LogEntry:
    kind: int = 0
    number: int = 0
    entity: int = 0
    value: float = 0.0


@dataclass(slots=True)
class Machine:
    clock: float = 0.0
    horizon: float = 0.0
    step: float = 0.0  # 0 selects the next-event clock
    ticks: int = 0  # fixed steps taken
    moves: int = 0  # times that the clock has moved
    measured_from: float = 0.0
    was_reset: bool = False
    carried_over: int = 0  # transactions inside at the reset
    serial: int = 0
    born: int = 0
    inside: int = 0

    budget: int = 0  # blocks and clock ticks to run before returning to the driver
    needs: int = 0
    dry_input: Index = 0
    fault: int = 0
    fault_entity: int = 0
    fault_transaction: Index = NOBODY
    fault_value: float = 0.0

    active: Index = NOBODY
    current: Chain = field(default_factory=Chain)
    future_count: Index = 0
    top_vacant: bool = False
    cancelled: int = 0
    free: Index = NOBODY
    used: Index = 0  # transactions 1 to `used` have been handed out at some time
    room: Index = 0

    tracing: bool = False
    logged: Index = 0
    server_count: int = 0
    generator_count: int = 0

    log: Annotated[list[LogEntry], LOG_SIZE] = field(default_factory=list)
    blocks: Annotated[list[Block], MAX_BLOCKS] = field(default_factory=list)
    generators: Annotated[list[Generator], MAX_ENTITIES] = field(default_factory=list)
    inputs: Annotated[list[Input], MAX_INPUTS] = field(default_factory=list)
    servers: Annotated[list[Server], MAX_ENTITIES] = field(default_factory=list)
    numbers: Annotated[list[float], NUMBER_POOL] = field(default_factory=list)
    future: Annotated[list[Event], future_size(MAX_TRANSACTIONS)] = field(default_factory=list)
    transactions: Annotated[list[Transaction], MAX_TRANSACTIONS + 1] = field(default_factory=list)
