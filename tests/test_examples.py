"""Coursework tasks against the answers of an independent simulation: mean and 95% half-width."""

import pytest

import qsim_core as q
from examples.assembly_shop import shop
from examples.packet_relay import relay
from examples.spare_machines import RUN, daily_cost, plant
from examples.stale_messages import sensor
from examples.standby_channel import trunk

from .support import assert_agrees


def agree(model, answers, n=200, **options):
    results = q.replicate(model, n, seed=1, **options).results
    for figure, mean, half_width in answers:
        assert_agrees([figure(result) for result in results], mean, half_width / 1.96)
    return results


def test_packet_relay():
    answers = [
        (lambda r: r.samples["sent fast"].mean, 0.402, 0.003),
        (lambda r: r.levels["waiting at B"].mean, 16.87, 0.03),
        (lambda r: r.stations["A"].mean_queue, 3.5, 0.3),
    ]
    results = agree(relay, answers, until_served=500)
    assert {(r.levels["waiting at B"].maximum, r.lost_by["overflow at B"]) for r in results} == {
        (21, 0)
    }


def test_assembly_shop():
    answers = [
        (lambda r: r.counters["finished"], 167.2, 1.7),
        (lambda r: r.stations["preparation"].utilization, 0.954, 0.006),
        (lambda r: r.stations["assembly"].utilization, 0.806, 0.006),
        (lambda r: r.stations["adjustment"].utilization, 0.924, 0.007),
        (lambda r: r.stations["preparation"].mean_queue, 15.6, 1.2),
        (lambda r: r.stations["adjustment"].mean_queue, 8.7, 0.7),
    ]
    agree(shop, answers, until=1440)
    assert "preparation" in shop.run(until=30 * 1440, seed=1).overloaded


def test_standby_channel():
    answers = [
        (lambda r: r.stations["standby"].utilization, 0.108, 0.001),
        (lambda r: r.counters["failures"], 17.5, 0.1),
        (lambda r: r.counters["interrupted"], 13.5, 0.3),
        (lambda r: r.mean_time_in_system, 8.56, 0.05),
    ]
    agree(trunk, answers, until=3600)


def test_stale_messages():
    answers = [
        (lambda r: r.lost_by["overflow"], 79.2, 0.4),
        (lambda r: r.lost_by["timeout"], 0, 0),
        (lambda r: r.stations["computer"].utilization, 0.995, 0.0005),
    ]
    agree(sensor(), answers, until_arrived=200)
    agree(sensor(None), [(lambda r: r.lost_by["timeout"], 76.0, 0.4)], until_arrived=200)


COSTS = {
    3: [(269.0, 4.0), (255.2, 2.7), (258.7, 2.1), (279.2, 1.3)],
    4: [(266.2, 2.0), (262.1, 1.8), (278.9, 1.0), (302.9, 0.7)],
    5: [(287.2, 1.2), (287.3, 0.9), (305.9, 0.6), (331.6, 0.4)],
}


@pytest.mark.parametrize("repairers", COSTS)
def test_spare_machines(repairers):
    for spares, cost in enumerate(COSTS[repairers], 3):
        agree(plant(repairers, spares), [(daily_cost, *cost)], n=30, **RUN)
