"""Exact results of queueing theory, to set beside simulated ones."""

from .birth_and_death import birth_death
from .checks import NoSteadyState
from .comparison import Comparison, compare
from .conditions import NoFormula
from .general_service import mg1, mg_infinity, mgn_loss, priority_mg1
from .markov import ChainHistory, ChainProbabilities, MarkovChain
from .networks import closed_network, open_network
from .notation import kendall
from .queues import erlang_b, erlang_c, finite_source, mmn
from .recognition import SchemeResult, exact
from .results import NetworkResult, PriorityResult, QueueResult, StateProbabilities

__all__ = [
    "ChainHistory",
    "ChainProbabilities",
    "Comparison",
    "MarkovChain",
    "NetworkResult",
    "NoFormula",
    "NoSteadyState",
    "PriorityResult",
    "QueueResult",
    "SchemeResult",
    "StateProbabilities",
    "birth_death",
    "closed_network",
    "compare",
    "erlang_b",
    "erlang_c",
    "exact",
    "finite_source",
    "kendall",
    "mg1",
    "mg_infinity",
    "mgn_loss",
    "mmn",
    "open_network",
    "priority_mg1",
]
