"""Makes a trace by stepping a run and reading the engine's log."""

from collections import defaultdict
from dataclasses import replace
from heapq import heappop, heappush
from itertools import islice
from math import inf, isnan

from ..engine import log, state
from ..engine.queues import waiting_at
from ..engine.state import UNLIMITED, LogEntry
from ..errors import ModelError
from ..progress import Progress
from .channels import Channels
from .event_table import SHOWN_CHANNELS
from .outline import Link, LinkKind, Outline
from .run import Run
from .trace import Event, Kind, Row, Service, StationState, Timer, Trace
from .workload import End, expected_end, expected_requests

SHOWN_WAITING = 5
SHOWN_TIMERS = 8
# Every row holds the state of every part.
MAX_ROWS_TIMES_PARTS = 500_000

CHANGES = {log.SHIFT_DRAWN: "shift", log.FAILURE_DRAWN: "failure", log.REPAIR_DRAWN: "repair"}
KINDS: dict[int, Kind] = {
    log.ARRIVED: "arrived",
    log.INTERVAL_DRAWN: "interval drawn",
    log.DEPARTED: "departed",
    log.LOST: "lost",
    log.WAITING: "waiting",
    log.WOKE: "woke",
    log.WAIT_CUT: "wait cut",
    log.QUEUED: "queued",
    log.PATIENCE_DRAWN: "patience drawn",
    log.STARTED: "started",
    log.RESUMED: "resumed",
    log.FINISHED: "finished",
    log.BLOCKED: "blocked",
    log.UNBLOCKED: "unblocked",
    log.PREEMPTED: "preempted",
    log.HALTED: "halted",
    log.WITHDRAWN: "withdrawn",
    log.REFUSED + state.OVERFLOW: "overflowed",
    log.REFUSED + state.BALKING: "balked",
    log.REFUSED + state.TIMEOUT: "timed out",
    log.REFUSED + state.PREEMPTION: "dropped",
    log.REFUSED + state.STOPPAGE: "dropped",
    **dict.fromkeys(CHANGES, "change drawn"),
    log.FAILED: "failed",
    log.REPAIRED: "repaired",
    log.RESCHEDULED: "rescheduled",
    log.STATISTICS_RESET: "warmed up",
}


