"""The result of a run, as plain data."""

from typing import Any

import numpy as np

from .inputs import counted
from .problem import Problem

NOISE = -1


class Clustering:
    """Which cluster each point is in, and what kind of point it is.

    Attributes
    ----------
    labels : array of int
        The cluster of each row, from 0 up, or -1 for noise.
    is_core, is_border, is_noise : array of bool
        The kind of each row.
    n_clusters : int
    data : Problem
        What was clustered: ``data.X``, ``data.eps``, ``data.min_samples``, ``data.metric``.
    """

    def __init__(self, data: Problem, labels: Any, is_core: Any) -> None:
        self.data = data
        self.labels = np.asarray(labels, dtype=np.int64)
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
