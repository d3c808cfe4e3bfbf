import numpy as np
from numpy.typing import ArrayLike

from ..clustering import NOISE, Clustering
from ..inputs import MetricLike
from ..problem import Problem
from ..progress import shows_progress


@shows_progress(passes=1)
def dbscan_matrix(
    X: ArrayLike, eps: float, min_samples: int, metric: MetricLike = "euclidean"
) -> Clustering:
    """Cluster with arrays: measure every distance once, and grow by whole frontiers.

    Examples
    --------
    >>> dbscan_matrix([0, 1, 2, 9], eps=1, min_samples=3).labels.tolist()
    [0, 0, 0, -1]
    """
    data = Problem(X, eps, min_samples, metric, version="dbscan_matrix")  # checks the input
    distances = data.distance_matrix()
    adjacent = distances <= data.eps  # row p marks the neighbourhood of p
    is_core = adjacent.sum(axis=1) >= data.min_samples

    labels = np.full(len(data), NOISE)
    cluster = 0
    for start in np.flatnonzero(is_core):
        if labels[start] != NOISE:
            continue
        frontier = np.arange(len(data)) == start
        while frontier.any():
            labels[frontier] = cluster
            reached = adjacent[frontier & is_core].any(axis=0)  # only core points reach out
            frontier = reached & (labels == NOISE)
        cluster += 1
    return Clustering(data, labels, is_core)
