"""Numbers a station's channels for a trace. The engine has no need to tell them apart."""

from heapq import heapify, heappop, heappush
from itertools import count

from .event_table import SHOWN_CHANNELS
from .trace import Service


class Channels:
    """Follows the log. Services are known by the engine's transaction."""

    def __init__(self) -> None:
        self.by_channel: dict[int, Service] = {}
        self._held: dict[int, list[int]] = {}
        self._free: list[int] = []
        self._just_left: list[int] = []
        self._ends: list[tuple[float, int, int, Service]] = []
        self._serial = count()

    def __contains__(self, transaction: int) -> bool:
        return transaction in self._held

    def take(self, transaction: int, service: Service, units: int) -> int:
        """Start a service in the lowest free channels, and return the first."""
        channels = self._held[transaction] = []
        for _ in range(min(units, SHOWN_CHANNELS)):
            channels.append(heappop(self._free) if self._free else len(self.by_channel) + 1)
            self.by_channel[channels[-1]] = service
        self.set_due(transaction, service.due)
        return channels[0]

    def set_due(self, transaction: int, due: float | None) -> None:
        channels = self._held[transaction]
        service = self.by_channel[channels[0]]._replace(due=due, serial=next(self._serial))
        self.by_channel.update(dict.fromkeys(channels, service))
        if due is not None:
            heappush(self._ends, (due, service.serial, channels[0], service))

    def leave(self, transaction: int) -> int:
        self._just_left = self._held.pop(transaction)
        for channel in self._just_left:
            del self.by_channel[channel]
            heappush(self._free, channel)
        return self._just_left[0]

    def block(self, transaction: int, request: int) -> int:
        """Put back the request that has just finished."""
        (channel,) = self._held[transaction] = self._just_left
        self._free.remove(channel)
        heapify(self._free)
        self.by_channel[channel] = Service(request, "blocked", None, 0)
        return channel

    def nearest(self) -> Service | None:
        while self._ends:
            _, _, channel, service = self._ends[0]
            if self.by_channel.get(channel) is service:
                return service
            heappop(self._ends)
        return None
