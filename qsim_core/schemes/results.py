"""The statistics of a run. Fields are counts and totals; means are derived from them."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import inf, nan

from ..engine.levels import reading
from ..engine.state import Machine, Server
from ..tables import Table, figure
from .network import Network
from .timescale import TimeScale


def _mean(total: float, count: float) -> float:
    return total / count if count > 0 else nan


@dataclass(frozen=True, slots=True)
class StationResult:
    """One station's queue and channels over the measured time."""

    measured_time: float
    channels: int | None
    entries: int  # requests admitted; a refused or returning preempted one is no entry
    zero_entries: int  # those of them that got a channel and have not waited
    max_queue: int
    queue_length: int  # at the end
    queue_area: float  # under l(t): the sum of all waits, unfinished ones included
    queue_nonempty_time: float
    channel_entries: int
    completed: int
    in_channels: int  # at the end
    occupied_time: float  # summed over the channels, as are the next two
    interrupted_time: float
    blocked_time: float
    preemptions: int
    lost_by_overflow: int
    lost_by_preemption: int

    @property
    def lost(self) -> int:
        return self.lost_by_overflow + self.lost_by_preemption

    @property
    def mean_queue(self) -> float:
        return _mean(self.queue_area, self.measured_time)

    @property
    def mean_queue_nonempty(self) -> float:
        """The mean length of the queue while it is not empty."""
        return _mean(self.queue_area, self.queue_nonempty_time)

    @property
    def mean_wait(self) -> float:
        return _mean(self.queue_area, self.entries)

    @property
    def mean_wait_nonzero(self) -> float:
        """The mean wait without zero entries."""
        return _mean(self.queue_area, self.entries - self.zero_entries)

    @property
    def mean_busy_channels(self) -> float:
        return _mean(self.occupied_time, self.measured_time)

    @property
    def utilization(self) -> float:
        """The share of channel time that was not free; 0 for unlimited channels."""
        return self.mean_busy_channels / (self.channels or inf)

    @property
    def free_time(self) -> float:
        if self.channels is None:
            return inf
        return self.channels * self.measured_time - self.occupied_time

    @property
    def busy_time(self) -> float:
        """Time spent serving requests that did not preempt another."""
        return max(self.occupied_time - self.interrupted_time - self.blocked_time, 0.0)


@dataclass(frozen=True, slots=True)
class SourceResult:
    """What became of one source's requests."""

    arrived: int
    served: int
    lost: int
    total_time_in_system: float  # of the served requests

    @property
    def mean_time_in_system(self) -> float:
        return _mean(self.total_time_in_system, self.served)


# Labels and attributes, for every view of a result. Lines of zeros are shown only where marked.
MODEL_LINES = (
    ("Arrived", "arrived"),
    ("Served", "served"),
    ("Lost", "lost"),
    ("Still inside", "in_system"),
    ("Mean time in the model", "mean_time_in_system"),
)
STATION_LINES = (
    ("Queue entries", "entries"),
    ("Zero entries", "zero_entries"),
    ("Maximum queue", "max_queue"),
    ("Area under l(t)", "queue_area"),
    ("Mean queue", "mean_queue"),
    ("Mean queue while not empty", "mean_queue_nonempty"),
    ("Mean wait", "mean_wait"),
    ("Mean wait without zero entries", "mean_wait_nonzero"),
    ("Channel entries", "channel_entries"),
    ("Utilisation", "utilization"),
    ("Time free", "free_time"),
    ("Time busy", "busy_time"),
)
RARE_STATION_LINES = (
    ("Time interrupted", "interrupted_time"),
    ("Time blocked", "blocked_time"),
    ("Lost by overflow", "lost_by_overflow"),
    ("Lost by preemption", "lost_by_preemption"),
)


