"""Turns a graph into paths and texts in pixels, which the page and matplotlib both draw."""

from cmath import rect
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import combinations, product
from math import ceil, floor, inf, pi
from typing import NamedTuple

from .graph_parts import (
    FONT,
    LINE,
    SIDES,
    SMALL_FONT,
    Arrow,
    Boundary,
    Node,
    bounding_box,
    half_size,
    half_text,
    outline,
    path,
    reach,
)

HEAD = 9  # an arrowhead's length
BEND = 0.42  # radians between a curved arrow's end and the straight line
MOST_DOTS = 5
GROWTHS = (1, 1.3, 1.6, 1.9, 2.3)  # the spacing is widened until the arrows' labels are apart


class Path(NamedTuple):
    data: str
    role: str
    state: str
    shade: float = 0


class Text(NamedTuple):
    text: str
    x: float
    y: float
    role: str
    state: str


def _unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 1 + 0j


def _extent(half: complex, direction: complex) -> float:
    """How far a rectangle sticks out along a unit direction."""
    return abs(direction.real) * half.real + abs(direction.imag) * half.imag


class Layout:
    """`paths` and `texts` in drawing order, inside `box`: left, top, right and bottom."""

    def __init__(
        self,
        nodes: Mapping[Hashable, Node],
        arrows: Sequence[Arrow],
        boundaries: Sequence[Boundary],
        spacing: tuple[float, float] | None,
    ) -> None:
        self._nodes, self._arrows, self._boundaries = nodes, arrows, boundaries
        self._halves = self._sizes()
        across, down = spacing or self._fitted_spacing()
        clashes: dict[float, int] = {}
        for growth in (1,) if spacing else GROWTHS:
            self._start(across * growth, down * growth)
            clashes[growth] = self._clashes()
            if not clashes[growth]:
                break
        else:
            growth = min(clashes, key=clashes.__getitem__)
            self._start(across * growth, down * growth)
        for node in nodes.values():
            self._draw_node(node)
        for boundary in sorted(boundaries, key=lambda boundary: len(boundary.members)):
            self._draw_boundary(boundary)
        low, high = bounding_box(point for points in self._covered.values() for point in points)
        self.box = [
            floor(low.real) - 4,
            floor(low.imag) - 4,
            ceil(high.real) + 4,
            ceil(high.imag) + 4,
        ]

    def _start(self, across: float, down: float) -> None:
        """Begin afresh at this spacing, and draw the arrows."""
        self._spacing = across, down
        self.paths: list[Path] = []
        self.texts: list[Text] = []
        self.centres = {name: self._pixels(node.place) for name, node in self._nodes.items()}
        # The directions in which something leaves each node.
        self._taken: dict[Hashable, list[complex]] = defaultdict(list)
        # Points that the drawing covers, by the nodes that they belong to.
        self._covered: dict[frozenset[Hashable], list[complex]] = defaultdict(list)
        self._draw_arrows()

    def _clashes(self) -> int:
        """How many times one arrow's label runs into another's."""
        labels = [(complex(t.x, t.y), half_text(t.text, SMALL_FONT)) for t in self.texts]
        return sum(
            abs((a - b).real) < (half_a + half_b).real + 6 and abs((a - b).imag) < LINE - 1
            for (a, half_a), (b, half_b) in combinations(labels, 2)
        )

    def _sizes(self) -> dict[Hashable, complex]:
        """Circles are all one size, and the boxes of a column one width."""
        needs = {name: half_size(node) for name, node in self._nodes.items()}
        widest: dict[object, float] = defaultdict(float)
        kinds = {
            name: (node.shape, node.place.real if node.shape == "box" else None)
            for name, node in self._nodes.items()
        }
        for name, kind in kinds.items():
            widest[kind] = max(widest[kind], needs[name].real)
        for name, node in self._nodes.items():
            width = widest[kinds[name]]
            if node.shape in ("circle", "box"):
                needs[name] = complex(width, width if node.shape == "circle" else needs[name].imag)
            elif node.shape == "bar" and self._flows_down(node):
                needs[name] = complex(needs[name].imag, needs[name].real)
        return needs

    def _flows_down(self, node: Node) -> bool:
        steps = [
            _unit((a.via[corner] if a.via else self._nodes[other].place) - node.place)
            for a in self._arrows
            for own, other, corner in ((a.start, a.end, 0), (a.end, a.start, -1))
            if own == node.name
        ]
        return sum(abs(step.imag) - abs(step.real) for step in steps) > 1e-9

    def _clearances(self) -> list[tuple[complex, complex]]:
        """For each two things: how far apart they are in units, and must be in pixels."""
        gaps: dict[frozenset[Hashable], complex] = {}
        for arrow in self._arrows:
            if not arrow.via:
                ends = frozenset((arrow.start, arrow.end))
                label = 2 * half_text(arrow.label, SMALL_FONT)
                old = gaps.get(ends, 38 + 28j)
                # In coarse steps, so that a label that changes a little moves nothing.
                width = 20 * ceil(label.real / 20) + 18
                gaps[ends] = complex(max(old.real, width), max(old.imag, label.imag + 22))
        pairs = []
        for a, b in combinations(self._nodes.values(), 2):
            gap = gaps.get(frozenset((a.name, b.name)), 22 + 22j)
            if not (a.inside and b.inside):
                gap += 12 + 16j  # for labels beside the nodes
            fences = sum((a.name in f.members) != (b.name in f.members) for f in self._boundaries)
            room = self._halves[a.name] + self._halves[b.name] + gap + fences * (14 + 26j)
            pairs.append((a.place - b.place, room))
        corners = [corner for arrow in self._arrows for corner in arrow.via]
        for node, corner in product(self._nodes.values(), corners):
            pairs.append((node.place - corner, self._halves[node.name] + 20 + 16j))
        return [
            (complex(abs(apart.real), abs(apart.imag)), room)
            for apart, room in pairs
            if abs(apart) > 1e-9
        ]

    def _fitted_spacing(self) -> tuple[float, float]:
        """Pixels per unit across and down: the least that keeps everything apart."""
        pairs = self._clearances()
        across = max((r.real / a.real for a, r in pairs if a.imag < 0.2 * a.real), default=0)
        down = max((r.imag / a.imag for a, r in pairs if a.real < 0.2 * a.imag), default=0)
        across, down = across or down or 1, down or across or 1
        growth = max(
            (
                min(
                    room.real / (apart.real * across) if apart.real else inf,
                    room.imag / (apart.imag * down) if apart.imag else inf,
                )
                for apart, room in pairs
            ),
            default=1,
        )
        return across * growth, down * growth

    def _pixels(self, place: complex) -> complex:
        return complex(place.real * self._spacing[0], place.imag * self._spacing[1])

    def _edge(self, name: Hashable, direction: complex) -> complex:
        """Where an arrow meets a node. That direction is then taken."""
        self._taken[name].append(direction)
        distance = reach(self._nodes[name].shape, self._halves[name], direction)
        return self.centres[name] + direction * (distance + 1)

    def _free_side(self, name: Hashable, sides: Iterable[str]) -> complex:
        def crowding(side: complex) -> float:
            nearest = max(((side / taken).real for taken in self._taken[name]), default=0)
            return round(max(0.5, nearest), 3)  # beyond 60° an arrow is out of the way

        return min((SIDES[side] for side in sides), key=crowding)

    def _write(
        self, text: str, at: complex, away: complex, role: str, state: str, *owners: Hashable
    ) -> None:
        """Write a text centred on a point, or just clear of it in the direction `away`."""
        half = half_text(text, FONT if role == "label" else SMALL_FONT)
        centre = at + away * (_extent(half, away) + 3 + 2 * abs(away.real))
        lines = text.splitlines()
        for i, line in enumerate(lines):
            y = centre.imag + (i - (len(lines) - 1) / 2) * LINE
            self.texts.append(Text(line, round(centre.real, 1), round(y, 1), role, state))
        if lines:
            self._covered[frozenset(owners)] += [centre - half, centre + half]

    def _draw_arrows(self) -> None:
        direct = Counter((a.start, a.end) for a in self._arrows if not a.via and a.bend is None)
        drawn: Counter[tuple[Hashable, Hashable]] = Counter()
        loops = []
        for arrow in self._arrows:
            ends = arrow.start, arrow.end
            if arrow.via:
                self._draw_corners(arrow)
            elif arrow.start == arrow.end:
                loops.append(arrow)
            elif arrow.bend is not None:
                self._draw_curve(arrow, arrow.bend)
            else:
                first = 1 if direct[ends[::-1]] else 1 - direct[ends]
                # Long arrows bow less, which leaves the middle of the graph to the labels.
                length = abs(self.centres[arrow.end] - self.centres[arrow.start])
                self._draw_curve(arrow, (first + 2 * drawn[ends]) * min(1, max(0.5, 100 / length)))
                drawn[ends] += 1
        for arrow in loops:  # last, to take the sides that are left
            self._draw_loop(arrow)

    def _draw_curve(self, arrow: Arrow, bend: float) -> None:
        heading = _unit(self.centres[arrow.end] - self.centres[arrow.start])
        turn = rect(1, max(-1.5, min(1.5, bend * BEND)))
        out, back = heading / turn, -heading * turn
        start, tip = self._edge(arrow.start, out), self._edge(arrow.end, back)
        pull = abs(tip - start) / 3
        controls = start + out * pull, tip + back * max(pull, HEAD)
        middle = (start + tip + 3 * sum(controls)) / 8
        away = heading * (-1j if bend > 0 else 1j)
        if not bend:  # above or to the right; a slanting arrow's label faces out of the graph
            outwards = middle - sum(self.centres.values()) / len(self.centres)
            slanting = abs(heading.real * heading.imag) > 0.1
            if ((outwards if slanting else 0.2 - 1j) / away).real < 0:
                away = -away
        self._finish(arrow, [start, "C", *controls], tip, back, middle, away)

    def _draw_corners(self, arrow: Arrow) -> None:
        corners = [self._pixels(corner) for corner in arrow.via]
        out = _unit(corners[0] - self.centres[arrow.start])
        back = _unit(corners[-1] - self.centres[arrow.end])
        start, tip = self._edge(arrow.start, out), self._edge(arrow.end, back)
        # The label is near the start, where a flowchart's reader looks for yes or no.
        along = _extent(half_text(arrow.label, SMALL_FONT), out) + 5
        away = -1j if abs(out.real) > abs(out.imag) else 1 + 0j
        self._covered[frozenset((arrow.start, arrow.end))] += corners
        self._finish(arrow, [start, "L", *corners], tip, back, start + out * along, away)

    def _draw_loop(self, arrow: Arrow) -> None:
        sides = [arrow.side] if arrow.side else ["above", "below", "right", "left"]
        side = self._free_side(arrow.start, sides)
        depth = reach(self._nodes[arrow.start].shape, self._halves[arrow.start], side)
        spread = rect(1, min(0.45, 11 / depth))
        start, tip = self._edge(arrow.start, side / spread), self._edge(arrow.end, side * spread)
        self._taken[arrow.start].append(side)
        out, back = side / rect(1, 0.5), side * rect(1, 0.5)
        controls = start + 42 * out, tip + 42 * back
        top = (start + tip + HEAD * back + 3 * sum(controls)) / 8
        self._finish(arrow, [start, "C", *controls], tip, back, top, side)

    def _finish(
        self,
        arrow: Arrow,
        shaft: list[str | complex],
        tip: complex,
        back: complex,
        label_at: complex,
        away: complex,
    ) -> None:
        """Draw a shaft up to its head, the head, and the label."""
        neck, wing = tip + back * HEAD, back * 3.8j
        role = "dashed" if arrow.dashed else "arrow"
        self.paths.append(Path(path("M", *shaft, neck), role, arrow.state))
        head = path("M", tip, "L", neck + wing, neck - wing, "Z")
        self.paths.append(Path(head, "head", arrow.state))
        self._covered[frozenset((arrow.start, arrow.end))].append(label_at)
        self._write(arrow.label, label_at, away, "caption", arrow.state, arrow.start, arrow.end)

    def _draw_node(self, node: Node) -> None:
        name, state = node.name, node.state
        centre, half = self.centres[name], self._halves[name]
        self._covered[frozenset([name])] += [centre - half, centre + half]
        if node.shape != "text":
            role = "bar" if node.shape == "bar" else "node"
            self.paths.append(Path(outline(node.shape, centre, half), role, state, node.shade))
        self._write(node.inside, centre, 0, "label", state, name)
        count = node.tokens or 0
        if count > MOST_DOTS:
            self._write(str(count), centre, 0, "label", state, name)
        else:
            radius = 0 if count == 1 else 4 + 1.2 * count
            for i in range(count):
                dot = centre + rect(radius, 2 * pi * (i + 0.5) / count + pi / 2)
                self.paths.append(Path(outline("circle", dot, 4 + 4j), "token", state))
        if node.beside:
            side = self._free_side(name, [node.side] if node.side else SIDES)
            at = centre + side * (reach(node.shape, half, side) + 1)
            self._write(node.beside, at, side, "note", state, name)

    def _draw_boundary(self, boundary: Boundary) -> None:
        low, high = bounding_box(
            point
            for owners, points in self._covered.items()
            if owners <= boundary.members
            for point in points
        )
        title = half_text(boundary.label, SMALL_FONT)
        low -= complex(12, 12 + 2 * title.imag)
        high = complex(max(high.real + 12, low.real + 2 * title.real + 20), high.imag + 12)
        self.paths.insert(
            0, Path(outline("group", (low + high) / 2, (high - low) / 2), "group", "")
        )
        self._write(boundary.label, low + title + 10 + 5j, 0, "heading", "", *boundary.members)
        self._covered[boundary.members] += [low, high]
