"""Sensor messages wait in a buffer, and are useless after 12 s."""

import qsim_core as q


def sensor(places: int | None = 1) -> q.Scheme:
    return q.Scheme(
        q.Source("sensor", q.Uniform(2, 4), to="computer"),
        q.Station("computer", q.Uniform(3, 7), places=places, patience=12),
    )


if __name__ == "__main__":
    print(sensor().run(seed=1, until_arrived=200))
