"""Independent random streams, all derived from one seed."""

import hashlib
import json
import secrets

import numpy as np

from ..errors import whole_number


def checked_seed(seed: int | None) -> int:
    """The given seed, or a fresh one that a spreadsheet can hold without rounding it."""
    if seed is None:
        return secrets.randbits(48)
    return whole_number(seed, "seed", 0, 2**128)


def stream(seed: int, *name: str) -> "np.random.Generator":
    """The stream of the input called `name`. It depends on nothing else in the model."""
    digest = hashlib.sha256(json.dumps(name).encode()).digest()
    key = np.frombuffer(digest, "<u4", count=4).tolist()
    return np.random.Generator(np.random.PCG64(np.random.SeedSequence(seed, spawn_key=key)))


def replication_seeds(seed: int, count: int) -> list[int]:
    """One seed per replication. Asking for more leaves the first ones as they were."""
    states = np.random.SeedSequence(seed).generate_state(count, np.uint64)
    return [int(state) for state in states]
