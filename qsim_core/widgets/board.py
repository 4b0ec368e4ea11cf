"""The widget that draws views, and the compact form in which they reach it."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from ..errors import ModelError
from .bundle import PackedWidget, assets, pack
from .views import Drawing, Group, View

MOST_FRAMES = 2000
MOST_BYTES = 1_000_000
MOST_UNPACKED_BYTES = 20 * MOST_BYTES  # stops a hopeless widget before it is all computed
SHORTEST_SHARED = 24


def script(entry: str) -> str:
    return assets("dom.js", "player.js", "tables.js", "chart.js", "views.js", entry)


class _Pool:
    """Holds each list or dict once. `{"$": n}` stands for the nth; views.js puts it back."""

    def __init__(self) -> None:
        self.parts: list[object] = []
        self.size = 0
        self._numbers: dict[str, int] = {}

    def share(self, part: Any) -> Any:
        if isinstance(part, dict):
            part = {key: self.share(value) for key, value in part.items()}
        elif not isinstance(part, list):
            return part
        elif part and isinstance(part[0], list | dict):
            part = [self.share(value) for value in part]
        key = json.dumps(part)
        if len(key) < SHORTEST_SHARED:
            return part
        if key not in self._numbers:
            self._numbers[key] = len(self.parts)
            self.parts.append(part)
            self.size += len(key)
        return {"$": self._numbers[key]}


def _graphs(drawing: Drawing) -> Iterator[Drawing]:
    if drawing["kind"] == "graph":
        yield drawing
    for view in drawing.get("views", ()):
        yield from _graphs(view)


def pack_frames(frames: Iterable[Drawing], **rest: object) -> str:
    """A widget's data: its frames with repeated parts shared, and whatever else it needs."""
    too_much = ModelError(
        f"The widget would hold over {MOST_BYTES / 1e6:g} MB. "
        "Give fewer values or frames, or draw fewer points in each."
    )
    pool, shared = _Pool(), []
    # Graphs with the same nodes get one outline, so that a changing note does not shift them.
    outlines: dict[str, int] = {}
    boxes: list[list[float]] = []
    for frame in frames:
        for graph in _graphs(frame):
            box = graph["box"]
            number = graph["box"] = outlines.setdefault(graph.pop("places"), len(boxes))
            if number == len(boxes):
                boxes.append(box)
            old = boxes[number]
            boxes[number] = [*map(min, old[:2], box[:2]), *map(max, old[2:], box[2:])]
        shared.append(pool.share(frame))
        if pool.size > MOST_UNPACKED_BYTES:
            raise too_much
    packed = pack({"frames": shared, "pool": pool.parts, "boxes": boxes, **rest})
    if len(packed) > MOST_BYTES:
        raise too_much
    return packed


class Board(PackedWidget):
    _css = assets("player.css", "stepper.css", "views.css")

    def __init__(self, data: str, summary: str) -> None:
        self._summary = summary
        super().__init__(data=data)

    def __repr__(self) -> str:
        return self._summary


class Still(Board):
    """A view that is a cell's value."""

    _esm = script("still.js")

    def __init__(self, view: View) -> None:
        super().__init__(pack_frames([Group(view).drawing()]), repr(view))
