"""Marks the functions that run in both forms of the engine."""

from collections.abc import Callable
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])

# Each kernel, and whether the compiler must inline it.
KERNELS: dict[Callable[..., Any], bool] = {}
STAND_INS: dict[Callable[..., Any], Callable[..., Any]] = {}


def kernel(function: Function) -> Function:
    """Note a small function for the compiler. The plain form calls it unchanged."""
    KERNELS[function] = True
    return function


def cold_kernel(function: Function) -> Function:
    """As `kernel`, for a rarely called function that would only bloat its callers."""
    KERNELS[function] = False
    return function


def compiled_as(stand_in: Callable[..., Any]) -> Callable[[Function], Function]:
    """Note a function that only the plain form can run, and what replaces it when compiled."""

    def noted(function: Function) -> Function:
        STAND_INS[function] = stand_in
        return function

    return noted
