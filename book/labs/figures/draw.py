"""Draws Lab 1's figures. The lab's own cells do without matplotlib, so that they run anywhere."""

from itertools import pairwise
from pathlib import Path

from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle, FancyBboxPatch, Polygon, Rectangle

import qsim_core as q
from qsim_core.plots import timing_diagram

Point = tuple[float, float]
INK, PLAIN, CLOCK, QUESTION = "#333333", "#f3f5f7", "#cfe4f8", "#fdebcf"


def save(figure: Figure, name: str) -> None:
    rcParams["svg.hashsalt"] = name  # keeps the file the same from run to run
    figure.savefig(
        Path(__file__).with_name(f"{name}.svg"), metadata={"Date": None, "Creator": None}
    )


def sheet(width: float, height: float) -> tuple[Figure, Axes]:
    """A blank figure measured in inches, with y going down."""
    figure = Figure(figsize=(width, height))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height, 0))
    axes.set_axis_off()
    return figure, axes


def write(axes: Axes, at: Point, text: str) -> None:
    axes.text(*at, text, ha="center", va="center", fontsize=10, color=INK)


def arrow(axes: Axes, *points: Point) -> None:
    for start, end in pairwise(points):
        style = {"arrowstyle": "-|>" if end == points[-1] else "-", "shrinkA": 0, "shrinkB": 0}
        axes.annotate("", end, start, arrowprops={**style, "color": INK, "linewidth": 1})


def box(
    axes: Axes, at: Point, text: str, size: Point, fill: str = PLAIN, round_by: float = 0.02
) -> None:
    corner = (at[0] - size[0] / 2, at[1] - size[1] / 2)
    style = f"round,pad=0,rounding_size={round_by}"
    axes.add_patch(FancyBboxPatch(corner, *size, boxstyle=style, facecolor=fill, edgecolor=INK))
    write(axes, at, text)


def flowchart(name: str, choose_step: str, comparison: str) -> None:
    figure, axes = sheet(6.2, 6.3)
    x, side = 1.95, 4.85
    start = "$t = 0$,  $l = 0$,  $f$ = False\ndraw $τ_{arr}$;  $τ_{serv} = T + 1$"
    box(axes, (x, 0.4), start, (2.9, 0.56), round_by=0.25)
    box(axes, (x, 1.3), choose_step, (2.9, 0.4), CLOCK)
    box(
        axes,
        (x, 2.03),
        "add $Δt$ to $t$, and $l·Δt$, $f·Δt$ to the areas\ntake $Δt$ from every timer",
        (3.1, 0.56),
    )
    for top, bottom in ((0.68, 1.1), (1.5, 1.75), (2.31, 2.58)):
        arrow(axes, (x, top), (x, bottom))

    def question(y: float, text: str) -> None:
        corners = [(x - 0.9, y), (x, y - 0.32), (x + 0.9, y), (x, y + 0.32)]
        axes.add_patch(Polygon(corners, facecolor=QUESTION, edgecolor=INK))
        write(axes, (x, y), text)

    release = (
        "End of service\n$l > 0$: $l - 1$, draw $τ_{serv}$\n"
        "$l = 0$: $f$ = False, $τ_{serv} = T - t + 1$"
    )
    arrive = "Arrival\nfree: $f$ = True, draw $τ_{serv}$\nbusy: $l + 1$.  Always: draw $τ_{arr}$"
    for y, timer, action in ((2.9, "serv", release), (4.05, "arr", arrive)):
        question(y, f"$τ_{{{timer}}} {comparison} 0$ ?")
        box(axes, (side, y), action, (2.6, 0.76))
        arrow(axes, (x + 0.9, y), (side - 1.3, y))
        arrow(axes, (x, y + 0.32), (x, y + 0.83))
        arrow(axes, (side, y + 0.38), (side, y + 0.58), (x, y + 0.58))
        write(axes, (x + 1.2, y - 0.12), "yes")
        write(axes, (x - 0.18, y + 0.45), "no")
    question(5.2, "$t ≥ T$ ?")
    arrow(axes, (x - 0.9, 5.2), (0.15, 5.2), (0.15, 0.88), (x, 0.88))
    arrow(axes, (x, 5.52), (x, 5.82))
    write(axes, (x - 1.2, 5.08), "no")
    write(axes, (x + 0.22, 5.63), "yes")
    box(axes, (x, 6.02), "report the statistics", (2.0, 0.4), round_by=0.2)
    save(figure, name)


def q_scheme(name: str, stations: list[tuple[str, int, list[str]]]) -> None:
    """Each station is its queue's name, the places to draw, and its channels' names."""
    height = 0.5 + 0.55 * max(len(channels) for _, _, channels in stations)
    width = 1.5 + sum(1.45 + 0.22 * places for _, places, _ in stations)
    figure, axes = sheet(width, height)
    x, y = 0.65, height / 2
    axes.add_patch(Circle((x - 0.22, y), 0.22, facecolor=PLAIN, edgecolor=INK))
    write(axes, (x - 0.22, y), "S")
    for queue, places, channels in stations:
        arrow(axes, (x, y), (x + 0.3, y))
        x += 0.3
        write(axes, (x + 0.11 * places, y - 0.32), queue)
        for _ in range(places):
            axes.add_patch(Rectangle((x, y - 0.17), 0.22, 0.34, facecolor=QUESTION, edgecolor=INK))
            x += 0.22
        for number, channel in enumerate(channels):
            level = y + 0.55 * (number - (len(channels) - 1) / 2)
            arrow(axes, (x, y), (x + 0.15, y), (x + 0.15, level), (x + 0.4, level))
            box(axes, (x + 0.7, level), channel, (0.6, 0.4), CLOCK, 0.08)
            axes.plot([x + 1, x + 1.15, x + 1.15], [level, level, y], color=INK, linewidth=1)
        x += 1.15
    arrow(axes, (x, y), (x + 0.3, y))
    write(axes, (x + 0.52, y), "out")
    save(figure, name)


if __name__ == "__main__":
    flowchart("fixed-step", "$Δt$ = the fixed step", "≤")
    flowchart("next-event", r"$Δt = \min(τ_{arr},\ τ_{serv},\ T - t)$", "=")
    q_scheme("one-channel", [("H", 4, ["K"])])
    q_scheme("two-in-series", [("H1", 4, ["K1"]), ("H2", 4, ["K2"])])
    q_scheme("three-channels", [("H1", 4, ["K1", "K2"]), ("H2", 1, ["K3"])])
    first_example = q.Scheme(
        q.Source("in", q.Replay([2, 4, 2, 3, 5]), to="K"), q.Station("K", q.Replay([3, 5, 4, 4]))
    )
    save(timing_diagram(first_example.trace(until=15)), "areas")
