"""Stops a run that goes on without getting anywhere."""

from collections.abc import Callable

from ..engine import kinds
from ..engine.state import Machine
from ..errors import ModelError
from .builder import Builder

MOST_BLOCKS_AT_ONE_MOMENT = 500_000
MOST_BLOCKS_WITHOUT_TRAFFIC = 3_000_000


class Watchdog:
    """`suspect` names what might keep a run with no end going for ever, if anything."""

    def __init__(self, builder: Builder, suspect: Callable[[], str | None]) -> None:
        self._builder, self._suspect = builder, suspect
        self._moment: object = None
        self._traffic: object = None
        self._at_this_moment = self._without_traffic = 0

    def check(self, m: Machine, blocks: int) -> None:
        traffic = int(m.born), int(m.inside)
        # A source's requests may all come at one moment, but there is an end to them.
        moment = float(m.clock), sum(g.left for g in m.generators) if m.hosted else traffic
        self._at_this_moment = self._at_this_moment + blocks if moment == self._moment else 0
        self._without_traffic = self._without_traffic + blocks if traffic == self._traffic else 0
        self._moment, self._traffic = moment, traffic

        allowance = 10 * int(m.used) * max(int(m.server_count), 1)
        time = f"t = {self._builder.scale.to_model(m.clock):.12g}"
        if self._at_this_moment > MOST_BLOCKS_AT_ONE_MOMENT + allowance:
            raise ModelError(
                f"The clock is stuck at {time}: {self._culprit(m)} in zero time, without end. "
                "Put a delay above 0 into the loop."
            )
        too_long = self._without_traffic > MOST_BLOCKS_WITHOUT_TRAFFIC + allowance
        if too_long and (suspect := self._suspect()):
            raise ModelError(
                f"The run would never stop: by {time} nothing has arrived or left for millions of "
                f"events, because {suspect}. Give the run an end with until=…."
            )

    def _culprit(self, m: Machine) -> str:
        if m.hosted:
            return f"{m.host.last_running!r} goes round"  # type: ignore[attr-defined]
        block = m.blocks[m.transactions[m.active].block]
        entity = block.entity
        if block.kind not in (kinds.ENTER, kinds.LEAVE, kinds.TIME_OUT):
            entity = max(range(m.server_count), key=lambda e: m.servers[e].queue.since)
        return f"requests go round a loop through station {self._builder.station_names[entity]!r}"
