"""The checks for lesson 10: distance and scale."""

from collections.abc import Iterator
from math import isclose
from typing import Any

import numpy as np

from ..core.english import counted
from ..core.inputs import as_table
from ..core.problem import Points, Problem
from ..data.datasets import letters
from ..definitions import neighbourhood
from ..versions.adapter import dbscan_queue
from .checking import LETTERS, as_letters, call, expect

PAIRS = [
    ([1, 5], [4, 1]),
    ([4, 1], [1, 5]),
    ([1, 2], [3, 6]),
    ([2, -1], [-4, 2]),
    ([3, 4], [3, 4]),
    ([0.5, 2, -3, 1], [2, 0.25, 4, -6]),
]


def exercise_1(answer: Any) -> str:
    def around_g(metric: str) -> set[str]:
        data = Problem(letters().X, 4, 1, metric)
        return {LETTERS[q] for q in neighbourhood(data, LETTERS.index("G"))}

    given, right = set(as_letters(answer)), around_g("manhattan")
    expect("G" in given, "Whatever the metric, a point is in its own neighbourhood.")
    expect(given != around_g("euclidean"), "That is the disc. Walk along the grid lines instead.")
    expect(given != right - {"J"}, "One point is exactly 4 away, and the rim is included.")
    expect(
        given <= right, f"Count the squares across and up from G to {min(given - right or 'G')}."
    )
    expect(given == right, "A neighbour is missing. Look on both sides of G.")
    return "I and L are inside the disc, but each is 5 squares' walk away."


def _trials(function: Any, metric: str) -> Iterator[tuple[np.ndarray, np.ndarray, float, str]]:
    """Yield each pair that the function gets wrong, its answer, and a sentence that says so."""
    for pair in PAIRS:
        p, q = np.array(pair, dtype=float)
        got = call(function, p, q)
        expect(np.size(got) == 1, "Return one number for the pair, not one for each column.")
        got, right = float(np.asarray(got).item()), Points(pair, metric).distance(0, 1)
        if not _same(got, right):
            report = f"From {pair[0]} to {pair[1]} it gives {got:.3g}, not {right:.3g}."
            yield p, q, got, report + " Does it use every column?" * (len(p) > 2)


def _same(a: float, b: Any) -> bool:
    return isclose(a, b, abs_tol=1e-6)


def exercise_2(function: Any) -> str:
    for p, q, got, report in _trials(function, "manhattan"):
        expect(
            not _same(abs(got), abs((p - q).sum())),
            f"{report} This is Manhattan without the absolute value on each gap: "
            "a step left cancels a step up. Drop the signs before you add.",
        )
        expect(not _same(got, np.linalg.norm(p - q)), f"{report} That is the straight line.")
        expect(not _same(got, abs(p - q).max()), f"{report} That is only the largest gap.")
        expect(False, report)
    return "No gap can cancel another, so it is never negative, and the same both ways."


def exercise_3(function: Any) -> str:
    for p, q, got, report in _trials(function, "cosine"):
        cosine = p @ q / np.linalg.norm(p) / np.linalg.norm(q)
        for slip, advice in [
            (
                cosine,
                "This is cosine similarity used as a distance: it is largest for look-alikes.",
            ),
            (1 - abs(cosine), "Keep the cosine's sign: opposite directions are furthest apart."),
            (1 - p @ q, "Divide by both lengths, so that only the directions count."),
            (1 - cosine * (q @ q), "Put brackets round the two lengths, to divide by both."),
            (p @ q, "That is the dot product, which is only the top of the fraction."),
            (np.arccos(cosine.clip(-1, 1)), "That is the angle itself. Use its cosine."),
        ]:
            expect(not _same(got, slip), f"{report} {advice}")
        expect(False, report)
    return "It is 0 for the same direction, 1 at a right angle, and 2 for opposite directions."


def exercise_4(points: Any) -> str:
    X = as_table(points, "points")
    expect(X.shape[1] == 2 and 1 <= len(X) <= 6, "Give up to six points, with two columns each.")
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
