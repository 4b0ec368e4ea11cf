"""The simulation package of the qsim course-book.

Importing it loads NumPy only; every other library is loaded when first needed.
"""

from .analysis import Estimate
from .errors import ModelError
from .experiments import Replications, replicate
from .randomness import Constant, Erlang, Exponential, Integers, Law, Normal, Replay, Uniform
from .schemes import Result, Run, Scheme, Source, Station, Trace

__all__ = [
    "Constant",
    "Erlang",
    "Estimate",
    "Exponential",
    "Integers",
    "Law",
    "ModelError",
    "Normal",
    "Replay",
    "Replications",
    "Result",
    "Run",
    "Scheme",
    "Source",
    "Station",
    "Trace",
    "Uniform",
    "replicate",
]
