"""Reading formulas and Kendall codes from Q-schemes, and comparing them with runs."""

import pytest

import qsim_core as q
from qsim_core import theory


def exp(rate):
    return q.Exponential(rate=rate)


def flow(name="in", rate=1.0, to="K", **more):
    return q.Source(name, exp(rate), to, **more)


def one(service, *sources, **more):
    return q.Scheme(*(sources or [flow()]), q.Station("K", service, **more))


def repair(away=None, size=5, service=None, **more):
    return q.Scheme(
        q.Population("machines", size, "work"),
        q.Station("work", away or exp(0.5), channels=None, to="K"),
        q.Station("K", service or exp(2), to="work", **more),
    )


def tandem(first=None, second=None, source=None, upstream=None, **more):
    return q.Scheme(
        source or flow(to="A"),
        q.Station("A", first or exp(2), **{"to": "K", **(upstream or {})}),
        q.Station("K", second or exp(3), **more),
    )


def ring(*populations, a=None, **more):
    return q.Scheme(
        *(populations or [q.Population("jobs", 4, "A")]),
        q.Station("A", a or exp(2), **{"to": "B", **more}),
        q.Station("B", exp(3), to="A"),
    )


TWO = (flow("a", 0.4), flow("b", 0.6))
RANKED = (flow("a", 0.3, priority=1), flow("b", 0.4), flow("c", 0.3))
MIXED = {"a": q.Uniform(0, 1), "b": 0.2, "c": exp(0.9)}
REWORK = q.ByChance({"K": 0.3, None: 0.7})

SOLVED = {
    "M/M/1": one(exp(1.25)),
    "M/M/2 LIFO": one(exp(0.8), channels=2, discipline="lifo"),
    "M/M/2/3": one(exp(0.4), *TWO, channels=2, places=3, when_full="block", preempt="drop"),
    "M/M/2+M": one(exp(0.4), channels=2, patience=exp(0.5)),
    "M/M/1/4+M with balking": one(exp(1), places=4, patience=exp(0.3), balk=[0.1, 0.5]),
    "M/M/1 LIFO with balking": one(exp(1), balk=[0, 0.6], discipline="lifo"),
    "M/M/3": one(q.Erlang(1, mean=2), q.Source("in", q.Rates({0: 1}), "K"), channels=3),
    "M/M/4": one(exp(0.4), flow(), q.Population("early", 200, "K"), channels=4),
    "M/D/1": one(0.7),
    "M/E3/1 LIFO": one(q.Erlang(3, mean=0.7), discipline="lifo"),
    "M/G/1": one({"a": exp(1), "b": exp(4)}, *TWO),
    "M/G/∞": one(MIXED, *RANKED, channels=None, preempt="drop"),
    "M/G/3/0": one(q.Uniform(1, 4), channels=3, places=0, balk=[0.5], patience=1),
    "M/G/2/0": one(MIXED, *RANKED, channels=2, places=0),
    "M/G/1 with non-preemptive priority": one(MIXED, *RANKED),
    "M/G/1 LIFO with non-preemptive priority": one(MIXED, *RANKED, discipline="lifo"),
    "M/G/1 with preemptive priority": one(MIXED, *RANKED, preempt="resume"),
    "Finite source, M/M/1/∞/5": repair(),
    "Finite source, D/M/2/∞/5": repair(1.0, channels=2),
    "Finite source, M/M/2/0/5": repair(channels=2, places=0, overflow="work"),
    "Finite source, M/M/1/2/5+M": repair(
        places=2, overflow="work", patience=exp(1), on_timeout="work"
    ),
    "Open Jackson network": tandem(to=q.ByChance({"A": 0.2, None: 0.8})),
    "Open Jackson network (rework at one station)": one(exp(2.5), to=REWORK),
    "Open Jackson network (routes by source, and a delay)": q.Scheme(
        *TWO,
        q.Station("K", exp(2), to=q.BySource({"a": "road", "b": REWORK}), discipline="lifo"),
        q.Station("road", 3, channels=None, to="B"),
        q.Station("B", exp(0.4), channels=2),
        q.Station("unused", 1, breakdowns=q.Breakdowns(5, 1)),
    ),
    "Closed Gordon–Newell network": ring(to=q.ByChance({"A": 0.3, "B": 0.7}), places=3),
    "Closed Gordon–Newell network (two populations, entered by a gate)": q.Scheme(
        q.Population("x", 2, "gate"),
        q.Population("y", 3, "gate"),
        q.Station("gate", exp(1), to="A"),
        q.Station("A", exp(1), channels=2, to="road"),
        q.Station("road", q.Uniform(0, 2), channels=5, to="B"),
        q.Station("B", exp(2), to="A"),
    ),
}


