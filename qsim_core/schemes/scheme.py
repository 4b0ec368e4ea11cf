"""A Q-scheme: an immutable description that can be run any number of times."""

from dataclasses import dataclass, field

from ..engine.forms import Form
from ..errors import ModelError, real_number
from .network import Network
from .parts import Source, Station
from .recorder import record
from .results import Result
from .run import Run, checked_until
from .trace import Trace


def _check_warmup(warmup: float, until: float | None) -> None:
    if real_number(warmup, "warmup", least=0) >= checked_until(until) and warmup > 0:
        raise ModelError(
            f"warmup={warmup} leaves nothing to measure before until={until}. "
            "until includes the warm-up, so make it larger."
        )


@dataclass(frozen=True, init=False, repr=False)
class Scheme:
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

    def run(
        self,
        until: float | None = None,
        seed: int | None = None,
        warmup: float = 0,
        step: float | None = None,
        *,
        form: Form | None = None,
    ) -> Result:
        """Simulate and return the statistics.

        until: the model time to stop at, warm-up included. Events at `until` happen. With None,
            limited sources run until the system drains.
        seed: the same seed gives the same run. With None a fresh one is drawn: `result.seed`.
        warmup: statistics are kept from this time on.
        step: selects the fixed-step clock (Δt), which notices an event at the first tick at or
            after it. With None the clock jumps from event to event (δz).
        form: "plain" or "compiled" forces a form of the engine. The results are the same.
        """
        _check_warmup(warmup, until)
        run = self.start(seed, warmup, step, form=form)
        run.advance(until)
        return run.result()

    def start(
        self,
        seed: int | None = None,
        warmup: float = 0,
        step: float | None = None,
        *,
        form: Form | None = None,
    ) -> Run:
        """A run at time 0, to move on with `step()` or `advance(until)`. Arguments as in `run`."""
        return Run(self.network, seed, warmup, step, form)

    def trace(
        self,
        until: float | None = None,
        seed: int | None = None,
        warmup: float = 0,
        step: float | None = None,
        *,
        form: Form | None = None,
    ) -> Trace:
        """As `run`, keeping every row of the event table. A notebook shows it as a stepper."""
        _check_warmup(warmup, until)
        run = Run(self.network, seed, warmup, step, form, tracing=True)
        return record(run, checked_until(until))
