"""Compare blocks of points with numpy alone: for many columns, small inputs and any metric."""

from collections.abc import Callable
from functools import cache

import numpy as np
from threadpoolctl import ThreadpoolController

from ..problem import Problem
from ..progress import meter
from .layout import split_into_leaves

BLOCK_SIZE = 1024
PAIRS_KEPT = 24  # for each point: beyond this, a tile is measured again when it is needed

_libraries = cache(ThreadpoolController)

Part = slice | np.ndarray  # some of the points, in block order
Adjacency = Callable[[Part, Part], np.ndarray]


def cluster(data: Problem) -> tuple[np.ndarray, np.ndarray]:
    # Waking the matrix library's threads takes longer than a small product does.
    with _libraries().limit(limits=1 if len(data) < 8000 else None, user_api="blas"):
        return _cluster(data)


def _cluster(data: Problem) -> tuple[np.ndarray, np.ndarray]:
    n = len(data)
    rows, tiles = arrange(data)
    adjacency = by_products(data, rows) or by_differences(data, rows)
    weights = np.ones(n, dtype=np.float32) if data.weights is None else data.weights[rows]
    is_core, p, q, crowded = find_cores(tiles, adjacency, weights, data.min_samples)

    both = is_core[p] & is_core[q]
    root = merge(np.arange(n, dtype=np.int32), p[both], q[both])
    root = join_tiles(crowded, adjacency, is_core, root)
    lowest = np.full(n, n)
    np.minimum.at(lowest, root[is_core], rows[is_core])
    of_cores = lowest[root]

    founders, p, q = of_cores.copy(), p[~both], q[~both]
    np.minimum.at(founders, np.concatenate([p, q]), of_cores[np.concatenate([q, p])])
    for a, b in crowded:
        for here, there in [(a, b), (b, a)][: 1 + (a != b)]:
            if len(others := here.start + np.flatnonzero(~is_core[here])):
                reaching = np.where(adjacency(others, there), of_cores[there], n)
                founders[others] = np.minimum(founders[others], reaching.min(axis=1))
    places = np.empty(n, dtype=np.intp)
    places[rows] = np.arange(n)
    return founders[places], is_core[places]


