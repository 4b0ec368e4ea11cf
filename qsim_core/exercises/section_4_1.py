"""Checks for section 4.1, model time."""

from collections.abc import Callable
from itertools import product
from math import expm1
from numbers import Real

import numpy as np

from ..randomness import Replay
from ..schemes import Scheme, Source, Station
from .checking import Mistake, check, expect

THREE_CARS = Scheme(Source("in", Replay([1, 2, 5]), to="bay"), Station("bay", Replay([4, 3, 2])))


@check
def check_clocks(end_by_events: float, steps_by_events: int, end_by_ticks: float) -> str:
    """Exercise 1: three cars under both clocks."""
    exact, step = THREE_CARS.run(), 3
    expect(
        "end_by_events",
        end_by_events,
        exact.time,
        "The numbers are intervals, not arrival times. A wash starts when the bay is free.",
    )
    expect(
        "steps_by_events",
        steps_by_events,
        exact.steps,
        "Count the different moments after 0 at which something happens.",
        {exact.arrived + exact.served: "Events at the same moment share one step of the clock."},
    )
    expect(
        "end_by_ticks",
        end_by_ticks,
        THREE_CARS.run(step=step).time,
        "Round every interval and every wash up to a multiple of Δt, then run the model.",
        {-(-exact.time // step) * step: "Each duration is rounded up, not only the last moment."},
    )
    return "The roundings add up, so the error can be more than one step."


def _longest_step(rate: float, missing: float) -> float:
    from scipy.optimize import brentq

    return float(brentq(lambda u: 1 + expm1(-u) / u - missing, 1e-9, 1e3)) / rate


@check
def check_step(seconds: float, times_more_steps: float) -> str:
    """Exercise 2: the step that misses 2% of the arrivals, and its cost."""
    rate = 30 / 3600
    step = _longest_step(rate, 0.02)
    expect(
        "seconds",
        seconds,
        step,
        "The missing share is about λΔt/2, with λ in customers a second.",
        dict.fromkeys((step / 60, step / 3600), "Give the step in seconds."),
        within=0.05,
    )
    ratio = 1 / step / (2 * rate)
    expect(
        "times_more_steps",
        times_more_steps,
        ratio,
        "Count each clock's steps in one hour, and divide.",
        {2 * ratio: "By δz a customer costs a step on leaving as well as on arriving."},
        within=0.05,
    )
    return "Half the error would cost twice the steps."


@check
def check_ring(tick: Callable[[list[int]], list[int]]) -> str:
    """Exercise 3: tried on every ring road of two to six cells."""
    if not callable(tick):
        raise Mistake("Give the function itself, with no brackets after its name.")
    for road in (list(cells) for size in range(2, 7) for cells in product((0, 1), repeat=size)):
        old = np.array(road)
        moving = old * (1 - np.roll(old, -1))
        right = (old - moving + np.roll(moving, 1)).tolist()
        try:
            answer = tick(list(road))
        except Exception as error:
            raise Mistake(
                f"On {road} your function raised {error!r}. The last cell leads to the first."
            ) from None
        if not isinstance(answer, list | tuple | np.ndarray) or not all(
            isinstance(cell, Real | np.bool_) for cell in answer
        ):
            raise Mistake("Return the new road, as a list of 0s and 1s.")
        if list(answer) != right:
            hint = "Let each driver look at the road as it was before the tick, round the ring too."
            if sum(answer) != sum(road):
                hint = "The number of cars must not change."
            raise Mistake(f"Your function turns {road} into {list(map(int, answer))}. {hint}")
    return "No driver sees what another did in the same tick."
