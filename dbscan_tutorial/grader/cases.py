"""The inputs that the grader tries, in stages: each stage adds one new difficulty."""

from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import islice
from typing import Any

import numpy as np

from ..core.clustering import Clustering
from ..core.problem import Points
from ..versions.adapter import dbscan_matrix

FAR = 1.7e9  # a timestamp


@dataclass(frozen=True, eq=False)
class Case:
    """The three arguments of one call."""

    X: np.ndarray
    eps: float
    min_samples: int

    @cached_property
    def distances(self) -> np.ndarray:
        return Points(self.X).distance_matrix()

    @cached_property
    def right(self) -> Clustering:
        return dbscan_matrix(self.X, self.eps, self.min_samples)

    @cached_property
    def names(self) -> list[str]:
        """Call the points "row 1, at 4," along a line, where "point 1" would read as a place."""
        line = None if self.X[:, 1:].any() else Points(self.X[:, 0])
        return [f"row {p}" if line is None else line.name(p) for p in range(len(self.X))]

    def is_fair(self) -> bool:
        """Is every distance either clear of eps, or equal to it in any sane arithmetic?

        A tie is safe along one axis, between quarters, when eps is a power of two.
        """
        p, q = np.nonzero(abs(self.distances - self.eps) < 1e-4 * self.eps)
        along_an_axis = (self.X[p] != self.X[q]).sum(axis=1) == 1
        exact = self.eps in (0.5, 1, 2, 4) and not (self.X[p] % 0.25).any()
        return not len(p) or bool(exact and along_an_axis.all())

    def moved(self, offset: float) -> "Case":
        """Move the points together, so that every column starts at the offset."""
        return replace(self, X=self.X - self.X.min(axis=0) + offset)

    def as_call(self, name: str) -> str:
        """Write the line of Python that runs a function on this case."""
        n, starts = len(self.X), np.flatnonzero(np.r_[True, np.diff(self.X, axis=0).any(axis=1)])
        has_heaps = n > 12 and len(starts) <= n / 2
        X = self.X[starts] if has_heaps else self.X
        points = f"np.array({X.tolist()})"
        if len(X) > 12 and np.array_equal(X, single_file(len(X), gap := X[1, 0]).X):
            points = f"np.arange({len(X)}.0)[:, None]" + f" * {gap:g}" * bool(gap != 1)
        if has_heaps:
            sizes = np.diff(starts, append=n).tolist()
            points = f"np.repeat({points}, {sizes[0] if len(set(sizes)) == 1 else sizes}, axis=0)"
        return f"{name}({points}, {self.eps}, {self.min_samples})"


def single_file(n: int, gap: float = 1, min_samples: int = 2) -> Case:
    """Put n points in a row. With a gap of 1, each reaches only the next."""
    return Case(gap * np.arange(float(n))[:, None], 1.5, min_samples)


def heaps(sizes: list[int], min_samples: int = 2) -> Case:
    """Put heaps of points in a row, where each reaches only the next."""
    return Case(np.repeat(single_file(len(sizes)).X, sizes, axis=0), 1.5, min_samples)


def strip(length: int) -> Case:
    """Make a chain three points wide: each step along it triples the routes from its start."""
    return heaps([3] * length)


def _crowd(size: int) -> Case:
    """Give one point just enough neighbours, and a heap beside it one too few to reach the last."""
    return heaps([2, 1, size - 3, 1], min_samples=size)


def _in_a_row(xs: Any, eps: float, min_samples: int) -> Case:
    return Case(np.column_stack([xs, np.zeros(len(xs))]), float(eps), min_samples)


def _boundary_cases() -> list[Case]:
    return [
        _in_a_row([0, 1, 2, 5], 1.5, 2),  # a cluster and a noise point
        _in_a_row([0, 1], 1, 2),  # on the rim, and just enough neighbours
        _in_a_row([0, 1, 2], 1.5, 3),  # a border point before its core point
        _in_a_row([1, 0, 2], 1.5, 3),  # and after it
        _in_a_row([0, 1, 2, 3], 1.5, 4),  # enough points for a cluster, but none is core
        _in_a_row([0, 1, 2, 3, 4], 1.5, 2),  # several hops
        _in_a_row([0, 1, 3, 4], 1.5, 2),  # two clusters
        _in_a_row([-4, -3, -2, 0, 2, 3, 4], 2, 4),  # a shared border point
        _in_a_row([0, 2, -2, 3, -3, 4, -4], 2, 4),
        _in_a_row([0, 0, 0], 1, 3),  # nothing but duplicates
        _in_a_row([0, 0, 3, 3, 6], 1.5, 2),
        _in_a_row([0], 1, 1),
        _in_a_row([0], 1, 2),
        _in_a_row(np.arange(12) * 3, 1.5, 1),  # every point a cluster
        _in_a_row(np.arange(23) * 10 % 23, 1.5, 3),  # a shuffled chain
    ]


def _walk(rng: np.random.Generator, n: int, width: int, scale: float, blur: float) -> Case:
    """Draw a random walk, whose short steps, jumps and pauses make clusters, noise and twins."""
    steps = rng.integers(-1, 2, (n, width)) * (rng.random((n, width)) < 1.5 / width)
    X = np.cumsum(steps * rng.choice([1, 1, 1, 2, 4], (n, 1)), axis=0)
    X = (scale * (X + rng.normal(0, blur, X.shape))).round(2) + 0.0  # adding 0 turns -0.0 into 0.0
    eps = float(scale * rng.choice([1, 1.5, 2, 2.5]))
    return Case(
        rng.permutation(X) if rng.random() < 0.8 else X, eps, int(rng.integers(1, 4 + n // 4))
    )


@cache
def stages() -> dict[str, list[Case]]:
    """Give the same cases every time."""
    rng = np.random.default_rng(0)

    def walks(
        count: int, width: int = 2, scale: float = 1, blur: float = 0, n: int = 0
    ) -> list[Case]:
        drawn = iter(lambda: _walk(rng, n or int(rng.integers(4, 19)), width, scale, blur), None)
        return sorted(islice(filter(Case.is_fair, drawn), count), key=lambda case: len(case.X))

    return {
        "plane": _boundary_cases() + walks(90) + walks(15, scale=0.25) + walks(15, scale=10),
        "far": [case.moved(FAR) for case in walks(15)],
        "decimals": [
            _in_a_row([0, 1.001, 2], 1, 2),  # just outside the rim, and just inside
            *walks(25, blur=0.4),
            *walks(25, scale=0.1, blur=0.4),
            *walks(4, blur=0.4, n=45),
        ],
        # No more than 12: a grid search may list 3 ** width cells in one unstoppable call.
        "columns": [
            *(case for width in (1, 3, 5) for case in walks(12, width)),
            *walks(12, 3, blur=0.3) + walks(2, 8) + walks(4, 12),
        ],
        "strip": [strip(16)],
        "crowds": [_crowd(30), _crowd(70), heaps([35, 35])],
        "chain": [single_file(80)],
        "long chain": [single_file(150)],
        "large": [_crowd(130), single_file(260, gap=2, min_samples=1)],  # clusters for two bytes
        "larger": [_crowd(260), single_file(250)],
    }
