"""The drawing of a model as shapes in pixels, which the stepper and matplotlib both draw."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from ..errors import ModelError
from ..schemes.event_table import is_pooled
from ..schemes.outline import Link, LinkKind, Origin, Outline, Place
from ..schemes.timetables import Schedule
from .captions import CHANNEL_LETTER, SOURCE_LETTER, Captions, wrapped
from .layers import Box, Lane, Room
from .symbols import (
    LINE,
    Shape,
    StationWords,
    Style,
    Symbol,
    bounds,
    box_count,
    exit_symbol,
    head,
    lines_above,
    source_symbol,
    station_symbol,
    text_width,
)
from .wiring import Wiring

MOST_PARTS, MOST_LINKS = 100, 200
MARGIN = 8 + 8j
DASHED: tuple[LinkKind, ...] = ("overflow", "timeout")
PRINTED = Style(cells=4, cell=16 + 28j, channel=46 + 28j, pooled=3, widest=840, live=False)


class Sheet(NamedTuple):
    """Each part's shapes, and each link's: its wire first. The top left corner is 0."""

    size: complex
    sources: dict[str, list[Shape]]
    stations: dict[str, list[Shape]]
    exits: dict[Link, list[Shape]]
    links: dict[Link, list[Shape]]
    junctions: list[Shape]

    @property
    def shapes(self) -> list[Shape]:
        groups = [*self.links.values(), self.junctions, *self.exits.values()]
        groups += [*self.sources.values(), *self.stations.values()]
        return [shape for group in groups for shape in group]


def too_large(outline: Outline) -> str:
    """Why the model cannot be drawn; empty if it can."""
    parts, links = len(outline.sources) + len(outline.stations), len(outline.links)
    if parts <= MOST_PARTS and links <= MOST_LINKS:
        return ""
    return (
        f"The model has {parts:,} parts and {links:,} links, and a drawing holds {MOST_PARTS} "
        f"and {MOST_LINKS}."
    )


def lay_out(outline: Outline, style: Style, russian: bool = False, captions: bool = True) -> Sheet:
    if reason := too_large(outline):
        raise ModelError(f"{reason} Draw a scheme made of some of its parts.")
    return _Draughtsman(outline, style, Captions(outline, russian), captions).sheet()


class _Draughtsman:
    def __init__(self, outline: Outline, style: Style, words: Captions, captions: bool) -> None:
        self._outline, self._style, self._words, self._captions = outline, style, words, captions
        self._labels = words.of_links()
        self._symbols: dict[Box, Symbol] = {}
        starts = {link.start for link in self._labels if link.kind == "source"}
        # A process that only keeps time, such as a cause of failures, is no part of the scheme.
        origins = [source for source in outline.sources if source.part or source.name in starts]
        origins = origins or list(outline.sources)
        columns = self._station_columns()
        letters = words.station_letters({p.name: box_count(p, style) for p in outline.stations})
        self._stations = {
            place.name: self._box(columns[place.name], self._station(place, *letters[place.name]))
            for place in outline.stations
        }
        self._sources: dict[str, Box] = {}
        for source, letter in zip(origins, words.source_letters(origins), strict=True):
            ends = [n.end for n in self._labels if (n.start, n.kind) == (source.name, "source")]
            column = min((columns[end] for end in ends if end), default=2) - 2
            self._sources[source.name] = self._box(column, self._source(source, letter))
        self._exits = {
            link: self._box(self._start(link).column + 2, exit_symbol(words.word("out"), style))
            for link in self._labels
            if link.end is None
        }

    def sheet(self) -> Sheet:
        lanes = {link: self._lane(link) for link in self._labels}
        boxes = [*self._sources.values(), *self._stations.values(), *self._exits.values()]
        wiring = Wiring(boxes, [*lanes.values()], self._style.widest)
        origins = {box: wiring.left(box) for box in self._exits.values()}
        for box in (*self._sources.values(), *self._stations.values()):
            low, high = bounds(self._symbols[box].shapes)
            origins[box] = wiring.centre(box, box.column) - (low + high).real / 2

        def placed(box: Box) -> list[Shape]:
            return [shape.moved(origins[box]) for shape in self._symbols[box].shapes]

        sheet = Sheet(
            0,
            {name: placed(box) for name, box in self._sources.items()},
            {name: placed(box) for name, box in self._stations.items()},
            {link: placed(box) for link, box in self._exits.items()},
            {link: [*self._wire(link, lane, wiring, origins)] for link, lane in lanes.items()},
            [Shape("dot", (point,)) for point in wiring.junctions()],
        )
        low, high = bounds(sheet.shapes)
        for group in (sheet.sources, sheet.stations, sheet.exits, sheet.links):
            for shapes in group.values():
                shapes[:] = [shape.moved(MARGIN - low) for shape in shapes]
        junctions = [shape.moved(MARGIN - low) for shape in sheet.junctions]
        return sheet._replace(size=high - low + 2 * MARGIN, junctions=junctions)

    def _box(self, column: int, symbol: Symbol) -> Box:
        box = Box(column, symbol.room)
        self._symbols[box] = symbol
        return box

    def _start(self, link: Link) -> Box:
        return (self._sources if link.kind == "source" else self._stations)[link.start]

    def _port(self, link: Link) -> complex:
        return self._symbols[self._start(link)].ports[link.kind]

    def _station_columns(self) -> dict[str, int]:
        """Each station stands to the right of all that feed it, but for the links of loops."""
        outline = self._outline
        columns = dict.fromkeys(outline.position, 2)
        for place in outline.upstream_first:
            for end in outline.following.get(place.name, ()):
                if (place.name, end) not in outline.back_links:
                    columns[end] = max(columns[end], columns[place.name] + 2)
        return columns

    def _heading(self, name: str, lettered: bool, notes: Iterable[str]) -> list[tuple[str, str]]:
        if self._style.live:
            return [("name", line) for line in wrapped(name, 14, 2)]
        lines = [("name", line) for line in ([] if lettered else wrapped(name, 20))]
        lines += [("caption", line) for note in notes for line in wrapped(note)]
        return lines if self._captions else []

    def _source(self, source: Origin, letter: str) -> Symbol:
        lettered = bool(SOURCE_LETTER.fullmatch(source.name))
        heading = self._heading(source.name, lettered, self._words.of_source(source))
        urgent = source.priority > min(other.priority for other in self._outline.sources)
        return source_symbol("S" if self._style.live else letter, heading, urgent)

    def _station(self, place: Place, buffer: str, channels: list[str]) -> Symbol:
        word, part = self._words.word, place.part
        kinds = {link.kind for link in self._labels if link.start == place.name}
        losses = [word(cause) for cause in self._outline.losses(place)]
        count = f"× {place.channels or '∞'}" if is_pooled(place) else ""
        if isinstance(part.channels, Schedule):
            count = f"× {min(part.channels.values):g}–{place.channels}"
        if self._style.live:  # samples, which keep room for what the stepper will write
            buffer = "l = 00" if place.places is None else f"l = {place.places} of {place.places}"
            buffer = "no queue" if place.places == 0 else buffer
            channels, losses = [""] * len(channels), losses and ["00 lost"]
            count = "00 of 00 busy" if is_pooled(place) else "interrupted"
        else:
            buffer = "" if place.places == 0 else f"{buffer} ({place.places or '∞'})"
            losses = losses and [word("lost:"), *losses]
        lettered = bool(CHANNEL_LETTER.fullmatch(place.name))
        heading = self._heading(place.name, lettered, self._words.of_station(place))
        paths = {kind: word(kind) for kind in DASHED if kind in kinds}
        words = StationWords(heading, buffer, channels, count, paths, losses)
        return station_symbol(place, words, self._style)

    def _label(self, link: Link) -> list[str]:
        return wrapped(self._labels[link], 16)

    def _lane(self, link: Link) -> Lane:
        lines = self._label(link)
        label = Room(max(map(text_width, lines)) + 4, LINE * len(lines)) if lines else Room()
        end = self._exits[link] if link.end is None else self._stations[link.end]
        weight = (1 if link.kind in DASHED else 4) * (0.6 if link.end is None else 1)
        return Lane(self._start(link), end, self._port(link).imag, label, weight)

    def _wire(
        self, link: Link, lane: Lane, wiring: Wiring, origins: dict[Box, complex]
    ) -> Iterator[Shape]:
        tip = origins[lane.end]
        points = _straightened([origins[lane.start] + self._port(link), *wiring.path(lane), tip])
        yield Shape("dashed" if link.kind in DASHED else "wire", points)
        yield head(tip, 1)
        for a, b in pairwise(points):
            if (a - b).real > 40:  # against the flow
                yield head((a + b) / 2 - 4, -1)
        at = wiring.centre(lane, lane.label_column) - (4j if lane.backward else 2j)
        yield from lines_above(at, [("caption", line) for line in self._label(link)])


def _straightened(points: list[complex]) -> tuple[complex, ...]:
    """The points without those that are no corners."""
    kept = points[:1]
    for point, following in pairwise(points[1:]):
        if abs(((point - kept[-1]).conjugate() * (following - point)).imag) > 1e-6:
            kept.append(point)
    return (*kept, points[-1])
