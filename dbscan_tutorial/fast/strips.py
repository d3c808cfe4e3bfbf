"""For sparse input: list the neighbours of a strip of rows at a time, and join them at once."""

from threading import Lock

import numpy as np

from ..core.links import merge
from ..core.problem import Problem
from ..core.threads import in_parallel

MOST_PAIRS = 1 << 22  # in one strip, even if all its rows are near all the others


def cluster(data: Problem) -> tuple[np.ndarray, np.ndarray]:
    n, lock = len(data), Lock()
    is_core, is_done = np.zeros((2, n), dtype=bool)
    root, links, to_borders = np.arange(n), [], []
    size = n if data.is_matrix else max(MOST_PAIRS // n, 1)  # a graph holds its pairs already

    def take_strips(first: int, stop: int) -> None:
        nonlocal root
        for start in range(first, stop, size):
            rows = np.arange(start, min(start + size, stop))
            i, q = data.measure.pairs(rows, None, data.eps)
            counts = np.bincount(i, None if data.weights is None else data.weights[q], len(rows))
            with lock:  # a pair is dealt with by whichever of its two points comes later
                is_core[rows], is_done[rows] = counts >= data.min_samples, True
                pairs = np.array([rows[i], q])[:, is_done[q]]
                cores = is_core[pairs].sum(axis=0)
                links.append(pairs[:, (cores == 2) & (root[pairs[0]] != root[pairs[1]])])
                to_borders.append(pairs[:, cores == 1])
                if len(links) > 64 or links[-1].shape[1] > n:
                    root = merge(root, *np.hstack(links))
                    links[:] = [links[-1][:, :0]]

    in_parallel("Finding neighbours", take_strips, n, size)
    of_cores = np.where(
        is_core, merge(root, *np.hstack(links)), n
    )  # a root is its set's lowest row
    founders, pairs = of_cores.copy(), np.hstack(to_borders)
    np.minimum.at(founders, pairs.ravel(), of_cores[pairs[::-1].ravel()])
    return founders, is_core
