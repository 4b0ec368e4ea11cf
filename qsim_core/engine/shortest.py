"""A shortest-first queue: a pairing heap, which needs only the links that a chain has.

`chain.first` is the root. `peer` is a node's first child, `next` its next sibling, and `previous`
the sibling before it or, for a first child, its parent.
"""

from collections.abc import Iterator
from heapq import heappop, heappush

from .kernel import cold_kernel
from .state import NOBODY, Chain, Machine, Transaction


@cold_kernel
def sort_key(transaction: Transaction) -> tuple[int, float, float, int]:
    return -transaction.priority, transaction.work, transaction.joined, transaction.number


@cold_kernel
def _meld(m: Machine, one: int, other: int) -> int:
    """Join two roots and return the new one."""
    if one == NOBODY or other == NOBODY:
        return one if other == NOBODY else other
    table = m.transactions
    if sort_key(table[other]) < sort_key(table[one]):
        one, other = other, one
    sibling = table[one].peer
    table[other].next, table[other].previous, table[one].peer = sibling, one, other
    if sibling != NOBODY:
        table[sibling].previous = other
    return one


@cold_kernel
def push(m: Machine, chain: Chain, index: int) -> None:
    m.transactions[index].peer = NOBODY
    chain.first = _meld(m, chain.first, index)


@cold_kernel
def remove(m: Machine, chain: Chain, index: int) -> None:
    table = m.transactions
    if index == chain.first:
        chain.first = NOBODY
    else:
        before, after = table[index].previous, table[index].next
        if table[before].peer == index:
            table[before].peer = after
        else:
            table[before].next = after
        if after != NOBODY:
            table[after].previous = before

    # Meld the children in pairs, then the pairs from last to first.
    child, pairs = table[index].peer, NOBODY
    while child != NOBODY:
        second = table[child].next
        following = NOBODY if second == NOBODY else table[second].next
        pair = _meld(m, child, second)
        table[pair].next, pairs, child = pairs, pair, following
    root = NOBODY
    while pairs != NOBODY:
        following = table[pairs].next
        root, pairs = _meld(m, pairs, root), following
    chain.first = _meld(m, chain.first, root)


def members(m: Machine, chain: Chain) -> Iterator[Transaction]:
    """The transactions, shortest first."""
    table = m.transactions
    frontier = [(sort_key(table[chain.first]), chain.first)] if chain.first != NOBODY else []
    while frontier:
        transaction = table[heappop(frontier)[1]]
        yield transaction
        child = transaction.peer
        while child != NOBODY:
            heappush(frontier, (sort_key(table[child]), child))
            child = table[child].next
