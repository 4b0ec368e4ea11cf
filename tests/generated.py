"""Hypothesis strategies for schemes. Small whole-number times make ties common."""

from hypothesis import strategies as st

import qsim_core as q

whole_laws = st.one_of(
    st.integers(1, 5), st.builds(q.Integers, st.integers(0, 2), st.integers(2, 7))
)
any_laws = st.one_of(
    whole_laws,
    st.sampled_from([0.7, q.Exponential(mean=2), q.Uniform(0.5, 4), q.Erlang(2, mean=3)]),
)
seeds = st.integers(0, 2**32)
rules = st.sampled_from(["resume", "restart", "drop"])

# Each switches one thing on at station B of a small network, so that any two can be combined.
FEATURES = {
    "channels": {"channels": 2},
    "schedule": {"channels": q.Schedule({0: 2, 9: 0, 13: 1}, period=25)},
    "shifts that interrupt": {"channels": q.Schedule({0: 1, 9: 3, 14: 0}, 17, "resume")},
    "no places": {"places": 0},
    "blocking": {"places": 1, "when_full": "block"},
    "overflow": {"places": 1, "overflow": "C"},
    "resume": {"preempt": "resume"},
    "restart": {"preempt": "restart"},
    "drop": {"preempt": "drop"},
    "lifo": {"discipline": "lifo"},
    "shortest": {"discipline": "shortest"},
    "time-out": {"patience": q.Integers(0, 6)},
    "time-out and retry": {
        "patience": {"x": 4},
        "on_timeout": q.ByChance({"B": 0.5, "C": 0.3, None: 0.2}),
    },
    "balking": {"balk": [0.1, 0.5, 0.9]},
    "breakdowns": {"breakdowns": q.Breakdowns(q.Integers(3, 15), q.Integers(0, 4), "restart")},
    "breakdowns that drop": {"breakdowns": q.Breakdowns(q.Integers(1, 9), 2, "drop")},
    "rework": {"to": q.ByChance({"B": 0.3, "C": 0.3, None: 0.4})},
    "by source": {"to": q.BySource({"x": "C", "y": None, "z": q.ShortestQueue("C", "D")})},
}


def with_features(*names):
    options = {key: value for name in names for key, value in FEATURES[name].items()}
    return q.Scheme(
        q.Source("x", q.Integers(1, 9), "A", limit=30, batch=q.Integers(1, 2)),
        q.Source("y", q.Integers(2, 14), q.FirstFree("B", "D"), limit=15, priority=1),
        q.Population("z", 3, "B", remaining=1),
        q.Station("A", q.Integers(1, 3), channels=2, to="B"),
        q.Station("B", q.Integers(1, 5), **options),
        q.Station("C", q.Integers(2, 6), places=0, when_full="block"),
        q.Station("D", 9, places=0),
    )


def routes(names, ends):
    if not names:
        return st.none()
    plain = st.sampled_from([*names, *ends])
    among = st.lists(st.sampled_from(names), min_size=1, max_size=3, unique=True)
    choice = st.one_of(
        among.map(lambda n: q.FirstFree(*n)), among.map(lambda n: q.ShortestQueue(*n))
    )
    pair = st.lists(plain | choice, min_size=2, max_size=2, unique=True)
    return st.one_of(plain, choice, pair.map(lambda two: q.ByChance({two[0]: 0.3, two[1]: 0.7})))


@st.composite
def schemes(draw, laws=any_laws):
    """Requests go forwards, or back to the same station by chance, so every such scheme drains."""
    names = ["A", "B", "C", "D"][: draw(st.integers(1, 4))]
    sources = [
        q.Source(
            *(name, draw(laws), draw(routes(names, [])), 40, draw(st.integers(0, 2))),
            batch=draw(st.sampled_from([1, 1, 3, q.Integers(1, 2)])),
        )
        for name in ["x", "y", "z"][: draw(st.integers(1, 3))]
    ]
    by_source = st.fixed_dictionaries({source.name: laws for source in sources})
    schedule = st.builds(q.Schedule, st.just({0: 1, 40: 0, 44: 3}), st.just(50), st.none() | rules)
    stations = []
    for number, name in enumerate(names):
        onward = routes(names[number + 1 :], [None])
        places, patience = draw(st.sampled_from([None, 0, 1, 3])), draw(st.none() | laws)
        stations.append(
            q.Station(
                name,
                draw(laws | by_source),
                channels=draw(st.sampled_from([1, 1, 2, 3, None]) | schedule),
                places=places,
                to=draw(onward | st.just(q.ByChance({name: 0.3, None: 0.7}))),
                when_full=draw(st.sampled_from(["lose", "block"])),
                preempt=draw(st.none() | rules),
                overflow=None if places is None else draw(onward),
                discipline=draw(st.sampled_from(["fifo", "lifo", "shortest"])),
                patience=patience,
                on_timeout=None if patience is None else draw(onward),
                balk=draw(st.sampled_from([(), (0.2, 0.7)])),
                breakdowns=draw(
                    st.none() | st.builds(q.Breakdowns, st.just(q.Integers(1, 40)), laws, rules)
                ),
            )
        )
    return q.Scheme(*sources, *stations)
