"""A process model's own counters, time averages, samples and costs. A warm-up resets them all."""

from collections import defaultdict
from copy import copy
from math import inf, nan, sqrt

from ..engine import state
from ..engine.levels import restart, shift
from ..errors import plain_value, real_number
from ..schemes.figures import LevelResult, OwnFigures, SampleResult, Totals
from ..schemes.timescale import TimeScale
from ..schemes.traffic import mean


def as_number(value: object, what: str) -> float:
    """A Python number. Whole ones stay whole, and True is 1."""
    value = plain_value(value)
    return int(value) if isinstance(value, int) else real_number(value, what)


class Level:
    """Made by `sim.level`. Read and set `value`; the result has its time average."""

    __slots__ = ("_integral", "_m", "_minimum", "cost", "name")

    def __init__(self, m: state.Machine, name: str, cost: float) -> None:
        self._m, self.name, self.cost = m, name, cost
        self._integral = state.Level(since=m.clock)
        self._minimum: float = 0

    def __repr__(self) -> str:
        return f"<Level {self.name!r} = {self.value:g}>"

    def __bool__(self) -> bool:
        return bool(self.value)

    @property
    def value(self) -> float:
        return self._integral.content

    @value.setter
    def value(self, value: float) -> None:
        value = as_number(value, f"level {self.name!r}")
        shift(self._integral, self._m.clock, 0)
        self._integral.content = value  # type: ignore[assignment]
        shift(self._integral, self._m.clock, 0)
        self._minimum = min(self._minimum, value)

    def reset(self) -> None:
        restart(self._integral, self._m.clock)
        self._minimum = self.value

    def reading(self, scale: TimeScale, now: float) -> LevelResult:
        level = copy(self._integral)
        shift(level, now, 0)
        average = mean(level.area, now - self._m.measured_from)
        return LevelResult(
            self.value, self._minimum, level.maximum, scale.to_model(level.area), average
        )


class Sample:
    """Welford's running mean and sum of squares, which stay accurate over a long run."""

    def __init__(self) -> None:
        self.count, self.mean, self.squares = 0, 0.0, 0.0
        self.minimum, self.maximum = inf, -inf
        self.values: list[float] = []

    def add(self, value: float, keep: bool) -> None:
        self.count += 1
        change = value - self.mean
        self.mean += change / self.count
        self.squares += change * (value - self.mean)
        self.minimum, self.maximum = min(self.minimum, value), max(self.maximum, value)
        if keep:
            self.values.append(value)

    def reading(self) -> SampleResult:
        if not self.count:
            return SampleResult(0, nan, nan, nan, nan, ())
        sd = sqrt(mean(self.squares, self.count - 1))
        return SampleResult(
            self.count, self.mean, sd, self.minimum, self.maximum, tuple(self.values)
        )


class Samples(dict[str, SampleResult]):
    """What was never observed in a run is an empty sample."""

    def __missing__(self, name: str) -> SampleResult:
        return Sample().reading()


class Bookkeeping:
    def __init__(self, m: state.Machine, scale: TimeScale) -> None:
        self._m, self._scale = m, scale
        self.counters, self.charges = Totals(), Totals()
        self.levels: dict[str, Level] = {}
        self.rates: dict[str, Level] = {}  # of standing costs
        self.samples: dict[str, Sample] = defaultdict(Sample)

    def reset(self) -> None:
        for totals in (self.counters, self.charges):
            totals.update(dict.fromkeys(totals, 0))
        for level in (*self.levels.values(), *self.rates.values()):
            level.reset()
        self.samples.update({name: Sample() for name in self.samples})

    def reading(self, now: float) -> OwnFigures:
        costs = Totals(self.charges)
        for level in (*self.levels.values(), *self.rates.values()):
            if level.cost:
                costs.add(level.name, level.cost * level.reading(self._scale, now).area)
        return OwnFigures(
            Totals(self.counters),
            costs,
            {name: level.reading(self._scale, now) for name, level in self.levels.items()},
            Samples({name: sample.reading() for name, sample in self.samples.items()}),
        )
