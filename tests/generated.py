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


@st.composite
def schemes(draw, laws=any_laws, blocking=True):
    """Stations send requests forwards only, so every such scheme drains."""
    names = ["A", "B", "C", "D"][: draw(st.integers(1, 4))]
    sources = [
        q.Source(name, draw(laws), draw(st.sampled_from(names)), 40, draw(st.integers(0, 2)))
        for name in ["x", "y", "z"][: draw(st.integers(1, 3))]
    ]
    by_source = st.fixed_dictionaries({source.name: laws for source in sources})
    stations = [
        q.Station(
            name,
            draw(laws | by_source),
            channels=draw(st.sampled_from([1, 1, 2, 3, None])),
            places=draw(st.sampled_from([None, 0, 1, 3])),
            to=draw(st.sampled_from([*names[number + 1 :], None])),
            when_full=draw(st.sampled_from(["lose", "block"] if blocking else ["lose"])),
            preempt=draw(st.sampled_from([None, "resume", "restart", "drop"])),
        )
        for number, name in enumerate(names)
    ]
    return q.Scheme(*sources, *stations)
