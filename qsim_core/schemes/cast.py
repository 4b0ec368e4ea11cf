"""Who and what the events of a trace are about, where an event alone does not say."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from .outline import Outline
from .timetables import Schedule

if TYPE_CHECKING:
    from .trace import Event, Row


class Actor(NamedTuple):
    """A process that is no request. `ordinal` is 0 if it is the only one of its kind."""

    source: str
    ordinal: int

    def __str__(self) -> str:
        return f"{self.source} {self.ordinal}" if self.ordinal else self.source


class Cast:
    def __init__(self, outline: Outline, rows: Sequence["Row"]) -> None:
        events = [event for row in rows for event in row.events]
        # The engine gives the number of a process that has ended to a later one of any kind.
        keys = dict.fromkeys((event.source, event.request) for event in events if event.request < 0)
        self._numbers = {key: -n for n, key in enumerate(keys, 1)}
        sizes, seen = Counter(source for source, _ in keys), Counter[str]()
        self.actors: list[Actor] = []
        for source, _ in keys:
            seen[source] += 1
            self.actors.append(Actor(source, seen[source] if sizes[source] > 1 else 0))

        self.several_sources = len(rows[-1].result.sources) > 1
        self.timed = {source.name for source in outline.sources if source.timed}
        self.called = {source.name for source in outline.sources if source.part is None}
        self.scheduled = {
            place.name for place in outline.stations if isinstance(place.part.channels, Schedule)
        }

    def number(self, event: "Event") -> int:
        """A request's number, or −n for the nth of `actors`."""
        return self._numbers.get((event.source, event.request), event.request)

    def name(self, number: int) -> str:
        return f"#{number}" if number >= 0 else str(self.actors[-number - 1])

    def who(self, event: "Event") -> str:
        return self.name(self.number(event))