class _Recorder:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._stations = run.builder.station_names
        self._channels = [Channels() for _ in self._stations]
        self._arrivals: dict[str, float | None] = {
            s.name: None for s in run.outline.sources if s.timed
        }
        self._states = {name: self._state(entity) for entity, name in enumerate(self._stations)}
        self._timers: list[tuple[float, int, int, Timer]] = []
        self._preempting = False
        # By process: the channels that it holds until it frees them, as (entity, transaction).
        self._holdings: dict[int, set[tuple[int, int]]] = defaultdict(set)
        self._last_seen: dict[int, tuple[str, LinkKind]] = {}
        self._links: dict[Link, None] = {}

    def row(self) -> Row:
        self._changed: set[int] = set()
        entries = [LogEntry(*fields) for fields in self._run.take_log().tolist()]
        events = tuple(filter(None, map(self._event, entries)))
        for entity in self._changed:
            self._states[self._stations[entity]] = self._state(entity)
        result = self._run.result()
        timers = self._nearest_timers(result.time)
        return Row(result.time, events, dict(self._arrivals), dict(self._states), timers, result)

    def outline(self) -> Outline:
        """A process model's routes are known only from where its requests went."""
        outline = self._run.outline
        return outline if outline.links else replace(outline, links=tuple(self._links))

    def _event(self, entry: LogEntry) -> Event | None:
        run = self._run
        source = run.outline.sources[entry.source].name if entry.number else ""
        self._follow(entry, source)
        if entry.kind == log.ENTERED:
            return None
        kind, value = KINDS[entry.kind], run.scale.to_model(entry.value)
        event = Event(kind, entry.number, "", 0.0 if isnan(value) else value, 0, source)
        due = run.scale.to_model(entry.time + entry.value)
        if log.ENTERED < entry.kind < log.STATISTICS_RESET:
            self._changed.add(entry.entity)
            event = self._at_station(entry, event._replace(part=self._stations[entry.entity]), due)
        elif kind in ("arrived", "interval drawn"):
            event = event._replace(part=run.outline.sources[entry.entity].name)
            if event.part in self._arrivals:
                self._arrivals[event.part] = None if kind == "arrived" else due
        elif kind == "lost":
            event = event._replace(value=0.0, cause=run.causes[int(entry.value)])
        elif kind in ("waiting", "woke", "wait cut"):
            for entity, transaction in self._holdings.get(entry.number, ()):
                self._channels[entity].set_due(transaction, due if kind == "waiting" else None)
                self._changed.add(entity)
        free_timer = kind == "waiting" and not self._holdings.get(entry.number)
        if free_timer or kind in ("patience drawn", "change drawn"):
            heappush(self._timers, (due, entry.ticket, entry.transaction, Timer(event, due)))
        return event

    def _at_station(self, entry: LogEntry, event: Event, due: float) -> Event:
        channels, index, kind = self._channels[entry.entity], entry.transaction, event.kind
        if kind in ("started", "resumed"):
            if isnan(due):
                kind = "took" if kind == "started" else "retook"
                self._holdings[entry.number].add((entry.entity, index))
            mode = "interrupted" if self._preempting else "busy"
            service = Service(entry.number, mode, None if isnan(due) else due, 0)  # type: ignore[arg-type]
            self._preempting = False
            return event._replace(kind=kind, channel=channels.take(index, service, entry.units))
        if kind == "blocked":
            return event._replace(channel=channels.block(index, entry.number))
        if kind == "change drawn":
            return event._replace(cause=CHANGES[entry.kind])
        if kind == "rescheduled":
            return event._replace(value=entry.value)
        if (
            kind in ("finished", "unblocked", "preempted", "halted", "withdrawn")
            and index in channels
        ):
            self._preempting |= kind == "preempted"
            held = self._holdings.get(entry.number, set())
            if kind == "finished" and (entry.entity, index) in held:
                kind = "freed"
            held.discard((entry.entity, index))
            return event._replace(kind=kind, channel=channels.leave(index))
        return event

    def _follow(self, entry: LogEntry, source: str) -> None:
        start, kind = self._last_seen.get(entry.number, (source, "source"))
        if entry.kind == log.ENTERED:
            name = self._stations[entry.entity]
            self._links[Link(start, name, kind)] = None
            self._last_seen[entry.number] = name, "served"
        elif entry.kind == log.DEPARTED:
            self._links[Link(start, None, kind)] = None
        elif entry.kind == log.REFUSED + state.OVERFLOW:
            self._last_seen[entry.number] = start, "overflow"
        elif entry.kind == log.REFUSED + state.TIMEOUT:
            self._last_seen[entry.number] = self._stations[entry.entity], "timeout"

    def _nearest_timers(self, now: float) -> tuple[Timer, ...]:
        transactions = self._run.driver.machine.transactions
        live: list[tuple[float, int, int, Timer]] = []
        while self._timers and len(live) < SHOWN_TIMERS:
            due, ticket, index, _ = item = heappop(self._timers)
            if due > now and transactions[index].ticket == ticket:
                live.append(item)
        for item in live:
            heappush(self._timers, item)
        return tuple(item[-1] for item in live)

    def _state(self, entity: int) -> StationState:
        m, channels = self._run.driver.machine, self._channels[entity]
        server = m.servers[entity]
        waiting = islice(waiting_at(m, server), SHOWN_WAITING)
        return StationState(
            tuple(int(request.number) for request in waiting),
            tuple(channels.by_channel.get(channel + 1) for channel in range(SHOWN_CHANNELS)),
            channels.nearest(),
            None if server.scheduled == UNLIMITED else int(server.scheduled),
            bool(server.broken),
        )


def _check_size(outline: Outline, rows: float) -> None:
    sources, stations = len(outline.sources), len(outline.stations)
    parts = max(sources + stations + (sources - 1) * stations, 2)
    if rows * parts > MAX_ROWS_TIMES_PARTS:
        raise ModelError(
            f"The trace would be too long: a model of this size can keep "
            f"{MAX_ROWS_TIMES_PARTS // parts:,} rows. Trace a shorter time with until=…, or use "
            "run() for the statistics alone."
        )


def record(run: Run, end: End) -> Trace:
    step = run.settings.step
    run.aim_at(end)
    expected_rows = 2 * sum(expected_requests(source, end) for source in run.sources)
    if step is not None:
        expected_rows = expected_end(run.sources, end) / step
    # Ties and losses make the forecast too high, so only a gross excess is refused at once.
    _check_size(run.outline, expected_rows / 2)

    recorder, horizon = _Recorder(run), run.scale.to_engine(end.time)
    rows: list[Row] = []
    moment = 0.0
    with Progress("Tracing") as progress:
        while True:
            run.move_to(moment)
            rows.append(recorder.row())
            if moment == horizon or run.stopped or (horizon == inf and run.drained):
                break
            _check_size(run.outline, len(rows))
            progress.update(len(rows) / max(expected_rows, 1))
            moment = min(run.driver.next_moment(), horizon)
    return Trace(recorder.outline(), tuple(rows), step, run.settings.warmup, run.scale)
