"""Clicks, drags, the wheel and pinches, which ipywidgets itself does not report."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import numpy as np
import traitlets


@dataclass(frozen=True)
class Gesture:
    """A "click", a part of a "drag", a "zoom" by some factor, or a "choose" in a list."""

    kind: str
    path: np.ndarray  # in the page's pixels, from the picture's bottom left corner
    is_new: bool = False  # rather than more of the last gesture
    factor: float = 1
    choice: str = ""  # the data-choice of the HTML that was clicked


class Pointer(anywidget.AnyWidget):
    """Lies unseen over another widget. If a front end cannot load it, that widget still shows."""

    _esm = traitlets.Unicode(Path(__file__).with_suffix(".js").read_text("utf-8")).tag(sync=True)
    size: Any = traitlets.List().tag(sync=True)  # width, and the screen's pixels to each of those
    zooms = traitlets.Bool().tag(sync=True)
    draws = traitlets.Bool().tag(sync=True)  # then every touch is a stroke, and none scrolls
    grips: Any = traitlets.List().tag(sync=True)  # places where a finger drags, and does not scroll

    def over(self, widget: ipywidgets.Widget) -> ipywidgets.Box:
        return ipywidgets.Box([widget, self]).add_class("dt-under-pointer")

    def listen(self, handle: Callable[[Gesture], Any]) -> None:
        def receive(_: Any, message: dict[str, Any], buffers: Any) -> None:
            try:
                handle(Gesture(**{**message, "path": np.array(message.get("path", []), float)}))
            finally:
                self.send({"done": True})

        self.on_msg(receive)

    def hand_over(self, file: Path) -> None:
        """Have the browser download a file."""
        self.send({"download": file.name}, [file.read_bytes()])
