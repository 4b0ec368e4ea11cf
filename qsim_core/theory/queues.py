"""Stations with exponential times: M/M/n/m, Erlang's formulas, finite sources and impatience."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import inf, nan

import numpy as np

from ..errors import count_or_none, positive_number, whole_number
from .birth_and_death import Floats, from_ratios, states_that_matter
from .checks import MOST_CHANNELS, by_name, chance, listed, rate, require_steady
from .results import QueueResult, StateProbabilities


@by_name
def mmn(
    *,
    arrival_rate: float,
    service_rate: float,
    channels: int | None = 1,
    places: int | None = None,
    patience_rate: float = 0,
    balking: Iterable[float] | None = None,
) -> QueueResult:
    """M/M/n/m. `places` counts waiting places only; None is unlimited, for `channels` too.

    Each waiting request gives up at `patience_rate`. One that finds every channel busy and j
    others waiting leaves at once with the chance `balking[j]`; the last chance holds on.
    Raises NoSteadyState if the queue grows without end.
    """
    return _solve(arrival_rate, service_rate, channels, places, patience_rate, balking, None)


@by_name
def finite_source(
    *,
    sources: int,
    arrival_rate: float,
    service_rate: float,
    channels: int | None = 1,
    places: int | None = None,
    patience_rate: float = 0,
    balking: Iterable[float] | None = None,
) -> QueueResult:
    """As `mmn`, but each of `sources` sends at `arrival_rate` while it has no request inside."""
    sources = whole_number(sources, "sources", 1, MOST_CHANNELS)
    return _solve(arrival_rate, service_rate, channels, places, patience_rate, balking, sources)


@by_name
def erlang_b(*, channels: int, load: float) -> float:
    """The share of requests lost with no waiting places. `load` is λ/μ, not per channel."""
    load, channels = rate(load, "load"), whole_number(channels, "channels", 0, MOST_CHANNELS)
    return float(from_ratios(load / np.arange(1.0, channels + 1))[-1])


@by_name
def erlang_c(*, channels: int, load: float) -> float:
    """The share of requests that wait in an unlimited queue. `load` is λ/μ, not per channel."""
    load, channels = rate(load, "load"), whole_number(channels, "channels", 1, MOST_CHANNELS)
    require_steady(load, channels)
    lost = erlang_b(channels=channels, load=load)
    return channels * lost / (channels - load + load * lost)


@dataclass(frozen=True)
class _Station:
    """A station's rules, as functions of the number k of requests inside."""

    arrival_rate: float
    service_rate: float
    channels: float  # inf if unlimited, as is room
    room: float
    patience_rate: float
    balking: Floats
    sources: int | None

    def senders(self, k: Floats) -> Floats:
        return np.ones_like(k) if self.sources is None else np.maximum(self.sources - k, 0)

    def busy(self, k: Floats) -> Floats:
        return np.minimum(k, self.channels)

    def waiting(self, k: Floats) -> Floats:
        return k - self.busy(k)

    def balks(self, k: Floats) -> Floats:
        index = np.minimum(self.waiting(k), len(self.balking) - 1).astype(int)
        return np.where((k >= self.channels) & (k < self.room), self.balking[index], 0.0)

    def enters(self, k: Floats) -> Floats:
        return np.where(k < self.room, 1 - self.balks(k), 0.0)

    def leaving_rate(self, k: Floats) -> Floats:
        return self.service_rate * self.busy(k) + self.patience_rate * self.waiting(k)

    def ratio(self, k: Floats) -> Floats:
        return self.arrival_rate * self.senders(k) * self.enters(k) / self.leaving_rate(k + 1)

    def extent(self) -> tuple[int, float]:
        """The last state to list, and the ratio of the geometric tail that follows it."""
        last = min(self.room, self.sources or inf)
        if last < inf:
            return int(last), 0.0
        if self.channels == inf:
            return states_that_matter(self.ratio), 0.0
        n = int(self.channels)
        if self.patience_rate:
            return n + states_that_matter(lambda waiting: self.ratio(n + waiting)), 0.0
        if 1 in self.balking:
            return n + int(self.balking.argmax()), 0.0
        load = float(self.arrival_rate * (1 - self.balking[-1]) / self.service_rate)
        require_steady(
            load, n, "Even after balking, the queue" if self.balking[-1] else "The queue"
        )
        return n + len(self.balking) - 1, load / n

    def spread(self, first: int, last: int, tail_ratio: float) -> tuple[Floats, Floats]:
        """The states from `first` on, and their probabilities given that k ≥ first.

        Every figure is linear in k along a geometric tail, so one extra state at the tail's mean
        stands for all of it exactly.
        """
        k = np.arange(first, last + 1, dtype=float)
        p = from_ratios(self.ratio(k[:-1]))
        p = np.append(p, p[-1] * tail_ratio / (1 - tail_ratio))
        return np.append(k, last + 1 / (1 - tail_ratio)), p / p.sum()

    def wait(self, k: Floats) -> Floats:
        """The mean time in the queue, however it ends, of one who enters on finding k."""
        return self.waiting(k + 1) / self.leaving_rate(k + 1)

    def wait_if_served(self, k: Floats) -> Floats:
        if not self.patience_rate:
            return self.wait(k)
        # It moves up one place at a time, and each stay ends at the leaving rate of that place.
        return np.cumsum((k >= self.channels) / self.leaving_rate(k + 1))


