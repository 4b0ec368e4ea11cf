"""Stops a run that goes on without getting anywhere."""

from collections.abc import Callable
from math import inf

from ..engine import kinds
from ..engine.state import Machine
from ..errors import ModelError
from .builder import Builder
from .workload import End

MOST_BLOCKS_AT_ONE_MOMENT = 500_000
MOST_BLOCKS_WITHOUT_TRAFFIC = 3_000_000
MOST_SLICES_WITHOUT_COUNTING = 750  # some seconds, in either form


class _Stall:
    """Adds up the work done since something last changed."""

    def __init__(self) -> None:
        self._seen: object = None
        self._work = 0

    def length(self, seen: object, work: int) -> int:
        self._work = self._work + work if seen == self._seen else 0
        self._seen = seen
        return self._work


class Watchdog:
    """For a run with no end in time, `suspect` names what might keep it going, if anything."""

    def __init__(
        self, builder: Builder, suspect: Callable[[], str | None] | None, end: End
    ) -> None:
        self._builder, self._suspect, self._has_count = builder, suspect, end.count < inf
        self._clock, self._progress = _Stall(), _Stall()

    def check(self, m: Machine, blocks: int, share_done: float) -> None:
        traffic = int(m.born), int(m.inside)
        # A source's requests may all come at one moment, but there is an end to them.
        moment = float(m.clock), sum(g.left for g in m.generators) if m.hosted else traffic
        allowance = 10 * int(m.used) * max(int(m.server_count), 1)
        time = f"t = {self._builder.scale.to_model(m.clock):.12g}"
        if self._clock.length(moment, blocks) > MOST_BLOCKS_AT_ONE_MOMENT + allowance:
            raise ModelError(
                f"The clock is stuck at {time}: {self._culprit(m)} in zero time, without end. "
                "Put a delay above 0 into the loop."
            )
        if self._suspect is None or m.warming_up:
            return
        if self._has_count:
            if self._progress.length(share_done, 1) > MOST_SLICES_WITHOUT_COUNTING:
                raise ModelError(
                    f"The run would never stop: by {time} nothing has counted towards its end for "
                    "millions of events. See whether requests are all lost or never leave, or "
                    "give the run until=… as well."
                )
        elif self._progress.length(traffic, blocks) > MOST_BLOCKS_WITHOUT_TRAFFIC + allowance and (
            suspect := self._suspect()
        ):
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
