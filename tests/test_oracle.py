"""The engine against the lab's own method: lists, and timers that count down one tick at a time."""

from collections import Counter
from dataclasses import dataclass
from itertools import count

from hypothesis import given, settings
from hypothesis import strategies as st

import qsim_core as q

from .support import at, times_of


@dataclass(eq=False)
class Job:
    number: int
    priority: int
    length: int = 0
    left: int = 0


def by_ticks(arrivals, line):
    """`line` holds (service, channels, places, preempt). Returns exit times and queue areas."""
    queues, busy = [[] for _ in line], [[] for _ in line]
    exits, areas, numbers = {}, Counter(), count(1)

    def enter(job, i):
        service, channels, places, preempt = line[i]
        job.length = job.left = service + job.priority
        has_place = places is None or len(queues[i]) < places
        victim = min(reversed(busy[i]), key=lambda other: other.priority, default=None)
        if len(busy[i]) < channels:
            busy[i].append(job)
        elif preempt and victim.priority < job.priority:
            busy[i].remove(victim)
            busy[i].append(job)
            if preempt != "drop" and has_place:
                victim.left = victim.length if preempt == "restart" else victim.left
                queues[i].insert(0, victim)
        elif has_place:
            queues[i].append(job)
        queues[i].sort(key=lambda other: -other.priority)

    for t in range(1000):
        for i in reversed(range(len(line))):
            for job in [job for job in busy[i] if job.left == 0]:
                busy[i].remove(job)
                if queues[i]:
                    busy[i].append(queues[i].pop(0))
                if i + 1 < len(line):
                    enter(job, i + 1)
                else:
                    exits[job.number] = t
        for priority in (2, 1, 0):
            for _ in range(arrivals[priority].count(t)):
                enter(Job(next(numbers), priority), 0)
        for i in range(len(line)):
            areas[i] += len(queues[i])
            for job in busy[i]:
                job.left -= 1
    return exits, [areas[i] for i in range(len(line))]


times = st.lists(st.integers(0, 40), min_size=1, max_size=15).map(sorted)
stations = st.tuples(
    st.integers(1, 6),
    st.integers(1, 3),
    st.sampled_from([None, 0, 2]),
    st.sampled_from([None, "resume", "restart", "drop"]),
)


@settings(max_examples=150)
@given(st.tuples(times, times, times), st.lists(stations, min_size=1, max_size=3))
def test_a_line_of_stations(arrivals, line):
    parts = [q.Source(f"p{p}", at(*moments), "0", priority=p) for p, moments in enumerate(arrivals)]
    for i, (service, channels, places, preempt) in enumerate(line):
        to = str(i + 1) if i + 1 < len(line) else None
        laws = {f"p{p}": service + p for p in range(3)}
        parts.append(q.Station(str(i), laws, channels, places, to, preempt=preempt))
    trace = q.Scheme(*parts).trace()
    areas = [station.queue_area for station in trace.result.stations.values()]
    assert (times_of("departed", trace), areas) == by_ticks(arrivals, line)
