"""A process's requests for channels. Each is a transaction of the engine."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from ..engine import log
from ..engine.blocks import enter, leave
from ..engine.chains import unlink
from ..engine.future import cancel
from ..engine.log import note
from ..engine.queues import count_waiting, leave_queue, limit_patience
from ..engine.servers import end_service, free_channels, register, seize, shrink
from ..errors import ModelError
from ..randomness import Law
from ..schemes.traffic import CAUSES
from .conditions import Until
from .process import Command, Lost, Process
from .timers import owner_of

if TYPE_CHECKING:
    from .stations import Resource


class Claim(Command):
    """One request for a station's channels, from joining its queue to freeing them."""

    __slots__ = (
        *("resource", "index", "transaction", "priority", "patience", "is_fresh", "taker"),
        *("held", "suspended", "dropped"),
    )
    taker: Process

    def __init__(self, resource: "Resource") -> None:
        host = resource.host
        self.resource, self.index = resource, host.program.transaction(resource.entrance)
        self.transaction = host.m.transactions[self.index]
        host.behind[self.index] = self
        self.priority: int | None = None
        self.patience: Law | float | None = None
        self.is_fresh = self.held = self.suspended = self.dropped = False

    def __repr__(self) -> str:
        return f"{'take' if self.transaction.open_ended else 'serve'}() of {self.resource.name!r}"

    @property
    def units(self) -> int:
        return self.transaction.units

    def assign(self, process: Process) -> None:
        if not self.is_fresh:
            raise ModelError(f"{self!r} was yielded twice. Call it afresh each time.")
        self.is_fresh, self.taker, transaction = False, process, self.transaction
        transaction.number, transaction.source = process.number, process.transaction.source
        transaction.priority = process.priority if self.priority is None else self.priority
        transaction.block = self.resource.entrance

    def begin(self, process: Process) -> bool:
        self.assign(process)
        resource, host, transaction = self.resource, process.host, self.transaction
        m = host.m
        while enter(m, resource.entity, self.index):
            host.attend()
            if transaction.block == m.lose_block:
                process.error = self._refusal()
                return True
        if transaction.queued and self.patience is not None:
            patience = resource.time(self.patience, "own patience")
            limit_patience(m, resource.entity, self.index, patience)
        if m.needs:
            host.attend()
        if resource.has_mixed_sizes:
            self._note_size()
            resource.admit_all()  # a victim may have freed more than was needed
        return self.held

    def abort(self, process: Process) -> float | None:
        transaction, left = self.transaction, None
        if not self.transaction.open_ended and not self.dropped:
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

    def _note_size(self) -> None:
        resource = self.resource
        if resource.has_mixed_sizes and self.transaction.queued:
            resource.host.queues_by_size[resource.entity].add(self.index, self.transaction)

    def evicted(self) -> None:
        self._note_size()
        if not self.transaction.queued:
            self.dropped = True
        elif self.transaction.open_ended:
            self.suspended = True
            self.taker.host.timers.suspend(owner_of(self.taker), self.transaction.restarts)

    def returned(self) -> None:
        """The engine has served the claim, or turned it away."""
        taker, host = self.taker, self.taker.host
        if self.transaction.block != host.m.lose_block:
            self.retire()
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
                if not self.transaction.open_ended:
                    cancel(m, index)
                end_service(m, server, index)
                free_channels(m, resource.entity, index)
        if self.suspended:
            host.timers.release(owner_of(self.taker))
        self.retire()

    def keep_only(self, units: int) -> None:
        if self.suspended or self.dropped:
            self.transaction.units = units
            self._note_size()
        else:
            shrink(self.resource.host.m, self.resource.server, self.index, units)
        self.resource.admit_all()

    def _refusal(self) -> Lost:
        lost = Lost(CAUSES[self.transaction.cause], self.resource.name)
        lost.tally = self.transaction.tally
        self.retire()
        return lost

    def retire(self) -> None:
        resource = self.resource
        if self.held:
            self.taker.holdings.remove(self)
        self.held = self.suspended = self.dropped = False
        resource.spare_claims.append(self)
        if resource.has_mixed_sizes:
            resource.admit_all()
        elif resource.host.m.needs:
            resource.host.attend()


class Together(Until):
    """Waits, holding nothing, until all the channels are free at once. It counts in each queue."""

    __slots__ = ("claims",)

    def __init__(self, needs: Mapping["Resource", int]) -> None:
        self.claims = []
        for resource, units in needs.items():
            self.claims.append(resource.claim(units, None, None))
            resource.host.unyielded.pop()
        sizes = tuple((claim.resource, claim.units) for claim in self.claims)
        super().__init__(lambda: all(resource.idle >= units for resource, units in sizes), sizes)

    def __repr__(self) -> str:
        return "sim.take_together(…)"

    def begin(self, process: Process) -> bool:
        m, at_once = process.host.m, super().begin(process)
        for claim in self.claims:
            claim.assign(process)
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
            claim.retire()

    def _count(self, claim: Claim, by: int, kind: int | None) -> None:
        m = claim.resource.host.m
        count_waiting(m, claim.resource.server, claim.transaction, by)
        if m.tracing and kind is not None:
            note(m, kind, claim.index, claim.resource.entity, 0.0)
