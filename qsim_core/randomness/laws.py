"""Probability laws for intervals and service times."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import dataclass
from functools import cached_property, partial
from math import inf
from numbers import Real
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from ..errors import LARGEST_NUMBER, ModelError, positive_number, real_number, whole_number
from .streams import checked_seed, stream

Floats = NDArray[np.float64]


def _plain(number: float) -> str:
    return f"{number:.12g}"


class Law(ABC):
    """An immutable description of a random quantity. It holds no generator and no state."""

    @property
    @abstractmethod
    def mean(self) -> float: ...

    @property
    @abstractmethod
    def variance(self) -> float: ...

    @property
    def least(self) -> float:
        """The lower end of the law's range."""
        return 0.0

    @property
    def exact_values(self) -> Floats:
        """Typed numbers whose sums must tie as they do on paper; none for a continuous law."""
        return np.array([self.mean] if self.variance == 0 else [])

    @property
    def length(self) -> float:
        """How many values the law can give."""
        return inf

    @overload
    def quantile(self, u: float) -> float: ...
    @overload
    def quantile(self, u: Floats | list[float]) -> Floats: ...
    def quantile(self, u: float | Floats | list[float]) -> float | Floats:
        """The least x with P(X ≤ x) ≥ u: the inverse distribution function."""
        shares = np.asarray(u, dtype=float)
        if not np.all((shares >= 0) & (shares <= 1)):
            raise ModelError(f"{self!r}.quantile needs probabilities from 0 to 1, not {u}.")
        with np.errstate(divide="ignore"):
            values = self._quantile(shares)
        return float(values) if shares.ndim == 0 else values

    def sample(self, size: int, seed: int | None = None) -> Floats:
        """`size` values, to look at outside a model."""
        return self.supply(checked_seed(seed), "sample")(whole_number(size, "size", 0, 10**9))

    def supply(self, seed: int, *name: str) -> Callable[[int], Floats]:
        """A function that gives the next values of the input `name`, in batches of any size."""
        return partial(self._draw, stream(seed, *name))

    @abstractmethod
    def _quantile(self, u: Floats) -> Floats: ...

    def _draw(self, generator: "np.random.Generator", size: int) -> Floats:
        return self._quantile(generator.random(size))

    def _keep(self, **values: Any) -> None:
        # Laws are frozen dataclasses; only their constructors may set a field.
        self.__dict__.update(values)


def _mean_from(law: str, bare: tuple[float, ...], mean: float | None, rate: float | None) -> float:
    if bare or (mean is None) == (rate is None):
        raise ModelError(
            f"{law} needs either mean=… or rate=…, by name, because a bare number could be either."
        )
    if rate is None:
        return positive_number(mean, f"The mean of {law}")
    return 1 / positive_number(rate, f"The rate of {law}")


def _check_order(law: str, low: float, high: float) -> None:
    if low > high:
        raise ModelError(
            f"{law}({_plain(low)}, {_plain(high)}) has its low end above its high end. "
            f"For a ± b, write {law}(a - b, a + b)."
        )


@dataclass(frozen=True, init=False, repr=False)
class Constant(Law):
    """Always the same value. A plain number in a model means this."""

    value: float

    def __init__(self, value: float) -> None:
        self._keep(value=real_number(value, "The value of Constant"))

    def __repr__(self) -> str:
        return _plain(self.value)

    @property
    def mean(self) -> float:
        return self.value

    @property
    def variance(self) -> float:
        return 0.0

    @property
    def least(self) -> float:
        return self.value

    def supply(self, seed: int, *name: str) -> Callable[[int], Floats]:
        return lambda size: np.full(size, self.value)

    def _quantile(self, u: Floats) -> Floats:
        return np.full_like(u, self.value)


@dataclass(frozen=True, init=False, repr=False)
class Exponential(Law):
    """The exponential law: `Exponential(mean=5)` or `Exponential(rate=0.2)`."""

    _mean: float

    def __init__(self, *bare: float, mean: float | None = None, rate: float | None = None) -> None:
        self._keep(_mean=_mean_from("Exponential", bare, mean, rate))

    def __repr__(self) -> str:
        return f"Exponential(mean={_plain(self.mean)})"

    @property
    def mean(self) -> float:
        return self._mean

    @property
    def rate(self) -> float:
        return 1 / self._mean

    @property
    def variance(self) -> float:
        return self._mean**2

    def _quantile(self, u: Floats) -> Floats:
        return -self._mean * np.log1p(-u)

    def _draw(self, generator: "np.random.Generator", size: int) -> Floats:
        values = generator.standard_exponential(size)
        values *= self._mean
        return values


@dataclass(frozen=True, init=False, repr=False)
class Erlang(Law):
    """The sum of `k` exponential phases. `mean` and `rate` = 1/mean are of the whole sum."""

    k: int
    _mean: float

    def __init__(
        self, k: int, *bare: float, mean: float | None = None, rate: float | None = None
    ) -> None:
        order = whole_number(k, "The order k of Erlang", 1)
        self._keep(k=order, _mean=_mean_from("Erlang", bare, mean, rate))

    def __repr__(self) -> str:
        return f"Erlang({self.k}, mean={_plain(self.mean)})"

    @property
    def mean(self) -> float:
        return self._mean

    @property
    def variance(self) -> float:
        return self._mean**2 / self.k

    def _quantile(self, u: Floats) -> Floats:
        from scipy.special import gammaincinv

        return np.asarray(gammaincinv(self.k, u) * self._mean / self.k)

    def _draw(self, generator: "np.random.Generator", size: int) -> Floats:
        return generator.gamma(self.k, self._mean / self.k, size)


