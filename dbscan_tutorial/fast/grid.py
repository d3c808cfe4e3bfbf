"""Up to three dimensions: sort the points into cells of diagonal eps, and cluster the cells.

The innermost loops index with ``np.uint64``, which spares numba its check for negative indices.
"""

from typing import NamedTuple

import numpy as np

from ..core.problem import Problem
from ..core.threads import in_parallel
from .compiled import add, compiled, find, helper, spread_founders, union
from .layout import Grid

AHEAD = 4  # cells or points that are handled at once, without looking first
FEW_PAIRS = 2048  # up to here, trying every pair is quicker than anything clever


class Cells(NamedTuple):
    """The points sorted by cell. Cell c has key ``keys[c]`` and begins at point ``starts[c]``."""

    points: np.ndarray  # always three columns: a column of zeros changes no distance
    rows: np.ndarray  # where each point stood before sorting
    core_of: np.ndarray  # a core point's cell; -1 for the other points
    keys: np.ndarray
    starts: np.ndarray
    strips: np.ndarray
    power: float
    limit: float


def cluster(data: Problem, grid: Grid) -> tuple[np.ndarray, np.ndarray]:
    n, cells = len(data), sort_into_cells(data, grid)
    count = len(cells.starts) - 1
    least = max(1, min(1500, count * 6000 // n))
    weights = np.empty(0) if data.weights is None else data.weights[cells.rows]

    first_core, has_company = np.full(count + 1, n), np.zeros(count, dtype=bool)  # [-1]: no cell
    counting = cells, weights, float(data.min_samples), data.ample, first_core, has_company
    in_parallel("Counting neighbours", find_cores, count, least, *counting)

    parent = np.arange(count)
    in_parallel("Joining core points", join_cells, count, least, cells, first_core, parent)
    spread_founders(parent, first_core)

    founders, is_core = np.empty(n, dtype=np.int64), np.empty(n, dtype=bool)
    attaching = cells, first_core, has_company, founders, is_core
    in_parallel("Attaching border points", attach_borders, count, least, *attaching)
    return founders, is_core


def sort_into_cells(data: Problem, grid: Grid) -> Cells:
    assert data.formula
    n, X = len(data), data.coordinates.view()
    X.flags.writeable = False  # one array type, so that each loop is compiled once
    keys = np.empty(n, dtype=np.int64)
    row_bits = n.bit_length() if grid.key_count << n.bit_length() < 2**63 else 0
    numbering = X, grid.corner, grid.side, grid.strides, row_bits, keys
    in_parallel("Laying out a grid", number_cells, n, 50_000, *numbering)
    if row_bits:  # each key carries its row, and a plain sort is far quicker than argsort
        keys.sort()
        rows = keys & ((1 << row_bits) - 1)
        keys >>= row_bits
    else:
        rows = np.argsort(keys)
        keys = keys[rows]
    points = np.empty((n, 3))
    in_parallel("Laying out a grid", gather_points, n, 50_000, X, rows, points)
    starts = np.flatnonzero(np.concatenate([[True], keys[1:] != keys[:-1], [True]]))
    keys = np.append(keys[starts[:-1]], [np.iinfo(np.int64).max] * AHEAD)  # to end every scan
    core_of, power = np.full(n, -1, dtype=np.int32), float(data.formula.power)
    return Cells(points, rows, core_of, keys, starts, grid.strips, power, data.limit)


@compiled
def number_cells(
    first: int,
    stop: int,
    X: np.ndarray,
    corner: np.ndarray,
    side: float,
    strides: np.ndarray,
    row_bits: int,
    keys: np.ndarray,
) -> None:
    for row in range(first, stop):
        key = 0
        for axis in range(X.shape[1]):
            key += int((X[row, axis] - corner[axis]) / side) * strides[axis]
        keys[row] = (key << row_bits) + row if row_bits else key


@compiled
def gather_points(
    first: int, stop: int, X: np.ndarray, rows: np.ndarray, points: np.ndarray
) -> None:
    for p in range(first, stop):
        for axis in range(3):
            points[p, axis] = X[rows[p], axis] if axis < X.shape[1] else 0.0


@helper
def are_near(cells: Cells, p: int, q: int) -> bool:
    total = 0.0
    for axis in range(3):
        gap = cells.points[np.uint64(p), axis] - cells.points[np.uint64(q), axis]
        total = add(total, gap, cells.power)
    return total <= cells.limit


@helper
def advance(keys: np.ndarray, at: int, key: int) -> int:
    """Find the first cell from ``at`` on whose key is at least ``key``. It is usually close."""
    steps = 0
    for ahead in range(AHEAD):  # no branch here for the processor to guess wrong
        steps += keys[np.uint64(at + ahead)] < key
    at += steps
    if steps == AHEAD:
        stride = AHEAD
        while keys[min(at + stride, len(keys) - 1)] < key:
            stride *= 2
        while stride > 1:
            stride //= 2
            at += stride * (keys[min(at + stride - 1, len(keys) - 1)] < key)
        at += keys[at] < key
    return at


@helper
def strip_span(cells: Cells, cell: int, strip: int, cursors: np.ndarray) -> tuple[int, int]:
    """Give the occupied cells of one strip. Cells are visited in order, so cursors only advance."""
    start = cursors[strip] = advance(
        cells.keys, cursors[strip], cells.keys[cell] + cells.strips[strip, 0]
    )
    return start, advance(cells.keys, start, cells.keys[cell] + cells.strips[strip, 1] + 1)


@helper
def list_nearby(cells: Cells, cell: int, cursors: np.ndarray, nearby: np.ndarray) -> int:
    """List the points in all the strips around a cell, and give their number."""
    listed = 0
    for strip in range(len(cursors)):
        start, end = strip_span(cells, cell, strip, cursors)
        p, stop = cells.starts[np.uint64(start)], cells.starts[np.uint64(end)]
        for k in range(AHEAD):  # most strips are short: writing too many is quicker than asking
            nearby[np.uint64(listed + k)] = p + k
        for k in range(AHEAD, stop - p):
            nearby[np.uint64(listed + k)] = p + k
        listed += stop - p
    return listed


@compiled
def find_cores(
    first: int,
    stop: int,
    cells: Cells,
    weights: np.ndarray,
    needed: float,
    ample: float,
    first_core: np.ndarray,
    has_company: np.ndarray,
) -> None:
    """Stage 1. A full cell is core at once; elsewhere, count until there are enough."""
    starts, cursors = cells.starts, np.zeros(len(cells.strips), dtype=np.int64)
    nearby = np.empty(len(cells.rows) + AHEAD, dtype=np.uint32)
    for cell in range(first, stop):
        own = float(starts[cell + 1] - starts[cell])
        if len(weights):
            own = weights[starts[cell] : starts[cell + 1]].sum()
        listed = list_nearby(cells, cell, cursors, nearby) if own < ample else 0
        for p in range(starts[cell], starts[cell + 1]):
            count, met = 0.0 if listed else own, 0
            for at in range(listed):
                near = are_near(cells, p, nearby[at])
                met += near
                count = count + near * weights[nearby[at]] if len(weights) else float(met)
                if count >= ample:
                    break
            if count >= needed:
                cells.core_of[p] = cell
                first_core[cell] = min(first_core[cell], cells.rows[p])
            elif met > 1:
                has_company[cell] = True  # so this cell may hold a border point


@compiled
def join_cells(
    first: int, stop: int, cells: Cells, first_core: np.ndarray, parent: np.ndarray
) -> None:
    """Stage 2. Join each cell to the earlier cells whose core points touch its own."""
    n, cursors = len(cells.rows), np.zeros(len(cells.strips), dtype=np.int64)
    for cell in range(first, stop):
        if first_core[cell] == n:
            continue
        for strip in range(len(cursors)):
            if cells.strips[strip, 0] > 0:
                continue
            start, end = strip_span(cells, cell, strip, cursors)
            for other in range(min(end, cell) - 1, start - 1, -1):
                if first_core[other] < n and find(parent, cell) != find(parent, other):
                    touch, is_certain = try_pairs(cells, cell, other)
                    if touch or (not is_certain and crowds_touch(cells, cell, other)):
                        union(parent, cell, other)


@helper
def try_pairs(cells: Cells, a: int, b: int) -> tuple[bool, bool]:
    """Look for two core points within eps among the first few pairs; say if that was all."""
    starts, tried = cells.starts, 0
    for p in range(starts[a], starts[a + 1]):
        if cells.core_of[p] >= 0:
            for q in range(starts[b], starts[b + 1]):
                if cells.core_of[q] >= 0 and are_near(cells, p, q):
                    return True, True
                tried += 1
                if tried > FEW_PAIRS:
                    return False, False
    return False, True


@compiled
def crowds_touch(cells: Cells, a: int, b: int) -> bool:
    """Settle two crowded cells without trying every pair.

    Drop the points that are out of reach of the other side's bounding box, halve the wider side,
    and repeat on each half. A task is two ranges of ``ids``, which are reordered in place.
    """
    ids = np.empty(
        cells.starts[a + 1] - cells.starts[a] + cells.starts[b + 1] - cells.starts[b], np.int64
    )
    middle = list_cores(cells, a, ids, 0)
    tasks, box = [(0, middle, middle, list_cores(cells, b, ids, middle))], np.empty((2, 3))
    direction = np.empty(3)
    while tasks:
        a0, a1, b0, b1 = tasks.pop()
        enclose(cells, ids[b0:b1], box)
        a1 = a0 + keep_near(cells, ids[a0:a1], box, cells.limit)
        if a0 == a1:
            continue
        axis, width = enclose(cells, ids[a0:a1], box)
        b1 = b0 + keep_near(cells, ids[b0:b1], box, cells.limit)
        for q in ids[b0:b1]:
            if are_near(cells, ids[a0], q):
                return True
        if b0 < b1 and width > 0 and not face_off(cells, ids[a0:a1], ids[b0:b1], direction):
            # Cut side a in two. Next time, side b takes its turn.
            box[1, axis] = min(box[0, axis] + width / 2, np.nextafter(box[1, axis], -np.inf))
            cut = a0 + keep_near(cells, ids[a0:a1], box, -1.0)
            tasks.append((b0, b1, a0, cut))
            tasks.append((b0, b1, cut, a1))
    return False


@helper
def face_off(cells: Cells, a: np.ndarray, b: np.ndarray, direction: np.ndarray) -> bool:
    """Is there an empty slab wider than eps between two groups? Boxes miss a slanting one."""
    if cells.power > 2:
        return False  # for Chebyshev distance, boxes are exact
    squared = 0.0
    for axis in range(3):
        gap = cells.points[b[0], axis] - cells.points[a[0], axis]
        direction[axis] = gap if cells.power == 2 else np.sign(gap)
        squared += gap * gap
    a_front, b_front = -np.inf, np.inf
    for at in range(len(a) + len(b)):
        p, along = a[at] if at < len(a) else b[at - len(a)], 0.0
        for axis in range(3):
            along += (cells.points[p, axis] - cells.points[a[0], axis]) * direction[axis]
        if at < len(a):
            a_front = max(a_front, along)
        else:
            b_front = min(b_front, along)
    eps = np.sqrt(cells.limit) * np.sqrt(squared) if cells.power == 2 else cells.limit
    return b_front - a_front > eps * (1 + 1e-13)


@helper
def list_cores(cells: Cells, cell: int, ids: np.ndarray, at: int) -> int:
    for p in range(cells.starts[cell], cells.starts[cell + 1]):
        if cells.core_of[p] >= 0:
            ids[at] = p
            at += 1
    return at


@helper
def enclose(cells: Cells, ids: np.ndarray, box: np.ndarray) -> tuple[int, float]:
    """Fit the box around the points, and give its widest axis and that width."""
    widest, width = 0, 0.0
    for axis in range(3):
        low, high = np.inf, -np.inf
        for p in ids:
            low, high = min(low, cells.points[p, axis]), max(high, cells.points[p, axis])
        box[0, axis], box[1, axis] = low, high
        if high - low > width:
            widest, width = axis, high - low
    return widest, width


@helper
def keep_near(cells: Cells, ids: np.ndarray, box: np.ndarray, limit: float) -> int:
    """Move to the front the points in the box or within ``limit`` of it, and count them."""
    kept = 0
    for at in range(len(ids)):
        total, inside = 0.0, True
        for axis in range(3):
            x = cells.points[ids[at], axis]
            gap = max(box[0, axis] - x, x - box[1, axis], 0.0)
            total, inside = add(total, gap, cells.power), inside and gap == 0
        if inside or total <= limit:
            ids[at], ids[kept] = ids[kept], ids[at]
            kept += 1
    return kept


@compiled
def attach_borders(
    first: int,
    stop: int,
    cells: Cells,
    cell_founders: np.ndarray,
    has_company: np.ndarray,
    founders: np.ndarray,
    is_core: np.ndarray,
) -> None:
    """Stage 3. Give each other point the lowest founder that reaches it; write by original row."""
    starts, cursors = cells.starts, np.zeros(len(cells.strips), dtype=np.int64)
    n, nearby = len(cells.rows), np.empty(len(cells.rows) + AHEAD, dtype=np.uint32)
    for cell in range(first, stop):
        listed = list_nearby(cells, cell, cursors, nearby) if has_company[cell] else 0
        for p in range(starts[cell], starts[cell + 1]):
            best = cell_founders[cell]
            for at in range(0 if cells.core_of[p] >= 0 else listed):
                founder = cell_founders[cells.core_of[nearby[at]]]
                best = min(best, founder + n * (not are_near(cells, p, nearby[at])))
            founders[cells.rows[p]], is_core[cells.rows[p]] = best, cells.core_of[p] >= 0
