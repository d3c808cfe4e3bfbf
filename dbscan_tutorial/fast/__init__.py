"""The fourth version, for real data: the same answer by the quickest of four strategies.

Each strategy works in three stages (count neighbours, join core points, attach border points)
and returns ``(founders, is_core)``. A point's *founder* is the row of the first core point of
its cluster, or n for noise. The lowest founder is the lowest-numbered cluster.
"""

from __future__ import annotations

import sys
from functools import cache
from importlib import import_module
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..core.clustering import NOISE, Clustering
from ..core.inputs import MetricLike
from ..core.problem import Problem
from .layout import Grid

SMALL = 6_000  # up to here, numpy alone is done long before the compiler would be
WIDE = 12  # from this many columns, matrix products beat a k-d tree


def dbscan_fast(
    X: ArrayLike,
    eps: float,
    min_samples: int,
    metric: MetricLike = "euclidean",
    sample_weight: ArrayLike | None = None,
) -> Clustering:
    """Cluster real data: the teaching versions' exact answer, in linear memory, on all cores.

    With ``sample_weight``, a point is core when the weights in its neighbourhood add up to at
    least ``min_samples``, as in scikit-learn. X may be a scipy sparse matrix: of vectors, under
    cosine or Euclidean distance, or of near distances only, under "precomputed".

    Examples
    --------
    >>> dbscan_fast([0, 1, 2, 9], eps=1, min_samples=3).labels.tolist()
    [0, 0, 0, -1]
    >>> dbscan_fast([0, 1, 2, 9], 1, 3, sample_weight=[1, 1, 1, 3]).labels.tolist()
    [0, 0, 0, 1]
    """
    return solve(Problem(X, eps, min_samples, metric, sample_weight=sample_weight))


def solve(data: Problem) -> Clustering:
    """Cluster a problem that is already checked."""
    if not len(data):
        return Clustering(data, [], [])
    strategy, *extras = choose(data)
    founders, is_core = import_module(f".{strategy}", __name__).cluster(data, *extras)
    firsts = np.flatnonzero(founders == np.arange(len(data)))
    numbers = np.full(len(data) + 1, NOISE)
    numbers[firsts] = np.arange(len(firsts))
    return Clustering(data, numbers[founders], is_core)


def choose(data: Problem) -> tuple[Any, ...]:
    """Name the module that will do the work, followed by any layout that it needs."""
    width = data.coordinates.shape[1]
    if data.is_sparse:
        return ("strips",)
    if data.formula is None or (data.formula.power == 2 and width >= WIDE):
        return ("blocks",)
    # The grid cannot be interrupted inside a cell, where each point may need a long count.
    is_quick = data.ample <= 5000 * (1 if data.weights is None else np.median(data.weights))
    is_loaded = f"{__name__}.{'grid' if width <= 3 else 'tree'}" in sys.modules
    if not is_loaded and (len(data) <= SMALL or not can_compile()):
        return ("blocks",)
    grid = Grid.over(data) if width <= 3 and is_quick else None
    return ("tree",) if grid is None else ("grid", grid)


@cache
def can_compile() -> bool:
    """Is numba here? It cannot be installed in a browser."""
    try:
        import_module("numba")
    except ImportError:
        return False
    return True


def warm_up(widths: tuple[int, ...] = (2, 4)) -> None:
    """Compile the loops for data this wide, or load them from disk, so that no later call waits."""
    for width in widths if can_compile() else ():
        dbscan_fast(np.arange(SMALL + 1)[:, None] * np.ones(min(width, 4)), 1, 2)
