"""Packets cross two pairs of lines. When 20 wait at the middle node B, a reserve speeds it up."""

import qsim_core as q


@q.Model
def relay(sim: q.Simulation, threshold: int = 20) -> None:
    first_leg = sim.station("A", channels=2, places=20)
    onward = [sim.station("B1"), sim.station("B2")]
    first_times, second_times = [20, q.Uniform(15, 25)], [q.Uniform(22, 28), 25]
    idle_lines = {0, 1}
    at_b = sim.level("waiting at B")

    def packet() -> q.Steps:
        yield first_leg.take()
        line = min(idle_lines)
        idle_lines.remove(line)
        yield first_times[line]
        idle_lines.add(line)
        first_leg.free()
        if at_b.value == 25:
            raise q.Lost("overflow at B")
        at_b.value += 1
        yield onward[line].take()
        fast = at_b.value >= threshold
        at_b.value -= 1
        sim.observe("sent fast", fast)
        yield 15 if fast else second_times[line]

    sim.source("packets", q.Uniform(5, 15), packet)


if __name__ == "__main__":
    print(relay.run(seed=1, until_served=500))
