"""One run of a scheme, which can be stepped, paused and read at any time."""

from functools import partial
from math import inf

from ..engine.driver import Driver
from ..engine.forms import Form
from ..errors import ModelError, positive_number, real_number
from ..randomness.streams import checked_seed
from .network import Network
from .results import Result, read_result
from .translate import explain_fault, translate
from .workload import check_it_stops, expected_requests


def checked_until(until: float | None) -> float:
    return inf if until is None or until == inf else real_number(until, "until", least=0)


class Run:
    """Made by `Scheme.start`. Pausing and reading never change what happens next."""

    def __init__(
        self,
        network: Network,
        seed: int | None,
        warmup: float,
        step: float | None,
        form: Form | None,
        tracing: bool = False,
    ) -> None:
        self.seed = checked_seed(seed)
        self.network = network
        self.fixed_step = None if step is None else positive_number(step, "step")
        self.warmup = real_number(warmup, "warmup", least=0)
        self.scale = network.time_scale(self.fixed_step)
        program = translate(network, self.scale, self.seed)
        program.step = self.scale.to_engine(self.fixed_step or 0.0)
        program.reset_at = self.scale.to_engine(self.warmup)
        self.driver = Driver(program, partial(explain_fault, network, self.scale), form, tracing)
        # The engine's clock rests on its last event, even when the run was advanced further.
        self._advanced_to = 0.0

    def __repr__(self) -> str:
        return f"<Run at t = {self.time:.12g}>"

    @property
    def now(self) -> float:
        """The clock, in the engine's units."""
        return max(float(self.driver.machine.clock), self._advanced_to)

    @property
    def time(self) -> float:
        """The clock, in model time."""
        return self.scale.to_model(self.now)

    @property
    def form(self) -> Form:
        """The form of the engine that the run is using now."""
        return self.driver.form

    @property
    def drained(self) -> bool:
        """Whether no event is pending."""
        self.driver.finish_moment()
        return not self.driver.machine.future_count

    def peek(self) -> float:
        """The time that `step` would move to; infinity if nothing is left to happen."""
        return inf if self.drained else self.scale.to_model(self.driver.next_moment())

    def step(self) -> bool:
        """Move the clock once, and handle every event of that moment: one row of the table.

        Returns False, and does nothing, if nothing is left to happen.
        """
        if self.drained:
            return False
        self.move_to(self.driver.next_moment())
        return True

    def advance(self, until: float | None = None) -> None:
        """Run to the model time `until`, events at it included; with None, until it drains."""
        end = checked_until(until)
        horizon = self.scale.to_engine(end)
        if horizon < self.now and end != self.time:
            raise ModelError(
                f"The run is already at t = {self.time:.12g} and cannot go back to {end:.12g}. "
                "until is a time on the clock, not a duration."
            )
        check_it_stops(self.network, end, self.fixed_step)
        self.move_to(max(horizon, self.now))

    def move_to(self, horizon: float) -> None:
        """As `advance`, unchecked and in the engine's units."""
        self.driver.advance(horizon, partial(self._share_done, self.now, horizon))
        if horizon < inf:
            self._advanced_to = horizon

    def result(self) -> Result:
        """The statistics up to now."""
        self.driver.finish_moment()
        return read_result(self.network, self.driver.machine, self.scale, self.now, self.seed)

    def _share_done(self, start: float, horizon: float) -> float:
        by_clock = (self.now - start) / (horizon - start) if horizon > start else 0.0
        end = self.scale.to_model(horizon)
        if any(source.most_requests == inf for source in self.network.sources):
            return by_clock
        # Limited sources may dry up long before the horizon.
        expected = sum(expected_requests(source, end) for source in self.network.sources)
        m = self.driver.machine
        return max(by_clock, int(m.born - m.inside) / max(expected, 1))
