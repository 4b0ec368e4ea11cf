"""Checks for section 4.3, the modelling algorithm. Right answers come from the engine."""

from collections.abc import Callable, Sequence
from itertools import accumulate, product
from numbers import Real

import numpy as np

from ..randomness import Replay
from ..schemes import Scheme, Source, Station
from .checking import Mistake, check, expect, matches

COUNTER = Scheme(
    Source("in", Replay([2, 1, 1, 6, 9]), to="K"), Station("K", Replay([6, 1, 5, 3]), places=2)
)
THREE_CHANNELS = Scheme(
    Source("in", Replay([1, 1, 2, 1, 2, 5]), to="K"),
    Station("K", Replay([8, 4, 7, 9, 2, 3]), channels=3),
)


@check
def check_areas(area: float, students_area: float) -> str:
    """Exercise 1: the area under l(t), collected before and after the change of state."""
    rows = COUNTER.trace(until=13).rows
    steps = np.diff([row.time for row in rows])
    lengths = np.array([row.result.stations["K"].queue_length for row in rows])
    right = float(steps @ lengths[:-1])
    expect(
        "area",
        area,
        right,
        "Multiply each step by the l that held during it. The request in the channel is not in l.",
        {right - steps[-1] * lengths[-2]: "The stretch from the last event to T counts too."},
    )
    expect(
        "students_area",
        students_area,
        float(steps @ lengths[1:]),
        "Multiply each step by the l just after the event that ends it. The stop changes nothing.",
    )
    return "The wrong order gives a plausible number and no error message."


@check
def check_calendar(due_times: Sequence[float]) -> str:
    """Exercise 2: the future-events list at t = 7."""
    row = THREE_CHANNELS.trace(until=7).rows[-1]
    ends = [service.due for service in row.stations["K"].channels if service]
    right = sorted(due for due in (*ends, *row.next_arrivals.values()) if due is not None)
    if isinstance(due_times, np.ndarray):
        due_times = due_times.tolist()
    if not isinstance(due_times, list | tuple) or not all(isinstance(t, Real) for t in due_times):
        raise Mistake("Give a list of numbers, such as [8, 10.5].")
    if len(due_times) > len(right):
        raise Mistake("Too many. Only pending primary events have entries; waiting is not one.")
    if len(due_times) < len(right):
        raise Mistake("Too few. Each busy channel has an entry, and so has the source.")
    if list(due_times) != sorted(due_times):
        raise Mistake("Put the nearest event first.")
    if all(matches(given + row.time, due) for given, due in zip(due_times, right, strict=True)):
        raise Mistake("Those are the times left. The list holds the clock times of the events.")
    if due_times[0] <= row.time:
        raise Mistake("An event leaves the list when it happens, so every entry lies after t = 7.")
    for place, (given, due) in enumerate(zip(due_times, right, strict=True), 1):
        hint = "A service runs from its start, not from the arrival. The next arrival is due too."
        expect(f"entry {place}", given, due, hint)
    return "The waiting request has no entry: its start is an auxiliary event."


@check
def check_losses(count_lost: Callable[[list[int], int, int], int]) -> str:
    """Exercise 3: tried against the engine on short runs, the simplest first."""
    if not callable(count_lost):
        raise Mistake("Give the function itself, with no brackets after its name.")
    rng = np.random.default_rng(1)
    for size, places, service in product((2, 4, 8, 12), range(3), range(2, 6)):
        intervals = rng.integers(1, 5, size).tolist()
        arrivals = list(accumulate(intervals))
        source = Source("in", Replay(intervals), to="K")
        # Ending a moment late is the same as losing every tie.
        right, arrival_first = (
            Scheme(source, Station("K", length, places=places)).run().lost
            for length in (service, service + 0.001)
        )
        call = f"count_lost({arrivals}, {service}, {places})"
        try:
            answer = count_lost(arrivals, service, places)
        except Exception as error:
            raise Mistake(f"{call} raised {error!r}.") from None
        if not isinstance(answer, Real):
            raise Mistake("Return one number: how many requests are lost.")
        if not matches(answer, right):
            hint = "The channel holds one besides the places, and a lost request takes no service."
            if matches(answer, arrival_first):
                hint += " A request that leaves just as another arrives has already made room."
            raise Mistake(f"{call} gave {answer}. Work that case by hand. {hint}")
    return "Your function agrees with the event loop, ties included."
