"""Lesson 07's checks fail plausible wrong answers, and its replay shows what the text says."""

import pytest

import dbscan_tutorial as dt
from dbscan_tutorial.cli import lessons
from dbscan_tutorial.exercises.lesson07 import PROGRAMS

MIDDLE = [(0, 0), (0, 1), (-1, 0), (1, 0)]
RIVALS = [(x, y) for x in (-2, 2) for y in (-1, 0, 1)]


@pytest.mark.parametrize(
    "exercise, answer, advice",
    [
        ("07.1", 1, "turned down a valid"),
        ("07.1", [1, 2, 3], "G is labelled -1"),
        ("07.1", [1, 3, 4], "program 4"),
        ("07.1", [1, 3, 5], "program 5"),
        ("07.1", [0, 2], "1 to 5"),
        ("07.2", (20, 5), "How long is each row"),
        ("07.2", (100, 5), "Check the time"),
        ("07.2", (200, 50), "how a matrix grows"),
        ("07.2", (200, 0.5), "Check the memory"),
        ("07.3", [(0, 0), (0, 1)], "no core point"),
        ("07.3", MIDDLE + RIVALS, "[4, 3, 3]"),
    ],
)
def test_wrong_answers(exercise, answer, advice):
    feedback = dt.check(exercise, answer)
    assert not feedback.ok and advice in feedback.message


def test_other_right_answers():
    assert dt.check("07.1", "3 and 1").ok
    alone = dt.check("07.3", [*RIVALS, (-1, 2), (0, 2), (0, 3), *MIDDLE])
    assert alone.ok and "[4, 4, 4, 1]" in alone.message


def test_the_lesson_prints_the_labellings_that_are_checked():
    text = next(p for p in lessons() if p.name.startswith("07")).read_text(encoding="utf-8")
    for number, labels in PROGRAMS.items():
        assert " | ".join(map(str, [number, *labels])).replace("-", "−") in text


def test_the_predictions():
    moons, versions = dt.datasets.moons(), [dt.dbscan_naive, dt.dbscan_matrix, dt.dbscan_queue]
    naive, matrix, queue = dt.step_through(versions, moons.X, moons.eps, 5).recordings
    assert len(matrix.steps) < len(queue.steps) < len(naive.steps)
    assert len(matrix.steps) < min(run.cluster_starts[1] for run in (naive, queue))
    assert all((run.result.labels == naive.result.labels).all() for run in (matrix, queue))
