"""Show a function's real source in a lesson, so that the text and the package cannot drift."""

from __future__ import annotations

import html
import inspect
import re
import textwrap
from collections.abc import Callable
from typing import Any

from .adapter import file_of

# What the three versions have in common: each job, its tint, and the lines that do it.
JOBS = [
    ("scan for a start", "128,128,128", r"^for (p in range|start in)"),
    ("take what is waiting", "0,114,178", r"^(for q in search_list|while )"),
    ("give the label", "0,158,115", r"^labels\[\w+\] = cluster"),
    ("only core points reach out", "230,159,0", r"^if (len\(neighbours|is_core)|& is_core"),
    ("newcomers wait their turn", "204,121,167", r"^(search_list \+=|frontier = rea|queue.extend)"),
]


def source_lines(function: Callable[..., Any]) -> dict[int, str]:
    """Map line numbers to lines. A teaching version gives its whole file, less the title."""
    if file := file_of(function):
        return dict(list(enumerate(inspect.getsource(file).splitlines(), start=1))[2:])
    lines, first = inspect.getsourcelines(function)
    return dict(enumerate(textwrap.dedent("".join(lines)).splitlines(), start=first))


def show_source(*functions: Callable[..., Any], start: str = "") -> None:
    """Display the source of functions. A teaching version runs as it is shown.

    Several teaching versions stand side by side, with the lines that do the same job marked alike.
    With ``start``, each is shown from the first line that holds that text, without its comments.
    """
    from IPython.display import display

    listings = [_listing(function, start) for function in functions]
    text = "\n\n\n".join(listings)
    if len(functions) < 2 or not all(map(file_of, functions)):
        return display({"text/markdown": f"```python\n{text}\n```", "text/plain": text}, raw=True)
    key = " ".join(
        f'<span style="{_tint(tint)} padding: 1px 6px; display: inline-block">{n} {job}</span>'
        for n, (job, tint, _) in zip("①②③④⑤", JOBS)
    )
    columns = "".join(map(_column, functions, listings))
    page = f'<p>{key}</p><div style="display: flex; flex-wrap: wrap; gap: 8px">{columns}</div>'
    display({"text/html": page, "text/plain": text}, raw=True)


def _listing(function: Callable[..., Any], start: str) -> str:
    lines = list(source_lines(function).values())
    if not start:
        return "\n".join(lines)
    if (first := next((at for at, line in enumerate(lines) if start in line), None)) is None:
        raise ValueError(f"{function.__name__} has no line with {start!r} in it.")
    return textwrap.dedent("\n".join(line.split("  #")[0] for line in lines[first:]))


def _tint(colour: str) -> str:
    return f"background-color: rgba({colour},0.28);"  # sheer, so that it suits a dark page too


def _column(function: Callable[..., Any], listing: str) -> str:
    rows = []
    for line in listing.splitlines():
        code = line.lstrip()
        indent, style, mark = (len(line) - len(code)) // 2, "", ""  # half as deep, to fit three
        for number, (_, tint, pattern) in zip("①②③④⑤", JOBS):
            if re.search(pattern, code):
                style, mark = _tint(tint), f' <span style="user-select: none">{number}</span>'
        style += f"padding-left: {indent + 3}ch; text-indent: -{indent + 3}ch"
        rows.append(f'<div style="{style}">{" " * indent}{html.escape(code) or " "}{mark}</div>')
    code_style = (
        "font-size: 11.5px; line-height: 1.5; white-space: pre-wrap; overflow-wrap: anywhere"
    )
    return (
        '<div style="flex: 1 1 225px; min-width: 0; border: 1px solid #8886; padding: 4px 6px">'
        f'<b>{function.__name__}</b><div style="font-family: monospace; {code_style}">'
        f"{''.join(rows)}</div></div>"
    )