@pytest.mark.parametrize("name", SOLVED)
def test_each_formula_agrees_with_simulation(name):
    comparison = theory.compare(SOLVED[name], seed=1)
    assert comparison.model == name.split(" (")[0]
    assert len(comparison.rows) >= 4
    for row in comparison:
        # Two half-widths are about four standard errors, and the runs must be able to disagree.
        assert abs(row.simulated.mean - row.exact) <= 2 * row.simulated.half_width + 1e-9, row
        assert row.simulated.half_width < 0.15 * row.exact, row


def test_exact_values_by_hand():
    assert theory.exact(SOLVED["M/M/1"]).mean_in_system == pytest.approx(4)
    assert theory.exact(SOLVED["M/D/1"]).stations["K"].mean_wait == pytest.approx(0.49 / 0.6)
    assert theory.exact(tandem()).mean_time_in_system == pytest.approx(1 + 1 / 2)
    urgent = theory.exact(one(exp(2), *RANKED, preempt="resume")).classes["a"]
    assert urgent.mean_time_in_system == pytest.approx(1 / (2 - 0.3))


JOBS = q.Population("jobs", 4, "A")
REFUSED = [
    (one(exp(2), q.Source("in", 1, "K")), "interval of source 'in' is 1"),
    (one(exp(9), flow(batch=2)), "'in' sends batches"),
    (one(exp(2), flow(limit=50)), "'in' runs out"),
    (one(exp(2), flow(limit=0)), "no source sends"),
    (one(exp(2), q.Source("in", q.Rates({0: 1, 5: 0.5}, 10), "K")), "rate of source 'in' changes"),
    (one(exp(2), breakdowns=q.Breakdowns(exp(0.1), exp(1))), "'K' breaks down"),
    (one(exp(2), channels=q.Schedule({0: 1, 5: 2}, 10)), "follow a schedule"),
    (one(exp(2), discipline="shortest"), "shortest request first"),
    (one(0), "takes no time"),
    (one(1, channels=2), "is 1, and with several channels"),
    (one(0.5, places=3), "with a limited queue"),
    (one(0.5, balk=[0, 0.5]), "with impatient requests"),
    (one({"a": exp(1), "b": exp(2)}, *TWO, channels=2), "differs by source"),
    (one(exp(2), patience=1), "patience at station 'K'"),
    (one(exp(2), *TWO, patience={"a": exp(1)}), "patience at station 'K'"),
    (one(exp(2), patience=exp(1), discipline="lifo"), "not served in order"),
    (one(exp(2), *RANKED, channels=2), "priority with several channels"),
    (one(exp(2), *RANKED, places=0, preempt="drop"), "priority with a limited queue"),
    (one(exp(2), *RANKED, patience=exp(1)), "priority with impatient"),
    (one(exp(3), *RANKED, preempt="restart"), "preempt='restart'"),
    (one(exp(2), *RANKED, preempt="drop"), "preempt='drop'"),
    (one(exp(2), *RANKED, preempt="resume", discipline="lifo"), "newest request first"),
    (one(exp(3), *RANKED, to=REWORK), "network and serves by priority"),
    (one(0.3, to=REWORK), "in a network"),
    (one(exp(2), patience=exp(1), on_timeout="K"), "network and has impatient"),
    (tandem(0.5), "service time of station 'A' is 0.5"),
    (tandem(places=1), "'K' is part of a network and turns away"),
    (tandem(places=1, when_full="block"), "'K' is part of a network and blocks"),
    (tandem(upstream={"to": None, "places": 0, "overflow": "K"}), "'A' is part of a network"),
    (tandem(source=flow(to=q.ShortestQueue("A", "K"))), "route from source 'in' depends"),
    (repair(service=0.5), "in a closed system"),
    (repair(places=1), "do not return to 'work'"),
    (repair(balk=[0, 0.5]), "do not return to 'work'"),
    (repair(patience=exp(1)), "do not return to 'work'"),
    (repair(places=1, when_full="block"), "blocks"),
    (repair(1.0, places=1, overflow="work"), "station 'work' is 1"),
    (ring(a=0.5), "in a network"),
    (ring(places=1, when_full="block"), "blocks"),
    (ring(to=q.ByChance({"B": 0.9, None: 0.1})), "'jobs' leave"),
    (ring(JOBS, q.Population("vip", 1, "A", 1)), "serves by priority"),
    (ring(JOBS, q.Population("x", 1, "A"), a={"jobs": exp(1), "x": exp(2)}), "differently"),
    (ring(JOBS, flow(to="A"), to=q.BySource({"jobs": "B", "in": None})), "stays for ever"),
    (
        q.Scheme(
            q.Population("jobs", 4, q.ByChance({"A": 0.5, "B": 0.5})),
            q.Station("A", exp(1), to="A"),
            q.Station("B", exp(1), to="B"),
        ),
        "splits for good",
    ),
]


