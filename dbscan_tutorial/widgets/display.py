"""What all the widgets share: being displayed, reporting trouble, and being cleared away."""

import base64
import html
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import ipywidgets
from IPython import get_ipython

from .canvas import Canvas

STYLE = """<style>
.dt-view .widget-html-content { line-height: 1.45; min-width: 0; }
.dt-view .widget-html-content:empty { display: none; }
.dt-clickable { cursor: crosshair; }
.dt-text { white-space: pre-wrap; overflow-wrap: anywhere; }
.dt-trouble { border-left: 4px solid #D55E00; padding: 2px 8px; margin: 2px 0; }
.dt-code { font: 11.5px/1.3 var(--jp-code-font-family, monospace); overflow: auto;
  background: var(--jp-cell-editor-background, #f5f5f5); padding: 4px 6px; }
.dt-line { white-space: pre-wrap; border-left: 3px solid transparent; }
.dt-now { background: #E69F0050; border-left-color: #E69F00; }
</style>"""
FIT = {"description_width": "initial"}

_made_by_cell: dict[str, list[tuple[str, "LiveView"]]] = {}


class LiveView:
    """Base of the widgets. ``widget`` is the ipywidgets tree."""

    summary = ""  # shown where there is neither a kernel nor pictures

    first_frame = 0  # the one of `frames` that shows what the widget now shows

    def __init__(self, *canvases: Canvas) -> None:
        self.canvases = canvases
        self.message = ipywidgets.HTML()
        self.widget = ipywidgets.VBox().add_class("dt-view")
        self._is_busy = False
        self._replace_earlier_run()

    def arrange(self, *rows: ipywidgets.Widget) -> None:
        self.widget.children = [*rows, ipywidgets.HTML(STYLE, layout={"display": "none"})]

    def picture(self) -> bytes:
        """Give the PNG that is saved in the notebook, for readers with no kernel."""
        raise NotImplementedError

    def frames(self) -> list[tuple[str, bytes]]:
        """Give captions and PNGs, 600 pixels wide, for a page that flips through them."""
        raise NotImplementedError

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        picture = base64.b64encode(self.picture()).decode()
        return {**self.widget._repr_mimebundle_(), "image/png": picture, "text/plain": repr(self)}

    def __repr__(self) -> str:
        return f"Live widget: {self.summary}. Run this cell in JupyterLab to use it."

    @contextmanager
    def updating(self) -> Iterator[None]:
        """Change controls without setting off their handlers, and show any refusal as a message."""
        self._is_busy, trouble = True, ""
        try:
            yield
        except (ValueError, TypeError, OSError) as error:
            trouble = text(error, "dt-trouble")
        finally:
            self._is_busy, self.message.value = False, trouble

    def handler(self, action: Callable[[], Any]) -> Callable[..., None]:
        def handle(*_: Any) -> None:
            if not self._is_busy:
                with self.updating():
                    action()

        return handle

    def watch(self, action: Callable[[], Any], *controls: ipywidgets.Widget) -> None:
        for control in controls:
            control.observe(self.handler(action), "value")

    def button(self, label: str, tip: str, action: Callable[[], Any]) -> ipywidgets.Button:
        button = ipywidgets.Button(description=label, tooltip=tip, layout={"width": "auto"})
        button.on_click(self.handler(action))
        return button

    def close(self) -> None:
        """Remove the widget and free its figures. ipywidgets would keep both for ever."""
        for part in [*walk(self.widget), *(e for each in self.canvases for e in each.events)]:
            for model in (getattr(part, "layout", None), getattr(part, "style", None), part):
                if model is not None:
                    model.close()

    def _replace_earlier_run(self) -> None:
        """Close the widgets that an earlier run of the current notebook cell made."""
        request = getattr(get_ipython(), "parent_header", None) or {}
        if cell := request.get("metadata", {}).get("cellId"):
            run, made = request["header"]["msg_id"], _made_by_cell.setdefault(cell, [])
            while made and made[0][0] != run:
                made.pop(0)[1].close()
            made.append((run, self))


def walk(widget: ipywidgets.Widget) -> Iterator[ipywidgets.Widget]:
    yield widget
    for child in getattr(widget, "children", ()):
        yield from walk(child)


def text(content: object, *classes: str) -> str:
    """Write plain text as HTML. JupyterLab would read dollars as maths, so they are fenced off."""
    escaped = html.escape(str(content))
    for sign in "$\\":
        escaped = escaped.replace(sign, f"<span>{sign}</span>")
    return f'<div class="{" ".join(["dt-text", *classes])}">{escaped}</div>' if escaped else ""


def row(*children: ipywidgets.Widget, align: str = "center") -> ipywidgets.HBox:
    """Set controls side by side, wrapping in a narrow window."""
    return ipywidgets.HBox(children, layout={"flex_flow": "row wrap", "align_items": align})
