"""The model's parts for the stepper, laid out for a wide page and for a phone."""

from typing import Any

from ..schemes.event_table import SHOWN_CHANNELS, channel_names, is_pooled
from ..schemes.outline import Outline
from ..schemes.recorder import SHOWN_WAITING
from ..schemes.timetables import Schedule
from .captions import Captions
from .sheet import Sheet, lay_out, too_large
from .symbols import Shape, Style

WIDE = Style(SHOWN_WAITING, 24 + 28j, 84 + 30j, SHOWN_CHANNELS, widest=960, live=True)
NARROW = WIDE._replace(cells=3, channel=62 + 30j, widest=480)


def exit_numbers(outline: Outline) -> dict[tuple[str, str], int]:
    """A number for each way out, by its link's start and kind."""
    ways = dict.fromkeys((link.start, link.kind) for link in outline.links if link.end is None)
    return {way: number for number, way in enumerate(ways)}


def drawing(outline: Outline) -> dict[str, Any]:
    words, refusal = Captions(outline, russian=False), too_large(outline)
    styles = () if refusal else (WIDE, NARROW)
    return {
        "sources": [
            {"name": source.name, "notes": [*words.of_source(source)]} for source in outline.sources
        ],
        "stations": [
            {
                "name": place.name,
                "notes": [*words.of_station(place)],
                "places": place.places,
                # One whose service is cut off waits without taking a place.
                "queues": place.places != 0 or bool(place.part.interruptions - {"drop"}),
                "scheduled": isinstance(place.part.channels, Schedule),
                "pooled": is_pooled(place),
                "channelNames": channel_names(place),
            }
            for place in outline.stations
        ],
        "sheets": [_plain(outline, lay_out(outline, style)) for style in styles],
        "refusal": refusal,
    }


def _plain(outline: Outline, sheet: Sheet) -> dict[str, Any]:
    def listed(shapes: list[Shape]) -> list[tuple[str, list[list[float]], str]]:
        return [
            (role, [[round(p.real, 1), round(p.imag, 1)] for p in points], text)
            for role, points, text in shapes
        ]

    exits: dict[tuple[str, str], list[Shape]] = {
        (link.start, link.kind): shapes for link, shapes in sheet.exits.items()
    }
    return {
        "width": round(sheet.size.real),
        "height": round(sheet.size.imag),
        "links": [listed(shapes) for shapes in sheet.links.values()],
        "junctions": listed(sheet.junctions),
        "sources": [listed(sheet.sources.get(source.name, [])) for source in outline.sources],
        "stations": [listed(sheet.stations[place.name]) for place in outline.stations],
        "exits": [listed(exits[way]) for way in exit_numbers(outline)],
    }
