"""A continuous-time Markov chain, given by its graph of states."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from numbers import Integral
from typing import Any, TypeVar

import numpy as np

from ..errors import ModelError, suggestion
from ..tables import Table, figure
from .birth_and_death import Floats
from .checks import SUM_TOLERANCE, chance, listed, rate
from .generators import closed_groups, evolve, group_chances, stationary
from .results import Tabulated

State = str | int
Start = State | Mapping[Any, float]
Value = TypeVar("Value")
MOST_CHAIN_STATES = 5_000
MOST_VALUES = 20_000_000  # states × times


def _state(value: object, what: str) -> State:
    if isinstance(value, Integral):
        return int(value)
    if not isinstance(value, str) or not value.strip():
        raise ModelError(f"{what} must be a name in quotes or a whole number, not {value!r:.60}.")
    return str(value)


def _unknown(state: object, known: Iterable[State]) -> str:
    names = list(known)
    if all(isinstance(name, str) for name in names):
        return f"There is no state {state!r}. {suggestion(str(state), map(str, names))}"
    return f"There is no state {state!r}. The states begin {', '.join(map(repr, names[:10]))}."


class UnknownState(ModelError, KeyError):
    """Also a KeyError, so that `in` and `get` work on a result."""

    __str__ = ModelError.__str__


@dataclass(frozen=True, repr=False, eq=False)
class _ByState(Tabulated, Mapping[State, Value]):
    by_state: Mapping[State, Value]

    def __getitem__(self, state: State) -> Value:
        if state not in self.by_state:
            raise UnknownState(_unknown(state, self.by_state))
        return self.by_state[state]

    def __iter__(self) -> Iterator[State]:
        return iter(self.by_state)

    def __len__(self) -> int:
        return len(self.by_state)


@dataclass(frozen=True, repr=False, eq=False)
class ChainProbabilities(_ByState[float]):
    """Maps each state to its probability."""

    @property
    def probabilities(self) -> tuple[float, ...]:
        return tuple(self.values())

    def tables(self) -> tuple[Table, ...]:
        rows = [(str(state), figure(p)) for state, p in self.items()]
        return (Table(("State", "Probability"), rows, text_columns=(0,)),)


@dataclass(frozen=True, repr=False, eq=False)
class ChainHistory(_ByState[Floats]):
    """Maps each state to its probabilities at `times`."""

    times: Floats

    def tables(self) -> tuple[Table, ...]:
        """The first ten states."""
        shown, more = list(self)[:10], ["…"] * (len(self) > 10)
        columns = zip(self.times, *(self[state] for state in shown), strict=True)
        rows = [(*map(figure, row), *more) for row in columns]
        return (Table(("t", *map(str, shown), *more), rows),)


class Text(str):
    """Lines that a notebook shows as they are, without quotes."""

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))


@dataclass(frozen=True, init=False, repr=False)
class MarkovChain(Tabulated):
    """`MarkovChain({("up", "down"): 0.1, ("down", "up"): 2})`: a rate for each (from, to).

    States come in the order of `states`, or else of first mention.
    """

    rates: Mapping[tuple[State, State], float]
    states: tuple[State, ...]

    def __init__(self, rates: Mapping[Any, float], states: Iterable[State] | None = None) -> None:
        if not isinstance(rates, Mapping):
            raise ModelError(
                "MarkovChain needs a rate for each (from, to), such as "
                f"{{('up', 'down'): 0.1, ('down', 'up'): 2}}, not {rates!r:.60}."
            )
        arrows = {}
        for pair, value in rates.items():
            if not isinstance(pair, tuple) or len(pair) != 2:
                raise ModelError(f"A transition must be a pair (from, to), not {pair!r:.60}.")
            origin, target = (_state(end, f"Each state of {pair!r:.60}") for end in pair)
            if origin == target:
                raise ModelError(
                    f"The transition from {origin!r} to itself changes nothing. Leave it out."
                )
            arrows[origin, target] = rate(value, f"The rate from {origin!r} to {target!r}")
        mentioned = dict.fromkeys(state for pair in arrows for state in pair)
        names = list(mentioned) if states is None else listed(states, "states", _state)
        if not 1 <= len(names) <= MOST_CHAIN_STATES:
            raise ModelError(
                f"The chain has {len(names):,} states. Give from 1 to {MOST_CHAIN_STATES:,}; "
                "birth_death takes longer chains."
            )
        known = set(names)
        if len(known) < len(names):
            raise ModelError("states names a state twice. List each one once.")
        for state in mentioned:
            if state not in known:
                raise ModelError(_unknown(state, names))
        self.__dict__.update(rates=arrows, states=tuple(names))

    @cached_property
    def _matrix(self) -> Any:
        from scipy.sparse import csr_array

        index = {state: i for i, state in enumerate(self.states)}
        origins, targets = ([index[pair[end]] for pair in self.rates] for end in (0, 1))
        values = np.array(list(self.rates.values()), dtype=float)
        matrix = csr_array((values, (origins, targets)), shape=(len(index), len(index)))
        matrix.eliminate_zeros()
        return matrix

    @property
    def generator(self) -> Floats:
        """The matrix Q of dp/dt = pQ, in the order of `states`."""
        matrix = self._matrix.toarray()
        return np.asarray(matrix - np.diag(matrix.sum(axis=1)))

    def equations(self, steady: bool = False) -> Text:
        """Kolmogorov's equations, flow in minus flow out; with `steady`, those of the limit."""
        inflow: dict[State, list[str]] = {state: [] for state in self.states}
        outflow: dict[State, list[str]] = {state: [] for state in self.states}
        for (origin, target), value in self.rates.items():
            if value:
                inflow[target].append(f"{value:g}·p[{origin}]")
                outflow[origin].append(f"{value:g}")
        lines = []
        for state, out in outflow.items():
            flow = " + ".join(inflow[state])
            if out:
                total = out[0] if len(out) == 1 else f"({' + '.join(out)})"
                flow += f"{' − ' if flow else '−'}{total}·p[{state}]"
            lines.append(f"{0 if steady else f'dp[{state}]/dt'} = {flow or 0}")
        lines.append(" + ".join(f"p[{state}]" for state in self.states) + " = 1")
        return Text("\n".join(lines))

    def at(self, time: float, *, start: Start) -> ChainProbabilities:
        """p_k(time). `start` is a state, or maps states to their probabilities at time 0."""
        times = np.array([rate(time, "time (for a list of times, use over)")])
        return self._named(evolve(self._matrix, self._start(start), times)[0])

    def over(self, times: Iterable[float], *, start: Start) -> ChainHistory:
        """p_k(t) at each of `times`, ready to plot."""
        moments = np.array(listed(times, "times", rate))
        if len(moments) * len(self.states) > MOST_VALUES:
            raise ModelError(f"States × times is over {MOST_VALUES:,}. Ask for fewer times.")
        p = evolve(self._matrix, self._start(start), moments)
        p.flags.writeable = moments.flags.writeable = False
        return ChainHistory(dict(zip(self.states, p.T, strict=True)), moments)

    def closed_groups(self) -> list[tuple[State, ...]]:
        """The groups of states that the chain never leaves once it is in them."""
        return [tuple(self.states[i] for i in group) for group in closed_groups(self._matrix)]

    def limit(self, *, start: Start | None = None) -> ChainProbabilities:
        """p_k(t) as t → ∞. `start` is needed only if the limit depends on it."""
        groups = closed_groups(self._matrix)
        initial = None if start is None else self._start(start)
        if len(groups) == 1:
            chances = np.ones(1)
        elif initial is None:
            first, second = (repr(list(group[:5])) for group in self.closed_groups()[:2])
            raise ModelError(
                f"The limit depends on the start: the chain has {len(groups)} groups of states "
                f"that it never leaves, such as those of {first} and of {second}. "
                "Call limit(start=…), or add the missing transitions."
            )
        else:
            chances = group_chances(self._matrix, groups, initial)
        p = np.zeros(len(self.states))
        for group, share in zip(groups, chances, strict=True):
            p[group] = share * (stationary(self._matrix[group][:, group]) if len(group) > 1 else 1)
        return self._named(p)

    def _start(self, start: Start) -> Floats:
        shares = dict.fromkeys(self.states, 0.0)
        given = start if isinstance(start, Mapping) else {_state(start, "start"): 1}
        for state, share in given.items():
            if state not in shares:
                raise ModelError(f"start: {_unknown(state, self.states)}")
            shares[state] = chance(share, f"start[{state!r}]")
        p = np.array(list(shares.values()))
        if abs(p.sum() - 1) > SUM_TOLERANCE:
            raise ModelError(f"The probabilities of start add up to {p.sum():.10g}. Make it 1.")
        return np.asarray(p / p.sum())

    def _named(self, p: Floats) -> ChainProbabilities:
        return ChainProbabilities(dict(zip(self.states, p.tolist(), strict=True)))

    def tables(self) -> tuple[Table, ...]:
        rows = [(str(a), str(b), figure(value)) for (a, b), value in self.rates.items()]
        return (Table(("From", "To", "Rate"), rows, text_columns=(0, 1)),)
