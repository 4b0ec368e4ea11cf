"""Queueing, service, preemption and blocking."""

from . import log
from .chains import link, unlink
from .future import cancel, schedule
from .kernel import cold_kernel, kernel
from .levels import shift
from .log import note
from .state import BAD_SERVICE_TIME, DEADLOCK, DROP, NOBODY, RESUME, Machine, Server
from .supplies import draw, fail, recycle


@kernel
def start_service(m: Machine, entity: int, index: int) -> None:
    """Put a transaction into a channel that the caller has already counted as occupied."""
    server, transaction = m.servers[entity], m.transactions[index]
    kind = log.RESUMED
    if not transaction.preempted:
        kind = log.STARTED
        server.occupied.entries += 1
        transaction.work = draw(m, server.input + server.input_per_source * transaction.source)
        if not transaction.work >= 0.0:
            fail(m, BAD_SERVICE_TIME, entity, index, transaction.work)
            return
    server.zero_entries += transaction.never_waited
    if server.preemption:
        link(m, server.in_service, index, False)
    schedule(m, index, transaction.work, server.rank)
    if m.tracing:
        note(m, kind, index, entity, transaction.work)


@kernel
def end_service(m: Machine, server: Server, index: int) -> None:
    """Stop serving a transaction. Its channel stays occupied."""
    if server.preemption:
        unlink(m, server.in_service, index)
        if m.transactions[index].preemptor:
            m.transactions[index].preemptor = False
            shift(server.interrupted, m.clock, -1)


@kernel
def join_queue(m: Machine, entity: int, index: int, ahead_of_peers: bool) -> None:
    server = m.servers[entity]
    m.transactions[index].joined = m.clock
    link(m, server.waiting, index, ahead_of_peers)
    shift(server.queue, m.clock, 1)
    if m.tracing:
        note(m, log.QUEUED, index, entity, 0.0)


@kernel
def free_channel(m: Machine, entity: int) -> None:
    """Hand a channel to the head of the queue at once, or leave it free."""
    server = m.servers[entity]
    index = server.waiting.first
    if index == NOBODY:
        shift(server.occupied, m.clock, -1)
        return
    unlink(m, server.waiting, index)
    shift(server.queue, m.clock, -1)
    transaction = m.transactions[index]
    transaction.never_waited &= transaction.joined == m.clock
    start_service(m, entity, index)


@kernel
def can_preempt(m: Machine, server: Server, index: int) -> bool:
    weakest = server.in_service.last
    return weakest != NOBODY and m.transactions[weakest].priority < m.transactions[index].priority


@kernel
def has_room(m: Machine, server: Server, index: int) -> bool:
    return (
        server.occupied.content < server.channels
        or server.queue.content < server.places
        or can_preempt(m, server, index)
    )


@kernel
def preempt(m: Machine, entity: int, index: int) -> None:
    """Clear a channel for `index`. The victim has the lowest priority and started last."""
    server = m.servers[entity]
    loser = server.in_service.last
    victim = m.transactions[loser]
    left = max(victim.due - m.clock, 0.0)
    cancel(m, loser)
    end_service(m, server, loser)
    server.preemptions += 1
    m.transactions[index].preemptor = True
    shift(server.interrupted, m.clock, 1)
    if m.tracing:
        note(m, log.PREEMPTED, loser, entity, left)

    if server.preemption == DROP or server.queue.content >= server.places:
        server.lost_by_preemption += 1
        lose(m, log.DROPPED, entity, loser)
        return
    victim.preempted = True
    if server.preemption == RESUME:
        victim.work = left
    # It is about to wait, so it is a zero entry no longer, unless a reset already forgot it.
    if m.was_reset and victim.joined <= m.measured_from:
        victim.never_waited = False
    server.zero_entries -= victim.never_waited
    join_queue(m, entity, loser, True)


@kernel
def lose(m: Machine, kind: int, entity: int, index: int) -> None:
    m.generators[m.transactions[index].source].lost += 1
    m.inside -= 1
    if m.tracing:
        note(m, kind, index, entity, 0.0)
    recycle(m, index)


@cold_kernel
def hold(m: Machine, entity: int, target: int, index: int) -> None:
    """Keep a served transaction in its channel until the server `target` has room."""
    transaction = m.transactions[index]
    shift(m.servers[entity].blocked, m.clock, 1)
    link(m, m.servers[target].held_upstream, index, transaction.was_blocked)
    transaction.was_blocked = True
    if m.tracing:
        note(m, log.BLOCKED, index, entity, 0.0)

    ahead = entity
    while m.servers[ahead].blocked.content == m.servers[ahead].channels:
        ahead = m.blocks[m.blocks[m.servers[ahead].leave_block].next].entity
        if ahead == entity:
            fail(m, DEADLOCK, entity, index, 0.0)
            return


@cold_kernel
def call_held(m: Machine, server: Server) -> None:
    """Let the first transaction held upstream try again, if there is room for it now."""
    index = server.held_upstream.first
    if has_room(m, server, index):
        unlink(m, server.held_upstream, index)
        upstream = m.blocks[m.transactions[index].block].entity
        shift(m.servers[upstream].blocked, m.clock, -1)
        link(m, m.current, index, False)
