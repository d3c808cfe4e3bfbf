"""Follow every cluster as eps grows, to see how long it lasts."""

from dataclasses import dataclass

import numpy as np

from ..core.problem import Points, Problem
from ..fast import solve
from .sweeps import outline, sizes

STEP = 0.1  # between settings, a neighbourhood's volume grows by about this share
RIVAL = 0.1  # a cluster ends when others make up this share of what it merges into


@dataclass
class Level:
    """The clusters at one eps. Each array has an entry for each cluster."""

    eps: float
    outline: tuple[int, float, float]
    share: np.ndarray  # of all the points
    dimension: np.ndarray  # 1 along a curve, 2 across a sheet, and so on
    born: np.ndarray  # the eps at which half of it first held together
    ends: np.ndarray  # the last eps before it merges with a rival; NaN if it never meets one


def follow(data: Points, k: int, reach: np.ndarray, double_reach: np.ndarray) -> list[Level]:
    """Raise eps from where the first points turn core until one cluster holds nearly all.

    ``reach`` and ``double_reach`` are the k-distances at min_samples and at twice that.
    """
    spread = reach > 0
    # In d dimensions, twice the neighbours need 2 ** (1 / d) times the radius.
    widening = np.full(len(data), 0.5)
    widening[spread] = np.log(double_reach[spread] / reach[spread]) / np.log((2 * k - 1) / (k - 1))
    step = STEP * np.clip(widening.mean(), 0.1, 1)
    # Half a step off a k-distance, so that no distance of gridded data lands on the rim.
    eps, idle = float(np.quantile(reach[spread], 0.02, method="lower") * np.exp(step / 2)), 0

    levels: list[Level] = []
    heirs: list[np.ndarray] = []  # for each level, the cluster that each one is part of next
    history, before = np.empty((0, 0)), None  # the size of each cluster's largest piece, by level
    while not levels or levels[-1].outline[2] < 0.99:
        result = solve(Problem(data, eps, k))
        counts = sizes(result)
        grown = np.zeros((len(counts), len(levels) + 1))
        grown[:, -1] = counts
        if before is not None:
            heirs.append(np.zeros(len(history), dtype=int))
            heirs[-1][before.labels[before.is_core]] = result.labels[before.is_core]
            np.maximum.at(grown[:, :-1], heirs[-1], history)
            # Stride over a stretch where little happens: it makes every life long anyway.
            idle = idle + 1 if np.allclose(outline(result), levels[-1].outline, 0, 0.003) else 0
        radii = np.array([*(level.eps for level in levels), eps])
        born = radii[(2 * grown >= counts[:, None]).argmax(axis=1)]
        dimension = counts / np.bincount(result.labels + 1, widening)[1:].clip(1e-9)
        ends = np.full(len(counts), np.nan)
        levels.append(Level(eps, outline(result), counts / len(data), dimension, born, ends))
        history, before, eps = grown, result, eps * np.exp(min(step * 1.5 ** max(idle - 3, 0), 2))

    for level, after, heir in reversed(list(zip(levels, levels[1:], heirs))):
        merged = np.bincount(heir, level.share)[heir]
        level.ends = np.where(level.share >= (1 - RIVAL) * merged, after.ends[heir], level.eps)
    return levels
