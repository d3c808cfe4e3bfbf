"""Generated data with known groups, for judging `suggest`."""

from collections.abc import Iterator

import numpy as np
from sklearn import datasets as sk
from sklearn.metrics import adjusted_rand_score

import dbscan_tutorial as dt


def agreement(truth: np.ndarray, labels: np.ndarray) -> float:
    """ARI over the points that truly belong to a group; each that is called noise stands alone."""
    labels = np.where(labels < 0, -1 - np.arange(len(labels)), labels)
    return adjusted_rand_score(truth[truth >= 0], labels[truth >= 0])


def shapes(seed: int) -> Iterator[tuple[str, np.ndarray, np.ndarray]]:
    rng = np.random.default_rng(seed)

    def with_noise(X: np.ndarray, y: np.ndarray, share: float) -> tuple[np.ndarray, np.ndarray]:
        noise = rng.uniform(X.min(axis=0), X.max(axis=0), (int(share * len(X)), X.shape[1]))
        return np.vstack([X, noise]), np.r_[y, np.full(len(noise), -1)]

    def blobs(sizes: int | list[int], centres: np.ndarray | list, spread: float | list) -> tuple:
        return sk.make_blobs(sizes, centers=centres, cluster_std=spread, random_state=seed)

    for name in ("moons", "blobs", "spirals", "smiley", "unequal_density", "bridge"):
        data = dt.datasets.ALL[name](seed=seed)
        yield name, data.X, data.truth
    rings = dt.datasets.rings(1500, seed)
    yield "rings", rings.X, rings.truth
    yield "moons in noise", *with_noise(*sk.make_moons(2000, noise=0.06, random_state=seed), 0.2)
    arms = dt.datasets.spirals(3000, seed)
    yield "spirals in noise", *with_noise(arms.X, arms.truth, 0.1)
    lattice = np.indices((5, 5)).reshape(2, -1).T + rng.normal(0, 0.05, (25, 2))
    yield "25 close blobs", *blobs(2500, lattice, 0.14)
    yield "two touching blobs", *blobs(1000, [[0, 0], [5, 0]], 1)
    yield "pairs of blobs", *blobs(900, [[x + dx, x % 7] for x in (0, 30, 55) for dx in (0, 7)], 1)
    yield "large and small", *blobs([2000, 100, 60], [[0, 0], [8, 0], [0, 8]], [1, 0.5, 0.5])
    yield "tight and loose", *blobs([300, 300, 300], [[0, 0], [12, 0], [4, 7]], [0.4, 2, 0.8])
    X, y = blobs(900, [[0, 0], [0, 7], [2, 14]], 1)
    yield "stretched", X @ [[4, 2], [0, 1]], y
    X, y = blobs(60, [[0, 0], [8, 0], [4, 7]], 1)
    yield "sixty points", X, y
    yield "on a line", *blobs(600, [[0], [8], [18]], 1)
    for width in (3, 8, 32):
        yield f"{width} columns", *with_noise(*blobs(1200, np.eye(width)[:6] * 8, 1), 0.05)
    turn, y = rng.uniform(0, 2 * np.pi, 1000), np.arange(1000) % 2
    links = np.column_stack([np.cos(turn) + y, np.sin(turn) * y, np.sin(turn) * (1 - y)])
    yield "chain links", links + rng.normal(0, 0.08, links.shape), y
    along, y = rng.uniform(0, 12, 800), np.arange(800) % 2
    waves = np.column_stack([along, np.sin(along) + 1.5 * y])
    yield "thin waves", waves + rng.normal(0, 0.02, waves.shape), y
    X, y = blobs(1500, [[0, 0], [9, 0], [4, 8]], 1.1)
    yield "whole numbers", (2 * X).round(), y


def structureless(seed: int) -> Iterator[tuple[str, np.ndarray]]:
    rng = np.random.default_rng(seed)
    for n, width in [(100, 2), (500, 2), (3000, 2), (500, 1), (1000, 3), (1000, 10)]:
        yield f"uniform, {n} × {width}", rng.random((n, width))
        yield f"one Gaussian, {n} × {width}", rng.normal(size=(n, width))
