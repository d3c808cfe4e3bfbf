"""The checks for lesson 04: provisional noise, and the search list."""

from typing import Any

import numpy as np

from ..core.clustering import Clustering
from ..core.inputs import as_table
from ..data.datasets import letters
from ..versions.adapter import dbscan_naive
from .checking import LETTERS, as_letters, call, expect


def rescued(result: Clustering) -> list[int]:
    """Find the border points that the scan meets before their cluster is opened."""
    return [
        p
        for p in np.flatnonzero(result.is_border).tolist()
        if p < np.argmax(result.is_core & (result.labels == result.labels[p]))
    ]


def exercise_1(answer: Any) -> str:
    data = letters()
    result = dbscan_naive(data.X[::-1], data.eps, data.min_samples)
    names, given = LETTERS[::-1], set(as_letters(answer))
    right = {names[p] for p in rescued(result)}
    for name in sorted(given - right):
        p = names.index(name)
        expect(not result.is_core[p], f"{name} is core, so the scan never leaves it as noise.")
        expect(not result.is_noise[p], f"{name} is left as noise, but does anyone claim it later?")
    if extra := sorted(given - right):
        expect(False, f"Going backwards, a cluster claims {extra[0]} before the scan gets to it.")
    expect(given == right, "There are more. Which rows come before the first core point?")
    return "The scan passes I and J before it meets H, which then claims them both."


def exercise_2(function: Any) -> str:
    data = letters()
    adjacent = np.linalg.norm(data.X[:, None] - data.X, axis=2) <= data.eps
    for start, min_samples in [(1, 4), (7, 4), (9, 3), (3, 5)]:
        result = dbscan_naive(data.X, data.eps, min_samples)
        cores = result.is_core & (result.labels == result.labels[start])
        right = set(as_letters(np.flatnonzero(adjacent[cores].any(axis=0))))
        table = [np.flatnonzero(row).tolist() for row in adjacent]
        found = as_letters(call(function, start, table, min_samples, steps=100_000))
        told = f"From {LETTERS[start]}, with min_samples {min_samples}, you list {' '.join(found)}."
        expect(len(found) == len(set(found)), f"{told} No point should be on the list twice.")
        expect(set(found) <= right, f"{told} That is too far: only core points extend the list.")
        expect(LETTERS[start] in found, f"{told} The start belongs on the list too.")
        expect(
            set(found) == right,
            f"{told} That stops short. Every point on the list with at least min_samples "
            "neighbours must add them, also a point that was added on the way.",
        )
    return "That list is the cluster, with every border point that it reaches."


def exercise_3(points: Any) -> str:
    X = as_table(points, "points")
    expect(X.shape == (6, 1), "Give a flat list of exactly six numbers.")
    result = dbscan_naive(X, 1, 3)
    expect(result.is_border.sum() >= 4, f"You need four border points. Yours give {result}.")
    count = len(rescued(result))
    expect(count >= 4, f"The points will do, but this order rescues {count}. Which rows go first?")
    return "All four border points are met before the core points that claim them."
