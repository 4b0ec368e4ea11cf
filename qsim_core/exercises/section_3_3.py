"""Checks for section 3.3. Right answers come from the engine and from the load check."""

from functools import cache
from math import ceil
from numbers import Real

from ..analysis import Estimate, mean_estimate
from ..experiments import replicate
from ..randomness import Exponential, Uniform
from ..schemes import ByChance, Scheme, Source, Station
from .checking import Mistake, check, expect
from .section_3_1 import ASSEMBLY, FITTERS, GAP, LEAK, PLACES, TEST

WEEK = 2400


@cache
def _times(test: float, leak: float) -> list[float]:
    shop = Scheme(
        Source("kits", Exponential(mean=GAP), to="fitters"),
        Station("fitters", Uniform(ASSEMBLY - 4, ASSEMBLY + 4), channels=FITTERS, to="stand"),
        Station(
            "stand",
            Uniform(test - 3, test + 3),
            places=PLACES,
            when_full="block",
            to=ByChance({"fitters": leak, None: 1 - leak}),
        ),
    )
    runs = replicate(shop, 10, seed=1, until=54 * WEEK, warmup=4 * WEEK)
    return [result.mean_time_in_system for result in runs.results]


@check
def check_runs(runs: int) -> str:
    """Exercise 1: 25 runs gave ± 12, and ± 3 is wanted."""
    made, got, wanted = 25, 12, 3
    needed = ceil(made * (got / wanted) ** 2)
    expect(
        "runs",
        runs,
        needed,
        "Write the half-width as 2s/√N, once for each experiment. s is the same in both.",
        {
            made * got / wanted: "The half-width falls as the square root of the number of runs.",
            needed - made: "Give the number in all, with those already made.",
        },
        within=0.05,
    )
    return "Each further digit of accuracy costs a hundred times the runs."


@check
def check_gaskets(gain: Estimate) -> str:
    """Exercise 2: the time with clamps less the time with gaskets, as a paired interval."""
    if not isinstance(gain, Estimate):
        advice = "One number cannot show its own accuracy. " if isinstance(gain, Real) else ""
        raise Mistake(f"{advice}Give the interval that mean_estimate makes of the differences.")
    pairs = zip(_times(TEST - 1, LEAK), _times(TEST, LEAK / 2), strict=True)
    right = mean_estimate([clamps - gaskets for clamps, gaskets in pairs])
    if gain.half_width > 1:
        raise Mistake("The interval is too wide. Give both shops one seed, or make more runs.")
    slack = right.half_width + gain.half_width
    if abs(gain.mean + right.mean) < slack:
        raise Mistake("Subtract the other way: the time with clamps less the time with gaskets.")
    if abs(gain.mean - right.mean) > slack:
        raise Mistake("One shop has test=8 and nothing else new; the other has only leak=0.1.")
    return "The interval leaves out 0, so equal loads at the bottleneck do not make equal shops."


@check
def check_next_bottleneck(station: str, pumps_per_hour: float) -> str:
    """Exercise 3: the ceiling of the shop with two stands."""
    passes = {"fitters": 60 * FITTERS / ASSEMBLY, "stand": 60 * 2 / TEST}
    if not isinstance(station, str) or station not in passes:
        raise Mistake('The station is "fitters" or "stand", in quotes.')
    tightest = min(passes, key=passes.__getitem__)
    if station != tightest:
        raise Mistake("Do the load check again, with two channels at each station.")
    expect(
        "pumps_per_hour",
        pumps_per_hour,
        passes[tightest] * (1 - LEAK),
        "How many services can that station give in an hour, and how many does a pump need?",
        {passes[tightest]: "Those are services. Some of them go to pumps that have leaked."},
    )
    return "Removing a bottleneck always uncovers the next one."
