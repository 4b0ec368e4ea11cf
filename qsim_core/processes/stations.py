"""A station as processes see it. Each request for channels is a transaction of the engine."""

import sys
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from ..engine import log
from ..engine.blocks import enter, leave
from ..engine.capacity import reschedule
from ..engine.chains import unlink
from ..engine.future import cancel
from ..engine.log import note
from ..engine.queues import count_waiting, leave_queue, limit_patience
from ..engine.servers import admit, end_service, free_channels, register, seize, shrink
from ..engine.state import NO_INPUT, UNLIMITED
from ..engine.supplies import recycle
from ..errors import ModelError, real_number, whole_number
from ..randomness import Law
from ..schemes import Station
from ..schemes.parts import checked_priority
from ..schemes.traffic import CAUSES
from .conditions import Until
from .process import Command, Lost, Process
from .timers import owner_of

if TYPE_CHECKING:
    from .host import Host


class Resource:
    """Made by `sim.station`. `busy`, `waiting` and `channels` can be read at any time."""

    def __init__(self, host: "Host", station: Station, entity: int, entrance: int) -> None:
        self.host, self.station, self.name = host, station, station.name
        self.entity, self.entrance = entity, entrance
        self.server = host.m.servers[entity]
        self.has_mixed_sizes = False

    def __repr__(self) -> str:
        return f"<Station {self.name!r}: {self.busy} busy, {self.waiting} waiting>"

    @property
    def busy(self) -> int:
        return self.server.occupied.content

    @property
    def waiting(self) -> int:
        return self.server.queue.content

    @property
    def idle(self) -> int:
        """The channels that could be taken now."""
        return max(self.server.channels - self.busy, 0)

    @property
    def channels(self) -> int:
        """The channels on duty. Set it to add or withdraw some; busy ones finish first."""
        return self.server.scheduled

    @channels.setter
    def channels(self, count: int) -> None:
        if self.server.scheduled == UNLIMITED:
            raise ModelError(
                f"Station {self.name!r} has unlimited channels, so they cannot be set."
            )
        reschedule(self.host.m, self.entity, whole_number(count, f"{self.name!r}: channels", 0))
        self.admit_all()

    def serve(
        self,
        time: Law | float | None = None,
        *,
        units: int = 1,
        priority: int | None = None,
        patience: Law | float | None = None,
    ) -> Command:
        """Yield this to queue, be served for `time` (by default the station's own), and leave."""
        if time is None and self.station.service is None:
            raise ModelError(f"Station {self.name!r} has no service time, so serve(…) needs one.")
        claim = Claim(self, units, priority, patience)
        claim.open_ended, claim.time = False, time
        self.host.unyielded.append(claim)
        return claim

    def take(
        self, units: int = 1, *, priority: int | None = None, patience: Law | float | None = None
    ) -> Command:
        """Yield this to queue for channels, and hold them until `free` or the process's end."""
        claim = Claim(self, units, priority, patience)
        self.host.unyielded.append(claim)
        return claim

    def try_take(self, units: int = 1) -> bool:
        """Take channels only if they are free now, and say whether they were. Do not yield it."""
        claim = Claim(self, units, None, None)
        return self.idle >= claim.units and claim.begin(self.host.running("try_take"))

    def free(self, units: int | None = None) -> None:
        """Free what this process last took here, or that many channels. Do not yield it."""
        process = self.host.active
        holdings = process.holdings if process else []
        if units is None and holdings and holdings[-1].resource is self:
            return holdings[-1].release(True)
        mine = [claim for claim in holdings if claim.resource is self]
        if units is None and mine:
            return mine[-1].release(completed=True)
        held = sum(claim.units for claim in mine)
        units = whole_number(1 if units is None else units, f"{self.name!r}: free", 1)
        if units > held:
            if sys.exception() is not None and not held:
                return None  # a `finally` that runs after a refusal, or after the run is over
            raise ModelError(
                f"it frees {units} of {self.name!r} but holds {held}. Only the process that took "
                "a channel can free it, and serve() frees its own."
            )
        while units > 0:
            claim = mine.pop()
            units -= claim.units
            claim.release(completed=True) if units >= 0 else claim.keep_only(-units)
        return None

    def admit_all(self) -> None:
        self.host.attend()
        while admit(self.host.m, self.entity):
            self.host.attend()


