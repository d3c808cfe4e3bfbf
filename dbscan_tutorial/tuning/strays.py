"""Find the eps that leaves a given share of the points as noise."""

import numpy as np

from ..core.neighbours import Scan, distinct, search
from ..core.problem import Points, Problem
from ..fast import solve
from .columns import some_rows
from .hierarchy import finest_eps

PROBES = 2000  # rows that show roughly where the answer lies, so that the crowd can be skipped


def last_to_join(points: Points, k: int, count: int) -> np.ndarray:
    """Give the eps at which points stop being noise, largest first, for over ``count`` of them."""
    finder, n = search(points), len(points)
    rows = np.arange(n)
    if n > 4 * PROBES:
        probes = _joining(finder, some_rows(n, PROBES), k)
        # Aim well below the answer. One run then names the only rows that need a close look.
        guess = np.quantile(probes, max(0.99 - 2 * count / n, 0), method="lower")
        if 0 < (guess := max(guess, probes[probes > 0].min(initial=probes.max()))) < np.inf:
            noise = np.flatnonzero(
                solve(Problem(points, max(guess, finest_eps(points)), k)).is_noise
            )
            rows = noise if len(noise) > count else rows
    return -np.sort(-_joining(finder, rows, k))


def _joining(finder: Scan, rows: np.ndarray, k: int) -> np.ndarray:
    """A point joins a cluster once it is within eps of a core point, which may be itself."""
    rows, places = distinct(finder.points, rows)
    near, distances = finder.nearest(rows, k)  # until it is core, it has no other neighbours
    reach = np.full(len(finder.points), np.nan)
    reach[rows] = distances[:, -1]
    others = np.setdiff1d(near, rows)
    picked, stand_ins = distinct(finder.points, others)
    reach[others] = finder.nearest(picked, k, [k - 1])[1][stand_ins, 0]
    return np.maximum(distances, reach[near]).min(axis=1)[places]


def eps_leaving(joining: np.ndarray, count: int) -> float:
    """Pick a short number for eps, that leaves as nearly ``count`` points out as ties allow."""
    steps = np.unique(np.append(joining[joining < np.inf], 0))
    left = len(joining) - np.searchsorted(joining[::-1], steps, "right")
    at = len(steps) - 1 - int(abs(left - count)[::-1].argmin())
    low = steps[at]
    high = steps[at + 1] if at + 1 < len(steps) else 1.1 * low or 1
    shortened = (float(f"{(low + high) / 2:.{digits}g}") for digits in range(3, 18))
    return next((eps for eps in shortened if low < eps < high), float(low))
