"""Checks for section 1.3, mathematical modelling."""

from collections.abc import Callable
from itertools import count

import numpy as np

from ..randomness import Exponential
from ..schemes import Scheme, Source, Station
from ..theory import MarkovChain, erlang_b, mmn
from .checking import check, expect

ARRIVAL, SERVICE = 3, 2  # per hour


@check
def check_third_bay(loss: float) -> str:
    """Exercise 1: Erlang's formula for three channels."""
    load = ARRIVAL / SERVICE
    with_old_p0 = erlang_b(channels=2, load=load) * load / 3
    expect(
        "loss",
        loss,
        erlang_b(channels=3, load=load),
        "Write each probability as a multiple of p0, and make all four add up to 1.",
        {
            _loss_by_formula(places=1): "With three washes going, how fast does one end?",
            load**3 / 6: "That is p3 divided by p0. The probabilities must add up to 1.",
            with_old_p0: "The new state changes p0 too: add it to the sum.",
        },
    )
    return "One more bay cuts the loss by more than half."


@check
def check_euler(p0: float, p1: float, p2: float) -> str:
    """Exercise 2: two Euler steps from a full car wash."""
    chain = MarkovChain({(0, 1): ARRIVAL, (1, 2): ARRIVAL, (1, 0): SERVICE, (2, 1): 2 * SERVICE})
    step = np.eye(3) + 0.1 * chain.generator
    first, second, from_empty = step[2], step[2] @ step, step[0] @ step
    hint = "Compute both net flows from the old row before you change it. Two washes end at 2μ."
    for k, answer in enumerate((p0, p1, p2)):
        slips = {
            first[k]: "That is after one step. Make another.",
            from_empty[k]: "That starts from an empty car wash. This one starts full.",
        }
        expect(f"p{k}", answer, second[k], hint, slips)
    return "Each flow leaves one state and enters another, so the sum stays 1."


@check
def check_trials(car_wash: float, data_link: float) -> str:
    """Exercise 3: the trials needed for a relative error of 10%."""
    for name, answer, p in [("car_wash", car_wash, 0.31), ("data_link", data_link, 1e-6)]:
        right = (1.96 / 0.1) ** 2 * (1 - p) / p
        slips = {
            right * p**2: "The half-width must be a tenth of p, not 0.1.",
            right / 1.96**2: "The half-width is 1.96 standard errors, not one.",
            right**0.5: "That is √N.",
        }
        expect(name, answer, right, "Set 1.96σ equal to p/10; solve for N.", slips, within=0.05)
    return "The rarer the event, the dearer its estimate."


def _loss_by_formula(places: int) -> float:
    wash = mmn(arrival_rate=ARRIVAL, service_rate=SERVICE, channels=2, places=places)
    return wash.loss_probability


def _loss_by_simulation(places: int) -> float:
    result = Scheme(
        Source("cars", Exponential(rate=ARRIVAL), to="wash"),
        Station("wash", 1 / SERVICE, channels=2, places=places),
    ).run(until=10_000, seed=1, form="plain")
    return result.lost / result.arrived


def _expect_places(name: str, answer: int, loss: Callable[[int], float]) -> None:
    fewest = next(places for places in count() if loss(places) < 0.05)
    too_few = dict.fromkeys(map(float, range(fewest)), "That loses more than 5% of the cars.")
    expect(name, answer, fewest, "Fewer will do. Count waiting places only, not the bays.", too_few)


@check
def check_places(by_formula: int, by_simulation: int) -> str:
    """Exercise 4: the fewest waiting places, with exponential and with fixed washes."""
    _expect_places("by_formula", by_formula, _loss_by_formula)
    _expect_places("by_simulation", by_simulation, _loss_by_simulation)
    return "Regular service needs less room."
