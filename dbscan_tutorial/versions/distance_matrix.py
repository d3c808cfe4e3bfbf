"""DBSCAN with arrays. This file stands alone: copy it, and call dbscan(X, eps, min_samples)."""

from collections.abc import Callable

import numpy as np

NOISE = -1


def euclidean(A: np.ndarray, B: np.ndarray) -> np.ndarray:
    """Measure from each point of A, running down, to each point of B, running across."""
    squared = np.zeros((len(A), len(B)))
    for axis in range(A.shape[1]):
        squared += (A[:, None, axis] - B[None, :, axis]) ** 2
    return np.sqrt(squared)


def dbscan(X: np.ndarray, eps: float, min_samples: int, distance: Callable = euclidean) -> tuple:
    """Measure every distance once, and grow by whole frontiers. Give labels and is_core."""
    points = np.column_stack([X]).astype(float)  # a row of numbers for each point
    n = len(points)

    distances = np.empty((n, n))
    for top in range(0, n, 16):  # in strips, so that only one table is n by n
        distances[top : top + 16] = distance(points[top : top + 16], points)
    adjacent = distances <= eps  # row p marks the neighbourhood of p
    is_core = adjacent.sum(axis=1) >= min_samples

    labels = np.full(n, NOISE)
    cluster = 0
    for start in np.flatnonzero(is_core):
        if labels[start] != NOISE:
            continue
        frontier = np.arange(n) == start
        while frontier.any():
            labels[frontier] = cluster
            reached = adjacent[frontier & is_core].any(axis=0)  # only core points reach out
            frontier = reached & (labels == NOISE)
        cluster += 1
    return labels, is_core
