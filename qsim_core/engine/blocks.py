"""One function per block. Each returns whether the active transaction moves on at once."""

from math import isnan

from . import log
from .future import schedule
from .kernel import cold_kernel, kernel
from .levels import restart, shift
from .log import note
from .servers import (
    call_held,
    can_preempt,
    end_service,
    free_channel,
    has_room,
    hold,
    join_queue,
    lose,
    preempt,
    start_service,
)
from .state import BAD_INTERVAL, NOBODY, Block, Machine
from .supplies import draw, fail, new_transaction, recycle

GENERATE = 0
ENTER = 1
LEAVE = 2
TERMINATE = 3
PRIME = 4
RESET = 5


@kernel
def execute(m: Machine, index: int) -> bool:
    block = m.blocks[m.transactions[index].block]
    kind = block.kind
    if kind == ENTER:
        return enter(m, block, index)
    if kind == LEAVE:
        return leave(m, block, index)
    if kind == GENERATE:
        return generate(m, block, index)
    if kind == TERMINATE:
        return terminate(m, index)
    if kind == PRIME:
        return prime(m, block, index)
    return reset(m, index)


@kernel
def _schedule_arrival(m: Machine, block: int) -> None:
    entity = m.blocks[block].entity
    generator = m.generators[entity]
    if generator.left == 0:
        return
    interval = draw(m, generator.input)
    if not interval >= 0.0:
        generator.left = 0
        if not isnan(interval):
            fail(m, BAD_INTERVAL, entity, NOBODY, interval)
        return
    generator.left -= 1
    index = new_transaction(m)
    transaction = m.transactions[index]
    transaction.block, transaction.source = block, entity
    transaction.priority = generator.priority
    schedule(m, index, interval, generator.rank)
    if m.tracing:
        note(m, log.INTERVAL_DRAWN, NOBODY, entity, interval)


@cold_kernel
def prime(m: Machine, block: Block, index: int) -> bool:
    """Schedule the first arrival of the GENERATE block that comes next."""
    recycle(m, index)
    _schedule_arrival(m, block.next)
    return False


@kernel
def generate(m: Machine, block: Block, index: int) -> bool:
    """A transaction arrives, and schedules its successor."""
    transaction = m.transactions[index]
    m.born += 1
    m.inside += 1
    m.generators[block.entity].arrived += 1
    transaction.number, transaction.born = m.born, m.clock
    if m.tracing:
        note(m, log.ARRIVED, index, block.entity, 0.0)
    _schedule_arrival(m, transaction.block)
    transaction.block = block.next
    return True


@kernel
def enter(m: Machine, block: Block, index: int) -> bool:
    """Take a channel, wait for one, or be refused."""
    entity = block.entity
    server, transaction = m.servers[entity], m.transactions[index]
    transaction.block = block.next
    transaction.joined = m.clock
    transaction.never_waited, transaction.preempted = True, False

    gets_channel = True
    if server.occupied.content < server.channels:
        shift(server.occupied, m.clock, 1)
    elif server.preemption and can_preempt(m, server, index):
        preempt(m, entity, index)
    elif server.queue.content < server.places:
        gets_channel = False
        join_queue(m, entity, index, False)
    else:
        server.lost_by_overflow += 1
        lose(m, log.OVERFLOWED, entity, index)
        return False
    server.queue.entries += 1
    if gets_channel:
        start_service(m, entity, index)
    if server.held_upstream.first != NOBODY:
        call_held(m, server)
    return False


@kernel
def leave(m: Machine, block: Block, index: int) -> bool:
    """End a service and free the channel, unless the next server blocks the way."""
    entity = block.entity
    server, transaction = m.servers[entity], m.transactions[index]
    if not transaction.was_blocked:
        server.completed += 1
        end_service(m, server, index)
    if m.tracing:
        note(m, log.UNBLOCKED if transaction.was_blocked else log.FINISHED, index, entity, 0.0)

    following = m.blocks[block.next]
    # A transaction that returns to the same server fits into the room that it makes itself.
    returns = following.kind == ENTER and following.entity == entity
    if following.kind == ENTER and not returns:
        target = m.servers[following.entity]
        if target.blocks_upstream and not has_room(m, target, index):
            hold(m, entity, following.entity, index)
            return False

    transaction.was_blocked = False
    transaction.block = block.next
    free_channel(m, entity)
    if server.held_upstream.first != NOBODY and not returns:
        call_held(m, server)
    return True


@kernel
def terminate(m: Machine, index: int) -> bool:
    """A served transaction leaves the model."""
    transaction = m.transactions[index]
    generator = m.generators[transaction.source]
    generator.served += 1
    generator.time_in_system += m.clock - transaction.born
    m.inside -= 1
    if m.tracing:
        note(m, log.DEPARTED, index, 0, m.clock - transaction.born)
    recycle(m, index)
    return False


@cold_kernel
def reset(m: Machine, index: int) -> bool:
    """Start the statistics afresh, leaving every transaction where it is."""
    m.was_reset, m.measured_from, m.carried_over = True, m.clock, m.inside
    for entity in range(m.server_count):
        server = m.servers[entity]
        for level in (server.queue, server.occupied, server.interrupted, server.blocked):
            restart(level, m.clock)
        server.zero_entries = server.completed = server.preemptions = 0
        server.lost_by_overflow = server.lost_by_preemption = 0
    for entity in range(m.generator_count):
        generator = m.generators[entity]
        generator.arrived = generator.served = generator.lost = 0
        generator.time_in_system = 0.0
    if m.tracing:
        note(m, log.STATISTICS_RESET, NOBODY, 0, 0.0)
    recycle(m, index)
    return False
