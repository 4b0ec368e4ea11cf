"""Time-weighted statistics."""

from .kernel import kernel
from .state import Level


@kernel
def shift(level: Level, clock: float, by: int) -> None:
    """Close the rectangle under the old content, then change the content."""
    content = level.content
    if content:
        span = clock - level.since
        level.area += content * span
        level.nonempty_time += span
    level.since = clock
    level.content = content = content + by
    if content > level.maximum:
        level.maximum = content


@kernel
def restart(level: Level, clock: float) -> None:
    """Forget the past."""
    level.maximum = level.content
    level.area = level.nonempty_time = 0.0
    level.since = clock


def reading(level: Level, clock: float) -> Level:
    """A copy brought up to `clock`, in Python numbers. The run's own level is left alone."""
    copy = Level(
        int(level.content),
        int(level.maximum),
        float(level.since),
        float(level.area),
        float(level.nonempty_time),
    )
    shift(copy, clock, 0)
    return copy
