"""Makes a trace by stepping a run and reading the engine's log."""

from heapq import heappop, heappush
from itertools import count, islice
from math import inf

from ..engine import log
from ..engine.chains import members
from ..engine.state import LogEntry
from ..errors import ModelError
from ..progress import Progress
from .event_table import SHOWN_CHANNELS
from .run import Run
from .trace import Event, Kind, Row, Service, StationState, Trace
from .workload import check_it_stops, expected_end, expected_requests

SHOWN_WAITING = 5
# Every row holds the state of every part.
MAX_ROWS_TIMES_PARTS = 500_000

KINDS: dict[int, Kind] = {
    log.ARRIVED: "arrived",
    log.INTERVAL_DRAWN: "interval drawn",
    log.QUEUED: "queued",
    log.STARTED: "started",
    log.RESUMED: "resumed",
    log.FINISHED: "finished",
    log.BLOCKED: "blocked",
    log.UNBLOCKED: "unblocked",
    log.PREEMPTED: "preempted",
    log.OVERFLOWED: "overflowed",
    log.DROPPED: "dropped",
    log.DEPARTED: "departed",
    log.STATISTICS_RESET: "warmed up",
}


class _Channels:
    """Numbers a station's channels, which the engine has no need to tell apart."""

    def __init__(self) -> None:
        self.services: dict[int, Service] = {}
        self._channel_of: dict[int, int] = {}
        self._free: list[int] = []
        self._ends: list[tuple[float, int, int, Service]] = []
        self._serial = count()
        self._just_left = 0
        self._preempted = False

    def apply(self, kind: Kind, request: int, due: float) -> int:
        """Follow one event and return its channel."""
        if kind in ("finished", "unblocked", "preempted"):
            self._just_left = self._channel_of.pop(request)
            self._preempted = kind == "preempted"
            del self.services[self._just_left]
            heappush(self._free, self._just_left)
            return self._just_left
        if kind not in ("started", "resumed", "blocked"):
            return 0

        if kind == "blocked":
            channel = self._just_left
            self._free.remove(channel)
            self._free.sort()
            service = Service(request, "blocked", None, 0)
        else:
            channel = heappop(self._free) if self._free else len(self.services) + 1
            serial = next(self._serial)
            service = Service(request, "interrupted" if self._preempted else "busy", due, serial)
            heappush(self._ends, (due, serial, channel, service))
        self.services[channel], self._channel_of[request] = service, channel
        self._preempted = False
        return channel

    def nearest(self) -> Service | None:
        while self._ends:
            _, _, channel, service = self._ends[0]
            if self.services.get(channel) is service:
                return service
            heappop(self._ends)
        return None


class _Recorder:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._network = run.network
        self._channels = [_Channels() for _ in run.network.stations]
        self._arrivals: dict[str, float | None] = {s.name: None for s in run.network.sources}
        self._states = {s.name: self._state(i) for i, s in enumerate(run.network.stations)}

    def row(self) -> Row:
        events = tuple(map(self._event, self._run.driver.take_log()))
        for name in {event.part for event in events} & self._states.keys():
            self._states[name] = self._state(self._network.position[name])
        result = self._run.result()
        return Row(result.time, events, dict(self._arrivals), dict(self._states), result)

    def _event(self, entry: LogEntry) -> Event:
        kind, to_model = KINDS[entry.kind], self._run.scale.to_model
        due = to_model(self._run.now + entry.value)
        part, channel = "", 0
        if kind in ("arrived", "interval drawn"):
            part = self._network.sources[entry.entity].name
            self._arrivals[part] = None if kind == "arrived" else due
        elif kind not in ("departed", "warmed up"):
            part = self._network.stations[entry.entity].name
            channel = self._channels[entry.entity].apply(kind, entry.number, due)
        return Event(kind, entry.number, part, to_model(entry.value), channel)

    def _state(self, entity: int) -> StationState:
        m, channels = self._run.driver.machine, self._channels[entity]
        waiting = islice(members(m, m.servers[entity].waiting), SHOWN_WAITING)
        shown = min(self._network.stations[entity].channels or SHOWN_CHANNELS, SHOWN_CHANNELS)
        return StationState(
            tuple(int(request.number) for request in waiting),
            tuple(channels.services.get(channel + 1) for channel in range(shown)),
            channels.nearest(),
        )


def _check_size(run: Run, rows: float) -> None:
    parts = len(run.network.sources) + len(run.network.stations)
    if rows * parts > MAX_ROWS_TIMES_PARTS:
        raise ModelError(
            f"The trace would be too long: a scheme of {parts:,} parts can keep "
            f"{MAX_ROWS_TIMES_PARTS // parts:,} rows. Trace a shorter time with until=…, or use "
            "run() for the statistics alone."
        )


def record(run: Run, until: float) -> Trace:
    network, step = run.network, run.fixed_step
    check_it_stops(network, until, step)
    expected_rows = sum(
        expected_requests(source, until) * (1 + network.route_lengths[source.name])
        for source in network.sources
    )
    if step is not None:
        expected_rows = expected_end(network, until) / step
    # Ties and losses make the forecast too high, so only a gross excess is refused at once.
    _check_size(run, expected_rows / 2)

    recorder, horizon = _Recorder(run), run.scale.to_engine(until)
    rows: list[Row] = []
    moment = 0.0
    with Progress("Tracing") as progress:
        while True:
            run.move_to(moment)
            rows.append(recorder.row())
            if moment == horizon or (horizon == inf and run.drained):
                break
            _check_size(run, len(rows))
            progress.update(len(rows) / max(expected_rows, 1))
            moment = min(run.driver.next_moment(), horizon)
    return Trace(network, tuple(rows), step, run.warmup)
