"""Lesson 08's checks fail plausible wrong answers, and its planted bugs are what it says."""

import nbformat
import numpy as np
import pytest

import dbscan_tutorial as dt
from dbscan_tutorial.cli import lessons
from dbscan_tutorial.exercises.lesson08 import by_coordinates
from tests.grader.implementations import WRONG

CELLS = nbformat.read(next(p for p in lessons() if p.name.startswith("08")), 4).cells


def from_lesson(name, *edits):
    """Define a function as the lesson last prints it, with some edits."""
    code = [cell.source for cell in CELLS if cell.cell_type == "code"]
    names = {"np": np}
    for wanted in ("neighbourhoods", name):
        source = [text for text in code if text.startswith(f"def {wanted}(")][-1].split("\n\n\n")[0]
        for old, new in edits:
            source = source.replace(old, new)
        exec(source, names)
    return names[name]


@pytest.mark.parametrize("exercise", ["08.1", "08.2", "08.4"])
def test_a_wrong_function_gets_the_graders_words(exercise):
    wrong = WRONG["rim"][1]
    feedback = dt.check(exercise, wrong)
    assert not feedback.ok and feedback.message == str(dt.grade(wrong))
    assert "no brackets" in dt.check(exercise, [0, 0, -1]).message


def test_the_one_wrong_line():
    assert dt.grade(from_lesson("textbook")).mistake == "early noise"
    overdone = from_lesson("textbook", ("if labels[q] is None:", "if True:"))
    assert "loop for ever" in dt.check("08.2", overdone).message


def test_the_three_mistakes_come_one_at_a_time():
    repairs = {
        "squared": ("<= eps", "<= eps**2"),
        "one too many": ("> min_samples", ">= min_samples"),
        "through borders": ("adjacent[frontier]", "adjacent[frontier & is_core]"),
    }
    made = []
    while repairs:
        function = from_lesson("hasty", *made)
        assert not dt.check("08.4", function).ok
        made.append(repairs.pop(dt.grade(function).mistake))
    assert dt.check("08.4", from_lesson("hasty", *made)).ok


@pytest.mark.parametrize(
    "points, advice",
    [
        ([[0, 0], [1.5, 0], [3, 0]], "which is valid"),
        ([[0, 0], [0, 0]], "which is valid"),
        ([[0, 0]] * 6, "at most 5"),
        ([[0, 0], [1]], "row 1 is [1]"),
    ],
)
def test_a_counter_example_must_really_fail(points, advice):
    feedback = dt.check("08.3", points)
    assert not feedback.ok and advice in feedback.message


def test_any_counter_example_will_do():
    assert dt.check("08.3", [4, 4, 5]).ok
    assert dt.grade(by_coordinates).mistake == "duplicates merged"


@pytest.mark.parametrize(
    "edit, size", [(("<= eps", "< eps"), 2), (("if len(near[p]) >= min_samples:", "if True:"), 5)]
)
def test_something_to_try(edit, size):
    assert len(dt.grade(from_lesson("draft", edit)).failure.case.X) == size
