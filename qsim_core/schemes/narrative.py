"""A row's events in words: a short summary for the table, and full sentences for the stepper."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING

from ..tables import figure
from .traffic import CAUSES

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
    "withdrawn": "withdraws{out_of}",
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
# For a row in which nothing above happens.
QUIET = {"woke": "goes on", "finished": "is done{at}"}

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
    "change drawn": "{change} is set for {value} from now",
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
    "lost": "{who} is lost {cause}",
    "departed": "{who} leaves the model after {value} inside",
}
# These two are auxiliary events when a process brings them about.
CAUSED = {
    "arrived": "request {who} arrives{origin}",
    "rescheduled": "the number of channels at {part} becomes {count}",
}
CHANGES = {
    "failure": "the next failure of {}",
    "repair": "the end of the repair of {}",
    "shift": "the next change of shift at {}",
}


def _is_primary(trace: "Trace", event: "Event") -> bool:
    if event.kind == "arrived":
        return event.part not in trace.cast.called
    if event.kind == "rescheduled":
        return event.part in trace.cast.scheduled
    return event.kind in PRIMARY


def _groups(trace: "Trace", position: int) -> list[list["Event"]]:
    """What precedes any primary event, then each primary event with its consequences."""
    groups: list[list[Event]] = [[]]
    for event in trace.rows[position].events:
        if _is_primary(trace, event):
            groups.append([])
        # A population's members come at intervals of 0, which is of no interest.
        if event.kind != "interval drawn" or event.part in trace.cast.timed:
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
    several, who = len(trace.outline.stations) > 1, trace.cast.who

    def verb(text: str, event: "Event") -> str:
        at, out_of = (f" {word} {event.part}" if several else "" for word in ("at", "from"))
        return text.format(at=at, out_of=out_of)

    phrases = ["start"] if position == 0 else []
    subject = 0
    events = trace.rows[position].events
    for event in chain.from_iterable(_groups(trace, position)):
        if event.kind in SHORT_WITHOUT_REQUEST:
            text = SHORT_WITHOUT_REQUEST[event.kind]
            phrases.append(text.format(part=event.part, count=int(event.value)))
            subject = 0
        elif event.kind in SHORT:
            if event.request == subject:
                phrases[-1] += f", {verb(SHORT[event.kind], event)}"
            else:
                phrases.append(f"{who(event)} {verb(SHORT[event.kind], event)}")
            subject = event.request
    phrases = phrases or [f"{who(e)} {verb(QUIET[e.kind], e)}" for e in events if e.kind in QUIET]
    if len(phrases) > MOST_TOLD:
        phrases[MOST_TOLD:] = [f"{len(phrases) - MOST_TOLD} more"]
    return "; ".join(phrases + (["end"] if position == len(trace.rows) - 1 else []))


def story(trace: "Trace", position: int) -> list[tuple[str, str]]:
    """Each primary event of a row, with the auxiliary events that it caused."""
    before, *groups = _groups(trace, position)
    entries = []
    if position == 0:
        entries.append(("The run starts", ["the model is empty", *_clauses(trace, before)]))
    elif before:
        entries.append(("A process goes on", _clauses(trace, before)))
    for primary, *caused in groups[:MOST_TOLD]:
        entries.append(
            (_clause(trace, primary), [*_consequences(trace, position, primary, caused)])
        )
    # A trace does not say which of several events changed a counter or a level.
    own = [*_own_changes(trace, position)][:MOST_TOLD]
    if own and len(entries) == 1:
        entries[0][1].extend(own)
    elif own:
        entries.append(("Meanwhile", own))
    idle = "nothing else changes in the queues" if own else "nothing else changes"
    told = [(primary, "; ".join(clauses) or idle) for primary, clauses in entries]
    if (more := len(groups) - MOST_TOLD) > 0:
        rest = f"{more} more events follow" if more > 1 else "One more event follows"
        told.append((rest, "all at this moment" if more > 1 else "at the same moment"))
    if position == len(trace.rows) - 1:
        told.append(("The run ends", "the statistics are final"))
    return told or [("No timer reaches zero", "the clock ticks and nothing else changes")]


def _own_changes(trace: "Trace", position: int) -> Iterator[str]:
    """What became of a process model's levels and counters."""
    if position == 0:
        return
    row, before = trace.rows[position], trace.rows[position - 1].result
    for name, level in row.result.levels.items():
        old = before.levels[name].value if name in before.levels else 0
        if level.value != old:
            yield f"“{name}” goes from {figure(old)} to {figure(level.value)}"
    if not any(event.kind == "warmed up" for event in row.events):
        for name, count in row.result.counters.items():
            if count != before.counters[name]:
                yield f"the count of “{name}” becomes {figure(count)}"


def _clauses(trace: "Trace", events: Sequence["Event"]) -> list[str]:
    more = len(events) - 2 * MOST_TOLD
    told = [_clause(trace, event) for event in events[: 2 * MOST_TOLD]]
    return [*told, f"{more} more"] if more > 0 else told


def _consequences(
    trace: "Trace", position: int, primary: "Event", caused: list["Event"]
) -> Iterator[str]:
    row = trace.rows[position]
    if primary.kind == "warmed up":
        yield "the statistics start again from here"
    yield from _clauses(trace, caused)
    if primary.kind == "arrived":
        if row.next_arrivals.get(primary.part, 0) is None and position < len(trace.rows) - 1:
            arrivals = (
                e for e in reversed(row.events) if (e.kind, e.part) == ("arrived", primary.part)
            )
            if next(arrivals) is primary:
                yield "it is the source's last request"
    elif primary.channel and not any(
        (event.part, event.channel) == (primary.part, primary.channel) for event in caused
    ):
        before = trace.rows[max(0, position - 1)]
        state = before.stations[primary.part]
        held = before.result.stations[primary.part].in_channels
        if state.on_duty is not None and held > state.on_duty:
            yield f"its shift is over, so {_place(trace, primary)} goes off duty"
        elif not row.result.stations[primary.part].queue_length and not state.broken:
            yield f"nobody is waiting, so {_place(trace, primary)} becomes free"


def _place(trace: "Trace", event: "Event") -> str:
    if event.channel and trace.outline.station(event.part).channels != 1:
        return f"{event.part}.{event.channel}"
    return event.part


def _clause(trace: "Trace", event: "Event") -> str:
    cast, value = trace.cast, trace.event_table.text(event.value)
    caused = event.kind in CAUSED and not _is_primary(trace, event)
    change = CHANGES[event.cause] if event.kind == "change drawn" else ""
    cause = "time-out" if event.cause == "timeout" else event.cause
    return (CAUSED if caused else FULL)[event.kind].format(
        who=f"“{cast.who(event)}”" if event.request < 0 else cast.who(event),
        part=event.part,
        place=_place(trace, event),
        origin=f" from {event.part}" if cast.several_sources else "",
        value=value,
        count=int(event.value),
        rest=f" with {value} still to go" if event.value else "",
        change=change.format(event.part),
        cause=f"by {cause}" if event.cause in CAUSES else f"({cause})",
    )
