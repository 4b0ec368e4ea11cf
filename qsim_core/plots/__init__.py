"""Figures for reports. Importing this loads matplotlib."""

from .timing import timing_diagram

__all__ = ["timing_diagram"]
