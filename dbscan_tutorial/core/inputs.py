"""Arrays, tables and parameters are checked here, once, with messages a beginner can act on."""

import math
from collections.abc import Callable, Sized
from decimal import Decimal
from numbers import Real
from typing import Any, TypeAlias

import numpy as np

from .english import listing
from .metrics import METRICS

MetricLike: TypeAlias = str | Callable[[np.ndarray, np.ndarray], float]

LARGEST = 1e150  # beyond this, or below its inverse, a square leaves float64's range


def is_number(value: Any) -> bool:
    return isinstance(value, Real | Decimal) and not isinstance(value, bool | np.timedelta64)


def check_eps(eps: Any) -> float:
    if not is_number(eps):
        raise TypeError(f"eps is a radius, so it must be a number such as 0.5, not {eps!r}.")
    if not 0 < float(eps) < math.inf:
        raise ValueError(f"eps is a radius, so it must be positive and finite, not {eps}.")
    if eps < 1 / LARGEST:
        raise ValueError(f"eps = {eps} is too small to square. Scale the data and eps up.")
    return float(eps)


def check_min_samples(min_samples: Any) -> int:
    problem = f"min_samples counts points, so it is a whole number from 1 up, not {min_samples!r}."
    if not is_number(min_samples):
        raise TypeError(problem)
    if not 1 <= float(min_samples) < math.inf or min_samples % 1:
        raise ValueError(problem)
    return int(min_samples)


def check_metric(metric: Any) -> None:
    known = [*METRICS, "precomputed"]
    if metric == "haversine":
        raise ValueError(
            "Use metric='great_circle' instead of 'haversine'. It takes latitude and longitude "
            "in degrees and eps in kilometres, where scikit-learn's 'haversine' takes radians."
        )
    if not callable(metric) and metric not in known:
        raise ValueError(
            f"Unknown metric {metric!r}. Choose from {', '.join(map(repr, known))}, "
            "or pass a function of two points."
        )


def check_size(X: Any, most: int, who: str, remedy: str = "Use dbscan_fast.") -> None:
    """Refuse more points than a call can serve, before anything is allocated."""
    shape = getattr(X, "shape", None) or (
        len(X) if isinstance(X, Sized) and not hasattr(X, "ndim") else 0,
    )
    if shape[0] > most:
        raise ValueError(f"{who} takes at most {most:,} points; this is {shape[0]:,}. {remedy}")


def largest_whole_number(X: Any) -> int:
    """Look at X before it is turned into float64, which rounds large whole numbers."""
    parts = [column for _, column in X.items()] if hasattr(X, "columns") else [X]
    whole = [each for each in map(np.asarray, parts) if each.dtype.kind in "iu" and each.size]
    return max((max(int(each.max()), -int(each.min())) for each in whole), default=0)


def check_resolution(largest: int, eps: float) -> None:
    """Refuse whole numbers so large that rounding them to float64 would decide the clusters."""
    if largest > 2**53 and (step := math.ulp(largest)) > eps / 1000:
        raise ValueError(
            f"Whole numbers as large as {largest} are rounded to steps of {step:g}, too "
            f"coarse for eps = {eps:g}. Subtract the smallest value from them first."
        )


def check_weights(sample_weight: Any, n: int) -> np.ndarray:
    if is_number(sample_weight):
        sample_weight = np.full(n, sample_weight)
    weights = as_table(sample_weight, "sample_weight")
    if weights.shape != (n, 1):
        raise ValueError(
            f"sample_weight needs one number for each of the {n:,} points, "
            f"but its shape is {np.shape(sample_weight)}."
        )
    if n and not weights.any():
        raise ValueError("Every sample_weight is zero. At least one weight must be non-zero.")
    return weights[:, 0]


def column_names(X: Any) -> list[str] | None:
    """Give a DataFrame's column names, or None for data that has none."""
    return [str(name) for name in X.columns] if hasattr(X, "columns") else None


def own_index(X: Any) -> Any:
    """Give the index of a DataFrame or Series, or None if it only counts the rows from 0."""
    if not hasattr(X, "iloc"):
        return None
    counts = X.index.dtype.kind in "iu" and np.array_equal(X.index, np.arange(len(X)))
    return None if counts else X.index


