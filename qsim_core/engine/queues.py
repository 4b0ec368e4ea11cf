"""Joining and leaving a server's queue."""

from collections.abc import Iterator
from math import inf

from . import chains, log, shortest
from .chains import link, unlink
from .future import cancel, schedule
from .hosting import ask_first_fit
from .kernel import cold_kernel, kernel
from .levels import shift
from .log import note
from .shortest import push, remove
from .state import NOBODY, SHORTEST, TIMEOUT_RANK, Machine, Server, Transaction


@kernel
def count_waiting(m: Machine, server: Server, transaction: Transaction, by: int) -> None:
    shift(server.queue, m.clock, by)
    if m.generator_count > 1:
        shift(m.tallies[transaction.tally].queue, m.clock, by)


@kernel
def join_queue(m: Machine, entity: int, index: int, ahead_of_peers: bool) -> None:
    server, transaction = m.servers[entity], m.transactions[index]
    transaction.joined, transaction.queued = m.clock, True
    if server.discipline == SHORTEST:
        push(m, server.waiting, index)
    else:
        link(m, server.waiting, index, ahead_of_peers)
    count_waiting(m, server, transaction, 1)
    if m.tracing:
        note(m, log.QUEUED, index, entity, 0.0)


@cold_kernel
def limit_patience(m: Machine, entity: int, index: int, patience: float) -> None:
    """Send a waiting transaction to the TIME_OUT block, unless it leaves the queue before."""
    if patience < inf:
        transaction = m.transactions[index]
        if transaction.impatient:
            cancel(m, index)
        transaction.impatient, transaction.block = True, m.servers[entity].timeout_block
        schedule(m, index, patience, TIMEOUT_RANK)
        if m.tracing:
            note(m, log.PATIENCE_DRAWN, index, entity, patience)


@kernel
def leave_queue(m: Machine, server: Server, index: int) -> None:
    transaction = m.transactions[index]
    if server.discipline == SHORTEST:
        remove(m, server.waiting, index)
    else:
        unlink(m, server.waiting, index)
    count_waiting(m, server, transaction, -1)
    transaction.queued = False
    if transaction.joined < m.clock:
        transaction.never_waited = False
    if transaction.impatient:
        transaction.impatient, transaction.block = False, server.leave_block
        cancel(m, index)
    if transaction.displaced:
        transaction.displaced = False
        server.places -= 1


@kernel
def first_fit(m: Machine, entity: int, free: int) -> int:
    """The first waiting transaction that needs no more than `free` channels, or NOBODY."""
    index = m.servers[entity].waiting.first
    if index == NOBODY or free <= 0:
        return NOBODY
    # Only a process asks for several channels.
    return index if m.transactions[index].units <= free else ask_first_fit(m, entity, free)


def waiting_at(m: Machine, server: Server) -> Iterator[Transaction]:
    """The queue, from its head."""
    return (shortest if server.discipline == SHORTEST else chains).members(m, server.waiting)  # type: ignore[no-any-return]
