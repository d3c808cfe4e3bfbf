"""A small table of users' values, written as HTML for any theme and as plain text."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from html import escape
from typing import Any

import numpy as np
import pandas as pd

WIDTH = 100  # characters in a line of plain text
_CELL = "text-align:left;vertical-align:top;padding:0.3em 0.5em;white-space:normal"
_REVERSING = ("LRO", "RLO", "LRE", "RLE", "LRI", "RLI", "FSI")


@dataclass(frozen=True)
class Cell:
    text: str
    picture: str = ""
    is_marked: bool = False


@dataclass(frozen=True)
class Grid:
    """Named columns, of which the first heads the rows. Only HTML has the pictures and ``key``."""

    columns: list[tuple[str, list[Cell]]]
    key: str
    notes: list[str]

    def as_html(self) -> str:
        def write(tag: str, cell: Cell) -> str:
            text = ", ".join(  # a list breaks between its items, unless one is long
                f'<span style="white-space:nowrap">{escape(part)}</span>'
                if {*" -"} & {*part} and len(part) <= 24
                else escape(part)
                for part in cell.text.split(", ")
            )
            text = f"<b>{text}</b>" if cell.is_marked else text
            return f'<{tag} style="{_CELL}">{text}{cell.picture}</{tag}>'

        names = (escape(short(name)) for name, _ in self.columns)
        head = "".join(
            f'<th style="{_CELL}" title="{name}">{name.replace("_", "_<wbr>")}</th>'
            for name in names
        )
        body = "".join(
            f"<tr>{write('th', heading)}{''.join(write('td', cell) for cell in row)}</tr>"
            for heading, *row in zip(*(column for _, column in self.columns))
        )
        notes = escape(" ".join([self.key, *self.notes]).strip())
        return (
            '<div style="overflow-x:auto"><table style="margin:0;table-layout:auto">'
            f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
            f'<p style="font-size:90%;margin:0.4em 0 1em">{notes}</p>'
        )

    def as_text(self) -> str:
        """Write a table if it fits, and otherwise a paragraph for each row."""
        texts = [[short(name), *(cell.text for cell in column)] for name, column in self.columns]
        widths = [max(map(_width, column)) + 2 for column in texts]
        names, *rows = zip(*texts)
        if sum(widths) - 2 <= WIDTH:
            padded = ([t + " " * (w - _width(t)) for t, w in zip(r, widths)] for r in zip(*texts))
            return "\n".join([*("".join(row).rstrip() for row in padded), *self.notes])
        lines = [f"{names[0].capitalize()}:"] * bool(names[0])
        for heading, *row in rows:
            lines.append(heading)
            for pair in (f"{name}: {text}" for name, text in zip(names[1:], row) if text):
                fits = lines[-1].startswith("    ") and _width(f"{lines[-1]}; {pair}") <= WIDTH
                lines.append(f"{lines.pop()}; {pair}" if fits else f"    {pair}")
        return "\n".join([*lines, *self.notes])


def cells(texts: Iterable[str]) -> list[Cell]:
    return [Cell(short(text.strip(), 80)) for text in texts]


def bar(start: float, end: float, colour: str, dot: float | None = None) -> str:
    """Draw a bar on a track from 0 to 1. The track and dot take the page's own text colour."""
    mark = f'<circle cx="{3 + 66 * (dot or 0):.0f}" cy="5" r="2.5" fill="currentColor"/>'
    return (
        '<svg width="72" height="10" aria-hidden="true" '
        'style="display:block;margin-top:2px;max-width:none">'  # or Jupyter crops it
        '<path d="M3 5H69" stroke="currentColor" opacity="0.25"/>'
        f'<rect x="{2 + 66 * start:.0f}" y="0" width="{2 + 66 * (end - start):.0f}" height="10" '
        f'rx="1" fill="{colour}"/>{mark * (dot is not None)}</svg>'
    )


def short(text: str, most: int = 60) -> str:
    """Keep a user's text on one line, and free of codes that a terminal or browser would obey."""

    def is_code(letter: str) -> bool:
        is_control = unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp")
        return is_control or unicodedata.bidirectional(letter) in _REVERSING

    text = text if len(text) <= most else text[: most - 1] + "…"
    return "".join(" " if is_code(letter) else letter for letter in text)


def written(value: Any) -> str:
    """Write one cell as its owner did, short of the endless digits that arithmetic leaves."""
    if pd.isna(value) is True:
        return ""
    if isinstance(value, float):
        is_short = float(f"{value:.10g}") == value or 1e6 <= abs(value) < 1e15
        return f"{value:.15g}" if is_short else f"{value:.6g}"
    if isinstance(value, tuple):  # a label of several levels
        return short(" · ".join(map(written, value)))
    return short(str(value).removesuffix(" 00:00:00") if hasattr(value, "hour") else str(value))


def roughly(value: float) -> str:
    """Write three digits, or all of those before the point."""
    return "" if np.isnan(value) else f"{value:,.0f}" if 100 <= value < 1e15 else f"{value:.3g}"


def to_places(values: np.ndarray, places: int) -> list[str]:
    return ["" if np.isnan(value) else f"{value:z,.{places}f}" for value in values]


def told_apart(values: np.ndarray, scale: float) -> list[str]:
    """Round to a hundredth of the scale, or finer if two values would become one."""
    different = np.unique(values[~np.isnan(values)])
    scale = scale if scale > 0 else abs(different).max(initial=0) or 1
    if not 1e-6 < scale < 1e15:
        return list(map(written, values))
    first = max(2 - int(np.floor(np.log10(scale))), 0)
    needed = (d for d in range(first) if np.allclose(different.round(d), different, 1e-12, 0))
    apart = (d for d in range(first, first + 5) if np.diff(different.round(d)).all())
    return to_places(values, next(needed, next(apart, first)))


def _width(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)
