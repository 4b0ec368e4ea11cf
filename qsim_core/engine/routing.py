"""Choosing the next server, and waiting in a channel until it has room."""

from . import log
from .chains import link, unlink
from .kernel import cold_kernel, kernel
from .kinds import BY_CHANCE, ENTER, FIRST_FREE
from .levels import shift
from .log import note
from .servers import can_preempt
from .state import MAY_BE_DEADLOCKED, NOBODY, UNLIMITED, Block, Machine, Server
from .supplies import draw

NO_SERVER = -1


@kernel
def branch(m: Machine, target: int, index: int) -> int:
    """Follow routes by chance and by source, from the block `target` to one of another kind."""
    while m.blocks[target].kind >= BY_CHANCE:
        block = m.blocks[target]
        line = 0
        if block.kind == BY_CHANCE:
            u = draw(m, block.operand)
            while u >= m.options[block.first_option + line].share:
                line += 1
        else:
            line = m.transactions[index].source
        target = m.options[block.first_option + line].block
    return target


@kernel
def has_room(m: Machine, server: Server, index: int) -> bool:
    return (
        server.occupied.content < server.channels
        or server.queue.content < server.places
        or can_preempt(m, server, index)
    )


@cold_kernel
def pick(m: Machine, block: Block, index: int) -> int:
    """The first ENTER block with a free channel, else the best with room, else the last."""
    best, least = m.options[block.first_option + block.option_count - 1].block, UNLIMITED
    for line in range(block.option_count):
        candidate = m.options[block.first_option + line].block
        server = m.servers[m.blocks[candidate].entity]
        if server.occupied.content < server.channels:
            return candidate
        length = 0 if block.kind == FIRST_FREE else server.queue.content
        if length < least and has_room(m, server, index):
            best, least = candidate, length
    return best


@cold_kernel
def obstacle(m: Machine, entity: int, target: int, index: int) -> int:
    """The server that keeps a transaction from leaving `entity` for `target`, or NO_SERVER."""
    block = m.blocks[target]
    if block.kind >= FIRST_FREE:
        block = m.blocks[pick(m, block, index)]
    # A transaction that returns to the same server fits into the room that it makes itself.
    if block.kind != ENTER or block.entity == entity:
        return NO_SERVER
    server = m.servers[block.entity]
    return block.entity if server.blocks_upstream and not has_room(m, server, index) else NO_SERVER


@cold_kernel
def hold(m: Machine, entity: int, ahead: int, index: int) -> None:
    """Keep a served transaction in its channel until the server `ahead` has room."""
    transaction, server, full = m.transactions[index], m.servers[entity], m.servers[ahead]
    shift(server.blocked, m.clock, 1)
    link(m, m.servers[full.held_at].held_upstream, index, transaction.was_blocked)
    transaction.was_blocked = True
    if m.tracing:
        note(m, log.BLOCKED, index, entity, 0.0)
    server.blocked_by = ahead
    if m.has_loops:
        # A line of jams that ends at a working server will clear.
        for _ in range(m.server_count):
            if not is_jammed(server):
                return
            server = m.servers[server.blocked_by]
        m.needs |= MAY_BE_DEADLOCKED


@kernel
def is_jammed(server: Server) -> bool:
    return server.blocked.content >= server.most_channels


@cold_kernel
def call_held(m: Machine, server: Server) -> None:
    """Let the first transaction held upstream that has room now try again."""
    chain = m.servers[server.held_at].held_upstream
    index = chain.first
    while index != NOBODY:
        transaction = m.transactions[index]
        upstream = m.blocks[transaction.block].entity
        if obstacle(m, upstream, transaction.target, index) == NO_SERVER:
            unlink(m, chain, index)
            shift(m.servers[upstream].blocked, m.clock, -1)
            link(m, m.current, index, False)
            return
        index = transaction.next if server.shares_held else NOBODY
