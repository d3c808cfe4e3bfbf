"""Which pairs of one tile are neighbours: a quick filter first, and an exact recheck near eps."""

from collections.abc import Callable

import numpy as np

from ..core.measures import SLACK
from ..core.problem import Problem

Part = slice | np.ndarray  # some of the points, by their places in ``rows``
Adjacency = Callable[[Part, Part], np.ndarray]


def by_products(data: Problem, rows: np.ndarray) -> Adjacency | None:
    """Filter pairs by x·x + y·y − 2x·y, one matrix product, and recheck those near the rim.

    That shortcut errs by a share of x·x + y·y, so it serves as a lower bound with that taken off.
    """
    if data.formula is None or data.formula.power != 2:
        return None
    points = data.coordinates[rows]
    points -= np.median(points[:: len(points) // 15 + 1], axis=0)
    if max(points.max(), -points.min()) > 1e15 * data.limit**0.5:
        return None
    points /= data.limit**0.5  # now eps is 1
    norms = np.einsum("ij,ij->i", points, points)
    for dtype in (np.float32, np.float64):  # single precision is twice as quick, if it will do
        share = (2 * points.shape[1] + 16) * float(np.finfo(dtype).eps)
        if np.mean(share * norms > 0.01) < 0.1:
            break
    left, right = np.ones((2, len(points), points.shape[1] + 2), dtype=dtype)
    left[:, :-2] = points
    np.multiply(left[:, :-2], -2, out=right[:, :-2])
    left[:, -2] = right[:, -1] = norms * (1 - share)

    def adjacency(a: Part, b: Part) -> np.ndarray:
        at_least = left[a] @ right[b].T
        near = at_least <= 1
        if near.any():
            doubt = 2 * share * (norms[a].max() + norms[b].max() + 1)
            unsure = np.flatnonzero(near & (at_least > dtype(1 - doubt)))
            for start in range(0, len(unsure), 2048):
                i, j = np.divmod(unsure[start : start + 2048], near.shape[1])
                p, q = rows[a][i], rows[b][j]
                gaps = data.coordinates[p] - data.coordinates[q]
                near[i, j] = decide(data, np.einsum("ij,ij->i", gaps, gaps), p, q)
        return near

    return adjacency


def by_differences(data: Problem, rows: np.ndarray) -> Adjacency:
    """Measure every pair."""
    if data.is_matrix:  # such rows are never reordered, and a slice needs no copy
        return lambda a, b: data.X[a][:, b] <= data.eps
    return lambda a, b: data.measure.near(rows[a], rows[b], data.eps)


def decide(data: Problem, rough: np.ndarray, p: np.ndarray, q: np.ndarray) -> np.ndarray:
    """Judge totals that were added in another order. Close calls go to the package's distance."""
    near = rough <= data.limit * SLACK
    if (unsure := near & (rough > data.limit / SLACK)).any():
        near[unsure] = data.between(p[unsure], q[unsure]) <= data.eps
    return near
