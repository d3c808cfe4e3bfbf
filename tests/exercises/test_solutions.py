"""Every exercise in the lessons: it has a hint, and its printed solution passes its check."""

import re

import nbformat
import numpy as np
import pytest

import dbscan_tutorial as dt
from dbscan_tutorial.cli import lessons
from tools.mutate_solutions import BROKEN, CHECK, exercises, judge
from tools.mutate_source import mutants
from tools.mutate_tasks import WHOLE_DBSCANS

NUMBERED = [path for path in lessons() if path.name[0].isdigit()]
EXERCISES = {each.name: each for path in NUMBERED for each in exercises(path)}
ODD = [None, object(), "?", "", [], {}, {"a": "b"}, [[0], [1, 2]], 1e200, -1, 2j, np.array(-0.5)]
ODD += [("?", "?"), (None, [None]), (0, 0.0), np.zeros((2, 2, 2)), [np.nan] * 6]


@pytest.mark.parametrize("path", NUMBERED, ids=lambda path: path.stem)
def test_each_lesson_has_exercises_and_is_saved_unanswered(path):
    names = [exercise.name for exercise in exercises(path)]
    assert names == [f"{path.name[:2]}.{k + 1}" for k in range(len(names))]
    assert len(names) >= (1 if path == NUMBERED[0] else 2)
    cells = nbformat.read(path, 4).cells
    for cell, *folded in zip(cells, cells[1:], cells[2:]):
        if cell.cell_type == "code" and CHECK.search(cell.source):
            assert "is waiting for you" in cell.outputs[-1].data["text/plain"]
            summaries = [re.findall("<summary>(.*?)<", each.source) for each in folded]
            assert summaries == [["Hint"], ["Solution"]]


@pytest.mark.parametrize("name", EXERCISES)
def test_the_solution_passes_and_an_odd_answer_meets_no_raw_error(name):
    answer = EXERCISES[name].answer(EXERCISES[name].solution)
    assert (feedback := dt.check(name, answer)).ok, feedback
    for odd in ODD:
        feedback = dt.check(name, (lambda *_, odd=odd: odd) if callable(answer) else odd)
        assert not feedback.ok and "could not read" not in feedback.message, (odd, feedback)
    assert not dt.check(name, 3 if callable(answer) else len).ok


@pytest.mark.parametrize("name", sorted(EXERCISES.keys() - WHOLE_DBSCANS))
def test_a_sample_of_the_solutions_mutants_is_judged_rightly(name):
    changes = list(mutants(EXERCISES[name].solution))
    for place in np.random.default_rng(0).permutation(len(changes))[:2]:
        change, source = changes[place]
        assert (found := judge(EXERCISES[name], source)) == BROKEN or ", and " in found, change


def test_the_mutation_tool_notices_a_check_that_is_too_kind(monkeypatch):
    exercise, right = EXERCISES["03.2"], dt.check("06.2", 4951)
    monkeypatch.setattr(dt, "check", lambda *_: right)
    only_the_last = exercise.solution.replace("core[p]", "core[rows[-2]]")
    assert judge(exercise, only_the_last) == "wrong, but MISSED"
