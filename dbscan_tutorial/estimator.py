"""The scikit-learn face of `dbscan_fast`."""

from __future__ import annotations

from functools import partial
from typing import Any, Self

import numpy as np
from scipy import sparse
from scipy.spatial.distance import cdist
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.metrics import pairwise_distances
from sklearn.utils.validation import check_is_fitted, validate_data

from .core import inputs, places
from .core.clustering import NOISE
from .core.inputs import MetricLike
from .core.measures import MOST_FOR_FUNCTION
from .core.metrics import EARTH_RADIUS_KM, METRICS
from .core.neighbours import distinct, lowest_within
from .core.problem import Points
from .core.sparse import as_sparse
from .fast import dbscan_fast

ALIASES = {"l1": "manhattan", "cityblock": "manhattan", "l2": "euclidean"}
POWERS = {1: "manhattan", 2: "euclidean", np.inf: "chebyshev"}


class DBSCAN(ClusterMixin, BaseEstimator):
    """`dbscan_fast` as a scikit-learn estimator, with ``predict`` for new points.

    As everywhere in scikit-learn, X must have two dimensions and at least one row. It takes
    scikit-learn's arguments and metrics. ``algorithm``, ``leaf_size`` and ``n_jobs`` never change
    the labels, and are not used. Once fitted, it can stand wherever a result is wanted.

    Attributes
    ----------
    labels_ : array of int
    core_sample_indices_ : array of int
    components_ : array
        The core points' rows of X.
    result_ : Clustering

    Examples
    --------
    >>> model = DBSCAN(eps=1, min_samples=3).fit([[0], [1], [2], [9]])
    >>> model.labels_.tolist(), model.predict([[1.5], [2.5]]).tolist()
    ([0, 0, 0, -1], [0, -1])
    """

    def __init__(
        self,
        eps: float = 0.5,
        min_samples: int = 5,
        metric: MetricLike = "euclidean",
        *,
        metric_params: dict | None = None,
        algorithm: str = "auto",
        leaf_size: int = 30,
        p: float | None = None,
        n_jobs: int | None = None,
    ) -> None:
        self.eps, self.min_samples, self.metric = eps, min_samples, metric
        self.metric_params, self.p = metric_params, p
        self.algorithm, self.leaf_size, self.n_jobs = algorithm, leaf_size, n_jobs

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise = self.metric == "precomputed"
        tags.input_tags.sparse = True
        return tags

    def _in_our_terms(self, X: Any, reset: bool) -> tuple[Any, float, MetricLike]:
        """Give X, eps and metric as `dbscan_fast` takes them. A table keeps its index and types."""
        metric, options = self.metric, dict(self.metric_params or {})
        X = places.latitude_first(X) if metric == "great_circle" else X
        is_table = hasattr(X, "columns")
        checked = validate_data(
            self,
            X,
            reset=reset,
            accept_sparse="csr",
            ensure_all_finite=False,
            skip_check_array=is_table,
        )
        if callable(metric):
            return checked, self.eps, partial(metric, **options)
        if metric == "haversine":  # in radians, latitude first
            eps = inputs.check_eps(self.eps) * EARTH_RADIUS_KM
            return np.degrees(checked), eps, "great_circle"
        if metric == "minkowski":
            options = {"p": self.p or 2, **options}
            metric = POWERS.get(options["p"], "minkowski") if len(options) == 1 else "minkowski"
        if (metric := ALIASES.get(metric, metric)) in [*METRICS, "precomputed"]:
            return checked, self.eps, metric
        who = f"metric={metric!r} needs a matrix of all distances, so it"
        inputs.check_size(checked, MOST_FOR_FUNCTION, who, f"Choose from {', '.join(METRICS)}.")
        if reset:
            self._fitted_rows = inputs.as_table(checked)
        others = None if reset else self._fitted_rows
        matrix = pairwise_distances(inputs.as_table(checked), others, metric=metric, **options)
        return type(X)(matrix, X.index) if is_table else matrix, self.eps, "precomputed"

    def fit(self, X: Any, y: Any = None, sample_weight: Any = None) -> Self:
        """Cluster X. ``y`` is ignored."""
        points, eps, metric = self._in_our_terms(X, reset=True)
        self.result_ = dbscan_fast(points, eps, self.min_samples, metric, sample_weight)
        self.labels_ = self.result_.labels
        self.core_sample_indices_ = np.flatnonzero(self.result_.is_core)
        rows = (
            self.result_.data.X
            if metric == self.metric or self.result_.data.is_sparse
            else inputs.as_table(X)
        )
        self.components_ = rows[self.core_sample_indices_]
        return self

    def predict(self, X: Any) -> np.ndarray:
        """Give each new point the label that it would get as a border point, or else -1.

        The clusters do not change. With a precomputed metric, X holds the distances from each
        new point to every training point.
        """
        check_is_fitted(self)
        X, eps, metric = self._in_our_terms(X, reset=False)
        data, cores = self.result_.data, self.core_sample_indices_
        homes = self.labels_[cores]
        inputs.check_resolution(inputs.largest_whole_number(X), eps)
        if data.is_matrix and sparse.issparse(X):
            stored = as_sparse(X)[:, cores].tocoo()
            return _lowest(X.shape[0], [at[stored.data <= eps] for at in stored.coords], homes)
        if data.is_matrix:
            return _lowest(len(X), np.nonzero(inputs.as_table(X)[:, cores] <= eps), homes)
        new = Points(X, metric).X
        if callable(metric):
            return _lowest(len(new), np.nonzero(cdist(new, data.X[cores], metric) <= eps), homes)
        parts, count = [new, data.X[cores]], new.shape[0]
        if any(map(sparse.issparse, parts)):
            both = Points(sparse.vstack([*map(sparse.csr_array, parts)]), metric)
        else:
            both = Points(np.vstack(parts), metric)
        labels = np.concatenate([np.full(count, NOISE), homes, [NOISE]])
        rows, places = distinct(both, np.arange(count))
        among = distinct(both, np.arange(count, len(both)))[0]
        return labels[lowest_within(both, rows, among, labels, eps)][places]


def _lowest(count: int, pairs: Any, homes: np.ndarray) -> np.ndarray:
    """Give each row the lowest home among the cores that it is paired with."""
    lowest = np.full(count, len(homes))
    np.minimum.at(lowest, pairs[0], homes[pairs[1]])
    return np.where(lowest < len(homes), lowest, NOISE)
