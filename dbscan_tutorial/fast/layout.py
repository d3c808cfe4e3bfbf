"""Two ways to put points that are close in space close in memory: a grid and a k-d tree."""

from dataclasses import dataclass
from itertools import product
from math import prod
from typing import Self

import numpy as np

from ..core.problem import Problem

# Cells are a little smaller than the geometry allows, and searches reach a little further.
# The margin outweighs the rounding of a cell number, as long as that stays below MOST_CELLS.
MARGIN = 1e-5
MOST_CELLS = 2**30


@dataclass(frozen=True)
class Grid:
    """Cells whose diagonal is eps, so that the points in one cell are all neighbours.

    A cell's *key* is its place in reading order. The cells that can hold its neighbours lie in
    a few strips of consecutive keys, given by ``strips`` as (first, last) offsets, nearest first.
    """

    corner: np.ndarray
    side: float
    strides: np.ndarray
    strips: np.ndarray
    key_count: int

    @classmethod
    def over(cls, data: Problem) -> Self | None:
        """Lay a grid over the data, or give None if it would have too many cells to number."""
        assert data.formula
        width, power = data.coordinates.shape[1], data.formula.power
        diagonal = width ** (1 / power)  # of a cell with side 1
        side = float(data.formula.length(data.limit)) / diagonal * (1 - MARGIN)
        corner, far = np.array([(column.min(), column.max()) for column in data.coordinates.T]).T
        radius = diagonal * (1 + 3 * MARGIN)  # eps, in cells
        reach = int(radius) + 1
        sizes = [int(cells) + 2 * reach + 2 for cells in (far - corner) / side]
        if max(sizes) > MOST_CELLS or prod(sizes) > 2**62:
            return None
        strides = np.array([prod(sizes[axis + 1 :]) for axis in range(width)])

        rows = list(product(range(-reach, reach + 1), repeat=width - 1))
        rows.sort(key=lambda row: sum(step * step for step in row))
        steps = np.array([[(*row, along) for along in range(reach + 1)] for row in rows])
        in_reach = np.linalg.norm(np.maximum(abs(steps) - 1, 0), power, axis=2) <= radius
        middle, half = steps[:, 0] @ strides, in_reach.sum(axis=1) - 1
        strips = np.column_stack([middle - half, middle + half])[half >= 0]
        return cls(corner, side, strides, strips, prod(sizes))


def split_into_leaves(points: np.ndarray, most: int) -> np.ndarray:
    """Halve the points along their widest axis, again and again, until at most ``most`` remain.

    Returns the leaves of this k-d tree, left to right, each a row of row numbers. To make all
    the same size, the first few points are repeated: n + i stands for a second copy of row i.
    """
    n = len(points)
    depth = ((n - 1) // most).bit_length()
    nodes = np.arange(-(-n // 2**depth) * 2**depth)[None]
    for _ in range(depth):
        rows, half = nodes % n, nodes.shape[1] // 2
        widest = points[rows[:, :: half // 8 + 1]].std(axis=1).argmax(axis=1)
        ranks = np.argpartition(points[rows, widest[:, None]], half, axis=1)
        nodes = np.take_along_axis(nodes, ranks, axis=1).reshape(-1, half)
    return nodes
