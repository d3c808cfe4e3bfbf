"""Write the site's practice page: six problems of ``dt.practice``, with folded solutions."""

from collections.abc import Sequence
from pathlib import Path

from dbscan_tutorial.exercises.practice import practice
from dbscan_tutorial.exercises.worksheet import Part, Picture

SEEDS = range(1, 7)
INTRODUCTION = """# Practice by hand

Six problems for pencil and paper, of about ten minutes each. If DBSCAN is new to you,
[DBSCAN in one hour](dbscan-in-one-hour.ipynb) teaches all that they need, and the
[cheat sheet](cheat-sheet.md) has it on one page. When you print this page, a solution is printed
only if you have opened it.

For more, run `dt.practice()` in a notebook. It sets a fresh problem, and marks your answer without
giving the solution away. `dt.practice(1)` is problem 1 below, on every machine, so a teacher can
set problems by number. For a problem from your own textbook,
`dt.worked_solution(X, eps, min_samples)` writes out the same kind of solution."""


def blocks(parts: Sequence[Part], picture: Path) -> list[str]:
    """Write each part but the title as a block of the page, and save its picture beside it."""
    written = []
    for part in parts[1:]:
        if isinstance(part, Picture):
            picture.write_bytes(part.png())
            written.append(f"```{{image}} {picture.name}\n:alt: {part.alt!r}\n:width: 520px\n```")
        else:
            written.append(part.html())
    return written


def write(folder: Path) -> None:
    """Write practice.md and its pictures into Sphinx's source folder."""
    page = [INTRODUCTION]
    for seed in SEEDS:
        problem = practice(seed)
        page += [
            f"## Problem {seed}",
            *blocks(problem.parts, folder / f"problem-{seed}.png"),
            f"<details>\n<summary>Solution to problem {seed}</summary>",
            *blocks(problem.solution.parts, folder / f"solution-{seed}.png"),
            "</details>",
        ]
    (folder / "practice.md").write_text("\n\n".join(page) + "\n", encoding="utf-8")
