"""The statistics of a whole run, and their tables."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from html import escape
from typing import TYPE_CHECKING

from ..errors import ModelError
from ..tables import Table, attribute_table, figure
from .figures import LevelResult, OwnFigures, SampleResult, Totals
from .loads import Overload
from .records import Records
from .traffic import StationResult, mean

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(frozen=True, slots=True)
class SourceResult:
    """What became of one source's requests."""

    arrived: int
    served: int
    lost_by: Mapping[str, float]  # by cause
    total_time_in_system: float  # of the served requests

    @property
    def lost(self) -> int:
        return int(sum(self.lost_by.values()))

    @property
    def loss_probability(self) -> float:
        return mean(self.lost, self.arrived)

    @property
    def mean_time_in_system(self) -> float:
        return mean(self.total_time_in_system, self.served)


# Labels and attributes, for every view of a result.
MODEL_LINES = (
    ("Arrived", "arrived"),
    ("Served", "served"),
    ("Lost", "lost"),
    ("Still inside", "in_system"),
    ("Mean time in the model", "mean_time_in_system"),
)
SOURCE_LINES = tuple(line for line in MODEL_LINES if line[1] != "in_system")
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
# Shown only if they are not all zero.
RARE_STATION_LINES = (
    ("Time interrupted", "interrupted_time"),
    ("Time blocked", "blocked_time"),
    ("Time broken", "broken_time"),
    ("Failures", "failures"),
    ("Sent elsewhere", "diverted"),
    ("Lost by overflow", "lost_by_overflow"),
    ("Lost by balking", "lost_by_balking"),
    ("Lost by time-out", "lost_by_timeout"),
    ("Lost by preemption", "lost_by_preemption"),
    ("Lost by stoppage", "lost_by_stoppage"),
)
LEVEL_LINES = (
    ("Time average", "mean"),
    ("Least", "minimum"),
    ("Most", "maximum"),
    ("Now", "value"),
)
SAMPLE_LINES = (
    ("Count", "count"),
    ("Mean", "mean"),
    ("Standard deviation", "sd"),
    ("Least", "minimum"),
    ("Most", "maximum"),
)


def _totals(title: str, totals: Mapping[str, float]) -> Table:
    return Table((title, ""), [(k, figure(v)) for k, v in totals.items()], text_columns=(0,))


@dataclass(frozen=True, slots=True, repr=False)
class Result:
    """The statistics from the end of the warm-up to `time`. A mean of nothing is nan."""

    time: float
    measured_time: float
    steps: int  # moves of the clock
    seed: int
    carried_over: int  # inside when the warm-up ended
    in_system: int
    mean_in_system: float  # the time average of the number inside
    sources: Mapping[str, SourceResult]
    stations: Mapping[str, StationResult]
    overloaded: Mapping[str, Overload]  # the stations that have no steady state
    own: OwnFigures
    records: Records | None = field(compare=False)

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
    def lost_by(self) -> Mapping[str, float]:
        """Losses by cause."""
        return Totals(sum((Counter(s.lost_by) for s in self.sources.values()), Counter[str]()))

    @property
    def lost_by_overflow(self) -> int:
        return int(self.lost_by["overflow"])

    @property
    def lost_by_preemption(self) -> int:
        return int(self.lost_by["preemption"])

    @property
    def loss_probability(self) -> float:
        return mean(self.lost, self.arrived)

    @property
    def throughput(self) -> float:
        return mean(self.served, self.measured_time)

    @property
    def mean_time_in_system(self) -> float:
        """Over the served requests; lost ones and those still inside do not count."""
        total = sum(source.total_time_in_system for source in self.sources.values())
        return mean(total, self.served)

    @property
    def counters(self) -> Mapping[str, float]:
        return self.own.counters

    @property
    def costs(self) -> Mapping[str, float]:
        return self.own.costs

    @property
    def total_cost(self) -> float:
        return sum(self.costs.values())

    @property
    def levels(self) -> Mapping[str, LevelResult]:
        return self.own.levels

    @property
    def samples(self) -> Mapping[str, SampleResult]:
        return self.own.samples

    @property
    def requests(self) -> "DataFrame":
        """One row per request. The run needs `records=True`."""
        return self._kept_records().requests()

    @property
    def visits(self) -> "DataFrame":
        """One row each time that a request came to a station. The run needs `records=True`."""
        return self._kept_records().visits()

    def _kept_records(self) -> Records:
        if self.records is None:
            raise ModelError(
                "This run kept no records of single requests. Run it with records=True."
            )
        return self.records

    def station_lines(self) -> list[tuple[str, str]]:
        """The labels and attributes worth showing: rare ones only if they occurred."""
        return [*STATION_LINES] + [
            (label, attribute)
            for label, attribute in RARE_STATION_LINES
            if any(getattr(station, attribute) for station in self.stations.values())
        ]

    def tables(self) -> list[Table]:
        """The statistics of the model, its sources, its stations, and any of its own."""
        return list(self._tables())

    def _tables(self) -> Iterator[Table]:
        yield attribute_table(f"Model at t = {figure(self.time)}", MODEL_LINES, {"": self})
        if len(self.sources) > 1:
            yield attribute_table("Source", SOURCE_LINES, self.sources)
        if self.lost > sum(station.lost for station in self.stations.values()):
            yield _totals("Lost by", self.lost_by)
        if self.stations:
            yield attribute_table("Station", self.station_lines(), self.stations)
        if self.counters:
            yield _totals("Counter", self.counters)
        if self.levels:
            yield attribute_table("Level", LEVEL_LINES, self.levels)
        if self.samples:
            yield attribute_table("Sample", SAMPLE_LINES, self.samples)
        if self.costs:
            yield _totals("Cost", {**self.costs, "In all": self.total_cost})

    @property
    def notes(self) -> list[str]:
        return [overload.sentence(name) for name, overload in self.overloaded.items()]

    def __repr__(self) -> str:
        return "\n\n".join([*self.notes, *map(repr, self.tables())])

    def _repr_html_(self) -> str:
        notes = [f'<p class="tex2jax_ignore"><b>{escape(note)}</b></p>' for note in self.notes]
        return "".join([*notes, *(table._repr_html_() for table in self.tables())])
