"""The checks for lesson 10: distance and scale."""

from typing import Any

import numpy as np
from numpy.linalg import norm

from ..core.english import counted
from ..core.problem import Points, Problem
from ..data.datasets import letters
from ..definitions import neighbourhood
from ..versions.adapter import dbscan_queue
from .answers import LETTERS, as_letters, as_points
from .checking import expect
from .trials import Function, compare, one_number

PAIRS = [([1, 5], [4, 1]), ([4, 1], [1, 5]), ([1, 2], [3, 6]), ([2, -1], [-4, 2]), ([3, 4], [3, 4])]


def exercise_1(answer: Any) -> str:
    def around_g(metric: str) -> set[str]:
        data = Problem(letters().X, 4, 1, metric)
        return {LETTERS[q] for q in neighbourhood(data, LETTERS.index("G"))}

    given, right = set(as_letters(answer)), around_g("manhattan")
    expect("G" in given, "Whatever the metric, a point is in its own neighbourhood.")
    expect(given != around_g("euclidean"), "That is the disc. Walk along the grid lines instead.")
    expect(given != right - {"J"}, "One point is exactly 4 away, and the rim is included.")
    for name in sorted(given):
        expect(name in right, f"Count the squares across and up from G to {name}.")
    expect(given == right, "A neighbour is missing. Look on both sides of G.")
    return "I and L are inside the disc, but each is 5 squares' walk away."


def _compare(function: Any, metric: str, slips: dict[str, Function]) -> None:
    def right(p: np.ndarray, q: np.ndarray) -> float:
        return Points([p, q], metric).distance(0, 1)

    rng = np.random.default_rng(0)
    pairs = [np.array(pair, dtype=float) for pair in [*PAIRS, ([0.5, 2, -3], [2, 0.25, 4])]]
    pairs += [rng.normal(0, 0.3 + k % 4, (2, 2 + k // 5)).round(2) for k in range(40)]
    trials = [(p, q) for p, q in pairs if p[:2].any() and q[:2].any()]
    slips["Only the first two columns count. Use every column."] = lambda p, q: right(p[:2], q[:2])
    compare(function, trials, right, read=one_number, slips=slips)


def exercise_2(function: Any) -> str:
    cancels = "Manhattan without the absolute value on each gap: a step left cancels a step up."
    slips: dict[str, Function] = {
        f"Adding up p - q is {cancels}": lambda p, q: (p - q).sum(),
        f"Adding up q - p is {cancels}": lambda p, q: (q - p).sum(),
        f"This is {cancels} Drop the signs before you add.": lambda p, q: abs((p - q).sum()),
        "That is the straight line.": lambda p, q: norm(p - q),
        "That is only the largest gap.": lambda p, q: abs(p - q).max(),
    }
    _compare(function, "manhattan", slips)
    return "No gap can cancel another, so it is never negative, and the same both ways."


def exercise_3(function: Any) -> str:
    def cosine(p: np.ndarray, q: np.ndarray) -> float:
        return np.clip(p @ q / norm(p) / norm(q), -1, 1)

    slips: dict[str, Function] = {
        "This is cosine similarity used as a distance: it is largest for look-alikes.": cosine,
        "Keep the cosine's sign: opposite directions are furthest apart.": (
            lambda p, q: 1 - abs(cosine(p, q))
        ),
        "Divide by both lengths, so that only the directions count.": lambda p, q: 1 - p @ q,
        "Put brackets round the two lengths, to divide by both.": (
            lambda p, q: 1 - p @ q / norm(p) * norm(q)
        ),
        "That is the dot product, which is only the top of the fraction.": lambda p, q: p @ q,
        "That is the angle itself. Use its cosine.": lambda p, q: np.arccos(cosine(p, q)),
    }
    _compare(function, "cosine", slips)
    return "It is 0 for the same direction, 1 at a right angle, and 2 for opposite directions."


def exercise_4(points: Any) -> str:
    X = as_points(points, most=6)
    expect(X.shape[1] == 2, "Give each point two columns, as [width, height].")
    before, after = (dbscan_queue(X * [1, factor], 1.5, 2) for factor in (1, 10))
    expect(
        before.n_clusters == 1 and not before.is_noise.any(),
        f"In centimetres you need one cluster and no noise, and you have {before}.",
    )
    expect(
        after.n_clusters == 2 and not after.is_noise.any(),
        f"In millimetres you have {counted(after.n_clusters, 'cluster')} and "
        f"{after.is_noise.sum()} noise. Only gaps in height grow, and each point needs a partner.",
    )
    return "The same objects make one cluster or two, according to the ruler."
