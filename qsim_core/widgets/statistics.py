"""The stepper's tables of statistics. The final result decides their lines, so none moves."""

from collections.abc import Callable, Iterable, Mapping
from math import nan
from typing import Any, NamedTuple

from ..schemes.results import LEVEL_LINES, MODEL_LINES, SAMPLE_LINES, SOURCE_LINES, Result
from ..tables import Lines, figure

Reader = Callable[[Result], Iterable[float]]


class Statistics(NamedTuple):
    name: str
    headings: list[str]
    lines: list[tuple[str, Reader]]

    def figures(self, result: Result) -> list[list[str]]:
        return [[figure(value) for value in read(result)] for _, read in self.lines]


def statistics(final: Result) -> list[Statistics]:
    def table(
        name: str, title: str, lines: Lines, columns: Callable[[Result], Mapping[str, Any]]
    ) -> Statistics:
        keys = [*columns(final)]

        def reader(attribute: str) -> Reader:
            def read(result: Result) -> list[float]:
                made = columns(result)  # a process may make a column part of the way through
                return [getattr(made.get(key), attribute, nan) for key in keys]

            return read

        return Statistics(name, [title, *keys], [(text, reader(a)) for text, a in lines if keys])

    def totals(name: str, title: str, of: Callable[[Result], Mapping[str, float]]) -> Statistics:
        def reader(key: str) -> Reader:
            return lambda result: [of(result).get(key, 0)]

        return Statistics(name, [title, "total"], [(key, reader(key)) for key in of(final)])

    lines = final.station_lines()
    first_of_channels = [attribute for _, attribute in lines].index("channel_entries")
    refusals = [line for line in lines if line[1] == "diverted" or line[1].startswith("lost")]
    channels = [line for line in lines[first_of_channels:] if line not in refusals]
    tables = [
        table("the queues", "Queue", lines[:first_of_channels], lambda r: r.stations),
        table("the channels", "Channels", channels, lambda r: r.stations),
        table("the requests turned away", "Turned away", refusals, lambda r: r.stations),
    ]
    if final.sources:
        tables.append(table("the whole", "Model", MODEL_LINES, lambda r: {"all": r}))
    if len(final.sources) > 1:
        tables.append(table("the sources", "Source", SOURCE_LINES, lambda r: r.sources))
    if final.lost > sum(station.lost for station in final.stations.values()):
        tables.append(totals("the losses", "Lost by", lambda r: r.lost_by))
    tables += [
        totals("the counters", "Counter", lambda r: r.counters),
        table("the levels", "Level", LEVEL_LINES, lambda r: r.levels),
        table("the samples", "Sample", SAMPLE_LINES, lambda r: r.samples),
    ]
    if final.costs:
        tables.append(totals("the costs", "Cost", lambda r: {**r.costs, "In all": r.total_cost}))
    return [table for table in tables if table.lines]
