"""Two more ways of measuring, for scipy's sparse matrices. Neither ever makes one dense."""

from functools import cached_property
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from .english import counted, listing
from .inputs import LARGEST
from .measures import SLACK, Measure
from .metrics import METRICS, Metric

Pairs = tuple[np.ndarray, np.ndarray]
TAIL = 0.75  # of the length that could be left out. More saves products, and costs rechecks


def as_sparse(X: Any) -> csr_array:
    """Copy X into float64 rows, each with its entries in the order of their columns."""
    if X.ndim != 2 or not X.shape[1] or X.dtype.kind not in "biuf":
        raise ValueError(f"A sparse X needs rows and columns of real numbers; this is {X!r}.")
    table = csr_array(X, dtype=np.float64, copy=True)
    table.sum_duplicates()
    if len(rows := _rows_of(table)[~(abs(table.data) <= LARGEST)]):
        raise ValueError(
            f"X has a missing value (NaN), infinity or a value so large that distances overflow in "
            f"row {listing(np.unique(rows))}. Drop those rows or correct them."
        )
    return table


def _rows_of(table: csr_array) -> np.ndarray:
    return np.repeat(np.arange(table.shape[0]), np.diff(table.indptr))


def _squares(table: csr_array) -> np.ndarray:
    """Add each row's squares from left to right, and so round just as the dense form does."""
    return np.bincount(_rows_of(table), table.data * table.data, table.shape[0])


class Vectors(Measure):
    """Cosine or Euclidean distance between rows that are mostly zeros, such as documents."""

    formula: Metric

    def __init__(self, X: Any, metric: Any) -> None:
        if metric not in ("euclidean", "cosine"):
            raise ValueError(
                "A sparse matrix takes metric='cosine' or 'euclidean', or 'precomputed' for a "
                "graph of neighbours. For another metric, pass X.toarray() if it fits in memory."
            )
        super().__init__(table := as_sparse(X))
        table.eliminate_zeros()
        self.formula, rows = METRICS[metric], _rows_of(table)
        used, columns = np.unique(table.indices, return_inverse=True)
        shape = table.shape[0], max(len(used), 1)
        self.coordinates = points = csr_array((table.data.copy(), columns, table.indptr), shape)
        if metric == "cosine":
            if len(empty := np.flatnonzero(np.diff(table.indptr) == 0)):
                raise ValueError(
                    f"X has {counted(len(empty), 'empty row')} ({listing(empty)}), such as a "
                    "document with no known word. Cosine distance needs a direction. Drop them with"
                    "\n    keep = abs(X) @ np.ones(X.shape[1]) > 0; X = X.tocsr()[keep]"
                )
            points.data /= np.maximum.reduceat(abs(points.data), points.indptr[:-1])[rows]
            points.data /= np.sqrt(_squares(points))[rows]
        self.norms, self.sizes = _squares(points), np.diff(table.indptr)
        self.share = (16 * int(self.sizes.max(initial=0)) + 64) * 2.0**-52  # see Formula._centred
        self._split: tuple[Any, ...] = (None,)
        self._turned: tuple[Any, ...] = (None,)

    def _by_column(self, among: np.ndarray) -> csr_array:
        """Turn these rows into columns. Callers ask about the same ones many times running."""
        if (turned := self._turned)[0] is not among:
            self._turned = turned = among, self.coordinates[among].T.tocsr()
        return turned[1]

    @cached_property
    def _commonness(self) -> tuple[np.ndarray, np.ndarray]:
        """Give each entry a band, 0 for the commonest words; and each row's length up to each."""
        points, uses = self.coordinates, np.bincount(self.coordinates.indices)
        bands = (2 * np.log2(uses.max(initial=1) / uses)).astype(int)[points.indices]
        squares = np.zeros((points.shape[0], bands.max(initial=0) + 1))
        np.add.at(squares, (_rows_of(points), bands), points.data**2)
        return bands, np.sqrt(squares.cumsum(axis=1) + 1e-300) * SLACK

    def between(self, p: Any, q: Any) -> np.ndarray:
        shape = np.broadcast(p, q).shape
        p, q = (np.broadcast_to(side, shape).ravel() for side in (p, q))
        pieces = int((self.sizes[p] + self.sizes[q]).sum(dtype=np.int64)) // 2**21 + 1
        totals = [
            _squares(self.coordinates[a] - self.coordinates[b])
            for a, b in zip(np.array_split(p, pieces), np.array_split(q, pieces))
        ]
        return self.formula.finish(np.concatenate(totals, dtype=float).reshape(shape))

    def estimate(self, rows: np.ndarray, among: np.ndarray) -> tuple[np.ndarray, Any]:
        rough = (-2 * self.coordinates[rows] @ self._by_column(among)).toarray()
        rough += self.norms[rows, None]
        rough += self.norms[among]
        return rough, self.share * (self.norms[rows, None] + 1e-300)

    def _heads(self, limit: float) -> tuple[csr_array, np.ndarray, np.ndarray, np.ndarray]:
        """Split each row in two. Give the heads, the tails' lengths and last bands, and open rows.

        Common words make nearly every product non-zero, yet weigh little. So a row's commonest
        words go in its tail, which is kept so short that a neighbour must share a word of the head.
        An *open* row is so short itself that a neighbour need share nothing.
        """
        if (split := self._split)[0] != limit:
            points, rows = self.coordinates, _rows_of(self.coordinates)
            spare = self.norms * (1 - self.share) - limit * SLACK
            least = np.sqrt(self.norms.min()) / SLACK

            longest = spare.clip(0) ** 0.5  # the tail at which a stranger could just be a neighbour
            if least > 0:
                longest = np.where(longest > least, longest, (spare + least**2).clip(0) / least / 2)
            order = np.lexsort([-np.bincount(points.indices)[points.indices], rows])
            running = np.cumsum(points.data[order] ** 2)
            running -= np.r_[0, running][points.indptr[rows]]
            heads, tails = points.copy(), points.copy()
            heads.data[order[running < (TAIL * longest[rows]) ** 2]] = 0
            tails.data -= heads.data
            heads.eliminate_zeros()
            lengths = np.sqrt(_squares(tails)) * SLACK
            is_open = spare - lengths**2 + np.maximum(least - lengths, 0) ** 2 <= 0
            last = np.zeros(len(lengths), dtype=int)
            np.maximum.at(last, rows, self._commonness[0] * (tails.data != 0))
            self._split = split = limit, heads, lengths, last, is_open
        return split[1:]

    def pairs(self, rows: np.ndarray, among: np.ndarray, eps: float) -> Pairs:
        heads, tails, last, is_open = self._heads(limit := self.limit(eps))
        closed, opened = np.flatnonzero(~is_open[rows]), np.flatnonzero(is_open[rows])
        products = heads[rows[closed]] @ self._by_column(among)
        # What the head must give, even if the other row is the shortest and lies along the tail.
        own, tail = self.norms[rows[closed]] * (1 - self.share), tails[rows[closed]]
        other = np.clip(tail, self.norms.min() ** 0.5, None)
        needed = (own + other**2 * (1 - self.share) - limit * SLACK) / 2 - tail * other * SLACK
        at = np.flatnonzero(products.data >= np.repeat(needed, np.diff(products.indptr)))
        i, j = closed[np.searchsorted(products.indptr, at, "right") - 1], products.indices[at]
        p, q = rows[i], among[j]
        both = self.norms[p] + self.norms[q]
        rough = both - 2 * products.data[at]
        # A tail can meet only those words of the other row that are as common as its own.
        doubt = 2 * tails[p] * self._commonness[1][q, last[p]]
        doubt += self.share * both + limit * (SLACK - 1)
        near = rough <= limit + doubt
        unsure = near & (rough >= limit - doubt)
        near[unsure] = self.between(p[unsure], q[unsure]) <= eps
        if not len(opened):
            return i[near], j[near]
        more_i, more_j = super().pairs(rows[opened], among, eps)
        return np.concatenate([i[near], opened[more_i]]), np.concatenate([j[near], more_j])


