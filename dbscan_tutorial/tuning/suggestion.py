"""Suggest eps and min_samples: prefer the setting whose clusters last while eps grows."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from ..core.clustering import Clustering
from ..core.english import counted, percent
from ..core.inputs import MetricLike, is_number
from ..core.problem import Points, Problem
from ..fast import solve
from .columns import only_repeats, some_rows
from .distances import sample_rows
from .hierarchy import ClusterTree, Neighbours, finest_eps
from .lifetimes import CROWD, WHOLE, Cut, Lives, evidence_of
from .strays import eps_leaving, last_to_join
from .sweeps import Sweep, outline, sizes, sweep

# The least and most points in a sample, by columns; 4 is "more". Searching costs more with each.
SAMPLE_SIZES = {2: (8000, 30_000), 3: (5000, 20_000), 4: (2400, 5000)}
Run = Callable[[float], Clustering]
MOST_TO_RERUN = 100_000  # points. With more, checking a plateau by runs would be most of the wait
DOWN = (1, 0.6, 0.3, 0)  # places to try, from the chosen eps down to the foot of its plateau
STRAYS = 0.01  # the share left out of one crowd as it comes together
OUTLIERS = "To hunt for outliers, say what share you expect: suggest(X, noise=0.01)."


class Setting(NamedTuple):
    """One choice of parameters, with what it finds in the whole data."""

    eps: float
    min_samples: int
    n_clusters: int
    noise_share: float

    def __str__(self) -> str:
        is_slight = 0 < self.noise_share < 0.01  # a hunt for outliers cares how slight
        share = f"{100 * self.noise_share:.1g}%" if is_slight else percent(self.noise_share)
        found = f"{counted(self.n_clusters, 'cluster')}, {share} noise"
        return f"eps = {self.eps:.12g}, min_samples = {self.min_samples} ({found})"


@dataclass(frozen=True, repr=False, eq=False)
class Suggestion:
    """What `suggest` found. Print it for the reasons, or pass it to `plot` to see them.

    Attributes
    ----------
    eps : float
    min_samples : int
    has_structure : bool
        Whether there are two or more clusters that outlast chance. If False, the parameters are
        only a place to start exploring. With ``noise``, they serve either way.
    plateau : pair of float, or None
        From the first eps to the second, the main clusters hold together and stay apart. None if
        there is no such range, or above 100,000 points.
    runners_up : list of Setting
        Other scales at which the data has lasting clusters.
    reasons : list of str
    result : Clustering
        The run at this setting, on the whole data.
    sweep : Sweep
        Runs at values of eps round the suggested one, made when first asked for.
    """

    has_structure: bool
    reasons: list[str]
    result: Clustering
    tree: ClusterTree
    plateau: tuple[float, float] | None = None
    runners_up: list[Setting] = field(default_factory=list)
    joining: np.ndarray | None = None  # with ``noise``: the eps that takes in each loneliest point

    @property
    def eps(self) -> float:
        return self.data.eps

    @property
    def min_samples(self) -> int:
        return self.data.min_samples

    @property
    def data(self) -> Problem:
        return self.result.data

    @cached_property
    def sweep(self) -> Sweep:
        low, high = self.plateau or (self.eps, self.eps)
        radii = np.geomspace(low / 4, 2 * high, 40).clip(finest_eps(self.data))
        return sweep(self.data, np.append(radii, self.eps), self.min_samples)

    def __repr__(self) -> str:
        return "\n".join(self.reasons)


def suggest(X: Any, metric: MetricLike = "euclidean", noise: float | None = None) -> Suggestion:
    """Suggest eps and min_samples, with reasons; or say that the data shows no clusters.

    A cluster that chance made merges with its neighbours soon after it forms, as eps grows. A real
    one lasts. This finds the plateau that sorts the points most fully into lasting clusters, and
    takes the eps on it at which the noise changes least. Large data is judged from a sample, but
    every figure quoted is of the whole.

    To hunt for outliers instead, give ``noise``: the share of points to leave out, such as 0.01.

    Examples
    --------
    >>> from dbscan_tutorial import datasets, dbscan_fast
    >>> X = datasets.blobs().X
    >>> choice = suggest(X)
    >>> dbscan_fast(X, choice.eps, choice.min_samples).n_clusters
    3
    >>> choice = suggest(X, noise=0.01)
    >>> int(dbscan_fast(X, choice.eps, choice.min_samples).is_noise.sum())
    3
    """
    if noise is not None and not (is_number(noise) and 0 <= noise < 1):
        raise ValueError(f"noise is a share of the points, such as 0.01 for 1%, not {noise!r}.")
    whole = Points(X, metric)
    if len(whole) < 6 or not (away := whole.distances_from(0)).any():
        raise ValueError("suggest needs at least 6 points, and not all in the same place.")
    rows = _sample(whole)
    if not np.ptp(away[rows].clip(None, 1e300)):  # the sample may hold only copies of one point
        rows = np.union1d(rows, [0, away.argmax()])
    neighbours = Neighbours(whole, rows)
    judged = [Lives(neighbours.tree(k)) for k in counts_to_try(len(rows))]
    best, lives = max(((each.best(), each) for each in judged), key=lambda pair: pair[0].merit)
    evidence = evidence_of(judged, neighbours)
    if noise is not None:
        return _for_outliers(whole, float(noise), bool(evidence >= 1), best.tree)

    heaps = judged[0].tree.sizes[:, 0]  # below the smallest gap, only copies are clusters
    if evidence < 1 and heaps.sum() >= 0.9 * len(rows) and 1 < (heaps > 0).sum() <= 10:
        best = judged[0].cut(0)
    elif evidence < 1:
        misses = [cut for each in judged if (cut := each.near_miss(evidence))]
        if not misses:
            return _one_crowd(whole, judged[0].tree)
        best = max(misses, key=lambda cut: cut.merit)

    run = partial(_run, whole, best.tree)
    is_slow = len(whole) > (len(rows) if callable(whole.metric) else MOST_TO_RERUN)
    result = _settled(best, run, DOWN if not is_slow else (1, 0.3) if evidence >= 1 else (1,))
    if repeats := only_repeats(result):
        reasons = [f"No clear structure. {repeats[1]}", f"They part at {_setting(result)}."]
        return Suggestion(False, reasons, result, best.tree)
    if result.n_clusters < 2 or evidence < 1 and outline(result)[2] > CROWD:
        return _one_crowd(whole, judged[0].tree)
    if evidence < 1:
        doubt = "No clear structure: no clusters last much longer than chance allows."
        reasons = [doubt, f"The nearest to it is {_setting(result)}. Judge that by eye.", OUTLIERS]
        return Suggestion(False, reasons, result, best.tree)
    return _with_structure(result, best, lives, None if is_slow else run)


def _run(whole: Points, tree: ClusterTree, eps: float) -> Clustering:
    """Run on the whole data, asking for the same density as in the tree's sample."""
    return solve(Problem(whole, eps, round(tree.min_samples * len(whole) / tree.n)))


