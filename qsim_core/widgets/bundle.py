"""Packs scripts and data into a widget's state, which is all that a page without a kernel has."""

import base64
import gzip
import json
from pathlib import Path

import anywidget
import traitlets

ASSETS = Path(__file__).with_name("assets")


def assets(*names: str) -> str:
    """Files joined into one text. A widget's script is a single module, so they share a scope."""
    return "\n".join((ASSETS / name).read_text(encoding="utf-8") for name in names)


def pack(data: object) -> str:
    """Data for `unpack` in dom.js. Base64 also keeps users' names from ever reading as markup."""
    text = json.dumps(data, separators=(",", ":"), ensure_ascii=False, allow_nan=False)
    return base64.b64encode(gzip.compress(text.encode(), compresslevel=5, mtime=0)).decode()


class PackedWidget(anywidget.AnyWidget):
    """Holds packed data. Its repr stands in for it in print, and is what nbval compares."""

    data = traitlets.Unicode().tag(sync=True)

    def _repr_mimebundle_(self, **options: object) -> tuple[dict[str, object], dict[str, object]]:
        # anywidget would cut the text short.
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})  # type: ignore[arg-type]
        return {**data, "text/plain": repr(self)}, metadata
