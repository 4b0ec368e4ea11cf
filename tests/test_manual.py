"""The manual's complete examples run."""

import re

import pytest

from .support import ROOT


@pytest.mark.parametrize("page", ["README.md", "docs/processes.md"])
def test_examples_run(page):
    names = {}
    for code in re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL):
        exec(code, names)
    model = names.get("lab") or names["garage"]
    assert model.run(until=15, seed=1).time == 15
