"""The choice of form, notices, Ctrl-C and memory. Most need a process of their own."""

import os
import sys
from dataclasses import fields, is_dataclass

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient

import qsim_core as q
from qsim_core.engine import state

from .support import python

QUEUE = """
        import sys, qsim_core as q
        source = q.Source("in", q.Exponential(mean=2), "K")
        queue = q.Scheme(source, q.Station("K", q.Exponential(mean=1)))
"""
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and rusage")


def test_a_small_model_loads_no_heavy_library():
    loaded = python(f"""{QUEUE}
        queue.run(until=1000), str(queue.trace(until=100)), q.replicate(queue, 20, until=100)
        print(*sys.modules)
    """).stdout.split()
    assert not {"numba", "scipy", "pandas", "matplotlib", "ipywidgets"} & set(loaded)


def test_a_long_run_compiles_once_and_says_so(tmp_path):
    code = f"""{QUEUE}
        run = queue.start(seed=1)
        run.advance(3e6)
        print(run.form, run.result().served)
    """
    environment = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path)}
    first, second = python(code, env=environment), python(code, env=environment)
    assert first.stderr.count("compiling") == 1
    assert second.stderr == ""
    assert first.stdout == second.stdout
    assert first.stdout.startswith("compiled")


def test_a_notebook_stores_no_notice_or_progress(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    code = f"if True:{QUEUE}        q.progress.QUIET_SECONDS = 0; result = queue.run(until=3e6)"
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
    NotebookClient(notebook).execute()
    assert notebook.cells[0].outputs == []
    assert "compiling" in str(notebook.metadata.widgets)
    assert "Simulating" in str(notebook.metadata.widgets)


@posix_only
@pytest.mark.parametrize("form", ["plain", "compiled"])
def test_ctrl_c_stops_a_run_that_can_then_go_on(form):
    printed = python(
        f"""{QUEUE}
        import os, signal, threading
        signal.signal(signal.SIGINT, signal.default_int_handler)
        run = queue.start(seed=1, form="{form}")
        threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
        try:
            run.advance(1e11)
        except KeyboardInterrupt:
            end = int(run.time) + 50
            run.advance(end)
            print(run.result() == queue.run(end, seed=1))
        """,
        timeout=120,
    )
    assert printed.stdout == "True\n"


@posix_only
def test_memory_does_not_grow_with_the_run():
    printed = python(f"""{QUEUE}
        import resource
        for lengths in ([2e5], [2e7], [2e3] * 100):
            for until in lengths:
                queue.run(until, form="compiled")
            print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
    """)
    short, *later = map(int, printed.stdout.split())
    assert max(later) < 1.1 * short


def test_cancelled_events_do_not_pile_up():
    run = q.Scheme(
        q.Source("low", q.Replay([0]), "K"),
        q.Source("high", 2, "K", priority=1),
        q.Station("K", {"low": 1e6, "high": 1}, preempt="resume"),
    ).start(form="plain")
    run.advance(5000)
    assert run.result().stations["K"].preemptions == 2500
    assert len(run.driver.machine.future) < 30


def test_no_state_field_is_hidden_by_an_attribute_of_numpy_records():
    classes = [value for value in vars(state).values() if is_dataclass(value)]
    assert not {field.name for cls in classes for field in fields(cls)} & set(dir(np.record))
