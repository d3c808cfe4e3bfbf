"""Exact nearest neighbours: a k-d tree proposes them, and the package's own distance decides."""

from collections.abc import Iterator

import numpy as np
from scipy.spatial import KDTree

from .metrics import Metric
from .problem import Points

_SLACK = 1 + 1e-9  # far more than the tree's rounding can differ from ours
_CELLS = 1 << 20  # distances held at once


def _reach(formula: Metric, eps: float) -> float:
    """Give a radius in the tree's coordinates that surely takes in everything within eps."""
    return float(formula.length(formula.limit(eps))) * _SLACK


class Search:
    """Finds nearest neighbours among some of the points (by default, all)."""

    def __init__(self, points: Points, among: np.ndarray | None = None) -> None:
        self.points = points
        self.among = np.arange(len(points)) if among is None else among
        self.tree = None
        if points.formula and len(self.among):
            self.tree = KDTree(points.coordinates[self.among], leafsize=24, balanced_tree=False)

    def nearest(
        self, rows: np.ndarray, k: int, within: float = np.inf
    ) -> tuple[np.ndarray, np.ndarray]:
        """Give the k nearest points to each row and their distances, nearest first.

        Where fewer than k lie within reach, the rest are -1 at an infinite distance.
        """
        found, distances = np.full((len(rows), k), -1), np.full((len(rows), k), np.inf)
        pending, width = np.arange(len(rows) if len(self.among) else 0), k + 1
        while len(pending):
            size = len(pending) * (width if self.tree else len(self.among))
            unsure = []
            for part in np.array_split(pending, min(len(pending), size // _CELLS + 1)):
                candidates, sure = self._propose(rows[part], k, width, within)
                real = candidates >= 0
                exact = np.full(candidates.shape, np.inf)
                origins = np.broadcast_to(rows[part, None], real.shape)
                exact[real] = self.points.between(origins[real], candidates[real])
                exact[exact > within] = np.inf
                candidates[np.isinf(exact)] = -1
                best = np.argsort(exact, axis=1, kind="stable")[:, :k]
                found[part, : best.shape[1]] = np.take_along_axis(candidates, best, axis=1)
                distances[part, : best.shape[1]] = np.take_along_axis(exact, best, axis=1)
                unsure.append(part[~sure])
            pending, width = np.concatenate(unsure), 2 * width
        return found, distances

    def within(self, rows: np.ndarray, eps: float) -> Iterator[np.ndarray]:
        """Give all the points within eps of each row in turn. The metric must have a formula."""
        formula = self.points.formula
        assert formula
        reach = _reach(formula, eps)
        for p in rows:
            assert self.tree
            at = self.tree.query_ball_point(self.points.coordinates[p], reach, formula.power)
            yield self.among[at][self.points.between(p, self.among[at]) <= eps]

    def _propose(
        self, rows: np.ndarray, k: int, width: int, within: float
    ) -> tuple[np.ndarray, np.ndarray]:
        """Give candidates for each row, and whether its k nearest are surely among them."""
        formula = self.points.formula
        if self.tree is None or formula is None:
            return np.tile(self.among, (len(rows), 1)), np.ones(len(rows), dtype=bool)
        lengths, at = self.tree.query(
            self.points.coordinates[rows],
            width,
            p=formula.power,
            distance_upper_bound=_reach(formula, within),
            workers=-1 if len(rows) > 2000 else 1,
        )
        kth, last = lengths[:, k - 1], lengths[:, -1]
        candidates = np.where(np.isinf(lengths), -1, self.among.take(at, mode="clip"))
        return candidates, np.isinf(last) | (last > kth * _SLACK) | (kth == 0)


def distinct(points: Points, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Pick one of each set of duplicates, which a k-d tree cannot split.

    Returns the rows picked, and for each of ``rows`` the place of its stand-in among them.
    """
    if not points.formula or not len(rows):
        return rows, np.arange(len(rows))
    table = points.coordinates[rows]
    order = np.argsort(table[:, 0])
    if (tied := np.flatnonzero(np.diff(table[order, 0]) == 0)).size:
        tied = np.union1d(tied, tied + 1)
        order[tied] = order[tied][np.lexsort(table[order[tied]].T[::-1])]
    is_first = np.r_[True, np.diff(table[order], axis=0).any(axis=1)]
    places = np.empty_like(order)
    places[order] = np.cumsum(is_first) - 1
    return rows[order[is_first]], places


def lowest_label_within(
    points: Points, rows: np.ndarray, cores: np.ndarray, labels: np.ndarray, eps: float
) -> np.ndarray:
    """Give each row the lowest label among the cores within eps of it, or -1.

    It asks for the one nearest core, so crowds cost nothing extra. A lower label has a 0 in some
    binary digit where that core's has a 1, so each digit is tried. Only the rows that do turn out
    to lie between clusters have all their neighbours listed.
    """
    label_of = np.full(len(points) + 1, -1)
    label_of[cores] = labels
    cores = distinct(points, cores)[0]
    rows, places = distinct(points, rows)
    search = Search(points, cores)
    nearest = search.nearest(rows, 1, eps)[0]
    best = label_of[nearest[:, 0]]
    # From the very place of a core point, no other cluster is in reach.
    in_doubt = (best > 0) & (points.coordinates[rows] != points.coordinates[nearest[:, 0]]).any(1)
    digits = range(int(labels.max(initial=0)).bit_length())
    contested = np.zeros(len(rows), dtype=bool)
    for digit in digits:
        if len(asking := np.flatnonzero(in_doubt & (best >> digit & 1 == 1))):
            zeros = Search(points, cores[label_of[cores] >> digit & 1 == 0])
            contested[asking] |= zeros.nearest(rows[asking], 1, eps)[0][:, 0] >= 0
    best[contested] = [label_of[near].min() for near in search.within(rows[contested], eps)]
    return best[places]
