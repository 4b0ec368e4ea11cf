"""A stepper over any list of frames."""

from collections.abc import Iterable

import traitlets

from ..errors import ModelError
from .board import MOST_FRAMES, Board, pack_frames, script
from .views import Group, Views, as_text


class Walkthrough(Board):
    """Steps through `(time, views)` frames. `position` is the frame on show.

    `clock` is what the time is called, such as "step" for a model that has no model time.
    """

    _esm = script("walkthrough.js")

    position = traitlets.Int(0).tag(sync=True)

    def __init__(self, frames: Iterable[tuple[float | str, Views]], clock: str = "t") -> None:
        times: list[str] = []
        ends: list[str] = []  # the first frame and the last, in words
        drawings = []
        for frame in frames:
            if len(times) == MOST_FRAMES:
                raise ModelError(
                    f"Walkthrough: there are over {MOST_FRAMES:,} frames. Stop the model sooner."
                )
            if not isinstance(frame, tuple | list) or len(frame) != 2:
                raise ModelError(
                    f"Walkthrough: frame {len(times)} is not a pair. Give (time, [view, …])."
                )
            # Drawn at once, since a generator may go on to change the same views.
            views = Group(frame[1])
            times.append(as_text(frame[0]))
            drawings.append(views.drawing())
            ends[1:] = [f"At {clock} = {times[-1]}:\n{views!r}"]
        if not times:
            raise ModelError("Walkthrough: there are no frames. Give at least one (time, views).")
        summary = "\n".join([f"Walkthrough of {len(times)} frames", *ends])
        super().__init__(pack_frames(drawings, times=times, clock=clock), summary)
