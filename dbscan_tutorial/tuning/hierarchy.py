"""The tree of clusters: for one min_samples, what DBSCAN finds at every eps, without running it.

Two points are linked core points once eps reaches the largest of their two k-distances and the
distance between them: their *mutual reachability distance*. So clusters merge exactly at the edges
of a minimum spanning tree under that distance.
"""

from dataclasses import dataclass, replace

import numpy as np

from ..core.links import merge
from ..core.neighbours import FEW, distinct, search
from ..core.problem import Points

LISTED = 24  # neighbours of each point: enough for any min_samples tried, and to gauge dimension
FAR = 80  # neighbours of a few hundred points: four times the largest min_samples tried
EXACT = 1000  # up to this many points, every pair may be an edge, unless measuring is slow
STEP = 0.07  # from one level to the next, a neighbourhood's volume grows by about this share


@dataclass(frozen=True, eq=False, repr=False)
class ClusterTree:
    """Each *branch* is a cluster, from when it forms until it merges into a larger one.

    ``sizes``, ``dimension`` and ``typical`` have a row for each branch and a column for each level.
    """

    min_samples: int
    n: int  # the points that it was grown from
    eps: np.ndarray  # the levels at which it is read, ascending
    sizes: np.ndarray  # 0 before a branch forms, and after it merges
    dimension: np.ndarray  # of its neighbourhoods: 1 along a curve, 2 across a sheet, and so on
    typical: np.ndarray  # the mean logarithm of its k-distances, a border point's counting as eps
    parent: np.ndarray  # the branch that each merges into. The last one left is its own parent
    merged: np.ndarray  # the first level at which it has done so
    height: np.ndarray  # the very eps at which it does so
    peak: np.ndarray  # the row of its first core point
    power: int  # distances grow as lengths to this power
    grain: float  # the usual ratio of one neighbour's distance to the last, as a logarithm
    breadth: float  # the dimension of all the points, between k neighbours and four times as many
    overall_dimension: float  # the same, between a sixteenth of the points and half of them
    luck: float  # how large a gap chance makes, where 1 is among points scattered at random

    def level(self, eps: float) -> int:
        """Find the highest level that does not exceed eps."""
        return max(int(np.searchsorted(self.eps, eps, "right")) - 1, 0)

    def exact_for(self, branches: list[int]) -> "ClusterTree":
        """Add a level at each eps where one of these branches merges."""
        gone = sorted((b for b in branches if self.parent[b] != b), key=lambda b: self.height[b])
        eps = np.union1d(self.eps, self.height[gone].clip(self.eps[0]))
        at, merged = [self.level(each) for each in eps], np.searchsorted(eps, self.height)
        sizes = self.sizes[:, at]
        for b in gone:
            sizes[self.parent[b], merged[b] :] += sizes[b, merged[b] :]
            sizes[b, merged[b] :] = 0
        dimension, typical = self.dimension[:, at], self.typical[:, at]
        return replace(
            self, eps=eps, sizes=sizes, merged=merged, dimension=dimension, typical=typical
        )


