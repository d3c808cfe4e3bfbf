"""Timing, and the kinds of data that the benchmarks share."""

from collections.abc import Callable
from time import perf_counter
from typing import Any

import numpy as np


def race(*jobs: Callable[[], Any], seconds: float = 1.5) -> list[float]:
    """Run the jobs in turn, round after round for about that long, and give each one's median."""
    rounds: list[list[float]] = []
    while sum(map(sum, rounds)) < seconds and len(rounds) < 25:
        rounds.append([])
        for job in jobs:
            start = perf_counter()
            job()
            rounds[-1].append(perf_counter() - start)
    return np.median(rounds, axis=0).tolist()


def row(*cells: Any) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def table(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def ms(seconds: float) -> str:
    return f"{seconds * 1e3:,.{1 if seconds < 0.1 else 0}f}"


def blobs(n: int, width: int, seed: int = 0) -> np.ndarray:
    """Twenty Gaussian blobs in a unit cube, with one point in ten as uniform noise."""
    rng = np.random.default_rng(seed)
    X = rng.random((20, width))[rng.integers(20, size=n)] + rng.normal(0, 0.02, (n, width))
    X[::10] = rng.random(X[::10].shape)
    return X


def uniform(n: int, width: int, seed: int = 0) -> np.ndarray:
    return np.random.default_rng(seed).random((n, width))


def curves(n: int, width: int, seed: int = 0) -> np.ndarray:
    """Five thin wavy curves."""
    rng = np.random.default_rng(seed)
    speed, phase = rng.uniform(1, 6, (2, 5, width))[:, rng.integers(5, size=n)]
    return 0.5 + 0.5 * np.sin(speed * rng.random((n, 1)) + phase) + rng.normal(0, 0.001, (n, width))


def documents(n: int, seed: int = 0) -> Any:
    """TF-IDF rows of 12 words from Zipf's law. Three in ten are near copies of another."""
    from scipy.sparse import csr_array
    from sklearn.feature_extraction.text import TfidfTransformer

    rng, odds = np.random.default_rng(seed), 1 / np.arange(1, 30_001)
    words = rng.choice(len(odds), (n, 12), p=odds / odds.sum())
    is_copied = (rng.random((n, 1)) < 0.3) & (rng.random(words.shape) < 0.9)
    words = np.where(is_copied, words[rng.integers(n // 30, size=n)], words)
    counts = csr_array((np.ones(words.size), (np.arange(n).repeat(12), words.ravel())))
    return TfidfTransformer().fit_transform(counts)


def airports() -> np.ndarray:
    import airportsdata

    return np.array([(each["lat"], each["lon"]) for each in airportsdata.load().values()])


def eps_for(X: np.ndarray, neighbours: int, metric: str = "euclidean") -> float:
    """Find an eps that gives the median point about this many neighbours."""
    from dbscan_tutorial.core.problem import Points

    points, k = Points(X, metric), min(neighbours, len(X) // 2)
    sample = np.random.default_rng(0).integers(len(X), size=31)
    return float(f"{np.median([np.partition(points.distances_from(p), k)[k] for p in sample]):.4g}")
