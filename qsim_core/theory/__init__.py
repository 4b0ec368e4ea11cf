"""Exact results of queueing theory, to set beside simulated ones."""

from .birth_and_death import birth_death
from .checks import NoSteadyState
from .general_service import mg1, mg_infinity, mgn_loss, priority_mg1
from .markov import ChainHistory, ChainProbabilities, MarkovChain
from .networks import closed_network, open_network
from .queues import erlang_b, erlang_c, finite_source, mmn
from .results import NetworkResult, PriorityResult, QueueResult, StateProbabilities

__all__ = [
    "ChainHistory",
    "ChainProbabilities",
    "MarkovChain",
    "NetworkResult",
    "NoSteadyState",
    "PriorityResult",
    "QueueResult",
    "StateProbabilities",
    "birth_death",
    "closed_network",
    "erlang_b",
    "erlang_c",
    "finite_source",
    "mg1",
    "mg_infinity",
    "mgn_loss",
    "mmn",
    "open_network",
    "priority_mg1",
]
