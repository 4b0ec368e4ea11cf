"""Turns a Q-scheme into a program of blocks, and the engine's faults back into its terms."""

from math import isnan

from ..engine import state
from ..engine.blocks import ENTER, GENERATE, LEAVE, TERMINATE
from ..engine.program import Program, Supply
from ..engine.state import UNLIMITED, Block, Generator, Machine, Server
from ..randomness import Constant, Law
from .network import Network, arrows
from .timescale import TimeScale

PREEMPTION = {
    None: state.NO_PREEMPTION,
    "resume": state.RESUME,
    "restart": state.RESTART,
    "drop": state.DROP,
}


def _or_unlimited(count: int | None) -> int:
    return UNLIMITED if count is None else count


def _supply(law: Law, scale: TimeScale, seed: int, *name: str) -> Supply:
    draw = law.supply(seed, *name)
    if len(law.exact_values):
        return lambda size: scale.exact(draw(size))
    return draw if scale.units == 1 else lambda size: draw(size) * scale.units


def translate(network: Network, scale: TimeScale, seed: int) -> Program:
    """Block 0 is the way out. Station i is blocks 2i + 1 (ENTER) and 2i + 2 (LEAVE)."""
    program = Program(blocks=[Block(TERMINATE)])

    def entrance(name: str | None) -> int:
        return 0 if name is None else 2 * network.position[name] + 1

    ranks = {station.name: rank for rank, station in enumerate(reversed(network.upstream_first))}
    for entity, station in enumerate(network.stations):
        leave = entrance(station.name) + 1
        program.blocks += [Block(ENTER, entity, leave), Block(LEAVE, entity, entrance(station.to))]
        program.servers.append(
            Server(
                channels=_or_unlimited(station.channels),
                places=_or_unlimited(station.places),
                rank=ranks[station.name],
                input=len(program.supplies),
                input_per_source=not isinstance(station.service, Law),
                blocks_upstream=station.when_full == "block",
                preemption=PREEMPTION[station.preempt],
                leave_block=leave,
            )
        )
        if isinstance(station.service, Law):
            program.supplies.append(_supply(station.service, scale, seed, "service", station.name))
            continue
        for source in network.sources:
            law = station.service.get(source.name, Constant(0))  # absent only if never drawn
            program.supplies.append(_supply(law, scale, seed, "service", station.name, source.name))

    ranks = {source.name: rank for rank, source in enumerate(network.by_priority, len(ranks))}
    for entity, source in enumerate(network.sources):
        program.blocks.append(Block(GENERATE, entity, entrance(source.to)))
        program.generators.append(
            Generator(
                left=_or_unlimited(source.limit),
                rank=ranks[source.name],
                priority=source.priority,
                input=len(program.supplies),
            )
        )
        program.supplies.append(_supply(source.interval, scale, seed, "interval", source.name))
    return program


def explain_fault(network: Network, scale: TimeScale, m: Machine) -> str:
    when = f"at t = {scale.to_model(m.clock):.12g}"
    if m.fault == state.TOO_MANY_TRANSACTIONS:
        servers = m.servers[: m.server_count]
        crowds = [server.queue.content + server.occupied.content for server in servers]
        crowded = network.stations[crowds.index(max(crowds))]
        return (
            f"The model reached the limit of {state.MAX_TRANSACTIONS:,} requests inside {when}; "
            f"{max(crowds):,} are at station {crowded.name!r}. They arrive faster than they leave. "
            "Shorten the run, serve them faster, or bound the queue with places=…."
        )

    def negative(part: str, what: str, law: Law) -> str:
        return (
            f"{part} drew a negative {what}, {scale.to_model(m.fault_value):.4g}, from {law!r} "
            f"{when}. Use a law that cannot go below 0, such as Erlang or Uniform, or a smaller sd."
        )

    if m.fault == state.BAD_INTERVAL:
        source = network.sources[m.fault_entity]
        return negative(f"Source {source.name!r}", "interval", source.interval)

    station = network.stations[m.fault_entity]
    if m.fault == state.DEADLOCK:
        return (
            f"Deadlock {when}: every channel in {arrows(network.route(station.name))} holds a "
            "request that waits for room at the next station. Add waiting places, admit fewer "
            "requests, or use when_full='lose'."
        )
    request = m.transactions[m.fault_transaction]
    law = station.service_for(network.sources[request.source].name)
    if isnan(m.fault_value):
        return (
            f"Station {station.name!r} ran out of service times {when}: request #{request.number} "
            f"needs one more than {law!r} has. Add values, or stop the run earlier."
        )
    return negative(f"Station {station.name!r}", "service time", law)
