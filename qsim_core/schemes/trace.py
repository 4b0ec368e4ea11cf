"""A trace is plain data: what happened at each stop of the clock, and the state after it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from ..tables import Table
from .cast import Cast
from .event_table import EventTable
from .outline import Outline
from .results import Result
from .timescale import TimeScale

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from ..widgets import Stepper

Kind = Literal[
    "arrived",  # at the source `part`
    "interval drawn",  # value: the time to that source's next request
    "queued",
    "patience drawn",  # value: the longest that it will wait
    "started",  # value: the service time
    "resumed",  # value: the service time still to give
    "finished",
    "blocked",
    "unblocked",
    "preempted",  # value: the service time that was left
    "halted",  # by a breakdown or the end of a shift; value as above
    # A station turns a request away. "lost" follows, unless it has somewhere else to go.
    "overflowed",
    "balked",
    "timed out",
    "dropped",  # after it was preempted or halted
    "lost",
    "departed",  # value: the time in the model
    "change drawn",  # value: the time to the station's next failure, repair or shift
    "failed",
    "repaired",
    "rescheduled",  # value: the number of channels
    "warmed up",
    # Of processes only.
    "took",
    "retook",
    "freed",
    "withdrawn",
    "waiting",  # value: for how long
    "woke",
    "wait cut",
]


class Event(NamedTuple):
    """A primary or an auxiliary event.

    Requests are numbered from 1 as they arrive. A process that is no request has a number below 0.
    """

    kind: Kind
    request: int
    part: str
    value: float
    channel: int  # from 1; 0 where no channel is involved
    source: str  # of the request
    cause: str = ""  # of a loss; or what a change is: "shift", "failure" or "repair"


class Timer(NamedTuple):
    """A pending time-out, change of capacity, or wait of a process, and the event that set it."""

    set_by: Event
    due: float


class Service(NamedTuple):
    """A request in a channel."""

    request: int
    state: Literal["busy", "interrupted", "blocked"]
    due: float | None  # None while blocked, or held by a process with no timer
    serial: int  # of two that end together, the lower goes first


class StationState(NamedTuple):
    """A long queue or a large pool is described by its first few members."""

    waiting: tuple[int, ...]  # from the head
    channels: tuple[Service | None, ...]
    nearest: Service | None  # the service that ends first, in any channel
    on_duty: int | None  # channels; None is unlimited
    broken: bool


class Row(NamedTuple):
    time: float
    events: tuple[Event, ...]
    next_arrivals: Mapping[str, float | None]  # None once a source has stopped
    stations: Mapping[str, StationState]
    timers: tuple[Timer, ...]  # the nearest few
    result: Result  # the statistics so far


@dataclass(frozen=True, repr=False, eq=False)
class Trace:
    """Made by a model's `trace`. As a cell's value in a notebook it appears as the stepper."""

    outline: Outline
    rows: tuple[Row, ...]
    step: float | None
    warmup: float
    scale: TimeScale

    @property
    def result(self) -> Result:
        return self.rows[-1].result

    @cached_property
    def event_table(self) -> EventTable:
        """The course's columns (t, τ_arr, l, τ_serv, f, T−t) as numbers."""
        return EventTable(self)

    @cached_property
    def cast(self) -> Cast:
        """What sentences and drawings call the processes and the timers."""
        return Cast(self.outline, self.rows)

    def table(self) -> Table:
        """The event table, with what happened in each row."""
        return self.event_table.table()

    def stepper(self, predict: bool = False) -> "Stepper":
        """The widget. With `predict`, the reader fills in each row before seeing it."""
        # Imported here because views depend on traces, and a script needs no widget library.
        from ..widgets import Stepper

        return Stepper(self, predict=predict)

    def draw(self, *, russian: bool = False, captions: bool = True) -> "Figure":
        """As `Scheme.draw`. A process model's arrows are the ways that its requests went."""
        from ..plots import scheme_figure

        return scheme_figure(self.outline, russian, captions)

    def __str__(self) -> str:
        return str(self.table())

    def __repr__(self) -> str:
        return repr(self.table())

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return self.stepper()._repr_mimebundle_(**options)
