"""Checks for section 2.3, request flow and service time."""

from math import exp, sqrt

import numpy as np

from ..randomness import Erlang, Exponential, Integers, Replay
from ..randomness.laws import Floats
from ..schemes import Rates, Scheme, Source, Station
from .checking import Mistake, check, expect

LOG_HOURS = 24 * 100
LOG_SOURCES = {
    "a": Source("calls", Exponential(rate=1), "log", batch=Integers(1, 3)),
    "b": Source("calls", Erlang(3, rate=2), "log"),
    "c": Source("calls", Exponential(rate=2), "log"),
    "d": Source("calls", Rates({0: 1, 12: 4, 20: 1}, period=24), "log"),
}
HOW_TO_TEST = {
    "simplest": "Look for zero gaps, count by hour of the day, and find v. Do all three fit?",
    "not stationary": "Count its calls by hour of the day. Do they differ by more than chance?",
    "not ordinary": "Do two of its calls ever come at the same moment?",
    "after-effect": "Rushes and batches move v from 1 too. Is v far from 1 with neither of them?",
}


@check
def check_calls(none: float, two_or_more: float, minutes_to_next: float) -> str:
    """Exercise 1: Poisson counts and lack of memory."""
    rate, minutes, silent = 3, 20, 15
    empty = exp(-rate * minutes / 60)
    expect(
        "none",
        none,
        empty,
        "Find the mean count λt for these 20 minutes, then P₀.",
        {
            exp(-rate * minutes): "The rate is per hour, so t must be in hours.",
            1 - empty: "That is the chance of at least one call.",
        },
    )
    p0, p1, p2 = exp(-rate), rate * exp(-rate), rate**2 / 2 * exp(-rate)
    expect(
        "two_or_more",
        two_or_more,
        1 - p0 - p1,
        "Take from 1 the chances of the counts that are too small.",
        {
            p2: "That is the chance of exactly two.",
            1 - p0: "An hour with one call has too few as well.",
            1 - p0 - p1 - p2: "At least two includes two.",
        },
    )
    expect(
        "minutes_to_next",
        minutes_to_next,
        60 / rate,
        "What is the law of the time left? Give its mean in minutes.",
        {
            60 / rate - silent: "The gap has no memory: silence does not bring a call nearer.",
            1 / rate: "That is in hours. Give it in minutes.",
        },
    )
    return "One number, λ, fixed both the counts and the gaps."


@check
def check_dispatcher(lost_by_lot: float, v_in_turn: float, lost_in_turn: float) -> str:
    """Exercise 2: a merged flow, split at random or in turn."""
    total, trucks, service = 1 + 3, 3, 2
    each = total / trucks
    by_lot = each / (each + service)
    expect(
        "lost_by_lot",
        lost_by_lot,
        by_lot,
        "Merge the roads, then thin the flow. What kind of flow does one truck get, at what rate?",
        {total / (total + service): "One truck gets only its share of the calls."},
    )
    expect(
        "v_in_turn",
        v_in_turn,
        1 / sqrt(trucks),
        "A truck's gap is a sum of the dispatcher's gaps. Of how many?",
        {
            1: "Taking turns needs memory, so this is not random thinning.",
            1 / trucks: "That is v². Variances add, and standard deviations do not.",
        },
    )
    expect(
        "lost_in_turn",
        lost_in_turn,
        (total / (total + service)) ** trucks,
        "The trip must outlast every stage of the truck's gap.",
        {by_lot**trucks: "A stage is one of the dispatcher's gaps, so it has the merged rate."},
    )
    return "The rate is the same either way; only the spread of the gaps differs."


@check
def check_bus(v: float, in_long_gap: float, mean_wait: float) -> str:
    """Exercise 3: the residual time of an uneven gap."""
    gap = Replay([5, 25])
    spread = sqrt(gap.variance) / gap.mean
    expect(
        "v",
        v,
        spread,
        "Divide the standard deviation of a gap by its mean.",
        {
            gap.variance / gap.mean: "Take the root of the variance first.",
            spread * sqrt(2): "This is a law, not a sample: weight each squared deviation by 1/2.",
        },
    )
    expect(
        "in_long_gap",
        in_long_gap,
        max(gap.values) / sum(gap.values),
        "What share of the time do the long gaps fill?",
        {1 / len(gap.values): "That is their share of the gaps. You pick a moment, not a gap."},
    )
    expect(
        "mean_wait",
        mean_wait,
        gap.mean * (1 + spread**2) / 2,
        "You wait half of the gap that you land in. Weight each by the chance of landing in it.",
        {
            gap.mean / 2: "Half the mean gap is right only for a regular flow.",
            gap.mean: "A whole mean gap is right only when v = 1.",
        },
    )
    return "Uneven gaps lengthen the wait, though no bus is taken away."


def logs() -> dict[str, Floats]:
    """The arrival times, in hours, for exercise 4."""
    runs = {
        name: Scheme(source, Station("log", 0)).run(until=LOG_HOURS, seed=1, records=True)
        for name, source in LOG_SOURCES.items()
    }
    return {name: result.requests.arrived.to_numpy() for name, result in runs.items()}


def _diagnosis(times: Floats) -> str:
    gaps, by_hour = np.diff(times), np.bincount(times.astype(int) % 24)
    if np.any(gaps == 0):
        return "not ordinary"
    if by_hour.var() > 3 * by_hour.mean():  # Poisson counts have variance = mean
        return "not stationary"
    return "simplest" if abs(gaps.std() / gaps.mean() - 1) < 0.1 else "after-effect"


@check
def check_logs(a: str, b: str, c: str, d: str) -> str:
    """Exercise 4: which property each log breaks."""
    for (name, times), verdict in zip(logs().items(), (a, b, c, d), strict=True):
        if not isinstance(verdict, str) or verdict not in HOW_TO_TEST:
            raise Mistake(f"For log {name}, give one of {', '.join(map(repr, HOW_TO_TEST))}.")
        if verdict != _diagnosis(times):
            raise Mistake(f"Look again at log {name}. {HOW_TO_TEST[verdict]}")
    return "All four have the same rate, and each needs a different source in a model."
