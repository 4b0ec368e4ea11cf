"""The statistics of one station. Fields are counts and totals; means are derived from them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import inf, nan
from typing import Any

from ..engine import state
from ..engine.levels import reading
from ..engine.state import Level, Machine, Tally
from .outline import Place
from .timescale import TimeScale

# By the engine's codes.
CAUSES = ("overflow", "balking", "timeout", "preemption", "stoppage")


def mean(total: float, count: float) -> float:
    return total / count if count > 0 else nan


@dataclass(frozen=True, slots=True)
class Traffic:
    """What requests did at a station over the measured time: all of them, or one source's."""

    measured_time: float
    channel_time: float  # the channels' time on duty, summed
    entries: int  # requests admitted; a refused or returning preempted one is no entry
    zero_entries: int  # those of them that got a channel and have not waited
    max_queue: int
    queue_length: int  # at the end
    queue_area: float  # under l(t): the sum of all waits, unfinished ones included
    queue_nonempty_time: float
    channel_entries: int
    completed: int
    in_channels: int  # at the end
    occupied_time: float  # summed over the channels
    preemptions: int  # services cut off, by a request or by a stoppage
    overflowed: int  # this and the next two: whether lost or sent elsewhere
    balked: int
    timed_out: int
    diverted: int  # turned away, but not lost for it
    lost_by_overflow: int
    lost_by_balking: int
    lost_by_timeout: int
    lost_by_preemption: int
    lost_by_stoppage: int  # a breakdown, or the end of a shift

    @property
    def lost_by(self) -> dict[str, int]:
        return {cause: getattr(self, f"lost_by_{cause}") for cause in CAUSES}

    @property
    def lost(self) -> int:
        return sum(self.lost_by.values())

    @property
    def arrived(self) -> int:
        """Requests that came to the station, admitted or not."""
        return self.entries + self.overflowed + self.balked

    @property
    def loss_probability(self) -> float:
        """The share of those that came which the station turned away unserved."""
        return mean(self.lost + self.diverted, self.arrived)

    @property
    def throughput(self) -> float:
        return mean(self.completed, self.measured_time)

    @property
    def mean_queue(self) -> float:
        return mean(self.queue_area, self.measured_time)

    @property
    def mean_queue_nonempty(self) -> float:
        """The mean length of the queue while it is not empty."""
        return mean(self.queue_area, self.queue_nonempty_time)

    @property
    def mean_wait(self) -> float:
        return mean(self.queue_area, self.entries)

    @property
    def mean_wait_nonzero(self) -> float:
        """The mean wait without zero entries."""
        return mean(self.queue_area, self.entries - self.zero_entries)

    @property
    def mean_busy_channels(self) -> float:
        return mean(self.occupied_time, self.measured_time)

    @property
    def mean_in_system(self) -> float:
        """The time average of the number at the station, waiting or in service."""
        return self.mean_queue + self.mean_busy_channels

    @property
    def utilization(self) -> float:
        """The share of channel time for which requests held channels; 0 for unlimited channels."""
        return mean(self.occupied_time, self.channel_time)


@dataclass(frozen=True, slots=True)
class StationResult(Traffic):
    """One station's queue and channels. `by_source[name]` is the part of one source's requests."""

    channels: int | None
    places: int | None
    interrupted_time: float  # summed over the channels, as are the next two
    blocked_time: float
    broken_time: float
    failures: int
    by_source: Mapping[str, Traffic]

    @property
    def free_time(self) -> float:
        return max(self.channel_time - self.occupied_time - self.broken_time, 0.0)

    @property
    def busy_time(self) -> float:
        """Time spent serving requests that did not preempt another."""
        return max(self.occupied_time - self.interrupted_time - self.blocked_time, 0.0)

    @property
    def load(self) -> float:
        """The work admitted, finished or not, over the channel time that there was for it."""
        work = self.entries * mean(self.occupied_time, self.channel_entries)
        return mean(work, self.channel_time - self.broken_time)


def read_station(
    m: Machine, entity: int, place: Place, classes: Iterable[str], scale: TimeScale, now: float
) -> StationResult:
    server = m.servers[entity]
    measured = scale.to_model(now - m.measured_from)

    def area(level: Level) -> float:
        return scale.to_model(reading(level, now).area) if level.maximum else 0.0

    channel_time = inf if place.channels is None else area(server.duty)

    def traffic(tallies: Sequence[Tally], waiting: Level, serving: Level) -> tuple[Any, ...]:
        queue = reading(waiting, now)
        counts = [
            (
                t.entries,
                t.zero_entries,
                t.channel_entries,
                t.completed,
                t.preemptions,
                *t.refused,
                *t.lost,
            )
            for t in tallies
        ]
        entries, zeros, served, completed, cut_off, *by_cause = (
            int(sum(column)) for column in zip(*counts or [(0,) * 15], strict=True)
        )
        refused, lost = by_cause[: state.CAUSES], by_cause[state.CAUSES :]
        return (
            *(measured, channel_time, entries, zeros, queue.maximum, queue.content),
            *(scale.to_model(queue.area), scale.to_model(queue.nonempty_time)),
            *(served, completed, int(serving.content)),
            min(area(serving), channel_time),  # rounding must not push a utilisation above 1
            cut_off,
            *refused[: state.PREEMPTION],
            sum(refused) - sum(lost),
            *lost,
        )

    tallies = [m.tallies[source * m.server_count + entity] for source in range(m.generator_count)]
    total = traffic(tallies, server.queue, server.occupied)
    down = reading(server.down, now)
    fields: tuple[Any, ...] = (
        *total,
        *(place.channels, place.places, area(server.interrupted), area(server.blocked)),
        scale.to_model(down.nonempty_time if place.channels is None else down.area),
        int(server.failures),
        {
            name: Traffic(*(total if len(tallies) == 1 else traffic([t], t.queue, t.occupied)))
            for name, t in zip(classes, tallies, strict=True)
        },
    )
    return StationResult(*fields)
