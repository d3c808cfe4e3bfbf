"""Cluster the same points at many settings."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..core.clustering import Clustering
from ..core.inputs import MetricLike
from ..core.problem import Points, Problem
from ..core.progress import meter
from ..fast import solve
from .distances import k_distances


@dataclass(frozen=True, repr=False)
class Sweep:
    """What `sweep` found. Pass it to `plot` for a curve, or for a map of both parameters.

    Attributes
    ----------
    eps, min_samples : array
        The settings that were tried.
    n_clusters, noise_share, largest_share : array
        One row for each min_samples, and one column for each eps.
    """

    eps: np.ndarray
    min_samples: np.ndarray
    n_clusters: np.ndarray
    noise_share: np.ndarray
    largest_share: np.ndarray

    def __repr__(self) -> str:
        return f"Sweep({len(self.eps)} values of eps × {len(self.min_samples)} of min_samples)"


def sizes(result: Clustering) -> np.ndarray:
    """Count the points of each cluster."""
    return np.bincount(result.labels + 1, minlength=1)[1:]


def outline(result: Clustering) -> tuple[int, float, float]:
    """Give the number of clusters, the share of noise, and the share in the largest cluster."""
    counts, n = sizes(result), max(len(result.labels), 1)
    return len(counts), (len(result.labels) - counts.sum()) / n, counts.max(initial=0) / n


def sweep(X: Any, eps: Any = None, min_samples: Any = 5, metric: MetricLike = "euclidean") -> Sweep:
    """Cluster X at every pairing of the given values of eps and of min_samples.

    By default, eps takes 50 values that span the data's k-distances, each a fixed ratio larger.

    Examples
    --------
    >>> sweep([0, 1, 3, 4], eps=[0.5, 1, 2], min_samples=2).n_clusters.tolist()
    [[0, 2, 1]]
    """
    data, counts = Points(X, metric), np.unique(min_samples)
    if eps is None:
        reach = np.concatenate([k_distances(data, max(k, 2)) for k in counts[[0, -1]]])
        if not len(reach := reach[(reach > 0) & (reach < np.inf)]):
            raise ValueError("The points are too few or too alike to suggest a range. Give eps.")
        low, high = np.quantile(reach, [0.02, 0.98])
        eps = np.geomspace(0.7 * low, 3 * high, 50)
    radii, outlines = np.unique(eps), []
    with meter("Trying settings", len(counts) * len(radii)) as job:
        for k in counts:
            for radius in radii:
                outlines.append(outline(solve(Problem(data, radius, k))))
                job.advance()
    found, noise, largest = np.reshape(outlines, (len(counts), len(radii), 3)).transpose(2, 0, 1)
    return Sweep(radii, counts, found.astype(int), noise, largest)
