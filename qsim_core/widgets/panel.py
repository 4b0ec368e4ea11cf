"""Controls that rebuild a trace in a live notebook."""

from collections.abc import Callable
from html import escape
from typing import Any

import ipywidgets

from ..schemes import Trace
from .callbacks import cause_of, parameters_of
from .stepper import Stepper


class Panel(ipywidgets.VBox):  # type: ignore[misc]
    """A stepper under controls: `Panel(make_trace, mean=(1, 9), places=[0, 1, None])`.

    Each keyword names a parameter of `make_trace` and describes its control as for
    `ipywidgets.interact`. The function's defaults are the starting values.
    """

    def __init__(self, make_trace: Callable[..., Trace], **controls: Any) -> None:
        self._make_trace = make_trace
        parameters = parameters_of(make_trace, controls, "Panel")
        self.controls = {}
        for name, description in controls.items():
            control = ipywidgets.interactive.widget_from_abbrev(
                description, parameters[name].default
            )
            if isinstance(description, dict) and parameters[name].default in description.values():
                # ipywidgets takes a value of None for "nothing chosen".
                control.index = list(description.values()).index(parameters[name].default)
            self.controls[name] = control
            control.description = name.replace("_", " ")
            control.style.description_width = "7.5em"
            if control.has_trait("continuous_update"):
                control.continuous_update = False
            control.observe(self._rerun, "value")
        self.stepper = Stepper(self._trace())
        self.message = ipywidgets.HTML()
        knobs = ipywidgets.HBox(list(self.controls.values()), layout={"flex_flow": "row wrap"})
        super().__init__([knobs, self.message, self.stepper])

    def _trace(self) -> Trace:
        return self._make_trace(**{name: control.value for name, control in self.controls.items()})

    def _rerun(self, _: object) -> None:
        # An exception in a callback goes to a log that students never open.
        try:
            self.stepper.show(self._trace())
        except Exception as error:
            cause = cause_of(error)
            self.message.value = f'<p role="alert"><b>These values do not run.</b> {escape(cause)}'
            self.stepper.layout.display = "none"
        else:
            self.message.value = ""
            self.stepper.layout.display = None

    def __repr__(self) -> str:
        values = ", ".join(f"{name}={control.value!r}" for name, control in self.controls.items())
        return f"Panel({values})\n{self.stepper!r}"

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        return {**super()._repr_mimebundle_(**options), "text/plain": repr(self)}
