"""Finds servers that block one another for good. The driver asks only when a kernel suspects it."""

from collections import defaultdict

from .chains import members
from .kinds import ENTER
from .queues import waiting_at
from .routing import is_jammed
from .state import Machine


def deadlocked(m: Machine) -> list[int]:
    """The servers whose every channel holds a transaction that can only go to another of them."""
    servers = m.servers[: m.server_count]
    waiting_for: dict[int, set[int]] = defaultdict(set)
    for server in servers:
        for held in members(m, server.held_upstream):
            block = m.blocks[held.target]
            options = m.options[block.first_option : block.first_option + block.option_count]
            for way in [block] if block.kind == ENTER else [m.blocks[o.block] for o in options]:
                waiting_for[int(way.entity)].add(int(m.blocks[held.block].entity))

    # Time-outs make room in a queue even while its channels are stuck.
    stuck = {
        entity
        for entity, server in enumerate(servers)
        if is_jammed(server) and not any(waiter.impatient for waiter in waiting_at(m, server))
    }
    moving = [entity for entity in waiting_for if entity not in stuck]
    while moving:
        released = waiting_for[moving.pop()] & stuck
        stuck -= released
        moving += released
    return sorted(stuck)