class Claim(Command):
    """One request for a station's channels, from joining its queue to freeing them."""

    __slots__ = (
        *("resource", "units", "priority", "patience", "open_ended", "time", "index", "taker"),
        *("transaction", "held", "suspended", "dropped"),
    )

    def __init__(
        self, resource: Resource, units: int, priority: int | None, patience: Law | float | None
    ) -> None:
        self.resource, self.units, self.index = resource, 1, 0
        self.priority, self.patience, self.open_ended = priority, patience, True
        self.time: Law | float | None = None
        self.held = self.suspended = self.dropped = False
        if units != 1:
            self.units = whole_number(units, f"{resource.name!r}: units", 1, 10**9)
            resource.has_mixed_sizes = True
            if units > resource.server.most_channels:
                raise ModelError(
                    f"it asks for {units} channels of {resource.name!r}, which has only "
                    f"{resource.server.most_channels}, so it would wait for ever."
                )
        if priority is not None:
            self.priority = checked_priority(priority, f"{resource.name!r}: priority")

    def __repr__(self) -> str:
        return f"{'take' if self.open_ended else 'serve'}() of {self.resource.name!r}"

    def prepare(self, process: Process) -> None:
        resource, host = self.resource, process.host
        if self.index:
            raise ModelError(f"{self!r} was yielded twice. Call it afresh each time.")
        self.taker = process
        self.index = index = host.program.transaction(resource.entrance)
        host.behind[index] = self
        self.transaction = transaction = host.m.transactions[index]
        transaction.number, transaction.source = process.number, process.transaction.source
        transaction.priority = process.priority if self.priority is None else self.priority
        transaction.units, transaction.input, transaction.work = self.units, NO_INPUT, 0.0
        transaction.open_ended = transaction.has_work = self.open_ended
        time: Any = self.time
        if time is not None:
            if hasattr(time, "supply"):  # a law; isinstance is slow on an abstract class
                transaction.input = host.draws.input(time, "service", resource.name)
            if transaction.input == NO_INPUT:
                transaction.work, transaction.has_work = self._time(time, "service"), True

    def _time(self, time: Law | float, use: str) -> float:
        host, name = self.resource.host, self.resource.name
        if isinstance(time, Law):
            return host.draws.time(time, use, name, self.index)
        return host.scale.to_engine(real_number(time, f"the {use} time at {name!r}", least=0))

    def begin(self, process: Process) -> bool:
        self.prepare(process)
        resource, host, transaction = self.resource, process.host, self.transaction
        m = host.m
        while enter(m, resource.entity, self.index):
            host.attend()
            if transaction.block == m.lose_block:
                process.error = self._refusal()
                return True
        if transaction.queued and self.patience is not None:
            patience = self._time(self.patience, "own patience")
            limit_patience(m, resource.entity, self.index, patience)
        if m.needs:
            host.attend()
        if resource.has_mixed_sizes:
            resource.admit_all()  # a victim may have freed more than was needed
        return self.held

    def abort(self, process: Process) -> float | None:
        transaction, left = self.transaction, None
        if not self.open_ended and not self.dropped:
            if not transaction.queued:
                left = max(transaction.due - process.host.m.clock, 0.0)
            elif transaction.preempted or transaction.has_work:
                left = transaction.work
        self.release(completed=False)
        return left

    def granted(self) -> None:
        taker = self.taker
        if self.suspended:
            self.suspended = False
            taker.host.timers.release(owner_of(taker))
            return
        self.held = True
        taker.holdings.append(self)
        if taker.waiting_for is self:
            taker.host.wake(taker)

    def evicted(self) -> None:
        if not self.transaction.queued:
            self.dropped = True
        elif self.open_ended:
            self.suspended = True
            self.taker.host.timers.suspend(owner_of(self.taker), self.transaction.restarts)

    def returned(self) -> None:
        """The engine has served the claim, or turned it away."""
        taker, host = self.taker, self.taker.host
        if self.transaction.block != host.m.lose_block:
            self._forget()
        elif self.held:
            host.throw(taker if taker.alive else owner_of(taker), self._refusal())
            return
        else:
            taker.error = self._refusal()
        host.resume(taker)

    def release(self, completed: bool) -> None:
        resource, host, index = self.resource, self.taker.host, self.index
        m, server = host.m, resource.server
        if self.dropped:
            unlink(m, m.current, index)
        elif completed and not self.suspended:
            leave(m, m.blocks[server.leave_block], index)
        else:
            if m.tracing:
                note(m, log.WITHDRAWN, index, resource.entity, 0.0)
            if self.transaction.queued:
                leave_queue(m, server, index)
            else:
                if not self.open_ended:
                    cancel(m, index)
                end_service(m, server, index)
                free_channels(m, resource.entity, index)
        if self.suspended:
            host.timers.release(owner_of(self.taker))
        self._forget()

    def keep_only(self, units: int) -> None:
        self.units = units
        if self.suspended or self.dropped:
            self.transaction.units = units
            self.resource.server.least_units = 1
        else:
            shrink(self.resource.host.m, self.resource.server, self.index, units)
        self.resource.admit_all()

    def _refusal(self) -> Lost:
        lost = Lost(CAUSES[self.transaction.cause], self.resource.name)
        lost.tally = self.transaction.tally
        self._forget()
        return lost

    def _forget(self) -> None:
        host = self.taker.host
        if self.held:
            self.taker.holdings.remove(self)
        del host.behind[self.index]
        recycle(host.m, self.index)
        if self.resource.has_mixed_sizes:
            self.resource.admit_all()
        elif host.m.needs:
            host.attend()


