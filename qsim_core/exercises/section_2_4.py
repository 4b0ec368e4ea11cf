"""Checks for section 2.4, the simplest queues."""

from ..theory import finite_source, mg1, mmn
from .checking import check, expect

MINUTES = 60  # in an hour


@check
def check_small_site(loss: float, wait_minutes: float) -> str:
    """Exercise 1: M/M/2/2 by hand."""
    site = mmn(arrival_rate=6, service_rate=2, channels=2, places=2)
    no_limit_on_rate = mmn(arrival_rate=6, service_rate=2, channels=4, places=0)
    two_in_all = mmn(arrival_rate=6, service_rate=2, channels=2, places=0)
    expect(
        "loss",
        loss,
        site.loss_probability,
        "Find the five weights, each from the one before, and divide the last by their sum.",
        {
            no_limit_on_rate.loss_probability: "Waiting cars are not charged: no arrow exceeds 2μ.",
            two_in_all.loss_probability: "The waiting places come on top of the chargers.",
        },
    )
    expect(
        "wait_minutes",
        wait_minutes,
        MINUTES * site.mean_wait,
        "Find the mean queue and the throughput, then use Little's formula.",
        {
            MINUTES * site.mean_queue / site.arrival_rate: "Lost cars never enter: divide by A.",
            MINUTES * site.mean_time_in_system: "That includes the charge itself.",
            site.mean_wait: "That is in hours.",
        },
        within=0.02,  # the queue and the throughput may each be rounded
    )
    return "A limited queue has a steady state even when it is overloaded."


@check
def check_impatient(loss: float) -> str:
    """Exercise 2: a birth-death graph with impatience."""
    site = mmn(arrival_rate=2, service_rate=2, places=2, patience_rate=2)
    patient = mmn(arrival_rate=2, service_rate=2, places=2)
    expect(
        "loss",
        loss,
        site.loss_probability,
        "Each waiting driver adds θ to the arrow that leads left. Then compare A with λ.",
        {
            site.overflow_probability: "Those found the site full. Add the drivers who gave up.",
            site.abandon_probability: "Those gave up. Add the drivers who found the site full.",
            patient.loss_probability: "That is the loss if nobody gives up.",
        },
    )
    return "Counting the served is the safest way to count the lost."


@check
def check_pooling(apart: float, together: float, one_fast: float) -> str:
    """Exercise 3: the mean time inside, in minutes, for three uses of the same capacity."""
    designs = (
        ("apart", apart, mmn(arrival_rate=1.5, service_rate=2), "Each site gets half the flow."),
        (
            "together",
            together,
            mmn(arrival_rate=3, service_rate=2, channels=2),
            "Find B, then C, then the wait; ρ is λ/μ for the whole flow.",
        ),
        ("one_fast", one_fast, mmn(arrival_rate=3, service_rate=4), "This is M/M/1 with 2μ."),
    )
    for name, answer, site, hint in designs:
        slips = {
            MINUTES * site.mean_wait: "That is the wait alone. Add the charge.",
            site.mean_time_in_system: "That is in hours.",
        }
        expect(name, answer, MINUTES * site.mean_time_in_system, hint, slips, within=0.01)
    return "The same capacity and the same utilisation, yet very different times."


@check
def check_fleet(vans: int) -> str:
    """Exercise 4: the largest fleet that two chargers serve with a mean wait under 15 minutes."""
    waits = {
        size: finite_source(sources=size, arrival_rate=0.5, service_rate=2, channels=2).mean_wait
        for size in range(1, 30)
    }
    most = max(size for size, wait in waits.items() if MINUTES * wait < 15)
    too_many = {float(size): "So many wait too long." for size in waits if size > most}
    hint = "More will fit. Only the vans on the road ask for a charge, and the wait excludes it."
    expect("vans", vans, most, hint, too_many)
    return "One charger could keep only three vans within that wait."


@check
def check_erratic(wait_minutes: float) -> str:
    """Exercise 5: Pollaczek–Khinchine for a service time with two values."""
    mean, second = 0.9 * 15 + 0.1 * 135, 0.9 * 15**2 + 0.1 * 135**2

    def wait(second_moment: float) -> float:
        site = mg1(arrival_rate=1.6 / MINUTES, mean_service=mean, second_moment=second_moment)
        return site.mean_wait

    expect(
        "wait_minutes",
        wait_minutes,
        wait(second),
        "Find the mean of S and of S², and keep λ in the same unit of time.",
        {
            wait(mean**2): "The mean of the square is not the square of the mean.",
            wait(2 * mean**2): "That is for exponential times.",
            wait(second - mean**2): "That uses the variance. The formula needs the mean of S².",
            wait(second) / MINUTES: "That is in hours.",
        },
        within=0.01,
    )
    return "Quicker on average, and still the longer queue."
