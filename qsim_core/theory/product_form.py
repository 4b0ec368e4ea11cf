"""The stations of a closed network, as independent counts that are known to add up to N.

Normalising constants overflow and load-dependent mean value analysis subtracts, so neither is
used. Each station is solved alone, at a flow that puts about N requests in the network. The
convolutions then add positive numbers of ordinary size.
"""

from collections.abc import Sequence
from itertools import accumulate
from math import exp, log
from typing import NamedTuple

import numpy as np

from ..errors import ModelError
from .birth_and_death import Floats, from_ratios

# Products of two such numbers do not underflow, which would be slow.
SMALLEST_KEPT = 1e-150
MOST_WORK = 1e11  # multiplications; some tens of seconds


class _Count(NamedTuple):
    """The probabilities of first, first + 1, …; all others are negligible."""

    first: int
    p: Floats

    def up_to(self, most: int) -> Floats:
        return np.concatenate([np.zeros(self.first), self.p, np.zeros(most + 1)])[: most + 1]


def _trimmed(first: int, p: Floats) -> _Count:
    kept = np.flatnonzero(p > SMALLEST_KEPT)
    return _Count(first + int(kept[0]), p[kept[0] : kept[-1] + 1])


def marginals(
    demands: Floats, channels: Sequence[int | None], requests: int
) -> list[tuple[Floats, Floats]]:
    """For each station, the probabilities of 0, 1, … inside: over time, and as arrivals see them.

    A demand is the station's visits per cycle times its mean service.
    """
    from scipy.optimize import brentq

    k = np.arange(requests + 1, dtype=float)
    ratios = [
        demand / np.minimum(k[1:], n or requests)
        for demand, n in zip(demands / demands.max(), channels, strict=True)
    ]

    def alone(log_flow: float) -> list[Floats]:
        return [from_ratios(exp(log_flow) * ratio) for ratio in ratios]

    # Aiming between N - 1 and N makes both totals likely, and both are needed.
    def excess(log_flow: float) -> float:
        return sum(float(p @ k) for p in alone(log_flow)) - (requests - 0.5)

    log_flow = brentq(excess, -20, log(requests) + 5, xtol=0.01 / requests)
    counts = [_trimmed(0, p) for p in alone(log_flow)]
    widths = [len(count.p) for count in counts]
    if 3 * min(sum(widths) - max(widths), requests) * sum(widths) > MOST_WORK:
        raise ModelError(
            f"A network of {len(counts):,} stations with {requests:,} requests would take too long "
            "to solve. Use fewer requests or fewer stations."
        )

    def add(a: _Count, b: _Count) -> _Count:
        first = a.first + b.first
        return _trimmed(first, np.convolve(a.p, b.p)[: requests + 1 - first])

    nothing = _Count(0, np.ones(1))
    before = accumulate(counts[:-1], add, initial=nothing)
    after = list(accumulate(counts[:0:-1], add, initial=nothing))[::-1]
    results = []
    for count, left, right in zip(counts, before, after, strict=True):
        own, others = count.up_to(requests), add(left, right).up_to(requests)[::-1]
        # An arrival sees the network as it would be without that request.
        over_time, seen = own * others, np.append(own[:-1] * others[1:], 0.0)
        results.append((over_time / over_time.sum(), seen / seen.sum()))
    return results
