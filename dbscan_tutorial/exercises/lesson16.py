"""The checks for lesson 16: cosine distance by hand, and one row for each group of duplicates."""

from typing import Any

import numpy as np

from ..core.clustering import NOISE
from ..core.problem import Points
from .answers import as_number
from .checking import expect
from .lesson15 import labellings
from .trials import compare, flat_list


def exercise_1(distance: Any) -> str:
    right = Points([[1, 1, 1, 0, 1], [1, 1, 0, 1, 1]], "cosine").distance(0, 1)
    given = as_number(distance)
    expect(0 <= given <= 1, "Between rows of counts, cosine distance is from 0 to 1.")
    expect(
        abs(given - right) < 0.001,
        f"A distance of {given:g} would mean a cosine of {1 - given:g}, since the distance is 1 "
        "minus the cosine. Work out the dot product, and divide it by each row's length.",
    )
    return (
        f"Three words of four are shared: a cosine of {1 - right:g}, and a distance of {right:g}."
    )


def exercise_2(function: Any) -> str:
    def read(result: Any) -> list[int]:
        form = "Return row numbers, as a list or an array. np.flatnonzero turns a mask into them."
        rows = flat_list(result, form)
        expect(all(type(row) is not bool and not isinstance(row, str) for row in rows), form)
        return sorted(rows)

    def firsts(labels: np.ndarray) -> list[int]:
        return sorted(np.unique(labels, return_index=True)[1].tolist())

    compare(
        function,
        [(labels,) for labels in [np.array([0, -1, 0, 1, -1, 1]), *labellings()]],
        lambda labels: sorted({*firsts(labels), *np.flatnonzero(labels == NOISE).tolist()}),
        read=read,
        slips={
            "It keeps only one noise row. They share a label, but are not copies.": firsts,
            "It keeps no noise row, and those are the ones with no duplicate.": lambda labels: [
                row for row in firsts(labels) if labels[row] != NOISE
            ],
        },
    )
    return "Each group keeps one row, and no unique row is lost."
