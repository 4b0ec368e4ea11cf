"""Where the stepper puts each part of the model."""

from typing import Any

from ..schemes.event_table import channel_names, is_pooled
from ..schemes.outline import Outline


def drawing(outline: Outline) -> dict[str, Any]:
    """The parts in one row of columns, each with its first link."""
    first = {(link.kind == "source", link.start): link.end for link in reversed(outline.links)}
    column = {place.name: number for number, place in enumerate(outline.upstream_first, 1)}
    return {
        "sources": [
            {
                "name": source.name,
                "law": source.law,
                "to": outline.position.get(first.get((True, source.name)) or "", 0),
                "lane": number,
            }
            for number, source in enumerate(outline.sources)
        ],
        "stations": [
            {
                "name": place.name,
                "law": place.law,
                "to": outline.position.get(first.get((False, place.name)) or ""),
                "lane": 0,
                "column": column[place.name],
                "places": place.places,
                "channels": place.channels,
                "pooled": is_pooled(place),
                "channelNames": channel_names(place),
            }
            for place in outline.stations
        ],
    }