class Neighbours:
    """One search among some of the rows, from which a tree for each min_samples is grown."""

    def __init__(self, whole: Points, rows: np.ndarray) -> None:
        self.power = 2 if whole.metric == "cosine" else 1  # it is half the squared chord
        self.finest = finest_eps(whole)
        picked, places = distinct(whole, rows)
        self.rows, self.copies, self.n = picked, np.bincount(places), len(rows)
        points, rows = whole.take(picked), np.arange(len(picked))
        self.width = max(min(points.X.shape[1], 50), 1)
        if callable(points.metric):  # call it once for each pair
            p, q = np.triu_indices(len(rows), 1)
            matrix = np.zeros((len(rows), len(rows)))
            matrix[p, q] = matrix[q, p] = points.between(p, q)
            points = Points(matrix, "precomputed")
        finder = search(points)
        self.near, self.lengths = finder.nearest(rows, min(LISTED, len(rows)))
        self.far = finder.nearest(rows[:: len(rows) // 401 + 1], min(FAR + 1, len(rows)))[1]
        self.points = points
        self.is_exact = len(rows) <= (EXACT if points.is_matrix or self.width <= 32 else FEW)
        self.p, self.q, self.gaps = self._edges(points)
        probes = points.between(rows[:: len(rows) // 32 + 1, None], rows[:: len(rows) // 999 + 1])
        # A graph of neighbours says of other pairs only that they are further than those it holds.
        known = self.gaps[(self.gaps > 0) & (self.gaps < np.inf)]
        for table in (self.lengths, self.gaps, probes, self.far):
            table.clip(None, 1.01 * known.max(initial=self.finest), out=table)
        self.least = float(known.min(initial=self.gaps.max()))
        # Copies of one point are as dense as the data's usual step can show, and no denser.
        step, apart = np.full(len(rows), self.gaps.max()), self.gaps > 0
        for side in (self.p, self.q):
            np.minimum.at(step, side[apart], self.gaps[apart])
        self.step = np.minimum(step, 2 * np.median(step))

        # In d dimensions, twice the neighbours need 2 ** (1 / d) times the radius.
        self._counts = self.copies[self.near].cumsum(axis=1)
        half = min(max(self.n // 8, 2), LISTED // 2)
        inner, outer = self.reach(half), self.reach(2 * half)
        wider = np.divide(outer, inner, out=np.full(len(rows), 1.5**self.power), where=inner > 0)
        self.widening = np.log(wider) / np.log((2 * half - 1) / (half - 1)) / self.power
        self.local_dimension = 1 / max(float(self.widening.mean()), 1e-9)
        # From afar, moons that lie side by side have more dimensions than one alone.
        self.overall_dimension = self._gauge(np.sort(probes, axis=1), probes.shape[1] // 16, 8)
        # Among random points that varies by 30% of its mean, in any dimension; less if even.
        self.roughness = float(np.clip(self.widening.std() * self.local_dimension / 0.3, 0.5, 1))
        # Rows that come in copies are fewer than they seem, and leave wider gaps.
        self.repeats = float(np.median((self.copies[self.near] * (self.lengths == 0)).sum(axis=1)))

    def _edges(self, points: Points) -> list[np.ndarray]:
        rows = np.arange(len(points))
        edges = [(rows[:, None], self.near, self.lengths)]
        edges.append((rows, rows[:1], points.distances_from(0)))  # so that all are linked somehow
        if not self.is_exact:
            # Near neighbours show no way across a gap. Ever thinner samples reach ever further.
            order = np.random.default_rng(0).permutation(len(rows))
            while len(rows := order[: len(rows) // 4]) > EXACT // 4:
                edges.append((rows[:, None], *search(points, rows).nearest(rows, LISTED // 2)))
            rows = order[: EXACT // 4]
        p, q = (rows[side] for side in np.triu_indices(len(rows), 1))
        edges.append((p, q, points.between(p, q)))
        flat = [[part.ravel() for part in np.broadcast_arrays(*edge)] for edge in edges]
        return [np.concatenate(parts) for parts in zip(*flat)]

    def reach(self, k: int) -> np.ndarray:
        """Give the k-distances."""
        return self.lengths[np.arange(len(self.near)), (self._counts < k).sum(axis=1)]

    def _gauge(self, ranked: np.ndarray, k: int, times: int) -> float:
        """Tell the dimension from how much further it is to several times k neighbours."""
        last = ranked.shape[1] - 1
        k = max(min(k, last // times), min(1, last))
        inner, outer = ranked[:, [k, min(times * k, last)]].clip(self.least).T
        return float(self.power * np.log(times) / max(np.log(outer / inner).mean(), 0.01))

    def tree(self, k: int) -> ClusterTree:
        reach, rows = self.reach(k), np.arange(len(self.near))
        # A point joins a cluster through the first core point to reach it, which may be itself.
        near, lengths = self.near[:, :k], self.lengths[:, :k]
        through = np.maximum(lengths, reach[near])
        joins, host = through.min(axis=1), near[rows, through.argmin(axis=1)]
        # If it has a denser neighbour when it turns core, it opens no branch of its own.
        is_denser = (through <= reach[:, None]) & (near != rows[:, None])
        up = np.where(is_denser.any(axis=1), near[rows, is_denser.argmax(axis=1)], rows)
        branch = np.unique(merge(rows.copy(), rows, up), return_inverse=True)[1]
        a, b, heights = self._merges(branch, reach)

        step = STEP * self.power / np.clip(self.local_dimension, 1, self.width)
        eps = _levels(np.r_[joins, heights, reach, self.least * (reach == 0)], step, self.finest)
        shape = (branch.max() + 1, len(eps))

        def total(home: np.ndarray, since: np.ndarray, values: np.ndarray | int) -> np.ndarray:
            cells = home * len(eps) + np.searchsorted(eps, since)
            return np.bincount(cells, self.copies * values, shape[0] * shape[1]).reshape(shape)

        # Where distances tie, as between whole numbers, a disc is no fuller until the next one.
        before = self.reach(k - 1)
        passed = (self.lengths <= 1.000001 * before[:, None]).sum(axis=1)
        room = self.lengths[rows, passed.clip(None, self.lengths.shape[1] - 1)]
        room = np.where(before > 0, room, self.step)
        grain = float(np.log(room[before > 0] / before[before > 0]).mean()) if before.any() else 0
        members = [total(branch[host], joins, values) for values in (1, self.widening)]
        cores = [total(branch, reach, values) for values in (1, np.log(room))]
        totals = np.stack(members + cores, axis=1).cumsum(axis=2)
        parent, height = _join(totals, a, b, heights, eps)
        sizes, widening, n_core, logs = totals.transpose(1, 0, 2)
        dimension = (sizes / widening.clip(1e-9)).clip(0.7, self.width)
        # Where small clusters are all there is, their neighbours across a gap make them look thin.
        is_small = (sizes <= LISTED) & (sizes.sum(axis=0) > 0.9 * self.n)
        dimension = np.where(is_small, dimension.clip(min(2, self.width)), dimension)
        typical = (logs + (sizes - n_core) * np.log(eps)) / sizes.clip(1)
        order = np.argsort(reach, kind="stable")
        peak = self.rows[order[np.unique(branch[order], return_index=True)[1]]]
        return ClusterTree(
            k,
            self.n,
            eps,
            sizes.copy(),
            dimension,
            typical,
            parent,
            np.searchsorted(eps, height),
            height,
            peak,
            self.power,
            grain,
            self._gauge(self.far, k, 4),
            self.overall_dimension,
            self.roughness * max(self.repeats, 1) ** 0.5,
        )

    def _merges(self, branch: np.ndarray, reach: np.ndarray) -> list[np.ndarray]:
        """Give the branches at the ends of each edge of the spanning tree, and its height."""
        p, q = self.p, self.q
        heights = np.maximum(self.gaps, np.maximum(reach[p], reach[q]))
        at = _spanning_tree(branch[p], branch[q], heights)
        p, q, heights = p[at], q[at], heights[at]
        # An edge from a thin sample crosses its gap just anywhere. Walk it to the narrowest place.
        is_long = self.gaps[at] > np.maximum(self.lengths[p, -1], self.lengths[q, -1])
        edges, left, right = [(p, q, heights)], p[is_long], q[is_long]
        for _ in range(5 * (not self.is_exact and is_long.any())):
            left, right = self.near[left][:, :, None], self.near[right][:, None, :]
            tried = np.maximum(
                self.points.between(left, right), np.maximum(reach[left], reach[right])
            )
            at = np.arange(len(left))
            i, j = np.divmod(tried.reshape(len(left), -1).argmin(axis=1), LISTED)
            edges.append((left := left[at, i, 0], right := right[at, 0, j], tried[at, i, j]))
        p, q, heights = (np.concatenate(parts) for parts in zip(*edges))
        order = np.argsort(heights, kind="stable")[: np.isfinite(heights).sum()]
        return [branch[p[order]], branch[q[order]], heights[order]]


def finest_eps(points: Points) -> float:
    """Give an eps that rounding cannot upset, in numbers as large as nanosecond timestamps."""
    largest = abs(points.X).max() if points.formula else 0
    return 1100 * float(np.spacing(largest)) if largest >= 2**53 else 1e-149


def _spanning_tree(a: np.ndarray, b: np.ndarray, heights: np.ndarray) -> np.ndarray:
    """Pick edges by Borůvka's method: each group takes its lowest way out, until one is left."""
    group, left = np.arange(a.max() + 1), np.flatnonzero(a != b)
    kept = [left[:0]]
    while len(left):
        sides, costs = (group[a[left]], group[b[left]]), heights[left]
        lowest, taken = np.full(len(group), np.inf), np.full(len(group), -1)
        for side in sides:
            np.minimum.at(lowest, side, costs)
        for side in sides:
            at = np.flatnonzero(costs == lowest[side])
            taken[side[at]] = left[at]
        kept.append(new := np.unique(taken[taken >= 0]))
        group = merge(group, a[new], b[new])
        left = left[group[a[left]] != group[b[left]]]
    return np.concatenate(kept)


def _levels(events: np.ndarray, step: float, finest: float) -> np.ndarray:
    """Space values of eps evenly by ratio, but leave out long stretches where nothing happens."""
    events = events[events > 0].clip(finest)
    unit = events.min() * np.exp(step / 2)  # half a step off, so that no gridded distance ties
    steps = np.ceil(np.log(events / unit) / step)
    levels = unit * np.exp(step * np.unique([steps - 1, steps]))
    return np.unique(np.r_[levels[0] * np.exp(-8 * step), levels].clip(finest))


def _join(
    totals: np.ndarray, a: np.ndarray, b: np.ndarray, heights: np.ndarray, eps: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """At each edge, hand the smaller branch's totals to the larger from that level on."""
    parent, ends = list(range(len(totals))), np.full(len(totals), np.inf)
    levels = np.searchsorted(eps, heights).tolist()
    for p, q, level, height in zip(a.tolist(), b.tolist(), levels, heights):
        while parent[p] != p:
            p = parent[p]
        while parent[q] != q:
            q = parent[q]
        if p != q:
            p, q = (q, p) if totals[p, 0, level] < totals[q, 0, level] else (p, q)
            totals[p, :, level:] += totals[q, :, level:]
            totals[q, :, level:] = 0
            parent[q], ends[q] = p, height
    return np.array(parent), ends
