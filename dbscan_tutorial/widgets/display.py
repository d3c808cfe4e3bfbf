"""What all the widgets share: being displayed, reporting trouble, and being cleared away."""

import asyncio
import base64
import html
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import ipywidgets
from IPython import get_ipython

from .canvas import Canvas

STYLE = f"<style>{Path(__file__).with_name('style.css').read_text('utf-8')}</style>"
FIT = {"description_width": "initial"}
REFUSALS = ValueError, TypeError, OSError  # how the package says that something cannot work

_made_by_cell: dict[str, list[tuple[str, "LiveView"]]] = {}


class LiveView:
    """Base of the widgets. ``widget`` is the ipywidgets tree.

    Each keeps one value, its ``state``. A control gives the next state, and `show` then makes
    everything on the page, the controls included, agree with it.
    """

    summary = ""  # shown where there is neither a kernel nor pictures
    state: Any

    def __init__(self, *canvases: Canvas) -> None:
        self.canvases = canvases
        self.message = ipywidgets.HTML()
        self.widget = ipywidgets.VBox().add_class("dt-view")
        self._is_busy = False
        self._timer: asyncio.TimerHandle | None = None
        self._replace_earlier_run()
        for canvas in canvases:
            canvas.pointer.observe(self.handler(self._fit), "size")

    def arrange(self, *rows: ipywidgets.Widget) -> None:
        self.widget.children = [*rows, ipywidgets.HTML(STYLE, layout={"display": "none"})]

    def show(self) -> None:
        raise NotImplementedError

    def picture(self) -> bytes:
        """Give the PNG that is saved in the notebook, for readers with no kernel."""
        raise NotImplementedError

    def _fit(self, *_: Any) -> None:
        for canvas in self.canvases:
            if size := canvas.pointer.size:
                canvas.resize(size[0], canvas.height, size[1])
        self.show()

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
        except REFUSALS as error:
            trouble = text(error, "dt-trouble")
        finally:
            self._is_busy, self.message.value = False, trouble

    def handler(self, action: Callable[..., Any]) -> Callable[..., None]:
        def handle(*arguments: Any) -> None:
            if not self._is_busy:
                with self.updating():
                    action(*arguments)

        return handle

    def action(self, change: Callable[..., Any]) -> Callable[..., None]:
        """Make a handler of a function that gives the next state, or refuses to."""

        def act(*arguments: Any) -> None:
            try:
                self.state = change(*arguments)
            finally:
                self.show()

        return self.handler(act)

    def watch(self, control: ipywidgets.Widget, change: Callable[[Any], Any]) -> None:
        """Take the next state from a function of a control's new value."""
        control.observe(self.action(lambda _: change(control.value)), "value")

    def button(self, label: str, tip: str, change: Callable[[], Any]) -> ipywidgets.Button:
        button = ipywidgets.Button(description=label, tooltip=tip, layout={"width": "auto"})
        button.on_click(self.action(lambda _: change()))
        return button

    def at_rest(self, work: Callable[[], None]) -> None:
        """Put off slow work until the controls are still, so that the picture keeps up."""
        if self._timer:
            self._timer.cancel()
        if hasattr(get_ipython(), "kernel"):
            self._timer = asyncio.get_event_loop().call_later(0.2, work)
        else:
            work()

    def close(self) -> None:
        """Remove the widget and free its figures. ipywidgets would keep both for ever."""
        if self._timer:
            self._timer.cancel()
        for part in [*walk(self.widget)]:
            for model in (getattr(part, "layout", None), getattr(part, "style", None), part):
                if model is not None:
                    model.close()

    def _replace_earlier_run(self) -> None:
        """Close the widgets that an earlier run of the current notebook cell made."""
        kernel = getattr(get_ipython(), "kernel", None)
        request = (kernel.get_parent() if kernel else None) or {}
        if cell := request.get("metadata", {}).get("cellId"):
            run, made = request["header"]["msg_id"], _made_by_cell.setdefault(cell, [])
            while made and made[0][0] != run:
                made.pop(0)[1].close()
            made.append((run, self))


def walk(widget: ipywidgets.Widget) -> Iterator[ipywidgets.Widget]:
    yield widget
    for child in getattr(widget, "children", ()):
        yield from walk(child)


def escaped(content: object) -> str:
    """Write plain text as HTML. JupyterLab would read dollars as maths, so they are fenced off."""
    safe = html.escape(str(content))
    for sign in "$\\":
        safe = safe.replace(sign, f"<span>{sign}</span>")
    return safe


def text(content: object, *classes: str) -> str:
    """Write plain text as a paragraph, or as nothing if there is none."""
    safe = escaped(content)
    return f'<div class="{" ".join(["dt-text", *classes])}">{safe}</div>' if safe else ""


def row(*children: ipywidgets.Widget, align: str = "center") -> ipywidgets.HBox:
    """Set controls side by side, wrapping in a narrow window."""
    return ipywidgets.HBox(children, layout={"flex_flow": "row wrap", "align_items": align})


def column(flex: str, *children: ipywidgets.Widget) -> ipywidgets.VBox:
    return ipywidgets.VBox(children, layout={"flex": flex, "min_width": "0"})


def choice(label: str, width: int, words: Mapping[Any, str] | None = None) -> ipywidgets.Dropdown:
    """Make a drop-down list, of values and the words for them."""
    options = [(word, value) for value, word in (words or {}).items()]
    layout = {"width": f"{width}px"}
    return ipywidgets.Dropdown(description=label, options=options, style=FIT, layout=layout)


def offer(control: ipywidgets.Dropdown, words: Mapping[Any, str], value: Any) -> None:
    """Make a drop-down list hold these values, with one chosen."""
    with control.hold_sync():
        if (options := tuple((word, each) for each, word in words.items())) != control.options:
            control.options = options
        control.index = [*words].index(value)


def reveal(widget: ipywidgets.Widget, is_shown: object) -> None:
    """Show or hide. A None would be lost on its way from a kernel that runs in the browser."""
    if not is_shown or widget.layout.display:
        widget.layout.display = "flex" if is_shown else "none"
