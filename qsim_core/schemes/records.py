"""Tables of single requests and their visits, read off the engine's log."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ..engine import log
from .traffic import CAUSES

if TYPE_CHECKING:
    from pandas import DataFrame

MAX_LOG_ENTRIES = 50_000_000

STATES = {
    "wait": [log.QUEUED, log.PATIENCE_DRAWN],
    "service": [log.STARTED, log.RESUMED],
    "blocked": [log.BLOCKED],
}
OUTCOMES = {
    log.FINISHED: "served",
    log.UNBLOCKED: "served",
    log.WITHDRAWN: "withdrawn",
    **dict(enumerate(CAUSES, log.REFUSED)),
}


@dataclass(frozen=True, eq=False, repr=False)
class Records:
    """The log of a run from time 0, warm-up included, and the names behind its codes."""

    parts: tuple[np.ndarray, ...]
    end: float
    units: float
    sources: tuple[str, ...]
    stations: tuple[str, ...]
    causes: tuple[str, ...]

    def visits(self) -> "DataFrame":
        import pandas as pd

        entries = np.concatenate(self.parts).view(np.ndarray)
        entries = entries[(entries["kind"] >= log.ENTERED) & (entries["kind"] < log.SHIFT_DRAWN)]
        # A transaction makes one visit at a time, so this puts each visit's entries together.
        order = np.argsort(entries["transaction"], kind="stable")
        kind, time = entries["kind"][order], entries["time"][order]
        first = np.flatnonzero(kind == log.ENTERED)
        last = np.append(first[1:], len(kind))[: len(first)] - 1
        following = np.roll(time, -1)
        following[last] = self.end
        is_over = np.isin(kind[last], list(OUTCOMES))
        opening = entries[order[first]]
        starts = np.where(kind == log.STARTED, time, np.nan)
        table = pd.DataFrame(
            {
                "request": opening["number"],
                "source": np.array(self.sources, object)[opening["source"]],
                "station": np.array(self.stations, object)[opening["entity"]],
                "entered": time[first] / self.units,
                "started": np.fmin.reduceat(starts, first) / self.units,
                "left": np.where(is_over, time[last], np.nan) / self.units,
                **{
                    state: np.add.reduceat((following - time) * np.isin(kind, kinds), first)
                    / self.units
                    for state, kinds in STATES.items()
                },
                "outcome": [OUTCOMES.get(code, "inside") for code in kind[last].tolist()],
            }
        )
        return table.iloc[np.argsort(order[first])].reset_index(drop=True)

    def requests(self) -> "DataFrame":
        import pandas as pd

        entries = np.concatenate(self.parts).view(np.ndarray)
        arrivals = entries[entries["kind"] == log.ARRIVED]
        exits = entries[np.isin(entries["kind"], [log.DEPARTED, log.LOST])]
        left = np.full(len(arrivals), np.nan)
        left[exits["number"] - 1] = exits["time"]
        outcome = np.zeros(len(arrivals), int)
        outcome[exits["number"] - 1] = np.where(exits["kind"] == log.LOST, 2 + exits["value"], 1)
        table = pd.DataFrame(
            {
                "source": np.array(self.sources, object)[arrivals["source"]],
                "arrived": arrivals["time"] / self.units,
                "left": left / self.units,
                "time_in_system": (left - arrivals["time"]) / self.units,
                "outcome": np.array(["inside", "served", *self.causes], object)[outcome],
            },
            index=pd.Index(arrivals["number"], name="request"),
        )
        totals = self.visits().groupby("request")[list(STATES)].sum()
        return table.join(totals.reindex(table.index, fill_value=0.0))
