"""The checks for lesson 08: write your own, and find the bug."""

from math import dist
from typing import Any

import numpy as np

from ..grader.grading import grade
from ..verification import verify
from .answers import as_points
from .checking import Unanswered, expect


def _graded(function: Any, praise: str) -> str:
    if not (result := grade(function)).message.startswith(("✓", "✗")):
        raise Unanswered
    expect(result.ok, result.message.removeprefix("✗ Not yet. "))
    return praise


def exercise_1(function: Any) -> str:
    return _graded(function, "Your function passes the grader. You have written DBSCAN.")


def exercise_2(function: Any) -> str:
    return _graded(function, "Early noise can now be claimed, so the order of the rows is no trap.")


def by_coordinates(X: np.ndarray, eps: float, min_samples: int) -> list[int]:
    points = [tuple(row) for row in X]
    near = {p: {q for q in points if dist(p, q) <= eps} for p in points}
    cores = [p for p in points if len(near[p]) >= min_samples]
    labels = {}
    for cluster, start in enumerate(cores):
        stack = [start]
        while stack:
            p = stack.pop()
            if p not in labels:
                labels[p] = cluster
                if p in cores:
                    stack.extend(near[p])
    return [labels.get(p, -1) for p in points]


def exercise_3(points: Any) -> str:
    X = as_points(points, most=5)
    labels = by_coordinates(X, 1.5, 3)
    verdict = verify(X, labels, 1.5, 3)
    expect(
        not verdict.ok,
        f"On these points it answers {labels}, which is valid. "
        "What might a table hold that your points do not?",
    )
    return f"It answers {labels}, because its sets count equal rows only once."


def exercise_4(function: Any) -> str:
    return _graded(function, "All three are mended: the distance, the core test and the growth.")
