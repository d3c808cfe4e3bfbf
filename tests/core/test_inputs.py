from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import dbscan_tutorial as dt
from tests.versions.test_versions import TEACHING, VERSIONS

POINTS = np.array([[0, 0], [0, 1], [1, 1], [9, 9]])
TWO = [[0, 1], [1, 0]]


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize(
    "X",
    [
        POINTS.tolist(),
        POINTS.astype(np.uint8),
        POINTS.astype(">f4"),
        POINTS.astype(object),
        np.asfortranarray(POINTS),
        np.repeat(POINTS, 2, axis=1)[:, ::2],
        pd.DataFrame(POINTS, index=[9, 4, 4, 1]),
        pd.DataFrame(POINTS).convert_dtypes(),
        pd.Series([0, 1, 2, 9]),
    ],
)
def test_accepted_forms(version, X):
    assert version(X, Fraction(1), np.float64(3)).labels.tolist() == [0, 0, 0, -1]


REFUSALS = [
    ([[0, 0], [1, np.nan]], 1, 2, "euclidean", "NaN.*row 1, column 1"),
    ([[None, 0], [1, 1], [None, 2]], 1, 2, "euclidean", "rows affected are 0 and 2"),
    (pd.DataFrame({"a": [1, None], "b": 2}).convert_dtypes(), 1, 2, "euclidean", "column 'a'"),
    (np.ma.masked_equal([1, 2], 2), 1, 2, "euclidean", "missing.*row 1"),
    ([0, np.inf], 1, 2, "euclidean", "infinity in row 1"),
    ([0, 1e200], 1, 2, "euclidean", "overflow"),
    ([0, 10**400], 1, 2, "euclidean", "overflow"),
    (np.array([0, 1, 5]) + 2**62, 1, 2, "euclidean", "Subtract"),
    ([[0, 1], [2, "3"]], 1, 2, "euclidean", "row 1, column 1 is '3'"),
    ([1j, 2], 1, 2, "euclidean", "real numbers"),
    (pd.DataFrame({"x": [1], "day": pd.to_datetime(["2020"])}), 1, 2, "euclidean", "'day'"),
    (np.array(["2020"], dtype="datetime64[D]"), 1, 2, "euclidean", "dates"),
    ([[0, 0], [1, 1], [2]], 1, 2, "euclidean", "row 2"),
    (np.zeros((2, 2, 2)), 1, 2, "euclidean", "shape"),
    ("points.csv", 1, 2, "euclidean", "must be an array"),
    (sparse.eye(3), 1, 2, "manhattan", "'cosine' or 'euclidean'.*toarray"),
    *[
        (TWO, eps, 2, "euclidean", "eps")
        for eps in (0, -1, np.nan, np.inf, "1", None, True, 1e-200)
    ],
    *[(TWO, 1, least, "euclidean", "min_samples") for least in (0, 1.5, np.nan, np.inf, "2", True)],
    (TWO, 1, 2, "taxi", "'manhattan'"),
    (TWO, 1, 2, "haversine", "great_circle"),
    ([[1, 1], [0, 0]], 1, 2, "cosine", "zero vector.*row 1"),
    ([[151, -34]], 1, 2, "great_circle", "swapped"),
    ([[1, 2, 3]], 1, 2, "great_circle", "two columns"),
    ([[0, 1, 1]], 1, 2, "precomputed", "square"),
    ([[0, 1], [2, 0]], 1, 2, "precomputed", "symmetric"),
    ([[0, -1], [-1, 0]], 1, 2, "precomputed", "negative"),
    ([[1, 0.2], [0.2, 1]], 1, 2, "precomputed", "similarities"),
    ([0, 1], 1, 2, lambda p, q: (p - q).sum(), "0 or more"),
    ([0, 1], 1, 2, lambda p, q: max((p - q).sum(), 0), "both ways"),
    ([1, 2], 1, 2, lambda p, q: p @ q, "similarity"),
    ([0, 1], 1, 2, lambda p, q: None, "None"),
]


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("X, eps, min_samples, metric, message", REFUSALS)
def test_refusals(version, X, eps, min_samples, metric, message):
    with pytest.raises((ValueError, TypeError), match=message):
        version(X, eps, min_samples, metric)


@pytest.mark.parametrize("version", [*TEACHING, dt.compare])
def test_too_many_points_are_refused_before_any_copy(version):
    with pytest.raises(ValueError, match="at most.*dbscan_fast"):
        version(np.broadcast_to(0.0, (10**11, 2)), 1, 2)


def test_nanosecond_timestamps_are_fine_at_a_coarse_eps():
    X = np.array([0, 10**9, 10**11]) + 17 * 10**17 + 1
    assert dt.dbscan_queue(X, 2e9, 2).labels.tolist() == [0, 0, -1]


def test_a_result_does_not_follow_later_changes_to_the_input():
    X = np.array([0.0, 1.0])
    result = dt.dbscan_queue(X, 1, 2)
    X[:] = 7
    assert result.data.X.tolist() == [[0], [1]]
