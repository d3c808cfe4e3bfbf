"""DBSCAN with loops. This file stands alone: copy it, and call dbscan(X, eps, min_samples)."""

from collections.abc import Callable
from math import sqrt

import numpy as np

NOISE = -1


def euclidean(a: list, b: list) -> float:
    """Measure from one point to another."""
    squared = 0.0
    for axis in range(len(a)):
        gap = a[axis] - b[axis]
        squared += gap * gap
    return sqrt(squared)


def dbscan(X: np.ndarray, eps: float, min_samples: int, distance: Callable = euclidean) -> tuple:
    """Visit each point once, and grow a cluster along a search list. Give labels and is_core."""
    points = np.column_stack([X]).astype(float).tolist()  # a list of numbers for each point
    n = len(points)

    def neighbourhood(p: int) -> list[int]:
        return [q for q in range(n) if distance(points[p], points[q]) <= eps]

    labels = [NOISE] * n
    visited = [False] * n
    is_core = [False] * n
    cluster = 0
    for p in range(n):
        if visited[p]:
            continue
        visited[p] = True
        search_list = neighbourhood(p)
        if len(search_list) < min_samples:
            continue  # noise for now: a core point may still claim it
        is_core[p] = True
        for q in search_list:  # the list grows as we walk along it
            if labels[q] == NOISE:
                labels[q] = cluster
            if not visited[q]:
                visited[q] = True
                neighbours = neighbourhood(q)
                if len(neighbours) >= min_samples:  # only core points reach out
                    is_core[q] = True
                    listed = set(search_list)  # a set is quick to look in
                    search_list += [r for r in neighbours if r not in listed]
        cluster += 1
    return np.array(labels), np.array(is_core)
