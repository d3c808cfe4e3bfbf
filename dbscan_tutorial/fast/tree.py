"""A k-d tree: skip the boxes that are out of reach, and scan the other leaves whole."""

from typing import NamedTuple

import numpy as np

from ..core.problem import Problem
from ..core.threads import in_parallel
from .compiled import add, compiled, find, helper, spread_founders, union
from .layout import split_into_leaves

LEAF_SIZE = 64
AXES = 4  # measured in one sweep. Columns of zeros make up the number, and change no distance.
EMPTY, MIXED = -2, -1  # a node with no core points; one whose core points may be in several sets


class Tree(NamedTuple):
    """Node 1 is the root, node k has children 2k and 2k + 1, and leaf a is node len(leaves) + a.

    Point i of leaf a is known as a * size + i.
    """

    leaves: np.ndarray  # [leaf, axis, point], so that one instruction measures several points
    boxes: np.ndarray  # [node, low or high, axis]
    height: int  # of the root above the leaves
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
        left, right = boxes[2 * k : 4 * k : 2], boxes[2 * k + 1 : 4 * k : 2]
        boxes[k : 2 * k, 0] = np.minimum(left[:, 0], right[:, 0])
        boxes[k : 2 * k, 1] = np.maximum(left[:, 1], right[:, 1])
    leaves = members.transpose(0, 2, 1).copy()
    tree = Tree(leaves, boxes, len(levels), float(data.formula.power), data.limit)
    del members

    weights = (slots < n) * (1.0 if data.weights is None else data.weights[rows])
    is_core, has_company = np.zeros((2, *slots.shape), dtype=bool)
    delegates = np.full(2 * count, MIXED)
    counting = tree, weights, float(data.min_samples), data.ample, delegates, is_core, has_company
    in_parallel("Counting neighbours", find_cores, count, 8, *counting)

    delegates[count:][~is_core.any(axis=1)] = EMPTY
    for k in levels:
        delegates[k : 2 * k] = delegates[2 * k : 4 * k].reshape(-1, 2).max(axis=1)
    parent, founders = np.arange(slots.size), np.where(is_core, rows, n)
    in_parallel("Joining core points", join_cores, count, 8, tree, is_core, delegates, parent)
    spread_founders(parent, founders.ravel())

    borders = np.full(slots.shape, n)
    attaching = tree, has_company & ~is_core, delegates, founders, borders
    in_parallel("Attaching border points", attach_borders, count, 8, *attaching)
    places = np.empty(n, dtype=np.intp)
    places[rows.ravel()] = np.arange(rows.size)
    return np.minimum(founders, borders).ravel()[places], is_core.ravel()[places]


@helper
def walk(tree: Tree, a: int, node: int, height: int, go_in: bool) -> tuple[int, int]:
    """Step to the next node in reach of leaf a, and give it with its height; or 0 at the end.

    The walk is depth first, by a's own turnings first. Without ``go_in`` it skips the children.
    It begins from node 0 too.
    """
    if not node:
        return 1, tree.height
    while True:
        if go_in and height:
            height -= 1
            node = 2 * node + (a >> height & 1)
        else:
            while node > 1 and (node ^ a >> height) & 1:  # its sibling is done too
                node, height = node // 2, height + 1
            if node == 1:
                return 0, 0
            node ^= 1
        if in_reach(tree, a, node):
            return node, height
        go_in = False


@helper
def next_leaf(tree: Tree, a: int, node: int, delegates: np.ndarray) -> int:
    """Walk on from a leaf (or from 0, to begin) to the next in reach that is not EMPTY."""
    node, height = walk(tree, a, node, 0, False)
    while node and (height or delegates[node] == EMPTY):
        node, height = walk(tree, a, node, height, delegates[node] != EMPTY)
    return node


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
    delegates: np.ndarray,
    is_core: np.ndarray,
    has_company: np.ndarray,
) -> None:
    """Stage 1. Count each leaf's neighbours, nearest leaves first, until all have enough."""
    count, size = is_core.shape
    to_box, totals = np.empty(size), np.empty(size)
    for a in range(first, stop):
        counts, short, node = np.zeros(size), size, next_leaf(tree, a, 0, delegates)
        while node:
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
            node = next_leaf(tree, a, node, delegates) if short else 0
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
    to_box, totals = np.empty(size), np.empty(size)
    for a in range(first, stop):
        node, height, go_in, ours = 0, 0, True, delegates[count + a]
        while ours != EMPTY:
            node, height = walk(tree, a, node, height, go_in)
            if not node:
                break
            is_ours = node << height <= count + a and delegates[node] != EMPTY
            theirs = delegate(node, is_core, delegates, parent) if is_ours else EMPTY
            # Nothing new can be learnt below a node whose core points are all in our set.
            go_in = is_ours and (
                min(ours, theirs) < 0 or find(parent, ours) != find(parent, theirs)
            )
            if height or not go_in:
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
    to_box, totals = np.empty(size), np.empty(size)
    for a in range(first, stop):
        node = next_leaf(tree, a, 0, delegates) if may_be_border[a].any() else 0
        while node:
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
            node = next_leaf(tree, a, node, delegates)