def _with_structure(result: Clustering, best: Cut, lives: Lives, run: Run | None) -> Suggestion:
    main = np.argsort(-sizes(result), kind="stable")[: max(_apart(best, result), 2)]
    they = "They" if len(main) == result.n_clusters else f"The {len(main):,} largest"
    reasons = [f"Try {_setting(result)}."]
    unseen = _unseen(result, best.tree) if result.is_noise.mean() > 0.5 else []
    if run is None:  # the tree alone could name a plateau, but only for the sample
        reasons.append(f"{they} outlast chance, to judge by a sample of {best.tree.n:,} points.")
        return Suggestion(True, reasons + unseen, result, best.tree)
    if plateau := _plateau(result, main, best, run):
        low, high = plateau
        reasons.append(f"{they} outlast chance, and hold from eps = {low:.12g} to {high:.12g}.")
    else:
        reasons.append(f"{they} outlast chance, but a small change of eps splits or merges some.")
    found = (_setting(_settled(cut, run, DOWN)) for cut in lives.others(best))
    by_count = {other.n_clusters: other for other in found}
    others = [other for count, other in by_count.items() if count not in (1, result.n_clusters)]
    reasons += [f"There is also structure at {other}." for other in others]
    return Suggestion(True, reasons + unseen, result, best.tree, plateau, others)


def _one_crowd(whole: Points, tree: ClusterTree) -> Suggestion:
    largest = tree.sizes.max(axis=0)
    eps = tree.eps[np.argmax(largest >= (1 - STRAYS) * largest[-1])]
    result = _run(whole, tree, float(f"{eps:.3g}"))
    crowd = "No clear structure: as far as density can tell, the points form one crowd."
    reasons = [crowd, f"It comes together at {_setting(result)}.", *_unseen(result, tree), OUTLIERS]
    return Suggestion(False, reasons, result, tree)


