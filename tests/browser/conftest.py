import os
import re
import shutil
import subprocess
import sys

import nbformat
import pytest
from playwright.sync_api import expect, sync_playwright

from ..support import ROOT

SITE = ROOT / "_build/html"
expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome", "chrome", "msedge")
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("No Chromium or Chrome on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser):
    """A page of the static site, which must log no error and ask for nothing from outside."""
    page, faults = browser.new_page(viewport={"width": 1280, "height": 900}), []
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda line: line.type == "error" and faults.append(line.text))
    page.on("request", lambda asked: asked.url.startswith("http") and faults.append(asked.url))
    yield page
    page.close()
    assert faults == []


@pytest.fixture
def show(page, tmp_path):
    """Put a widget on a page as the site does."""

    def shown(widget):
        from ipywidgets.embed import dependency_state, embed_snippet

        saved = embed_snippet([widget], state=dependency_state(widget, drop_defaults=False))
        saved = re.sub(r"<script src=.*?</script>", "", saved, flags=re.DOTALL)
        host = (ROOT / "book/_static/widget-host.js").as_uri()
        path = tmp_path / "page.html"
        path.write_text(
            f'<meta charset="utf-8"><script src="{host}"></script><body>{saved}', "utf-8"
        )
        page.goto(path.as_uri())
        expect(page.locator(".qsim > *").first).to_be_visible()
        return page.locator(".qsim")

    return shown


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    """The address, with its token, that `python tasks.py book` prints; and the student's folder."""
    folder = tmp_path_factory.mktemp("notebooks")
    private = tmp_path_factory.mktemp("jupyter")
    folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "NUMBA_CACHE_DIR")
    command = [sys.executable, "tasks.py", "book", "--no-browser", "--port", "18888"]
    with subprocess.Popen(
        [*command, "--notebooks", folder],
        cwd=ROOT,
        env={**os.environ, **dict.fromkeys(folders, str(private))},
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            yield next(line.split()[-1] for line in process.stdout if "The book:" in line), folder
        finally:
            process.terminate()


@pytest.fixture
def live(browser, server):
    """Open a notebook in JupyterLab and run it all: one of the book's, or the given cells."""
    address, folder = server
    page = browser.new_page(viewport={"width": 1280, "height": 1000})
    page.goto(address)
    page.wait_for_url("**/book/index.html*")

    def run(name, *cells):
        if cells:
            notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
            notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
            nbformat.write(notebook, folder / name)
        page.goto(address.split("site/")[0] + f"lab/tree/{name}?reset")
        expect(page.get_by_text(re.compile(r"\| Idle"))).to_be_visible(timeout=90_000)
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.locator(".lm-Menu").get_by_text("Run All Cells", exact=True).click()
        return page

    yield run
    page.close()


def open_page(page, name):
    page.goto((SITE / f"book/{name}.html").as_uri())


def press(widget, *buttons):
    for name in buttons:
        widget.get_by_role("button", name=name, exact=True).click()


def clock(widget):
    return widget.get_by_label("Model time")
