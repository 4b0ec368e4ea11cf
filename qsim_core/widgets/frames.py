"""Everything that the stepper shows for each row, worked out and formatted ahead of time."""

from collections.abc import Iterator
from typing import Any

from ..schemes import Trace
from ..schemes.event_table import channel_names, is_pooled
from ..schemes.narrative import story, summary, who
from ..schemes.outline import Place
from ..schemes.results import MODEL_LINES
from ..schemes.trace import Event, Row, Service
from ..tables import figure
from .drawing import drawing

MOST_PENDING = 12
MARKS = {"arrived": "in", "departed": "out", "lost": "lost"}
DRAWN = {
    "started": "service time at {part}",
    "patience drawn": "patience at {part}",
    "change drawn": "time to the next change at {part}",
    "waiting": "wait of {source}",
}


def describe(trace: Trace) -> dict[str, Any]:
    outline, table = trace.outline, trace.event_table
    decimals, exact = table.precision
    station_lines = trace.result.station_lines()
    source_number = {source.name: number for number, source in enumerate(outline.sources)}
    draws, draws_used = _draws(trace)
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
        "draws": draws,
        "modelLines": [label for label, _ in MODEL_LINES],
        "stationLines": [label for label, _ in station_lines],
        "rows": [
            {
                "t": row.time,
                "cells": [table.text(cell.value) for cell in cells],
                "fictitious": [column for column, cell in enumerate(cells) if cell.fictitious],
                "summary": summary(trace, position),
                "story": story(trace, position),
                "pending": _pending(trace, row),
                "stations": [_station(trace, row, station) for station in outline.stations],
                "marks": [
                    (MARKS[event.kind], event.request)
                    for event in row.events
                    if event.kind in MARKS
                ],
                "drawsUsed": draws_used[position],
                "model": [figure(getattr(row.result, name)) for _, name in MODEL_LINES],
                "figures": [
                    [figure(getattr(figures, name)) for _, name in station_lines]
                    for figures in row.result.stations.values()
                ],
            }
            for position, (row, cells) in enumerate(zip(trace.rows, table.cells, strict=True))
        ],
    }


def _station(trace: Trace, row: Row, station: Place) -> dict[str, Any]:
    table, state = trace.event_table, row.stations[station.name]
    figures = row.result.stations[station.name]

    def channel(service: Service | None) -> tuple[int, str, str] | None:
        if service is None:
            return None
        left = "" if service.due is None else table.text(table.between(row.time, service.due))
        return service.request, service.state, left

    return {
        "length": figures.queue_length,
        "waiting": state.waiting,
        "busy": figures.in_channels,
        "channels": [channel(service) for service in state.channels[: station.channels]],
        "onDuty": state.on_duty,
        "broken": state.broken,
        "lost": figures.lost,
    }


def _timers(trace: Trace, row: Row) -> Iterator[tuple[str, float | None]]:
    """Every timer and when it runs out, in the order in which a tie is handled."""
    outline = trace.outline
    for station in reversed(outline.upstream_first):
        state = row.stations[station.name]
        services = [state.nearest] if is_pooled(station) else state.channels[: station.channels]
        timers = list(zip(channel_names(station), services, strict=True))
        for name, service in sorted(timers, key=lambda timer: timer[1].serial if timer[1] else 0):
            if service is None or service.due is None:
                yield f"End of service, {name}", None
            else:
                number = f"#{service.request} in " if service.request > 0 else ""
                yield f"End of service, {number}{name}", service.due
    for timer in row.timers:
        yield _timer_label(row, timer.set_by), timer.due
    for source in outline.by_priority:
        origin = f" from {source.name}" if len(outline.sources) > 1 else ""
        if source.timed:
            yield f"Arrival{origin}", row.next_arrivals[source.name]
    if trace.warmup > row.time:
        yield "End of the warm-up", trace.warmup
    yield "End of the run", trace.result.time


def _timer_label(row: Row, set_by: Event) -> str:
    if set_by.kind == "change drawn":
        return f"{'Repair' if row.stations[set_by.part].broken else 'Stop or shift'}, {set_by.part}"
    if set_by.kind == "patience drawn":
        return f"Time-out, {who(set_by)} at {set_by.part}"
    return f"End of a wait, {who(set_by)}"


def _pending(trace: Trace, row: Row) -> list[tuple[str, str, str, str]]:
    """Each timer's label, time left, clock time and role, the nearest first."""
    table, end = trace.event_table, trace.result.time
    timers = sorted(_timers(trace, row), key=lambda timer: (timer[1] is None, timer[1] or 0))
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
    outline = trace.outline
    draws: dict[str, list[str]] = {}
    numbers: dict[str, int] = {}
    used: list[list[int]] = []
    for row in trace.rows:
        used.append([])
        for event in row.events:
            if event.kind == "interval drawn":
                label = "interval" + (f" of {event.part}" if len(outline.sources) > 1 else "")
            elif event.kind in DRAWN:
                label = DRAWN[event.kind].format(part=event.part, source=event.source)
                if event.kind == "started" and outline.station(event.part).law_per_source:
                    label += f" for {event.source}"
            else:
                continue
            draws.setdefault(label, []).append(trace.event_table.text(event.value))
            used[-1].append(numbers.setdefault(label, len(numbers)))
    return draws, used
