"""Every exercise in the lessons: it has a hint, and its printed solution passes its check."""

import re

import nbformat
import numpy as np
import pytest

import dbscan_tutorial as dt
from dbscan_tutorial.cli import lessons
from dbscan_tutorial.exercises.answers import LETTERS

CHECK = re.compile(r'^dt\.check\("(\d\d\.\d)".*', re.MULTILINE)


def exercises(path):
    """Yield each exercise's name, cell and folded help, and the solutions up to its own."""
    cells, solutions = nbformat.read(path, 4).cells, ""
    for cell, hint, after in zip(cells, cells[1:], cells[2:]):
        if cell.cell_type == "code" and (found := CHECK.search(cell.source)):
            solutions += re.search(r"(?s)Solution</summary>.*?```python\n(.*?)```", after.source)[1]
            yield pytest.param(found, cell, [hint.source, after.source], solutions, id=found[1])


@pytest.mark.parametrize(
    "found, cell, folded, solution", [e for p in lessons() for e in exercises(p)]
)
def test_the_solution_passes_and_the_saved_lesson_is_unanswered(found, cell, folded, solution):
    assert "is waiting for you" in cell.outputs[-1].data["text/plain"]
    assert [re.findall("<summary>(.*?)<", each) for each in folded] == [["Hint"], ["Solution"]]
    names = {"np": np, "dt": dt, "letters": dt.datasets.letters(), **dict(zip(LETTERS, range(12)))}
    exec(solution, names)
    feedback = eval(found[0], names)
    assert feedback.ok, feedback
    for nonsense in (None, object(), "?", lambda *_: "?"):
        assert not dt.check(found[1], nonsense).ok


@pytest.mark.parametrize(
    "path", [p for p in lessons()[1:] if p.name[0].isdigit()], ids=lambda path: path.stem
)
def test_each_lesson_has_exercises(path):
    names = [exercise.id for exercise in exercises(path)]
    assert names == [f"{path.name[:2]}.{k + 1}" for k in range(len(names))] and len(names) >= 2
