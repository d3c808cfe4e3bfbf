"""The check for lesson 00: a first exercise, to show how they work."""

from typing import Any

import numpy as np

from ..versions.adapter import dbscan_queue
from .answers import as_point
from .checking import expect

GROUPS = [[0, 0], [0, 1], [1, 0], [1, 1], [5, 0], [5, 1], [6, 0], [6, 1]]


def exercise_1(point: Any) -> str:
    result = dbscan_queue(np.vstack([GROUPS, as_point(point)]), 1.5, 3)
    gap = result.data.distances_from(len(GROUPS))[:-1].min()
    expect(gap > 0, "There is a point at that very place already. Choose a new one.")
    expect(
        not result.is_noise[-1],
        f"Your point is noise: the nearest other point is {gap:.3g} away, and eps is 1.5.",
    )
    return f"Your point joins cluster {result.labels[-1]}: it is {gap:.3g} from the nearest member."