@dataclass(frozen=True, slots=True, repr=False)
class Result:
    """The statistics from the end of the warm-up to `time`. A mean of nothing is nan."""

    time: float
    measured_time: float
    steps: int  # moves of the clock
    seed: int
    carried_over: int  # inside when the warm-up ended
    in_system: int
    sources: Mapping[str, SourceResult]
    stations: Mapping[str, StationResult]

    @property
    def arrived(self) -> int:
        return sum(source.arrived for source in self.sources.values())

    @property
    def served(self) -> int:
        return sum(source.served for source in self.sources.values())

    @property
    def lost(self) -> int:
        return sum(source.lost for source in self.sources.values())

    @property
    def lost_by_overflow(self) -> int:
        return sum(station.lost_by_overflow for station in self.stations.values())

    @property
    def lost_by_preemption(self) -> int:
        return sum(station.lost_by_preemption for station in self.stations.values())

    @property
    def mean_time_in_system(self) -> float:
        """Over the served requests; lost ones and those still inside do not count."""
        total = sum(source.total_time_in_system for source in self.sources.values())
        return _mean(total, self.served)

    @property
    def mean_in_system(self) -> float:
        """The time average of the number of requests inside."""
        total = sum(s.queue_area + s.occupied_time for s in self.stations.values())
        return _mean(total, self.measured_time)

    def station_lines(self) -> list[tuple[str, str]]:
        """The labels and attributes worth showing: rare ones only if they occurred."""
        return [*STATION_LINES] + [
            (label, attribute)
            for label, attribute in RARE_STATION_LINES
            if any(getattr(station, attribute) for station in self.stations.values())
        ]

    def tables(self) -> tuple[Table, Table]:
        """The model's statistics and the stations'."""
        model = [(label, figure(getattr(self, attribute))) for label, attribute in MODEL_LINES]
        stations = [
            (label, *(figure(getattr(station, attribute)) for station in self.stations.values()))
            for label, attribute in self.station_lines()
        ]
        return (
            Table((f"Model at t = {figure(self.time)}", ""), model, text_columns=(0,)),
            Table(("Station", *self.stations), stations, text_columns=(0,)),
        )

    def __repr__(self) -> str:
        return "\n\n".join(map(repr, self.tables()))

    def _repr_html_(self) -> str:
        return "".join(table._repr_html_() for table in self.tables())


def _read_station(
    server: Server, channels: int | None, scale: TimeScale, now: float, measured: float
) -> StationResult:
    queue, occupied = reading(server.queue, now), reading(server.occupied, now)
    return StationResult(
        measured_time=measured,
        channels=channels,
        entries=queue.entries,
        zero_entries=int(server.zero_entries),
        max_queue=queue.maximum,
        queue_length=queue.content,
        queue_area=scale.to_model(queue.area),
        queue_nonempty_time=scale.to_model(queue.nonempty_time),
        channel_entries=occupied.entries,
        completed=int(server.completed),
        in_channels=occupied.content,
        # Rounding in a long sum must not push a utilisation above 1.
        occupied_time=min(scale.to_model(occupied.area), occupied.maximum * measured),
        interrupted_time=scale.to_model(reading(server.interrupted, now).area),
        blocked_time=scale.to_model(reading(server.blocked, now).area),
        preemptions=int(server.preemptions),
        lost_by_overflow=int(server.lost_by_overflow),
        lost_by_preemption=int(server.lost_by_preemption),
    )


def read_result(network: Network, m: Machine, scale: TimeScale, now: float, seed: int) -> Result:
    measured = scale.to_model(now - m.measured_from)
    return Result(
        time=scale.to_model(now),
        measured_time=measured,
        steps=int(m.moves) + bool(now > m.clock),
        seed=seed,
        carried_over=int(m.carried_over),
        in_system=int(m.inside),
        sources={
            source.name: SourceResult(
                int(tally.arrived),
                int(tally.served),
                int(tally.lost),
                scale.to_model(tally.time_in_system),
            )
            for source, tally in zip(network.sources, m.generators, strict=False)
        },
        stations={
            station.name: _read_station(server, station.channels, scale, now, measured)
            for station, server in zip(network.stations, m.servers, strict=False)
        },
    )
