"""The parts of a graph, and the sizes and outlines of its nodes. A point is a complex number."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass

SHAPES = ("circle", "box", "rounded", "diamond", "bar", "text")
SIDES = {"below": 1j, "above": -1j, "right": 1 + 0j, "left": -1 + 0j}
FONT, SMALL_FONT, LINE = 14, 13, 17  # pixels


@dataclass(frozen=True)
class Node:
    name: Hashable
    place: complex
    label: str
    shape: str
    side: str | None
    note: str = ""
    shade: float = 0
    tokens: int | None = None
    state: str = ""

    @property
    def inside(self) -> str:
        """A transition's bar and a place that holds tokens have their labels beside them."""
        return "" if self.shape == "bar" or self.tokens is not None else self.label

    @property
    def beside(self) -> str:
        return "\n".join(filter(None, ["" if self.inside else self.label, self.note]))

    def __str__(self) -> str:
        return str(self.name)


@dataclass(frozen=True)
class Arrow:
    start: Hashable
    end: Hashable
    label: str
    via: tuple[complex, ...]
    bend: float | None
    side: str | None
    dashed: bool
    state: str = ""

    def __str__(self) -> str:
        return f"{self.start} → {self.end}"


@dataclass(frozen=True)
class Boundary:
    members: frozenset[Hashable]
    label: str


def _letter_width(letter: str) -> float:
    if letter in " .,:;!|'()[]/-fijlrtI₀₁₂₃₄₅₆₇₈₉":
        return 0.37
    if letter in "mwMWжмшщюфыЖМШЩЮФ%+−=<>≤≥←→∞":
        return 0.86
    return 0.7 if letter.isupper() else 0.61


def half_text(text: str, font: int = FONT) -> complex:
    """Half the width and height of a text. An estimate, since the reader's font is unknown."""
    lines = text.splitlines()
    width = max((sum(map(_letter_width, line)) for line in lines), default=0)
    return complex(width * font, len(lines) * LINE) / 2


def bounding_box(points: Iterable[complex]) -> tuple[complex, complex]:
    xs, ys = zip(*((point.real, point.imag) for point in points), strict=True)
    return complex(min(xs), min(ys)), complex(max(xs), max(ys))


def half_size(node: Node) -> complex:
    """Half the width and height that a node needs. A bar is upright."""
    text = half_text(node.inside)
    match node.shape:
        case "circle":
            return max(20, abs(text) + 4) * (1 + 1j)
        case "diamond":
            height = max(24, 2 * text.imag + 4)
            return complex(max(30, (text.real + 6) / (1 - 0.8 * text.imag / height)), height)
        case "bar":
            return 4.5 + 20j
        case "text":
            return text + 4 + 3j
    across = 14 if node.shape == "rounded" else 10
    return complex(max(22, text.real + across), max(17, text.imag + 8))


def reach(shape: str, half: complex, direction: complex) -> float:
    """The distance from a node's centre to its outline along a unit direction."""
    if shape == "circle":
        return half.real
    across, down = abs(direction.real) / half.real, abs(direction.imag) / half.imag
    return 1 / (across + down if shape == "diamond" else max(across, down))


def path(*commands: str | complex) -> str:
    """SVG path data of M, L, C and Z only, which graph_figure.py also reads."""
    return " ".join(c if isinstance(c, str) else f"{c.real:.1f},{c.imag:.1f}" for c in commands)


def outline(shape: str, centre: complex, half: complex) -> str:
    across, down = half.real, half.imag * 1j
    if shape == "diamond":
        corners = centre + across, centre + down, centre - across, centre - down
        return path("M", corners[0], "L", *corners[1:], "Z")
    radius = min(half.real, half.imag, {"circle": 1e9, "rounded": 17, "group": 10}.get(shape, 2))
    commands: list[str | complex] = []
    heading = 1 + 0j
    for corner in (across - down, across + down, down - across, -across - down):
        tip, turned = centre + corner, heading * 1j
        handle = 0.4477 * radius  # makes a cubic curve a quarter of a circle
        commands += ["L" if commands else "M", tip - heading * radius]
        commands += ["C", tip - heading * handle, tip + turned * handle, tip + turned * radius]
        heading = turned
    return path(*commands, "Z")
