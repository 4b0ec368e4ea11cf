"""Builds the compiled form. Importing this module imports numba."""

import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, cast

import numba
import numpy as np
from numba.core import event
from numba.extending import overload, register_jitable

from ..progress import Notice
from .kernel import KERNELS, STAND_INS
from .layout import dtype_of
from .scheduler import run
from .state import Machine

COMPILING = "qsim is compiling its engine for long runs. This happens once per installation."

for function, inline in KERNELS.items():
    # Kernels allocate nothing, so reference counting would be pure cost.
    register_jitable(forceinline=inline, _nrt=False, error_model="numpy")(function)


def _replace(function: Callable[..., Any], stand_in: Callable[..., Any]) -> None:
    options = {"forceinline": True, "_nrt": False, "error_model": "numpy"}
    overload(function, jit_options=options, strict=False)(lambda *_: stand_in)


for function, stand_in in STAND_INS.items():
    _replace(function, stand_in)


def _entry(array: np.ndarray) -> None:
    run(array[0])


class _Announcer(event.Listener):  # type: ignore[misc]
    """Shows the notice when numba really compiles, which a load from its cache does not."""

    def __init__(self, notice: Notice) -> None:
        self.notice = notice

    def on_start(self, _: Any) -> None:
        self.notice.show()

    def on_end(self, _: Any) -> None:
        pass


def _source_digest() -> str:
    sources = sorted(Path(__file__).parent.glob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:16]


@cache
def load() -> Callable[[np.ndarray], None]:
    """The compiled `run`, which takes the array made by `layout.to_record`."""
    # numba's cache watches only this file; the name makes it watch the whole engine.
    _entry.__qualname__ = f"engine_{_source_digest()}"
    dispatcher = numba.njit(cache=True, nogil=True, _nrt=False)(_entry)
    signature = (numba.from_dtype(dtype_of(Machine))[::1],)
    with Notice(COMPILING) as notice, event.install_listener("numba:compile", _Announcer(notice)):
        # Calling the result directly skips a slow check of the record's type on every call.
        return cast(Callable[[np.ndarray], None], dispatcher.compile(signature))
