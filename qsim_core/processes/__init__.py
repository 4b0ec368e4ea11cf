"""Models written as Python generators. They run on the engine's plain form."""

from .model import Model
from .process import Interrupted, Lost, Process, Steps
from .simulation import Simulation

__all__ = ["Interrupted", "Lost", "Model", "Process", "Simulation", "Steps"]
