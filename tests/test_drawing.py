"""The layout of schemes, their figures, and what the stepper says of each kind of event."""

import pickle
import subprocess
import sys
from itertools import combinations, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import qsim_core as q
from examples import assembly_shop, packet_relay, spare_machines, standby_channel
from qsim_core.plots import timing_diagram
from qsim_core.widgets.drawing import NARROW, WIDE
from qsim_core.widgets.frames import describe
from qsim_core.widgets.sheet import PRINTED, lay_out
from qsim_core.widgets.symbols import bounds

from .generated import FEATURES, routes, schemes, with_features

styles = st.sampled_from([PRINTED, WIDE, NARROW])


def line(length, last=None):
    names = [f"s{n}" for n in range(length)]
    stations = [
        q.Station(name, 1, to=to) for name, to in zip(names, [*names[1:], last], strict=True)
    ]
    return q.Scheme(q.Source("in", 2, "s0"), *stations)


FORK = q.Scheme(
    q.Source("in", 2, "sort"),
    q.Station("sort", 1, to=q.ByChance({"lathe": 0.4, "mill": 0.6})),
    q.Station("lathe", q.Uniform(2, 6), to="test", breakdowns=q.Breakdowns(9, 4)),
    q.Station("mill", 3, channels=2, to="test"),
    q.Station("test", 1, places=1, when_full="block", to=q.ByChance({"sort": 0.1, None: 0.9})),
)
LONG = "Токарный станок с числовым программным управлением"
PLANAR = {
    "fork and join": FORK,
    "closed loop": spare_machines.plant(3, 4),
    "self-loop": line(1, q.ByChance({"s0": 0.3, None: 0.7})),
    "folded loop": line(12, q.ByChance({"s0": 0.3, None: 0.7})),
    "long names": q.Scheme(
        *(q.Source(f"Поток деталей из цеха №{n}", 3, LONG, priority=n) for n in range(3)),
        q.Station(LONG, 7, places=0, overflow="$x_$", preempt="drop"),
        q.Station("$x_$", 9, channels=None),
    ),
    "shop": assembly_shop.shop,
    "relay": packet_relay.relay,
    "trunk": standby_channel.trunk,
}


@st.composite
def tangles(draw):
    """Any station may send requests to any other, by any kind of link."""
    names = list("ABCDEFG")[: draw(st.integers(1, 7))]
    anywhere = routes(names, [None])
    stations = [
        q.Station(
            *(name, 1, draw(st.integers(1, 5)), draw(st.integers(0, 2)), draw(anywhere)),
            patience=2,
            on_timeout=draw(st.none() | anywhere),
        )
        for name in names
    ]
    return q.Scheme(*(q.Source(name, 1, draw(routes(names, []))) for name in "xy"), *stations)


def overlap(a, b, slack=0.5):
    """Whether two rectangles, each given by its corners, share more than an edge."""
    return all(
        min(part(p) for p in one) < max(part(p) for p in other) - slack
        for part in (lambda p: p.real, lambda p: p.imag)
        for one, other in ((a, b), (b, a))
    )


def pieces(sheet):
    return [(n, piece) for n, shapes in sheet.links.items() for piece in pairwise(shapes[0].points)]


def strangers(sheet):
    """Pieces of two wires that neither start nor end together."""
    for (a, one), (b, other) in combinations(pieces(sheet), 2):
        if (a.start, a.kind) != (b.start, b.kind) and (a.end is None or a.end != b.end):
            yield one, other


def assert_tidy(outline, style):
    sheet = lay_out(outline, style)
    assert {link[:3] for link in sheet.links} == {link[:3] for link in outline.links}
    parts = [*sheet.sources.values(), *sheet.stations.values(), *sheet.exits.values()]
    labels = [[shape] for shapes in sheet.links.values() for shape in shapes if shape.text]
    assert not any(overlap(a, b) for a, b in combinations(map(bounds, parts + labels), 2))
    solid = [
        shape.extent
        for shape in sheet.shapes
        if shape.text or shape.role in ("source", "cell", "channel")
    ]
    for link, (a, b) in pieces(sheet):
        assert min(abs((a - b).real), abs((a - b).imag)) < 1e-6
        assert not any(overlap((a, b), corners) for corners in solid)
        passed = [s for name, s in sheet.stations.items() if name not in (link.start, link.end)]
        assert not any(overlap((a, b), bounds(shapes)) for shapes in passed)
    for one, other in strangers(sheet):
        for turn in (1, 1j):  # two wires must not run along each other
            a, b, c, d = (point * turn for point in (*one, *other))
            if max(p.imag for p in (a, b, c, d)) - min(p.imag for p in (a, b, c, d)) < 1:
                assert not overlap((a - 1j, b + 1j), (c - 1j, d + 1j))
    return sheet


@settings(max_examples=80)
@given(schemes() | tangles(), styles)
def test_nothing_overlaps_and_no_wire_crosses_a_part(scheme, style):
    assert_tidy(scheme.outline, style)


@pytest.mark.parametrize("feature", FEATURES)
def test_every_feature_is_laid_out(feature):
    assert_tidy(with_features(feature).outline, PRINTED)


