"""Checks for section 2.2, problems of queueing theory."""

from itertools import count

from ..randomness import Constant, Exponential, Replay
from ..schemes import ByChance, Scheme, Source, Station
from ..theory import finite_source, kendall
from .checking import Mistake, check, expect, matches

FIELD_HINTS = (
    "The first field is the law of the intervals: are they random or exact?",
    "The second field is the law of service: is it random or exact?",
    "The third field counts the channels: how many requests can be in service at once?",
    "The fourth field counts waiting places only, and is left out only if they are unlimited.",
)
# Typed on a Russian keyboard, M looks right and is another letter.
SAME_LOOK = str.maketrans("М", "M", " ")


@check
def check_measures(
    Q: float, A: float, busy_channels: float, mean_queue: float, mean_wait: float
) -> str:
    """Exercise 1: the measures of a short log."""
    result = Scheme(
        Source("in", Replay([1, 1, 2, 1, 3, 1, 4]), "K"),
        Station("K", Replay([6, 9, 5, 4, 3]), channels=2, places=1),
    ).run(until=20)
    right = result.stations["K"]
    expect(
        "Q",
        Q,
        1 - result.loss_probability,
        "Follow each request: it is lost if both channels and the place are taken.",
        {result.loss_probability: "That is the share lost. Q is the share served."},
    )
    expect(
        "A",
        A,
        result.throughput,
        "Divide the number served by T.",
        {result.arrived / result.time: "That is the rate of arrivals. Count only those served."},
    )
    expect(
        "busy_channels",
        busy_channels,
        right.mean_busy_channels,
        "Add up the time spent in the channels, and divide by T.",
        {right.utilization: "That is the utilisation of one channel. Count both."},
    )
    expect(
        "mean_queue",
        mean_queue,
        right.mean_queue,
        "The area under the queue's length is the sum of the waits. Divide it by T.",
    )
    expect(
        "mean_wait",
        mean_wait,
        right.mean_wait,
        "Divide the sum of the waits by the number of requests let in.",
        {
            right.queue_area / result.arrived: "A lost request is not in this mean.",
            right.mean_wait_nonzero: "Requests that started at once count too, with a wait of 0.",
        },
    )
    return "Two counts and two areas gave all five."


@check
def check_codes(car_park: str, inspector: str, car_wash: str) -> str:
    """Exercise 2: Kendall's codes."""
    chance, exact = Exponential(mean=1), Constant(1)
    for name, answer, interval, station in (
        ("car_park", car_park, chance, Station("K", chance, channels=40, places=0)),
        ("inspector", inspector, exact, Station("K", chance)),
        ("car_wash", car_wash, chance, Station("K", exact, places=4)),
    ):
        if not isinstance(answer, str) or answer.count("/") not in (2, 3):
            raise Mistake(f'{name} must be three or four fields in quotes, such as "M/M/2/1".')
        right = kendall(Scheme(Source("in", interval, "K"), station))
        given = answer.upper().translate(SAME_LOOK).replace("INF", "∞")
        fields = ([*code.split("/"), "∞"] for code in (given, right))
        for hint, theirs, ours in zip(FIELD_HINTS, *fields, strict=False):
            if theirs != ours:
                raise Mistake(f"Look again at {name}. {hint}")
    return "The code keeps the structure and the laws, and drops the rates."


@check
def check_help_line(scheme: Scheme) -> str:
    """Exercise 3: a mixed system with a second phase. Any names will do."""
    if not isinstance(scheme, Scheme):
        raise Mistake("Give the scheme itself, q.Scheme(...), not its result or its drawing.")
    source, *others = scheme.network.sources
    if others or not isinstance(source, Source) or source.interval != Exponential(mean=2):
        raise Mistake("Use one source, with exponential intervals. The text gives their mean.")
    if (source.limit, source.batch) != (None, Constant(1)):
        raise Mistake("Calls come one at a time, and never stop.")
    if len(scheme.stations) != 2 or not isinstance(source.to, str):
        raise Mistake("Channels that share a queue are one station, and every call goes there.")
    operators = scheme.stations[source.to]
    (engineer,) = (each for each in scheme.stations.values() if each is not operators)
    if (operators.channels, operators.service) != (3, Exponential(mean=5)):
        raise Mistake("Check the operators' channels and their service time.")
    if operators.places != 4:
        raise Mistake("places counts only the calls that wait, not those being answered.")
    if operators.patience != Constant(4):
        raise Mistake("A caller hangs up after an exact time. That is the station's patience.")
    passed = dict(operators.to.shares) if isinstance(operators.to, ByChance) else {}
    if set(passed) != {engineer.name, None} or not matches(passed[engineer.name], 1 / 5):
        raise Mistake("Only some callers go on. Use q.ByChance, with None for those who leave.")
    if operators != Station(
        operators.name, operators.service, 3, 4, to=operators.to, patience=operators.patience
    ):
        raise Mistake("The operators' station has a rule that is not in the text.")
    if engineer != Station(engineer.name, Exponential(mean=8)):
        raise Mistake("The engineer is one channel with no limits, and the call ends with him.")
    return "Every phrase of the text has its place in the scheme."


@check
def check_looms(mechanics: int, running_at_best: float) -> str:
    """Exercise 4: the fewest channels for a closed system."""
    looms, up, repair, target = 20, 60, 12, 16

    def running(channels: int) -> float:
        stopped = finite_source(
            sources=looms, arrival_rate=1 / up, service_rate=1 / repair, channels=channels
        )
        return looms - stopped.mean_in_system

    fewest = next(channels for channels in count(1) if running(channels) >= target)
    too_few = "Too few. A loom that waits for a mechanic is not running either."
    expect(
        "mechanics",
        mechanics,
        fewest,
        "Fewer will do. The system is closed: a stopped loom cannot stop again.",
        dict.fromkeys(map(float, range(fewest)), too_few),
    )
    expect(
        "running_at_best",
        running_at_best,
        running(looms),
        "What share of one loom's cycle of running and repair is running?",
        {
            looms: "A loom does not run while it is being repaired.",
            looms * (1 - repair / up): "A cycle is the running time plus the repair.",
        },
    )
    return "Each further mechanic adds less than the one before."