def weighted_mean(values: Floats, weights: Floats) -> float:
    """A mean of nothing is nan, as in a simulated result."""
    total = weights.sum()
    return float(values @ (weights / total)) if total > 0 else nan


def _solve(
    arrival_rate: object,
    service_rate: object,
    channels: object,
    places: object,
    patience_rate: object,
    balking: object,
    sources: int | None,
) -> QueueResult:
    n, m = (
        count_or_none(channels, "channels", 1, MOST_CHANNELS),
        count_or_none(places, "places", 0, MOST_CHANNELS),
    )
    station = _Station(
        arrival_rate=rate(arrival_rate, "arrival_rate"),
        service_rate=positive_number(service_rate, "service_rate"),
        channels=n or inf,
        room=inf if n is None or m is None else n + m,
        patience_rate=rate(patience_rate, "patience_rate"),
        balking=np.array([0.0] if balking is None else listed(balking, "balking", chance)),
        sources=sources,
    )
    last, tail_ratio = station.extent()
    k, p = station.spread(0, last, tail_ratio)
    # Arrivals from a finite source see the emptier states more often than the clock does.
    senders = float(p @ station.senders(k))
    seen = p * station.senders(k) / senders
    entered = seen * station.enters(k)
    wait = station.wait(k)
    served = entered * station.service_rate * station.busy(k + 1) / station.leaving_rate(k + 1)
    busy = float(p @ station.busy(k))

    wait_nonzero = nan
    if n is not None and n <= last:
        # Solved apart, because with many idle channels these states underflow to 0.
        full, given_full = station.spread(n, last, tail_ratio)
        joining = given_full * station.senders(full) * station.enters(full)
        wait_nonzero = weighted_mean(station.wait(full), joining)

    return QueueResult(
        channels=n,
        arrival_rate=station.arrival_rate * senders,
        throughput=busy * station.service_rate,
        mean_busy_channels=busy,
        mean_queue=float(p @ station.waiting(k)),
        mean_wait=weighted_mean(wait, entered),
        mean_wait_nonzero=wait_nonzero,
        mean_time_in_system=weighted_mean(station.wait_if_served(k), served)
        + 1 / station.service_rate,
        wait_probability=min(float(entered[k >= station.channels].sum()), 1.0),
        overflow_probability=float(seen[k >= station.room].sum()),
        balk_probability=float(seen @ station.balks(k)),
        abandon_probability=float(entered @ wait) * station.patience_rate,
        states=StateProbabilities(tuple(p[:-1].tolist()), tail_ratio),
    )
