"""A page of headings, sentences, tables and pictures, as plain text and as HTML."""

from __future__ import annotations

import base64
import textwrap
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from html import escape

WIDTH = 100  # of a table in plain text; sentences read better a little narrower
# Styles are inline and take the page's own text colour, so they suit any notebook and any theme.
CELL = "padding:2px 6px;border:1px solid rgba(128,128,128,0.35);max-width:none;text-align:"
MARKED = ";font-weight:bold;background-color:rgba(230,159,0,0.3)"


@dataclass(frozen=True)
class Paragraph:
    words: str

    def text(self) -> str:
        return textwrap.fill(self.words, WIDTH - 12)

    def html(self) -> str:
        return f'<p style="margin:0.5em 0;overflow-wrap:anywhere">{escape(self.words)}</p>'


class Heading(Paragraph):
    def text(self) -> str:
        return f"{self.words}\n{'-' * len(self.words)}"

    def html(self) -> str:
        return f'<p style="margin:1.2em 0 0.3em;font-size:1.1em"><b>{escape(self.words)}</b></p>'


@dataclass(frozen=True)
class Table:
    """Rows of cells, headed by the first row and column. ``marked`` holds (row, column) pairs."""

    rows: Sequence[Sequence[str]]
    is_numeric: bool = False
    marked: Container[tuple[int, int]] = ()

    def text(self) -> str:
        """Star the marked cells. Numbers too wide for the page go on below."""
        columns = []
        for j, cells in enumerate(zip(*self.rows)):
            pad = str.rjust if self.is_numeric and j else str.ljust
            width = max(map(len, cells))
            columns.append(
                [pad(cell, width) + " *"[(i, j) in self.marked] for i, cell in enumerate(cells)]
            )
        blocks = [columns[:2]]
        for column in columns[2:]:
            if self.is_numeric and sum(len(c[0]) + 1 for c in [*blocks[-1], column]) > WIDTH:
                blocks.append(columns[:1])
            blocks[-1].append(column)
        return "\n\n".join(
            "\n".join(" ".join(line).rstrip() for line in zip(*block)) for block in blocks
        )

    def html(self) -> str:
        def cell(i: int, j: int) -> str:
            tag = "td" if i and j else "th"
            style = CELL + ("center;white-space:nowrap" if self.is_numeric else "left")
            style += MARKED * ((i, j) in self.marked)
            return f'<{tag} style="{style}">{escape(self.rows[i][j])}</{tag}>'

        body = "".join(
            f"<tr>{''.join(cell(i, j) for j in range(len(row)))}</tr>"
            for i, row in enumerate(self.rows)
        )
        style = "border-collapse:collapse;margin:0.3em 0;table-layout:auto;font-size:0.95em"
        return f'<div style="overflow-x:auto"><table style="{style}">{body}</table></div>'


@dataclass(frozen=True)
class Picture:
    """A PNG, which is drawn only when it is shown. Plain text leaves it out."""

    alt: str
    png: Callable[[], bytes]

    def text(self) -> str:
        return ""

    def html(self) -> str:
        source = f"data:image/png;base64,{base64.b64encode(self.png()).decode()}"
        return f'<img src="{source}" alt="{escape(self.alt)}" style="width:600px;max-width:100%">'


Part = Paragraph | Table | Picture


def as_html(parts: Sequence[Part]) -> str:
    """Join parts in a block where MathJax leaves dollars alone."""
    body = "".join(part.html() for part in parts)
    return f'<div class="tex2jax_ignore mathjax_ignore" style="min-width:0">{body}</div>'


class Worksheet:
    """Print it for plain text, or end a notebook cell with it for tables and a picture."""

    parts: Sequence[Part]

    def __repr__(self) -> str:
        return "\n\n".join(filter(None, (part.text() for part in self.parts)))

    def _repr_html_(self) -> str:
        return as_html(self.parts)