def row_name(p: int, index: Any) -> str:
    """Name a row as its owner sees it: by its label, and by position too where that differs."""
    label = p if index is None else index[p : p + 1].tolist()[0]
    shown = repr(label) if isinstance(label, str) else str(label)
    return f"row {shown}" + ("" if shown == str(p) else f" (position {p})")


def row_list(rows: np.ndarray, index: Any) -> str:
    """List rows by their labels."""
    return listing(rows if index is None else index[rows])


def as_table(X: Any, what: str = "X") -> np.ndarray:
    """Copy X into a float64 array with one row for each point."""
    if hasattr(X, "toarray"):
        raise TypeError(f"{what} is a sparse matrix. Pass {what}.toarray() if it fits in memory.")
    try:
        raw = np.asarray(X)
    except ValueError:
        sizes = [np.asarray(row, dtype=object).shape for row in X]
        row = next((row for row, size in enumerate(sizes) if size != sizes[0]), 0)
        raise ValueError(
            f"Every row of {what} must be a flat list of equally many numbers, "
            f"but row {row} is {X[row]!r:.60} and row 0 is {X[0]!r:.60}."
        ) from None
    if raw.ndim == 0:
        raise TypeError(f"{what} must be an array, a list or a DataFrame, not {X!r:.60}.")
    if raw.ndim > 2 or raw.shape[1:] == (0,):
        raise ValueError(
            f"{what} must have a row for each point and a column for each measurement, "
            f"but its shape is {raw.shape}."
        )
    if raw.dtype.kind in "mM":
        raise TypeError(f"{what} holds dates or times. Turn them into numbers, such as seconds.")
    if raw.dtype.kind not in "biuf":
        raw = _numbers_only(X, what)
    table = np.array(raw, dtype=np.float64, order="C")
    if np.ma.is_masked(X):
        table[np.ma.getmaskarray(X)] = np.nan
    if table.ndim == 1:
        table = table[:, None]
    if table.size and not -LARGEST <= table.min() <= table.max() <= LARGEST:
        _refuse_extremes(table, X, what)
    return table


def _place(X: Any, row: int, column: int) -> str:
    names = column_names(X)
    return f"{row_name(row, own_index(X))}, column {repr(names[column]) if names else column}"


def _numbers_only(X: Any, what: str) -> np.ndarray:
    cells = np.asarray(X, dtype=object)
    numbers = np.full(cells.shape, np.nan)
    for at, cell in np.ndenumerate(cells):
        if is_number(cell) or isinstance(cell, bool | np.bool_):
            numbers[at] = min(max(cell, -1e308), 1e308) if isinstance(cell, int) else cell
        elif cell is not None and type(cell).__name__ != "NAType":
            remedy = "Leave that column out, or turn it into numbers."
            if isinstance(cell, list | tuple | np.ndarray):
                remedy = "If each cell of that column is a point, pass column.tolist()."
            elif what == "X" and cells.size == len(cells):  # nothing would be left
                remedy = (
                    "Turn it into numbers; or work out the distance between every two rows, "
                    "and pass that matrix with metric='precomputed'."
                )
            raise TypeError(
                f"{what} must hold real numbers only, but {_place(X, *(*at, 0)[:2])} is "
                f"{cell!r:.60}. {remedy}"
            )
    return numbers


def _refuse_extremes(table: np.ndarray, X: Any, what: str) -> None:
    for wrong, description, remedy in [
        (np.isnan(table), "a missing value (NaN)", "Drop those rows or fill the gaps."),
        (np.isinf(table), "infinity", "Drop those rows or correct them."),
        (abs(table) > LARGEST, "a value so large that distances overflow", "Scale the data down."),
    ]:
        if wrong.any():
            rows = np.flatnonzero(wrong.any(axis=1))
            others = f" The rows affected are {row_list(rows, own_index(X))}." * (len(rows) > 1)
            place = _place(X, rows[0], wrong[rows[0]].argmax())
            raise ValueError(f"{what} has {description} in {place}.{others} {remedy}")
