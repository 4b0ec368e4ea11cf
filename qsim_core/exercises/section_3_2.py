"""Checks for section 3.2. A student's program is compared with the engine on the same numbers."""

from collections.abc import Callable
from math import isclose
from typing import Any

import numpy as np

from .checking import Mistake, check, expect
from .section_3_1 import HAND_NUMBERS, TEST, replay

PUMPS = 100


def _rush() -> tuple[list[Any], ...]:
    """Numbers that keep the rack full for much of the run."""
    random = np.random.default_rng(1)
    return (
        random.exponential(10, PUMPS).tolist(),
        random.uniform(10, 18, 2 * PUMPS).tolist(),
        random.uniform(6, 12, 2 * PUMPS).tolist(),
        (random.random(2 * PUMPS) < 0.2).tolist(),
    )


def _broken_rule(state: Any) -> str | None:
    if len(state.rack) > state.places or len(state.stand) > 1:
        return "the rack or the stand has more pumps than it can hold"
    if len(state.benches) + len(state.held) > state.fitters:
        return "more pumps are being assembled or held than there are fitters"
    if state.rack and not state.stand:
        return "the stand is free while a pump waits on the rack"
    if state.held and len(state.rack) < state.places:
        return "a fitter holds a pump while the rack has room"
    if state.queue and len(state.benches) + len(state.held) < state.fitters:
        return "a fitter is free while a pump waits in the queue"
    return None


@check
def check_repair(simulate: Callable[..., Any], move: Callable[[Any], None]) -> str:
    """Exercise 1: `move` must leave nothing undone, and give the engine's time for every pump."""
    if not callable(move):
        raise Mistake("Give the function itself, with no brackets after its name.")

    def watched(state: Any) -> None:
        move(state)
        if broken := _broken_rule(state):
            raise Mistake(f"After your function returns at t = {state.t:g}, {broken}.")

    for numbers in (HAND_NUMBERS, _rush()):
        try:
            stays = simulate(numbers, move=watched).stays
        except Mistake:
            raise
        except Exception as error:
            raise Mistake(f"The program stopped with {type(error).__name__}: {error}") from None
        right = replay(*numbers)
        for pump in range(1, right.arrived + 1):
            if not isclose(stays.get(pump, -1), right.samples[f"stay {pump}"].mean):
                raise Mistake(
                    f"In a test run, pump #{pump} does not stay as long as it should. Keep every "
                    "list in its order, and make sure that the corrected join has been run."
                )
    return "Every pump leaves when it should, in the hand example and in a rush of a hundred."


@check
def check_audit(mean_time: float, stand_busy: float) -> str:
    """Exercise 2: what two figures of a report must be, given its others."""
    minutes, left, tests, inside = 60_000, 5_000, 6_240, 10.5
    expect(
        "mean_time",
        mean_time,
        inside * minutes / left,
        "By Little's formula, divide the mean number inside by the flow of pumps through the shop.",
        {inside * minutes / tests: "A pump that is tested twice goes through the shop only once."},
    )
    expect(
        "stand_busy",
        stand_busy,
        tests * TEST / minutes,
        "Multiply the number of tests by their mean length, and divide by the time.",
        {left * TEST / minutes: "A test that finds a leak keeps the stand busy too."},
    )
    return "Only one of the two agrees with the report. What did its program forget to count?"
