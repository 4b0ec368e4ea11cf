"""Draws Lab 1's figures. The lab's own cells do without matplotlib, so that they run anywhere."""

from itertools import pairwise
from pathlib import Path

from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch, Polygon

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


def q_scheme(name: str, *stations: q.Station) -> None:
    save(q.Scheme(q.Source("in", 1, stations[0].name), *stations).draw(captions=False), name)


if __name__ == "__main__":
    flowchart("fixed-step", "$Δt$ = the fixed step", "≤")
    flowchart("next-event", r"$Δt = \min(τ_{arr},\ τ_{serv},\ T - t)$", "=")
    q_scheme("one-channel", q.Station("K", 1))
    q_scheme("two-in-series", q.Station("K1", 1, to="K2"), q.Station("K2", 1))
    repair, test = q.Station("repair", 1, channels=2, to="test"), q.Station("test", 1, places=1)
    q_scheme("three-channels", repair, test)
    first_example = q.Scheme(
        q.Source("in", q.Replay([2, 4, 2, 3, 5]), to="K"), q.Station("K", q.Replay([3, 5, 4, 4]))
    )
    save(timing_diagram(first_example.trace(until=15)), "areas")
