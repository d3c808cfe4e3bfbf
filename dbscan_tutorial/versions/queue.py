from collections import deque

import numpy as np
from numpy.typing import ArrayLike

from ..clustering import NOISE, Clustering
from ..inputs import MetricLike
from ..problem import Problem
from ..progress import shows_progress


@shows_progress(passes=2)
def dbscan_queue(
    X: ArrayLike,
    eps: float,
    min_samples: int,
    metric: MetricLike = "euclidean",
    seed: int | None = None,
) -> Clustering:
    """Cluster in linear memory: find the core points, then grow from one with a FIFO queue.

    A ``seed`` shuffles the starting cores. Only the numbering and shared border points can change.

    Examples
    --------
    >>> dbscan_queue([0, 1, 2, 9], eps=1, min_samples=3).labels.tolist()
    [0, 0, 0, -1]
    """
    data = Problem(X, eps, min_samples, metric, version="dbscan_queue")  # checks the input

    def neighbourhood(p: int) -> np.ndarray:
        return (data.distances_from(p) <= data.eps).nonzero()[0]

    is_core = np.array([len(neighbourhood(p)) >= data.min_samples for p in range(len(data))])
    starts = np.flatnonzero(is_core)
    if seed is not None:
        starts = np.random.default_rng(seed).permutation(starts)

    labels = np.full(len(data), NOISE)
    cluster = 0
    for start in starts:
        if labels[start] != NOISE:
            continue
        labels[start] = cluster
        queue = deque([int(start)])
        while queue:
            p = queue.popleft()
            if is_core[p]:  # only core points reach out
                neighbours = neighbourhood(p)
                new = neighbours[labels[neighbours] == NOISE]
                labels[new] = cluster  # labelled on the way in, so no point enters twice
                queue.extend(new.tolist())
        cluster += 1
    return Clustering(data, labels, is_core)
