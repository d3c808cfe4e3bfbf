"""Checked points that can measure their distances, and the parameters to cluster them with."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from . import inputs, places
from .english import counted
from .inputs import MetricLike
from .measures import Formula, Function, Matrix, Measure


class Points:
    """A checked, read-only copy of the data. Points are known by their row numbers.

    ``X`` is the data as given, in float64; with ``is_matrix``, it holds distances, and with
    ``is_sparse`` it is a scipy ``csr_array``. ``index`` and ``column_names`` are a table's own, or
    None. ``formula`` is the named metric, if there is one for dense ``coordinates``. Given points
    that are checked already, it shares them.
    """

    def __init__(self, X: Any, metric: MetricLike = "euclidean") -> None:
        if isinstance(X, Points):
            vars(self).update(vars(X))
            return
        inputs.check_metric(metric)
        if metric == "great_circle":
            X = places.latitude_first(X)
        self.metric, self.is_matrix = metric, metric == "precomputed"
        self.measure: Measure
        self.is_sparse = hasattr(X, "tocsr")
        if self.is_sparse:
            from .sparse import Graph, Vectors

            self.measure = Graph(X) if self.is_matrix else Vectors(X, metric)
        elif callable(metric):
            self.measure = Function(X, metric)
        else:
            self.measure = Matrix(X) if self.is_matrix else Formula(X, metric)
        self.X, self.coordinates = self.measure.X, self.measure.coordinates
        self.formula = None if self.is_sparse else self.measure.formula
        self.index, self.column_names = inputs.own_index(X), inputs.column_names(X)
        self._largest = inputs.largest_whole_number(X)

    def __len__(self) -> int:
        return self.X.shape[0]

    def distance(self, p: int, q: int) -> float:
        """Measure from row p to row q."""
        return self.measure.distance(p, q)

    def distances_from(self, p: int) -> np.ndarray:
        """Measure from row p to every row."""
        return self.measure.distances_from(p)

    def distance_matrix(self) -> np.ndarray:
        """Measure from every row to every row."""
        matrix = np.empty((len(self), len(self)))
        for p in range(len(self)):
            matrix[p] = self.distances_from(p)
        return matrix

    def between(self, p: Any, q: Any) -> np.ndarray:
        """Measure between two arrays of row numbers, which broadcast against each other."""
        return self.measure.between(p, q)

    def take(self, rows: np.ndarray) -> Points:
        """Give some of the points, numbered afresh from 0."""
        return Points(self.measure.take(rows), self.metric)

    def _is_in(self, values: Any) -> bool:
        """Is this a Series that has a row for each label of the points' own index?"""
        if self.index is None or not hasattr(values, "iloc"):
            return False
        return values.index.is_unique and self.index.isin(values.index).all()

    def in_order(self, values: Any, what: str) -> Any:
        """Match a Series to the points by their index. Anything else goes by position."""
        if not self._is_in(values):
            return values
        if inputs.own_index(values) is None and len(values) == len(self):
            raise ValueError(
                f"The rows of X have been reordered, while {what} is numbered 0, 1, 2, … If it is "
                "a column of the table as it was, add .loc[X.index]. If it is in X's order, add "
                ".to_numpy()."
            )
        return values.loc[self.index]

    def line_up(self, names: Any) -> Sequence[str] | None:
        """Give a name for each row. A Series that holds the points' index is matched by it."""
        if names is None:
            return None
        if len(names := names.loc[self.index] if self._is_in(names) else names) != len(self):
            raise ValueError(
                f"names has {len(names):,} entries, for {counted(len(self), 'point')}."
            )
        return names if isinstance(names, str | list) else [str(name) for name in names]

    def label(self, p: int, names: Sequence[str] | None = None) -> str:
        """Call a point by one word: its name, or else its index label, or else its position."""
        return str(names[p] if names is not None else p if self.index is None else self.index[p])

    def name(self, p: int, names: Sequence[str] | None = None) -> str:
        """Call a point in a sentence, which should then go through `english.tidy`."""
        if names is not None:
            return str(names[p])
        if self.formula and self.X.shape[1] == 1:  # on a line, "point 0" would read as a place
            return f"{inputs.row_name(p, self.index)}, at " + f"{self.X[p, 0]:.12g},".replace(
                "-", "−"
            )
        return f"point {p}" if self.index is None else inputs.row_name(p, self.index)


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
    ) -> None:
        eps, min_samples = inputs.check_eps(eps), inputs.check_min_samples(min_samples)
        super().__init__(X, metric)
        inputs.check_resolution(self._largest, eps)
        self.measure.check(eps)
        self.eps, self.min_samples = eps, min_samples
        self.weights = None
        self.ample = float(min_samples)  # a count that is core whatever is still to be added
        if sample_weight is not None:
            weights = inputs.check_weights(self.in_order(sample_weight, "sample_weight"), len(self))
            self.weights = _exactly_summable(weights, min_samples)
            self.ample -= self.weights[self.weights < 0].sum()

    def __repr__(self) -> str:
        size = counted(len(self), "point")
        return f"Problem({size}, eps={self.eps:g}, min_samples={self.min_samples})"

    @property
    def limit(self) -> float:
        """eps for loops that skip a named metric's finish: the largest total within it."""
        return self.measure.limit(self.eps)

    def count(self, rows: list[int]) -> float:
        """Count points: one each, unless the problem has sample weights."""
        return len(rows) if self.weights is None else float(self.weights[rows].sum())


def _exactly_summable(weights: np.ndarray, min_samples: int) -> np.ndarray:
    """Round weights up onto a binary grid so fine that sums are exact, in whatever order."""
    weights = np.minimum(weights, 2 * (min_samples - weights[weights < 0].sum()))  # ample for core
    step = 2 * np.spacing(max(abs(weights).sum(), 1.0))
    return np.ceil(weights / step) * step