@pytest.mark.parametrize(("scheme", "words"), REFUSED, ids=[words for _, words in REFUSED])
def test_refusals_name_the_part_and_still_simulate(scheme, words):
    with pytest.raises(theory.NoFormula, match=words):
        theory.exact(scheme)
    comparison = theory.compare(scheme, n=2, seed=1)
    assert words in str(comparison).splitlines()[0]
    assert all(row.exact is None and row.covers is None for row in comparison)
    assert "Exact" not in str(comparison)


def test_a_replayed_list_is_run_to_its_end():
    lab = one(q.Replay([3, 5, 4, 4]), q.Source("in", q.Replay([2, 4, 2, 3]), "K"))
    assert theory.compare(lab, seed=1)["mean_wait"].simulated.mean == (3 + 4) / 4
    with pytest.raises(theory.NoFormula, match="replays a list"):
        theory.exact(one(q.Replay([1, 2])))


def test_a_scheme_past_the_limits_has_no_formula():
    with pytest.raises(theory.NoFormula, match="limits"):
        theory.exact(one(exp(2), places=10**9))


@pytest.mark.parametrize("scheme", [one(exp(1)), one(3, channels=2), tandem(second=exp(0.5))])
def test_overload(scheme):
    with pytest.raises(theory.NoSteadyState, match="Station 'K'"):
        theory.exact(scheme)
    comparison = theory.compare(scheme, n=3, seed=1)
    assert "'K' has no steady state" in comparison.reason
    assert comparison.warmup == 0
    assert comparison["K", "mean_queue"].simulated.mean > 5


def test_an_overload_with_no_formula_is_named_too():
    text = str(theory.compare(one(2, q.Source("in", 1, "K")), n=2, seed=1))
    assert "No formula" in text
    assert "No steady state: the load on 'K' is 2" in text


@pytest.mark.parametrize("load", [0.5, 0.9, 0.97])
def test_the_warmup_outlasts_the_relaxation_time(load):
    comparison = theory.compare(one(exp(1), flow(rate=load)), n=2, seed=1)
    assert comparison.warmup > 2 / (1 - load**0.5) ** 2
    assert f"until={comparison.until:.10g}, warmup={comparison.warmup:g}" in str(comparison)


