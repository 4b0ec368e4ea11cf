"""The future-events chain: a binary heap ordered by time, then rank, then order of scheduling.

Taking the first event leaves the top vacant. Most events schedule another at once, which drops
into the gap, so the pair costs one pass through the heap.
"""

from math import ceil

from .kernel import cold_kernel, kernel
from .state import SWEEP_SLACK, Event, Machine

SERIAL_BITS = 47  # leaves 16 for the rank


@kernel
def schedule(m: Machine, index: int, delay: float, rank: int) -> None:
    """Wake a transaction after `delay`, or at the first tick of a fixed-step clock from then."""
    m.transactions[index].due = time = m.clock + delay
    if m.step > 0.0:
        time = (m.ticks + ceil(min(delay / m.step, 1e18))) * m.step
    schedule_at(m, index, time, rank)


@kernel
def schedule_at(m: Machine, index: int, time: float, rank: int) -> None:
    m.serial += 1
    m.transactions[index].ticket = order = (rank << SERIAL_BITS) + m.serial
    if m.top_vacant:
        m.top_vacant = False
        _sink(m, time, order, index)
    else:
        m.future_count += 1
        _rise(m, m.future_count - 1, time, order, index)


@kernel
def take_first(m: Machine) -> int:
    """Remove the first event and return its transaction. The chain must be settled."""
    m.top_vacant = True
    return m.future[0].transaction


@kernel
def settle(m: Machine) -> None:
    """Bring the first live event, if there is one, to the top."""
    while m.top_vacant or (m.cancelled > 0 and _is_cancelled(m, m.future[0])):
        if not m.top_vacant:
            m.cancelled -= 1
        m.top_vacant = False
        m.future_count -= 1
        last = m.future[m.future_count]
        _sink(m, last.time, last.order, last.transaction)


@kernel
def cancel(m: Machine, index: int) -> None:
    """Withdraw a transaction's event. It stays in the heap, dead, until it surfaces or is swept."""
    m.transactions[index].ticket = 0
    m.cancelled += 1
    if 2 * m.cancelled > m.future_count + SWEEP_SLACK:
        _sweep(m)


@cold_kernel
def _sweep(m: Machine) -> None:
    kept = 0
    for position in range(1 if m.top_vacant else 0, m.future_count):
        event = m.future[position]
        if not _is_cancelled(m, event):
            _rise(m, kept, event.time, event.order, event.transaction)
            kept += 1
    m.future_count = kept
    m.cancelled = 0
    m.top_vacant = False


@kernel
def _is_cancelled(m: Machine, event: Event) -> bool:
    return m.transactions[event.transaction].ticket != event.order


@kernel
def _precedes(event: Event, time: float, order: int) -> bool:
    if event.time == time:
        return event.order < order
    return event.time < time


@kernel
def _rise(m: Machine, position: int, time: float, order: int, index: int) -> None:
    heap = m.future
    gap = heap[position]
    while position > 0:
        position = (position - 1) >> 1
        parent = heap[position]
        if _precedes(parent, time, order):
            break
        gap.time, gap.order, gap.transaction = parent.time, parent.order, parent.transaction
        gap = parent
    gap.time, gap.order, gap.transaction = time, order, index


@kernel
def _sink(m: Machine, time: float, order: int, index: int) -> None:
    heap, count = m.future, m.future_count
    gap = heap[0]
    position = 1
    while position < count:
        if position + 1 < count:
            left = heap[position]
            # Adding the comparison avoids a branch that the processor cannot predict.
            position += _precedes(heap[position + 1], left.time, left.order)
        child = heap[position]
        if not _precedes(child, time, order):
            break
        gap.time, gap.order, gap.transaction = child.time, child.order, child.transaction
        gap = child
        position = 2 * position + 1
    gap.time, gap.order, gap.transaction = time, order, index
