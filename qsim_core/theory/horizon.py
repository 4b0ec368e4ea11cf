"""Chooses the warm-up and the length of runs, from a pilot run."""

from collections.abc import Iterator
from math import ceil, floor, inf, log10
from typing import NamedTuple

from ..schemes import Result, Scheme
from ..schemes.timetables import Timetable
from . import conditions as need

FEWEST_VISITS = 4_000  # to stations, in one run
MOST_VISITS = 1_000_000
# The start fades about as exp(-t / memory), and what is left is spread over the measured time.
WARMUP_IN_MEMORIES = 5
MEASURED_IN_WARMUPS = 19


class Horizon(NamedTuple):
    warmup: float
    measured: float
    settles: bool  # False if the scheme needs a longer warm-up than this, or never settles


def drains(scheme: Scheme) -> bool:
    """Whether every request can leave, and the sources run out."""
    flows, populations = need.split_sources(scheme)
    if any(map(need.endless, flows)) or scheme.network.loops:
        return False
    # A lone way out by loss still drains a loop, but perhaps only after an age.
    return not any(need.circulates(scheme, source) for source in flows + populations)


def _round_up(time: float) -> float:
    """To one digit, so that the choice is easy to read and to repeat."""
    power = floor(log10(time))
    return float(f"{ceil(time / 10**power - 1e-9)}e{power}")


def _own_times(scheme: Scheme) -> Iterator[float]:
    """How long each part takes to show its usual behaviour."""
    flows, populations = need.split_sources(scheme)
    timetables: list[object] = [source.interval for source in flows]
    for source in flows:
        yield source.interval.mean * (1 if need.endless(source) else source.most_requests)
    for name, coming in need.visitors(scheme, flows + populations).items():
        station = scheme.network.station(name)
        timetables.append(station.channels)
        yield from (law.mean for law in need.service_laws(station, coming))
        if station.breakdowns:
            yield station.breakdowns.up.mean + station.breakdowns.repair.mean
    yield from (t.period or t.times[-1] for t in timetables if isinstance(t, Timetable))


def _memory(pilot: Result) -> float:
    """About how long the queues remember their state.

    For M/M/1 near a load u of 1 this is 4 / (μ(1 − u)²), which is its relaxation time.
    """
    used = [station for station in pilot.stations.values() if station.entries]
    passage = pilot.mean_time_in_system if pilot.served else 0.0
    return passage + sum(s.mean_wait * (1 + 4 * s.mean_queue) for s in used)


def _clearing_time(pilot: Result, crowd: int) -> float:
    """About how long spare capacity takes to work off a crowd that was there at the start."""
    return sum(
        crowd * s.utilization / s.throughput / max(1 - s.utilization, 0.01)
        for s in pilot.stations.values()
        if s.completed and s.utilization > 0
    )


def choose_horizon(scheme: Scheme, seed: int, overloaded: bool) -> Horizon:
    """Doubles a pilot run until it is many times longer than the memory that it shows."""
    times = [time for time in _own_times(scheme) if 0 < time < inf] or [1.0]
    populations = need.split_sources(scheme)[1]
    crowd = sum(p.limit or 0 for p in populations if not need.circulates(scheme, p))
    pilot, time = scheme.start(seed), min(times)
    while True:
        pilot.advance(time)
        result = pilot.result()
        visits = max(sum(s.arrived for s in result.stations.values()), result.arrived)
        warmup = WARMUP_IN_MEMORIES * (max(times) + _memory(result))
        warmup += 2 * _clearing_time(result, crowd)
        hopeless = overloaded or any(load.proved for load in result.overloaded.values())
        if hopeless and visits >= FEWEST_VISITS:
            return Horizon(0.0, _round_up(time * FEWEST_VISITS / visits), False)
        enough = (1 + MEASURED_IN_WARMUPS) * warmup
        stalled = time > 1e6 * max(times)  # a closed system that has lost its members
        if time >= enough and (visits >= FEWEST_VISITS or stalled):
            length = max(enough, time * min(FEWEST_VISITS / max(visits, 1), 1))
            break
        if visits >= MOST_VISITS or stalled:
            length = time
            break
        time *= 2
    length = _round_up(length)
    chosen = length / (1 + MEASURED_IN_WARMUPS)
    # A run that is too short for the full proportions still gets the warm-up that it needs.
    chosen = max(chosen, min(_round_up(warmup), length / 2))
    return Horizon(chosen, length - chosen, chosen >= warmup and not result.overloaded)
