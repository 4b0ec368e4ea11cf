"""Everything that the stepper shows for each row, worked out and formatted ahead of time."""

from collections.abc import Iterator, Mapping
from typing import Any

from ..schemes import Trace
from ..schemes.event_table import channel_names, is_pooled
from ..schemes.narrative import story, summary
from ..schemes.outline import Place
from ..schemes.trace import Event, Row, Service
from ..tables import figure
from .drawing import drawing, exit_numbers
from .statistics import statistics

MOST_PENDING = 12
MARKS = {"arrived": "in", "departed": "out", "lost": "lost"}
DRAWN = {
    "interval drawn": "interval{origin}",
    "started": "service time at {part}",
    "patience drawn": "patience at {part}",
    "waiting": "wait of {source}",
}
CHANGE_TIMERS = {"failure": "Failure", "repair": "End of repair", "shift": "Change of shift"}
CHANGE_DRAWS = {"failure": "up time", "repair": "repair time", "shift": "length of the shift"}
# The kind of link by which a request would leave the model after each event.
WAY_OUT = {
    "arrived": "source",
    **dict.fromkeys(("queued", "started", "took"), "served"),
    "overflowed": "overflow",
    "timed out": "timeout",
}


def describe(trace: Trace) -> dict[str, Any]:
    outline, table, cast = trace.outline, trace.event_table, trace.cast
    decimals, exact = table.precision
    source_number = {source.name: number for number, source in enumerate(outline.sources)}
    draws, draws_used = _draws(trace)
    tables, levels = statistics(trace.result), [*trace.result.levels]
    numbers, exits = [*_numbers(trace)], [*_exits(trace)]
    return {
        "parts": drawing(outline),
        "columns": table.columns,
        "step": trace.step,
        # A row worked out from rounded numbers may be off by one in the last digit of each.
        "tolerance": (0.01 if exact else 2.01) * 10.0**-decimals,
        "origins": [
            source_number[event.part]
            for row in trace.rows
            for event in row.events
            if event.kind == "arrived"
        ],
        "severalSources": cast.several_sources,
        # In a row, process n is −n. Each has its name and what is written on its token.
        "processes": [(str(a), f"{a.source[:1]}{a.ordinal or ''}") for a in cast.actors],
        "draws": draws,
        "tables": [(t.name, t.headings, [label for label, _ in t.lines]) for t in tables],
        "levels": levels,
        "rows": [
            {
                "t": row.time,
                "cells": [table.text(cell.value) for cell in cells],
                "fictitious": [column for column, cell in enumerate(cells) if cell.fictitious],
                "summary": summary(trace, position),
                "story": story(trace, position),
                "pending": _pending(trace, row, numbers[position]),
                "stations": [
                    _station(trace, row, station, numbers[position]) for station in outline.stations
                ],
                "marks": [
                    (MARKS[event.kind], event.request)
                    for event in row.events
                    if event.kind in MARKS and event.request > 0
                ],
                "exits": exits[position],
                "levels": [_level(row, name) for name in levels],
                "drawsUsed": draws_used[position],
                "figures": [t.figures(row.result) for t in tables],
            }
            for position, (row, cells) in enumerate(zip(trace.rows, table.cells, strict=True))
        ],
    }


def _level(row: Row, name: str) -> float:
    level = row.result.levels.get(name)
    return float(figure(level.value)) if level else 0


def _numbers(trace: Trace) -> Iterator[dict[int, int]]:
    """For each row, the cast's number for each process that the engine has in it."""
    numbers: dict[int, int] = {}
    for row in trace.rows:
        here = {e.request: trace.cast.number(e) for e in row.events if e.request < 0}
        if not here.items() <= numbers.items():
            numbers = numbers | here
        yield numbers


def _exits(trace: Trace) -> Iterator[dict[int, int]]:
    """For each row, the first request that leaves by each way out."""
    exits = exit_numbers(trace.outline)
    ways: dict[int, int | None] = {}
    for row in trace.rows:
        leaving: dict[int, int] = {}
        for event in row.events:
            if event.kind in WAY_OUT:
                ways[event.request] = exits.get((event.part, WAY_OUT[event.kind]))
            elif event.kind == "departed" and (way := ways.pop(event.request, None)) is not None:
                leaving.setdefault(way, event.request)
        yield leaving