def test_a_start_that_cannot_be_outrun_is_admitted():
    assert "may still bias" in str(theory.compare(one(exp(1.01)), n=2, seed=1, until=100))


def test_given_arguments_are_kept():
    comparison = theory.compare(SOLVED["M/M/1"], 5, 7, until=300, warmup=0)
    runs = q.replicate(SOLVED["M/M/1"], 5, 7, until=300)
    assert comparison["mean_wait"].simulated == runs.estimate(lambda r: r.stations["K"].mean_wait)
    assert "pilot" not in str(comparison)
    counted = theory.compare(SOLVED["M/M/1"], 2, 7, until_served=100)
    assert counted.replications.results[0].served == 100
    assert counted.warmup > 0


def test_about_one_interval_in_twenty_misses():
    rows = [
        theory.compare(SOLVED["M/M/2/3"], 10, seed, until=600, warmup=50)["mean_queue"]
        for seed in range(100)
    ]
    assert 1 <= sum(not row.covers for row in rows) <= 12


def test_a_loss_too_rare_to_see_is_not_called_a_miss():
    row = theory.compare(one(exp(4), places=20), n=2, seed=1)["loss_probability"]
    assert (row.simulated.mean, row.covers) == (0, None)
    assert row.exact > 0


def test_names_stay_text():
    scheme = q.Scheme(flow("<i>", to="<b>"), q.Station("<b>", 1, channels=2, to=None))
    page = theory.compare(scheme, n=2, seed=1)._repr_html_()
    assert "&lt;b&gt;" in page
    assert "&#x27;<b>" not in page


@pytest.mark.parametrize(
    ("scheme", "code"),
    [
        (one(2, q.Source("in", q.Erlang(2, mean=3), "K"), channels=2, places=1), "E2/D/2/1"),
        (one(exp(1), q.Source("a", 3, "K"), q.Source("b", 4, "K")), "G/M/1"),
        (one(q.Uniform(0, 1), flow(batch=2), discipline="shortest"), "M[X]/G/1 SJF"),
        (one(1, q.Source("in", q.Rates({0: 1, 5: 2}), "K"), patience=2), "M(t)/D/1+D"),
        (one(exp(1), channels=q.Schedule({0: 1, 5: 2})), "M/M/n(t)"),
        (one(exp(2), flow(limit=100)), "M/M/1"),
        (one(exp(3), to=REWORK), "G/M/1"),
        (tandem(second=0.2), "M/D/1"),
        (tandem(0.5, upstream={"channels": None}), "M/M/1"),
        (tandem(0.5), "G/M/1"),
        (tandem(exp(0.5)), "G/M/1"),
        (tandem(upstream={"places": 2}), "G/M/1"),
        (tandem(places=2, when_full="block"), "G/M/1/2"),
        (repair(), "M/M/1/∞/5"),
    ],
)
def test_kendall(scheme, code):
    assert theory.kendall(scheme, "K") == code


def test_kendall_finds_the_only_queue():
    assert theory.kendall(repair()) == theory.kendall(repair(), "K")


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: theory.kendall(tandem()), "Name one"),
        (lambda: theory.kendall(tandem(), "К"), "Cyrillic"),
        (lambda: theory.exact("M/M/1"), "reads a q.Scheme"),
        (lambda: theory.compare(tandem(), n=1), "number of runs"),
        (lambda: theory.compare(tandem(), untill=5), "Did you mean 'until'"),
        (lambda: theory.compare(tandem(), until="long"), "until must be a number"),
        (lambda: theory.compare(tandem(), 2, 1)["mean_wait"], "Several parts"),
        (lambda: theory.compare(tandem(), 2, 1)["thruput"], "Did you mean 'throughput'"),
    ],
)
def test_bad_input(call, words):
    with pytest.raises(q.ModelError, match=words):
        call()