@dataclass(frozen=True, init=False, repr=False)
class Normal(Law):
    """The normal law. A negative time drawn from it stops the run; it is never clipped."""

    _mean: float
    sd: float

    def __init__(self, mean: float, sd: float) -> None:
        self._keep(
            _mean=real_number(mean, "The mean of Normal"),
            sd=positive_number(sd, "The standard deviation sd of Normal"),
        )

    def __repr__(self) -> str:
        return f"Normal(mean={_plain(self.mean)}, sd={_plain(self.sd)})"

    @property
    def mean(self) -> float:
        return self._mean

    @property
    def variance(self) -> float:
        return self.sd**2

    @property
    def least(self) -> float:
        return -inf

    def _quantile(self, u: Floats) -> Floats:
        from scipy.special import ndtri

        return np.asarray(self._mean + self.sd * ndtri(u))

    def _draw(self, generator: "np.random.Generator", size: int) -> Floats:
        return generator.normal(self._mean, self.sd, size)


@dataclass(frozen=True, init=False, repr=False)
class Uniform(Law):
    """Any real number from `low` to `high`."""

    low: float
    high: float

    def __init__(self, low: float, high: float) -> None:
        self._keep(
            low=real_number(low, "The low end of Uniform"),
            high=real_number(high, "The high end of Uniform"),
        )
        _check_order("Uniform", self.low, self.high)

    def __repr__(self) -> str:
        return f"Uniform({_plain(self.low)}, {_plain(self.high)})"

    @property
    def mean(self) -> float:
        return (self.low + self.high) / 2

    @property
    def variance(self) -> float:
        return (self.high - self.low) ** 2 / 12

    @property
    def least(self) -> float:
        return self.low

    def _quantile(self, u: Floats) -> Floats:
        return self.low + (self.high - self.low) * u


@dataclass(frozen=True, init=False, repr=False)
class Integers(Law):
    """The whole numbers from `low` to `high`, both included, each as likely as the others."""

    low: int
    high: int

    def __init__(self, low: int, high: int) -> None:
        self._keep(
            low=whole_number(low, "The low end of Integers", -(10**15)),
            high=whole_number(high, "The high end of Integers", -(10**15)),
        )
        _check_order("Integers", self.low, self.high)

    def __repr__(self) -> str:
        return f"Integers({self.low}, {self.high})"

    @property
    def mean(self) -> float:
        return (self.low + self.high) / 2

    @property
    def variance(self) -> float:
        return ((self.high - self.low + 1) ** 2 - 1) / 12

    @property
    def least(self) -> float:
        return self.low

    @property
    def exact_values(self) -> Floats:
        return np.ones(1)

    def _quantile(self, u: Floats) -> Floats:
        return self.low + _position(u, self.high - self.low + 1)


def _position(u: Floats, count: int) -> Floats:
    """Which of `count` equally likely values, from 0, has the quantile u."""
    return np.asarray(np.maximum(np.ceil(u * count) - 1, 0))


@dataclass(frozen=True, init=False, repr=False)
class Replay(Law):
    """The given values, in order, once. Its moments and quantiles are those of the list."""

    values: tuple[float, ...]

    def __init__(self, values: Iterable[float], *more: float) -> None:
        if more or isinstance(values, str | Set | Mapping) or not isinstance(values, Iterable):
            raise ModelError("Replay needs one list of numbers, such as Replay([2, 4, 2]).")
        listed = (
            values.tolist()
            if isinstance(values, np.ndarray) and values.dtype != np.float32
            else list(values)
        )
        if not listed:
            raise ModelError("Replay has no values. Give it at least one.")
        for position, value in enumerate(listed, 1):
            # The full check is slow, and lists of measurements can be long.
            if type(value) not in (int, float) or not abs(value) <= LARGEST_NUMBER:
                listed[position - 1] = real_number(value, f"Value {position} of Replay")
        self._keep(values=tuple(map(float, listed)))

    def __repr__(self) -> str:
        rest = f", … {len(self.values)} values" if len(self.values) > 10 else ""
        return f"Replay([{', '.join(map(_plain, self.values[:10]))}{rest}])"

    @cached_property
    def _array(self) -> Floats:
        return np.array(self.values)

    @cached_property
    def mean(self) -> float:
        return float(self._array.mean())

    @property
    def variance(self) -> float:
        return float(self._array.var())

    @property
    def least(self) -> float:
        return float(self._array.min())

    @property
    def exact_values(self) -> Floats:
        return self._array

    @property
    def length(self) -> float:
        return len(self.values)

    def supply(self, seed: int, *name: str) -> Callable[[int], Floats]:
        given = 0

        def following(size: int) -> Floats:
            nonlocal given
            given += size
            return self._array[given - size : given].copy()

        return following

    def _quantile(self, u: Floats) -> Floats:
        return np.asarray(np.sort(self._array)[_position(u, len(self.values)).astype(int)])


def time_law(value: object, what: str) -> Law:
    """`value` as a law of times, or a ModelError that starts with `what`."""
    if isinstance(value, Real):
        value = Constant(real_number(value, what))
    if not isinstance(value, Law):
        raise ModelError(
            f"{what} must be a number or a law, such as Exponential(mean=5) or "
            f"Replay([2, 4, 2]), not {value!r:.60}."
        )
    # The normal law's far tail is always negative; only a negative draw is an error.
    if value.mean <= 0 if value.least == -inf else value.least < 0:
        raise ModelError(
            f"{what} is {value!r}, but a time cannot be negative. Use values that are 0 or more."
        )
    return value
