"""Lesson 10's checks name each plausible mistake, and accept each right style."""

import numpy as np
import pytest
from numpy.linalg import norm
from scipy.spatial import distance

import dbscan_tutorial as dt


def similarity(p, q):
    return p @ q / (norm(p) * norm(q))


@pytest.mark.parametrize(
    "exercise, answer, words",
    [
        ("10.1", "FHJ", "its own neighbourhood"),
        ("10.1", "FGHIJL", "That is the disc"),
        ("10.1", "FGH", "rim is included"),
        ("10.1", "FGHIJ", "from G to I"),
        ("10.1", "GHJ", "missing"),
        ("10.2", lambda p, q: (p - q).sum(), "Manhattan without the absolute value"),
        ("10.2", lambda p, q: (q - p).sum(), "Manhattan without the absolute value"),
        ("10.2", lambda p, q: abs((p - q).sum()), "Manhattan without the absolute value"),
        ("10.2", distance.euclidean, "straight line"),
        ("10.2", distance.chebyshev, "largest gap"),
        ("10.2", lambda p, q: abs(p - q), "one number"),
        ("10.2", lambda p, q: abs(p - q)[:2].sum(), "every column"),
        ("10.2", lambda p, q: abs(p - q).mean(), "3.5, not 7"),
        ("10.3", similarity, "cosine similarity used as a distance"),
        ("10.3", lambda p, q: 1 - abs(similarity(p, q)), "sign"),
        ("10.3", lambda p, q: 1 - p @ q, "both lengths"),
        ("10.3", lambda p, q: p @ q, "dot product"),
        ("10.3", lambda p, q: np.arccos(similarity(p, q)), "angle itself"),
        ("10.3", lambda p, q: np.nan, "nan, not"),
        ("10.4", [0, 1, 2, 3], "two columns"),
        ("10.4", [[0, 0], [1, 0], [0, 10], [1, 10]], "In centimetres"),
        ("10.4", [[0, 0], [1, 0], [2, 0], [3, 0]], "1 cluster and 0 noise"),
        ("10.4", [[0, 0], [0, 1]], "0 clusters and 2 noise"),
    ],
)
def test_a_wrong_answer_is_told_why(exercise, answer, words):
    feedback = dt.check(exercise, answer)
    assert not feedback.ok and words in feedback.message


@pytest.mark.parametrize(
    "exercise, answer",
    [
        ("10.1", "j, h, g and f"),
        ("10.1", [5, 6, 7, 9]),
        ("10.2", distance.cityblock),
        ("10.2", lambda p, q: sum(abs(a - b) for a, b in zip(p, q))),
        ("10.3", distance.cosine),
        ("10.3", lambda p, q: norm(p / norm(p) - q / norm(q)) ** 2 / 2),
        ("10.4", np.array([[0, 0], [0, 0.1], [0, 1], [0, 1.1]])),
    ],
)
def test_any_right_style_passes(exercise, answer):
    assert dt.check(exercise, answer).ok
