"""The checks for lesson 13: places on a globe, and rows with gaps."""

from functools import partial
from math import isclose
from typing import Any

import numpy as np

from ..core.problem import Points
from ..data.real import airports
from ..tuning.distances import k_distances
from ..versions.adapter import dbscan_queue
from .answers import as_number
from .checking import expect
from .trials import Function, compare, flat_list, small_problems

LEFT_OUT = -2


def exercise_1(kilometres: Any) -> str:
    right = Points([[60, 178], [60, -179]], "great_circle").distance(0, 1)
    given = as_number(kilometres, "Give one number of kilometres, such as 50.")
    expect(given != 3, "That is the gap in degrees. How long is one of them, so far north?")
    expect(
        not isclose(given, 357 / 3 * right, rel_tol=0.03),
        "That is the long way round. Cross the date line instead.",
    )
    expect(
        not isclose(given, 2 * right, rel_tol=0.03),
        "That would be right at the equator. A degree of longitude is shorter at 60° north.",
    )
    expect(
        isclose(given, right, rel_tol=0.03),
        "Count the degrees from 178 up to 180, and on to −179. Each is 111 km times cos 60°.",
    )
    return f"They are {right:.0f} km apart: neighbours at eps = 250."


def exercise_2(eps: Any) -> str:
    given, table = as_number(eps, "Give one number: Cairo's own."), airports()
    cairo = np.flatnonzero(table["iata"] == "CAI")[0]

    def reach(min_samples: int, metric: str = "great_circle") -> float:
        return k_distances(table[["lat", "lon"]], min_samples, metric)[cairo]

    if abs(given - reach(8)) > 1:
        expect(
            abs(given - reach(8, "euclidean")) > 0.5,
            "That is about its k-distance in degrees. Give the metric.",
        )
        expect(
            abs(given - reach(2)) > 1,
            "That is about the distance to one other airport. A core point needs more.",
        )
        expect(
            abs(given - reach(9)) > 1,
            "That is about the distance to the 8th other airport, but Cairo counts itself.",
        )
        expect(given > reach(8), f"At {given:g} km, Cairo's disc holds fewer than 8 airports.")
        expect(False, f"Cairo is core at {given:g} km, but a smaller eps would do.")
    return f"Its k-distance is {reach(8):.1f} km, and a point is core from its k-distance up."


def _renumbered(labels: list[int]) -> list[int]:
    """Number the clusters as they first appear, since any numbering is right."""
    order = list(dict.fromkeys(label for label in labels if label >= 0))
    return [order.index(label) if label >= 0 else label for label in labels]


def _label_every_row(X: np.ndarray, eps: float, min_samples: int, gap: int = LEFT_OUT) -> list[int]:
    complete, labels = ~np.isnan(X).any(axis=1), np.full(len(X), gap)
    labels[complete] = dbscan_queue(X[complete], eps, min_samples).labels
    return _renumbered(labels.tolist())


def exercise_3(function: Any) -> str:
    gap, rng = np.nan, np.random.default_rng(0)
    trials = [(np.array([[0, 0], [gap, 5], [0, 1], [9, 9], [5, 5], [5, gap], [5, 6]]), 1.5, 2)]
    trials.append((np.array([[gap] * 3, [1, 0, 0], [3, 0, 0], [5, 0, 0], [5, 0, gap]]), 2.5, 3))
    for X, eps, min_samples in small_problems(30):
        X[(rng.random(X.shape) < 0.1) & (np.arange(len(X)) != 1)[:, None]] = gap
        trials.append((X, eps, min(min_samples, 3)))  # so that no border point is shared

    def read(result: Any) -> list[int]:
        form = "Return the labels themselves, as a flat array or a list of whole numbers."
        labels = flat_list(result, form)
        expect(all(not isinstance(label, str) and label % 1 == 0 for label in labels), form)
        return _renumbered(list(map(int, labels)))

    def tell(given: list[int], wanted: list[int], X: np.ndarray, eps: float, least: int) -> str:
        if len(given) != len(X):
            return f"For {len(X)} rows it returns {len(given)} labels, so they no longer line up."
        why = "The complete rows should get the labels that they have on their own."
        if any((a == LEFT_OUT) != (b == LEFT_OUT) for a, b in zip(given, wanted)):
            why = f"The label {LEFT_OUT} belongs on the rows with a gap, and only there."
        return (
            f"For {X.tolist()}, eps {eps} and min_samples {least}, it should give {wanted}. {why}"
        )

    slips: dict[str, Function] = {
        "You give them -1. A row with a gap is not noise: nobody knows where it lies.": (
            partial(_label_every_row, gap=-1)
        )
    }
    compare(function, trials, _label_every_row, read=read, tell=tell, slips=slips)
    return "Every label is beside its own row, and a gap is never mistaken for an outlier."
