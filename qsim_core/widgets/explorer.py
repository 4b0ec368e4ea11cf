"""The parameter explorer: a function's views under sliders."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import product
from math import prod
from typing import Any

from ..errors import ModelError
from .board import MOST_FRAMES, Board, pack_frames, script
from .callbacks import cause_of, parameters_of
from .controls import Control
from .views import Drawing, Group, Sentence, Views


def _refusal(error: Exception) -> Group:
    return Group(Sentence(cause_of(error), "refusal"))


class Explorer(Board):
    """`Explorer(function, load=[0.5, 0.8], labels={"load": "ρ"})` shows `function(load=…)`.

    Every combination of the values is computed now, so the sliders need no kernel. With a kernel
    the reader can also type any number. The function's defaults are the starting values, and a
    ModelError from it is shown in place of the views.
    """

    _esm = script("explorer.js")

    def __init__(
        self,
        function: Callable[..., Views],
        /,
        labels: Mapping[str, str] | None = None,
        **values: Iterable[Any],
    ) -> None:
        self._function = function
        self._controls = _controls(function, labels or {}, values)
        start = [control.start for control in self._controls]
        data = pack_frames(self._grid(start), controls=[c.drawing() for c in self._controls])
        super().__init__(data, f"Explorer({self._setting(start)})\n{self._opening}")
        self.on_msg(self._answer)

    def _setting(self, places: Sequence[int]) -> str:
        pairs = zip(self._controls, places, strict=True)
        return ", ".join(f"{control.name}={control.names[place]}" for control, place in pairs)

    def _arguments(self, places: Sequence[int]) -> dict[str, Any]:
        pairs = zip(self._controls, places, strict=True)
        return {control.name: control.values[place] for control, place in pairs}

    def _grid(self, start: list[int]) -> Iterator[Drawing]:
        """Every combination's frame, with the last control changing fastest."""
        grid = list(product(*(range(len(control.values)) for control in self._controls)))
        refused = 0
        for places in grid:
            try:
                views = Group(self._function(**self._arguments(places)))
                drawing = views.drawing()
            except ModelError as error:
                refused += 1
                if refused == len(grid):  # then the fault is in the function, not the values
                    raise
                views = _refusal(error)
                drawing = views.drawing()
            except Exception as error:
                error.add_note(f"Explorer: this happened at {self._setting(places)}.")
                raise
            if list(places) == start:
                self._opening = repr(views)
            yield drawing

    def _answer(self, _: object, question: dict[str, Any], buffers: object) -> None:
        """Any answer tells the page that there is a kernel. Typed values get a frame as well."""
        answer = {"id": question["id"]}
        if "typed" in question:
            answer["data"] = self._recompute(question["places"], question["typed"])
        self.send(answer)

    def _recompute(self, places: list[int], typed: list[str | None]) -> str:
        # An exception in a callback goes to a log that students never open.
        try:
            arguments = self._arguments(places)
            for i, (control, text) in enumerate(zip(self._controls, typed, strict=True)):
                if text is not None:
                    arguments[control.name] = control.read(text)
                    places[i] = control.nearest(arguments[control.name])
            return pack_frames([Group(self._function(**arguments)).drawing()], places=places)
        except Exception as error:
            return pack_frames([_refusal(error).drawing()], places=places)


def _controls(
    function: Callable[..., Views], labels: Mapping[str, str], values: Mapping[str, Iterable[Any]]
) -> list[Control]:
    parameters = parameters_of(function, (*values, *labels), "Explorer")
    controls = [
        Control(name, labels.get(name, name.replace("_", " ")), given, parameters[name].default)
        for name, given in values.items()
    ]
    if prod(len(control.values) for control in controls) > MOST_FRAMES:
        raise ModelError(
            f"Explorer: the values of {', '.join(values)} make over {MOST_FRAMES:,} combinations, "
            "and each is computed beforehand. Give fewer values or fewer parameters."
        )
    return controls
