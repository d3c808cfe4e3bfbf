"""Lesson 11's checks accept every right style, and say what is wrong with plausible mistakes."""

import numpy as np
import pytest

import dbscan_tutorial as dt


def predictor(choose):
    return lambda point, cores, labels, eps: choose(
        np.linalg.norm(cores - point, axis=1), labels, eps
    )


@pytest.mark.parametrize(
    "exercise, answer, words",
    [
        ("11.1", [50, 0, 1, 3, 4, 48], "Right"),
        ("11.1", np.array([[0], [5], [20], [21], [23], [24]]), "Right"),
        ("11.1", [0, 1, 5, 6, 20, 23], "eps = 3 finds"),
        ("11.1", [0, 1, 2, 3, 4, 5], "not a clear pair"),
        ("11.1", [0, 0, 3, 4, 10, 13], "different"),
        ("11.1", [0, 1, 3, 4], "six numbers"),
        ("11.2", (9.5, 3.5), "Right"),
        ("11.2", [10, 1], "Right"),  # it makes G core
        ("11.2", (20, 9), "noise point"),
        ("11.2", (4, 4), "It is core"),
        ("11.2", [(9, 3), (10, 3)], "one point"),
        ("11.3", predictor(lambda d, ls, eps: min(ls[d <= eps], default=-1)), "Right"),
        ("11.3", predictor(lambda d, ls, eps: min(ls[d < eps], default=-1)), "rim"),
        ("11.3", predictor(lambda d, ls, eps: ls[d.argmin()]), "No core point"),
        ("11.3", predictor(lambda d, ls, eps: [*ls[d <= eps], -1][0]), "Both clusters"),
        ("11.3", predictor(lambda d, ls, eps: ls[d.argmin()] if d.min() <= eps else -1), "Both"),
        ("11.3", predictor(lambda d, ls, eps: ls[d <= eps]), "one label"),
    ],
)
def test_feedback(exercise, answer, words):
    feedback = dt.check(exercise, answer)
    assert feedback.ok == (words == "Right") and words in feedback.message
