"""Interactive views. Python computes everything; JavaScript only draws it."""

from .panel import Panel
from .stepper import Stepper

__all__ = ["Panel", "Stepper"]