class Graph(Measure):
    """Distances to near points only. An absent entry is far, and a stored zero is a duplicate."""

    def __init__(self, X: Any) -> None:
        super().__init__(table := as_sparse(X))
        if table.shape[0] != table.shape[1]:
            raise ValueError(f"A precomputed graph is square, but its shape is {table.shape}.")
        rows = _rows_of(table)
        if len(
            at := np.flatnonzero((table.data < 0) | (rows == table.indices) & (table.data > 1e-6))
        ):
            raise ValueError(
                f"Row {rows[at[0]]}, column {table.indices[at[0]]} is {table.data[at[0]]:g}, but a "
                "distance is never negative, and is 0 from a point to itself. Are these "
                "similarities? Turn them into distances first."
            )
        self.keys = np.append(rows * np.int64(table.shape[0]) + table.indices, 2**62)
        self.values = np.append(table.data, np.inf)

    def check(self, eps: float) -> None:
        table = self.X.copy()
        table.data = (table.data <= eps).astype(np.int8)
        if len((one_way := (table > table.T).nonzero())[0]):
            p, q = one_way[0][0], one_way[1][0]
            raise ValueError(
                f"Being neighbours is mutual, but row {p} has {q} within eps, and row {q} lacks "
                f"{p}. A graph of the k nearest is like that. Make one with scikit-learn's "
                "radius_neighbors_graph(X, eps, mode='distance')."
            )

    def between(self, p: Any, q: Any) -> np.ndarray:
        at = np.searchsorted(self.keys, wanted := p * np.int64(self.X.shape[0]) + q)
        return np.where(p == q, 0, np.where(self.keys[at] == wanted, self.values[at], np.inf))

    def pairs(self, rows: np.ndarray, among: np.ndarray, eps: float) -> Pairs:
        strip = self.X[rows]
        i = _rows_of(strip)
        near = (strip.data <= eps) & (strip.indices != rows[i])
        i = np.concatenate([i[near], np.arange(len(rows))])  # each point is its own neighbour
        places = np.full(self.X.shape[0], -1)
        places[among] = np.arange(len(among))
        j = places[np.concatenate([strip.indices[near], rows])]
        return i[j >= 0], j[j >= 0]

    def take(self, rows: np.ndarray) -> Any:
        return self.X[rows][:, rows]
