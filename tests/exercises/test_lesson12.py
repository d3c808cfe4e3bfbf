"""Lesson 12: right answers in other styles pass, and plausible wrong ones are told why."""

from math import dist

import pytest

import dbscan_tutorial as dt

LEFT = [[0.1, 0.1], [0.1, 0.2], [0.1, 0.3]]


@pytest.mark.parametrize(
    "exercise, answer",
    [
        ("12.1", lambda p, c, r: dist(p, c) - r if dist(p, c) > r else 0),
        ("12.2", 16807.0),
        ("12.3", [[0, 0]] * 3 + [[1.2, 0]] * 3),
        ("12.3", [[-0.6, -0.6], [0.6, 0.6]] * 3),
    ],
)
def test_right_answers(exercise, answer):
    assert dt.check(exercise, answer).ok


@pytest.mark.parametrize(
    "exercise, answer, reason",
    [
        ("12.1", lambda p, c, r: dist(p, c), "to the centre"),
        ("12.1", lambda p, c, r: dist(p, c) + r, "far side"),
        ("12.1", lambda p, c, r: dist(p, c) - r, "never negative"),
        ("12.1", lambda p, c, r: abs(dist(p, c) - r), "is solid"),
        ("12.1", lambda p, c, r: max(dist(p, c) ** 2 - r**2, 0), "gives 21, not 3"),
        ("12.2", 5**5, "too few"),
        ("12.2", 3**5, "cells that touch"),
        ("12.2", 7, "along one axis"),
        ("12.2", 49, "flat"),
        ("12.2", 35, "multiply"),
        ("12.2", 6**5, "middle cell as well"),
        ("12.2", 7**5 - 1, "middle cell too"),
        ("12.2", 100, "steps needed"),
        ("12.3", LEFT, "six points"),
        ("12.3", LEFT * 2, "hold [6]"),
        ("12.3", LEFT + [[5, 0]] * 3, "never compares"),
        ("12.3", LEFT + [[0.9, 0.1]] * 3, "are neighbours"),
        ("12.3", [[0, 0]] * 3 + [[1, 0]] * 3, "are neighbours"),
    ],
)
def test_wrong_answers(exercise, answer, reason):
    feedback = dt.check(exercise, answer)
    assert not feedback.ok and reason in feedback.message
