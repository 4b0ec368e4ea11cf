"""A Q-scheme in the course's notation."""

from typing import Any

from matplotlib import pyplot
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Polygon, Rectangle

from ..schemes.outline import Outline
from ..widgets.sheet import PRINTED, lay_out
from ..widgets.symbols import FONTS, Shape

PIXELS_PER_INCH = 88
INK, LOSS = "#333333", "#a3282c"
FILLS = {"source": "#f3f5f7", "cell": "#fdebcf", "channel": "#cfe4f8", "head": INK, "mark": INK}


def scheme_figure(outline: Outline, russian: bool = False, captions: bool = True) -> Figure:
    """What `scheme.draw()` and `trace.draw()` give. Save it with `.savefig("scheme.png")`."""
    sheet = lay_out(outline, PRINTED, russian, captions)
    width, height = sheet.size.real, sheet.size.imag
    figure = pyplot.figure(figsize=(width / PIXELS_PER_INCH, height / PIXELS_PER_INCH))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height, 0))
    axes.set_axis_off()
    for shape in sheet.shapes:
        _draw(axes, shape)
    pyplot.close(figure)  # or a notebook would show it twice: once as the value, once as open
    return figure


def _draw(axes: Axes, shape: Shape) -> None:
    role, points = shape.role, [(point.real, point.imag) for point in shape.points]
    style: dict[str, Any] = {"facecolor": FILLS.get(role, INK), "edgecolor": INK, "linewidth": 1}
    size = shape.points[-1] - shape.points[0]
    if role in FONTS:
        axes.text(
            *points[0],
            shape.text,
            size=0.95 * FONTS[role] * 72 / PIXELS_PER_INCH,  # this font is wider than a page's
            weight="bold" if role == "name" else "normal",
            color=LOSS if role == "loss" else INK,
            ha="center",
            va="center_baseline",
            parse_math=False,
        )
    elif role in ("wire", "dashed"):
        dashes = (0, (4, 2.5)) if role == "dashed" else "solid"
        axes.add_patch(Polygon(points, closed=False, fill=False, linestyle=dashes, **style))
    elif role in ("head", "mark"):
        axes.add_patch(Polygon(points, **{**style, "linewidth": 0}))
    elif role in ("cell", "channel"):
        axes.add_patch(Rectangle(points[0], size.real, size.imag, **style))
    else:
        centre = shape.points[0] + size / 2
        axes.add_patch(Circle((centre.real, centre.imag), size.real / 2 or 1.8, **style))
