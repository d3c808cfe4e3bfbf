"""Checked points that can measure their distances, and the parameters to cluster them with."""

from copy import copy
from functools import cached_property
from typing import Any, Self

import numpy as np

from . import inputs, progress
from .inputs import MetricLike
from .metrics import METRICS


class Points:
    """A checked, read-only copy of the data. Points are known by their row numbers.

    ``X`` is the data as given, in float64. ``coordinates`` is what distances are measured on:
    unit vectors for cosine and great circle, otherwise ``X``. ``formula`` is the named metric,
    or None for a precomputed matrix or a learner's function.
    """

    def __init__(
        self, X: Any, metric: MetricLike = "euclidean", version: str | None = None
    ) -> None:
        inputs.check_metric(metric)
        inputs.check_size(X, metric, version)
        if metric == "great_circle":
            X = inputs.latitude_first(X)
        self.metric = metric
        self.formula = METRICS.get(metric) if isinstance(metric, str) else None
        self.column_names = inputs.column_names(X)
        self.X = self.coordinates = table = inputs.as_table(X)
        if len(table) and metric == "precomputed":
            single = getattr(X, "dtype", None) == np.float32
            inputs.check_distance_matrix(table, float(np.finfo("f" if single else "d").eps))
        table.flags.writeable = False
        if len(table) and metric == "great_circle":
            inputs.check_degrees(table)
        if metric == "cosine":
            inputs.check_directions(table)
        if callable(metric):
            inputs.check_metric_function(metric, table)
        if len(table) and self.formula:
            self.coordinates = self.formula.embed(table)

    def __len__(self) -> int:
        return len(self.X)

    @cached_property
    def _rows(self) -> list[list[float]]:
        return self.coordinates.tolist()

    @cached_property
    def _columns(self) -> list[np.ndarray]:
        return list(np.ascontiguousarray(self.coordinates.T))

    def distance(self, p: int, q: int) -> float:
        """Measure from row p to row q."""
        if q == 0:  # a loop over q starts here: report its whole row at once
            progress.measured(1 / len(self.X))
        if self.formula:
            return float(self.formula.finish(self.formula.total(self._rows[p], self._rows[q])))
        return float(self.between(p, q))

    def distances_from(self, p: int) -> np.ndarray:
        """Measure from row p to every row."""
        progress.measured(1 / len(self.X))
        if self.formula:
            total = self.formula.total(self._columns, self.coordinates[p].tolist())
            return self.formula.finish(total)
        return self.between(p, np.arange(len(self)))

    def distance_matrix(self) -> np.ndarray:
        """Measure from every row to every row."""
        matrix = np.empty((len(self), len(self)))
        for p in range(len(self)):
            matrix[p] = self.distances_from(p)
        return matrix

    def between(self, p: Any, q: Any) -> np.ndarray:
        """Measure between two arrays of row numbers, which broadcast against each other."""
        if self.formula:
            ps, qs = (column[p] for column in self._columns), (c[q] for c in self._columns)
            return self.formula.finish(self.formula.total(ps, qs))
        if not callable(function := self.metric):
            return self.X[p, q]
        pairs = np.broadcast(p, q)
        # The lower row always goes first, so that rounding cannot make a distance one-sided.
        values = [
            inputs.call_metric(function, self.X, min(a, b), max(a, b)) if a != b else 0.0
            for a, b in pairs
        ]
        return np.reshape(values, pairs.shape)


class Problem(Points):
    """The points, with the eps and min_samples to cluster them by.

    Examples
    --------
    >>> data = Problem([[0, 0], [3, 4]], eps=5, min_samples=2)
    >>> data.distance(0, 1) <= data.eps
    True
    """

    def __init__(
        self,
        X: Any,
        eps: float,
        min_samples: int,
        metric: MetricLike = "euclidean",
        *,
        sample_weight: Any = None,
        version: str | None = None,
    ) -> None:
        self.eps = inputs.check_eps(eps)
        self.min_samples = inputs.check_min_samples(min_samples)
        super().__init__(X, metric, version)
        inputs.check_resolution(X, self.eps)
        self.weights = None
        if sample_weight is not None:
            weights = inputs.check_weights(sample_weight, len(self))
            self.weights = _exactly_summable(weights, self.min_samples)

    def __repr__(self) -> str:
        size = inputs.counted(len(self), "point")
        return f"Problem({size}, eps={self.eps:g}, min_samples={self.min_samples})"

    def varied(self, eps: float, min_samples: int) -> Self:
        """Give the same points other parameters, without checking or copying them again."""
        other = copy(self)
        other.eps, other.min_samples = inputs.check_eps(eps), inputs.check_min_samples(min_samples)
        vars(other).pop("limit", None)
        return other

    @cached_property
    def limit(self) -> float:
        """eps for loops that skip a named metric's finish: the largest total within it."""
        assert self.formula
        return self.formula.limit(self.eps)

    def count(self, rows: list[int]) -> float:
        """Count points: one each, unless the problem has sample weights."""
        return len(rows) if self.weights is None else float(self.weights[rows].sum())


def _exactly_summable(weights: np.ndarray, min_samples: int) -> np.ndarray:
    """Round weights up onto a binary grid so fine that sums are exact, in whatever order."""
    weights = np.minimum(weights, 2 * (min_samples - weights[weights < 0].sum()))  # ample for core
    step = 2 * np.spacing(max(abs(weights).sum(), 1.0))
    return np.ceil(weights / step) * step
