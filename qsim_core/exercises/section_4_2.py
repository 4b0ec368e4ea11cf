"""Checks for section 4.2, ways of imitation. Right answers come from the engine."""

from collections.abc import Sequence
from numbers import Real
from typing import Literal

from ..processes import Model, Simulation, Steps
from ..randomness import Replay
from ..schemes import Scheme, Source, Station
from .checking import Mistake, check, expect, matches

JOBS, SET_UP, RUNNING, UNLOADING = 6, 2, 5, 1
LONG_ENOUGH = 1000  # for the shop to drain; it also ends a model whose source has no limit


def _lost(lateness: float) -> list[int]:
    """Ending each service a moment late is the same as taking the arrival first."""
    services = Replay([time + lateness for time in (3, 2, 4, 1)])
    queue = Scheme(Source("in", Replay([1, 1, 2, 1, 1]), "K"), Station("K", services, places=1))
    return [e.request for row in queue.trace().rows for e in row.events if e.kind == "lost"]


@check
def check_scan(lost_finish_first: Sequence[int], lost_admit_first: Sequence[int]) -> str:
    """Exercise 1: who is lost under two orders of the scan."""
    for name, answer, lateness, hint in (
        ("lost_finish_first", lost_finish_first, 0, "the queue moves up before the newcomer comes"),
        ("lost_admit_first", lost_admit_first, 0.001, "the newcomer sees the queue as it was"),
    ):
        if not isinstance(answer, list | tuple) or not all(isinstance(n, Real) for n in answer):
            raise Mistake(f"{name} must be a list of request numbers, such as [1, 2] or [1].")
        if sorted(answer) != _lost(lateness):
            raise Mistake(
                f"Look again at {name}. There are two ties, and at each {hint}. "
                "A lost request takes no place and no service time."
            )
    return "The order of the list is the rule for ties."


@check
def check_blocks(seizes: float, leaves: float, seizes_swapped: float, leaves_swapped: float) -> str:
    """Exercise 2: two phases, with and without room between them."""

    def third(places: Literal[0] | None) -> tuple[float, float]:
        rows = (
            Scheme(
                Source("in", 1, "A", limit=3),
                Station("A", 2, to="B"),
                Station("B", 5, places=places, when_full="block"),
            )
            .trace()
            .rows
        )
        times = {(e.kind, e.part): row.time for row in rows for e in row.events if e.request == 3}
        return times["started", "A"], times["finished", "B"]

    (start, end), (late_start, late_end) = third(None), third(0)
    expect("seizes", seizes, start, "When does #2 get A, and when does it release it?")
    expect("leaves", leaves, end, "B serves one request at a time. When does #2 release it?")
    expect(
        "seizes_swapped",
        seizes_swapped,
        late_start,
        "When does #2 get B? Only then can it reach the block that releases A.",
        {start: "A transaction that is refused by seize B has not yet released A."},
    )
    expect("leaves_swapped", leaves_swapped, late_end, "Is #3 done with A by the time B is free?")
    return "The order of two blocks is the difference between a queue and blocking."


@Model
def _shop(sim: Simulation) -> None:
    machine, operator = sim.station("machine", channels=2), sim.station("operator")

    def job() -> Steps:
        yield machine.take()
        yield operator.serve(SET_UP)
        yield RUNNING
        yield operator.serve(UNLOADING)

    sim.source("jobs", 1, job, limit=JOBS)


@check
def check_shop(model: Model) -> str:
    """Exercise 3: judged by how the model runs, so any wording of the story will do."""
    if not isinstance(model, Model):
        raise Mistake("Give the model itself: a function with @q.Model on the line above it.")
    theirs, right = (each.run(LONG_ENOUGH, seed=1, records=True) for each in (model, _shop))
    if set(theirs.stations) != set(right.stations):
        raise Mistake('Make two stations, named "machine" and "operator".')
    if theirs.arrived != JOBS:
        raise Mistake(f"{theirs.arrived} jobs arrived. Use one source, with limit={JOBS}.")
    if not theirs.requests.arrived.equals(right.requests.arrived):
        raise Mistake("Check the source's interval: jobs come exactly one a minute.")
    if theirs.served != JOBS:
        raise Mistake("Some jobs never finish. A job waits as long as it must, and none is lost.")
    for name, station in right.stations.items():
        if not matches(theirs.stations[name].channel_time, station.channel_time):
            raise Mistake(f"Check the number of channels of {name!r}.")
    if not matches(theirs.stations["operator"].busy_time, right.stations["operator"].busy_time):
        raise Mistake("The operator sets up and unloads, and is free while the machine runs.")
    if not matches(theirs.stations["machine"].busy_time, right.stations["machine"].busy_time):
        raise Mistake(
            "A job holds its machine from before the set-up until it is unloaded, so it needs "
            "take(), not serve(). Check the times too."
        )
    if not matches(theirs.mean_time_in_system, right.mean_time_in_system):
        raise Mistake("Check the order of a job's steps, and that each time is exact.")
    return "It runs just as the shop does. Step through its trace to see who waits for whom."
