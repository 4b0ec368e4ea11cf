import numpy as np
import pytest
from scipy import stats

import qsim_core as q

from .support import everything, one_station

LAWS = [
    (q.Exponential(mean=5), stats.expon(scale=5)),
    (q.Exponential(rate=5), stats.expon(scale=0.2)),
    (q.Erlang(3, mean=6), stats.gamma(3, scale=2)),
    (q.Normal(10, 2), stats.norm(10, 2)),
    (q.Uniform(3, 7), stats.uniform(3, 4)),
    (q.Integers(3, 7), stats.randint(3, 8)),
]


@pytest.mark.parametrize(("law", "peer"), LAWS)
def test_moments_and_quantiles(law, peer):
    assert (law.mean, law.variance) == pytest.approx((peer.mean(), peer.var()))
    shares = [0.001, 0.2, 0.5, 0.77, 0.999]
    assert law.quantile(shares) == pytest.approx(peer.ppf(shares))


@pytest.mark.parametrize(("law", "peer"), LAWS)
def test_samples_follow_the_law(law, peer):
    sample = law.sample(50_000, seed=1)
    for x in peer.ppf([0.1, 0.3, 0.5, 0.7]):
        share = peer.cdf(x)
        assert abs(np.mean(sample <= x) - share) < 4 * np.sqrt(share * (1 - share) / len(sample))


@pytest.mark.parametrize("law", [law for law, _ in LAWS], ids=repr)
def test_the_size_of_a_batch_does_not_matter(law):
    whole, pieces = law.supply(1, "x"), law.supply(1, "x")
    assert whole(100).tolist() == np.concatenate([pieces(n) for n in (1, 32, 67)]).tolist()


def drawn(kind, trace, part=None):
    events = [e for row in trace.rows for e in row.events if e.kind == kind]
    return [e.value for e in events if part in (None, e.part)]


def test_one_law_object_gives_two_inputs_different_numbers():
    law = q.Exponential(mean=1)
    trace = one_station(law, law, limit=20).trace(seed=0)
    assert not set(drawn("interval drawn", trace)) & set(drawn("started", trace))


def test_adding_a_station_disturbs_no_other():
    law = q.Exponential(mean=1)
    longer = q.Scheme(
        q.Station("Z", law), q.Source("in", law, "K", 20), q.Station("K", law, to="Z")
    )
    alone = one_station(law, law, limit=20)
    assert drawn("started", longer.trace(seed=3), "K") == drawn("started", alone.trace(seed=3))


QUEUE = one_station(q.Exponential(mean=2), q.Exponential(mean=1), limit=50)


def test_a_fresh_seed_is_recorded():
    first = QUEUE.run()
    assert everything(QUEUE.run(seed=first.seed)) == everything(first)
    assert QUEUE.run().seed != first.seed


def test_replications_are_distinct_and_repeatable():
    results = q.replicate(QUEUE, 8, seed=1).results
    assert len({result.time for result in results}) == 8
    assert q.replicate(QUEUE, 3, seed=1).results[2].time == results[2].time
    assert QUEUE.run(seed=results[5].seed).time == results[5].time


def test_an_estimate_is_students_interval():
    runs = q.replicate(QUEUE, 8, seed=1)
    estimate, values = runs.estimate(lambda r: r.time), [r.time for r in runs.results]
    interval = stats.t.interval(0.95, 7, np.mean(values), stats.sem(values))
    assert (estimate.low, estimate.high) == pytest.approx(interval)