def arrange(data: Problem) -> tuple[np.ndarray, list[tuple[slice, slice]]]:
    """Order the rows in blocks, and list the *tiles*: pairs of blocks that may hold neighbours."""
    n, formula = len(data), data.formula
    size = min(BLOCK_SIZE, max(256, n // 16))
    if formula and n > size * np.clip(data.coordinates.shape[1] // 2, 1, 8):  # or it cannot pay
        slots = split_into_leaves(data.coordinates, size)
        rows, starts = slots[slots < n], np.unique(np.cumsum([0, *(slots < n).sum(axis=1)]))
        close = _boxes_in_reach(data, data.coordinates[rows], starts[:-1])
    else:
        rows, starts = np.arange(n), np.append(np.arange(0, n, size), n)
        close = np.ones((len(starts) - 1,) * 2, dtype=bool)
    blocks = [slice(start, stop) for start, stop in zip(starts.tolist(), starts[1:].tolist())]
    a, b = np.nonzero(np.triu(close, 1))
    nearest_first = np.argsort(b - a, kind="stable")
    return rows, [*zip(blocks, blocks), *((blocks[a[k]], blocks[b[k]]) for k in nearest_first)]


def _boxes_in_reach(data: Problem, points: np.ndarray, starts: np.ndarray) -> np.ndarray:
    assert data.formula
    low, high = np.minimum.reduceat(points, starts), np.maximum.reduceat(points, starts)
    gaps = (np.maximum(np.maximum(low - top, bottom - high), 0) for bottom, top in zip(low, high))
    lengths = np.array([np.linalg.norm(gap, data.formula.power, axis=1) for gap in gaps])
    return lengths <= data.formula.length(data.limit) * (1 + 1e-9)


def by_products(data: Problem, rows: np.ndarray) -> Adjacency | None:
    """Filter pairs by x·x + y·y − 2x·y, one matrix product, and recheck those near the rim.

    That shortcut errs by a share of x·x + y·y, so it serves as a lower bound with that taken off.
    """
    if data.formula is None or data.formula.power != 2:
        return None
    points = data.coordinates[rows]
    points -= np.median(points[:: len(points) // 15 + 1], axis=0)
    if max(points.max(), -points.min()) > 1e15 * data.limit**0.5:
        return None
    points /= data.limit**0.5  # now eps is 1
    norms = np.einsum("ij,ij->i", points, points)
    for dtype in (np.float32, np.float64):  # single precision is twice as quick, if it will do
        share = (2 * points.shape[1] + 16) * float(np.finfo(dtype).eps)
        if np.mean(share * norms > 0.01) < 0.1:
            break
    left, right = np.ones((2, len(points), points.shape[1] + 2), dtype=dtype)
    left[:, :-2] = points
    np.multiply(left[:, :-2], -2, out=right[:, :-2])
    left[:, -2] = right[:, -1] = norms * (1 - share)

    def adjacency(a: Part, b: Part) -> np.ndarray:
        at_least = left[a] @ right[b].T
        near = at_least <= 1
        if near.any():
            doubt = 2 * share * (norms[a].max() + norms[b].max() + 1)
            recheck(data, near, near & (at_least > dtype(1 - doubt)), rows[a], rows[b])
        return near

    return adjacency


def by_differences(data: Problem, rows: np.ndarray) -> Adjacency:
    """Measure every pair. scipy is quicker at wide rows, but may add in another order."""
    if data.formula is None or data.coordinates.shape[1] < 3:
        return lambda a, b: data.between(rows[a][:, None], rows[b]) <= data.eps
    from scipy.spatial.distance import cdist

    name = {1: "cityblock", 2: "sqeuclidean", np.inf: "chebyshev"}[data.formula.power]
    points = data.coordinates[rows]

    def adjacency(a: Part, b: Part) -> np.ndarray:
        rough = cdist(points[a], points[b], name)
        near = rough <= data.limit * (1 + 1e-9)
        recheck(data, near, near & (rough > data.limit * (1 - 1e-9)), rows[a], rows[b])
        return near

    return adjacency


def recheck(
    data: Problem, near: np.ndarray, unsure: np.ndarray, p: np.ndarray, q: np.ndarray
) -> None:
    """Correct a tile's unsure entries with the very distance that the other versions use."""
    assert data.formula
    i, j = np.divmod(np.flatnonzero(unsure), near.shape[1])
    if len(i) > 24:
        near[i, j] = data.between(p[i], q[j]) <= data.eps
    elif len(i):  # for a few pairs, plain floats are quicker than arrays
        pairs = zip(data.coordinates[p[i]].tolist(), data.coordinates[q[j]].tolist())
        near[i, j] = [data.formula.total(*pair) <= data.limit for pair in pairs]


def find_cores(
    tiles: list[tuple[slice, slice]], adjacency: Adjacency, weights: np.ndarray, needed: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray, list[tuple[slice, slice]]]:
    """Count neighbours. Also give the pairs seen in sparse tiles, and the tiles not so listed."""
    counts, room = np.zeros(len(weights)), PAIRS_KEPT * len(weights)
    ample = needed if weights.min() >= 0 else np.inf
    pairs, crowded = [np.empty((2, 0), dtype=np.intp)], []
    with meter("find cores", len(tiles)) as job:
        for a, b in tiles:
            job.advance()
            if min(counts[a].min(), counts[b].min()) >= ample:
                crowded.append((a, b))
                continue
            near = adjacency(a, b)
            hits = np.count_nonzero(near)
            if hits > min(room, near.size // 16):
                crowded.append((a, b))
                ones = near.astype(weights.dtype)
                counts[a] += ones @ weights[b]
                counts[b] += weights[a] @ ones if a != b else 0
            elif hits:
                i, j = np.divmod(np.flatnonzero(near), near.shape[1])
                counts[a] += np.bincount(i, weights[b][j], len(near))
                if a != b:
                    counts[b] += np.bincount(j, weights[a][i], near.shape[1])
                found = np.array([i + a.start, j + b.start])
                pairs.append(found[:, i < j] if a == b else found)
                room -= pairs[-1].shape[1]
    p, q = np.concatenate(pairs, axis=1)
    return counts >= needed, p, q, crowded


def join_tiles(
    tiles: list[tuple[slice, slice]], adjacency: Adjacency, is_core: np.ndarray, root: np.ndarray
) -> np.ndarray:
    """Join the core points of each tile, unless they already share a root."""
    with meter("join cores", len(tiles)) as job:
        for a, b in tiles:
            job.advance()
            p, q = (side.start + np.flatnonzero(is_core[side]) for side in (a, b))
            near = None
            while len(p) and len(q) and np.ptp(np.concatenate([root[p], root[q]])):
                near = adjacency(p, q) if near is None else near
                if not near.any() or not (near := near & (root[p, None] != root[q])).any():
                    break
                i = np.flatnonzero(near.any(axis=1))  # one new link for each point is plenty
                root = merge(root, p[i], q[near.argmax(axis=1)[i]])
    return root


def merge(root: np.ndarray, p: np.ndarray, q: np.ndarray) -> np.ndarray:
    """Union-find on whole arrays: hang each higher root under a lower, then flatten the trees."""
    while (apart := (p := root[p]) != (q := root[q])).any():
        p, q = p[apart], q[apart]
        np.minimum.at(root, np.maximum(p, q), np.minimum(p, q))
        while ((above := root.take(root)) != root).any():
            root = above
    return root
