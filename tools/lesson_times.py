"""Work out how long each lesson and each route takes, from its words, cells and exercises.

Usage: python tools/lesson_times.py [--write]

With --write, the times quoted in the README, the site's home page and lesson 00 are corrected.
A route's time is the first "about 40 minutes" or "about 5½ hours" after its name, on the same line.
In a row or an item that starts with a link to a lesson, "40 min" is the time of its main line, and
"+ 15 min" that of its optional part. The home page states the method.
"""

import re
import sys
from functools import cache
from pathlib import Path
from typing import NamedTuple

import nbformat
from nbformat import NotebookNode

ROOT = Path(__file__).parent.parent
QUOTING = ["README.md", "docs/index.md", "notebooks/00-start-here.ipynb"]
OPTIONAL = "## Going further (optional)"
HOUR = "dbscan-in-one-hour"
ROUTES = {  # each lesson by the start of its file's name
    "One hour": [HOUR],
    "Understand it and write it": ["00", "01", "02", "03", "04", "05", "06", "07", "08"],
    "Use it on my data": [HOUR, "09", "10", "11", "13"],
    "The whole course": [f"{number:02}" for number in range(17)],
}

WORDS_A_MINUTE, LINES_A_MINUTE = 150, 10
CELL, WIDGET, EXERCISE, LINE_TO_WRITE, ON_PAPER = 0.5, 3, 3, 1, 10  # minutes
METHOD = (
    f"{WORDS_A_MINUTE} words or {LINES_A_MINUTE} lines of code read in a minute, folded ones"
    f" included; {CELL * 60:.0f} seconds to run a cell and look at its output; {WIDGET} minutes for"
    f" a widget; {ON_PAPER} for a practice problem; and {EXERCISE} for an exercise, with"
    f" {LINE_TO_WRITE} more for each line that its solution has you write"
)
CODE = re.compile(r"```\w*\n(.*?)```", re.DOTALL)


class Minutes(NamedTuple):
    main: float
    optional: float


def is_widget(cell: NotebookNode) -> bool:
    return any(
        output.get("data", {}).get("text/plain", "").startswith("Live widget")
        for output in cell.get("outputs", [])
    )


def code_lines(code: str) -> list[str]:
    return [line.strip() for line in code.splitlines() if line.strip()]


def minutes(cells: list[NotebookNode]) -> float:
    total, given = 0.0, set[str]()
    for cell in cells:
        if cell.cell_type == "markdown":
            prose = re.sub(r"</?\w+>|\]\([^)]*\)", " ", CODE.sub(" ", cell.source))
            total += sum(bool(re.search(r"\w", word)) for word in prose.split()) / WORDS_A_MINUTE
            code = code_lines("".join(CODE.findall(cell.source)))
            total += len(code) / LINES_A_MINUTE
            if "<summary>Solution" in cell.source:
                total += LINE_TO_WRITE * sum(line not in given for line in code)
            continue
        code = code_lines(cell.source)
        given = set(code)
        if "show_source(" in cell.source:
            for output in cell.outputs:
                code += code_lines(output.get("data", {}).get("text/plain", ""))
        total += CELL + len(code) / LINES_A_MINUTE + EXERCISE * cell.source.count("dt.check(")
        total += ON_PAPER if "dt.practice(" in cell.source else WIDGET * is_widget(cell)
    return total


@cache
def lesson_minutes(path: Path) -> Minutes:
    cells = nbformat.read(path, 4).cells
    end = next((at for at, cell in enumerate(cells) if OPTIONAL in cell.source), len(cells))
    return Minutes(minutes(cells[:end]), minutes(cells[end:]))


def lessons(*starts: str) -> list[Path]:
    return [path for start in starts for path in sorted(ROOT.glob(f"notebooks/{start}*.ipynb"))]


def route_minutes(route: str) -> Minutes:
    each = [lesson_minutes(path) for path in lessons(*ROUTES[route])]
    return Minutes(sum(time.main for time in each), sum(time.optional for time in each))


def to_five(time: float) -> int:
    return max(5, 5 * round(time / 5))


def in_words(time: float) -> str:
    """Round as befits an estimate: to five minutes, or from 90 minutes to half an hour."""
    if time < 90:
        return f"{to_five(time)} minutes"
    hours, half = divmod(round(time / 30), 2)
    return f"{hours}{'½' * half} hours"


def quotation(route: str) -> re.Pattern[str]:
    return re.compile(rf"(\b{route}\b.*?\b[Aa]bout )[\d½]+ (?:minutes|hours)")


def corrected(text: str) -> str:
    """Give the text, which may be a notebook's JSON, with each quoted time put right."""
    for route in ROUTES:
        text = quotation(route).sub(rf"\g<1>{in_words(route_minutes(route).main)}", text)
    for path in lessons(""):
        main, optional = map(to_five, lesson_minutes(path))
        row = rf'(?m)^([ "]*[|-] \**\[[^]]*\]\((?:\S*/)?{re.escape(path.name)}\).*?)'
        text = re.sub(rf"{row}(?<!\+ )\b\d+ min\b", rf"\g<1>{main} min", text)
        text = re.sub(rf"{row}\+ \d+ min\b", rf"\g<1>+ {optional} min", text)
    return text


if __name__ == "__main__":
    print(f"{'minutes':34}main line  optional")
    for lesson in lessons(""):
        print("{:34}{:9.0f}{:10.0f}".format(lesson.stem, *lesson_minutes(lesson)))
    for name in ROUTES:
        time = route_minutes(name)
        print(f"{name:34}{time.main:9.0f}{time.optional:10.0f}   about {in_words(time.main)}")
    if "--write" in sys.argv:
        for page in (ROOT / name for name in QUOTING):
            page.write_text(corrected(page.read_text("utf-8")), "utf-8", newline="\n")
