"""The workloads as Q-schemes and as processes, with every statistic kept."""

import time
from collections.abc import Callable
from functools import partial

import qsim_core as q
from qsim_core.engine.forms import Form

from . import workloads as w

SERVICE = q.Exponential(mean=1)


def line(rate: float, stations: int, channels: int | None, places: int | None, n: int) -> q.Scheme:
    names = [f"K{number}" for number in range(stations)]
    return q.Scheme(
        q.Source("in", q.Exponential(rate=rate), names[0], limit=n),
        *(
            q.Station(name, SERVICE, channels, places, to)
            for name, to in zip(names, [*names[1:], None], strict=True)
        ),
    )


def preemptive(n: int) -> q.Scheme:
    gap = q.Exponential(rate=w.D_RATE)
    service = {"high": q.Exponential(mean=w.D_HIGH_MEAN), "low": q.Exponential(mean=w.D_LOW_MEAN)}
    return q.Scheme(
        q.Source("high", gap, "K", limit=n // 2, priority=1),
        q.Source("low", gap, "K", limit=n // 2),
        q.Station("K", service, preempt="resume"),
    )


SCHEMES: dict[str, Callable[[int], q.Scheme]] = {
    "a": partial(line, w.A_RATE, 1, 1, None),
    "b": partial(line, w.B_RATE, 1, w.B_SERVERS, w.B_CAPACITY - w.B_SERVERS),
    "c": partial(line, w.C_RATE, w.C_STATIONS, 1, None),
    "d": preemptive,
    "e": partial(line, w.E_RATE, 1, None, None),
}


@q.Model
def line_of_processes(sim: q.Simulation, rate: float, stations: int, n: int) -> None:
    line = [sim.station(f"K{number}") for number in range(stations)]

    def customer() -> q.Steps:
        for station in line:
            yield station.serve(SERVICE)

    sim.source("in", q.Exponential(rate=rate), customer, limit=n)


@q.Model
def holding_processes(sim: q.Simulation, n: int) -> None:
    station = sim.station("K")

    def customer() -> q.Steps:
        yield station.take()
        yield SERVICE
        station.free()

    sim.source("in", q.Exponential(rate=w.A_RATE), customer, limit=n)


@q.Model
def preemptive_processes(sim: q.Simulation, n: int) -> None:
    station, gap = sim.station("K", preempt="resume"), q.Exponential(rate=w.D_RATE)

    def customer(service: q.Law) -> q.Steps:
        yield station.serve(service)

    for name, mean, priority in (("high", w.D_HIGH_MEAN, 1), ("low", w.D_LOW_MEAN, 0)):
        sim.source(name, gap, partial(customer, q.Exponential(mean=mean)), n // 2, priority)


@q.Model
def infinite_processes(sim: q.Simulation, n: int) -> None:
    def customer() -> q.Steps:
        yield SERVICE

    sim.source("in", q.Exponential(rate=w.E_RATE), customer, limit=n)


MODELS: dict[str, Callable[[int], q.Model]] = {
    "a-proc": partial(line_of_processes, w.A_RATE, 1),
    "a-take": holding_processes,
    "c-proc": partial(line_of_processes, w.C_RATE, w.C_STATIONS),
    "d-proc": preemptive_processes,
    "e-proc": infinite_processes,
}


def measure(make: Callable[[int], q.Scheme | q.Model], form: Form, n: int) -> w.Result:
    make(10).run(seed=1, form=form)  # loads the compiled form, as the peer's first run does
    start = time.process_time()
    result = make(n).run(seed=1, form=form)
    return w.Result(result.served, time.process_time() - start, result.mean_time_in_system)


if __name__ == "__main__":
    w.main(
        {name: partial(measure, make, "compiled") for name, make in SCHEMES.items()}
        | {f"{name}-plain": partial(measure, make, "plain") for name, make in SCHEMES.items()}
        | {name: partial(measure, make, "plain") for name, make in MODELS.items()}
    )
