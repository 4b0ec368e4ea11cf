"""Checks for section 1.1, the system as the thing modelled."""

from collections.abc import Collection
from math import ceil

from ..theory import finite_source
from .checking import Mistake, check, expect

LINKS = {
    "goods": ("Machines", "Customers"),
    "failed machines": ("Machines", "Queue"),
    "next job": ("Queue", "Mechanic"),
    "repaired": ("Mechanic", "Machines"),
    "spare parts": ("Store", "Mechanic"),
    "deliveries": ("Supplier", "Store"),
}
INSIDE = {"Store", "Mechanic"}


def _running(machines: int, mechanics: int) -> float:
    workshop = finite_source(
        sources=machines, arrival_rate=1 / 8, service_rate=1 / 2, channels=mechanics
    )
    return machines - workshop.mean_in_system


def _expect_links(role: str, answer: Collection[str], inwards: bool) -> None:
    if not isinstance(answer, list | tuple | set) or not all(isinstance(n, str) for n in answer):
        raise Mistake(f'Give {role} as a list of names in quotes, even if there is one: ["goods"].')
    right = {
        name
        for name, (start, end) in LINKS.items()
        if (start in INSIDE, end in INSIDE) == (not inwards, inwards)
    }
    given = {name.strip().lower() for name in answer}
    for name in sorted(given - right):
        if name not in LINKS:
            raise Mistake(f"No link is called {name!r}. Use the words beside the arrows.")
        start, end = LINKS[name]
        if (start in INSIDE) == (end in INSIDE):
            raise Mistake(f"Look at both ends of {name!r}. Does it cross her boundary?")
        raise Mistake(f"{name!r} does cross the boundary, but which way does it point?")
    if right - given:
        raise Mistake(f"There are more {role}. Go through the arrows of both her elements.")


@check
def check_boundary(inputs: Collection[str], outputs: Collection[str]) -> str:
    """Exercise 1: the links that cross a boundary round the store and the mechanic."""
    _expect_links("inputs", inputs, inwards=True)
    _expect_links("outputs", outputs, inwards=False)
    return "A link's role depends on the boundary, not on the link."


@check
def check_ceiling(classical: float, ceiling: float, mechanics: int) -> str:
    """Exercise 2: the two bounds on the number of buses running."""
    buses, running, repair = 20, 21, 3
    summed, per_mechanic = buses * running / (running + repair), running / repair
    expect(
        "classical",
        classical,
        summed,
        "Find the share of the time that one bus runs if it never waits, then add up the buses.",
        {
            buses
            * (1 - repair / running): "A bus's whole cycle is its running time plus its repair."
        },
    )
    expect(
        "ceiling",
        ceiling,
        2 * per_mechanic,
        "How many days of running does one day of a mechanic's work buy?",
        {per_mechanic: "That is what one mechanic can do. The depot has two."},
    )
    expect(
        "mechanics",
        mechanics,
        ceil(summed / per_mechanic),
        "Each mechanic raises the ceiling by the same amount. When does it pass the first figure?",
        {summed / per_mechanic: "Mechanics come in whole numbers."},
    )
    return "The lower of the two figures is the one that binds."


@check
def check_sharing(separate: float, shared: float) -> str:
    """Exercise 3: two factories, with their mechanics apart and pooled."""
    one, pooled = _running(6, 1), _running(12, 2)
    broken = "That is the number broken. The others are running."
    expect(
        "separate",
        separate,
        2 * one,
        "Each factory is the one in the text, with random times.",
        {one: "Count the machines of both factories.", 12 - 2 * one: broken},
    )
    expect(
        "shared",
        shared,
        pooled,
        "It is now one system, with all the machines and both mechanics.",
        {
            12 - pooled: broken,
            _running(12, 1): "That is with one mechanic. Set channels.",
            2 * one: "Can a machine still wait while a mechanic is idle? Compute it.",
        },
    )
    return "Only the links changed."


@check
def check_mechanics(mechanics: int) -> str:
    """Exercise 4: the most profitable number of mechanics for 20 machines."""
    best = max(range(1, 21), key=lambda n: 30 * _running(20, n) - 20 * n)
    too_few = dict.fromkeys(map(float, range(best)), "One more would earn more than he costs.")
    hint = "For each whole number, take the wages from the earnings of the running machines."
    expect("mechanics", mechanics, best, hint, too_few)
    return "The best factory does not have the busiest mechanics."
