"""A model written as a function that makes stations and starts processes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from inspect import isgeneratorfunction, signature
from typing import Any

from ..engine.hosting import HostedMachine
from ..errors import ModelError
from ..schemes import Run, Runnable
from ..schemes.figures import OwnFigures
from ..schemes.outline import Outline, Place
from ..schemes.run import Settings
from ..schemes.timescale import TimeScale
from ..schemes.workload import End
from .deadlock import check_no_deadlock
from .host import Host
from .lint import check_calls
from .simulation import Simulation

# A process's times are not known beforehand. In these units decimals of up to six places are
# whole numbers, and so are thirds, sevenths, minutes and seconds, so their sums tie as on paper.
SCALE = TimeScale(63_000_000.0)


@dataclass(frozen=True, repr=False)
class Model(Runnable):
    """`@q.Model` above `def shop(sim, …)`. The function is called afresh for each run.

    `shop(repairers=4)` gives the model with that parameter set.
    """

    setup: Callable[..., None]
    parameters: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not callable(self.setup) or isgeneratorfunction(self.setup):
            raise ModelError(
                "Model needs a function of sim with no yield of its own. Define the processes "
                "inside it, and start them with sim.source, sim.arrive or sim.start."
            )
        self._bind(signature(self.setup).bind_partial, self.parameters)
        check_calls(self.setup)

    def __call__(self, *values: Any, **parameters: Any) -> "Model":
        names = list(signature(self.setup).parameters)[1:]
        self._bind(signature(self.setup).bind_partial, parameters, *values)
        return Model(
            self.setup, {**self.parameters, **dict(zip(names, values, strict=False)), **parameters}
        )

    def __repr__(self) -> str:
        given = ", ".join(f"{name}={value!r}" for name, value in self.parameters.items())
        return f"<Model {getattr(self.setup, '__name__', 'function')}({given})>"

    def _bind(self, bind: Callable[..., Any], parameters: Mapping[str, Any], *values: Any) -> None:
        try:
            bind(None, *values, **parameters)
        except TypeError as error:
            raise ModelError(
                f"{self!r}: {error}. The function takes sim first; set its other parameters by "
                "calling the model, as in shop(channels=2).run(…)."
            ) from None

    def _begin(self, settings: Settings) -> Run:
        self._bind(signature(self.setup).bind, self.parameters)
        return _ProcessRun(self, settings)


class _ProcessRun(Run):
    def __init__(self, model: Model, settings: Settings) -> None:
        if settings.form == "compiled":
            raise ModelError("Python processes always run in the plain form. Leave form out.")
        machine = HostedMachine(hosted=True)
        super().__init__(machine, SCALE, replace(settings, form="plain"))
        self._host = host = Host(machine, self.builder, self.driver.attend)
        self._sim = sim = Simulation(host, self.builder, settings.records)
        self.sources, self.causes = sim.sources, host.causes
        self._outline: tuple[object, Outline] | None = None
        model.setup(sim, **model.parameters)
        if host.unyielded:
            raise ModelError(f"{host.unyielded[0]!r} works only inside a process, after yield.")
        if not host.classes:
            raise ModelError(f"{model!r} starts nothing. Call sim.source, sim.arrive or sim.start.")
        sim.finish_setup()
        self.driver.begin()

    @property
    def outline(self) -> Outline:
        """Processes may add classes and channels as they run."""
        resources, classes = self._sim.stations.values(), self._host.classes
        state = len(classes), [resource.server.most_channels for resource in resources]
        if self._outline is None or self._outline[0] != state:
            places = tuple(
                Place.of(r.station)._replace(channels=r.station.channels and r.server.most_channels)  # type: ignore[arg-type]
                for r in resources
            )
            self._outline = state, Outline(tuple(classes), places, ())
        return self._outline[1]

    def aim_at(self, end: End, check: bool = True) -> None:
        super().aim_at(end, check)
        self.driver.machine.stopped |= self._host.halted

    def check_ending(self) -> None:
        # Not sooner: until then another process might have broken a deadlock up.
        check_no_deadlock(self._host)

    def _check_it_stops(self, end: End) -> None:
        if not (self._host.stop_conditions or self._host.halted):
            super()._check_it_stops(end)

    def _might_never_drain(self) -> str | None:
        if self._host.stop_conditions:
            return None
        return f"{self._host.last_running!r} goes on and on"

    def _own_figures(self) -> OwnFigures:
        return self._host.books.reading(self.now)

    def _own_losses(self, source: int) -> Mapping[str, int]:
        return self._host.own_losses.get(source, {})

    def _area_inside(self) -> float:
        area = self._host.exits_less_arrivals + self.driver.machine.inside * self.now
        return self.scale.to_model(area)

    def _not_requests(self) -> set[int]:
        return self._host.background
