"""Q-schemes: models made of sources and stations. Process models share their runs and results."""

from .parts import Population, Source, Station
from .results import Result
from .routes import ByChance, BySource, FirstFree, ShortestQueue
from .run import Run
from .runnable import Runnable
from .scheme import Scheme
from .timetables import Breakdowns, Rates, Schedule
from .trace import Trace

__all__ = [
    "Breakdowns",
    "ByChance",
    "BySource",
    "FirstFree",
    "Population",
    "Rates",
    "Result",
    "Run",
    "Runnable",
    "Schedule",
    "Scheme",
    "ShortestQueue",
    "Source",
    "Station",
    "Trace",
]
