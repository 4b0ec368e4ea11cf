"""The book as `python tasks.py book` serves it."""

from playwright.sync_api import expect

from .conftest import clock, press


def test_the_site_is_behind_the_token_and_links_to_notebooks(browser, server):
    address, _ = server
    assert address.startswith("http://127.0.0.1:")
    page = browser.new_page()
    lab = address.split("?")[0] + "book/labs/01-q-schemes.html"
    page.goto(lab)
    assert "/login" in page.url
    page.goto(address)
    page.wait_for_url("**/book/index.html*")
    page.goto(lab)
    link = page.get_by_role("link", name="Open this page in JupyterLab").first
    expect(link).to_have_attribute("href", "/lab/tree/labs/01-q-schemes.ipynb")
    page.close()


def test_the_lab_runs_live(live):
    page = live("labs/01-q-schemes.ipynb")
    expect(page.get_by_text("No answer yet")).to_have_count(6, timeout=120_000)
    expect(page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)

    first = page.locator(".qsim-stepper").first
    press(first, "Next", "Next")
    page.keyboard.press("ArrowLeft")
    expect(clock(first)).to_have_text("2")

    expect(page.locator(".widget-dropdown select")).to_have_value("unlimited")
    rerun = page.locator(".qsim-stepper").last
    press(rerun, "Last")
    expect(rerun.get_by_label("Event table")).not_to_contain_text("K.2")
    readout = page.locator(".widget-slider", has_text="channels").locator(".widget-readout")
    readout.fill("2")
    readout.press("Enter")
    expect(rerun.get_by_label("Event table")).to_contain_text("K.2")
    expect(clock(rerun)).to_have_text("200")


def test_a_long_run_shows_progress_until_it_is_interrupted(live):
    model = "q.Scheme(q.Source('in', 2, 'K'), q.Station('K', 1))"
    page = live("long.ipynb", f"import qsim_core as q\n{model}.run(until=1e11)")
    expect(page.locator(".qsim-toast", has_text="compiling")).to_be_visible()
    expect(page.locator(".qsim-toast", has_text="Simulating")).to_be_visible(timeout=120_000)
    page.get_by_role("button", name="Interrupt the kernel").click()
    expect(page.locator(".jp-OutputArea")).to_contain_text("KeyboardInterrupt")
    expect(page.locator(".qsim-toast")).to_have_count(0)
