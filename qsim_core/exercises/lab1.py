"""Checks for Lab 1, Q-schemes. Right answers come from the engine."""

from collections.abc import Sequence
from itertools import count
from typing import Literal

import numpy as np

from ..randomness import Integers, Replay
from ..schemes import Result, Scheme, Source, Station
from .checking import Mistake, check, expect, matches

HAND_RUN = Scheme(Source("in", Replay([1, 2, 1, 5, 6]), to="K"), Station("K", Replay([4, 4, 2, 3])))
HAND_END = 12

COLUMN_HINTS = {
    "t": "The clock moves on by the smallest timer of the row before. A tie makes one row.",
    "τ_arr": "Subtract the time that passed; if nothing is left, take the next interval.",
    "l": "Count only the requests that wait, not the one in the channel.",
    "τ_serv": "Subtract the time that passed; a request that starts brings the next service time.",
    "f": "Is a request in the channel after all the events of this moment?",
    "T−t": "It is the time left to the end of the run.",
}


@check
def check_table(rows: Sequence[Sequence[float]]) -> str:
    """Exercise 1: rows of (t, τ_arr, l, τ_serv, f, T−t)."""
    table = HAND_RUN.trace(until=HAND_END).event_table
    if not isinstance(rows, list | tuple | np.ndarray):
        raise Mistake("Give a list of rows.")
    for number, (row, cells) in enumerate(zip(rows, table.cells, strict=False), 1):
        if not isinstance(row, list | tuple | np.ndarray) or len(row) != len(cells):
            raise Mistake(f"Row {number} needs six values: t, τ_arr, l, τ_serv, f and T−t.")
        for value, cell, column in zip(row, cells, table.columns, strict=True):
            if not matches(value, cell.value):
                raise Mistake(f"Row {number}, column {column}. {COLUMN_HINTS[column.symbol]}")
    if len(rows) < len(table.cells):
        raise Mistake(f"Right so far. Go on until the clock reaches T = {HAND_END}.")
    if len(rows) > len(table.cells):
        raise Mistake(f"There are too many rows: the table ends at T = {HAND_END}.")
    return "Every row agrees with the engine, the tie included."


@check
def check_areas(
    mean_queue: float, mean_wait: float, mean_wait_nonzero: float, utilization: float
) -> str:
    """Exercise 2: the statistics of the run in exercise 1."""
    trace = HAND_RUN.trace(until=HAND_END)
    right = trace.result.stations["K"]
    by_rows = float(np.mean([row.result.stations["K"].queue_length for row in trace.rows]))
    expect(
        "mean_queue",
        mean_queue,
        right.mean_queue,
        "Multiply each row's l by the time to the next row, add up, and divide by T.",
        {by_rows: "You averaged the column l, but its rows last for different times."},
    )
    expect(
        "mean_wait",
        mean_wait,
        right.mean_wait,
        "Divide the area under l(t) by the number of entries.",
        {right.mean_wait_nonzero: "A request that did not wait is an entry too."},
    )
    expect(
        "mean_wait_nonzero",
        mean_wait_nonzero,
        right.mean_wait_nonzero,
        "Divide the same area by the number of requests that had to wait.",
    )
    expect(
        "utilization",
        utilization,
        right.utilization,
        "Divide the time for which f is True by T. Service after T does not count.",
    )
    return "Two areas gave all four numbers."


@check
def check_ties(lost_release_first: int, lost_arrival_first: int) -> str:
    """Exercise 3: losses under the two orders of a tie."""

    def lost(service: float) -> int:
        return Scheme(Source("in", 3, "K", limit=7), Station("K", service, places=0)).run().lost

    expect(
        "lost_release_first",
        lost_release_first,
        lost(3),
        "At t = 6 the first request leaves before the second is looked at.",
    )
    expect(
        "lost_arrival_first",
        lost_arrival_first,
        lost(3.001),  # ending a moment late is the same as losing the tie
        "At t = 6 the second request finds the channel busy. What does the third find at t = 9?",
        {6: "A lost request takes no service, so the channel is free for the one after it."},
    )
    return "The order of a tie is part of the model, and must be stated."


@check
def check_preemption(leaves_resume: float, leaves_restart: float, time_interrupted: float) -> str:
    """Exercise 4: one long job, interrupted twice."""

    def run(rule: Literal["resume", "restart"]) -> Result:
        return Scheme(
            Source("job", Replay([0]), "K"),
            Source("urgent", Replay([3, 5]), "K", priority=1),
            Station("K", {"job": 7, "urgent": 2}, preempt=rule),
        ).run()

    resume, restart = run("resume"), run("restart")
    expect(
        "leaves_resume",
        leaves_resume,
        resume.sources["job"].mean_time_in_system,
        "Note how much of the job is left at each interruption. There are two.",
    )
    expect(
        "leaves_restart",
        leaves_restart,
        restart.sources["job"].mean_time_in_system,
        "The job needs its whole service time in one piece. When does the last interruption end?",
    )
    expect(
        "time_interrupted",
        time_interrupted,
        resume.stations["K"].interrupted_time,
        "The channel is interrupted while it serves a request that pushed another out.",
    )
    return "Restarting throws away all the work done before each interruption."


@check
def check_three_channels(primary_events: int, scheme: Scheme) -> str:
    """Exercise 5: two channels side by side, and a third behind them. Any names will do."""
    expect(
        "primary_events",
        primary_events,
        4,
        "Each timer but T−t has its own primary event.",
        {
            3: "The two channels side by side have a timer each.",
            5: "Leave out the end of the run.",
        },
    )
    if not isinstance(scheme, Scheme):
        raise Mistake("Give the scheme itself, q.Scheme(...), not its result or its trace.")
    source, *others = scheme.network.sources
    if others or source.interval != Integers(2, 4) or source.limit is not None:
        raise Mistake("One source with no limit. A whole number a ± B is Integers(a - B, a + B).")
    route = [scheme.stations[name] for name in scheme.network.paths[source.name]]
    if len(scheme.stations) != 2 or [s.to for s in route] != [route[-1].name, None]:
        raise Mistake(
            "Channels that share a queue are one station, so there are two stations. "
            "The first needs to=… to pass its requests on."
        )
    repair, testing = route
    if (repair.channels, testing.channels) != (2, 1):
        raise Mistake("Set the channels: two at the first station and one at the second.")
    if (repair.service, testing.service) != (Integers(3, 7), Integers(1, 5)):
        raise Mistake("Check the service times. A whole number a ± B is Integers(a - B, a + B).")
    if (repair.places, testing.places, testing.when_full) != (None, 1, "lose"):
        raise Mistake("Only the second queue is bounded, and places counts waiting places only.")
    return "Now step through its trace and compare it with your table of events."


@check
def check_places(places: int) -> str:
    """Exercise 6: the fewest waiting places that lose less than 1 request in 100."""

    def share_lost(room: int) -> float:
        scheme = Scheme(
            Source("in", Integers(1, 9), "K"), Station("K", Integers(3, 5), places=room)
        )
        result = scheme.run(until=100_000, seed=1, form="plain")
        return result.lost / result.arrived

    fewest = next(room for room in count() if share_lost(room) < 0.01)
    too_few = "That loses too many. Divide lost by arrived, and use a long run."
    slips = dict.fromkeys(map(float, range(fewest)), too_few)
    expect("places", places, fewest, "Fewer will do. Count waiting places only.", slips)
    return "One place fewer misses the target."
