"""A row's events in words: a short summary for the table, and full sentences for the stepper."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .trace import Event, Trace

MOST_TOLD = 8
PRIMARY = ("arrived", "finished", "unblocked", "warmed up")

SHORT = {
    "arrived": "arrives",
    "queued": "queues{at}",
    "started": "starts{at}",
    "resumed": "is back in service{at}",
    "blocked": "is blocked{at}",
    "preempted": "is preempted{at}",
    "overflowed": "is lost{at}",
    "dropped": "is lost by preemption",
    "departed": "leaves",
}

FULL = {
    "arrived": "Request {who} arrives{origin}",
    "finished": "{place} finishes serving {who}",
    "unblocked": "Room opens ahead of {place}, which lets {who} go",
    "warmed up": "The warm-up ends",
    "interval drawn": "the next arrival{origin} is set for {value} from now",
    "queued": "{who} joins the queue of {part}",
    "started": "{who} takes {place} for a service time of {value}",
    "resumed": "{who} gets {place} back for {value}",
    "blocked": "the next station is full, so {who} stays in {place} and blocks it",
    "preempted": "{who} is pushed out of {place} with {value} still to go",
    "overflowed": "{part} has no room, so {who} is lost",
    "dropped": "{who} is lost by preemption",
    "departed": "{who} leaves the model after {value} inside",
}


def _groups(events: Sequence["Event"]) -> list[list["Event"]]:
    """What precedes any primary event, then each primary event with its consequences."""
    groups: list[list[Event]] = [[]]
    for event in events:
        if event.kind in PRIMARY:
            groups.append([])
        groups[-1].append(event)
    # The engine first refills the channel or draws the next interval. A reader expects to hear
    # first what became of the request itself.
    for group in groups[1:]:
        if len(group) > 1 and group[1].part == group[0].part:
            group.append(group.pop(1))
    return groups


def summary(trace: "Trace", position: int) -> str:
    """Such as '#2 leaves; #3 starts; #4 arrives, queues'."""
    several = len(trace.network.stations) > 1
    phrases = ["start"] if position == 0 else []
    subject = 0
    for event in chain.from_iterable(_groups(trace.rows[position].events)):
        if event.kind == "warmed up":
            phrases.append("warm-up ends")
        elif event.kind in SHORT:
            verb = SHORT[event.kind].format(at=f" at {event.part}" if several else "")
            if event.request == subject:
                phrases[-1] += f", {verb}"
            else:
                phrases.append(f"#{event.request} {verb}")
            subject = event.request
    if len(phrases) > MOST_TOLD:
        phrases[MOST_TOLD:] = [f"{len(phrases) - MOST_TOLD} more"]
    return "; ".join(phrases + (["end"] if position == len(trace.rows) - 1 else []))


def story(trace: "Trace", position: int) -> list[tuple[str, str]]:
    """Each primary event of a row, with the auxiliary events that it caused."""
    groups = _groups(trace.rows[position].events)
    told = []
    if position == 0:
        first_draws = [_clause(trace, event) for event in groups[0][:MOST_TOLD]]
        told.append(("The run starts", "; ".join(["the model is empty", *first_draws])))
    for primary, *caused in groups[1 : MOST_TOLD + 1]:
        told.append((_clause(trace, primary), "; ".join(_consequences(trace, primary, caused))))
    if len(groups) > MOST_TOLD + 1:
        told.append((f"{len(groups) - MOST_TOLD - 1} more events follow", "all at this moment"))
    if position == len(trace.rows) - 1:
        told.append(("The run ends", "the statistics are final"))
    return told or [("No timer reaches zero", "the clock ticks and nothing else changes")]


def _consequences(trace: "Trace", primary: "Event", caused: list["Event"]) -> Iterator[str]:
    if primary.kind == "warmed up":
        yield "the statistics start again from here"
    for event in caused:
        yield _clause(trace, event)
    if primary.kind == "arrived":
        if not any(event.kind == "interval drawn" for event in caused):
            yield "it is the source's last request"
    elif primary.channel and not any(
        (event.part, event.channel) == (primary.part, primary.channel) for event in caused
    ):
        yield f"nobody is waiting, so {_place(trace, primary)} becomes free"


def _place(trace: "Trace", event: "Event") -> str:
    if event.channel and trace.network.station(event.part).channels != 1:
        return f"{event.part}.{event.channel}"
    return event.part


def _clause(trace: "Trace", event: "Event") -> str:
    return FULL[event.kind].format(
        who=f"#{event.request}",
        part=event.part,
        place=_place(trace, event),
        origin=f" from {event.part}" if len(trace.network.sources) > 1 else "",
        value=trace.event_table.text(event.value),
    )
