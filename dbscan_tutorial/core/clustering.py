"""The result of a run, as plain data."""

from typing import Any

import numpy as np

from .english import counted
from .problem import Problem

NOISE = -1


class Clustering:
    """Which cluster each point is in, and what kind of point it is.

    Attributes
    ----------
    labels : array of int
        The cluster of each row, from 0 up, or -1 for noise.
    is_core : array of bool
    is_border : array of bool
    is_noise : array of bool
    n_clusters : int
    data : Problem
        What was clustered: ``data.X``, ``data.eps``, ``data.min_samples``, ``data.metric``.
    """

    def __init__(self, data: Problem, labels: Any, is_core: Any) -> None:
        self.data = data
        self.labels = np.asarray(labels, dtype=np.intp)  # 32 bits in a browser
        self.is_core = np.asarray(is_core, dtype=bool)

    @property
    def is_noise(self) -> np.ndarray:
        return self.labels == NOISE

    @property
    def is_border(self) -> np.ndarray:
        return ~self.is_core & ~self.is_noise

    @property
    def n_clusters(self) -> int:
        return int(self.labels.max(initial=NOISE)) + 1

    @property
    def kinds(self) -> np.ndarray:
        """The word "core", "border" or "noise" for each row."""
        return np.select([self.is_noise, self.is_core], ["noise", "core"], "border")

    def __repr__(self) -> str:
        core, border, noise = map(np.count_nonzero, (self.is_core, self.is_border, self.is_noise))
        clusters = counted(self.n_clusters, "cluster")
        return f"{clusters}: {core:,} core, {border:,} border, {noise:,} noise"


def as_clustering(result: Any, who: str) -> Clustering:
    """Take the result of a version as it is, and that of a fitted ``dt.DBSCAN`` from inside it."""
    if not isinstance(found := getattr(result, "result_", result), Clustering):
        raise TypeError(
            f"{who} takes a result, such as dt.dbscan_fast(X, 0.5, 5) or dt.DBSCAN().fit(X), "
            f"but this is {'an unfitted or foreign' if hasattr(result, 'fit') else 'a'} "
            f"{type(result).__name__}."
        )
    return found