class Together(Until):
    """Waits, holding nothing, until all the channels are free at once. It counts in each queue."""

    __slots__ = ("claims",)

    def __init__(self, needs: Mapping[Resource, int]) -> None:
        self.claims = [Claim(resource, units, None, None) for resource, units in needs.items()]
        sizes = tuple((claim.resource, claim.units) for claim in self.claims)
        super().__init__(lambda: all(resource.idle >= units for resource, units in sizes), sizes)

    def __repr__(self) -> str:
        return "sim.take_together(…)"

    def begin(self, process: Process) -> bool:
        m, at_once = process.host.m, super().begin(process)
        for claim in self.claims:
            claim.prepare(process)
            if at_once:
                enter(m, claim.resource.entity, claim.index)
            else:
                register(m, claim.resource.entity, claim.index)
                m.tallies[claim.transaction.tally].entries += 1
                self._count(claim, 1, log.QUEUED)
            process.host.attend()
        return at_once

    def come_true(self, process: Process) -> None:
        m = process.host.m
        for claim in self.claims:
            self._count(claim, -1, None)
            claim.transaction.never_waited = claim.transaction.joined == m.clock
            seize(m, claim.resource.entity, claim.index)
            process.host.attend()

    def abort(self, process: Process) -> None:
        super().abort(process)
        for claim in self.claims:
            self._count(claim, -1, log.WITHDRAWN)
            claim._forget()

    def _count(self, claim: Claim, by: int, kind: int | None) -> None:
        m = claim.resource.host.m
        count_waiting(m, claim.resource.server, claim.transaction, by)
        if m.tracing and kind is not None:
            note(m, kind, claim.index, claim.resource.entity, 0.0)
