"""Fifty machines should run. How many spares and repairers cost least?"""

import qsim_core as q

RUN = {"warmup": 2000, "until": 2000 + 6240}


def plant(repairers: int, spares: int) -> q.Scheme:
    """The spares are the queue in front of the fifty working positions."""
    return q.Scheme(
        q.Population("working", 50, to="work", remaining=q.Uniform(0, 157)),
        q.Population("spare", spares, to="work"),
        q.Station("work", q.Uniform(132, 182), channels=50, to="repair"),
        q.Station("repair", q.Uniform(4, 10), channels=repairers, to="work"),
    )


def daily_cost(result: q.Result) -> float:
    repairers, spares = result.stations["repair"].channels or 0, result.in_system - 50
    empty_positions = 50 - result.stations["work"].mean_busy_channels
    return 8 * 3.75 * repairers + 30 * spares + 8 * 20 * empty_positions


if __name__ == "__main__":
    for repairers in (3, 4, 5):
        for spares in (3, 4, 5, 6):
            runs = q.replicate(plant(repairers, spares), 30, 1, **RUN)
            print(f"{repairers} repairers, {spares} spares: {runs.estimate(daily_cost)}")