def _unseen(result: Clustering, tree: ClusterTree) -> list[str]:
    """Say what a thin sample must have missed."""
    if (thinning := len(result.labels) / tree.n) < 2:
        return []
    return [
        f"Groups of under about {round(10 * thinning):,} points are lost in the sample of "
        f"{tree.n:,} that this rests on. To look for them, try plot_k_distances(X, 5)."
    ]


def counts_to_try(n: int) -> list[int]:
    """A small min_samples follows thin curves, and a large one sees through noise.

    Each waits for enough points that its disc is a small part of a cluster.
    """
    return [k for k, least in [(5, 30), (10, 100), (20, 240)] if n >= least] or [2 if n < 12 else 3]


def _sample(whole: Points) -> np.ndarray:
    if whole.is_sparse:
        return some_rows(len(whole), 3000)
    if not whole.formula:
        return sample_rows(whole, 1000 if callable(whole.metric) else 3000)
    least, most = SAMPLE_SIZES[min(max(whole.coordinates.shape[1], 2), 4)]
    return sample_rows(whole, max(least, min(len(whole) // 5, most)))


def _setting(result: Clustering) -> Setting:
    return Setting(result.data.eps, result.data.min_samples, *outline(result)[:2])


def _apart(cut: Cut, result: Clustering) -> int:
    """Count the cut's main clusters that have not merged in a run."""
    labels = result.labels[cut.peaks]
    return len(set(labels[labels >= 0])) + int((labels < 0).sum())


def _settled(cut: Cut, run: Run, parts: tuple[float, ...]) -> Clustering:
    """Run the cut, and come down the plateau if the whole data has a link that the tree lacks."""
    for part in parts:
        eps = cut.low * (cut.eps / cut.low) ** part
        short = float(f"{eps:.3g}")  # so that the number printed is the number used
        result = run(short if cut.low <= short <= cut.high else float(f"{eps:.4g}"))
        if _apart(cut, result) == len(cut.peaks) or cut.low == cut.eps:
            break
    return result


def _plateau(
    result: Clustering, main: np.ndarray, cut: Cut, run: Run
) -> tuple[float, float] | None:
    """Try the plateau's ends on the whole data, and draw in any that does not hold there."""
    eps, counts = result.data.eps, sizes(result)

    def holds(end: float) -> bool:
        other = run(end)
        inner, outer = (other, result) if end < eps else (result, other)
        heir = np.zeros(inner.n_clusters, dtype=int)
        heir[inner.labels[inner.is_core]] = outer.labels[inner.is_core]
        if end > eps:
            return len(set(heir[main])) == len(main)
        largest_piece = np.zeros(len(counts), dtype=int)
        np.maximum.at(largest_piece, heir, sizes(inner))
        return bool((largest_piece >= WHOLE * counts)[main].all())

    def tested(end: float) -> float:
        tries = (float(f"{eps * (end / eps) ** part:.3g}") for part in (0.99, 0.7, 0.3))
        return next((each for each in tries if (each - eps) * (end - eps) > 0 and holds(each)), eps)

    low, high = tested(min(cut.low, eps)), tested(max(cut.high, eps))
    return (low, high) if 1.02 * low < high else None


def _for_outliers(
    whole: Points, noise: float, has_structure: bool, tree: ClusterTree
) -> Suggestion:
    n, count = len(whole), round(noise * len(whole))
    # The rule of thumb, but enough that a few faults which agree do not pass for a crowd.
    width = whole.X.shape[1] if whole.formula else 0
    k = max(min(max(2 * width, round(np.log(n))), 20, n // 4), 2)
    joining = last_to_join(whole, k, count)
    eps = max(eps_leaving(joining, count), finest_eps(whole))
    result = solve(Problem(whole, eps, k))
    left = int(result.is_noise.sum())
    reasons = [f"Try {_setting(result)}.", f"It leaves out {left:,} of the {n:,} points."]
    if left != count:
        reasons[1] += f" No eps leaves exactly {count:,}, since points join a cluster together."
    return Suggestion(has_structure, reasons, result, tree, joining=joining)
