"""Experiments made of many runs."""

from .replications import Replications, replicate

__all__ = ["Replications", "replicate"]
