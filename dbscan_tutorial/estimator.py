"""The scikit-learn face of `dbscan_fast`."""

from typing import Any, Self

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from . import inputs
from .clustering import NOISE
from .fast import dbscan_fast
from .inputs import MetricLike
from .neighbours import lowest_label_within
from .problem import Points


class DBSCAN(ClusterMixin, BaseEstimator):
    """`dbscan_fast` as a scikit-learn estimator, with ``predict`` for new points.

    As everywhere in scikit-learn, X must have two dimensions and at least one row.

    Attributes
    ----------
    labels_ : array of int
    core_sample_indices_ : array of int
    components_ : array
        The core points' rows of X.

    Examples
    --------
    >>> model = DBSCAN(eps=1, min_samples=3).fit([[0], [1], [2], [9]])
    >>> model.labels_.tolist(), model.predict([[1.5], [2.5]]).tolist()
    ([0, 0, 0, -1], [0, -1])
    """

    def __init__(
        self, eps: float = 0.5, min_samples: int = 5, metric: MetricLike = "euclidean"
    ) -> None:
        self.eps = eps
        self.min_samples = min_samples
        self.metric = metric

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise = self.metric == "precomputed"
        return tags

    def _checked(self, X: Any, reset: bool) -> Any:
        if self.metric == "great_circle":
            X = inputs.latitude_first(X)
        return validate_data(self, X, reset=reset, ensure_all_finite=False)

    def fit(self, X: Any, y: Any = None, sample_weight: Any = None) -> Self:
        """Cluster X. ``y`` is ignored."""
        X = self._checked(X, reset=True)
        result = dbscan_fast(X, self.eps, self.min_samples, self.metric, sample_weight)
        self.labels_ = result.labels
        self.core_sample_indices_ = np.flatnonzero(result.is_core)
        self.components_ = result.data.X.take(self.core_sample_indices_, axis=0)
        return self

    def predict(self, X: Any) -> np.ndarray:
        """Give each new point the label that it would get as a border point, or else -1.

        The clusters do not change. With a precomputed metric, X holds the distances from each
        new point to every training point.
        """
        check_is_fitted(self)
        new = inputs.as_table(self._checked(X, reset=False))
        labels = self.labels_[self.core_sample_indices_]
        if self.metric == "precomputed":
            return _lowest(new[:, self.core_sample_indices_] <= self.eps, labels)
        if callable(self.metric):
            inputs.check_size(new, self.metric, None)
            near = cdist(new, self.components_, self.metric) <= self.eps
            return _lowest(near, labels)
        both = Points(np.vstack([new, self.components_]), self.metric)
        rows = np.arange(len(both))
        return lowest_label_within(both, rows[: len(new)], rows[len(new) :], labels, self.eps)


def _lowest(near: np.ndarray, labels: np.ndarray) -> np.ndarray:
    lowest = np.where(near, labels, len(labels)).min(axis=1, initial=len(labels))
    return np.where(near.any(axis=1), lowest, NOISE)
