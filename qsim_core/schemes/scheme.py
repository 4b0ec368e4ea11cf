"""A Q-scheme: an immutable description that can be run any number of times."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from ..engine.state import Machine
from .loads import known_loads
from .network import Network
from .outline import Outline
from .parts import Source, Station
from .run import Run, Settings
from .runnable import Runnable
from .translate import translate
from .workload import End, check_routes_stop

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True, init=False, repr=False)
class Scheme(Runnable):
    """Sources and stations, connected by name. Raises ModelError if they do not fit together."""

    parts: tuple[Source | Station, ...]
    network: Network = field(compare=False)

    def __init__(self, *parts: Source | Station) -> None:
        self.__dict__.update(parts=parts, network=Network(parts))

    def __repr__(self) -> str:
        return "Scheme(\n" + "".join(f"    {part!r},\n" for part in self.parts) + ")"

    @property
    def sources(self) -> dict[str, Source]:
        return {source.name: source for source in self.network.sources}

    @property
    def stations(self) -> dict[str, Station]:
        return {station.name: station for station in self.network.stations}

    @property
    def outline(self) -> Outline:
        return self.network.outline

    def draw(self, *, russian: bool = False, captions: bool = True) -> "Figure":
        """The scheme in the course's notation, as a matplotlib figure.

        russian: the letters И, Н, К and Russian words. captions: names, laws and rules.
        """
        # Imported here because views depend on schemes, and a run needs no matplotlib.
        from ..plots import scheme_figure

        return scheme_figure(self.outline, russian, captions)

    @cached_property
    def _loads(self) -> Mapping[str, float]:
        return known_loads(self.network)

    def _begin(self, settings: Settings) -> Run:
        return _SchemeRun(self, settings)


class _SchemeRun(Run):
    def __init__(self, scheme: Scheme, settings: Settings) -> None:
        self._scheme, self.sources = scheme, scheme.network.sources
        super().__init__(Machine(), scheme.network.time_scale(settings.step), settings)
        translate(scheme.network, self.builder)
        self.driver.begin()

    @property
    def outline(self) -> Outline:
        return self._scheme.outline

    def _known_loads(self) -> Mapping[str, float]:
        return self._scheme._loads

    def _check_it_stops(self, end: End) -> None:
        super()._check_it_stops(end)
        check_routes_stop(self._scheme.network, end)

    def _might_never_drain(self) -> str | None:
        for station, server in zip(
            self._scheme.network.stations, self.driver.machine.servers, strict=False
        ):
            if server.varies and server.queue.content + server.occupied.content:
                return f"station {station.name!r} never works long enough to finish a service"
        return "requests keep going round a loop" if self.outline.back_links else None
