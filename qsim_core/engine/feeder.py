"""Keeps the machine's number pool stocked from the random inputs."""

from math import nan

from .program import Supply
from .state import NUMBER_POOL, Machine

FIRST_BATCH = 32
PLAIN_BATCH = 2048
COMPILED_BATCH = 32768  # outweighs the trip to Python, and still fits the processor's cache
GROWTH = 8


class Feeder:
    """Batches start small, so that a short run draws little, and grow with use."""

    def __init__(self, supplies: list[Supply]) -> None:
        self._supplies = supplies
        self._stretches = [(0, 0)] * len(supplies)  # start and length in the pool
        self._pool_used = 0
        # Outgrown stretches are not reused; together they are smaller than the last one.
        self._share = NUMBER_POOL // (2 * max(len(supplies), 1))

    def refill(self, m: Machine, which: int) -> None:
        pool = m.numbers
        plain = isinstance(pool, list)
        start, length = self._stretches[which]
        longer = min(max(FIRST_BATCH, length * GROWTH), self._share)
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
