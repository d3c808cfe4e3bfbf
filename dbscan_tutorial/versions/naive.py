from numpy.typing import ArrayLike

from ..clustering import NOISE, Clustering
from ..inputs import MetricLike
from ..problem import Problem
from ..progress import shows_progress


@shows_progress(passes=1)
def dbscan_naive(
    X: ArrayLike, eps: float, min_samples: int, metric: MetricLike = "euclidean"
) -> Clustering:
    """Cluster with plain loops: visit each point once, and grow a cluster along a search list.

    Examples
    --------
    >>> dbscan_naive([0, 1, 2, 9], eps=1, min_samples=3).labels.tolist()
    [0, 0, 0, -1]
    """
    data = Problem(X, eps, min_samples, metric, version="dbscan_naive")  # checks the input
    n = len(data)

    def neighbourhood(p: int) -> list[int]:
        return [q for q in range(n) if data.distance(p, q) <= data.eps]

    labels = [NOISE] * n
    visited = [False] * n
    is_core = [False] * n
    cluster = 0
    for p in range(n):
        if visited[p]:
            continue
        visited[p] = True
        search_list = neighbourhood(p)
        if len(search_list) < data.min_samples:
            continue  # noise for now: a core point may still claim it
        is_core[p] = True
        for q in search_list:  # the list grows as we walk along it
            if labels[q] == NOISE:
                labels[q] = cluster
            if not visited[q]:
                visited[q] = True
                neighbours = neighbourhood(q)
                if len(neighbours) >= data.min_samples:  # only core points extend the search
                    is_core[q] = True
                    search_list += sorted(set(neighbours) - set(search_list))
        cluster += 1
    return Clustering(data, labels, is_core)
