"""Estimates from simulation output."""

from .estimates import Estimate, mean_estimate

__all__ = ["Estimate", "mean_estimate"]
