"""Checks for section 3.1, and the pump shop on given numbers, which section 3.2 also needs."""

from collections.abc import Iterable

from .. import theory
from ..processes import Model, Simulation, Steps
from ..randomness import Replay
from ..schemes import Result
from .checking import check, expect

GAP, ASSEMBLY, TEST, LEAK = 12, 14, 9, 0.2
FITTERS, PLACES = 2, 2

HAND_NUMBERS = (
    [1, 2, 3, 2, 8, 13],
    [10, 11, 10, 12, 10, 13, 15],
    [12, 12, 9, 8, 7, 6, 8],
    [True, False, False, False, False, False, False],
)


def replay(
    gaps: Iterable[float], assembly: Iterable[float], tests: Iterable[float], leaks: Iterable[bool]
) -> Result:
    """Run the shop until it is empty. The sample "stay n" is the time that pump n spent in it."""

    def shop(sim: Simulation) -> None:
        assembly_left, tests_left, leaks_left = iter(assembly), iter(tests), iter(leaks)
        fitters = sim.station("fitters", channels=FITTERS)
        room = sim.station("rack and stand", channels=PLACES + 1)
        stand = sim.station("stand")

        def pump() -> Steps:
            leaking = True
            while leaking:
                yield fitters.take()
                yield next(assembly_left)
                assembled = sim.now
                yield room.take()
                fitters.free()
                sim.charge("blocked", sim.now - assembled)
                yield stand.take()
                yield next(tests_left)
                leaking = next(leaks_left)
                stand.free()
                room.free()
            sim.observe(f"stay {sim.me.number}", sim.me.age)

        sim.source("kits", Replay(list(gaps)), pump)

    return Model(shop).run(seed=1)


@check
def check_hand_run(first_pump_stays: float, blocked_minutes: float) -> str:
    """Exercise 1: the rest of the table."""
    result = replay(*HAND_NUMBERS)
    stay = result.samples["stay 1"].mean
    expect(
        "first_pump_stays",
        first_pump_stays,
        stay,
        "The rack is first come, first served. Which pumps are tested before #1's second turn?",
        {
            stay + HAND_NUMBERS[0][0]: "That is when it leaves. It did not arrive at t = 0.",
            stay - HAND_NUMBERS[1][0] - HAND_NUMBERS[2][0]: "Count from its first arrival.",
        },
    )
    expect(
        "blocked_minutes",
        blocked_minutes,
        result.costs["blocked"],
        "Each time an assembly ends, count the pumps on the rack. Include the hold from 31 to 35.",
    )
    return "Keep the table: in section 3.2 it becomes a test of the program."


@check
def check_reading(stand_load: float, critical_share: float) -> str:
    """Exercise 2: a repaired pump never leaks; and the leak share that overloads our reading."""
    expect(
        "stand_load",
        stand_load,
        (1 + LEAK) * TEST / GAP,
        "Take 100 pumps. How many tests do they need if none is tested three times?",
        {
            TEST / GAP / (1 - LEAK): "That is our reading, in which a pump may leak again.",
            TEST / GAP: "A repaired pump is sure to pass, but it is still tested.",
        },
    )
    expect(
        "critical_share",
        critical_share,
        1 - TEST / GAP,
        "Write the stand's load with the leak share p as an unknown, and set it equal to 1.",
        {GAP / TEST - 1: "That is for the other reading. In ours a pump makes 1/(1 − p) visits."},
    )
    return "A few words of the text decide how much time the stand has to spare."


@check
def check_office(clerks: float, checker: float, lawyer: float) -> str:
    """Exercise 3: the load per channel of three stations with two loops."""
    rate, minutes = 1 / 6, {"clerks": 12, "checker": 4, "lawyer": 15}
    office = theory.open_network(
        arrival_rate={"clerks": rate},
        service_rate={name: 1 / mean for name, mean in minutes.items()},
        routing={
            "clerks": "checker",
            "checker": {"clerks": 0.1, "lawyer": 0.2},
            "lawyer": "checker",
        },
        channels={"clerks": 3},
    )
    load = {name: station.utilization for name, station in office.stations.items()}
    expect(
        "checker",
        checker,
        load["checker"],
        "What share of the checks let a form out? Every form gets out exactly once.",
        {
            rate * minutes["checker"]: "Forms come back to the checker, along two loops.",
            1.3 * rate * minutes["checker"]: "A form that has come back may be sent away again.",
        },
    )
    expect(
        "clerks",
        clerks,
        load["clerks"],
        "The clerks get every new form, and a tenth of the checker's whole flow.",
        {3 * load["clerks"]: "That is the offered load. Divide it by the number of channels."},
    )
    expect("lawyer", lawyer, load["lawyer"], "The lawyer gets a fifth of the checker's whole flow.")
    return "The shortest operation has the highest load."
