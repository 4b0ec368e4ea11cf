"""The numerical work on a Markov chain. `rates` is a SciPy sparse matrix with an empty diagonal."""

from itertools import groupby
from math import ceil, isclose, log2, sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import ModelError
from .birth_and_death import Floats, from_ratios

Indices = NDArray[np.intp]
MOST_WORK = 2e10  # in multiplications by a sparse matrix's entry; some tens of seconds


def closed_groups(rates: Any) -> list[Indices]:
    """The groups of states that reach each other and nothing else, by their first state."""
    from scipy.sparse.csgraph import connected_components

    count, group = connected_components(rates, connection="strong")
    origins, targets = rates.nonzero()
    leaky = set(group[origins[group[origins] != group[targets]]].tolist())
    closed = [np.flatnonzero(group == label) for label in range(count) if label not in leaky]
    return sorted(closed, key=lambda states: int(states[0]))


def stationary(rates: Any) -> Floats:
    """The limit within one closed group, by Grassmann–Taksar–Heyman elimination.

    It never subtracts, so rates that differ by many orders of magnitude lose no digits.
    """
    from scipy.sparse.csgraph import reverse_cuthill_mckee

    # Neighbours are numbered close together, which keeps each elimination to a narrow band.
    order = reverse_cuthill_mckee(rates)
    a = rates[order][:, order].toarray()
    down = np.ones(len(a))
    for k in range(len(a) - 1, 0, -1):
        down[k] = max(a[k, :k].sum(), np.finfo(float).tiny)
        top, left = np.argmax(a[:k, k] > 0), np.argmax(a[k, :k] > 0)
        a[top:k, left:k] += np.outer(a[top:k, k], a[k, left:k] / down[k])
    logs = np.zeros(len(a))
    for k in range(1, len(a)):
        feeders = np.flatnonzero(a[:k, k])
        logs[k] = np.logaddexp.reduce(logs[feeders] + np.log(a[feeders, k])) - np.log(down[k])
    p = np.empty(len(a))
    p[order] = np.exp(logs - logs.max())
    return np.asarray(p / p.sum())


def group_chances(rates: Any, groups: list[Indices], start: Floats) -> Floats:
    """The chance of ending in each closed group."""
    from scipy.sparse import diags_array
    from scipy.sparse.linalg import spsolve

    passing = np.setdiff1d(np.arange(len(start)), np.concatenate(groups))
    reached = start
    if len(passing):
        exits = rates[passing]
        outflow = diags_array(exits.sum(axis=1)) - exits[:, passing]
        reached = start + np.atleast_1d(spsolve(outflow.T.tocsr(), start[passing])) @ exits
    chances = np.array([reached[group].sum() for group in groups])
    return np.asarray(chances / chances.sum())


def evolve(rates: Any, start: Floats, times: Floats) -> Floats:
    """The probabilities at each of `times`, a row for each."""
    from scipy.sparse import diags_array

    leaving = rates.sum(axis=1)
    pace = float(leaving.max()) or 1.0
    # The same chain, seen as jumps at a steady pace, some of which go nowhere.
    jump = (rates / pace + diags_array(1 - leaving / pace)).T.tocsr()
    moments, position = np.unique(times, return_inverse=True)
    # Gaps that differ only by rounding are made equal, so that an even grid needs one matrix.
    gaps = (pace * np.diff(moments, prepend=0.0)).tolist()
    for i in range(1, len(gaps)):
        if isclose(gaps[i], gaps[i - 1], rel_tol=1e-10):
            gaps[i] = gaps[i - 1]

    by_jumps = sum(map(_most_jumps, gaps)) * (jump.nnz + 10_000.0)
    products = sum(_halvings(gap) + 8 for gap, _ in groupby(gaps))
    by_squares = products * (len(start) ** 3 / 20 + 10_000) + len(gaps) * len(start) ** 2
    if min(by_jumps, by_squares) > MOST_WORK:
        raise ModelError(
            f"Following {len(start):,} states to t = {moments[-1]:g} at {len(gaps):,} times would "
            "take too long. Ask for earlier or fewer times, or use limit()."
        )
    rows = [start]
    for gap, repeats in groupby(gaps):
        step = _by_squares(jump, gap) if by_squares < by_jumps else None
        for _ in repeats:
            rows.append(_by_jumps(jump, rows[-1], gap) if step is None else step @ rows[-1])
    return np.array(rows[1:])[position]


def _most_jumps(mean: float) -> int:
    return ceil(mean + 9 * sqrt(mean) + 15)


def _halvings(mean: float) -> int:
    return ceil(log2(max(mean, 1)))


def _by_jumps(jump: Any, p: Floats, mean: float) -> Floats:
    """Uniformisation: the number of jumps has the Poisson law."""
    total = np.zeros_like(p)
    for weight in from_ratios(mean / np.arange(1.0, _most_jumps(mean))):
        total += weight * p
        p = jump @ p
    return np.asarray(total / total.sum())


def _by_squares(jump: Any, mean: float) -> Floats:
    """The matrix of a short step, doubled again and again. Its sums are kept from drifting."""
    from scipy.linalg import expm

    halvings = _halvings(mean)
    step = np.maximum(expm((jump.toarray() - np.eye(jump.shape[0])) * (mean / 2.0**halvings)), 0)
    for _ in range(halvings):
        step = step @ step
        step /= step.sum(axis=0)
    return np.asarray(step)
