"""One interface for measuring, whether distances come from a formula, a matrix or a function.

Each kind checks its own input. Points are known by their row numbers.
"""

import math
from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np

from . import inputs, places
from .inputs import row_name
from .metrics import METRICS, Metric

MOST_FOR_FUNCTION = 10_000
SLACK = 1 + 1e-9  # far more than two orders of adding can differ by


class Measure:
    """``X`` is the data as given, in float64. ``coordinates`` is what a formula is applied to."""

    formula: Metric | None = None

    def __init__(self, table: Any) -> None:
        self.X = self.coordinates = table

    def between(self, p: Any, q: Any) -> np.ndarray:
        """Measure between two arrays of row numbers, which broadcast against each other."""
        raise NotImplementedError

    def distances_from(self, p: int) -> np.ndarray:
        return self.between(p, np.arange(self.X.shape[0]))

    def distance(self, p: int, q: int) -> float:
        return float(self.between(p, q))

    def estimate(self, rows: np.ndarray, among: np.ndarray) -> tuple[np.ndarray, Any]:
        """Give quickly a table that rises with distance, and how far each row of it may err."""
        return self.between(rows[:, None], among), 0

    def limit(self, eps: float) -> float:
        """Give eps on the scale of `estimate`."""
        return self.formula.limit(eps) if self.formula else eps

    def near(self, rows: np.ndarray, among: np.ndarray, eps: float) -> np.ndarray:
        """Mark the pairs within eps: by the estimate, with an exact recheck of close calls."""
        (rough, doubt), limit = self.estimate(rows, among), self.limit(eps)
        if not np.any(doubt):
            return rough <= limit
        near = rough <= limit * SLACK + doubt
        if (unsure := near & (rough > limit / SLACK - doubt)).any():
            i, j = np.nonzero(unsure)
            near[i, j] = self.between(rows[i], among[j]) <= eps
        return near

    def pairs(self, rows: np.ndarray, among: np.ndarray, eps: float) -> tuple[np.ndarray, ...]:
        """List the pairs within eps, by their places in ``rows`` and ``among``."""
        return np.divmod(np.flatnonzero(self.near(rows, among, eps)), len(among))

    def check(self, eps: float) -> None:
        """Refuse an eps that these distances cannot serve."""

    def take(self, rows: np.ndarray) -> Any:
        """Give the input that describes these points alone."""
        return self.X[rows]


