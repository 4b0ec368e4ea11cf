"""A layered drawing's order and heights. It knows boxes and wires, and nothing of queues.

Boxes stand in even columns. Every wire has a straight lane of its own, through the columns between
its ends or, if it goes back, past both its ends. It turns only in the gaps between columns, so it
cannot cross a box. Gap n is to the right of column n.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np

CLEARANCE = 18
RESTARTS = 12
RESTART_BUDGET = 40_000  # pairs of segments; a large drawing gets fewer fresh starts


class Room(NamedTuple):
    """What something needs in a column: its width, and its reach above and below its axis."""

    width: float = 0
    above: float = 0
    below: float = 0


@dataclass(eq=False)
class Box:
    column: int
    room: Room
    y: float = 0

    @property
    def columns(self) -> range:
        return range(self.column, self.column + 1)

    def room_in(self, column: int) -> Room:
        return self.room


@dataclass(eq=False)
class Lane:
    """A wire from the right of `start`, `drop` below its axis, to the left of `end`."""

    start: Box
    end: Box
    drop: float
    label: Room
    weight: float  # how much it matters that the wire be straight
    y: float = 0

    @property
    def backward(self) -> bool:
        return self.end.column <= self.start.column

    @property
    def columns(self) -> range:
        if self.backward:
            return range(self.end.column, self.start.column + 1)
        return range(self.start.column + 1, self.end.column)

    @property
    def label_column(self) -> int:
        return self.columns[-1 if self.backward else 0]

    def room_in(self, column: int) -> Room:
        return self.label if column == self.label_column else Room()


Item = Box | Lane


class Pin(NamedTuple):
    """Where a wire meets the edge of a gap."""

    item: Item
    on_left: bool
    drop: float = 0

    @property
    def y(self) -> float:
        return self.item.y + self.drop


class Turn(NamedTuple):
    """The piece of a wire between a box and its lane."""

    gap: int
    port: Pin
    lane: Pin


def turns(lane: Lane) -> tuple[Turn, Turn]:
    return (
        Turn(lane.start.column, Pin(lane.start, True, lane.drop), Pin(lane, lane.backward)),
        Turn(lane.end.column - 1, Pin(lane.end, False), Pin(lane, not lane.backward)),
    )


def by_column(items: Sequence[Item]) -> list[list[Item]]:
    columns: list[list[Item]] = [[] for _ in range(max(item.columns.stop for item in items))]
    for item in items:
        for column in item.columns:
            columns[column].append(item)
    return columns


def arrange(boxes: Sequence[Box], lanes: Sequence[Lane]) -> list[Item]:
    """Give every box and lane its `y`, and return them in an order that is top down in a column."""
    order = _untangled(_depth_first(boxes, lanes), lanes)
    if any(len(column) > 1 for column in by_column(order)):
        _set_heights(order, lanes)
    return order


def _depth_first(boxes: Sequence[Box], lanes: Sequence[Lane]) -> list[Item]:
    """An order with no crossings for a tree. Loops go underneath, the shorter inside."""
    order: dict[Item, None] = {}

    def visit(box: Box) -> None:
        order[box] = None
        for lane in sorted((n for n in lanes if n.start is box), key=lambda n: (n.drop, -n.weight)):
            if not lane.backward:
                order[lane] = None
                if lane.end not in order:
                    visit(lane.end)

    for box in boxes:
        if box not in order:
            visit(box)
    return [*order, *sorted((n for n in lanes if n.backward), key=lambda n: len(n.columns))]


def _segment_pairs(lanes: Sequence[Lane]) -> Iterator[tuple[Pin, Pin, Pin, Pin]]:
    """The ends of every two pieces of wire that could cross."""
    turning, passing = defaultdict(list), defaultdict(list)
    for lane in lanes:
        for gap, port, pin in turns(lane):
            turning[gap].append((port, pin))
        for gap in lane.columns[:-1]:
            passing[gap].append((Pin(lane, True), Pin(lane, False)))
    for gap, pieces in turning.items():
        yield from (a + b for a, b in combinations(pieces, 2) if a[0] != b[0])
        yield from (a + b for a in pieces for b in passing[gap])


def _untangled(items: list[Item], lanes: Sequence[Lane]) -> list[Item]:
    """Sifting: each item in turn moves to the place in the order that gives fewest crossings."""
    pairs = list(_segment_pairs(lanes))
    if not pairs:
        return items
    count, number = len(items), {item: n for n, item in enumerate(items)}
    owner = np.array([[number[pin.item] for pin in pair] for pair in pairs])
    on_left = np.array([[pin.on_left for pin in pair] for pair in pairs])
    drop = np.array([[pin.drop for pin in pair] for pair in pairs], float)
    drop /= 4 * (drop.max() + 1)
    involving = [np.flatnonzero((owner == n).any(axis=1)) for n in range(count)]

    def crossings(ranks: np.ndarray, among: np.ndarray | slice) -> np.ndarray:
        # Going round a gap's edge, the ends of two pieces that cross alternate.
        down = ranks + drop[among]
        a, b, c, d = np.moveaxis(np.where(on_left[among], down, 3 * count - down), -1, 0)
        return np.asarray((((c < a) != (c < b)) != ((d < a) != (d < b))).sum(axis=-1))

    def sifted(rank: np.ndarray) -> tuple[int, list[int]]:
        improved = True
        while improved:
            improved = False
            for n, among in enumerate(involving):
                ranks = rank[owner[among]]
                places = np.concatenate([[rank[n]], np.unique(ranks) + 0.5, [-0.5]])
                tried = np.where(owner[among] == n, places[:, None, None], ranks)
                if best := crossings(tried, among).argmin():
                    rank = np.where(np.arange(count) == n, places[best], rank).argsort().argsort()
                    improved = True
        return int(crossings(rank[owner], slice(None))), rank.tolist()

    fewest, rank = sifted(np.arange(count))
    shuffler = np.random.default_rng(0)
    for _ in range(min(RESTARTS, RESTART_BUDGET // len(pairs))):
        if fewest and (other := sifted(shuffler.permutation(count)))[0] < fewest:
            fewest, rank = other
    return sorted(items, key=lambda item: rank[number[item]])


def _set_heights(order: Sequence[Item], lanes: Sequence[Lane]) -> None:
    """A linear programme: the least weighted length of upright wire that keeps things apart."""
    from scipy.optimize import linprog  # slow to import, and a plain line has no need of it

    # Each wish is that a weighted sum of heights be some value, and has a price per pixel.
    wishes: list[tuple[dict[Item, float], float, float]] = []
    branches: dict[Pin, list[Lane]] = defaultdict(list)
    for lane in lanes:
        for turn in turns(lane):
            branches[turn.port].append(lane)
    for port, own in branches.items():
        forward = [lane for lane in own if not lane.backward]
        for lane in own:
            # A wire bends where it forks or joins, and runs straight at its other end.
            price = 0.1 if lane.backward else lane.weight * (2 if len(forward) == 1 else 1)
            wishes.append(({lane: 1, port.item: -1}, port.drop, price))
        if len(forward) > 1:  # other things being equal, a fork is symmetric
            middle: dict[Item, float] = dict.fromkeys(forward, 1 / len(forward))
            wishes.append(({**middle, port.item: -1}, port.drop, 0.3))

    apart: dict[tuple[Item, Item], float] = defaultdict(float)
    for column, items in enumerate(by_column(order)):
        for upper, lower in pairwise(items):
            needed = upper.room_in(column).below + CLEARANCE + lower.room_in(column).above
            apart[upper, lower] = max(apart[upper, lower], needed)

    count, number = len(order), {item: n for n, item in enumerate(order)}
    matrix = np.zeros((2 * len(wishes) + len(apart), count + len(wishes)))
    limits = []
    for n, (terms, value, _) in enumerate(wishes):
        for row, sign in ((2 * n, 1), (2 * n + 1, -1)):
            matrix[row, [number[item] for item in terms]] = sign * np.array([*terms.values()])
            matrix[row, count + n] = -1
            limits.append(sign * value)
    for (upper, lower), needed in apart.items():
        matrix[len(limits), [number[upper], number[lower]]] = 1, -1
        limits.append(-needed)
    prices = [1e-4] * count + [price for _, _, price in wishes]
    for item, y in zip(order, linprog(prices, matrix, limits).x, strict=False):
        item.y = round(float(y), 1)
