"""Every notebook's page on the built site, with every widget on it operated."""

import pytest
from playwright.sync_api import expect

from qsim_core.book.editions import notebooks_in

from ..support import ROOT
from .conftest import open_page, press

PAGES = [
    p.relative_to(ROOT / "book").with_suffix("").as_posix() for p in notebooks_in(ROOT / "book")
]
SAVED = "script[type='application/vnd.jupyter.widget-{}+json']"


def settings_of(control):
    """Ways to set an explorer's control: to each end, or to each choice."""
    if control.get_by_role("slider").count():
        return [lambda key=key: control.get_by_role("slider").press(key) for key in ("Home", "End")]
    if options := control.locator("option").count():
        return [
            lambda n=n: control.locator("select").select_option(index=n) for n in range(options)
        ]
    return [button.click for button in control.get_by_role("button").all()]


@pytest.mark.parametrize("name", PAGES)
def test_page(page, name):
    open_page(page, name)
    widgets = page.locator(".qsim:has(> *)")
    expect(widgets).to_have_count(page.locator(SAVED.format("view")).count())
    assert widgets.count() >= 1
    assert len(page.locator(SAVED.format("state")).text_content()) < 1_500_000
    assert page.locator("article img").count() >= 1
    expect(page.locator("article .math:not(:has(mjx-container)), mjx-merror")).to_have_count(0)

    for title in page.locator(".solution > .admonition-title").all():
        title.click()
    for widget in widgets.all():
        if widget.get_by_label("Model time").count():
            press(widget, "First")
            first = widget.inner_text()
            press(widget, "Next", "Last")
            assert widget.inner_text() != first
        for control in widget.locator(".qsim-control").all():
            views = set()
            for choose in settings_of(control):
                choose()
                views.add(widget.locator("[aria-busy]").inner_html())
            assert len(views) > 1, f"{control.inner_text()} changes nothing"

    page.set_viewport_size({"width": 375, "height": 800})
    page.wait_for_function("document.documentElement.scrollWidth <= 375", timeout=5000)
