"""Exact results. An attribute has the name and meaning of the simulated one, if there is one."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from math import ceil, inf, log

import numpy as np

from ..errors import ModelError, whole_number
from ..tables import Table, attribute_table, figure
from .checks import MOST_STATES

NEGLIGIBLE = 1e-18


class Tabulated(ABC):
    """Shows its tables in a terminal and in a notebook."""

    @abstractmethod
    def tables(self) -> tuple[Table, ...]: ...

    def __repr__(self) -> str:
        return "\n\n".join(map(repr, self.tables()))

    def _repr_html_(self) -> str:
        return "".join(table._repr_html_() for table in self.tables())


@dataclass(frozen=True, repr=False)
class StateProbabilities(Tabulated):
    """The long-run probabilities of the states 0, 1, 2, …"""

    head: tuple[float, ...]
    tail_ratio: float = 0.0  # past the head, each state is this much as likely as the one before

    def probability(self, k: int) -> float:
        """p_k, for any k."""
        k, last = whole_number(k, "The state k", 0), len(self.head) - 1
        return self.head[k] if k <= last else self.head[last] * self.tail_ratio ** (k - last)

    @cached_property
    def probabilities(self) -> tuple[float, ...]:
        """p_0, p_1, … An endless list stops where the rest is negligible, or at MOST_STATES."""
        if not self.tail_ratio:
            return self.head
        more = min(ceil(log(NEGLIGIBLE) / log(self.tail_ratio)), MOST_STATES - len(self.head))
        return (*self.head, *(self.head[-1] * self.tail_ratio ** np.arange(1, more + 1)).tolist())

    @property
    def mean(self) -> float:
        """The mean number of the state."""
        last, ratio = len(self.head) - 1, self.tail_ratio
        tail = self.head[last] * ratio / (1 - ratio)
        return float(np.arange(last + 1) @ self.head) + tail * (last + 1 / (1 - ratio))

    def tables(self) -> tuple[Table, ...]:
        """Up to 20 states, from the first that is likely enough to matter."""
        p = np.array(self.probabilities)
        likely = np.flatnonzero(p >= 1e-4 * p.max())
        first, last = (0, len(p) - 1) if len(p) <= 20 else (int(likely[0]), int(likely[-1]))
        last = min(last, first + 19)
        rows = [(str(k), figure(p[k])) for k in range(first, last + 1)]
        if first > 0:
            rows.insert(0, (f"under {first}", figure(p[:first].sum())))
        if last < len(p) - 1:
            unlisted = p[-1] * self.tail_ratio / (1 - self.tail_ratio)
            rows.append((f"over {last}", figure(p[last + 1 :].sum() + unlisted)))
        return (Table(("State", "Probability"), rows),)


@dataclass(frozen=True, repr=False, kw_only=True)
class QueueResult(Tabulated):
    """One station in the steady state. Probabilities of a fate are shares of all arrivals."""

    channels: int | None
    arrival_rate: float  # lost requests included
    throughput: float  # served requests per unit of time
    mean_busy_channels: float
    mean_queue: float
    mean_wait: float  # of admitted requests, those that give up included
    mean_wait_nonzero: float
    mean_time_in_system: float  # of served requests
    wait_probability: float
    overflow_probability: float = 0.0
    balk_probability: float = 0.0
    abandon_probability: float = 0.0
    states: StateProbabilities | None = None  # None where two moments do not fix them

    @property
    def loss_probability(self) -> float:
        """The share of arrivals that are never served, whatever the cause."""
        return min(self.overflow_probability + self.balk_probability + self.abandon_probability, 1)

    @property
    def utilization(self) -> float:
        """The share of channel time that is not free; 0 for unlimited channels."""
        return min(self.mean_busy_channels / (self.channels or inf), 1.0)

    @property
    def mean_in_system(self) -> float:
        return self.mean_queue + self.mean_busy_channels

    @property
    def probabilities(self) -> tuple[float, ...]:
        """The shares of time with 0, 1, 2, … requests inside."""
        return self._known_states().probabilities

    def probability(self, k: int) -> float:
        """The share of time with k requests inside, for any k."""
        return self._known_states().probability(k)

    def _known_states(self) -> StateProbabilities:
        if self.states is None:
            raise ModelError(
                "The M/G/1 formulas give means only: two moments of the service time do not fix "
                "the state probabilities. Use mmn for exponential service, or simulate."
            )
        return self.states

    def tables(self) -> tuple[Table, ...]:
        return (side_by_side("Steady state", {"": self}),)


QUEUE_LINES = (
    ("Throughput", "throughput"),
    ("Loss probability", "loss_probability"),
    ("Wait probability", "wait_probability"),
    ("Utilisation", "utilization"),
    ("Mean busy channels", "mean_busy_channels"),
    ("Mean queue", "mean_queue"),
    ("Mean number inside", "mean_in_system"),
    ("Mean wait", "mean_wait"),
    ("Mean wait without zero entries", "mean_wait_nonzero"),
    ("Mean time inside", "mean_time_in_system"),
)
LOSS_LINES = (
    ("Lost by overflow", "overflow_probability"),
    ("Lost by balking", "balk_probability"),
    ("Lost by impatience", "abandon_probability"),
)


def side_by_side(title: str, columns: Mapping[str, QueueResult]) -> Table:
    results = columns.values()
    impatient = any(result.balk_probability or result.abandon_probability for result in results)
    return attribute_table(title, (*QUEUE_LINES, *(LOSS_LINES if impatient else ())), columns)


@dataclass(frozen=True, repr=False)
class PriorityResult(Tabulated):
    """One channel shared by classes of requests, the highest first."""

    classes: tuple[QueueResult, ...]
    total: QueueResult  # all classes together

    def tables(self) -> tuple[Table, ...]:
        columns = {f"classes[{index}]": result for index, result in enumerate(self.classes)}
        return (side_by_side("Steady state", {**columns, "total": self.total}),)


@dataclass(frozen=True, repr=False)
class NetworkResult(Tabulated):
    """A network. Its figures are per passage (per cycle, if closed); a station's are per visit."""

    stations: Mapping[str, QueueResult]
    visits: Mapping[str, float]
    throughput: float
    mean_in_system: float

    @property
    def mean_time_in_system(self) -> float:
        return self.mean_in_system / self.throughput

    def tables(self) -> tuple[Table, ...]:
        whole = [line for line in QUEUE_LINES if hasattr(self, line[1])]
        stations = side_by_side("Station", self.stations)
        visits = ("Visits", *map(figure, self.visits.values()))
        return (
            attribute_table("Network", whole, {"": self}),
            Table(stations.headings, [visits, *stations.rows], text_columns=(0,)),
        )
