"""Everything that the stepper shows for each row, worked out and formatted ahead of time."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from ..randomness import Law
from ..schemes import Station, Trace
from ..schemes.event_table import channel_names, is_pooled
from ..schemes.narrative import story, summary
from ..schemes.network import Network
from ..schemes.results import MODEL_LINES
from ..schemes.trace import Row, Service
from ..tables import figure

MOST_PENDING = 12
MARKS = {"arrived": "in", "departed": "out", "overflowed": "lost", "dropped": "lost"}


def describe(trace: Trace) -> dict[str, Any]:
    network, table = trace.network, trace.event_table
    decimals, exact = table.precision
    station_lines = trace.result.station_lines()
    source_number = {source.name: number for number, source in enumerate(network.sources)}
    draws, draws_used = _draws(trace)
    return {
        "parts": _drawing(network),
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
                "stations": [_station(trace, row, station) for station in network.stations],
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


def _drawing(network: Network) -> dict[str, Any]:
    """The parts on a grid. Each route keeps its own lane until it joins an earlier one."""
    column: dict[str | None, int] = defaultdict(lambda: 1)
    placed = set()
    for station in network.upstream_first:
        placed.add(station.name)
        if station.to not in placed:
            column[station.to] = max(column[station.to], column[station.name] + 1)

    lane: dict[str, int] = {}
    starts = [source.to for source in network.sources]
    starts += [station.name for station in network.upstream_first]
    for number, start in enumerate(starts):
        for station in network.route(start):
            if station.name in lane:
                break
            lane[station.name] = number

    def law_text(station: Station) -> str:
        if isinstance(station.service, Law):
            return repr(station.service)
        return ", ".join(f"{source}: {law!r}" for source, law in station.service.items())

    return {
        "sources": [
            {
                "name": source.name,
                "law": repr(source.interval),
                "to": network.position[source.to],
                "lane": number,
            }
            for number, source in enumerate(network.sources)
        ],
        "stations": [
            {
                "name": station.name,
                "law": law_text(station),
                "to": network.position.get(station.to or ""),
                "lane": lane[station.name],
                "column": column[station.name],
                "places": station.places,
                "channels": station.channels,
                "pooled": is_pooled(station),
                "channelNames": channel_names(station),
            }
            for station in network.stations
        ],
    }


def _station(trace: Trace, row: Row, station: Station) -> dict[str, Any]:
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
        "channels": [channel(service) for service in state.channels],
        "lost": figures.lost,
    }


def _timers(trace: Trace, row: Row) -> Iterator[tuple[str, float | None]]:
    """Every timer and when it runs out, in the order in which a tie is handled."""
    network = trace.network
    for station in reversed(network.upstream_first):
        state = row.stations[station.name]
        services = [state.nearest] if is_pooled(station) else state.channels
        timers = list(zip(channel_names(station), services, strict=True))
        for name, service in sorted(timers, key=lambda timer: timer[1].serial if timer[1] else 0):
            if service is None or service.due is None:
                yield f"End of service, {name}", None
            else:
                yield f"End of service, #{service.request} in {name}", service.due
    for source in network.by_priority:
        origin = f" from {source.name}" if len(network.sources) > 1 else ""
        yield f"Arrival{origin}", row.next_arrivals[source.name]
    if trace.warmup > row.time:
        yield "End of the warm-up", trace.warmup
    yield "End of the run", trace.result.time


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
    network = trace.network
    draws: dict[str, list[str]] = {}
    numbers: dict[str, int] = {}
    origins: list[str] = []
    used: list[list[int]] = []
    for row in trace.rows:
        used.append([])
        for event in row.events:
            if event.kind == "arrived":
                origins.append(event.part)
            if event.kind == "interval drawn":
                label = "interval" + (f" of {event.part}" if len(network.sources) > 1 else "")
            elif event.kind == "started":
                label = f"service time at {event.part}"
                if not isinstance(network.station(event.part).service, Law):
                    label += f" for {origins[event.request - 1]}"
            else:
                continue
            draws.setdefault(label, []).append(trace.event_table.text(event.value))
            used[-1].append(numbers.setdefault(label, len(numbers)))
    return draws, used
