"""What the widgets that rerun a reader's function share."""

from collections.abc import Callable, Iterable, Mapping
from inspect import Parameter, signature

from ..errors import ModelError, suggestion


def parameters_of(
    function: Callable[..., object], names: Iterable[str], widget: str
) -> Mapping[str, Parameter]:
    """The function's parameters, which must include `names`."""
    parameters = signature(function).parameters
    for name in names:
        if name not in parameters:
            raise ModelError(
                f"{widget}: the function has no parameter {name!r}. {suggestion(name, parameters)}"
            )
    return parameters


def cause_of(error: Exception) -> str:
    return str(error) if isinstance(error, ModelError) else repr(error)
