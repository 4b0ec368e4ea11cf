"""The main loop, and the two clocks."""

from math import inf

from .blocks import execute
from .chains import unlink
from .future import settle, take_first
from .hosting import poll_host
from .kernel import kernel
from .state import AT_HORIZON, NOBODY, Machine


@kernel
def next_moment(m: Machine) -> float:
    """Where the clock goes next: to the first event (δz), or at most one fixed step on (Δt)."""
    moment = m.future[0].time if m.future_count > 0 else inf
    if m.step > 0.0:
        return min(moment, (m.ticks + 1) * m.step)
    return moment


@kernel
def is_drained(m: Machine) -> bool:
    """Whether nothing is left to happen but, to an empty model, changes of capacity."""
    return m.future_count == 0 or (m.inside == 0 and m.future_count - m.cancelled == m.background)


@kernel
def _next_transaction(m: Machine) -> int:
    """The head of the current-events chain; failing that, move the clock."""
    index = m.current.first
    if index != NOBODY:
        unlink(m, m.current, index)
        return index
    if m.watching:
        index = poll_host(m, NOBODY)
        if index != NOBODY:
            return index
    settle(m)
    moment = next_moment(m)
    if moment > m.horizon or (m.horizon == inf and is_drained(m)):
        m.needs |= AT_HORIZON
        return NOBODY
    m.moves += moment > m.clock
    m.clock = moment
    if m.step > 0.0:
        m.ticks += moment == (m.ticks + 1) * m.step
        if m.future_count == 0 or m.future[0].time > moment:
            return NOBODY
    return take_first(m)


@kernel
def run(m: Machine) -> None:
    """Move transactions until the budget is spent or the driver is needed."""
    index, budget = m.active, m.budget
    while budget > 0 and m.needs == 0:
        budget -= 1
        if index == NOBODY:
            index = _next_transaction(m)
        if index != NOBODY and not execute(m, index):
            index = NOBODY
    m.active, m.budget = index, budget
