"""When the main channel fails, a standby starts in 2 s and resends the broken message."""

import qsim_core as q


@q.Model
def trunk(sim: q.Simulation) -> None:
    line = sim.station("line")  # one message is in transfer at a time
    main, standby = sim.station("main"), sim.station("standby")
    main_up, standby_ready = sim.level("main up", 1), sim.level("standby ready")

    def message() -> q.Steps:
        length = sim.draw(q.Uniform(4, 10))
        yield line.take()
        yield sim.until(lambda: main_up.value or standby_ready.value)
        if main_up.value:
            if (yield sim.first_of(main.serve(length), sim.until(lambda: not main_up.value))) == 0:
                return
            sim.count("interrupted")
            yield sim.until(lambda: standby_ready.value)
        yield standby.serve(length)

    def outage() -> q.Steps:
        sim.count("failures")
        main_up.value = 0
        yield 2
        standby_ready.value = 1
        yield q.Uniform(16 - 2, 30 - 2)
        main_up.value, standby_ready.value = 1, 0

    def failures() -> q.Steps:
        while True:
            yield q.Uniform(165, 235)
            sim.start(outage())

    sim.source("messages", q.Uniform(5, 13), message)
    sim.start(failures())


if __name__ == "__main__":
    result = trunk.run(until=3600, seed=1, records=True)
    print(result, result.requests.time_in_system.quantile([0.1, 0.5, 0.9, 0.99]), sep="\n\n")
