"""Birth-death chains: p_(k+1) / p_k is the rate up from k over the rate down from k + 1."""

from collections.abc import Callable, Iterable
from math import exp, inf, log

import numpy as np
from numpy.typing import NDArray

from ..errors import ModelError
from .checks import MOST_STATES, NoSteadyState, by_name, listed, rate
from .results import NEGLIGIBLE, StateProbabilities

Floats = NDArray[np.float64]
RateFunction = Callable[[int], float]
MOST_CALLED_STATES = 500_000


def from_ratios(ratios: Floats) -> Floats:
    """The probabilities whose neighbours stand in these ratios.

    Logarithms cannot overflow, and summing them outwards from the likeliest state leaves the
    least rounding in the states that matter.
    """
    with np.errstate(divide="ignore"):
        steps = np.log(ratios)
    peak = int(np.argmax(np.append(0.0, np.cumsum(steps))))
    below, above = -np.cumsum(steps[:peak][::-1])[::-1], np.cumsum(steps[peak:])
    weights = np.exp(np.concatenate([below, [0.0], above]))
    return np.asarray(weights / weights.sum())


def states_that_matter(ratio: Callable[[Floats], Floats]) -> int:
    """The last state worth keeping, where ratio(k) = p_(k+1) / p_k falls towards 0."""
    size = 32
    while True:
        p = from_ratios(ratio(np.arange(size, dtype=float)))
        if p[-1] < NEGLIGIBLE * p.max():
            return int(np.flatnonzero(p >= NEGLIGIBLE * p.max())[-1]) + 1
        if size == MOST_STATES:
            raise ModelError(
                f"This system often holds over {MOST_STATES:,} requests, which is more than can "
                "be listed. Check that the rates are in one unit of time, or lower the load."
            )
        size = min(4 * size, MOST_STATES)


@by_name
def birth_death(
    *, birth_rates: Iterable[float] | RateFunction, death_rates: Iterable[float] | RateFunction
) -> StateProbabilities:
    """The steady state of a chain that moves one state up or down at a time.

    Two lists of one length give a finite chain: the rates of 0→1, 1→2, … and of 1→0, 2→1, …
    Two functions of the state k that is being left give an endless one.
    """
    if callable(birth_rates) and callable(death_rates):
        births, deaths = _call_until_negligible(birth_rates, death_rates)
    elif callable(birth_rates) or callable(death_rates):
        raise ModelError("birth_rates and death_rates must be both lists or both functions of k.")
    else:
        births = listed(birth_rates, "birth_rates", rate)
        deaths = listed(death_rates, "death_rates", rate)
        if len(births) != len(deaths):
            raise ModelError(
                f"There are {len(births)} birth_rates and {len(deaths)} death_rates. Give one of "
                "each per pair of neighbours: 0→1, 1→2, … and 1→0, 2→1, …"
            )
    floor = max((k for k, death in enumerate(deaths, 1) if not death), default=0)
    ceiling = births.index(0) if 0 in births else len(births)
    if ceiling < floor:
        raise ModelError(
            f"The limit depends on the start: the chain cannot rise above state {ceiling}, nor "
            f"fall below state {floor}. Make one of those rates positive, or use MarkovChain."
        )
    p = np.zeros(len(births) + 1)
    p[floor:] = from_ratios(np.array(births[floor:]) / np.array(deaths[floor:]))
    return StateProbabilities(tuple(p.tolist()))


def _call_until_negligible(
    birth: RateFunction, death: RateFunction
) -> tuple[list[float], list[float]]:
    births: list[float] = []
    deaths: list[float] = []
    depth = 0.0  # log of p_k over the greatest p so far
    for k in range(MOST_CALLED_STATES):
        up = _called(birth, "birth_rates", k)
        if not up:
            return births, deaths
        down = _called(death, "death_rates", k + 1)
        births.append(up)
        deaths.append(down)
        depth = min(depth + log(up / down), 0.0) if down else 0.0
        # Look well past the first negligible state, in case the rates turn upwards again.
        if depth < (-700 if k < 10_000 else -70):
            return births, deaths
    load, halfway = (births[i] / deaths[i] if deaths[i] else inf for i in (k, k // 2))
    if load < 1 and exp(depth) < NEGLIGIBLE:
        return births, deaths
    # Raabe's test: terms that fall no faster than 1/k have no finite sum.
    if k * (1 / load - 1) <= 1 and load >= 0.99 * halfway:
        raise NoSteadyState(
            f"The chain has no steady state: as far as state {k + 1:,} the load (birth rate over "
            f"death rate) is still {load:.6g}. It must fall below 1 and stay there."
        )
    raise ModelError(
        f"The probabilities have not died out by state {k + 1:,}, where the load (birth rate over "
        f"death rate) is {load:.6g}. Lower the load, give finite lists, or use mmn."
    )


def _called(function: RateFunction, name: str, k: int) -> float:
    value = function(k)
    # The full check is slow, and there may be a million calls.
    if type(value) in (int, float) and 1e-50 < value < 1e50:
        return value
    return rate(value, f"{name}({k})")
