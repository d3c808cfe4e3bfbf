"""The course's data sets. Each made-up one is seeded, and comes with parameters that suit it.

The real tables are here too, as DataFrames: ``penguins``, ``airports``, ``iris`` and ``digits``.

Examples
--------
>>> data = moons()
>>> data.X.shape, data.eps, data.min_samples
((200, 2), 0.2, 5)
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..core.clustering import NOISE
from .real import airports as airports
from .real import digits as digits
from .real import iris as iris
from .real import penguins as penguins


@dataclass(frozen=True, repr=False, eq=False)
class Dataset:
    """Points, and parameters that suit them at the default size.

    Attributes
    ----------
    X : array
    eps : float
    min_samples : int
    truth : array of int
        The shape that each point was drawn from, or -1 for background.
    names : str or None
        One letter for each point, in the lettered set.
    """

    X: np.ndarray
    eps: float
    min_samples: int
    truth: np.ndarray
    names: str | None = None

    def __repr__(self) -> str:
        return f"Dataset({len(self.X):,} points, eps={self.eps}, min_samples={self.min_samples})"


def _stack(
    shapes: list[np.ndarray], eps: float, min_samples: int, background: np.ndarray | None = None
) -> Dataset:
    truth = [np.full(len(shape), number) for number, shape in enumerate(shapes)]
    if background is not None:
        shapes, truth = [*shapes, background], [*truth, np.full(len(background), NOISE)]
    return Dataset(np.vstack(shapes), eps, min_samples, np.concatenate(truth))


def _shares(n: int, *parts: int) -> np.ndarray:
    """Split n points in the given proportions."""
    return np.diff(np.cumsum([0, *parts]) * n // sum(parts))


def _polar(radius: float | np.ndarray, angle: np.ndarray) -> np.ndarray:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _disc(rng: np.random.Generator, n: int, x: float, y: float, radius: float) -> np.ndarray:
    return _polar(radius * np.sqrt(rng.random(n)), rng.uniform(0, 2 * np.pi, n)) + (x, y)


def _blurred(a: np.ndarray, b: np.ndarray, blur: float, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Mix two curves into the very points that scikit-learn's generators, and tutorials, have."""
    rng, X = np.random.RandomState(seed), np.vstack([a, b])
    order = rng.permutation(len(X))
    return X[order] + rng.normal(0, blur, X.shape), (order >= len(a)).astype(np.intp)


def letters() -> Dataset:
    """Twelve points, A to L, on whole coordinates, for working by hand.

    B, C, D and F are the core points of one cluster, and H is the only core point of another.
    G lies exactly on F's rim, and both clusters reach it. K is noise next to a border point.
    """
    x = [1, 3, 5, 5, 5, 7, 10, 12, 12, 14, 16, 12]
    y = [4, 3, 2, 4, 6, 3, 3, 4, 6, 3, 2, 0]
    truth = np.repeat([0, 1, NOISE], [7, 3, 2])
    return Dataset(np.column_stack([x, y]).astype(float), 3, 4, truth, "ABCDEFGHIJKL")


def rings(n: int = 5100, seed: int = 0) -> Dataset:
    """One ring inside another, and a small blob far from both."""
    in_rings, in_blob = _shares(n, 50, 1)
    outer, inner = (np.linspace(0, 2 * np.pi, k, endpoint=False) for k in _shares(in_rings, 1, 1))
    X, truth = _blurred(_polar(1, outer), _polar(1, inner) * 0.5, 0.05, seed)
    blob = np.random.default_rng(seed).normal(2, 0.1, (in_blob, 2))
    return Dataset(np.vstack([X, blob]), 0.15, 3, np.r_[truth, np.full(in_blob, 2)])


def moons(n: int = 200, seed: int = 0) -> Dataset:
    """Two interlocking half circles."""
    upper, lower = (_polar(1, np.linspace(0, np.pi, k)) for k in _shares(n, 1, 1))
    X, truth = _blurred(upper, 1 - lower - (0, 0.5), 0.1, seed)
    return Dataset(X, 0.2, 5, truth)


def blobs(n: int = 300, seed: int = 0) -> Dataset:
    """Three round blobs, with one point in ten scattered over the background."""
    rng = np.random.default_rng(seed)
    *sizes, scattered = _shares(n, 3, 3, 3, 1)
    shapes = [rng.normal(at, 0.5, (k, 2)) for at, k in zip([(0, 0), (5, 0.5), (2, 4)], sizes)]
    return _stack(shapes, 0.5, 5, rng.uniform((-2.5, -2), (7.5, 6), (scattered, 2)))


def spirals(n: int = 600, seed: int = 0) -> Dataset:
    """Two arms that wind round each other."""
    rng = np.random.default_rng(seed)
    arms = []
    for side, k in zip([1, -1], _shares(n, 1, 1)):
        angle = np.sqrt(np.linspace(2, 100, k))  # even spacing along the arm
        arms.append(side * _polar(angle, angle) + rng.normal(0, 0.2, (k, 2)))
    return _stack(arms, 0.9, 4)


def smiley(n: int = 500, seed: int = 0) -> Dataset:
    """A face: an outline, two eyes, a mouth and some freckles."""
    rng = np.random.default_rng(seed)
    outline, left, right, mouth, freckles = _shares(n, 28, 4, 4, 12, 2)
    shapes = [
        _polar(rng.normal(4, 0.1, outline), np.linspace(0, 2 * np.pi, outline, endpoint=False)),
        _disc(rng, left, -1.4, 1.3, 0.45),
        _disc(rng, right, 1.4, 1.3, 0.45),
        _polar(rng.normal(2.3, 0.1, mouth), np.linspace(1.15 * np.pi, 1.85 * np.pi, mouth)),
    ]
    return _stack(shapes, 0.4, 5, rng.uniform(-4.5, 4.5, (freckles, 2)))


def unequal_density(n: int = 400, seed: int = 0) -> Dataset:
    """Two tight discs close together and a loose one. No eps finds all three; this finds two."""
    rng = np.random.default_rng(seed)
    upper, lower, loose = _shares(n, 2, 2, 1)
    shapes = [_disc(rng, upper, 0, 0.65, 0.5), _disc(rng, lower, 0, -0.65, 0.5)]
    return _stack([*shapes, _disc(rng, loose, 5, 0, 2.8)], 0.2, 5)


def bridge(n: int = 320, seed: int = 0) -> Dataset:
    """Two discs, and a thin line of noise that joins them unless min_samples is high enough."""
    rng = np.random.default_rng(seed)
    left, right, thin = _shares(n, 15, 15, 2)
    line = np.column_stack([np.linspace(-1.5, 1.5, thin), rng.normal(0, 0.03, thin)])
    return _stack([_disc(rng, left, -2.5, 0, 1), _disc(rng, right, 2.5, 0, 1)], 0.35, 10, line)


def uniform(n: int = 300, seed: int = 0) -> Dataset:
    """Points spread evenly at random over a square: there is nothing to find."""
    return _stack([], 0.04, 8, np.random.default_rng(seed).random((n, 2)))


ALL: dict[str, Callable[[], Dataset]] = {
    make.__name__: make
    for make in (letters, rings, moons, blobs, spirals, smiley, unequal_density, bridge, uniform)
}
