"""Make a failing input as small and as plain as it will go while it still fails."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from .attempts import Attempt
from .cases import Case

MOST_WORK = 400_000  # in pairs of points, so that a failure which needs many is not tried for long


def shrink(failure: Attempt, retry: Callable[[Case], Attempt | None]) -> Attempt:
    """Take simpler cases for as long as ``retry`` gives a failure on one of them."""
    work = 0
    while True:
        to_beat = _complexity(failure.case)
        for case in _variations(failure.case):
            if _complexity(case) >= to_beat or not case.is_fair():
                continue
            if (work := work + 100 + len(case.X) ** 2) > MOST_WORK:
                return failure
            if simpler := retry(case):
                failure = simpler
                break
        else:
            return failure


def _complexity(case: Case) -> tuple[Any, ...]:
    """Rank cases by how hard they are to check by hand, the weightiest matter first."""
    X, (n, width) = case.X, case.X.shape
    return (
        n,
        abs(width - 2),
        abs(case.min_samples - 2),
        np.count_nonzero(X % 1),
        np.count_nonzero(X - X.round(1)),
        n - len(np.unique(X, axis=0)),  # duplicates hide each other in a picture
        np.count_nonzero(X.min(axis=0)),
        abs(case.eps - 1.5),
        *(X - X.min(axis=0)).sum(axis=0)[::-1].round(6),
        np.count_nonzero(np.diff(X[:, 0]) < 0),
    )


def _variations(case: Case) -> Iterator[Case]:
    X, (n, width), low = case.X, case.X.shape, case.X.min(axis=0)

    def with_points(points: np.ndarray, eps: float = case.eps, fewer: int = 0) -> Case:
        min_samples = max(case.min_samples - fewer, min(case.min_samples, 2))
        return Case(points.round(6) + 0.0, eps, min_samples)

    for size in sorted({n // 2, n // 4, n // 8, min(2, n - 1), min(1, n - 1)} - {0}, reverse=True):
        for start in range(0, n, size):
            rest = np.delete(X, slice(start, start + size), axis=0)
            yield with_points(rest)
            yield with_points(rest, fewer=size)
    yield replace(case, min_samples=2)
    yield with_points(np.column_stack([X, np.zeros(n)]))
    for eps in (1.5, 1.0, 2.0, 2.5, case.eps):
        yield with_points(X, eps)
        yield with_points(((X - low) * eps / case.eps).round(), eps)
    yield with_points(X[np.argsort(X[:, 0], kind="stable")])
    yield with_points(X[:, ::-1])
    for column, is_column in enumerate(np.eye(width, dtype=bool)):
        if width > 2:
            yield with_points(X[:, ~is_column])
        yield with_points(X - low * is_column)
        for value in np.unique(X[:, column])[1:]:  # close a gap
            yield with_points(X - (value <= X) * is_column)
    for place, value in np.ndenumerate(X):
        for plainer in (low[place[1]], round(value), round(value, 1), value - 1, value + 1):
            changed = X.copy()
            changed[place] = plainer
            yield with_points(changed)
