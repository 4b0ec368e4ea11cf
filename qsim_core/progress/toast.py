"""A floating box in a notebook. The widget is never displayed, so it is no cell's output."""

from pathlib import Path

import anywidget
import traitlets


class Toast(anywidget.AnyWidget):
    _esm = Path(__file__).with_name("toast.js").read_text(encoding="utf-8")

    text = traitlets.Unicode().tag(sync=True)
    share = traitlets.Float(None, allow_none=True).tag(sync=True)
    done = traitlets.Bool(False).tag(sync=True)

    def close(self) -> None:
        # The page may still be loading the script, and would then miss the closing itself.
        self.done = True
        super().close()
