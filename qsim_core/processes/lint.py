"""Catches a process that is called like a plain function, which Python lets do nothing."""

import ast
from collections.abc import Callable
from functools import lru_cache
from inspect import CO_GENERATOR, getsourcelines, isfunction, isgeneratorfunction
from types import CodeType
from typing import Any

from ..errors import ModelError


@lru_cache(256)
def _bare_calls(code: CodeType) -> list[tuple[str, int]]:
    """The names that are called as whole statements, with their lines."""
    try:
        lines, first = getsourcelines(code)
        tree = ast.parse("if 1:\n" + "".join(f" {line}" for line in lines))
    except (OSError, SyntaxError):  # typed at a prompt, or a lambda inside a longer statement
        return []
    return [
        (node.value.func.id, first + node.lineno - 2)
        for node in ast.walk(tree)
        if isinstance(node, ast.Expr)
        and isinstance(node.value, ast.Call)
        and isinstance(node.value.func, ast.Name)
    ]


def _with_nested(code: CodeType) -> list[CodeType]:
    inner = [constant for constant in code.co_consts if isinstance(constant, CodeType)]
    return [code, *(nested for each in inner for nested in _with_nested(each))]


def check_calls(setup: Callable[..., Any]) -> None:
    """Look through the model's function, and the processes of its module that it names."""
    functions = [setup] if isfunction(setup) else []
    for function in functions:
        codes = _with_nested(function.__code__)
        known = {name: function.__globals__.get(name) for code in codes for name in code.co_names}
        outer = {name: value for name, value in known.items() if isgeneratorfunction(value)}
        functions += [
            value for value in outer.values() if isfunction(value) and value not in functions
        ]
        inner = {code.co_name for code in codes[1:] if code.co_flags & CO_GENERATOR}
        plain = {code.co_name for code in codes[1:] if not code.co_flags & CO_GENERATOR}
        for name, line in _bare_calls(function.__code__):
            if name in outer or name in inner - plain:
                raise ModelError(
                    f"Line {line} calls {name}(), which has a yield in it, so the call alone does "
                    f"nothing. Write yield {name}() to wait for it, or sim.start({name}())."
                )
