"""Lesson 09's checks accept every right style, and say what is wrong with plausible mistakes."""

import numpy as np
import pytest

import dbscan_tutorial as dt


def sorted_reach(X, min_samples):
    return np.sort(dt.k_distances(X, min_samples))


@pytest.mark.parametrize(
    "exercise, answer, words",
    [
        ("09.1", 4.0, "Right"),
        ("09.1", 4.47, "counts itself"),
        ("09.1", 3.6, "L, G and J"),
        ("09.1", 3, "not core yet"),
        ("09.1", 4.01, "rim is included"),
        ("09.2", ["d", "A", "c"], "Right"),
        ("09.2", "a, c and d", "Right"),
        ("09.2", "ad", "sweep's line"),
        ("09.2", "cd", "k-distance"),
        ("09.2", "abcd", "fewer points"),
        ("09.2", "acde", "again at e"),
        ("09.3", lambda X, k, n: float(max(sorted_reach(X, k)[:n])), "Right"),
        ("09.3", lambda X, k, n: sorted_reach(X, k)[n], "places from 0"),
        ("09.3", lambda X, k, n: dt.k_distances(X, k)[n - 1], "Sort them"),
        ("09.3", lambda X, k, n: sorted_reach(X, k + 1)[n - 1], "own first neighbour"),
        ("09.3", lambda X, k, n: sorted_reach(X, k)[n - 1] + 1e-4, "smaller eps"),
        ("09.3", lambda X, k, n: sorted_reach(X, k), "one number"),
        ("09.4", [160, 6], "Right"),
        ("09.4", (0.5, 5), "k-distance plot"),
        ("09.4", (65, 5), "more than there are shapes"),
        ("09.4", (300, 5), "merged"),
        ("09.4", (-1, 5), "eps"),
    ],
)
def test_feedback(exercise, answer, words):
    feedback = dt.check(exercise, answer)
    assert feedback.ok == (words == "Right") and words in feedback.message
