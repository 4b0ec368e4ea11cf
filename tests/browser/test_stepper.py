"""The stepper on the built site, opened from disk."""

import pytest
from playwright.sync_api import expect

import qsim_core as q
from examples.standby_channel import trunk

from ..generated import with_features
from ..support import one_station
from .conftest import clock, open_page, press


@pytest.fixture
def steppers(page):
    open_page(page, "labs/01-q-schemes")
    expect(page.get_by_label("Model time")).to_have_count(6)
    return page.locator(".qsim-stepper")


def test_buttons_move_the_clock(steppers):
    for button, time in [("Next", 2), ("Next", 5), ("Back", 2), ("Last", 15), ("First", 0)]:
        press(steppers.first, button)
        expect(clock(steppers.first)).to_have_text(str(time))


def test_play_keys_and_scrubber(page, steppers):
    stepper = steppers.first
    stepper.get_by_role("slider").fill("4")
    expect(clock(stepper)).to_have_text("8")
    page.keyboard.press("ArrowLeft")
    expect(clock(stepper)).to_have_text("6")
    page.keyboard.press("ArrowRight")
    expect(clock(stepper)).to_have_text("8")
    press(stepper, "Play")
    expect(clock(stepper)).to_have_text("15")


def test_every_view_shows_the_tie(steppers):
    stepper = steppers.first
    press(stepper, "Last", "Back")
    rows = stepper.get_by_role("table", name="Event table").locator("tbody tr")
    expect(rows).to_have_count(6)
    assert rows.last.locator("td").all_inner_texts()[:6] == ["11", "5", "1", "4", "True", "4"]
    expect(stepper.locator(".qsim-story")).to_contain_text("K finishes serving #2")
    expect(stepper.locator(".qsim-pending .qsim-current").first).to_contain_text("#3 in K")
    expect(stepper.get_by_label("Q-scheme. K: 1 waiting, 1 in service")).to_be_visible()
    expect(stepper.get_by_label("Timing diagram up to t = 11")).to_be_visible()
    expect(stepper.get_by_role("row", name="Utilisation")).to_contain_text("0.7273")


def test_two_steppers_are_independent_also_after_a_reload(page, steppers):
    for _ in range(2):
        press(steppers.nth(0), "Next", "Next")
        press(steppers.nth(1), "Next")
        expect(clock(steppers.nth(0))).to_have_text("5")
        expect(clock(steppers.nth(1))).to_have_text("4")
        page.reload()


def test_predicting_a_row(steppers):
    stepper = steppers.first
    stepper.get_by_label("Predict the next row").check()
    for row, verdict in [("2 4 0 3 True 13", "Right."), ("5 1 0 0 False 10", "fictitious time")]:
        for field, value in zip(
            stepper.locator("form label > [aria-label]").all(), row.split(), strict=True
        ):
            (field.select_option if value.isalpha() else field.fill)(value)
        press(stepper, "Check")
        expect(stepper.locator(".qsim-verdict")).to_contain_text(verdict)


def test_solutions_are_collapsed(page, steppers):
    solution = page.get_by_text("Requests arrive at 1, 3, 4 and 9")
    box = page.locator(".solution").first
    assert box.bounding_box()["height"] < 80
    box.locator(".admonition-title").click()
    expect(solution).to_be_visible()


def test_a_phone_needs_no_sideways_scroll(page, steppers):
    page.set_viewport_size({"width": 375, "height": 800})
    page.wait_for_function("document.documentElement.scrollWidth <= 375")
    assert steppers.first.bounding_box()["width"] <= 375


def test_a_long_trace_draws_no_more_than_a_short_one(show):
    queue = one_station(q.Exponential(mean=1), q.Exponential(mean=0.9), limit=2500)
    stepper, sizes = show(queue.trace(seed=1).stepper()), []
    for row in ("200", "5000"):
        stepper.get_by_role("slider").fill(row)
        expect(stepper).to_contain_text(f"step {row} of 5000")
        sizes.append(stepper.locator("*").count())
    assert sizes[1] < 1.2 * sizes[0]


def test_names_stay_text(page, show):
    name = "</script><img src=x onerror=alert(1)>"
    stepper = show(q.Scheme(q.Source("in", 1, name), q.Station(name, 2)).trace(until=5).stepper())
    press(stepper, "Next")
    expect(stepper.locator(".qsim-story")).to_contain_text(name)
    expect(page.locator("img")).to_have_count(0)


STEP_THROUGH = """async (stepper, steps) => {
  let seen = "";
  while (steps--) {
    stepper.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
    await null;
    seen += stepper.innerHTML;
  }
  return seen;
}"""


@q.Model
def store(sim):
    stock = sim.level("stock", 1)

    def keeper():
        while True:
            yield 2
            stock.value -= 0.75
            sim.count("sales")

    sim.start(keeper())


@pytest.mark.parametrize("width", [1280, 375])
@pytest.mark.parametrize(
    ("model", "until", "shown"),
    [
        (with_features("rework", "time-out and retry", "breakdowns"), 40, ["time-out", "broken"]),
        (with_features("schedule", "overflow"), 20, ["off duty", "Change of shift, B"]),
        (trunk, 240, ["standby ready", "End of a wait, outage", "interrupted"]),
        (store, 9, ["stock", "-0.5", "sales"]),
    ],
    ids=["loops", "shifts", "processes", "no station"],
)
def test_any_model_steps_to_its_end(page, show, width, model, until, shown):
    page.set_viewport_size({"width": width, "height": 900})
    trace = model.trace(until=until, seed=1)
    stepper, last = show(trace.stepper(predict=True)), len(trace.rows) - 1
    seen = stepper.evaluate(STEP_THROUGH, last)
    expect(stepper).to_contain_text(f"step {last} of {last}")
    assert [word for word in shown if word not in seen] == []
    assert [word for word in ("undefined", "NaN", "null") if word in seen] == []
    expect(stepper.locator(".qsim-link")).to_have_count(len({n[:3] for n in trace.outline.links}))
    assert page.evaluate("document.documentElement.scrollWidth") <= width
