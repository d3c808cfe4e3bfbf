"""DBSCAN with a queue. This file stands alone: copy it, and call dbscan(X, eps, min_samples)."""

from collections import deque
from collections.abc import Callable

import numpy as np

NOISE = -1


def euclidean(a: np.ndarray, B: np.ndarray) -> np.ndarray:
    """Measure from the point a to each point of B: one row of the distance matrix."""
    squared = (B[:, 0] - a[0]) ** 2
    for axis in range(1, len(a)):
        squared += (B[:, axis] - a[axis]) ** 2
    return np.sqrt(squared)


def dbscan(
    X: np.ndarray,
    eps: float,
    min_samples: int,
    distance: Callable = euclidean,
    seed: int | None = None,
) -> tuple:
    """Find the core points, then grow from one with a queue. Give labels and is_core."""
    points = np.column_stack([X]).astype(float)  # a row of numbers for each point
    n = len(points)

    def near(p: int) -> np.ndarray:
        return distance(points[p], points) <= eps  # marks the neighbourhood of p

    is_core = np.array([np.count_nonzero(near(p)) >= min_samples for p in range(n)])
    starts = np.flatnonzero(is_core)
    if seed is not None:
        starts = np.random.default_rng(seed).permutation(starts)

    labels = np.full(n, NOISE)
    cluster = 0
    for start in starts:
        if labels[start] != NOISE:
            continue
        labels[start] = cluster
        queue = deque([int(start)])
        while queue:
            p = queue.popleft()
            if is_core[p]:  # only core points reach out
                neighbours = np.where(near(p))[0]  # the marked rows
                new = neighbours[labels[neighbours] == NOISE]
                labels[new] = cluster  # labelled on the way in, so no point enters twice
                queue.extend(new.tolist())
        cluster += 1
    return labels, is_core
