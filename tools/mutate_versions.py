"""Test the grader: break the three versions in every small way, and see which breaks it notices.

A mutant is wrong if it fails on a random set that is drawn in another way than the grader's cases.
Every wrong mutant must fail `dt.grade`, and every other must pass.

Usage: python tools/mutate_versions.py
"""

import inspect
import sys
import warnings
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import numpy as np
from sklearn.cluster import DBSCAN

import dbscan_tutorial as dt
from dbscan_tutorial.grader.running import run
from dbscan_tutorial.verification import as_labels
from dbscan_tutorial.versions import distance_matrix, naive_loop, queue_based
from tools.mutate_source import mutants, outcome, report

FILES = [naive_loop, distance_matrix, queue_based]
INPUTS = 300


def random_problem(rng: np.random.Generator) -> tuple[np.ndarray, float, int]:
    """Scatter up to 50 points, thinly or densely, over a lattice or a box in 1 to 4 columns."""
    n, width = int(rng.integers(1, 51)), int(rng.integers(1, 5))
    X = rng.uniform(-1, rng.uniform(0.3, 3) * n ** (1 / width), (n, width))
    X = X.round() if rng.random() < 0.5 else X
    return X, float(rng.choice([0.7, 1, 2, 3])), int(rng.integers(1, 9))


def cluster(X: Any, eps: float, min_samples: int) -> DBSCAN:
    """Ask scikit-learn, which shares no code with what is being tested."""
    return DBSCAN(eps, min_samples=min_samples, algorithm="kd_tree").fit(np.column_stack([X]))


@cache
def _solved_problems() -> list[tuple[tuple[np.ndarray, float, int], np.ndarray]]:
    rng = np.random.default_rng(1)
    problems = sorted((random_problem(rng) for _ in range(INPUTS)), key=lambda each: len(each[0]))
    return [(problem, cluster(*problem).labels_) for problem in problems]


def is_wrong_dbscan(function: Callable[..., Any]) -> bool:
    for (X, eps, min_samples), expected in _solved_problems():
        ran = run(function, (X.copy(), eps, min_samples), steps=20_000 + 40 * len(X) ** 3)
        try:
            labels = as_labels(ran.result, len(X))
        except (TypeError, ValueError):  # not labels at all
            return True
        if not np.array_equal(labels, expected) and not dt.verify(X, labels, eps, min_samples):
            return True
    return False


def judge(source: str) -> str:
    names: dict[str, Any] = {}
    exec(source, names)
    return outcome(is_wrong_dbscan(names["dbscan"]), dt.grade(names["dbscan"]).ok)


def outcomes() -> Iterator[tuple[str, str]]:
    for file in FILES:
        for change, source in mutants(inspect.getsource(file)):
            yield f"{file.__name__}: {change}", judge(source)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    sys.exit(report(outcomes()))
