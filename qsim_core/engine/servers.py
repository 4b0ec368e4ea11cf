"""Taking and freeing channels, and being pushed out of them."""

from math import nan

from . import log
from .chains import link, unlink
from .future import cancel, schedule
from .hosting import tell_evicted, tell_granted
from .kernel import cold_kernel, kernel
from .levels import shift
from .log import note
from .queues import first_fit, join_queue, leave_queue
from .state import (
    DROP,
    NO_INPUT,
    NOBODY,
    PREEMPTION,
    RESUME,
    Machine,
    Server,
    Transaction,
)
from .supplies import draw_time


@kernel
def register(m: Machine, entity: int, index: int) -> None:
    """A transaction has come to a server."""
    transaction = m.transactions[index]
    transaction.block = m.servers[entity].leave_block
    transaction.tally = transaction.source * m.server_count + entity
    transaction.joined = m.clock
    transaction.never_waited, transaction.preempted = True, False
    if m.tracing:
        note(m, log.ENTERED, index, entity, 0.0)


@kernel
def draw_work(m: Machine, server: Server, index: int) -> None:
    transaction = m.transactions[index]
    which = transaction.input
    if which == NO_INPUT:
        which = server.input + transaction.source if server.input_per_source else server.input
    else:
        transaction.input = NO_INPUT
    transaction.work = draw_time(m, which, index)


@kernel
def start_service(m: Machine, entity: int, index: int) -> None:
    """Put a transaction into channels that the caller has already counted as occupied."""
    server, transaction = m.servers[entity], m.transactions[index]
    tally = m.tallies[transaction.tally]
    kind = log.RESUMED
    if not transaction.preempted:
        kind = log.STARTED
        tally.channel_entries += 1
        if not transaction.has_work:
            draw_work(m, server, index)
        transaction.has_work = False
    if transaction.never_waited:
        tally.zero_entries += 1
    if m.generator_count > 1:
        shift(tally.occupied, m.clock, transaction.units)
    if server.interruptible:
        link(m, server.in_service, index, False)
    if not transaction.open_ended:
        schedule(m, index, transaction.work, server.rank)
    if m.tracing:
        note(m, kind, index, entity, nan if transaction.open_ended else transaction.work)
    if transaction.open_ended:
        tell_granted(m, index)


@kernel
def seize(m: Machine, entity: int, index: int) -> None:
    shift(m.servers[entity].occupied, m.clock, m.transactions[index].units)
    start_service(m, entity, index)


@kernel
def end_service(m: Machine, server: Server, index: int) -> None:
    """Stop serving a transaction. Its channels stay occupied."""
    if server.interruptible:
        unlink(m, server.in_service, index)
        transaction = m.transactions[index]
        if transaction.preemptor:
            transaction.preemptor = False
            shift(server.interrupted, m.clock, -transaction.units)


@kernel
def _vacate(m: Machine, server: Server, transaction: Transaction, passed_on: int) -> None:
    """Free a transaction's channels, of which `passed_on` are taken again at once."""
    if m.generator_count > 1:
        shift(m.tallies[transaction.tally].occupied, m.clock, -transaction.units)
    if passed_on != transaction.units:
        shift(server.occupied, m.clock, passed_on - transaction.units)
        if server.varies:
            recount(m, server)


@kernel
def free_channels(m: Machine, entity: int, index: int) -> None:
    """Hand a transaction's channels at once to the first in the queue that fits."""
    server, transaction = m.servers[entity], m.transactions[index]
    heir, passed_on = server.waiting.first, 0
    if heir != NOBODY:
        free = server.channels - server.occupied.content + transaction.units
        if m.transactions[heir].units > free:
            heir = first_fit(m, entity, free)
        passed_on = m.transactions[heir].units  # 0 for NOBODY
    if passed_on != transaction.units or m.generator_count > 1:
        _vacate(m, server, transaction, passed_on)
    if heir != NOBODY:
        leave_queue(m, server, heir)
        start_service(m, entity, heir)


def shrink(m: Machine, server: Server, index: int, units: int) -> None:
    """Free all but `units` of a transaction's channels. Only a process does that."""
    transaction = m.transactions[index]
    transaction.units -= units
    if transaction.preemptor:
        shift(server.interrupted, m.clock, -transaction.units)
    _vacate(m, server, transaction, 0)
    transaction.units = units


@cold_kernel
def admit(m: Machine, entity: int) -> bool:
    """Give free channels to one waiting transaction, if one fits."""
    server = m.servers[entity]
    index = first_fit(m, entity, server.channels - server.occupied.content)
    if index == NOBODY:
        return False
    leave_queue(m, server, index)
    seize(m, entity, index)
    return True


@cold_kernel
def recount(m: Machine, server: Server) -> None:
    """Bring the channels on duty and the broken ones up to date."""
    idle = max(server.scheduled - server.occupied.content, 0)
    shift(server.duty, m.clock, server.occupied.content + idle - server.duty.content)
    shift(server.down, m.clock, (idle if server.broken else 0) - server.down.content)


@kernel
def can_preempt(m: Machine, server: Server, index: int) -> bool:
    """Whether transactions of lower priority hold enough channels to make room."""
    if not server.preemption or server.occupied.content > server.channels:
        return False
    transaction = m.transactions[index]
    lacking = server.occupied.content + transaction.units - server.channels
    weakest = server.in_service.last
    while lacking > 0 and weakest != NOBODY:
        if m.transactions[weakest].priority >= transaction.priority:
            return False
        lacking -= m.transactions[weakest].units
        weakest = m.transactions[weakest].previous
    return lacking <= 0


@kernel
def refuse(m: Machine, entity: int, index: int, cause: int, block: int) -> None:
    """Turn a transaction away, towards `block`."""
    transaction = m.transactions[index]
    m.tallies[transaction.tally].refused[cause] += 1
    transaction.cause, transaction.block, transaction.has_work = cause, block, False
    if m.tracing:
        note(m, log.REFUSED + cause, index, entity, 0.0)


@cold_kernel
def evict(m: Machine, entity: int, rule: int, cause: int) -> None:
    """Push out the transaction in service that has the lowest priority and started last."""
    server = m.servers[entity]
    index = server.in_service.last
    victim = m.transactions[index]
    tally = m.tallies[victim.tally]
    left = nan
    if not victim.open_ended:
        left = max(victim.due - m.clock, 0.0)
        cancel(m, index)
    end_service(m, server, index)
    _vacate(m, server, victim, 0)
    tally.preemptions += 1
    if m.tracing:
        note(m, log.PREEMPTED if cause == PREEMPTION else log.HALTED, index, entity, left)

    if rule == DROP or (cause == PREEMPTION and server.queue.content >= server.places):
        refuse(m, entity, index, cause, m.lose_block)
        link(m, m.current, index, False)
    else:
        victim.preempted, victim.displaced = True, cause != PREEMPTION
        victim.restarts = rule != RESUME
        server.places += victim.displaced
        if rule == RESUME and not victim.open_ended:
            victim.work = left
        # It is about to wait, so it is a zero entry no longer, unless a reset already forgot it.
        if m.was_reset and victim.joined <= m.measured_from:
            victim.never_waited = False
        tally.zero_entries -= victim.never_waited
        join_queue(m, entity, index, True)
    if m.hosted:
        tell_evicted(m, index)
