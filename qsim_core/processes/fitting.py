"""Finds the first waiting claim that fits, without walking a long queue of larger ones."""

from collections import defaultdict
from heapq import heapify, heappop, heappush
from itertools import count
from typing import Any

from ..engine.shortest import sort_key
from ..engine.state import LIFO, NOBODY, SHORTEST, Server, Transaction

Entry = tuple[Any, int, int, Transaction]  # its place in the queue, a stamp, its index


class QueueBySize:
    """A heap for each size of claim, in the queue's order. Those who left are dropped lazily."""

    def __init__(self, server: Server) -> None:
        self._server = server
        self._heaps: dict[int, list[Entry]] = defaultdict(list)
        self._stamps: dict[int, int] = {}
        self._serial = count(1)

    def add(self, index: int, transaction: Transaction, at_tail: bool = False) -> None:
        stamp = self._stamps[index] = next(self._serial)
        ahead = not at_tail and (transaction.preempted or self._server.discipline == LIFO)
        place: Any = -transaction.priority, -stamp if ahead else stamp
        if self._server.discipline == SHORTEST:
            place = sort_key(transaction)
        heap = self._heaps[transaction.units]
        heappush(heap, (place, stamp, index, transaction))
        if len(heap) > 2 * self._server.queue.content + 16:
            heap[:] = filter(self._still_waits, heap)
            heapify(heap)

    def _still_waits(self, entry: Entry) -> bool:
        return entry[3].queued and self._stamps[entry[2]] == entry[1]

    def first_fit(self, free: int) -> int:
        heads = []
        for size in [size for size in self._heaps if size <= free]:
            heap = self._heaps[size]
            while heap and not self._still_waits(heap[0]):
                heappop(heap)
            if heap:
                heads.append(heap[0])
            else:
                del self._heaps[size]
        return min(heads)[2] if heads else NOBODY
