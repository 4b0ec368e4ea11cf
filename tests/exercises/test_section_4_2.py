"""Typical mistakes get their hints. test_book.py covers blanks and solutions."""

import pytest

import qsim_core as q
from qsim_core.exercises import section_4_2 as section


def in_order(machine, operator):
    yield machine.take()
    yield operator.take()
    yield 2
    operator.free()
    yield 5
    yield operator.serve(1)


def one_station_at_a_time(machine, operator):
    yield operator.serve(2)
    yield machine.serve(5)
    yield operator.serve(1)


def operator_stays(machine, operator):
    yield machine.take()
    yield operator.serve(8)


def operator_first(machine, operator):
    yield operator.take()
    yield machine.take()
    yield 2
    operator.free()
    yield 5
    yield operator.serve(1)


def without_yield(machine, operator):
    machine.take()
    yield operator.serve(2)


@q.Model
def shop(sim, story=in_order, machines=2, limit=6, interval=1, name="machine", places=None):
    machine, operator = sim.station(name, channels=machines, places=places), sim.station("operator")

    def job():
        yield from story(machine, operator)

    sim.source("jobs", interval, job, limit=limit)


@pytest.mark.parametrize(
    ("check", "answers", "hint"),
    [
        (section.check_scan, [4, [3, 5]], "a list"),
        (section.check_scan, [[3, 5], [3, 5]], "moves up"),
        (section.check_scan, [[4], [3]], "as it was"),
        (section.check_blocks, [5, 12, 8, 18], "one request at a time"),
        (section.check_blocks, [5, 18, 5, 18], "not yet released"),
        (section.check_blocks, [5, 18, 8, 21], "by the time B is free"),
        (section.check_shop, [in_order], "@q.Model"),
        (section.check_shop, [shop(name="lathe")], "two stations"),
        (section.check_shop, [shop(limit=None)], "limit=6"),
        (section.check_shop, [shop(machines=1)], "channels of 'machine'"),
        (section.check_shop, [shop(interval=0.5)], "interval"),
        (section.check_shop, [shop(one_station_at_a_time)], "take()"),
        (section.check_shop, [shop(operator_stays)], "free while the machine runs"),
        (section.check_shop, [shop(operator_first)], "Deadlock"),
        (section.check_shop, [shop(places=0)], "never finish"),
        (section.check_shop, [shop(without_yield)], "yield"),
    ],
)
def test_typical_mistake(check, answers, hint):
    verdict = check(*answers)
    assert verdict.outcome == "wrong"
    assert hint in verdict.remark


def test_another_wording_of_the_shop_is_accepted():
    assert section.check_shop(shop)
