"""How far each point is from its neighbours."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..core import inputs
from ..core.inputs import MetricLike
from ..core.neighbours import kth_distances
from ..core.problem import Points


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
    return kth_distances(points, [k])[0]


def sample_rows(points: Points, most: int) -> np.ndarray:
    """Pick up to ``most`` rows, in an order that depends on neither row order nor units."""
    if points.is_matrix:
        order = np.lexsort([points.X.max(axis=1), np.median(points.X, axis=1)])
    elif len(np.unique(points.X[:, 0])) == len(points):
        order = np.argsort(points.X[:, 0])
    else:
        order = np.lexsort(points.X.T[::-1])
    if len(order) > most:
        order = order[np.sort(np.random.default_rng(0).choice(len(order), most, replace=False))]
    return order
