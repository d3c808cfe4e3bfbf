"""The scales in a data set: k-distances, and columns brought to one scale."""

from typing import Any

import numpy as np

from .. import inputs
from ..inputs import MetricLike
from ..neighbours import Search, distinct
from ..problem import Points


def k_distances(X: Any, min_samples: int, metric: MetricLike = "euclidean") -> np.ndarray:
    """Give each point's distance to its (min_samples - 1)-th nearest other point, by row.

    A point is core exactly when its k-distance is at most eps. With fewer than ``min_samples``
    points in all, it is infinite.

    Examples
    --------
    >>> k_distances([0, 1, 2, 9], min_samples=3).tolist()
    [2.0, 1.0, 2.0, 8.0]
    """
    k, points = inputs.check_min_samples(min_samples), Points(X, metric)
    if k > len(points):
        return np.full(len(points), np.inf)
    rows, places = distinct(points, np.arange(len(points)))
    search, parts = Search(points), np.array_split(rows, len(rows) * k // 2**20 + 1)
    return np.concatenate([search.nearest(part, k)[1][:, -1].copy() for part in parts])[places]


def sample_rows(points: Points, most: int) -> np.ndarray:
    """Pick up to ``most`` rows, in an order that depends on neither row order nor units."""
    if points.metric == "precomputed":
        order = np.lexsort([points.X.max(axis=1), np.median(points.X, axis=1)])
    elif len(np.unique(points.X[:, 0])) == len(points):
        order = np.argsort(points.X[:, 0])
    else:
        order = np.lexsort(points.X.T[::-1])
    if len(order) > most:
        order = order[np.sort(np.random.default_rng(0).choice(len(order), most, replace=False))]
    return order


def standardise(X: Any) -> Any:
    """Shift and scale each column to mean 0 and standard deviation 1. A constant becomes 0.

    A DataFrame keeps its names and index.

    Examples
    --------
    >>> standardise([[1, 5], [3, 5]]).tolist()
    [[-1.0, 0.0], [1.0, 0.0]]
    """
    table = inputs.as_table(X)
    if len(table):
        table -= table[0]  # a constant column is now exactly zero
        spread = table.std(axis=0)
        table = (table - table.mean(axis=0)) / np.where(spread > 0, spread, 1)
    return type(X)(table, X.index, X.columns) if hasattr(X, "columns") else table
