"""Checks for the book's exercises: one module per page, one function per exercise."""

from .checking import Mistake, Verdict, check

__all__ = ["Mistake", "Verdict", "check"]
