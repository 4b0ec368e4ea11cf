"""One function per block. Each returns whether the active transaction moves on at once."""

from . import kinds, log
from .capacity import adjust, await_change, set_broken, set_channels
from .chains import link
from .hosting import run_host
from .kernel import cold_kernel, kernel
from .kinds import BY_CHANCE, ENTER, GENERATE, HOST, LEAVE, LOSE, TERMINATE
from .levels import restart, shift
from .lifetime import generate, lose, prime, stop, terminate
from .log import note
from .queues import join_queue, leave_queue, limit_patience
from .routing import NO_SERVER, branch, call_held, hold, obstacle, pick
from .servers import (
    can_preempt,
    draw_work,
    end_service,
    evict,
    free_channels,
    refuse,
    register,
    seize,
)
from .state import (
    BALKING,
    CAUSES,
    LIFO,
    NO_INPUT,
    NOBODY,
    OVERFLOW,
    PREEMPTION,
    SHORTEST,
    TIMEOUT,
    Block,
    Machine,
    Server,
)
from .supplies import draw, draw_time, recycle


@kernel
def execute(m: Machine, index: int) -> bool:
    transaction = m.transactions[index]
    block = m.blocks[transaction.block]
    kind = block.kind
    if kind == HOST:
        run_host(m, index)
        return False
    if kind == LEAVE:
        return leave(m, block, index)
    if kind == GENERATE:
        return generate(m, block, index)
    if kind == ENTER:
        return enter(m, block.entity, index)
    if kind == TERMINATE:
        return terminate(m, index)
    if kind == LOSE:
        m.tallies[transaction.tally].lost[transaction.cause] += 1
        return lose(m, index, transaction.cause)
    if kind >= BY_CHANCE:
        transaction.block = branch(m, transaction.block, index)
        return True
    return _execute_rare(m, block, index)


@cold_kernel
def _execute_rare(m: Machine, block: Block, index: int) -> bool:
    kind = block.kind
    if kind >= kinds.FIRST_FREE:
        m.transactions[index].block = pick(m, block, index)
        return True
    if kind == kinds.TIME_OUT:
        return time_out(m, block, index)
    if kind == kinds.ADJUST:
        return adjust(m, block, index)
    if kind == kinds.AWAIT_CHANGE:
        return await_change(m, block, index)
    if kind == kinds.SET_BROKEN:
        return set_broken(m, block, index)
    if kind == kinds.SET_CHANNELS:
        return set_channels(m, block, index)
    if kind == kinds.PRIME:
        return prime(m, block, index)
    return reset(m, index)


@kernel
def enter(m: Machine, entity: int, index: int) -> bool:
    """Take channels, wait for them, or be turned away.

    A preemptor stays at this block for as many passes as it has victims.
    """
    server, transaction = m.servers[entity], m.transactions[index]
    fits = server.occupied.content + transaction.units <= server.channels
    if not fits and server.preemption and can_preempt(m, server, index):
        transaction.preemptor = True
        evict(m, entity, server.preemption, PREEMPTION)
        return True

    register(m, entity, index)
    admitted = True
    if fits:
        if transaction.preemptor:
            shift(server.interrupted, m.clock, transaction.units)
        seize(m, entity, index)
    elif server.queue.content >= server.places:
        admitted = False
        refuse(m, entity, index, OVERFLOW, server.overflow_block)
    elif server.balk_block and _balks(m, server):
        admitted = False
        refuse(m, entity, index, BALKING, m.lose_block)
    else:
        if server.discipline == SHORTEST and not transaction.has_work:
            draw_work(m, server, index)
            transaction.has_work = True
        join_queue(m, entity, index, server.discipline == LIFO)
        if server.patience_input != NO_INPUT:
            which = server.patience_input + server.patience_per_source * transaction.source
            limit_patience(m, entity, index, draw_time(m, which, index))
    if admitted:
        m.tallies[transaction.tally].entries += 1
    if server.calls_held:
        call_held(m, server)
    return not admitted


@cold_kernel
def _balks(m: Machine, server: Server) -> bool:
    table = m.blocks[server.balk_block]
    line = min(server.queue.content, table.option_count - 1)
    return draw(m, table.operand) < m.options[table.first_option + line].share


@kernel
def leave(m: Machine, block: Block, index: int) -> bool:
    """End a service and free the channels, unless the next server blocks the way."""
    entity = block.entity
    server, transaction = m.servers[entity], m.transactions[index]
    if transaction.was_blocked:
        target = transaction.target
    else:
        m.tallies[transaction.tally].completed += 1
        server.completed += 1
        if server.completed == server.stop_completed and not m.warming_up:
            stop(m)
        if server.interruptible:
            end_service(m, server, index)
        target = block.next
    if m.tracing:
        note(m, log.UNBLOCKED if transaction.was_blocked else log.FINISHED, index, entity, 0.0)

    if server.may_block:
        transaction.target = target = branch(m, target, index)
        ahead = obstacle(m, entity, target, index)
        if ahead != NO_SERVER:
            hold(m, entity, ahead, index)
            return False
        transaction.was_blocked = False

    transaction.block = target
    free_channels(m, entity, index)
    if server.calls_held and not (
        m.blocks[target].kind == ENTER and m.blocks[target].entity == entity
    ):
        call_held(m, server)
    return True


@cold_kernel
def time_out(m: Machine, block: Block, index: int) -> bool:
    """A waiting transaction gives up."""
    server = m.servers[block.entity]
    m.transactions[index].impatient = False  # its event has happened, so there is none to cancel
    leave_queue(m, server, index)
    refuse(m, block.entity, index, TIMEOUT, block.next)
    if not server.calls_held:
        return True
    # Going on at once, one that rejoins this queue would keep a blocked transaction out for ever.
    call_held(m, server)
    link(m, m.current, index, False)
    return False


@cold_kernel
def reset(m: Machine, index: int) -> bool:
    """Start the statistics afresh. What is inside stays, and counts as having just entered."""
    m.warming_up, m.was_reset, m.measured_from, m.carried_over = False, True, m.clock, m.inside
    m.arrived = m.served = 0
    for entity in range(m.server_count):
        server = m.servers[entity]
        for level in (server.queue, server.occupied, server.interrupted, server.blocked):
            restart(level, m.clock)
        for level in (server.duty, server.down):
            restart(level, m.clock)
        server.completed = server.failures = 0
        for source in range(m.generator_count):
            tally = m.tallies[source * m.server_count + entity]
            restart(tally.queue, m.clock)
            restart(tally.occupied, m.clock)
            alone = m.generator_count == 1
            tally.entries = server.queue.content if alone else tally.queue.content
            tally.channel_entries = server.occupied.content if alone else tally.occupied.content
            tally.zero_entries = tally.completed = tally.preemptions = 0
            for cause in range(CAUSES):
                tally.refused[cause] = tally.lost[cause] = 0
    for entity in range(m.generator_count):
        generator = m.generators[entity]
        generator.arrived = generator.served = generator.lost = 0
        generator.time_in_system = 0.0
    if m.tracing:
        note(m, log.STATISTICS_RESET, NOBODY, 0, 0.0)
    if m.hosted:
        run_host(m, NOBODY)
    recycle(m, index)
    return False
