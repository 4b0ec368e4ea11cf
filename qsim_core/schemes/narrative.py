"""A row's events in words: a short summary for the table, and full sentences for the stepper."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .trace import Event, Trace

MOST_TOLD = 8
PRIMARY = (
    *("arrived", "finished", "unblocked", "timed out", "woke"),
    *("failed", "repaired", "rescheduled", "warmed up"),
)

SHORT = {
    "arrived": "arrives",
    "queued": "queues{at}",
    "started": "starts{at}",
    "took": "starts{at}",
    "resumed": "is back in service{at}",
    "retook": "is back in service{at}",
    "blocked": "is blocked{at}",
    "preempted": "is preempted{at}",
    "halted": "is cut off{at}",
    "withdrawn": "withdraws{at}",
    "overflowed": "finds no room{at}",
    "balked": "balks{at}",
    "timed out": "gives up{at}",
    "lost": "is lost",
    "departed": "leaves",
}
SHORT_WITHOUT_REQUEST = {
    "failed": "{part} fails",
    "repaired": "{part} is repaired",
    "rescheduled": "{part} has {count} on duty",
    "warmed up": "warm-up ends",
}

FULL = {
    "arrived": "Request {who} arrives{origin}",
    "finished": "{place} finishes serving {who}",
    "unblocked": "Room opens ahead of {place}, which lets {who} go",
    "timed out": "The patience of {who} at {part} runs out",
    "woke": "The wait of {who} ends",
    "failed": "{part} breaks down",
    "repaired": "The repair of {part} ends",
    "rescheduled": "The number of channels at {part} becomes {count}",
    "warmed up": "The warm-up ends",
    "interval drawn": "the next arrival{origin} is set for {value} from now",
    "patience drawn": "it will wait at most {value}",
    "change drawn": "the next change at {part} is set for {value} from now",
    "waiting": "{who} begins a wait of {value}",
    "wait cut": "a wait of {who} is called off",
    "queued": "{who} joins the queue of {part}",
    "started": "{who} takes {place} for a service time of {value}",
    "took": "{who} takes {place}",
    "resumed": "{who} gets {place} back for {value}",
    "retook": "{who} gets {place} back",
    "freed": "{who} frees {place}",
    "blocked": "the next station is full, so {who} stays in {place} and blocks it",
    "preempted": "{who} is pushed out of {place}{rest}",
    "halted": "the service of {who} in {place} is cut off{rest}",
    "withdrawn": "{who} withdraws from {place}",
    "overflowed": "{part} has no room for {who}",
    "balked": "{who} will not join the queue of {part}",
    "dropped": "{who} cannot stay at {part}",
    "lost": "{who} is lost by {cause}",
    "departed": "{who} leaves the model after {value} inside",
}


def who(event: "Event") -> str:
    """A request by its number; a process that is no request by its name."""
    return f"#{event.request}" if event.request > 0 else event.source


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
        refills = len(group) > 1 and group[1].kind in ("interval drawn", "started", "resumed")
        if refills and group[0].request and group[1].request != group[0].request:
            group.append(group.pop(1))
    return groups


def summary(trace: "Trace", position: int) -> str:
    """Such as '#2 leaves; #3 starts; #4 arrives, queues'."""
    several = len(trace.outline.stations) > 1
    phrases = ["start"] if position == 0 else []
    subject = 0
    events = trace.rows[position].events
    for event in chain.from_iterable(_groups(events)):
        if event.kind in SHORT_WITHOUT_REQUEST:
            text = SHORT_WITHOUT_REQUEST[event.kind]
            phrases.append(text.format(part=event.part, count=int(event.value)))
            subject = 0
        elif event.kind in SHORT:
            verb = SHORT[event.kind].format(at=f" at {event.part}" if several else "")
            if event.request == subject:
                phrases[-1] += f", {verb}"
            else:
                phrases.append(f"{who(event)} {verb}")
            subject = event.request
    phrases = phrases or [f"{who(event)} goes on" for event in events if event.kind == "woke"]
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
        consequences = "; ".join(_consequences(trace, position, primary, caused))
        told.append((_clause(trace, primary), consequences or "nothing else changes"))
    if len(groups) > MOST_TOLD + 1:
        told.append((f"{len(groups) - MOST_TOLD - 1} more events follow", "all at this moment"))
    if position == len(trace.rows) - 1:
        told.append(("The run ends", "the statistics are final"))
    return told or [("No timer reaches zero", "the clock ticks and nothing else changes")]


def _consequences(
    trace: "Trace", position: int, primary: "Event", caused: list["Event"]
) -> Iterator[str]:
    row = trace.rows[position]
    if primary.kind == "warmed up":
        yield "the statistics start again from here"
    for event in caused[: 2 * MOST_TOLD]:
        yield _clause(trace, event)
    if len(caused) > 2 * MOST_TOLD:
        yield f"{len(caused) - 2 * MOST_TOLD} more"
    if primary.kind == "arrived":
        if row.next_arrivals.get(primary.part, 0) is None and position < len(trace.rows) - 1:
            arrivals = (
                e for e in reversed(row.events) if (e.kind, e.part) == ("arrived", primary.part)
            )
            if next(arrivals) is primary:
                yield "it is the source's last request"
    elif (
        primary.channel
        and not row.result.stations[primary.part].queue_length
        and not any(
            (event.part, event.channel) == (primary.part, primary.channel) for event in caused
        )
    ):
        yield f"nobody is waiting, so {_place(trace, primary)} becomes free"


def _place(trace: "Trace", event: "Event") -> str:
    if event.channel and trace.outline.station(event.part).channels != 1:
        return f"{event.part}.{event.channel}"
    return event.part


def _clause(trace: "Trace", event: "Event") -> str:
    value = trace.event_table.text(event.value)
    return FULL[event.kind].format(
        who=who(event),
        part=event.part,
        place=_place(trace, event),
        origin=f" from {event.part}" if len(trace.outline.sources) > 1 else "",
        value=value,
        count=int(event.value),
        rest=f" with {value} still to go" if event.value else "",
        cause=event.cause,
    )
