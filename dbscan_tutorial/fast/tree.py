"""A k-d tree: skip the boxes that are out of reach, and scan the other leaves whole."""

from typing import NamedTuple

import numpy as np

from ..problem import Problem
from .compiled import add, compiled, find, helper, spread_founders, thresholds, union
from .layout import split_into_leaves
from .threads import in_parallel

LEAF_SIZE = 64
AXES = 4  # measured in one sweep. Columns of zeros make up the number, and change no distance.
EMPTY, MIXED = -2, -1  # a node with no core points; one whose core points may be in several sets


class Tree(NamedTuple):
    """Node 1 is the root, node k has children 2k and 2k + 1, and leaf a is node len(leaves) + a.

    Point i of leaf a is known as a * size + i.
    """

    leaves: np.ndarray  # [leaf, axis, point], so that one instruction measures several points
    boxes: np.ndarray  # [node, low or high, axis]
    power: float
    limit: float


def cluster(data: Problem) -> tuple[np.ndarray, np.ndarray]:
    assert data.formula
    n, slots = len(data), split_into_leaves(data.coordinates, LEAF_SIZE)
    count, rows = len(slots), slots % n
    members = np.pad(data.coordinates, [(0, 0), (0, -data.coordinates.shape[1] % AXES)])[rows]
    boxes = np.zeros((2 * count, 2, members.shape[2]))
    boxes[count:, 0], boxes[count:, 1] = members.min(axis=1), members.max(axis=1)
    levels = [2**level for level in reversed(range(count.bit_length() - 1))]
    for k in levels:
        boxes[k : 2 * k, 0] = np.minimum(
            boxes[2 * k : 4 * k : 2, 0], boxes[2 * k + 1 : 4 * k : 2, 0]
        )
        boxes[k : 2 * k, 1] = np.maximum(
            boxes[2 * k : 4 * k : 2, 1], boxes[2 * k + 1 : 4 * k : 2, 1]
        )
    tree = Tree(members.transpose(0, 2, 1).copy(), boxes, float(data.formula.power), data.limit)
    del members

    weights = (slots < n) * (1.0 if data.weights is None else data.weights[rows])
    is_core, has_company = np.zeros((2, *slots.shape), dtype=bool)
    in_parallel(find_cores, count, 16, tree, weights, *thresholds(data), is_core, has_company)

    delegates = np.full(2 * count, EMPTY)
    delegates[count:][is_core.any(axis=1)] = MIXED
    for k in levels:
        delegates[k : 2 * k] = delegates[2 * k : 4 * k].reshape(-1, 2).max(axis=1)
    parent, founders = np.arange(slots.size), np.where(is_core, rows, n)
    in_parallel(join_cores, count, 16, tree, is_core, delegates, parent)
    spread_founders(parent, founders.ravel())

    borders = np.full(slots.shape, n)
    in_parallel(
        attach_borders, count, 16, tree, has_company & ~is_core, delegates, founders, borders
    )
    places = np.empty(n, dtype=np.intp)
    places[rows.ravel()] = np.arange(rows.size)
    return np.minimum(founders, borders).ravel()[places], is_core.ravel()[places]


@helper
def descend(tree: Tree, a: int, stack: np.ndarray, top: int, node: int) -> int:
    """Put a node's children on the stack, the one on leaf a's side last, and give the new top."""
    ancestor = len(tree.leaves) + a
    while ancestor > 2 * node + 1:
        ancestor //= 2
    nearer = 2 * node + (ancestor == 2 * node + 1)
    stack[top], stack[top + 1] = nearer ^ 1, nearer
    return top + 2


@helper
def in_reach(tree: Tree, a: int, node: int) -> bool:
    """Could a point of leaf a be within eps of a point in this node's box?"""
    boxes, own, total = tree.boxes, len(tree.leaves) + a, 0.0
    for axis in range(boxes.shape[2]):
        gap = max(
            boxes[node, 0, axis] - boxes[own, 1, axis], boxes[own, 0, axis] - boxes[node, 1, axis]
        )
        total = add(total, max(gap, 0.0), tree.power)
    return total <= tree.limit


@helper
def measure_to_box(tree: Tree, a: int, node: int, totals: np.ndarray) -> None:
    """Measure from every point of leaf a to a node's box."""
    for i in range(len(totals)):
        totals[i] = 0.0
    for axis in range(tree.leaves.shape[1]):
        low, high, column = (
            tree.boxes[node, 0, axis],
            tree.boxes[node, 1, axis],
            tree.leaves[a, axis],
        )
        for i in range(len(totals)):
            totals[i] = add(totals[i], column[i] - min(max(column[i], low), high), tree.power)


@helper
def measure_to_leaf(tree: Tree, a: int, i: int, b: int, totals: np.ndarray) -> bool:
    """Measure from point i of leaf a to every point of leaf b. Is any within eps?"""
    width = tree.leaves.shape[1]
    for j in range(len(totals)):
        totals[j] = 0.0
    for axis in range(0, width, AXES):
        for j in range(len(totals)):
            total = totals[j]
            for k in range(AXES):
                gap = tree.leaves[a, axis + k, i] - tree.leaves[b, axis + k, j]
                total = add(total, gap, tree.power)
            totals[j] = total
        if axis % 8 or axis + AXES == width:  # totals only grow, so we can give up early
            near = 0
            for j in range(len(totals)):
                near += totals[j] <= tree.limit
            if not near:
                return False
    return True


