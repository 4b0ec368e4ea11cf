"""Puts a layered drawing's columns side by side, runs its wires, and folds it if it is long."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from .layers import Box, Item, Lane, Pin, arrange, by_column, turns

TRACK = 11  # between upright wires
LEAD = 13  # after the last of them, for an arrowhead
NEAR = 4  # two level wires any closer read as one
MOST_FOLDED = 2  # wires at a fold


class Net(NamedTuple):
    """The wires of one port. They share an upright track in its gap."""

    pins: list[Pin]  # the port first

    @property
    def span(self) -> tuple[float, float]:
        return min(pin.y for pin in self.pins), max(pin.y for pin in self.pins)

    def meets(self, y: float) -> bool:
        return self.span[0] - NEAR < y < self.span[1] + NEAR


def _clashes(left: Net, right: Net) -> list[tuple[Pin, Pin]]:
    """Pins whose wires would lie on each other, with the tracks in this order."""
    return [
        (a, b)
        for a in left.pins
        for b in right.pins
        if not a.on_left and b.on_left and abs(a.y - b.y) < NEAR
    ]


def _price(left: Net, right: Net) -> int:
    crossings = sum(pin.on_left and left.meets(pin.y) for pin in right.pins)
    crossings += sum(not pin.on_left and right.meets(pin.y) for pin in left.pins)
    return crossings + 100 * len(_clashes(left, right))


def _left_to_right(nets: Sequence[Net]) -> list[Net]:
    order: list[Net] = []
    for net in nets:
        before, after = [_price(o, net) for o in order], [_price(net, o) for o in order]
        order.insert(min(range(len(order) + 1), key=lambda n: sum(before[:n] + after[n:])), net)
    return order


class Wiring:
    """Points are complex numbers, with y going down."""

    def __init__(self, boxes: Sequence[Box], lanes: Sequence[Lane], widest: float) -> None:
        self._columns = by_column(arrange(boxes, lanes))
        self._widths = [
            max((item.room_in(column).width for item in items), default=0)
            for column, items in enumerate(self._columns)
        ]
        self._nets: dict[int, dict[Pin, Net]] = defaultdict(dict)
        for lane in lanes:
            for gap, port, pin in turns(lane):
                self._nets[gap].setdefault(port, Net([port])).pins.append(pin)
        self._part_level_wires()
        self._tracks: dict[Pin, int] = {}
        # The gap before each column, and so gap −1 for a loop back to the first.
        self._gaps = [self._lay_tracks(column - 1) for column in range(len(self._columns) + 1)]
        self._corners: list[complex] = []  # of each column: its left edge, and its band's y = 0
        self._folds: dict[tuple[Item, int], list[complex]] = {}
        self._place(self._bands(widest))

    def centre(self, item: Item, column: int) -> complex:
        return self._corners[column] + complex(self._widths[column] / 2, item.y)

    def left(self, box: Box) -> complex:
        return self._corners[box.column] + 1j * box.y

    def path(self, lane: Lane) -> list[complex]:
        """A wire's corners, without its two ends."""
        out, into = (turn.port for turn in turns(lane))
        folds = [point for column in lane.columns for point in self._folds.get((lane, column), ())]
        return [
            self._on_track(out, out.y),
            self._on_track(out, lane.y),
            *(reversed(folds) if lane.backward else folds),
            self._on_track(into, lane.y),
            self._on_track(into, into.y),
        ]

    def junctions(self) -> Iterator[complex]:
        """Where wires fork or join, as opposed to crossing."""
        for nets in self._nets.values():
            for port, net in nets.items():
                levels = [round(pin.y) for pin in net.pins]
                for y in dict.fromkeys(levels):
                    if levels.count(y) + (y > min(levels)) + (y < max(levels)) > 2:
                        yield self._on_track(port, net.pins[levels.index(y)].y)

    def _on_track(self, port: Pin, y: float) -> complex:
        column = port.item.columns[0]
        across = TRACK * self._tracks[port]
        if port.on_left:
            return self._corners[column] + complex(self._widths[column] + TRACK + across, y)
        return self._corners[column] + complex(-self._gaps[column] + TRACK + across, y)

    def _part_level_wires(self) -> None:
        """Where two wires swap heights no order of tracks keeps them apart, so a lane gives way."""
        moved: set[Item] = set()
        while True:
            lanes = (
                pin.item
                for nets in self._nets.values()
                for left, right in combinations(_left_to_right([*nets.values()]), 2)
                for pins in _clashes(left, right)
                for pin in pins
                if isinstance(pin.item, Lane) and pin.item not in moved
            )
            if (lane := next(lanes, None)) is None:
                return
            lane.y += NEAR + 2
            moved.add(lane)

    def _lay_tracks(self, gap: int) -> float:
        """Number the tracks of a gap, and return its width."""
        laid: list[Net] = []
        for net in _left_to_right([*self._nets[gap].values()]):
            top, bottom = net.span
            taken = [
                self._tracks[other.pins[0]]
                for other in laid
                if other.span[0] < bottom + TRACK and top < other.span[1] + TRACK
            ]
            self._tracks[net.pins[0]] = max(taken, default=-1) + 1
            if bottom > top:
                laid.append(net)
        count = max((self._tracks[net.pins[0]] + 1 for net in laid), default=0)
        if not self._nets[gap]:
            return 0
        return TRACK * count + LEAD if gap % 2 else TRACK * max(count, 1) + (6 if count else 0)

    def _bands(self, widest: float) -> list[range]:
        """The columns of each band. A fold comes after a column of few lanes and no boxes."""
        count = len(self._columns)
        # Never just before the last column, which is mostly ways out.
        cuts = [n for n in range(4, count - 1, 2) if len(self._columns[n - 1]) <= MOST_FOLDED]
        bands, start = [], 0
        for cut, following in zip(cuts, [*cuts[1:], count], strict=False):
            if sum(self._widths[start:following] + self._gaps[start:following]) > widest:
                bands.append(range(start, cut))
                start = cut
        return [*bands, range(start, count)]

    def _place(self, bands: list[range]) -> None:
        floor = right = 0.0
        for band in bands:
            rooms = [(item.y, item.room_in(n)) for n in band for item in self._columns[n]]
            folded = self._columns[band.start - 1] if band.start else []
            top = min([y - room.above for y, room in rooms] + [lane.y for lane in folded])
            bottom = max([y + room.below for y, room in rooms] + [lane.y for lane in folded])
            level = floor + TRACK * (len(folded) + 2) - top
            for n, lane in enumerate(reversed(folded)):
                far, near = right + TRACK * n, -TRACK * (len(folded) - n)
                between = floor + TRACK * (n + 1)
                above = self._corners[-1].imag + lane.y
                way = [complex(far, above), complex(far, between), complex(near, between)]
                if isinstance(lane, Lane) and lane.backward and above >= floor:
                    way = [complex(near, above)]  # the outermost loop goes straight up the margin
                self._folds[lane, band.start - 1] = [*way, complex(near, level + lane.y)]
            right = 0
            for column in band:
                self._corners.append(complex(right + self._gaps[column], level))
                right += self._gaps[column] + self._widths[column]
            floor = level + bottom
