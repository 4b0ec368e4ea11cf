"""Nodes and arrows: state graphs, automata, Petri nets, block diagrams and flowcharts."""

from collections.abc import Hashable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Self

from ..errors import ModelError, one_of, positive_number, real_number, suggestion, whole_number
from .graph_layout import Layout
from .graph_parts import SHAPES, SIDES, Arrow, Boundary, Node
from .views import Drawing, View, as_text

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MOST_NODES = 200


class Graph(View):
    """x grows to the right and y downwards, in any unit: the spacing is fitted to the labels.

    `node`, `arrow` and `group` add to the graph. `highlight`, `dim` and `mark` return a changed
    copy, so that one graph can serve every frame.
    """

    def __init__(self, title: str = "", spacing: tuple[float, float] | None = None) -> None:
        self.title = title
        self.spacing = None
        if spacing is not None:
            across, down = (positive_number(pixels, "Graph: spacing") for pixels in spacing)
            self.spacing = across, down
        self.nodes: dict[Hashable, Node] = {}
        self.arrows: list[Arrow] = []
        self.boundaries: list[Boundary] = []

    def node(
        self,
        name: Hashable,
        x: float,
        y: float = 0,
        label: str | None = None,
        shape: str = "circle",
        *,
        note: object = None,
        shade: float | None = None,
        tokens: int | None = None,
        side: str | None = None,
    ) -> Self:
        """`note` is written beside the node, on `side` or where there is room. `shade` is 0–1."""
        what = f"Graph: node {name!r}"
        one_of(shape, f"{what}: shape", SHAPES)
        one_of(side, f"{what}: side", (None, *SIDES))
        place = _place((x, y), what)
        if name in self.nodes:
            raise ModelError(f"{what} is there already. Give each node its own name.")
        if any(abs(node.place - place) < 1e-9 for node in self.nodes.values()):
            raise ModelError(f"{what} is at ({x}, {y}), on top of another. Move one of them.")
        if len(self.nodes) == MOST_NODES:
            raise ModelError(f"Graph: there are over {MOST_NODES} nodes. Draw a part of the graph.")
        node = Node(name, place, as_text(name if label is None else label), shape, side)
        self.nodes[name] = _marked(node, note, shade, tokens)
        return self

    def arrow(
        self,
        start: Hashable,
        end: Hashable,
        label: object = "",
        *,
        via: Sequence[tuple[float, float]] = (),
        bend: float | None = None,
        side: str | None = None,
        dashed: bool = False,
    ) -> Self:
        """`via` lists corners. `bend` bows it to its left (1 is usual). `side` places a loop."""
        what = f"Graph: the arrow from {self._node(start).name!r} to {self._node(end).name!r}"
        one_of(side, f"{what}: side", (None, *SIDES))
        corners = tuple(_place(corner, what) for corner in via)
        bend = None if bend is None else real_number(bend, f"{what}: bend")
        self.arrows.append(Arrow(start, end, as_text(label), corners, bend, side, dashed))
        return self

    def group(self, names: Sequence[Hashable], label: str = "") -> Self:
        """Draw a dashed boundary round the named nodes."""
        members = frozenset(self._node(name).name for name in names)
        if not members:
            raise ModelError(f"Graph: the group {label!r} is empty. Name at least one node.")
        self.boundaries.append(Boundary(members, label))
        return self

    def highlight(self, *parts: Hashable) -> Self:
        """A copy with these lit: nodes by name, arrows as (start, end) or (start, end, label)."""
        return self._in_state(parts, "lit")

    def dim(self, *parts: Hashable) -> Self:
        """A copy with these faded. They are named as for `highlight`."""
        return self._in_state(parts, "dim")

    def mark(
        self,
        *,
        notes: Mapping[Any, object] | None = None,
        shades: Mapping[Any, float] | None = None,
        tokens: Mapping[Any, int] | None = None,
    ) -> Self:
        """A copy with new notes, shades or tokens, each given by the node's name."""
        graph = self._copy()
        notes, shades, tokens = notes or {}, shades or {}, tokens or {}
        for name in (*notes, *shades, *tokens):
            marks = notes.get(name), shades.get(name), tokens.get(name)
            graph.nodes[name] = _marked(self._node(name), *marks)
        return graph

    def figure(self) -> "Figure":
        """The same drawing as a matplotlib figure."""
        from .graph_figure import draw

        return draw(self._layout(), self.title)

    def _node(self, name: Hashable) -> Node:
        if name not in self.nodes:
            hint = suggestion(str(name), map(str, self.nodes))
            raise ModelError(f"Graph: there is no node {name!r}. {hint}")
        return self.nodes[name]

    def _copy(self) -> Self:
        graph = copy(self)
        graph.nodes, graph.arrows = dict(self.nodes), list(self.arrows)
        graph.boundaries = list(self.boundaries)
        return graph

    def _in_state(self, parts: Sequence[Hashable], state: str) -> Self:
        graph = self._copy()
        for part in parts:
            if part in self.nodes or not isinstance(part, tuple):
                graph.nodes[part] = replace(self._node(part), state=state)
                continue
            wanted = (*part[:2], *map(as_text, part[2:]))
            found = [
                i
                for i, a in enumerate(self.arrows)
                if (a.start, a.end, a.label)[: len(part)] == wanted
            ]
            if not found:
                raise ModelError(f"Graph: there is no arrow {part!r}. Add it, or check its ends.")
            for i in found:
                graph.arrows[i] = replace(self.arrows[i], state=state)
        return graph

    def _layout(self) -> Layout:
        if not self.nodes:
            raise ModelError("Graph: there are no nodes. Add one with .node(name, x, y).")
        return Layout(self.nodes, self.arrows, self.boundaries, self.spacing)

    def drawing(self) -> Drawing:
        layout = self._layout()
        return {
            "kind": "graph",
            "title": self.title,
            "name": repr(self),
            "places": repr(list(layout.centres.values())),
            "box": layout.box,
            "paths": [list(path) for path in layout.paths],
            "texts": [list(text) for text in layout.texts],
        }

    def __repr__(self) -> str:
        name = f"Graph: {self.title}," if self.title else "Graph:"
        lines = [f"{name} {len(self.nodes)} nodes, {len(self.arrows)} arrows"]
        nodes = self.nodes.values()
        parts: list[Node | Arrow] = [*nodes, *self.arrows]
        details = {
            "lit": [str(part) for part in parts if part.state == "lit"],
            "dim": [str(part) for part in parts if part.state == "dim"],
            "notes": [f"{node} {node.note}" for node in nodes if node.note],
            "shades": [f"{node} {node.shade:.2f}" for node in nodes if node.shade],
            "tokens": [f"{node} {node.tokens}" for node in nodes if node.tokens is not None],
        }
        lines += [f"{kind}: {'; '.join(found)}" for kind, found in details.items() if found]
        return "\n  ".join(line.replace("\n", " ") for line in lines)


def _place(pair: tuple[float, float], what: str) -> complex:
    if not isinstance(pair, tuple | list) or len(pair) != 2:
        raise ModelError(f"{what}: {pair!r} is not a place. Give via=[(x, y), …].")
    return complex(real_number(pair[0], f"{what}: x"), real_number(pair[1], f"{what}: y"))


def _marked(node: Node, note: object, shade: float | None, tokens: int | None) -> Node:
    what = f"Graph: node {node.name!r}"
    if note is not None:
        node = replace(node, note=as_text(note))
    if shade is not None:
        # A computed probability may stray past its limits by a rounding error.
        share = round(real_number(shade, f"{what}: shade"), 2)
        if not 0 <= share <= 1:
            raise ModelError(f"{what}: shade is {shade}. Give a number from 0 to 1.")
        node = replace(node, shade=share)
    if tokens is not None:
        node = replace(node, tokens=whole_number(tokens, f"{what}: tokens", 0))
    return node
