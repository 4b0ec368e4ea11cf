"""Figures for reports. Importing this loads matplotlib."""

from .scheme import scheme_figure
from .timing import timing_diagram

__all__ = ["scheme_figure", "timing_diagram"]
