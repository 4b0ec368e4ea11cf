"""Checks for section 1.2, models."""

from collections.abc import Sequence

import numpy as np

from ..theory import MarkovChain, mmn
from .checking import Mistake, check, expect

JOB, DAY = 9, 480  # minutes
MOST_INSIDE = 200  # far more than a day brings


@check
def check_waits(waits: Sequence[float]) -> str:
    """Exercise 1: five waits by hand."""
    gaps = [16, 4, 16, 4]
    if not isinstance(waits, list | tuple | np.ndarray) or len(waits) != len(gaps) + 1:
        raise Mistake("Give a list of five waits, the first customer's included.")
    expect("wait 1", waits[0], 0, "The first customer finds the counter empty.")
    right = 0.0
    for number, (gap, answer) in enumerate(zip(gaps, waits[1:], strict=True), 2):
        left = right + JOB - gap
        right = max(0.0, left)
        slips = {right + JOB: "A wait ends when the job starts, not when it ends."}
        if left < 0:
            slips[left] = "A wait cannot be negative: idle time is not saved."
        hint = "When does this customer arrive, and when does the job before end?"
        expect(f"wait {number}", answer, right, hint, slips)
    return "The order of the gaps matters, as well as their sizes."


@check
def check_rush(longest_queue: float, gone_at: float, longest_wait: float) -> str:
    """Exercise 2: a fluid queue that fills and drains."""
    service, rush, calm, length = 4, 7, 2, 30
    peak = (rush - service) * length
    draining = peak / (service - calm)
    expect(
        "longest_queue",
        longest_queue,
        peak,
        "The level changes by λ − μ each minute.",
        {rush * length: "People are being served during the rush too."},
    )
    expect(
        "gone_at",
        gone_at,
        length + draining,
        "Start from the peak, and use the new λ − μ.",
        {
            draining: "Count from the opening, not from the end of the rush.",
            length + peak / service: "People still arrive after the rush.",
        },
    )
    expect(
        "longest_wait",
        longest_wait,
        peak / service,
        "How long does it take to serve everyone ahead of the person who joins at the peak?",
        {draining: "Those who come later stand behind, and delay nobody ahead of them."},
    )
    return "Overload is what the fluid model is good at."


@check
def check_port(mean_wait: float, hours: float) -> str:
    """Exercise 3: the counter's results, scaled to a port."""
    gap, unloading = 20, 18
    counter = mmn(arrival_rate=1 / 10, service_rate=1 / JOB).mean_wait
    expect(
        "mean_wait",
        mean_wait,
        mmn(arrival_rate=1 / gap, service_rate=1 / unloading).mean_wait,
        "How many jobs does a long-run wait last at the counter? It is the same in the port.",
        {counter: "Equal loads make the waits proportional, not equal."},
    )
    expect(
        "hours",
        hours,
        DAY * unloading / JOB,
        "How many port hours stand for one minute at the counter? Scale the day likewise.",
        {DAY / 60 * unloading / JOB: "The scale turns minutes into hours, so start from minutes."},
    )
    return "One scale converts every time."


def _fluid_error(load: float) -> float:
    """The relative error of the fluid model's queue at closing time."""
    up = {(k, k + 1): load / JOB for k in range(MOST_INSIDE)}
    down = {(k + 1, k): 1 / JOB for k in range(MOST_INSIDE)}
    chance = MarkovChain(up | down).at(DAY, start=0)
    exact = sum((k - 1) * chance[k] for k in range(1, MOST_INSIDE + 1))
    return abs((load - 1) / JOB * DAY / exact - 1)


@check
def check_adequacy(load: float) -> str:
    """Exercise 4: the smallest load at which the fluid model is within 1%."""
    loads = [tenths / 10 for tenths in range(11, 21)]
    least = next(each for each in loads if _fluid_error(each) <= 0.01)
    too_low = "There the error is still over 1% of the exact value."
    too_high = "The model is adequate there, but also at a smaller load."
    slips = {each: too_low if each < least else too_high for each in loads}
    expect("load", load, least, "Choose one of 1.1, 1.2, …, 2.0.", slips)
    return "A stricter accuracy narrows the range in which a model may be used."
