"""What blocks take from the driver: transactions and random numbers.

Each is restocked after the block that takes the last one, so a block may take one transaction, and
one number of each input, without checking.
"""

from .kernel import cold_kernel, kernel
from .state import BAD_TIME, FAULTED, NEEDS_NUMBERS, NEEDS_TRANSACTIONS, NOBODY, Machine


@kernel
def new_transaction(m: Machine) -> int:
    index = m.free
    if index != NOBODY:
        m.free = m.transactions[index].next
        return index
    m.used += 1
    if m.used == m.room:
        m.needs |= NEEDS_TRANSACTIONS
    return m.used


@kernel
def recycle(m: Machine, index: int) -> None:
    m.transactions[index].next = m.free
    m.free = index


@kernel
def draw(m: Machine, which: int) -> float:
    """The next number of an input; nan once a finite input has run out."""
    stock = m.inputs[which]
    value = m.numbers[stock.cursor]
    stock.cursor += 1
    if stock.cursor == stock.end:
        m.needs |= NEEDS_NUMBERS
        stock.next_dry, m.dry_input = m.dry_input, which
    return value


@kernel
def draw_time(m: Machine, which: int, index: int) -> float:
    """As `draw`, for a time that the transaction `index` cannot do without."""
    value = draw(m, which)
    if value >= 0.0:
        return value
    fail(m, BAD_TIME, which, index, value)
    return 0.0


@cold_kernel
def fail(m: Machine, fault: int, entity: int, index: int, value: float) -> None:
    """Stop the run for good. The front end puts the fault into words."""
    m.needs |= FAULTED
    m.fault, m.fault_entity, m.fault_transaction, m.fault_value = fault, entity, index, value
