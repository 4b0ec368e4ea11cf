"""Every queue.* case of the reference, and the classic mistakes with queueing formulas."""

import pytest

import qsim_core as q
from qsim_core import theory
from tests.support import REFERENCE

ATTRIBUTES = {
    "L": "mean_in_system",
    "Lq": "mean_queue",
    "W": "mean_time_in_system",
    "W_per_visit": "mean_time_in_system",
    "Wq": "mean_wait",
    "throughput": "throughput",
    "utilisation": "utilization",
    "p_abandon": "loss_probability",
}


def figures(result):
    named = {key: getattr(result, attribute) for key, attribute in ATTRIBUTES.items()}
    if result.states:
        named |= {"p0": result.probability(0), "pK": result.probabilities[-1]}
    return named


def columns(results):
    rows = [figures(result) for result in results]
    return {key: [row[key] for row in rows] for key in ATTRIBUTES}


def erlang_b_small(a, c):
    return {"B": [theory.erlang_b(channels=n, load=a) for n in c]}


def erlang_b(c_a):
    return {"B": [theory.erlang_b(channels=n, load=a) for n, a in c_a]}


def erlang_c(c_a):
    return {"C": [theory.erlang_c(channels=n, load=a) for n, a in c_a]}


def mmc(lam, mu, c):
    return columns(theory.mmn(arrival_rate=lam, service_rate=mu, channels=n) for n in c)


def mmck(lam, mu, c, K):
    return figures(theory.mmn(arrival_rate=lam, service_rate=mu, channels=c, places=K - c))


def finite_source(N, c, lam_per_source, mu):
    return figures(
        theory.finite_source(sources=N, arrival_rate=lam_per_source, service_rate=mu, channels=c)
    )


def impatient(lam, mu, c, patience_rate):
    return figures(
        theory.mmn(arrival_rate=lam, service_rate=mu, channels=c, patience_rate=patience_rate)
    )


def pollaczek_khinchine(lam, service):
    found = {}
    for name, moments in service.items():
        result = theory.mg1(
            arrival_rate=lam, mean_service=moments["m1"], second_moment=moments["m2"]
        )
        found[name] = {key: figures(result)[key] for key in ("Wq", "Lq", "W", "L")}
    return found


def priority(order, lam, mean=None, mu=None, second_moment=None, service=None):
    assert order == "highest first"
    if service == "exponential":
        given = {"service": q.Exponential(rate=mu) if mu else [q.Exponential(mean=m) for m in mean]}
    else:
        given = {"mean_service": mean, "second_moment": second_moment}
    return {
        f"{name}_{key}": values
        for name, rule in (("nonpreemptive", None), ("preemptive_resume", "resume"))
        for key, values in columns(
            theory.priority_mg1(arrival_rate=lam, preempt=rule, **given).classes
        ).items()
    }


def jackson(routing, external, mean_service, servers):
    def named(values):
        return dict(zip("ABCD", values, strict=True))

    network = theory.open_network(
        arrival_rate=named(external),
        service_rate=named(1 / mean for mean in mean_service),
        routing=named(map(named, routing)),
        channels=named(servers),
    )
    return columns(network.stations.values())


def closed_network(N, think, mean_service, visits):
    network = theory.closed_network(
        requests=N,
        service_rate={n: 1 / m for n, m in zip("TABC", [think, *mean_service], strict=True)},
        visits=dict(zip("TABC", [1, *visits], strict=True)),
        channels={"T": None},
    )
    return columns(network.stations[name] for name in "ABC")


# A case goes to the first solver whose name it starts with.
SOLVERS = [
    *(erlang_b_small, erlang_b, erlang_c, mmck, mmc, finite_source, impatient),
    *(pollaczek_khinchine, priority, jackson, closed_network),
]


@pytest.mark.parametrize("name", [name for name in REFERENCE if name.startswith("queue.")])
def test_reference_case(name):
    case = REFERENCE[name]
    solve = next(solver for solver in SOLVERS if name.startswith(f"queue.{solver.__name__}"))
    found = solve(**case["inputs"])
    for key, expected in case["expected"].items():
        within = case["tolerance"].get("per_key", {}).get(key, case["tolerance"])
        # A value that the source rounded from an exact half lies on the edge of its tolerance.
        margin = within.get("abs", 0) * (1 + 1e-9)
        assert found[key] == pytest.approx(expected, rel=within.get("rel", 0), abs=margin), key


@pytest.mark.parametrize(
    ("name", "law"),
    [
        ("deterministic 4", q.Constant(4)),
        ("uniform(3,5)", q.Uniform(3, 5)),
        ("integer {3,4,5}", q.Integers(3, 5)),
        ("Erlang-2 mean 4", q.Erlang(2, mean=4)),
        ("exponential mean 4", q.Exponential(mean=4)),
    ],
)
def test_pollaczek_khinchine_from_a_law_or_a_variance(name, law):
    wait = pytest.approx(REFERENCE["queue.pollaczek_khinchine"]["expected"][name]["Wq"], rel=1e-12)
    assert theory.mg1(arrival_rate=0.2, service=law).mean_wait == wait
    assert theory.mg1(arrival_rate=0.2, mean_service=4, variance=law.variance).mean_wait == wait


def test_a_mean_is_not_taken_for_a_rate():
    for result in (
        theory.mmn(arrival_rate=1 / 5, service_rate=1 / 4),
        theory.mg1(arrival_rate=1 / 5, service=q.Exponential(mean=4)),
    ):
        assert (result.utilization, result.mean_wait) == pytest.approx((0.8, 16))
    with pytest.raises(q.ModelError, match="rate or a mean"):
        theory.mmn(5, 4)


@pytest.mark.parametrize("load", [3, 4])
def test_overload_is_refused(load):
    with pytest.raises(theory.NoSteadyState, match=f"no steady state.*load is {load} on 3"):
        theory.mmn(arrival_rate=load, service_rate=1, channels=3)
    with pytest.raises(theory.NoSteadyState, match=f"no steady state.*load is {load} on 3"):
        theory.erlang_c(channels=3, load=load)


def test_200_channels_do_not_overflow():
    assert theory.erlang_b(channels=200, load=190) == pytest.approx(0.0279681645, abs=1e-10)
    assert theory.erlang_c(channels=200, load=190) == pytest.approx(0.3652638566, abs=1e-10)
