"""Draw a practice problem from a seed.

Teachers set problems by seed, so what a seed gives must never change. Chance therefore comes only
from ``Random.random``, the one stream that Python promises to keep, and all else is whole numbers.
"""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import TypeVar

import numpy as np

from .. import definitions
from ..core.clustering import Clustering
from ..core.problem import Problem
from ..versions.adapter import dbscan_matrix

T = TypeVar("T")
FORMS = ("table", "line", "euclidean", "manhattan")  # seeds take these in turn
TRAPS = ("tie at the rim", "shared border point", "noise beside a border point")
RELATIONS = ("directly reachable", "reachable", "connected", "none")  # each implies the next
WIDE, HIGH, LONG = 12, 7, 30  # the squared paper, and the line


def draw(seed: int) -> tuple[Problem, int, int]:
    """Give a problem, and the two points p and q that its question is about."""
    chance, form = Random(seed), FORMS[seed % len(FORMS)]
    trap = _pick(chance, TRAPS)
    while True:
        eps = _pick(chance, (2, 3) if form == "euclidean" else (2, 3, 4))
        min_samples = _pick(chance, (3, 4)) if trap == "tie at the rim" else 4
        X = _line(chance, eps) if form == "line" else _paper(chance, eps, form == "table")
        metric = "manhattan" if form in ("manhattan", "table") else "euclidean"
        result = dbscan_matrix(X, eps, min_samples, metric)
        if result.n_clusters in (2, 3) and _is_worth_setting(result, trap):
            data = result.data
            if form == "table":
                data = Problem(data.distance_matrix(), eps, min_samples, "precomputed")
            return data, *_question(chance, data)


def relation(data: Problem, p: int, q: int) -> str:
    """Name the strongest relation that holds from p to q."""
    tests = (definitions.directly_reachable, definitions.reachable, definitions.connected)
    return next((name for name, holds in zip(RELATIONS, tests) if holds(data, p, q)), "none")


def _pick(chance: Random, options: Sequence[T]) -> T:
    return options[int(chance.random() * len(options))]


def _shuffled(chance: Random, items: Sequence[T]) -> list[T]:
    return sorted(items, key=lambda _: chance.random())


def _line(chance: Random, eps: int) -> list[int]:
    while True:
        gaps = [_pick(chance, (1, 1, 1, 2, eps, eps, eps + 1, eps + 2)) for _ in range(12)]
        places = np.cumsum(gaps[: _pick(chance, range(9, 13))]).tolist()
        if places[-1] <= LONG:
            return places


def _paper(chance: Random, eps: int, for_table: bool) -> list[tuple[int, int]]:
    """Scatter points round two centres, and a few anywhere. A table's rows are in no order."""
    n = _pick(chance, range(8, 11) if for_table else range(10, 15))
    left, apart = _pick(chance, range(1, 5)), _pick(chance, range(eps + 1, 2 * eps + 2))
    centres = [(x, _pick(chance, range(1, HIGH))) for x in (left, left + apart)]
    points: list[tuple[int, int]] = []
    while len(points) < n:
        x, y = centres[len(points) % 2]
        spread = eps - 1 if len(points) < 6 else eps + 1
        x, y = (at + _pick(chance, range(-spread, spread + 1)) for at in (x, y))
        if 0 <= x <= WIDE and 0 <= y <= HIGH and (x, y) not in points:
            points.append((x, y))
    return _shuffled(chance, points) if for_table else sorted(points)


def _is_worth_setting(result: Clustering, trap: str) -> bool:
    """Has it border points, a little noise, no long neighbourhood to list, and the trap?"""
    data, distances = result.data, result.data.distance_matrix()
    near = distances <= data.eps
    if not (result.is_border.any() and 1 <= result.is_noise.sum() <= 3 and near.sum(1).max() <= 7):
        return False
    if trap == "tie at the rim":  # one that decides whether a point is core
        return bool(((distances < data.eps).sum(1) < data.min_samples)[result.is_core].any())
    if trap == "shared border point":
        return any(len(set(result.labels[row & result.is_core])) > 1 for row in near)
    return bool(near[result.is_noise][:, result.is_border].any())


def _question(chance: Random, data: Problem) -> tuple[int, int]:
    """Choose the answer first, so that guessing does not pay; then two points not far apart."""
    distances = data.distance_matrix()
    pairs = _shuffled(chance, np.argwhere((distances > 0) & (distances <= 2 * data.eps)).tolist())
    return next(
        (p, q)
        for wanted in _shuffled(chance, RELATIONS)
        for p, q in pairs
        if relation(data, p, q) == wanted
    )
