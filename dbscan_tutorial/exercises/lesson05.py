"""The checks for lesson 05: frontiers, masks and memory."""

from math import isclose, sqrt
from typing import Any

import numpy as np

from ..data.datasets import letters
from ..versions.adapter import dbscan_matrix
from .answers import LETTERS, as_letters, as_number
from .checking import expect
from .trials import compare, flat_list, lettered_problems


def exercise_1(answer: Any) -> str:
    data = letters()
    result = dbscan_matrix(data.X, data.eps, data.min_samples)
    adjacent = result.data.distance_matrix() <= data.eps
    form = 'Give a list with one string for each round: ["D", ...].'
    expect(isinstance(answer, list | tuple | np.ndarray) and np.iterable(answer), form)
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
    problems = list(lettered_problems())
    settings = {id(adjacent): setting for setting, adjacent, *_ in problems}

    def border(adjacent: np.ndarray, is_core: np.ndarray) -> list[bool]:
        return (adjacent[is_core].any(axis=0) & ~is_core).tolist()

    def read(result: Any) -> list[bool]:
        form = "Return a mask: one True or False for each point."
        mask = flat_list(result, form)
        expect(len(mask) == len(LETTERS) and set(mask) <= {True, False}, form)
        return list(map(bool, mask))

    def tell(given: list[bool], wanted: list[bool], adjacent: Any, is_core: Any) -> str:
        p = next(p for p in range(len(given)) if given[p] != wanted[p])
        told = f"On the letters, with {settings[id(adjacent)]},"
        if wanted[p]:
            reaching = LETTERS[(adjacent[p] & is_core).argmax()]
            return f"{told} you miss {LETTERS[p]}, which is not core, and which {reaching} reaches."
        why = "but a core point is never border" if is_core[p] else "which no core point reaches"
        return f"{told} you mark {LETTERS[p]}, {why}."

    compare(function, [problem[1:3] for problem in problems], border, read=read, tell=tell)
    return "Border points are reached by a core point, and are not core themselves."


def exercise_3(answer: Any) -> str:
    n, cells = as_number(answer, "Give one number of points, such as 12000."), 8e9 / 9
    expect(n > 0, "A number of points is more than 0.")
    expect(
        not isclose(n, cells, rel_tol=0.2), "That is about the number of cells. n points need n²."
    )
    size = f"{n:,.0f} points would take {9 * n * n / 1e9:,.2f} GB."
    expect(
        not isclose(n, sqrt(8e9 / 8), rel_tol=0.02),
        f"{size} The distances alone take about 8, and each pair has a byte in adjacent as well.",
    )
    expect(isclose(n, sqrt(cells), rel_tol=0.03), size)
    return f"The limit is about {sqrt(cells):,.0f}. Twice the points would need four times as much."
