"""The timing diagram of one station."""

from collections.abc import Iterator

from matplotlib import pyplot
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from ..errors import ModelError, suggestion
from ..schemes import Trace
from ..tables import figure as number

COLOURS = {"waiting": "#f0a53c", "in service": "#5b9fe0", "blocked": "#a5a5a5"}
BROKEN = "#f0b4b6"
STATE_AFTER = {
    "queued": "waiting",
    "started": "in service",
    "resumed": "in service",
    "took": "in service",
    "retook": "in service",
    "patience drawn": "waiting",
    "blocked": "blocked",
}


def _stays(trace: Trace, station: str) -> Iterator[tuple[str, int, float, float]]:
    """The state, request, start and end of each stretch that a request spent at the station."""
    begun: dict[int, tuple[str, float]] = {}
    for row in trace.rows:
        for event in row.events:
            if event.part != station:
                continue
            request = trace.cast.number(event)
            if request in begun:
                state, start = begun.pop(request)
                yield state, request, start, row.time
            if event.kind in STATE_AFTER:
                begun[request] = STATE_AFTER[event.kind], row.time
    for request, (state, start) in begun.items():
        yield state, request, start, trace.result.time


def timing_diagram(trace: Trace, station: str | None = None) -> Figure:
    """Each request's stay, the queue length and the busy channels, on one time axis.

    `station` defaults to the first. Save the figure with `.savefig("timing.png")`.
    """
    stations = trace.result.stations
    if not stations:
        raise ModelError("The model has no station to draw. Its stepper shows its levels.")
    name = next(iter(stations)) if station is None else station
    if name not in stations:
        raise ModelError(f"There is no station {name!r}. {suggestion(name, stations)}")
    figure, (requests, queue, channels) = pyplot.subplots(
        3, sharex=True, figsize=(7, 4.6), height_ratios=[2.2, 1, 1], layout="constrained"
    )

    stays = list(_stays(trace, name))
    for state, colour in COLOURS.items():
        boxes = [
            [(start, n - 0.35), (end, n - 0.35), (end, n + 0.35), (start, n + 0.35)]
            for kind, n, start, end in stays
            if kind == state
        ]
        if boxes:
            requests.add_collection(PolyCollection(boxes, facecolor=colour, label=state))
    requests.autoscale()
    requests.invert_yaxis()
    if stays:
        requests.legend(loc="upper right", frameon=False)

    times = [row.time for row in trace.rows]
    history = [row.result.stations[name] for row in trace.rows]
    for axes, state, levels, area in (
        (queue, "waiting", [s.queue_length for s in history], history[-1].queue_area),
        (channels, "in service", [s.in_channels for s in history], history[-1].occupied_time),
    ):
        axes.fill_between(times, levels, step="post", color=COLOURS[state], linewidth=0)
        axes.step(times, levels, where="post", color="0.25", linewidth=1)
        axes.set_ylim(0, 1.45 * max(1, *levels))
        measured = " after the warm-up" if trace.warmup else ""
        axes.text(
            0.01, 0.95, f"area{measured} = {number(area)}", transform=axes.transAxes, va="top"
        )

    states = [row.stations[name] for row in trace.rows]
    top = channels.get_ylim()[1]
    if len({state.on_duty for state in states}) > 1:
        on_duty = [state.on_duty or 0 for state in states]
        channels.step(times, on_duty, "--", where="post", color="0.25", lw=1, label="on duty")
        channels.set_ylim(0, top := max(top, 1.45 * max(on_duty)))
    if any(state.broken for state in states):
        down = [top / 1.45 * state.broken for state in states]
        channels.fill_between(times, down, step="post", color=BROKEN, lw=0, label="broken")
    if channels.get_legend_handles_labels()[0]:
        channels.legend(loc="upper right", frameon=False, ncols=2, borderaxespad=0, borderpad=0)
    if any(request < 0 for _, request, _, _ in stays):
        names = {n: trace.cast.name(n).replace("$", r"\$") for _, n, _, _ in stays}
        # These come back again and again, and leave no corner free.
        requests.legend(loc="lower right", bbox_to_anchor=(1, 1), frameon=False, ncols=3)
        requests.yaxis.set_major_formatter(lambda n, _: names.get(round(n), ""))

    for axes, label in ((requests, "request"), (queue, "queue l(t)"), (channels, "busy channels")):
        axes.set_ylabel(label)
        axes.yaxis.set_major_locator(MaxNLocator("auto", integer=True, min_n_ticks=1))
        axes.grid(axis="x", alpha=0.3)
        axes.spines[["top", "right"]].set_visible(False)
    channels.xaxis.set_major_locator(MaxNLocator(16, steps=[1, 2, 5, 10]))
    channels.set(xlabel="model time t", xlim=(0, times[-1] or 1))
    pyplot.close(figure)  # or a notebook would show it twice: once as the value, once as open
    return figure
