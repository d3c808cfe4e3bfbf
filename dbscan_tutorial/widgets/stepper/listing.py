"""A whole listing in a box that scrolls, with one line marked and kept in view."""

import html
from functools import cache
from pathlib import Path

import anywidget
import ipywidgets
import traitlets
from pygments import lex
from pygments.lexers import PythonLexer
from pygments.token import Comment, Keyword, Number, String

KINDS = {Comment: "comment", Keyword: "keyword", Number: "number", String: "string"}


class _Keeper(anywidget.AnyWidget):
    _esm = traitlets.Unicode(Path(__file__).with_suffix(".js").read_text("utf-8")).tag(sync=True)
    code = traitlets.Unicode().tag(sync=True)


class Listing:
    def __init__(self, source: dict[int, str], height: int) -> None:
        self.source = source
        self.html = ipywidgets.HTML(layout={"max_height": f"{height}px"}).add_class("dt-listing")
        keeper = _Keeper(code="\n".join(source.values()) + "\n")
        self.widget = ipywidgets.Box([self.html, keeper]).add_class("dt-under-pointer")

    def show(self, current: int) -> None:
        lines = (_as_html(line, number == current) for number, line in self.source.items())
        self.html.value = (
            f'<div class="dt-code mathjax_ignore tex2jax_ignore">{"".join(lines)}</div>'
        )


@cache
def _as_html(line: str, is_current: bool) -> str:
    """Keep the real spaces, so that it can be copied. A long line wraps under its own start."""
    code = ""
    for token, part in lex(line, PythonLexer(ensurenl=False)):
        kind, part = (
            next((KINDS[family] for family in KINDS if token in family), ""),
            html.escape(part),
        )
        code += (
            f'<span style="color: var(--jp-mirror-editor-{kind}-color)">{part}</span>'
            if kind
            else part
        )
    hang = len(line) - len(line.lstrip()) + 2
    style = f"padding-left: {hang}ch; text-indent: -{hang}ch"
    return f'<div class="dt-line{" dt-now" * is_current}" style="{style}">{code or "<br>"}</div>'