class Formula(Measure):
    """A named metric on rows of coordinates."""

    formula: Metric

    def __init__(self, X: Any, metric: str) -> None:
        super().__init__(table := _frozen(inputs.as_table(X)))
        self.formula = METRICS[metric]
        if len(table):
            if metric == "great_circle":
                places.check_degrees(table, inputs.own_index(X))
            if metric == "cosine":
                check_directions(table.any(axis=1), inputs.own_index(X))
            self.coordinates = self.formula.embed(table)

    @cached_property
    def _rows(self) -> list[list[float]]:
        return self.coordinates.tolist()

    @cached_property
    def _columns(self) -> list[np.ndarray]:
        return list(np.ascontiguousarray(self.coordinates.T))

    @cached_property
    def _centred(self) -> tuple[np.ndarray, np.ndarray, float]:
        """Give points for the shortcut x·x + y·y − 2x·y, their x·x, and the share that it errs."""
        sample = self.coordinates[:: len(self.X) // 15 + 1]
        points = self.coordinates - np.sort(sample, axis=0)[len(sample) // 2]
        norms = np.einsum("ij,ij->i", points, points)
        is_exact = norms.max() < 2**50 and (self.coordinates == self.coordinates.round()).all()
        return points, norms, 0 if is_exact else (8 * points.shape[1] + 64) * 2.0**-52

    def between(self, p: Any, q: Any) -> np.ndarray:
        return self.formula.finish(self._totals(p, q))

    def _totals(self, p: Any, q: Any) -> np.ndarray:
        return self.formula.total((c[p] for c in self._columns), (c[q] for c in self._columns))

    def distances_from(self, p: int) -> np.ndarray:
        return self.formula.finish(self.formula.total(self._columns, self.coordinates[p].tolist()))

    def distance(self, p: int, q: int) -> float:
        return float(self.formula.finish(self.formula.total(self._rows[p], self._rows[q])))

    def estimate(self, rows: np.ndarray, among: np.ndarray) -> tuple[np.ndarray, Any]:
        if self.coordinates.shape[1] < 3:
            return self._totals(rows[:, None], among), 0
        if self.formula.power == 2:
            points, norms, share = self._centred
            rough = (-2 * points[rows]) @ points[among].T
            rough += norms[rows, None]
            rough += norms[among]
            return rough, share * (norms[rows, None] + 1e-300)
        from scipy.spatial.distance import cdist

        name = "cityblock" if self.formula.power == 1 else "chebyshev"
        rough = cdist(self.coordinates[rows], self.coordinates[among], name)
        return rough, 1e-300 * (name == "cityblock")  # scipy may add in another order


class Matrix(Measure):
    """Distances that were worked out beforehand."""

    def __init__(self, X: Any) -> None:
        table = inputs.as_table(X)
        if len(table):
            single = getattr(X, "dtype", None) == np.float32
            _check_matrix(table, float(np.finfo("f" if single else "d").eps), inputs.own_index(X))
        super().__init__(_frozen(table))

    def between(self, p: Any, q: Any) -> np.ndarray:
        return self.X[p, q]

    def take(self, rows: np.ndarray) -> Any:
        return self.X[rows[:, None], rows]


class Function(Measure):
    """A learner's function of two points. The first few rows are tried for the commonest slips."""

    def __init__(self, X: Any, function: Callable[..., Any]) -> None:
        why = "A metric function is called for every pair, so it"
        inputs.check_size(X, MOST_FOR_FUNCTION, why, "Use a named metric.")
        super().__init__(_frozen(inputs.as_table(X)))
        self.function, self.index = function, inputs.own_index(X)
        for p in range(min(len(self.X), 6)):
            if (own := self._call(p, p)) > 1e-3:
                raise ValueError(
                    f"The metric function puts {row_name(p, self.index)} at distance {own:g} from "
                    "itself, not 0. Is it a similarity? Turn it into a distance first."
                )
            for q in range(p):
                there, back = self._call(p, q), self._call(q, p)
                if not math.isclose(there, back, rel_tol=1e-6, abs_tol=1e-12):
                    raise ValueError(
                        f"The metric function gives {there:g} {self._route(p, q)}, but {back:g} "
                        "back. A distance is the same both ways."
                    )

    def _route(self, p: int, q: int) -> str:
        return f"from {row_name(p, self.index)} to {row_name(q, self.index)}"

    def _call(self, p: int, q: int) -> float:
        value = self.function(self.X[p], self.X[q])
        if isinstance(value, np.ndarray) and value.size == 1:
            value = value.item()
        is_number = isinstance(value, float) or inputs.is_number(value)
        if not is_number or not -1e-12 <= value < math.inf:
            raise ValueError(
                f"The metric function gave {value!r:.60} {self._route(p, q)}. "
                "A distance is one finite number, 0 or more."
            )
        return max(float(value), 0.0)

    def between(self, p: Any, q: Any) -> np.ndarray:
        pairs = np.broadcast(p, q)
        # The lower row always goes first, so that rounding cannot make a distance one-sided.
        values = [self._call(min(a, b), max(a, b)) if a != b else 0.0 for a, b in pairs]
        return np.reshape(values, pairs.shape)


def _frozen(table: np.ndarray) -> np.ndarray:
    table.flags.writeable = False
    return table


def check_directions(has_direction: Any, index: Any) -> None:
    if len(rows := np.flatnonzero(~has_direction)):
        raise ValueError(
            f"Cosine distance compares directions, and a zero vector has none: see row "
            f"{inputs.row_list(rows, index)}. Drop such rows, or use another metric."
        )


def _check_matrix(table: np.ndarray, precision: float, index: Any) -> None:
    """Clear the matrix of its rounding dust; ``precision`` is that of its original dtype."""

    def cell(row: int, column: int) -> str:
        name = column if index is None else index[column]
        return f"{row_name(row, index)}, column {name} is {table[row, column]:g}"

    if table.shape[0] != table.shape[1]:
        raise ValueError(
            f"A precomputed matrix holds a distance for every pair of points, so it is square, "
            f"but its shape is {table.shape}. For coordinates, use another metric."
        )
    dust = 64 * precision * max(1.0, min(table.max(), 1e3))
    if (diagonal := abs(table.diagonal())).max() > dust:
        row = int(diagonal.argmax())
        raise ValueError(
            f"A point is at distance 0 from itself, but {cell(row, row)}. "
            "Are these similarities? Turn them into distances first."
        )
    if table.min() < -dust:
        row, column = divmod(int(table.argmin()), len(table))
        raise ValueError(
            f"No distance is negative, but {cell(row, column)}. "
            "Are these similarities? Turn them into distances first."
        )
    for start in range(0, len(table), 128):  # in strips, to need no second matrix
        across, down = table[start : start + 128, start:], table[start:, start : start + 128].T
        if (across == down).all():
            continue
        larger = np.maximum(across, down)
        if (uneven := abs(across - down) > dust + larger * precision**0.5).any():
            row, column = np.argwhere(uneven)[0] + start
            raise ValueError(
                f"A distance matrix is symmetric, but {cell(row, column)} and "
                f"{cell(column, row)}. Fill in both halves alike."
            )
        across[:] = down[:] = larger
    np.fill_diagonal(table, 0)
    np.maximum(table, 0, out=table)
