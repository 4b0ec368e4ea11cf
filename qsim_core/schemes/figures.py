"""The statistics that a process model keeps for itself."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ..errors import ModelError


@dataclass(frozen=True, slots=True)
class LevelResult:
    """A quantity that changes in time. `mean` is its time average."""

    value: float  # at the end
    minimum: float
    maximum: float
    area: float
    mean: float


@dataclass(frozen=True, slots=True)
class SampleResult:
    """Observed values. `values` holds them only if the run was asked for records."""

    count: int
    mean: float
    sd: float
    minimum: float
    maximum: float
    values: tuple[float, ...] = field(repr=False)


class Totals(dict[str, float]):
    """Totals by name. What never happened in a run is 0."""

    def __missing__(self, name: str) -> float:
        for known in self:
            if _letters(known) == _letters(name):
                raise ModelError(f"There is no total called {name!r}. Did you mean {known!r}?")
        return 0

    def add(self, name: str, amount: float) -> None:
        self[name] = self.get(name, 0) + amount


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, str(name))).casefold()


@dataclass(frozen=True, slots=True)
class OwnFigures:
    counters: Mapping[str, float] = field(default_factory=dict)
    costs: Mapping[str, float] = field(default_factory=dict)
    levels: Mapping[str, LevelResult] = field(default_factory=dict)
    samples: Mapping[str, SampleResult] = field(default_factory=dict)
