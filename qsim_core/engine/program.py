"""What a front end hands to the engine, and how it becomes a machine."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from .blocks import GENERATE, PRIME, RESET
from .chains import link
from .future import schedule_at
from .state import (
    LOG_SIZE,
    MAX_TRANSACTIONS,
    Block,
    Event,
    Generator,
    Input,
    LogEntry,
    Machine,
    Server,
    Transaction,
    future_size,
)
from .supplies import new_transaction

# Gives the next numbers of a random input: as many as asked for, or fewer once it runs out.
Supply = Callable[[int], NDArray[np.float64]]

LAST_RANK = (1 << 16) - 1


@dataclass
class Program:
    """Blocks and the entities that they refer to by index. One program serves one run."""

    blocks: list[Block] = field(default_factory=list)
    servers: list[Server] = field(default_factory=list)
    generators: list[Generator] = field(default_factory=list)
    supplies: list[Supply] = field(default_factory=list)
    step: float = 0.0
    reset_at: float = 0.0


def assemble(program: Program, tracing: bool) -> Machine:
    """A plain machine, about to schedule its first arrivals. Its inputs are still empty."""
    m = Machine(
        step=program.step,
        tracing=tracing,
        blocks=list(program.blocks),
        servers=program.servers,
        server_count=len(program.servers),
        generators=program.generators,
        generator_count=len(program.generators),
        inputs=[Input() for _ in program.supplies],
        log=[LogEntry() for _ in range(LOG_SIZE)] if tracing else [],
    )
    make_room(m, len(program.generators) + 8)

    def errand(block: Block) -> int:
        index = new_transaction(m)
        m.transactions[index].block = len(m.blocks)
        m.blocks.append(block)
        return index

    for position, block in enumerate(program.blocks):
        if block.kind == GENERATE:
            link(m, m.current, errand(Block(PRIME, next=position)), False)
    if program.reset_at > 0:
        schedule_at(m, errand(Block(RESET)), program.reset_at, LAST_RANK)
    return m


def make_room(m: Machine, transactions: int) -> None:
    """Lengthen the tables of a plain machine. A record has them at full length already."""
    m.room = min(transactions, MAX_TRANSACTIONS)
    m.transactions.extend(Transaction() for _ in range(m.room + 1 - len(m.transactions)))
    m.future.extend(Event() for _ in range(future_size(m.room) - len(m.future)))
