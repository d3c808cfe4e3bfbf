"""Each distance, written once.

The sums loop over coordinates, so they work unchanged on two lists of floats and on broadcast
columns, and add in the same order for both. That is why every version rounds alike.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

EARTH_RADIUS_KM = 6371.0088


def sum_of_squares(p: Any, q: Any) -> Any:
    """Add up the squared gaps between coordinates: Euclidean distance before its square root."""
    total = None
    for a, b in zip(p, q):
        square = a - b
        square *= square  # in place: on arrays, this saves a copy
        if total is None:
            total = square
        else:
            total += square
    return total


def sum_of_gaps(p: Any, q: Any) -> Any:
    """Add up the gaps between coordinates: Manhattan distance."""
    total = 0.0
    for a, b in zip(p, q):
        total += abs(a - b)
    return total


def largest_gap(p: Any, q: Any) -> Any:
    """Take the largest gap between coordinates: Chebyshev distance."""
    total = 0.0
    for a, b in zip(p, q):
        total = np.maximum(total, abs(a - b))
    return total


def _unchanged(value: Any) -> Any:
    return value


def _square_root(total: Any) -> Any:
    return math.sqrt(total) if type(total) is float else np.sqrt(total)  # both round exactly


def _unit_vectors(X: np.ndarray) -> np.ndarray:
    X = X / np.abs(X).max(axis=1, keepdims=True)  # so that no square overflows or vanishes
    # Added from left to right, so that zeros change nothing and sparse rows round alike.
    return X / np.sqrt(np.cumsum(X * X, axis=1)[:, -1:])


def _one_minus_cosine(squared_chord: Any) -> Any:
    return np.minimum(squared_chord / 2, 2.0)


def _onto_globe(degrees: np.ndarray) -> np.ndarray:
    lat, lon = np.radians(degrees).T
    return np.column_stack([np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat)])


def _kilometres(squared_chord: Any) -> Any:
    # Adding and removing 8 rounds to steps of 20 nanometres. They are wider than any library's
    # error in arcsin, so a longer chord never gives a shorter arc, which Metric.limit needs.
    half_chord = np.sqrt(squared_chord) / 2 + 8 - 8
    return 2 * EARTH_RADIUS_KM * np.arcsin(np.minimum(half_chord, 1.0))


@dataclass(frozen=True)
class Metric:
    """A distance in three steps: ``embed`` the data once, ``total`` the gaps, ``finish``."""

    power: float  # of the Minkowski distance that ranks embedded points in the same order
    total: Callable[[Any, Any], Any]
    finish: Callable[[Any], Any] = _unchanged
    embed: Callable[[np.ndarray], np.ndarray] = _unchanged

    @lru_cache  # noqa: B019 (the few metrics live for ever anyway)
    def limit(self, eps: float) -> float:
        """Find the largest total that finishes within eps, to the last bit."""
        inside, outside = 0, int(np.float64(np.inf).view(np.int64))
        while outside - inside > 1:  # positive floats sort as their bit patterns do
            middle = (inside + outside) // 2
            if self.finish(np.int64(middle).view(np.float64)) <= eps:
                inside = middle
            else:
                outside = middle
        return float(np.int64(inside).view(np.float64))

    def length(self, total: Any) -> Any:
        """Turn a total into a Minkowski distance between embedded points."""
        return np.sqrt(total) if self.power == 2 else total


SQUARED = Metric(2, sum_of_squares)
METRICS = {
    "euclidean": Metric(2, sum_of_squares, _square_root),
    "manhattan": Metric(1, sum_of_gaps),
    "chebyshev": Metric(np.inf, largest_gap),
    "cosine": Metric(2, sum_of_squares, _one_minus_cosine, _unit_vectors),
    "great_circle": Metric(2, sum_of_squares, _kilometres, _onto_globe),
}
