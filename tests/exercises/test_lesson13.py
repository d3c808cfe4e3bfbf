"""Lesson 13's checks name each plausible mistake, and accept each right style."""

import numpy as np
import pandas as pd
import pytest

import dbscan_tutorial as dt
from dbscan_tutorial.data import real


def cairo(min_samples, metric="great_circle"):
    table = real.airports()
    return dt.k_distances(table[["lat", "lon"]], min_samples, metric)[table["iata"] == "CAI"]


def dropped(X, eps, min_samples):
    return dt.dbscan_queue(X[~np.isnan(X).any(axis=1)], eps, min_samples).labels


def padded(X, eps, min_samples):
    labels = list(dropped(X, eps, min_samples))
    return labels + [-2] * (len(X) - len(labels))


def with_pandas(X, eps, min_samples, gap=-2):
    labels = pd.Series(dropped(X, eps, min_samples), pd.DataFrame(X).dropna().index)
    return labels.reindex(range(len(X))).fillna(gap)


@pytest.mark.parametrize(
    "exercise, answer, words",
    [
        ("13.1", 3, "in degrees"),
        ("13.1", 357, "Count the degrees"),
        ("13.1", 357 * 111 / 2, "long way round"),
        ("13.1", 333, "equator"),
        ("13.1", 55.5, "Count the degrees"),
        ("13.2", cairo(8, "euclidean"), "in degrees"),
        ("13.2", cairo(2), "one other airport"),
        ("13.2", cairo(9), "counts itself"),
        ("13.2", 250, "fewer than 8"),
        ("13.2", 500, "smaller eps"),
        ("13.2", [250, 303], "one number"),
        ("13.3", dropped, "no longer line up"),
        ("13.3", padded, "only there"),
        ("13.3", lambda *problem: with_pandas(*problem, gap=-1), "not noise"),
        ("13.3", lambda X, *_: with_pandas(X, 1.5, 2), "on their own"),
        ("13.3", lambda X, *rest: dt.dbscan_queue(np.nan_to_num(X), *rest), "labels themselves"),
        ("13.3", lambda *problem: dt.dbscan_queue(*problem).labels, "missing value"),
    ],
)
def test_a_wrong_answer_is_told_why(exercise, answer, words):
    feedback = dt.check(exercise, answer)
    assert not feedback.ok and words in feedback.message


@pytest.mark.parametrize(
    "exercise, answer",
    [("13.1", 166.5), ("13.1", 170), ("13.2", 303), ("13.2", cairo(8)), ("13.3", with_pandas)],
)
def test_any_right_style_passes(exercise, answer):
    assert dt.check(exercise, answer).ok
