"""Turns a Q-scheme into a program of blocks."""

from itertools import accumulate, count
from math import inf

from ..engine import kinds
from ..engine.program import EXIT
from ..engine.state import Option
from .builder import Builder
from .network import Network
from .routes import AmongStations, ByChance, BySource, FirstFree, Route, rules_in, ways


def translate(network: Network, builder: Builder) -> None:
    outline, m = network.outline, builder.program.machine
    names = [source.name for source in network.sources]
    m.has_loops = bool(outline.back_links)

    ranks = {place.name: rank for rank, place in enumerate(outline.release_order)}
    servers = [builder.station(station, ranks[station.name], names) for station in network.stations]
    for station, server in zip(network.stations, servers, strict=True):
        name = station.name
        m.blocks[server.leave_block].next = _route(builder, names, station.to, EXIT, "to", name)
        server.overflow_block = _route(
            builder, names, station.overflow, m.lose_block, "overflow", name
        )
        m.blocks[server.timeout_block].next = _route(
            builder, names, station.on_timeout, m.lose_block, "on_timeout", name
        )
    _connect_blocking(network, builder)

    ranks = {source.name: rank for rank, source in enumerate(outline.by_priority)}
    for source in network.sources:
        block = builder.source(source, ranks[source.name])
        m.blocks[block].next = _route(builder, names, source.to, EXIT, "to", source.name)


def _route(builder: Builder, sources: list[str], route: Route, way_out: int, *name: str) -> int:
    """The block at which the route starts. `name` names the streams of its tosses."""
    program, numbers = builder.program, count()

    def block(route: Route) -> int:
        if isinstance(route, AmongStations):
            kind = kinds.FIRST_FREE if isinstance(route, FirstFree) else kinds.SHORTEST_QUEUE
            return program.block(kind, options=[Option(block(name)) for name in route.names])
        if isinstance(route, BySource):
            blocks = {source: block(inner) for source, inner in route.routes}
            options = [Option(blocks.get(source, way_out)) for source in sources]
            return program.block(kinds.BY_SOURCE, options=options)
        if isinstance(route, ByChance):
            tosses = builder.tosses(*name, str(next(numbers)))
            inners, shares = zip(*(pair for pair in route.shares if pair[1] > 0), strict=True)
            bounds = [*accumulate(shares[:-1]), inf]
            options = list(map(Option, map(block, inners), bounds))
            return program.block(kinds.BY_CHANCE, operand=tosses, options=options)
        return way_out if route is None else builder.entrances[route]

    return block(route)


def _connect_blocking(network: Network, builder: Builder) -> None:
    """A request that may go to any of several full stations waits for them all, in one chain."""
    servers, position = builder.program.machine.servers, network.outline.position

    def leader(entity: int) -> int:
        while servers[entity].held_at != entity:
            entity = servers[entity].held_at
        return entity

    for station, server in zip(network.stations, servers, strict=True):
        server.calls_held |= server.blocks_upstream
        server.may_block = any(
            servers[position[way.to]].blocks_upstream for way in ways(station.to) if way.to
        )
        for rule in rules_in(station.to):
            if (
                isinstance(rule, AmongStations)
                and servers[position[rule.names[-1]]].blocks_upstream
            ):
                group = [position[name] for name in rule.names]
                for entity in group:
                    servers[leader(entity)].held_at = leader(group[0])
                    servers[entity].calls_held = True
    for entity, server in enumerate(servers):
        server.held_at = leader(entity)
        if server.held_at != entity:
            server.shares_held = servers[server.held_at].shares_held = True
