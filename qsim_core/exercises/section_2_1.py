"""Checks for section 2.1, the six standard schemes."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import exp, log

import numpy as np
from numpy.typing import NDArray

from .checking import Mistake, check, expect

Net = Mapping[str, tuple[Sequence[str], Sequence[str]]]

COLD, READY, FURNACE, TIME_CONSTANT = 20, 800, 1000, 2.5

# The section's net without the place "empty", whose arcs are the student's to choose.
FIXED_ARCS: Net = {
    "pick": (["rack", "robot"], ["held"]),
    "load": (["held"], ["heating", "robot"]),
    "unload": (["heating", "robot"], ["done", "robot"]),
}
PARTS = 3


@check
def check_heating(furnace: float, preheated: float) -> str:
    """Exercise 1: two ways to have a part ready in 3 minutes."""
    usual = TIME_CONSTANT * log((FURNACE - COLD) / (FURNACE - READY))
    shrink = exp(-3 / TIME_CONSTANT)
    hotter, warmer = (READY - shrink * COLD) / (1 - shrink), FURNACE - (FURNACE - READY) / shrink
    expect(
        "furnace",
        furnace,
        hotter,
        "Put t = 3 and θ = 800 into θ(t), keep θ₀ = 20, and solve for x.",
        {FURNACE * usual / 3: "Time is not in inverse proportion to temperature. Use θ(t)."},
        within=1 / hotter,  # one degree
    )
    expect(
        "preheated",
        preheated,
        warmer,
        "Put t = 3, θ = 800 and x = 1000 into θ(t), and solve for θ₀.",
        within=1 / warmer,
    )
    return "One change is to an input, the other to the starting state."


def _chain(places: int, part: float, ready: float) -> NDArray[np.float64]:
    moves = part * np.eye(places + 2, k=1) + ready * np.eye(places + 2, k=-1)
    np.fill_diagonal(moves, 1 - moves.sum(axis=1))
    return moves


@check
def check_chain(one_part: float, refused: float) -> str:
    """Exercise 2: the P-scheme with one place on the rack."""
    part, ready = 0.3, 0.5
    chain = _chain(1, part, ready)
    expect(
        "one_part",
        one_part,
        (chain @ chain)[0, 1],
        "The part may come in either minute. In an empty cell, ready changes nothing.",
        {part: "That is the probability after one minute. Take another step."},
    )

    def full(places: int) -> float:
        return float(np.linalg.matrix_power(_chain(places, part, ready), 1000)[0, -1])

    size = "The cell holds one part in the furnace and one on the rack."
    expect(
        "refused",
        refused,
        full(1),
        "Balance the steps up and down between neighbouring states, and make the sum 1.",
        {
            full(0): size,
            full(2): size,
            part * full(1): "That is the refusals per minute. Give them as a share of the parts.",
        },
    )
    return "The matrix gives the first steps, and the balance gives the limit."


def _check_arcs(net: Net) -> None:
    if not isinstance(net, Mapping) or set(net) != set(FIXED_ARCS):
        raise Mistake('Give a dict like net, with the transitions "pick", "load" and "unload".')
    for name, sides in net.items():
        if not (
            isinstance(sides, list | tuple)
            and len(sides) == 2
            and all(isinstance(side, list | tuple) for side in sides)
        ):
            raise Mistake(f"{name} needs two lists of places: ([takes from], [gives to]).")
        for side, fixed in zip(sides, FIXED_ARCS[name], strict=True):
            if sorted(str(place) for place in side if place != "empty") != sorted(fixed):
                raise Mistake(
                    f"Look again at {name}. Add no places, and change only the arcs that "
                    'touch "empty".'
                )


def _reachable(net: Net) -> Iterator[tuple[Counter[str], list[str], bool]]:
    """Each marking, a shortest route to it, and whether it is dead.

    Every firing moves a part onwards, so the search ends.
    """
    reached = [Counter(rack=PARTS, robot=1, empty=1)]
    routes: list[list[str]] = [[]]
    for marking, route in zip(reached, routes, strict=True):
        enabled = [name for name, (takes, _) in net.items() if Counter(takes) <= marking]
        yield marking, route, not enabled
        for name in enabled:
            takes, gives = net[name]
            after = marking - Counter(takes) + Counter(gives)
            if after not in reached:
                reached.append(after)
                routes.append([*route, name])


@check
def check_net(net: Net) -> str:
    """Exercise 3: any net that finishes every part, one at a time, will do."""
    _check_arcs(net)
    for marking, route, dead in _reachable(net):
        when = f"after {', '.join(route)}" if route else "at the start"
        if marking["heating"] > 1:
            raise Mistake(f"Two parts are in the furnace {when}. What should keep the second out?")
        if dead and marking["done"] < PARTS:
            raise Mistake(
                f"With {PARTS} parts, the cell jams {when}. Which token is missing there, and "
                "which transition should have waited for it or given it back?"
            )
    return "Every order of firing finishes all the parts, one at a time."
