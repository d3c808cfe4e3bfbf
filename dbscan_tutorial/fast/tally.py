"""Count neighbours from lists of pairs, and keep the pairs, so that each is measured only once."""

from threading import Lock

import numpy as np

from ..core.links import merge
from ..core.problem import Problem

PAIRS_KEPT = 24  # for each point: beyond this, pairs are measured again when they are needed


class Tally:
    """Points are known by their places in ``rows``. Threads may share a tally."""

    def __init__(self, data: Problem, rows: np.ndarray) -> None:
        n, self.rows, self.ample, self.lock = len(rows), rows, data.ample, Lock()
        self.weights = np.ones(n) if data.weights is None else data.weights[rows]
        self.counts, self.root = np.zeros(n), np.arange(n, dtype=np.int32)
        self.pairs, self.room = [np.empty((2, 0), dtype=np.intp)], PAIRS_KEPT * n
        self.is_full = False

    def add(self, pairs: np.ndarray, keep: bool = True) -> None:
        """Count pairs that are listed one way round only, each point's with itself among them."""
        p, q = others = pairs[:, pairs[0] != pairs[1]]
        with self.lock:
            np.add.at(self.counts, pairs[0], self.weights[pairs[1]])
            np.add.at(self.counts, q, self.weights[p])
            if keep:
                self.pairs.append(others)
                self.room -= len(p)
            if self.room < 0:  # make room: a pair of sure cores can be joined and forgotten
                self.join(self.counts >= self.ample)
                self.room = PAIRS_KEPT * len(self.counts)
                self.is_full = self.pairs[0].shape[1] > self.room

    def join(self, is_core: np.ndarray) -> None:
        """Join the kept pairs of core points, and keep only the others."""
        pairs = np.concatenate(self.pairs, axis=1)
        both = is_core[pairs[0]] & is_core[pairs[1]]
        self.root = merge(self.root, pairs[0][both], pairs[1][both])
        self.pairs = [pairs[:, ~both]]

    def founders(self, is_core: np.ndarray) -> np.ndarray:
        """Give the founder of each core point, and n for any other."""
        lowest = np.full(len(self.rows), len(self.rows))
        np.minimum.at(lowest, self.root[is_core], self.rows[is_core])
        return lowest[self.root]


def attach(founders: np.ndarray, of_cores: np.ndarray, pairs: np.ndarray) -> None:
    """Give each point of a pair the other's founder, if that is a core point's and is lower."""
    np.minimum.at(founders, pairs.ravel(), of_cores[pairs[::-1].ravel()])
