"""A compiled search for the nearest point, for ranking a great deal of noise.

scipy's k-d tree knows only where it cut, so it is slow about a point that is far from the rest,
as noise is. Here each node has the tightest box that holds its points.
"""

from typing import NamedTuple

import numpy as np

from ...core.problem import Points
from ...core.threads import in_parallel
from ...fast.compiled import add, compiled, helper

LEAF_SIZE = 16


class Tree(NamedTuple):
    points: np.ndarray  # in such an order that each node's come together
    rows: np.ndarray  # of those points
    boxes: np.ndarray  # [node, low or high, axis]
    spans: np.ndarray  # [node, first or stop]
    children: np.ndarray  # the first of each node's two, or 0 for a leaf


def nearest_other(data: Points, rows: np.ndarray, among: np.ndarray) -> np.ndarray:
    """Give each row the nearest point of ``among`` that is not itself."""
    assert data.formula
    tree, found = _plant(data, among), np.arange(len(data))
    asking = tree if rows is among else _plant(data, rows)  # quickest in the order of a tree
    power = float(data.formula.power)
    in_parallel("Finding neighbours", _search, len(rows), 1024, asking, tree, power, found)
    return found[rows]


def _plant(data: Points, rows: np.ndarray) -> Tree:
    points, most = data.coordinates.take(rows, axis=0), 2 * len(rows)
    boxes, spans = np.empty((most, 2, points.shape[1])), np.empty((most, 2), np.intp)
    spans[0] = 0, len(rows)
    _grow(tree := Tree(points, rows.copy(), boxes, spans, np.zeros(most, np.intp)))
    return tree


@helper
def _grow(tree: Tree) -> None:
    """Halve each node's box across its widest side, until it holds few points."""
    points, rows, boxes, spans, children = tree
    node, count = 0, 1
    while node < count:
        first, stop, widest, width = spans[node, 0], spans[node, 1], 0, 0.0
        for axis in range(points.shape[1]):
            low, high = np.inf, -np.inf
            for i in range(first, stop):
                low, high = min(low, points[i, axis]), max(high, points[i, axis])
            boxes[node, 0, axis], boxes[node, 1, axis] = low, high
            if high - low > width:
                widest, width = axis, high - low
        if not width:  # of many copies, two will do
            spans[node, 1] = min(stop, first + 2)
        elif stop - first > LEAF_SIZE:
            middle = first
            for i in range(first, stop):
                is_low = 2 * (points[i, widest] - boxes[node, 0, widest]) < width
                for axis in range(points.shape[1]):
                    points[i, axis], points[middle, axis] = points[middle, axis], points[i, axis]
                rows[i], rows[middle] = rows[middle], rows[i]
                middle += is_low
            spans[count, 0], spans[count, 1] = first, middle
            spans[count + 1, 0], spans[count + 1, 1] = middle, stop
            children[node], count = count, count + 2
        node += 1


@helper
def _to_box(asking: Tree, p: int, tree: Tree, node: int, power: float) -> float:
    total = 0.0
    for axis in range(tree.points.shape[1]):
        x, low, high = asking.points[p, axis], tree.boxes[node, 0, axis], tree.boxes[node, 1, axis]
        total = add(total, x - min(max(x, low), high), power)
    return total


@compiled
def _search(
    first: int, stop: int, asking: Tree, tree: Tree, power: float, found: np.ndarray
) -> None:
    """Go into the nearer child first, and pass over any box that is beyond the best so far."""
    waiting, gaps = np.empty(len(tree.rows) + 1, np.intp), np.empty(len(tree.rows) + 1)
    for p in range(first, stop):
        best, top, waiting[0], gaps[0] = np.inf, 0, 0, 0.0
        while top >= 0:
            node, gap, top = waiting[top], gaps[top], top - 1
            child = tree.children[node]
            if gap < best and child:
                a = _to_box(asking, p, tree, child, power)
                b = _to_box(asking, p, tree, child + 1, power)
                waiting[top + 1], gaps[top + 1] = child + (a <= b), max(a, b)
                waiting[top + 2], gaps[top + 2] = child + (a > b), min(a, b)
                top += 2
            elif gap < best:
                for i in range(tree.spans[node, 0], tree.spans[node, 1]):
                    total = 0.0
                    for axis in range(tree.points.shape[1]):
                        total = add(total, asking.points[p, axis] - tree.points[i, axis], power)
                    if total < best and tree.rows[i] != asking.rows[p]:
                        best, found[asking.rows[p]] = total, tree.rows[i]
