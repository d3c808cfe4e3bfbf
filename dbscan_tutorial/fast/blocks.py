"""Compare blocks of points with numpy alone: for many columns, small inputs and any metric."""

import numpy as np

from ..core.links import merge
from ..core.problem import Problem
from ..core.progress import meter
from ..core.threads import in_parallel, products_on_one_thread
from .adjacency import Adjacency, by_differences, by_products
from .layout import split_into_leaves
from .tally import Tally, attach

BLOCK_SIZE = 640

Tiles = list[tuple[slice, slice]]


def cluster(data: Problem) -> tuple[np.ndarray, np.ndarray]:
    with products_on_one_thread():
        return _cluster(data)


def _cluster(data: Problem) -> tuple[np.ndarray, np.ndarray]:
    n = len(data)
    rows, tiles = arrange(data)
    adjacency = by_products(data, rows) or by_differences(data, rows)
    tally = TileTally(data, rows, adjacency)
    # Threads pay only when each has real work, and a learner's function may not be safe in them.
    alone = callable(data.metric) or n * n * data.coordinates.shape[1] < 1e8
    in_parallel("Counting neighbours", tally.count_tiles, len(tiles), 1, tiles, alone=alone)
    tally.join(is_core := tally.counts >= data.min_samples)
    tally.root = join_tiles(tally.crowded, adjacency, is_core, tally.root)

    founders = (of_cores := tally.founders(is_core)).copy()
    attach(founders, of_cores, tally.pairs[0])
    for a, b in tally.crowded:
        for here, there in [(a, b), (b, a)][: 1 + (a != b)]:
            if here.start in tally.all_core:
                continue
            if len(others := here.start + np.flatnonzero(~is_core[here])):
                reaching = np.where(adjacency(others, there), of_cores[there], n)
                founders[others] = np.minimum(founders[others], reaching.min(axis=1))
    places = np.empty(n, dtype=np.intp)
    places[rows] = np.arange(n)
    return founders[places], is_core[places]


def arrange(data: Problem) -> tuple[np.ndarray, Tiles]:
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


class TileTally(Tally):
    """Counts a tile at a time. Only one with few pairs has them listed and kept."""

    def __init__(self, data: Problem, rows: np.ndarray, adjacency: Adjacency) -> None:
        super().__init__(data, rows)
        self.adjacency = adjacency
        self.factors = self.weights.astype(np.float32 if data.weights is None else float)
        self.all_core: set[int] = set()  # blocks, by their starts
        self.crowded: Tiles = []  # the tiles whose pairs were not kept

    def count_tiles(self, first: int, stop: int, tiles: Tiles) -> None:
        for a, b in tiles[first:stop]:
            if self._is_all_core(a) and self._is_all_core(b):
                self.crowded.append((a, b))
            elif hits := int(np.count_nonzero(near := self.adjacency(a, b))):
                self._add(a, b, near, keep=hits <= near.size // 16 and not self.is_full)

    def _is_all_core(self, block: slice) -> bool:
        if block.start not in self.all_core and self.counts[block].min() >= self.ample:
            self.all_core.add(block.start)
        return block.start in self.all_core

    def _add(self, a: slice, b: slice, near: np.ndarray, keep: bool) -> None:
        if keep:
            i, j = np.divmod(np.flatnonzero(near), near.shape[1])
            pairs = np.array([i + a.start, j + b.start])
            self.add(pairs[:, i <= j] if a == b else pairs)
            return
        ones = near.astype(self.factors.dtype)
        to_a, to_b = ones @ self.factors[b], self.factors[a] @ ones
        with self.lock:
            self.counts[a] += to_a
            self.counts[b] += to_b * (a != b)
            self.crowded.append((a, b))


def join_tiles(
    tiles: Tiles, adjacency: Adjacency, is_core: np.ndarray, root: np.ndarray
) -> np.ndarray:
    """Join the core points of each tile, unless they already share a root."""
    delegates: dict[int, int] = {}  # for each block whose core points share a root, one of them
    with meter("Joining core points", len(tiles)) as job:
        for a, b in tiles:
            job.advance()
            ours, theirs = delegates.get(a.start), delegates.get(b.start)
            if ours is not None and theirs is not None and root[ours] == root[theirs]:
                continue
            p, q = (side.start + np.flatnonzero(is_core[side]) for side in (a, b))
            near = None
            while len(p) and len(q) and np.ptp(np.concatenate([root[p], root[q]])):
                near = adjacency(p, q) if near is None else near
                if not near.any() or not (near := near & (root[p, None] != root[q])).any():
                    break
                # One new link for each point, on either side, is plenty for a round.
                i, j = np.flatnonzero(near.any(axis=1)), np.flatnonzero(near.any(axis=0))
                i, j = np.append(i, near[:, j].argmax(axis=0)), np.append(near[i].argmax(axis=1), j)
                root = merge(root, p[i], q[j])
            for block, cores in [(a, p), (b, q)]:
                if len(cores) and not np.ptp(root[cores]):
                    delegates[block.start] = int(cores[0])
    return root
