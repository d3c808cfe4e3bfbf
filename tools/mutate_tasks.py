"""What each exercise asks for, written from the lesson's words and not from its check.

A function's mutants are compared with the printed solution on the random arguments given here.
Where many answers are right, a rule says which. Any other answer must equal the printed one.
"""

from collections.abc import Callable
from math import dist, isclose, sqrt
from typing import Any

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score

import dbscan_tutorial as dt
from dbscan_tutorial.exercises.lesson08 import by_coordinates
from tools.mutate_versions import cluster, random_problem

Rng = np.random.Generator

WHOLE_DBSCANS = {"08.1", "08.2", "08.4"}
IN_ANY_ORDER = {"01.1", "02.1", "03.1", "04.1", "04.2", "07.1", "09.2", "10.1", "16.2"}
LETTERED = {"03.1", "04.1", "05.1", "06.1", "09.2", "10.1"}
# How far off an answer may be, as a share of the printed one.
ROUGHLY = {"05.3": 0.03, "13.1": 0.03, "13.2": 0.003, "14.2": 0.006, "15.1": 0.01}


def _graph(rng: Rng) -> tuple[int, list[list[int]], np.ndarray, int]:
    """Give a core point, the neighbourhoods, the core mask and min_samples."""
    X, eps, min_samples = random_problem(rng)
    table = [np.flatnonzero(row <= eps).tolist() for row in cdist(X, X)]
    is_core = np.array([len(row) >= min_samples for row in table])
    if not is_core.any():
        return _graph(rng)
    return int(rng.choice(np.flatnonzero(is_core))), table, is_core, min_samples


def _one_row(rng: Rng) -> tuple[Any, ...]:
    X, eps, _ = random_problem(rng)
    return X, int(rng.integers(len(X))), eps


def _path(rng: Rng) -> tuple[Any, ...]:
    _, table, is_core, _ = _graph(rng)
    rows = [int(rng.integers(len(table)))]
    for _ in range(rng.integers(1, 9)):
        rows.append(int(rng.choice(table[rows[-1]] if rng.random() < 0.9 else len(table))))
    return rows, table, is_core.tolist()


def _masks(rng: Rng) -> tuple[Any, ...]:
    X, eps, min_samples = random_problem(rng)
    return (adjacent := cdist(X, X) <= eps), adjacent.sum(axis=1) >= min_samples


def _shares(rng: Rng) -> tuple[Any, ...]:
    X = rng.normal(size=(rng.integers(10, 50), rng.integers(1, 5)))
    return X, int(rng.integers(2, 9)), int(rng.integers(1, len(X) + 1))


def _pair(rng: Rng) -> tuple[Any, ...]:
    return tuple(rng.uniform(-3, 3, (2, rng.integers(1, 7))))


def _newcomer(rng: Rng) -> tuple[Any, ...]:
    X, eps, _ = random_problem(rng)
    return X[0] + rng.integers(-2, 3, X.shape[1]), X, rng.integers(0, 9, len(X)), eps


def _with_gaps(rng: Rng) -> tuple[Any, ...]:
    X, eps, min_samples = random_problem(rng)
    X[1:][rng.random(X[1:].shape) < 0.1] = np.nan
    return X, eps, min_samples


def _labels(rng: Rng) -> np.ndarray:
    return cluster(*random_problem(rng)).labels_


ARGUMENTS: dict[str, Callable[[Rng], tuple[Any, ...]]] = {
    "02.1": _one_row,
    "02.2": random_problem,
    "02.3": random_problem,
    "03.2": _path,
    "04.2": lambda rng: (*(graph := _graph(rng))[:2], graph[3]),
    "05.2": _masks,
    "06.3": lambda rng: _graph(rng)[:3],
    "09.3": _shares,
    "10.2": _pair,
    "10.3": _pair,
    "11.3": _newcomer,
    "12.1": lambda rng: (*_pair(rng), rng.uniform(0, 5)),
    "13.3": _with_gaps,
    "15.2": lambda rng: (labels := _labels(rng), rng.uniform(0, 99, len(labels))),
    "16.2": lambda rng: (_labels(rng),),
}


def _finds(X: Any, eps: float, min_samples: int, clusters: int, most_noise: int = 0) -> bool:
    labels = cluster(X, eps, min_samples).labels_
    return labels.max() + 1 == clusters and (labels < 0).sum() <= most_noise


