"""The parts of a Q-scheme. Each checks its own arguments."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import inf
from numbers import Real
from typing import Literal

from ..errors import ModelError, one_of, real_number, whole_number
from ..randomness import Constant, Law


def _name(value: object, what: str) -> str:
    if not isinstance(value, str) or not value.strip():
        raise ModelError(f"{what} must be a name in quotes, such as 'K', not {value!r}.")
    return str(value)


def _time_law(value: object, what: str) -> Law:
    if isinstance(value, Real):
        value = Constant(real_number(value, what))
    if not isinstance(value, Law):
        raise ModelError(
            f"{what} must be a number or a law, such as Exponential(mean=5) or "
            f"Replay([2, 4, 2]), not {value!r:.60}."
        )
    # The normal law's far tail is always negative; only a negative draw is an error.
    if value.mean <= 0 if value.least == -inf else value.least < 0:
        raise ModelError(
            f"{what} is {value!r}, but a time cannot be negative. Use values that are 0 or more."
        )
    return value


def _count(value: object, what: str, least: int) -> int | None:
    return None if value is None or value == inf else whole_number(value, what, least)


@dataclass(frozen=True, init=False)
class Source:
    """Sends requests to the station `to`. The first comes after the first interval.

    It stops after `limit` requests, or when a `Replay` runs out. A higher `priority` wins.
    """

    name: str
    interval: Law
    to: str
    limit: int | None
    priority: int

    def __init__(
        self, name: str, interval: Law | float, to: str, limit: int | None = None, priority: int = 0
    ) -> None:
        part = f"Source {name!r}"
        self.__dict__.update(
            name=_name(name, "A source's first argument"),
            interval=_time_law(interval, f"{part}: interval"),
            to=_name(to, f"{part}: to"),
            limit=_count(limit, f"{part}: limit", 0),
            priority=whole_number(priority, f"{part}: priority", -(10**9), 10**9),
        )

    @property
    def most_requests(self) -> float:
        """How many requests it can ever send."""
        return min(self.interval.length, inf if self.limit is None else self.limit)


class ServiceBySource(dict[str, Law]):
    """A station's own copy of its laws, hashable so that the station is."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))


@dataclass(frozen=True, init=False)
class Station:
    """A queue in front of identical channels.

    `service` is a law, or maps source names to laws. `places` counts waiting places only; `None`
    is unlimited, for `channels` too. Served requests go to the station `to`, or leave.

    A request that finds no room is lost, or with `when_full="block"` stays in its channel
    upstream. With `preempt`, a request that finds every channel taken interrupts one of lower
    priority, which later finishes its service ("resume"), repeats it ("restart") or is lost
    ("drop").
    """

    name: str
    service: Law | Mapping[str, Law]
    channels: int | None
    places: int | None
    to: str | None
    when_full: Literal["lose", "block"]
    preempt: Literal["resume", "restart", "drop"] | None

    def __init__(
        self,
        name: str,
        service: Law | float | Mapping[str, Law | float],
        channels: int | None = 1,
        places: int | None = None,
        to: str | None = None,
        when_full: Literal["lose", "block"] = "lose",
        preempt: Literal["resume", "restart", "drop"] | None = None,
    ) -> None:
        part = f"Station {name!r}"
        self.__dict__["name"] = _name(name, "A station's first argument")
        one_of(when_full, f"{part}: when_full", ("lose", "block"))
        one_of(preempt, f"{part}: preempt", (None, "resume", "restart", "drop"))
        if isinstance(service, Mapping):
            service = ServiceBySource(
                (
                    _name(source, f"{part}: each key of service"),
                    _time_law(law, f"{part}: service for {source!r}"),
                )
                for source, law in service.items()
            )
        else:
            service = _time_law(service, f"{part}: service")
        self.__dict__.update(
            service=service,
            channels=_count(channels, f"{part}: channels", 1),
            places=_count(places, f"{part}: places", 0),
            to=None if to is None else _name(to, f"{part}: to"),
            when_full=when_full,
            preempt=preempt,
        )

    @property
    def laws(self) -> list[Law]:
        return [self.service] if isinstance(self.service, Law) else list(self.service.values())

    def service_for(self, source: str) -> Law:
        return self.service if isinstance(self.service, Law) else self.service[source]
