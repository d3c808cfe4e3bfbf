"""The three stand-alone files as ``dt.`` functions: with checks, metrics, progress and a result."""

from __future__ import annotations

from collections.abc import Callable
from types import ModuleType
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..core import progress
from ..core.clustering import Clustering
from ..core.inputs import MetricLike, check_size
from ..core.problem import Problem
from . import distance_matrix, naive_loop, queue_based


def dbscan_naive(
    X: ArrayLike, eps: float, min_samples: int, metric: MetricLike = "euclidean"
) -> Clustering:
    """Cluster with plain loops: visit each point once, and grow a cluster along a search list.

    Examples
    --------
    >>> dbscan_naive([0, 1, 2, 9], eps=1, min_samples=3).labels.tolist()
    [0, 0, 0, -1]
    """
    check_size(X, 10_000, "dbscan_naive")
    data = Problem(X, eps, min_samples, metric)
    return _run(naive_loop, data, lambda a, b: data.distance(int(a[0]), int(b[0])), len(data))


def dbscan_matrix(
    X: ArrayLike, eps: float, min_samples: int, metric: MetricLike = "euclidean"
) -> Clustering:
    """Cluster with arrays: measure every distance once, and grow by whole frontiers.

    Examples
    --------
    >>> dbscan_matrix([0, 1, 2, 9], eps=1, min_samples=3).labels.tolist()
    [0, 0, 0, -1]
    """
    check_size(X, 15_000, "dbscan_matrix")
    data = Problem(X, eps, min_samples, metric)
    return _run(
        distance_matrix,
        data,
        lambda A, _: [data.distances_from(int(p)) for (p,) in A],
        len(data) / 16,
    )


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
    check_size(X, 100_000, "dbscan_queue")
    data = Problem(X, eps, min_samples, metric)
    return _run(queue_based, data, lambda a, _: data.distances_from(int(a[0])), 2 * len(data), seed)


FILES: dict[Callable[..., Any], ModuleType] = {
    dbscan_naive: naive_loop,
    dbscan_matrix: distance_matrix,
    dbscan_queue: queue_based,
}


def file_of(version: Callable[..., Any]) -> ModuleType | None:
    """Give the file behind a ``dt.`` version or a file's own ``dbscan``; None for anything else."""
    return next((file for ours, file in FILES.items() if version in (ours, file.dbscan)), None)


def _run(
    file: ModuleType, data: Problem, by_rows: Callable[..., Any], rounds: float, *options: Any
) -> Clustering:
    """Run a file with its own Euclidean distance; or else on row numbers, measured ``by_rows``."""
    if data.is_sparse:
        raise TypeError("For a sparse matrix use dbscan_fast, or pass X.toarray() if it is small.")
    X, distance = np.asfortranarray(data.X), file.euclidean
    if data.metric != "euclidean":
        X, distance = np.arange(len(data)), by_rows
    by_pairs = file is naive_loop
    with progress.meter("Measuring distances", rounds) as job:

        def reporting(a: Any, b: Any) -> Any:
            if not by_pairs or a is b:  # pair by pair, once in each row is often enough
                job.advance()
            return distance(a, b)

        # Reporting costs up to a third more time, which a run too short for a bar is spared.
        seconds = len(data) ** 2 * (3e-7 if by_pairs else 1e-8)
        is_short = distance is file.euclidean and seconds < progress.QUIET_SECONDS
        measure = distance if is_short else reporting
        return Clustering(data, *file.dbscan(X, data.eps, data.min_samples, measure, *options))
