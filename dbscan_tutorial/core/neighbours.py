"""Exact neighbour search. A k-d tree or an estimate proposes, and the exact distance decides."""

from collections.abc import Callable, Sequence

import numpy as np

from .measures import SLACK
from .problem import Points
from .threads import in_parallel

FEW = 400  # up to this many points, a scan is done before scipy would have loaded
MOST_FOR_TREE = 15  # columns. With more, a k-d tree rules out too little
CELLS = 1 << 20  # distances held at once


class Scan:
    """Finds neighbours among some of the points, by measuring to every one of them."""

    def __init__(self, points: Points, among: np.ndarray) -> None:
        self.points, self.among = points, among

    def _piece(self, k: int) -> int:
        cells = CELLS // 64 if callable(self.points.metric) else CELLS
        return max(
            cells // max(len(self.points) if self.points.is_sparse else len(self.among), 1), 1
        )

    def _in_pieces(self, work: Callable[[slice], None], count: int, k: int) -> None:
        size = self._piece(k)

        def stage(first: int, stop: int) -> None:
            for start in range(first, stop, size):
                work(slice(start, min(start + size, stop)))

        alone = callable(self.points.metric)  # a learner's function may not be safe in threads
        in_parallel("Finding neighbours", stage, count * bool(len(self.among)), size, alone=alone)

    def nearest(
        self, rows: np.ndarray, k: int, ranks: Sequence[int] | slice = slice(None)
    ) -> tuple[np.ndarray, np.ndarray]:
        """Give the k nearest points to each row and their distances, nearest first.

        ``ranks`` keeps only those places, counted from 0. If there are fewer than k points, the
        rest are -1 at an infinite distance.
        """
        kept = np.arange(k)[ranks]
        found, distances = (
            np.full((len(rows), len(kept)), -1),
            np.full((len(rows), len(kept)), np.inf),
        )
        real, k = kept < len(self.among), min(k, len(self.among))

        def work(part: slice) -> None:
            at, exact = self._nearest(rows[part], k)
            found[part, real], distances[part, real] = at[:, kept[real]], exact[:, kept[real]]

        self._in_pieces(work, len(rows), k)
        return found, distances

    def _nearest(self, rows: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
        rough, doubt = self.points.measure.estimate(rows, self.among)
        best = np.argpartition(rough, k - 1, axis=1)[:, :k]
        i, j = np.repeat(np.arange(len(rows)), k), best.ravel()
        if np.any(doubt):  # then all that might be as near as the k-th are measured
            kth = np.take_along_axis(rough, best[:, -1:], axis=1)
            i, j = np.divmod(
                np.flatnonzero(rough <= (kth + doubt) * SLACK + doubt), len(self.among)
            )
        exact = self.points.between(rows[i], self.among[j])
        best = np.lexsort((exact, i))[
            np.searchsorted(i, np.arange(len(rows)))[:, None] + np.arange(k)
        ]
        return self.among[j[best]], exact[best]

    def within(self, rows: np.ndarray, k: int, eps: float) -> np.ndarray:
        """Give any k points within eps of each row. If there are fewer, the last places hold -1."""
        found = np.full((len(rows), k), -1, dtype=np.int32)

        def work(part: slice) -> None:
            some = self._within(rows[part], k, eps)
            found[part, : some.shape[1]] = some

        self._in_pieces(work, len(rows), k)
        return found

    def _within(self, rows: np.ndarray, k: int, eps: float) -> np.ndarray:
        """The first k, in the order of ``among``."""
        i, j = self.points.measure.pairs(rows, self.among, eps)
        i, j = np.divmod(np.sort(i * len(self.among) + j, kind="stable"), len(self.among))
        nth = np.arange(len(i)) - np.searchsorted(i, np.arange(len(rows)))[i]
        found = np.full((len(rows), k), -1)
        found[i[nth < k], nth[nth < k]] = self.among[j[nth < k]]
        return found


class Tree(Scan):
    """The same search by a k-d tree. With ``keys``, a point finds only those of its own key."""

    def __init__(self, points: Points, among: np.ndarray, keys: np.ndarray | None = None) -> None:
        from scipy.spatial import KDTree

        assert points.formula
        super().__init__(points, among)
        self.formula, self.keys = points.formula, keys
        self.tree = KDTree(self._place(among), leafsize=24, balanced_tree=False)

    def _place(self, rows: np.ndarray) -> np.ndarray:
        table = self.points.coordinates.take(rows, axis=0)
        return table if self.keys is None else np.column_stack([table, self.keys[rows]])

    def _piece(self, k: int) -> int:
        # One query may cost as much as a scan, if there are many columns.
        return max(min(CELLS // k, 2**15 >> min(self.tree.m, 8)), 1)

    def _query(
        self, rows: np.ndarray, k: int, reach: float = np.inf, haste: float = 0
    ) -> tuple[np.ndarray, ...]:
        lengths, at = self.tree.query(
            self._place(rows),
            range(1, k + 1),
            haste,
            p=self.formula.power,
            distance_upper_bound=reach,
        )
        return np.where(np.isinf(lengths), -1, self.among.take(at, mode="clip")), lengths

    def _nearest(self, rows: np.ndarray, k: int, spare: int = 1) -> tuple[np.ndarray, np.ndarray]:
        at, lengths = self._query(rows, min(k + spare, len(self.among)))
        exact = self.points.between(rows[:, None], at)
        best = np.argsort(exact, axis=1, kind="stable")[:, :k]
        at, exact = np.take_along_axis(at, best, axis=1), np.take_along_axis(exact, best, axis=1)
        tied = (lengths[:, -1] <= lengths[:, k - 1] * SLACK) & (lengths[:, k - 1] > 0)
        if k + spare < len(self.among):  # the tree may have broken a near tie the wrong way
            for part in _pieces(np.flatnonzero(tied), 2 * (k + spare)):
                at[part], exact[part] = self._nearest(rows[part], k, k + 2 * spare)
        return at, exact

    def _within(self, rows: np.ndarray, k: int, eps: float) -> np.ndarray:
        reach = float(self.formula.length(self.formula.limit(eps)))
        # Proving a point the nearest can take long, and any will do. But haste may miss them all.
        at, lengths = self._query(rows, k, reach * SLACK, haste := 100 * (k == 1))
        if haste and len(missed := np.flatnonzero(at[:, -1] < 0)):
            at[missed], lengths[missed] = self._query(rows[missed], k, reach * SLACK)
        i, j = np.nonzero((lengths > reach / SLACK) & (at >= 0))
        outside = self.points.between(rows[i], at[i, j]) > eps
        is_full = at[:, -1] >= 0
        at[i[outside], j[outside]] = -1
        for part in _pieces(
            np.unique(i[outside]), 2 * k
        ):  # close the gaps, and fill them if we can
            some = self._within(rows[part], 2 * k, eps) if is_full[part].any() else at[part]
            at[part] = -np.sort(-some, axis=1)[:, :k]
        return at


def _pieces(rows: np.ndarray, width: int) -> list[np.ndarray]:
    size = max(CELLS // width, 1)
    return [rows[start : start + size] for start in range(0, len(rows), size)]


def _suits_a_tree(points: Points, among: np.ndarray, asking: int) -> bool:
    is_large = len(among) > 0 and len(among) * asking > FEW**2
    return bool(is_large and points.formula and points.coordinates.shape[1] <= MOST_FOR_TREE)


def search(points: Points, among: np.ndarray | None = None) -> Scan:
    """Prepare the quickest search among some of the points (by default, all)."""
    among = np.arange(len(points)) if among is None else among
    return (Tree if _suits_a_tree(points, among, len(points)) else Scan)(points, among)


def distinct(points: Points, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Pick one of each set of duplicates, which a k-d tree cannot split.

    Returns the rows picked, and for each of ``rows`` the place of its stand-in among them. They
    come strip by strip, since a tree answers twice as quickly about points that lie together.
    """
    if not points.formula or len(rows) <= FEW:
        return rows, np.arange(len(rows))
    table = points.coordinates.take(rows, axis=0)
    x, y = (
        (column - column.min()) / (np.ptp(column) or 1) for column in (table[:, 0], table[:, -1])
    )
    order = np.argsort(key := (x * len(rows) ** 0.5 / 4).round() + y / 2)
    is_first = np.r_[True, np.diff(key[order]) != 0]
    if (tied := np.flatnonzero(~is_first | np.r_[~is_first[1:], False])).size:
        order[tied] = order[tied][np.lexsort([*table[order[tied]].T, key[order[tied]]])]
        is_first[tied[1:]] |= np.diff(table[order[tied]], axis=0).any(axis=1)
    places = np.empty_like(order)
    places[order] = np.cumsum(is_first) - 1
    return rows[order[is_first]], places


def kth_distances(points: Points, ks: Sequence[int], rows: np.ndarray | None = None) -> np.ndarray:
    """Give a row of k-distances for each k: to the k-th nearest point, the point itself first."""
    rows, places = distinct(points, np.arange(len(points)) if rows is None else rows)
    ks = [min(k, len(points) + 1) for k in ks]
    return search(points).nearest(rows, max(ks), [k - 1 for k in ks])[1][places].T


def lowest_within(
    points: Points, rows: np.ndarray, among: np.ndarray, labels: np.ndarray, eps: float
) -> np.ndarray:
    """Give each row a point of ``among`` within eps that has the lowest label there is, or -1.

    ``labels`` has an entry for every point; -1 if it is not of ``among``. A crowd costs nothing
    extra, as only one neighbour is ever asked for: the label is settled a binary digit at a time,
    by looking for a neighbour that has the digits found so far, and then a 0.
    """
    if not _suits_a_tree(points, among, len(rows)):
        in_order = among[np.argsort(labels[among], kind="stable")]
        return Scan(points, in_order).within(rows, 1, eps)[:, 0]
    assert points.formula
    best, new = rows.copy(), labels[rows] < 0
    if new.any():
        best[new] = Tree(points, among).within(rows[new], 1, eps)[:, 0]
    reach = float(points.formula.length(points.formula.limit(eps))) * 1.001
    asked, among = _near_a_rival(
        points, rows, np.where(best < 0, -1, labels[best]), among, labels, reach
    )
    for digit in reversed(range(int(labels.max()).bit_length())):
        asking = asked[labels[best[asked]] >> digit & 1 == 1]
        if len(asking) and len(zeros := among[labels[among] >> digit & 1 == 0]):
            keys = (labels >> digit + 1) * reach
            tree = Tree(points, zeros, keys)
            keys[rows[asking]] = keys[best[asking]]  # each asks under the digits found for it
            found = tree.within(rows[asking], 1, eps)[:, 0]
            best[asking[found >= 0]] = found[found >= 0]
    return best


def _near_a_rival(
    points: Points,
    rows: np.ndarray,
    held: np.ndarray,
    among: np.ndarray,
    labels: np.ndarray,
    reach: float,
) -> tuple[np.ndarray, np.ndarray]:
    """Rule out on a coarse map what is far from any other label, which is most of a large cluster.

    Gives the places of the rows that may gain on the label ``held``, and the points that may help.
    """
    from scipy.ndimage import minimum_filter

    axes = points.coordinates.T[:3]
    across = int((2 * len(points)) ** (1 / len(axes)))
    steps = [
        ((axis - axis.min()) / max(reach, np.ptp(axis) / across)).astype(np.intp) for axis in axes
    ]
    cells = np.ravel_multi_index(steps, shape := [step.max() + 1 for step in steps])

    def least_around(owners: np.ndarray, values: np.ndarray, askers: np.ndarray) -> np.ndarray:
        least = np.full(shape, len(points), dtype=np.int32)
        np.minimum.at(least.ravel(), cells[owners], values.astype(np.int32))
        return minimum_filter(least, 3).ravel()[cells[askers]]

    asked = np.flatnonzero(least_around(among, labels[among], rows) < held)
    return asked, among[-least_around(rows[asked], -held[asked], among) > labels[among]]
