"""Generated data with known groups, for judging `suggest`."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from sklearn import datasets as sk
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.metrics import adjusted_rand_score

import dbscan_tutorial as dt

Labelled = tuple[np.ndarray, np.ndarray]


def agreement(truth: np.ndarray, labels: np.ndarray) -> float:
    """ARI over the points that truly belong to a group; each that is called noise stands alone."""
    labels = np.where(labels < 0, -1 - np.arange(len(labels)), labels)
    return adjusted_rand_score(truth[truth >= 0], labels[truth >= 0])


def in_noise(rng: np.random.Generator, X: np.ndarray, y: np.ndarray, share: float) -> Labelled:
    noise = rng.uniform(X.min(axis=0), X.max(axis=0), (int(share * len(X)), X.shape[1]))
    return np.vstack([X, noise]), np.r_[y, np.full(len(noise), -1)]


def shapes(seed: int) -> Iterator[tuple[str, np.ndarray, np.ndarray]]:
    rng = np.random.default_rng(seed)

    with_noise = partial(in_noise, rng)

    def blobs(sizes: int | list[int], places: np.ndarray | list, spread: float | list) -> tuple:
        return sk.make_blobs(sizes, centers=places, cluster_std=spread, random_state=seed)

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


def stacked(parts: list[np.ndarray]) -> Labelled:
    return np.vstack(parts), np.repeat(np.arange(len(parts)), [len(part) for part in parts])


def centres(rng: np.random.Generator, count: int, width: int, gap: float) -> np.ndarray:
    """Place centres at random, each at least ``gap`` from all, and not much more from one."""
    places = np.zeros((1, width))
    while len(places) < count:
        way = rng.normal(size=width)
        new = rng.choice(places) + way / np.linalg.norm(way) * gap * rng.uniform(1, 1.5)
        if np.linalg.norm(places - new, axis=1).min() >= gap:
            places = np.vstack([places, new])
    return places


def gaussians(rng: np.random.Generator, count: int, width: int, gap: float) -> Labelled:
    """Blobs of unequal sizes and spreads."""
    size = rng.choice([60, 150, 300])
    return stacked([
        rng.normal(centre, rng.uniform(0.7, 1.1), (int(size * rng.uniform(0.4, 1.6)), width))
        for centre in centres(rng, count, width, gap)
    ])  # fmt: skip


def patches(rng: np.random.Generator, n: int, thinnest: float, noise: float) -> Labelled:
    """Filled shapes with sharp edges and narrow gaps. Noise is what falls outside them all."""
    count, X = rng.integers(4, 10), rng.random((20 * n, 2))
    spines = centres(rng, count, 2, 1)
    spines = 0.15 + 0.7 * (spines - spines.min(axis=0)) / np.ptp(spines, axis=0)
    bent = X + 0.05 * np.sin(X[:, ::-1] * rng.uniform(6, 14, 2) + rng.uniform(0, 6, 2))
    away = np.linalg.norm(bent[:, None] - spines, axis=2)
    first, second = np.sort(away, axis=1)[:, :2].T
    gap = rng.uniform(1.8, 3) / n**0.5
    truth = np.where((second - first > gap) & (first < rng.uniform(0.13, 0.2)), away.argmin(1), -1)
    odds = rng.uniform(thinnest, 1, count)[truth] * (truth >= 0)
    odds = (1 - noise) * odds / odds.sum() + noise * (truth < 0) / (truth < 0).sum()
    rows = rng.choice(len(X), n, replace=False, p=odds)
    return X[rows], truth[rows]


def strands(rng: np.random.Generator, size: int, even: bool, blur: float) -> Labelled:
    """Spiral arms, which thin out towards their ends."""
    count, turn = rng.integers(2, 5), rng.uniform(4, 7)
    arms = []
    for arm in range(count):
        angle = 2 + turn * (np.linspace(0, 1, size) if even else rng.random(size)) ** 0.8
        place = angle * np.exp(1j * (angle + 2 * np.pi * arm / count))
        arms.append(rng.normal(np.column_stack([place.real, place.imag]), blur / count))
    return stacked(arms)


def necklace(rng: np.random.Generator, size: int) -> Labelled:
    """Filled discs, some of them joined by a thin trail whose points go with the nearer disc."""
    places = centres(rng, rng.integers(4, 9), 2, 2.5)
    parts = [
        centre + np.column_stack([z.real, z.imag])
        for centre in places
        for n in [int(size * rng.uniform(0.3, 1))]
        for z in [np.sqrt(rng.random(n) * n / size) * np.exp(2j * np.pi * rng.random(n))]
    ]
    for centre in places[:3]:
        other = places[np.linalg.norm(places - centre, axis=1).argsort()[1]]
        parts.append(rng.normal(np.linspace(centre, other, int(1.5 * size**0.5)), 0.04))
    X = np.vstack(parts)
    return X, np.linalg.norm(X[:, None] - places, axis=2).argmin(axis=1)


def topics(rng: np.random.Generator, count: int, width: int) -> Labelled:
    """Short texts, each of some words of its topic and some common ones, as reduced TF-IDF."""
    truth, zipf = np.repeat(np.arange(count), 40), 1 / np.arange(1, 601)
    own = [rng.choice(600, 12, replace=False, p=zipf**0.6 / (zipf**0.6).sum()) for _ in truth[::40]]
    words = np.zeros((len(truth), 600))
    for text, topic in zip(words, truth):
        text[rng.choice(own[topic], rng.integers(2, 6), p=zipf[:12] / zipf[:12].sum())] = 1
        text[rng.choice(600, rng.integers(1, 5), p=zipf / zipf.sum())] = 1
    return reduced(words, width), truth


def reduced(words: np.ndarray, width: int) -> np.ndarray:
    weights = TfidfTransformer().fit_transform(words)
    return TruncatedSVD(width, random_state=0).fit_transform(weights)


def families(seed: int) -> Iterator[tuple[str, np.ndarray, np.ndarray]]:
    """Sets whose sizes, counts and gaps are drawn afresh for each seed."""
    rng = np.random.default_rng([seed, 1])
    for n, thinnest, noise in [(800, 0.8, 0), (3000, 0.4, 0), (2500, 0.6, 0.2), (8000, 0.4, 0.07)]:
        yield f"patches, {n} with {noise:.0%} noise", *patches(rng, n, thinnest, noise)
    yield "many blobs", *gaussians(rng, rng.integers(10, 25), 2, 4.5)
    yield "touching blobs", *gaussians(rng, rng.integers(2, 7), 2, 4)
    yield "blobs in 3 columns", *gaussians(rng, rng.integers(3, 8), 3, 5.5)
    yield "blobs in 12 columns", *gaussians(rng, rng.integers(3, 8), 12, 7)
    for share in (0.05, 0.3):
        blobs = gaussians(rng, rng.integers(3, 9), 2, 9)
        yield f"blobs with {share:.0%} noise", *in_noise(rng, *blobs, share)
    yield "even strands", *strands(rng, rng.integers(70, 200), True, 0.05)
    yield "uneven strands", *strands(rng, rng.integers(200, 500), False, 0.3)
    yield "strands in noise", *in_noise(rng, *strands(rng, 400, False, 0.2), 0.15)
    sizes = [1500, 1500, *[rng.integers(50, 120)] * 4]
    at = centres(rng, 6, 2, 12)
    yield (
        "crowds and hamlets",
        *stacked([rng.normal(c, 0.6 + (k < 200), (k, 2)) for c, k in zip(at, sizes)]),
    )
    X, y = sk.make_moons((300, 100), noise=0.07, random_state=seed)
    yield "a thick moon and a thin one", X, y
    yield "discs on a string", *necklace(rng, rng.integers(150, 500))
    yield "blurred strands", *strands(rng, rng.integers(300, 600), False, 0.8)
    yield "topics", *topics(rng, rng.integers(10, 30), 30)


def structureless(seed: int) -> Iterator[tuple[str, np.ndarray]]:
    rng = np.random.default_rng(seed)
    for shape in [(100, 2), (500, 2), (3000, 2), (500, 1), (1000, 3), (600, 10)]:
        size = " × ".join(map(str, shape))
        yield f"uniform, {size}", rng.random(shape)
        yield f"one Gaussian, {size}", rng.normal(size=shape)
        yield f"skewed, {size}", rng.lognormal(0, rng.uniform(0.5, 1.5), shape)
        yield f"counts, {size}", rng.poisson(rng.uniform(1, 12, shape[1]), shape)
        yield f"ratings, {size}", rng.integers(1, rng.choice([6, 8, 11]), shape)
    for length in (3, 5, 8, 15):
        yield f"a strip, 1 by {length}", rng.random((200, 2)) * [length, 1]