def _fools_k_means(points: Any) -> bool:
    theirs = KMeans(2, n_init=10, random_state=1).fit_predict(points)
    differ = adjusted_rand_score(theirs, cluster(points, 1.5, 3).labels_) < 1
    return len(points) <= 100 and _finds(points, 1.5, 3, 2) and differ


def _shares_a_point(xs: Any) -> bool:
    fit = cluster(xs, 2, 4)
    cores = fit.core_sample_indices_
    return any(len({fit.labels_[c] for c in cores if abs(xs[c] - x) <= 2}) > 1 for x in xs)


def _rescues_four(xs: Any) -> bool:
    fit = cluster(xs, 1, 3)
    opener = {fit.labels_[c]: c for c in fit.core_sample_indices_[::-1]}
    return len(xs) == 6 and sum(p < opener.get(k, 0) for p, k in enumerate(fit.labels_)) == 4


def _has_a_tiny_cluster(points: Any) -> bool:
    labels = cluster(points, 1, 4).labels_
    return bool((np.bincount(labels[labels >= 0]) <= 2).any())


def _finds_the_face(setting: Any) -> bool:
    face = dt.datasets.smiley(seed=1)
    labels = cluster(250 * face.X, *setting).labels_
    return labels.max() == 3 and adjusted_rand_score(face.truth, labels) > 0.9


def _defeats_every_eps(numbers: Any) -> bool:
    xs = sorted(numbers)
    gaps = cdist(np.c_[xs], np.c_[xs]) + np.diag([np.inf] * 6)
    is_clear = all((gaps[p] <= gaps[p, p ^ 1]).sum() == 1 for p in range(6))
    found = (cluster(xs, eps, 2).labels_.tolist() for eps in np.diff(xs))
    return len(set(xs)) == 6 and is_clear and [0, 0, 1, 1, 2, 2] not in found


def _joins_f_and_h(point: Any) -> bool:
    labels = cluster(np.vstack([dt.datasets.letters().X, point]), 3, 4).labels_
    return labels[5] == labels[7]


def _tires_the_grid(points: Any) -> bool:
    cells = [(x * sqrt(2) // 1, y * sqrt(2) // 1) for x, y in points]
    a, b = sorted(set(cells))
    first, second = ([p for p, cell in zip(points, cells) if cell == each] for each in (a, b))
    in_reach = max(abs(a[0] - b[0]), abs(a[1] - b[1])) <= 2
    apart = all(dist(p, q) > 1 for p in first for q in second)
    return len(first) == len(second) == 3 and in_reach and apart


SQUARES = [[x, y] for x in (0, 1, 5, 6) for y in (0, 1)]
RULES: dict[str, Callable[[Any], Any]] = {
    "00.1": lambda point: (
        point not in SQUARES and cluster([*SQUARES, point], 1.5, 3).labels_[-1] >= 0
    ),
    "01.2": lambda min_samples: _finds(dt.datasets.moons().X, 0.3, min_samples, 2, 10),
    "01.3": _fools_k_means,
    "03.3": _shares_a_point,
    "04.3": _rescues_four,
    "07.3": _has_a_tiny_cluster,
    "08.3": lambda X: by_coordinates(np.c_[X], 1.5, 3) != cluster(X, 1.5, 3).labels_.tolist(),
    "09.4": _finds_the_face,
    "10.4": lambda X: _finds(X, 1.5, 2, 1) and _finds(np.array(X) * [1, 10], 1.5, 2, 2),
    "11.1": _defeats_every_eps,
    "11.2": _joins_f_and_h,
    "12.3": _tires_the_grid,
}


def agree(name: str, a: Any, b: Any) -> bool:
    """Say whether two answers to an exercise, or two results of its function, mean the same."""
    if isinstance(b, dict):
        return bool(a == b)
    if isinstance(b, str) and name not in LETTERED:
        return a == b
    if isinstance(b, str):
        a, b = ([letter for letter in text.upper() if letter != " "] for text in (a, b))
        return a == b if name == "06.1" else sorted(a) == sorted(b)
    if not np.iterable(b):
        return isclose(np.asarray(a).item(), b, rel_tol=ROUGHLY.get(name, 1e-9), abs_tol=1e-9)
    if name in IN_ANY_ORDER and not isinstance(b, tuple):
        a, b = sorted(a), sorted(b)
    return len(a) == len(b) and all(agree(name, x, y) for x, y in zip(a, b))
