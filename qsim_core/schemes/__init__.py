"""Q-schemes: sources, queues and channels, translated onto the engine."""

from .parts import Source, Station
from .results import Result, SourceResult, StationResult
from .run import Run
from .scheme import Scheme
from .trace import Trace

__all__ = ["Result", "Run", "Scheme", "Source", "SourceResult", "Station", "StationResult", "Trace"]
