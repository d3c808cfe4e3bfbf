"""The checks for lesson 13: places on a globe, and rows with gaps."""

from math import isclose
from typing import Any

import numpy as np

from ..core.problem import Points
from ..data.real import airports
from ..tuning.distances import k_distances
from ..versions.adapter import dbscan_queue
from .checking import call, expect

LEFT_OUT = -2


def exercise_1(kilometres: Any) -> str:
    right = Points([[60, 178], [60, -179]], "great_circle").distance(0, 1)
    given = float(kilometres)
    expect(given != 3, "That is the gap in degrees. How long is one of them, so far north?")
    expect(given < 10 * right, "That is the long way round. Cross the date line instead.")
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
    expect(np.size(eps) == 1, "Give one number: Cairo's own.")
    given, table = float(np.asarray(eps).item()), airports()
    cairo = np.flatnonzero(table["iata"] == "CAI")[0]

    def reach(min_samples: int, metric: str = "great_circle") -> float:
        return k_distances(table[["lat", "lon"]], min_samples, metric)[cairo]

    if abs(given - reach(8)) > 1:
        expect(abs(given - reach(8, "euclidean")) > 0.5, "That is in degrees. Give the metric.")
        expect(
            abs(given - reach(2)) > 1, "That reaches one other airport. A core point needs more."
        )
        expect(abs(given - reach(9)) > 1, "That reaches 8 other airports, but Cairo counts itself.")
        expect(given > reach(8), f"At {given:g} km, Cairo's disc holds fewer than 8 airports.")
        expect(False, f"Cairo is core at {given:g} km, but a smaller eps would do.")
    return f"Its k-distance is {reach(8):.1f} km, and a point is core from its k-distance up."


def exercise_3(function: Any) -> str:
    gap = np.nan
    for rows, eps, min_samples in [
        ([[0, 0], [gap, 5], [0, 1], [9, 9], [5, 5], [5, gap], [5, 6]], 1.5, 2),
        ([[gap] * 3, [1, 0, 0], [3, 0, 0], [5, 0, 0], [5, 0, gap], [20, 0, 0], [21, 0, 0]], 2.5, 3),
        ([[0, 0], [0, 1], [7, 7]], 1.5, 2),
    ]:
        X = np.array(rows, dtype=float)
        complete = ~np.isnan(X).any(axis=1)
        labels = np.asarray(call(function, X, eps, min_samples))
        expect(labels.ndim == 1, "Return the labels themselves, as a flat array or a list.")
        expect(
            len(labels) == len(X),
            f"For {len(X)} rows it returns {len(labels)} labels, so they no longer line up.",
        )
        report = f"For {rows}, eps {eps} and min_samples {min_samples}, it gives {labels.tolist()}."
        expect(
            (labels[~complete] != -1).all() or LEFT_OUT in labels,
            f"{report} A row with a gap is not noise: nobody knows where it lies.",
        )
        expect(
            ((labels == LEFT_OUT) == ~complete).all(),
            f"{report} The label {LEFT_OUT} belongs on the rows with a gap, and only there.",
        )
        expect(
            (labels[complete] == dbscan_queue(X[complete], eps, min_samples).labels).all(),
            f"{report} The complete rows should get the labels that they have on their own.",
        )
    return "Every label is beside its own row, and a gap is never mistaken for an outlier."
