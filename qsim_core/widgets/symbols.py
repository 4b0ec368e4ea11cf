"""The symbols of a Q-scheme, each about its own axis. A point is a complex number, y going down."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..schemes.event_table import SHOWN_CHANNELS, is_pooled
from ..schemes.outline import LinkKind, Place
from .graph_parts import bounding_box, half_text
from .layers import Room

LINE = 14
RADIUS = 17
FONTS = {"name": 12, "letter": 12, "caption": 11, "loss": 11}
# Outlines about their centres.
VALVE = (-6 - 6j, 6 + 6j, 6 - 6j, -6 + 6j)
BOLT = (3 - 9j, -5 + 2j, -1 + 2j, -3 + 9j, 5 - 2j, 1 - 2j)
PRIORITY = (-6j, 6 + 4j, -6 + 4j)


class Shape(NamedTuple):
    """The role says how to read the points.

    A line: wire, dashed. A filled outline: head, mark. Two corners: source, cell, channel.
    A centre: dot, the texts of FONTS, and the places that the stepper writes in: length, state,
    lost, exit.
    """

    role: str
    points: tuple[complex, ...]
    text: str = ""

    def moved(self, by: complex) -> "Shape":
        return self._replace(points=tuple(point + by for point in self.points))

    @property
    def extent(self) -> tuple[complex, ...]:
        if not self.text:
            return self.points
        half = complex(text_width(self.text, self.role), LINE) / 2
        return self.points[0] - half, self.points[0] + half


class Style(NamedTuple):
    cells: int  # the most that a buffer shows
    cell: complex  # width and height
    channel: complex
    pooled: int  # boxes that stand for a large pool
    widest: float  # a longer drawing is folded
    live: bool  # whether the stepper fills it in


def text_width(text: str, role: str = "caption") -> float:
    return 2 * half_text(text, FONTS.get(role, 12)).real * (1.12 if role == "name" else 1)


def bounds(shapes: Iterable[Shape]) -> tuple[complex, complex]:
    return bounding_box(point for shape in shapes for point in shape.extent)


def head(tip: complex, heading: complex) -> Shape:
    return Shape("head", (tip, tip - heading * (7 + 3.3j), tip - heading * (7 - 3.3j)))


def lines_above(at: complex, lines: Sequence[tuple[str, str]]) -> list[Shape]:
    """Lines of text, each a role and its words, that stand on a point."""
    return [
        Shape(role, (at - 1j * LINE * (len(lines) - n - 0.5),), text)
        for n, (role, text) in enumerate(lines)
    ]


def _mark(outline: Sequence[complex], at: complex) -> Shape:
    return Shape("mark", tuple(outline)).moved(at)


@dataclass
class Symbol:
    """Wires come in at 0, and leave from the port for their kind of link."""

    shapes: list[Shape]
    ports: dict[LinkKind, complex] = field(default_factory=dict)

    @property
    def room(self) -> Room:
        low, high = bounds(self.shapes)
        return Room((high - low).real, -low.imag, high.imag)


def source_symbol(letter: str, heading: Sequence[tuple[str, str]], urgent: bool) -> Symbol:
    shapes = [
        Shape("source", (-1j * RADIUS, RADIUS * (2 + 1j))),
        Shape("letter", (RADIUS,), letter),
        *lines_above(RADIUS - 1j * (RADIUS + 4), heading),
    ]
    if urgent:
        shapes.append(_mark(PRIORITY, RADIUS * (1 + 1j)))
    return Symbol(shapes, {"source": 2 * RADIUS})


def exit_symbol(word: str, style: Style) -> Symbol:
    centre = complex(text_width(word, "exit") / 2 + 4)
    return Symbol(
        [Shape("exit" if style.live else "caption", (centre,), word), Shape("wire", (0,))]
    )


def box_count(place: Place, style: Style) -> int:
    return style.pooled if is_pooled(place) else min(place.channels or 1, SHOWN_CHANNELS)


class StationWords(NamedTuple):
    heading: Sequence[tuple[str, str]]
    buffer: str
    channels: Sequence[str]
    note: str  # under the channels
    paths: dict[LinkKind, str]  # the label of each kind of dashed link that leaves it
    losses: Sequence[str]


def station_symbol(place: Place, words: StationWords, style: Style) -> Symbol:
    part, shapes = place.part, []
    cells = min(style.cells, style.cells if place.places is None else place.places)
    drops = len(words.paths) + bool(words.losses)
    start = 0.0
    if part.when_full == "block" and place.places is not None:
        shapes += [Shape("wire", (0, 22)), _mark(VALVE, 8)]
        start = 22
    end = start + (cells * style.cell.real or 14 * drops)
    if not cells:
        shapes.append(Shape("wire", (start, end)))
    for n in range(cells):  # from the head of the queue
        corner = end - (n + 1) * style.cell.real - 0.5j * style.cell.imag
        shapes.append(Shape("cell", (corner, corner + style.cell)))
    rim = style.cell.imag / 2 if cells else 0
    if words.buffer:
        # Stays clear of the channels, their wires and their name.
        x = min(
            (start + end) / 2, (end + 4 if end else -14) - text_width(words.buffer, "letter") / 2
        )
        role = "length" if style.live else "letter"
        shapes.append(Shape(role, (x - 1j * (max(rim, 8) + 10),), words.buffer))

    several = len(words.channels) > 1
    left = end + (26 if several else 18 if end else 0)
    right = left + max(style.channel.real, *(text_width(t, "letter") + 12 for t in words.channels))
    out = right + (9 if several else 0)
    pitch, half = style.channel.imag + 7, style.channel.imag / 2
    reach = pitch * (len(words.channels) - 1) / 2 + half
    for n, letter in enumerate(words.channels):
        y = 1j * (half - reach + n * pitch)
        if several:
            shapes.append(Shape("wire", (end, left - 15, left - 15 + y, left + y)))
            shapes.append(Shape("wire", (right + y, out + y, out)))
        elif left:
            shapes.append(Shape("wire", (end, left)))
        if left:
            shapes.append(head(left + y, 1))
        shapes.append(Shape("channel", (left + y - 1j * half, right + y + 1j * half)))
        if letter:
            shapes.append(Shape("letter", ((left + right) / 2 + y,), letter))
    if part.breakdowns:
        shapes.append(_mark(BOLT, right - 1 - 1j * reach))
    if part.preempt:
        shapes.append(_mark(PRIORITY, left + 1 - 1j * reach))

    above = (left + right if style.live else out) / 2 + 1j * (bounds(shapes)[0].imag - 3)
    if style.live and all(text_width(t, role) < right - left + 24 for role, t in words.heading):
        above = complex(above.real, -reach - (9 if part.breakdowns or part.preempt else 4))
    shapes += lines_above(above, words.heading)
    floor = reach
    if words.note:
        role = "state" if style.live else "letter"
        shapes.append(Shape(role, ((left + right) / 2 + 1j * (reach + 11),), words.note))
        floor += 18

    # Dashed ways leave the buffer from below: the rightmost turns first, and the losses go down.
    ports: dict[LinkKind, complex] = {"served": complex(out)}
    xs = [end - (end - start) * (n + 0.5) / drops for n in range(drops)]
    for x, (kind, label) in zip(xs, words.paths.items(), strict=False):
        floor += 20
        ports[kind] = complex(max(out, xs[0] + text_width(label) + 12), floor)
        shapes.append(Shape("dashed", (complex(x, rim), complex(x, floor), ports[kind])))
        shapes += lines_above(
            complex(xs[0] + text_width(label) / 2 + 6, floor - 1), [("caption", label)]
        )
    if words.losses:
        x, width = xs[-1], max(map(text_width, words.losses))
        beside = not words.paths and x + width / 2 < end + 6
        tip = complex(x, rim + 20 if beside else max(floor + 6, rim + 20))
        shapes += [Shape("dashed", (complex(x, rim), tip)), head(tip, 1j)]
        lines = [("lost" if style.live else "loss", text) for text in words.losses]
        shapes += lines_above(tip + 1j * (2 + LINE * len(lines)), lines)
    return Symbol(shapes, ports)
