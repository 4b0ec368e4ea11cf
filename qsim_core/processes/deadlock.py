"""Finds processes that hold what the others wait for."""

from collections import Counter

from ..errors import ModelError
from .claims import Claim, Together
from .host import Host
from .process import Process
from .stations import Resource


def _wanted(process: Process) -> list[Claim]:
    """What the process waits for with no time limit."""
    command = process.waiting_for
    if process.parent is not None:
        return []
    if isinstance(command, Claim) and command.transaction.queued:
        return [] if command.transaction.impatient else [command]
    return command.claims if isinstance(command, Together) else []


def check_no_deadlock(host: Host) -> None:
    holders = [p for p in host.behind.values() if isinstance(p, Process) and p.holdings]
    stuck = [process for process in holders if _wanted(process)]
    while stuck:
        locked = Counter[Resource]()
        for claim in (claim for process in stuck for claim in process.holdings):
            locked[claim.resource] += 0 if claim.suspended else claim.units
        still = [
            process
            for process in stuck
            if any(
                claim.units > claim.resource.server.most_channels - locked[claim.resource]
                for claim in _wanted(process)
            )
        ]
        if len(still) == len(stuck):
            raise ModelError(_explain(host, stuck))
        stuck = still


def _explain(host: Host, stuck: list[Process]) -> str:
    since = max(claim.transaction.joined for process in stuck for claim in _wanted(process))
    cases = [
        f"{process!r} holds {process.holdings[-1].resource.name!r} and waits for "
        f"{_wanted(process)[0].resource.name!r}"
        for process in stuck[:4]
    ]
    return (
        f"Deadlock since t = {host.scale.to_model(since):.12g}: {'; '.join(cases)}. Free one "
        "station before asking for the next, or use sim.take_together. To spend time at a station "
        "that it has taken, a process yields just the time. trace() shows how this arose."
    )
