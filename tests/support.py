import json
import subprocess
import sys
import textwrap
from dataclasses import asdict
from itertools import pairwise
from pathlib import Path

import numpy as np

import qsim_core as q

ROOT = Path(__file__).parent.parent
REFERENCE = json.loads((ROOT / "tests/reference.json").read_text(encoding="utf-8"))


def at(*times):
    """The intervals that give arrivals at these times."""
    return q.Replay([later - earlier for earlier, later in pairwise([0, *times])])


def one_station(interval, service, limit=None, **rules):
    return q.Scheme(q.Source("in", interval, "K", limit), q.Station("K", service, **rules))


def times_of(kind, trace):
    """{request: time} of the last event of this kind for each request."""
    return {e.request: row.time for row in trace.rows for e in row.events if e.kind == kind}


def everything(result):
    """Every figure of a result, to the last bit. As text, so that nan equals nan."""
    return repr(asdict(result))


def assert_agrees(values, exact, its_error=0.0):
    """Independent values have the mean `exact`, within four standard errors."""
    error = np.hypot(np.std(values, ddof=1) / np.sqrt(len(values)), its_error)
    assert abs(np.mean(values) - exact) <= 4 * error + 1e-12, (np.mean(values), exact, error)


def python(code, **options):
    """Run code in a fresh process."""
    command = [sys.executable, "-c", textwrap.dedent(code)]
    done = subprocess.run(command, capture_output=True, text=True, cwd=ROOT, **options)
    assert done.returncode == 0, done.stderr
    return done
