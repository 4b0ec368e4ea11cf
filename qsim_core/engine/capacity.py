"""Blocks that change how many channels a server has: schedules and breakdowns.

One transaction per schedule or law of failure goes round them for the whole run.
"""

from math import isnan

from . import log
from .future import schedule
from .kernel import cold_kernel
from .kinds import SET_CHANNELS
from .log import note
from .routing import call_held
from .servers import admit, evict, recount
from .state import BAD_TIME, CHANGE_RANK, NO_PREEMPTION, NOBODY, STOPPAGE, Block, Machine
from .supplies import draw, fail, recycle


@cold_kernel
def await_change(m: Machine, block: Block, index: int) -> bool:
    delay = draw(m, block.operand)
    if isnan(delay):
        recycle(m, index)
    elif delay < 0.0:
        fail(m, BAD_TIME, block.operand, NOBODY, delay)
    else:
        m.transactions[index].block = block.next
        m.background += 1
        schedule(m, index, delay, CHANGE_RANK)
        if m.tracing:
            change = m.blocks[block.next]
            breakdown = log.FAILURE_DRAWN if change.operand else log.REPAIR_DRAWN
            kind = log.SHIFT_DRAWN if change.kind == SET_CHANNELS else breakdown
            note(m, kind, index, block.entity, delay)
    return False


@cold_kernel
def set_broken(m: Machine, block: Block, index: int) -> bool:
    server = m.servers[block.entity]
    server.broken = block.operand != 0
    server.failures += server.broken
    server.channels = 0 if server.broken else server.scheduled
    recount(m, server)
    if m.tracing:
        note(m, log.FAILED if server.broken else log.REPAIRED, NOBODY, block.entity, 0.0)
    return _go_on(m, block, index)


@cold_kernel
def set_channels(m: Machine, block: Block, index: int) -> bool:
    reschedule(m, block.entity, int(draw(m, block.operand)))
    return _go_on(m, block, index)


@cold_kernel
def _go_on(m: Machine, block: Block, index: int) -> bool:
    m.background -= 1
    m.transactions[index].block = block.next
    return True


@cold_kernel
def reschedule(m: Machine, entity: int, channels: int) -> None:
    server = m.servers[entity]
    server.scheduled, server.varies = channels, True
    server.most_channels = max(server.most_channels, channels)
    server.channels = 0 if server.broken else channels
    recount(m, server)
    if m.tracing:
        note(m, log.RESCHEDULED, NOBODY, entity, channels)


@cold_kernel
def adjust(m: Machine, block: Block, index: int) -> bool:
    """Evict or admit one transaction each time round, until the server fits its channels."""
    server = m.servers[block.entity]
    crowded = server.occupied.content > server.channels and server.in_service.last != NOBODY
    if crowded and block.operand != NO_PREEMPTION:
        evict(m, block.entity, block.operand, STOPPAGE)
    elif not admit(m, block.entity):
        m.transactions[index].block = block.next
        if server.calls_held:
            call_held(m, server)
    return True
