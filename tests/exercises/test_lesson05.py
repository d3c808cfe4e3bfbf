"""Lesson 05's checks fail plausible wrong answers, and its replay shows what the text says."""

import numpy as np
import pytest

import dbscan_tutorial as dt


@pytest.mark.parametrize(
    "exercise, answer, advice",
    [
        ("05.1", "D BCEF AG", "one string for each round"),
        ("05.1", ["BCEF", "AG"], "D alone"),
        ("05.1", ["D", "BCDEF", "AG"], "2 holds a point that has a label"),
        ("05.1", ["D", "BCEF", "AG", "H"], "4 holds a point that no core"),
        ("05.1", ["D", "BCF", "AG"], "2 lacks"),
        ("05.1", ["D", "BCEF"], "3 lacks"),
        ("05.2", lambda near, core: near[core].any(axis=0), "never border"),
        ("05.2", lambda near, core: ~core & (near.sum(axis=1) > 1), "you mark K"),
        ("05.2", lambda near, core: ~core & (near[core].sum(axis=0) == 1), "you miss G"),
        ("05.2", lambda near, core: np.flatnonzero(~core), "Return a mask"),
        ("05.3", 8e9 / 9, "number of cells"),
        ("05.3", 32_000, "byte in adjacent"),
        ("05.3", 10_000, "0.90 GB"),
    ],
)
def test_wrong_answers(exercise, answer, advice):
    feedback = dt.check(exercise, answer)
    assert not feedback.ok and advice in feedback.message


def test_other_right_answers():
    assert dt.check("05.1", [[3], "f, e, c, b", {0, 6}, ""]).ok
    assert dt.check("05.2", lambda near, core: list((near @ core) & ~core)).ok
    assert dt.check("05.3", 29_000).ok and dt.check("05.3", 30_000).ok


def test_the_predictions():
    run = dt.step_through(dt.dbscan_matrix, dt.datasets.letters().X, 3, 4).recordings[0]
    assert not any((s.is_judged & ~s.is_core & (s.labels < 0)).any() for s in run.steps[:-1])
    assert {tuple(s.waiting) for s in run.steps[run.cluster_starts[1] :]} == {(7,), (8, 9), ()}
