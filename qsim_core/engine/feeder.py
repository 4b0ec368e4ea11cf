"""Keeps the machine's number pool stocked from the random inputs."""

from collections.abc import Callable
from math import nan

import numpy as np
from numpy.typing import NDArray

from .state import NO_INPUT, NUMBER_POOL, Input, Machine

# Gives the next numbers of a random input: as many as asked for, or fewer once it runs out.
Supply = Callable[[int], NDArray[np.float64]]

FIRST_BATCH = 32
PLAIN_BATCH = 2048
COMPILED_BATCH = 32768  # outweighs the trip to Python, and still fits the processor's cache
GROWTH = 8


class Feeder:
    """Batches start small, so that a short run draws little, and grow with use."""

    def __init__(self) -> None:
        self._supplies: dict[int, Supply] = {}
        self._stretches: dict[int, tuple[int, int]] = {}  # start and length in the pool
        self._pool_used = 0

    def add(self, m: Machine, supply: Supply) -> int:
        """Give a plain machine one more input, and return its index."""
        which = len(m.inputs)
        m.inputs.append(Input())
        self._supplies[which], self._stretches[which] = supply, (0, 0)
        self._refill(m, which)
        return which

    def refill_dry(self, m: Machine) -> None:
        while (which := m.dry_input) != NO_INPUT:
            m.dry_input = m.inputs[which].next_dry
            self._refill(m, int(which))

    def _refill(self, m: Machine, which: int) -> None:
        # Outgrown stretches are not reused; together they are smaller than the last one.
        share = NUMBER_POOL // (2 * len(self._supplies))
        pool = m.numbers
        plain = isinstance(pool, list)
        start, length = self._stretches[which]
        longer = max(FIRST_BATCH, min(length * GROWTH, share))
        if 2 * length <= longer <= (PLAIN_BATCH if plain else COMPILED_BATCH):
            start, length = self._stretches[which] = self._pool_used, longer
            self._pool_used += length
            if plain:
                pool.extend([0.0] * length)

        values = self._supplies[which](length)
        batch = [nan] if len(values) == 0 else values.tolist() if plain else values
        pool[start : start + len(batch)] = batch
        stock = m.inputs[which]
        stock.cursor, stock.end = start, start + len(batch)