@pytest.mark.parametrize("name", PLANAR)
def test_plain_shapes_have_no_crossings_and_no_text_on_text(name):
    trace = PLANAR[name].trace(until=260, seed=1)
    for style in (PRINTED, WIDE, NARROW):
        sheet = assert_tidy(trace.outline, style)
        assert not any(overlap(a, b, slack=0) for a, b in strangers(sheet))
    figure = trace.draw(russian=True)
    figure.draw_without_rendering()
    boxes = [text.get_window_extent().padded(-1) for text in figure.axes[0].texts]
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))
    assert all(figure.bbox.contains(*box.min) and figure.bbox.contains(*box.max) for box in boxes)


def test_a_long_line_is_folded_to_fit_a_page():
    assert line(12).draw().get_figwidth() < 11


def words(model, **options):
    return {text.get_text() for text in model.draw(**options).axes[0].texts}


def test_the_figure_has_the_course_letters_and_the_rules():
    expected = {"S", "H1 (∞)", "H4 (1)", "K1", "K5", "0.4", "0.1", "lathe", "Uniform(2, 6)", "up 9"}
    assert expected | {"blocks when full"} <= words(FORK)
    assert {"И", "Н4 (1)", "К5", "выход"} <= words(FORK, russian=True)
    assert not {"lathe", "up 9"} & words(FORK, captions=False)
    assert {"× 50", "50 at the start"} <= words(PLANAR["closed loop"])


def test_only_losses_that_can_happen_are_drawn():
    outline = q.Scheme(
        q.Source("in", 1, q.FirstFree("passed over", "last")),
        q.Station("passed over", 1, places=0, to="blocking"),
        q.Station("last", 1, places=1, patience=2, on_timeout="impatient", preempt="resume"),
        q.Station("blocking", 1, places=0, when_full="block"),
        q.Station("impatient", 1, patience=1, breakdowns=q.Breakdowns(5, 1, "drop")),
    ).outline
    losses = [outline.losses(place) for place in outline.stations]
    assert losses == [[], ["overflow", "preemption"], [], ["timeout", "stoppage"]]


def test_too_large_a_scheme_is_not_drawn_but_still_steps():
    with pytest.raises(q.ModelError, match="101 parts"):
        line(100).draw()
    data = describe(line(100).trace(until=3))
    assert "101 parts" in data["parts"]["refusal"]
    assert data["rows"][-1]["summary"] == "#1 starts at s1; end"


def test_only_drawing_loads_matplotlib():
    script = (
        "import sys, qsim_core as q\n"
        "q.Scheme(q.Source('in', 1, 'K'), q.Station('K', 1)).trace(until=2).stepper()\n"
        "assert not {'matplotlib', 'scipy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_shifts_failures_and_repairs_are_told_apart():
    channels, breakdowns = q.Schedule({0: 2, 5: 1}), q.Breakdowns(5, 5)
    station = q.Station("K", 1, channels, breakdowns=breakdowns)
    trace = q.Scheme(q.Source("in", 50, "K"), station).trace(until=12)
    rows = describe(trace)["rows"]
    assert [[line[0] for line in row["pending"] if line[3] == "nearest"] for row in rows[:2]] == [
        ["Change of shift, K", "Failure, K"],
        ["End of repair, K"],
    ]
    states = [(row["stations"][0]["offDuty"], row["stations"][0]["broken"]) for row in rows]
    assert states == [([], False), ([1], True), ([1], False), ([1], False)]
    assert "the next failure of K is set for 5" in rows[2]["story"][0][1]
    assert describe(pickle.loads(pickle.dumps(trace)))["rows"] == rows
    legend = timing_diagram(trace).axes[-1].get_legend()
    assert [text.get_text() for text in legend.texts] == ["on duty", "broken"]


def test_a_channel_on_overtime_goes_off_duty():
    station = q.Station("K", 5, q.Schedule({0: 1, 2: 0, 9: 1}))
    rows = describe(q.Scheme(q.Source("in", 1, "K", limit=1), station).trace(until=8))["rows"]
    assert rows[3]["story"][0][1].endswith("its shift is over, so K goes off duty")


@q.Model
def workshop(sim):
    bench, made = sim.station("bench"), sim.level("made")

    def worker():
        yield bench.serve(2)
        made.value += 1
        sim.count("jobs")

    sim.start(worker())
    sim.start(worker())


def test_processes_that_are_no_requests_have_names_and_their_own_figures():
    data = describe(workshop.trace())
    first, second, last = data["rows"]
    assert data["processes"] == [("worker 1", "w1"), ("worker 2", "w2")]
    assert (first["stations"][0]["channels"][0][0], first["stations"][0]["waiting"]) == (-1, [-2])
    assert first["pending"][0][0] == "End of service, worker 1 in bench"
    assert second["story"][0][0] == "bench finishes serving “worker 1”"
    assert "“made” goes from 0 to 1" in second["story"][0][1]
    assert [row["levels"] for row in data["rows"]] == [[0], [1], [2]]
    figures = {t[1][0]: values for t, values in zip(data["tables"], last["figures"], strict=True)}
    assert figures["Counter"] == [["2"]]
    assert figures["Level"][0] == ["0.5"]  # 0 for two units of time, then 1 for two


def test_a_request_is_shown_at_the_way_out_that_it_took():
    scheme = q.Scheme(
        q.Source("in", 1, q.FirstFree("A", "B"), limit=2), q.Station("A", 5), q.Station("B", 1)
    )
    assert [row["exits"] for row in describe(scheme.trace())["rows"][-2:]] == [{1: 2}, {0: 1}]
