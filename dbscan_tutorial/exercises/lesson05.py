"""The checks for lesson 05: frontiers, masks and memory."""

from math import isclose, sqrt
from typing import Any

import numpy as np

from ..data.datasets import letters
from ..versions.adapter import dbscan_matrix
from .checking import LETTERS, as_letters, call, expect


def exercise_1(answer: Any) -> str:
    data = letters()
    result = dbscan_matrix(data.X, data.eps, data.min_samples)
    adjacent = result.data.distance_matrix() <= data.eps
    expect(not isinstance(answer, str), 'Give a list with one string for each round: ["D", ...].')
    given = [set(names) for names in map(as_letters, answer) if names]
    expect(given[:1] == [{"D"}], "The first frontier is D alone.")
    labelled = frontier = np.array([name == "D" for name in LETTERS])
    for number, yours in enumerate([*given[1:], set()], start=2):
        reached = adjacent[frontier & result.is_core].any(axis=0)
        frontier = reached & ~labelled
        right, old = (set(as_letters(np.flatnonzero(mask))) for mask in (frontier, labelled))
        expect(not yours & old, f"Frontier {number} holds a point that has a label already.")
        expect(
            yours <= right,
            f"Frontier {number} holds a point that no core point of the one before reaches.",
        )
        expect(yours == right, f"Frontier {number} lacks a point. Read every core point's row.")
        labelled = labelled | frontier
    return "From the middle of the cluster, three rounds collect the same seven points."


def exercise_2(function: Any) -> str:
    data = letters()
    for min_samples in (4, 3, 5):
        result = dbscan_matrix(data.X, data.eps, min_samples)
        adjacent = result.data.distance_matrix() <= data.eps
        mask = np.asarray(call(function, adjacent, result.is_core))
        expect(
            mask.shape == (len(adjacent),) and np.isin(mask, [0, 1]).all(),
            "Return a mask: one True or False for each point.",
        )
        for mistaken, advice in [
            (result.is_core & (mask == 1), "you mark {}, but a core point is never border."),
            (result.is_noise & (mask == 1), "you mark {}, which no core point reaches."),
            (result.is_border & (mask == 0), "you miss {}. One core neighbour is enough."),
        ]:
            told = advice.format(LETTERS[mistaken.argmax()])
            expect(not mistaken.any(), f"On the letters, with min_samples {min_samples}, {told}")
    return "Border points are reached by a core point, and are not core themselves."


def exercise_3(answer: Any) -> str:
    n, cells = float(answer), 8e9 / 9
    expect(not isclose(n, cells, rel_tol=0.2), "That is the number of cells. n points need n².")
    expect(not isclose(n, sqrt(8e9 / 8), rel_tol=0.02), "Count the byte in adjacent as well.")
    size = f"{n:,.0f} points would take {9 * n * n / 1e9:,.2f} GB."
    expect(isclose(n, sqrt(cells), rel_tol=0.03), size)
    return f"The limit is about {sqrt(cells):,.0f}. Twice the points would need four times as much."
