"""Half the parts are prepared; a prepared and a raw one are assembled; 4% come back as rejects."""

import qsim_core as q


@q.Model
def shop(sim: q.Simulation) -> None:
    preparation, assembly = sim.station("preparation", 7), sim.station("assembly", 6)
    adjustment = sim.station("adjustment", q.Exponential(mean=8))
    raw = sim.level("raw parts")

    def part() -> q.Steps:
        if sim.chance(0.5, "needs no preparation"):
            raw.value += 1
            return
        while True:
            yield preparation.serve()
            yield sim.until(lambda: raw.value >= 1)
            raw.value -= 1
            yield assembly.serve()
            if not sim.chance(0.04, "reject"):
                break
        yield adjustment.serve()
        sim.count("finished")

    sim.source("parts", q.Exponential(mean=10), part, batch=3)


if __name__ == "__main__":
    print(shop.run(until=24 * 60, seed=1))
