"""Marks the functions that run in both forms of the engine."""

from collections.abc import Callable
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])

# Each kernel, and whether the compiler must inline it.
KERNELS: dict[Callable[..., Any], bool] = {}
HOST_CALLS: list[Callable[..., Any]] = []


def kernel(function: Function) -> Function:
    """Note a small function for the compiler. The plain form calls it unchanged."""
    KERNELS[function] = True
    return function


def cold_kernel(function: Function) -> Function:
    """As `kernel`, for a rarely called function that would only bloat its callers."""
    KERNELS[function] = False
    return function


def host_call(function: Function) -> Function:
    """Note a call into Python processes. They run plain, so the compiled form never makes it."""
    HOST_CALLS.append(function)
    return function