def _station(trace: Trace, row: Row, station: Place, numbers: dict[int, int]) -> dict[str, Any]:
    table, state = trace.event_table, row.stations[station.name]
    figures = row.result.stations[station.name]
    services = state.channels[: station.channels]

    def channel(service: Service | None) -> tuple[int, str, str] | None:
        if service is None:
            return None
        left = "" if service.due is None else table.text(table.between(row.time, service.due))
        return numbers.get(service.request, service.request), service.state, left

    # The engine only counts channels, so those off duty are taken to be the last of the empty.
    empty = [number for number, service in enumerate(services) if service is None]
    free = len(empty) if state.on_duty is None else max(0, state.on_duty - figures.in_channels)
    return {
        "length": figures.queue_length,
        "waiting": [numbers.get(request, request) for request in state.waiting],
        "busy": figures.in_channels,
        "channels": [channel(service) for service in services],
        "onDuty": state.on_duty,
        "offDuty": empty[free:],
        "broken": state.broken,
        "lost": figures.lost,
    }


def _timers(trace: Trace, row: Row, numbers: dict[int, int]) -> Iterator[tuple[str, float | None]]:
    """Every timer and when it runs out, in the order in which a tie is handled."""
    outline = trace.outline
    for station in outline.release_order:
        state = row.stations[station.name]
        services = [state.nearest] if is_pooled(station) else state.channels[: station.channels]
        timers = list(zip(channel_names(station), services, strict=True))
        for name, service in sorted(timers, key=lambda timer: timer[1].serial if timer[1] else 0):
            if service is None or service.due is None:
                yield f"End of service, {name}", None
            else:
                who = trace.cast.name(numbers.get(service.request, service.request))
                yield f"End of service, {who} in {name}", service.due
    for timer in row.timers:
        yield _timer_label(trace, timer.set_by), timer.due
    for source in outline.by_priority:
        origin = f" from {source.name}" if trace.cast.several_sources else ""
        if source.timed:
            yield f"Arrival{origin}", row.next_arrivals[source.name]
    if trace.warmup > row.time:
        yield "End of the warm-up", trace.warmup
    yield "End of the run", trace.result.time


def _timer_label(trace: Trace, set_by: Event) -> str:
    if set_by.kind == "change drawn":
        return f"{CHANGE_TIMERS[set_by.cause]}, {set_by.part}"
    if set_by.kind == "patience drawn":
        return f"Time-out, {trace.cast.who(set_by)} at {set_by.part}"
    return f"End of a wait, {trace.cast.who(set_by)}"


def _pending(trace: Trace, row: Row, numbers: dict[int, int]) -> list[tuple[str, str, str, str]]:
    """Each timer's label, time left, clock time and role, the nearest first."""
    table, end = trace.event_table, trace.result.time
    timers = sorted(
        _timers(trace, row, numbers), key=lambda timer: (timer[1] is None, timer[1] or 0)
    )
    lines = []
    for label, due in timers[:MOST_PENDING]:
        if due is None:
            lines.append((label, table.text(table.between(row.time, end) + 1), "", "fictitious"))
        else:
            role = "nearest" if due == timers[0][1] else ""
            lines.append((label, table.text(table.between(row.time, due)), table.text(due), role))
    return lines


def _draws(trace: Trace) -> tuple[dict[str, list[str]], list[list[int]]]:
    """The numbers that each input gave, and which inputs each row drew from."""
    outline, cast = trace.outline, trace.cast
    draws: dict[str, list[str]] = {}
    numbers: dict[str, int] = {}
    used: list[list[int]] = []
    for row in trace.rows:
        used.append([])
        for event in row.events:
            if event.kind == "interval drawn" and event.part not in cast.timed:
                continue
            if event.kind == "change drawn":
                label = f"{CHANGE_DRAWS[event.cause]} at {event.part}"
            elif event.kind in DRAWN:
                origin = f" of {event.part}" if cast.several_sources else ""
                label = DRAWN[event.kind].format(
                    part=event.part, source=event.source, origin=origin
                )
                if event.kind == "started" and isinstance(
                    outline.station(event.part).part.service, Mapping
                ):
                    label += f" for {event.source}"
            else:
                continue
            draws.setdefault(label, []).append(trace.event_table.text(event.value))
            used[-1].append(numbers.setdefault(label, len(numbers)))
    return draws, used