@compiled
def find_cores(
    first: int,
    stop: int,
    tree: Tree,
    weights: np.ndarray,
    needed: float,
    ample: float,
    is_core: np.ndarray,
    has_company: np.ndarray,
) -> None:
    """Stage 1. Count each leaf's neighbours, nearest leaves first, until all have enough."""
    count, size = is_core.shape
    stack, to_box, totals = np.empty(128, np.int64), np.empty(size), np.empty(size)
    for a in range(first, stop):
        counts, short, top, stack[0] = np.zeros(size), size, 1, 1
        while top and short:
            top, node = top - 1, stack[top - 1]
            if not in_reach(tree, a, node):
                continue
            if node < count:
                top = descend(tree, a, stack, top, node)
                continue
            b = node - count
            measure_to_box(tree, a, node, to_box)
            for i in range(size):
                if (
                    counts[i] < ample
                    and to_box[i] <= tree.limit
                    and measure_to_leaf(tree, a, i, b, totals)
                ):
                    weight, met = 0.0, 0
                    for j in range(size):
                        near = totals[j] <= tree.limit
                        weight, met = weight + near * weights[b, j], met + near
                    counts[i] += weight
                    has_company[a, i] |= met > (a == b)
                    short -= counts[i] >= ample
        for i in range(size):
            is_core[a, i] = counts[i] >= needed


@helper
def delegate(node: int, is_core: np.ndarray, delegates: np.ndarray, parent: np.ndarray) -> int:
    """Give one core point of a node, once all its core points are known to share a set."""
    count, size = is_core.shape
    if delegates[node] == MIXED:
        found = EMPTY
        for k in range(2 if node < count else size):
            if node < count:
                member = delegates[2 * node + k]
            else:
                member = (node - count) * size + k if is_core[node - count, k] else EMPTY
            if member == MIXED or (
                min(member, found) >= 0 and find(parent, member) != find(parent, found)
            ):
                return MIXED
            found = max(found, member)
        delegates[node] = found
    return delegates[node]


@compiled
def join_cores(
    first: int,
    stop: int,
    tree: Tree,
    is_core: np.ndarray,
    delegates: np.ndarray,
    parent: np.ndarray,
) -> None:
    """Stage 2. Join each leaf's core points to their neighbours in it and in earlier leaves."""
    count, size = is_core.shape
    stack, to_box, totals = np.empty(128, np.int64), np.empty(size), np.empty(size)
    for a in range(first, stop):
        top, stack[0], ours = 1, 1, delegates[count + a]
        while top and ours != EMPTY:
            top, node = top - 1, stack[top - 1]
            leftmost = node
            while leftmost < count:
                leftmost *= 2
            if leftmost > count + a or delegates[node] == EMPTY or not in_reach(tree, a, node):
                continue
            theirs = delegate(node, is_core, delegates, parent)
            if min(ours, theirs) >= 0 and find(parent, ours) == find(parent, theirs):
                continue  # nothing new can be learnt anywhere below this node
            if node < count:
                top = descend(tree, a, stack, top, node)
                continue
            b = node - count
            measure_to_box(tree, a, node, to_box)
            for i in range(size):
                p = a * size + i
                if not is_core[a, i] or to_box[i] > tree.limit:
                    continue
                is_news = theirs < 0 or find(parent, p) != find(parent, theirs)
                if is_news and measure_to_leaf(tree, a, i, b, totals):
                    for j in range(size):
                        if totals[j] <= tree.limit and is_core[b, j]:
                            union(parent, p, b * size + j)
                    theirs = delegate(node, is_core, delegates, parent)
            ours = delegate(count + a, is_core, delegates, parent)


@compiled
def attach_borders(
    first: int,
    stop: int,
    tree: Tree,
    may_be_border: np.ndarray,
    delegates: np.ndarray,
    founders: np.ndarray,
    borders: np.ndarray,
) -> None:
    """Stage 3. Give each other point the lowest founder that reaches it."""
    count, size = founders.shape
    stack, to_box, totals = np.empty(128, np.int64), np.empty(size), np.empty(size)
    for a in range(first, stop):
        top, stack[0] = int(may_be_border[a].any()), 1
        while top:
            top, node = top - 1, stack[top - 1]
            if delegates[node] == EMPTY or not in_reach(tree, a, node):
                continue
            if node < count:
                top = descend(tree, a, stack, top, node)
                continue
            b, lowest = node - count, founders[node - count, 0]
            for j in range(size):
                lowest = min(lowest, founders[b, j])
            measure_to_box(tree, a, node, to_box)
            for i in range(size):
                can_gain = (
                    may_be_border[a, i] and lowest < borders[a, i] and to_box[i] <= tree.limit
                )
                if can_gain and measure_to_leaf(tree, a, i, b, totals):
                    for j in range(size):
                        if totals[j] <= tree.limit:
                            borders[a, i] = min(borders[a, i], founders[b, j])
