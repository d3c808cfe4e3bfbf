"""Arrays, tables and parameters are checked here, once, with messages a beginner can act on."""

import math
import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from numbers import Real
from typing import Any, TypeAlias

import numpy as np

from .metrics import METRICS

MetricLike: TypeAlias = str | Callable[[np.ndarray, np.ndarray], float]

MAX_POINTS = {
    "dbscan_naive": 10_000,
    "dbscan_matrix": 15_000,
    "dbscan_queue": 100_000,
    "compare": 5_100,
    "probe": 5_100,
    "step_through": 1_000,
    "explore": 1_000_000,
}
MAX_POINTS_FOR_FUNCTION = 10_000
LARGEST = 1e150  # beyond this, or below its inverse, a square leaves float64's range

_LATITUDE = re.compile(r"latitud|(?<![a-z])lat(?![a-z])", re.IGNORECASE)
_LONGITUDE = re.compile(r"longitud|(?<![a-z])(lon|long|lng)(?![a-z])", re.IGNORECASE)


def listing(items: Sequence[Any] | np.ndarray, most: int = 8) -> str:
    """Write items as "1, 2 and 3", cutting a long list short."""
    words = [str(item) for item in items[:most]]
    if len(items) > most:
        words.append(f"{len(items) - most:,} more")
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def counted(count: int, noun: str) -> str:
    """Write "1 point" or "2 points"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _is_number(value: Any) -> bool:
    return isinstance(value, Real | Decimal) and not isinstance(value, bool | np.timedelta64)


def check_eps(eps: Any) -> float:
    if not _is_number(eps):
        raise TypeError(f"eps is a radius, so it must be a number such as 0.5, not {eps!r}.")
    if not 0 < float(eps) < math.inf:
        raise ValueError(f"eps is a radius, so it must be positive and finite, not {eps}.")
    if eps < 1 / LARGEST:
        raise ValueError(f"eps = {eps} is too small to square. Scale the data and eps up.")
    return float(eps)


def check_min_samples(min_samples: Any) -> int:
    problem = f"min_samples counts points, so it is a whole number from 1 up, not {min_samples!r}."
    if not _is_number(min_samples):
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


def check_size(X: Any, metric: MetricLike, version: str | None) -> None:
    """Refuse more points than a version can serve, before anything is allocated."""
    shape = getattr(X, "shape", None) or (len(X) if isinstance(X, list | tuple | range) else 0,)
    if version and shape[0] > MAX_POINTS[version]:
        raise ValueError(
            f"{version} takes at most {MAX_POINTS[version]:,} points; "
            f"this is {shape[0]:,}. Use dbscan_fast, which gives the same labels."
        )
    if callable(metric) and shape[0] > MAX_POINTS_FOR_FUNCTION:
        raise ValueError(
            f"A metric function is called for every pair, so it takes at most "
            f"{MAX_POINTS_FOR_FUNCTION:,} points; this is {shape[0]:,}. Use a named metric."
        )


def check_resolution(X: Any, eps: float) -> None:
    """Refuse whole numbers so large that rounding them to float64 would decide the clusters."""
    for part in [column for _, column in X.items()] if hasattr(X, "columns") else [X]:
        if (values := np.asarray(part)).dtype.kind in "iu" and values.size:
            largest = max(int(values.max()), -int(values.min()))
            if largest > 2**53 and (step := math.ulp(largest)) > eps / 1000:
                raise ValueError(
                    f"Whole numbers as large as {largest} are rounded to steps of {step:g}, too "
                    f"coarse for eps = {eps:g}. Subtract the smallest value from them first."
                )


def check_weights(sample_weight: Any, n: int) -> np.ndarray:
    if _is_number(sample_weight):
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
    names = column_names(X)
    if raw.dtype.kind not in "biuf":
        raw = _numbers_only(np.asarray(X, dtype=object), what, names)
    table = np.array(raw, dtype=np.float64, order="C")
    if np.ma.is_masked(X):
        table[np.ma.getmaskarray(X)] = np.nan
    if table.ndim == 1:
        table = table[:, None]
    if table.size and not -LARGEST <= table.min() <= table.max() <= LARGEST:
        _refuse_extremes(table, what, names)
    return table


def _place(row: int, column: int, names: list[str] | None) -> str:
    return f"row {row}, column {repr(names[column]) if names else column}"


def _numbers_only(cells: np.ndarray, what: str, names: list[str] | None) -> np.ndarray:
    numbers = np.full(cells.shape, np.nan)
    for index, cell in np.ndenumerate(cells):
        if _is_number(cell) or isinstance(cell, bool | np.bool_):
            numbers[index] = min(max(cell, -1e308), 1e308) if isinstance(cell, int) else cell
        elif cell is not None and type(cell).__name__ != "NAType":
            row, column = (*index, 0)[:2]
            raise TypeError(
                f"{what} must hold real numbers only, but {_place(row, column, names)} is "
                f"{cell!r:.60}. Leave that column out, or turn it into numbers."
            )
    return numbers


def _refuse_extremes(table: np.ndarray, what: str, names: list[str] | None) -> None:
    for wrong, description, remedy in [
        (np.isnan(table), "a missing value (NaN)", "Drop those rows or fill the gaps."),
        (np.isinf(table), "infinity", "Drop those rows or correct them."),
        (abs(table) > LARGEST, "a value so large that distances overflow", "Scale the data down."),
    ]:
        if wrong.any():
            rows = np.flatnonzero(wrong.any(axis=1))
            others = f" The rows affected are {listing(rows)}." if len(rows) > 1 else ""
            place = _place(rows[0], wrong[rows[0]].argmax(), names)
            raise ValueError(f"{what} has {description} in {place}.{others} {remedy}")


def find_latitude_longitude(names: Sequence[str]) -> tuple[int, int] | None:
    """Find the latitude and longitude columns, if the names say which they are."""
    lat = [i for i, name in enumerate(names) if _LATITUDE.search(name)]
    lon = [i for i, name in enumerate(names) if _LONGITUDE.search(name)]
    return (lat[0], lon[0]) if len(lat) == len(lon) == 1 and lat != lon else None


def latitude_first(X: Any) -> Any:
    """Take latitude and longitude from a DataFrame that names them. Other data is left as it is."""
    found = find_latitude_longitude(column_names(X) or [])
    return X[[X.columns[column] for column in found]] if found else X


def check_degrees(table: np.ndarray) -> None:
    if table.shape[1] != 2:
        raise ValueError(
            f"great_circle needs two columns, latitude then longitude, not {table.shape[1]}."
        )
    for column, name, bound, advice in [
        (0, "latitude", 90, "Are the columns swapped? Latitude comes first."),
        (1, "longitude", 360, "Is it in degrees?"),
    ]:
        if len(rows := np.flatnonzero(abs(table[:, column]) > bound)):
            value = table[rows[0], column]
            raise ValueError(f"Row {rows[0]} has {name} {value:g}, beyond ±{bound}. {advice}")


def check_directions(table: np.ndarray) -> None:
    if len(rows := np.flatnonzero(~table.any(axis=1))):
        raise ValueError(
            f"Cosine distance compares directions, and a zero vector has none: see row "
            f"{listing(rows)}. Drop such rows, or use another metric."
        )


def check_distance_matrix(table: np.ndarray, precision: float) -> np.ndarray:
    """Return the matrix without its rounding dust; ``precision`` is that of its original dtype."""
    if table.shape[0] != table.shape[1]:
        raise ValueError(
            f"A precomputed matrix holds a distance for every pair of points, so it is square, "
            f"but its shape is {table.shape}. For coordinates, use another metric."
        )
    dust = 64 * precision * max(1.0, min(table.max(), 1e3))
    if (diagonal := abs(table.diagonal())).max() > dust:
        row = diagonal.argmax()
        raise ValueError(
            f"A point is at distance 0 from itself, but row {row}, column {row} is "
            f"{table[row, row]:g}. Are these similarities? Turn them into distances first."
        )
    if table.min() < -dust:
        row, column = np.unravel_index(table.argmin(), table.shape)
        raise ValueError(
            f"No distance is negative, but row {row}, column {column} is {table.min():g}. "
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
                f"A distance matrix is symmetric, but row {row}, column {column} is "
                f"{table[row, column]:g} and row {column}, column {row} is "
                f"{table[column, row]:g}. Fill in both halves alike."
            )
        across[:] = down[:] = larger
    np.fill_diagonal(table, 0)
    return np.maximum(table, 0, out=table)


def call_metric(function: Callable[..., Any], table: np.ndarray, p: int, q: int) -> float:
    """Call a learner's metric on two rows, and check that it gives a distance."""
    value = function(table[p], table[q])
    if isinstance(value, np.ndarray) and value.size == 1:
        value = value.item()
    if not (isinstance(value, float) or _is_number(value)) or not -1e-12 <= value < math.inf:
        raise ValueError(
            f"The metric function gave {value!r:.60} for rows {p} and {q}. "
            "A distance is one finite number, 0 or more."
        )
    return max(float(value), 0.0)


def check_metric_function(function: Callable[..., Any], table: np.ndarray) -> None:
    """Try a learner's metric on the first few rows, for the two commonest slips."""
    for p in range(min(len(table), 6)):
        if (own := call_metric(function, table, p, p)) > 1e-3:
            raise ValueError(
                f"The metric function puts row {p} at distance {own:g} from itself, not 0. "
                "Is it a similarity? Turn it into a distance first."
            )
        for q in range(p):
            there, back = call_metric(function, table, p, q), call_metric(function, table, q, p)
            if not math.isclose(there, back, rel_tol=1e-6, abs_tol=1e-12):
                raise ValueError(
                    f"The metric function gives {there:g} from row {p} to row {q}, but {back:g} "
                    "back. A distance is the same both ways."
                )
