"""Scores that treat noise honestly: neither as one more cluster, nor as if it were not there."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.metrics import adjusted_rand_score, silhouette_score

from ..core.clustering import Clustering, as_clustering


@dataclass(frozen=True, repr=False)
class Scores:
    """What `score` found.

    Attributes
    ----------
    silhouette : float
        Of the clustered points alone, from at most 3,000 of them. NaN without two clusters.
    noise_share : float
    overall : float
        The silhouette with each noise point scoring 0, so that discarding points has a price.
    ari : float or None
        The adjusted Rand index against the truth, with each noise point a group of its own.
    """

    silhouette: float
    noise_share: float
    overall: float
    ari: float | None

    def __repr__(self) -> str:
        text = f"silhouette {self.silhouette:.2f} without the {self.noise_share:.0%} noise, "
        text += f"{self.overall:.2f} with noise scoring 0"
        if np.isnan(self.silhouette):
            text = f"no silhouette, which needs two clusters; {self.noise_share:.0%} noise"
        return text + ("" if self.ari is None else f"; ARI {self.ari:.2f}")


def score(result: Clustering, truth: Any = None) -> Scores:
    """Score a result by itself, and against known groups if given (names or numbers, -1 for noise).

    The silhouette favours round clusters, so it can mark down a right answer on rings or moons.

    Examples
    --------
    >>> from dbscan_tutorial import dbscan_queue
    >>> score(dbscan_queue([0, 1, 10, 11, -50, 60], eps=1, min_samples=2))
    silhouette 0.90 without the 33% noise, 0.60 with noise scoring 0
    """
    result = as_clustering(result, "score")
    rows = np.flatnonzero(~result.is_noise)
    noise_share = 1 - len(rows) / max(len(result.labels), 1)
    rows = np.random.default_rng(0).permutation(rows)[:3000]
    silhouette, ari = np.nan, None
    if 1 < len(np.unique(result.labels[rows])) < len(rows):
        distances = np.array([result.data.between(p, rows) for p in rows])
        silhouette = float(silhouette_score(distances, result.labels[rows], metric="precomputed"))
    if truth is not None:
        truth = result.data.in_order(truth, "truth")
        if np.shape(truth) != result.labels.shape:
            raise ValueError(
                f"truth needs one group for each of the {len(result.labels):,} points."
            )
        ari = float(
            adjusted_rand_score(_noise_apart(np.asarray(truth)), _noise_apart(result.labels))
        )
    return Scores(silhouette, noise_share, silhouette * (1 - noise_share), ari)


def _noise_apart(groups: np.ndarray) -> np.ndarray:
    numbers = np.unique(
        groups.astype(str) if groups.dtype == object else groups, return_inverse=True
    )
    return np.where(groups == -1, -1 - np.arange(len(groups)), numbers[1])
