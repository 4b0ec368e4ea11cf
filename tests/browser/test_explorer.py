"""The explorer and the walkthrough, on a page with no kernel and in JupyterLab."""

import pytest
from playwright.sync_api import expect

from qsim_core.widgets import Chart, Code, Explorer, Graph, Highlight, Table, Walkthrough

from .conftest import clock, press

QUEUE = """
from qsim_core import ModelError
from qsim_core.widgets import Chart, Explorer

def queue(load=0.5, states=5, law="M"):
    if load >= 1:
        raise ModelError("No steady state.")
    shares = [(1 - load) * load**k for k in range(states)]
    chart = Chart("inside", "probability", ylim=(0, 1)).bars(range(states), shares)
    return [f"{law}: mean number inside {load / (1 - load):.2f}", chart]

explorer = Explorer(queue, load=[0.5, 0.8, 1], states=[5, 9], law=["M", "D"], labels={"load": "ρ"})
explorer
"""


def queue_explorer():
    names = {}
    exec(QUEUE, names)
    return names["explorer"]


def every_view(text, step=0):
    graph = Graph(text).node("a", 0, label=text, shape="box").node("b", 0, 1, note=text)
    graph.arrow("a", "b", text).group(["a"], text)
    chart = Chart(text, text, text).bars([text], [1], text).events([0], text)
    table = Highlight(Table([text], [[text]] * 40), step)
    return [text, graph.highlight("ab"[step % 2]), chart, table, Code(f"{text}\nend", step % 2 + 1)]


def test_the_controls_work_with_no_kernel(show):
    widget = show(queue_explorer())
    expect(widget).to_contain_text("M: mean number inside 1.00")
    expect(widget.get_by_role("textbox")).to_have_count(0)
    bars = widget.get_by_role("img", name="probability against inside").locator(".qsim-as-bars")
    tallest = bars.bounding_box()["height"]
    widget.get_by_role("slider", name="ρ").press("ArrowRight")
    press(widget, "D")
    expect(widget).to_contain_text("D: mean number inside 4.00")
    assert bars.bounding_box()["height"] == pytest.approx(tallest * 0.2 / 0.5, abs=3)
    widget.get_by_role("slider", name="ρ").press("End")
    expect(widget.get_by_role("alert")).to_have_text("No steady state.")
    expect(widget.get_by_role("img")).to_have_count(0)


def test_a_walkthrough_steps_and_keeps_the_lit_row_in_sight(show):
    widget = show(Walkthrough((step / 2, every_view("model time", step)) for step in range(40)))
    press(widget, "Next", "Next", "Back")
    expect(clock(widget)).to_have_text("0.5")
    expect(widget.locator("text.qsim-g-label.qsim-lit")).to_have_text("b")
    expect(widget.get_by_role("code").locator("[aria-current]")).to_contain_text("end")
    widget.press("End")
    expect(clock(widget)).to_have_text("19.5")
    expect(widget.locator("tr[aria-current]")).to_be_in_viewport()


@pytest.mark.parametrize("kind", ["explorer", "walkthrough"])
def test_labels_stay_text(show, page, kind):
    text = "</script><script>window.ran=1</script><img src=x>"
    if kind == "explorer":
        widget = show(Explorer(lambda x: every_view(x), x=[text], labels={"x": text}))
    else:
        widget = show(Walkthrough([(text, every_view(text))]))
    for view in widget.locator(".qsim-view").all():
        expect(view).to_contain_text(text)
    expect(widget.locator("script, img")).to_have_count(0)
    assert page.evaluate("window.ran") is None


def test_views_share_a_row_until_the_page_is_a_phones(show, page):
    widget = show(Explorer(lambda x: every_view("queue"), x=[1, 2]))
    graph, chart = widget.locator(".qsim-view-graph"), widget.locator(".qsim-view-chart")
    assert graph.bounding_box()["y"] == chart.bounding_box()["y"]
    page.set_viewport_size({"width": 340, "height": 700})
    expect(widget.locator(".qsim-plot")).to_have_attribute("width", "298")
    assert graph.bounding_box()["y"] < chart.bounding_box()["y"]
    assert page.evaluate("document.documentElement.scrollWidth") == 340


def test_text_follows_the_pages_theme(show, page):
    widget = show(Walkthrough([(0, every_view("queue"))]))
    page.add_style_tag(content=":root { --pst-color-text-base: rgb(200, 210, 220) }")
    for text in (".qsim-g-label", ".qsim-plot > text"):
        expect(widget.locator(text).first).to_have_css("fill", "rgb(200, 210, 220)")


def test_a_live_slider_moves_the_one_figure_and_any_value_can_be_typed(live):
    widget = live("explorer.ipynb", QUEUE).locator(".qsim-explorer")
    expect(widget).to_contain_text("inside 1.00", timeout=60_000)
    bars = widget.locator(".qsim-as-bars path")
    before = bars.get_attribute("d")
    widget.get_by_role("slider", name="ρ").press("ArrowRight")
    expect(widget).to_contain_text("inside 4.00")
    expect(widget.get_by_role("img")).to_have_count(1)
    assert bars.get_attribute("d") != before

    def enter(label, text):
        box = widget.get_by_label(f"{label}: any value")
        box.fill(text)
        box.press("Enter")

    enter("ρ", "0.75")
    expect(widget).to_contain_text("inside 3.00")
    press(widget, "D")
    expect(widget).to_contain_text("D: mean number inside 3.00")
    enter("states", "2.5")
    expect(widget.get_by_role("alert")).to_contain_text("whole number")
    enter("states", "7")
    expect(widget.get_by_role("img")).to_have_count(1)
    assert bars.get_attribute("d").count("M") == 7
    widget.get_by_role("slider", name="ρ").press("Home")
    expect(widget).to_contain_text("inside 1.00")
    expect(widget.get_by_label("ρ: any value")).to_have_value("0.5")
