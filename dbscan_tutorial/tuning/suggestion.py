"""Suggest eps and min_samples: prefer the setting whose clusters last while eps grows."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ..core.english import counted
from ..core.inputs import MetricLike, is_number
from ..core.neighbours import kth_distances
from ..core.problem import Points, Problem
from ..core.progress import meter
from ..fast import solve, warm_up
from .distances import sample_rows
from .lifetimes import STEP, Level, follow
from .strays import eps_leaving, last_to_join
from .sweeps import Sweep, outline, sweep

CHANCE = 1.1  # a life of this many standard deviations is as likely luck as not
CLEAR = 2.4  # and from this many on average, we say that there is structure
TRUSTED = 0.75  # the share of a setting's clusters, by weight, that must be lasting ones
SAMPLE_SIZES = {2: (8000, 30_000), 3: (3500, 20_000), 4: (2400, 5000)}  # by columns; 4 is "more"


class Setting(NamedTuple):
    """One choice of parameters, with what it finds."""

    eps: float
    min_samples: int
    n_clusters: int
    noise_share: float

    def __str__(self) -> str:
        found = f"{counted(self.n_clusters, 'cluster')}, {self.noise_share:.0%} noise"
        return f"eps = {self.eps:.4g}, min_samples = {self.min_samples} ({found})"


@dataclass(frozen=True, repr=False)
class Suggestion:
    """What `suggest` found. Print it for the reasons, or pass it to `plot` to see them.

    Attributes
    ----------
    eps : float
    min_samples : int
    has_structure : bool
        If False, the parameters are only a place to start exploring.
    runners_up : list of Setting
        Other scales at which the data has lasting clusters.
    reasons : list of str
    sweep : Sweep
        The values of eps that were tried with this min_samples.
    """

    eps: float
    min_samples: int
    has_structure: bool
    runners_up: list[Setting]
    reasons: list[str]
    sweep: Sweep
    data: Problem

    def __repr__(self) -> str:
        return "\n".join(self.reasons)


class _Candidate(NamedTuple):
    score: float
    trust: float
    evidence: float
    setting: Setting
    level: Level

    @property
    def groups(self) -> int:
        return int((self.level.share >= 0.02).sum())


def suggest(X: Any, metric: MetricLike = "euclidean", noise: float | None = None) -> Suggestion:
    """Suggest eps and min_samples, with reasons; or say that the data shows no clusters.

    A cluster that chance made merges with its neighbours soon after it forms, as eps grows. A real
    one lasts. Among settings whose clusters mostly last, this takes the one that tells the most
    pairs of points apart. It tries ln(n), and twice and four times that, for min_samples.

    To hunt for outliers, give ``noise``: the share of all the points to leave out, such as 0.01.

    Examples
    --------
    >>> from dbscan_tutorial import datasets, dbscan_fast
    >>> X = datasets.blobs().X
    >>> choice = suggest(X)
    >>> dbscan_fast(X, choice.eps, choice.min_samples).n_clusters
    3
    """
    whole = Points(X, metric)
    data = _sample(whole)
    if len(data) < 6 or not data.distances_from(0).any():
        raise ValueError("suggest needs at least 6 points, and not all in the same place.")
    if noise is not None:
        return _for_outliers(whole, noise)
    if len(data) > 2000:
        warm_up((data.coordinates.shape[1],))
    least = max(round(np.log(len(data))), 2)
    counts = [least] + [k for k in (2 * least, 4 * least) if 8 * k <= len(data)]
    reaches = _k_distances(data, counts)

    runs, candidates = {}, []
    with meter("suggest", len(counts)) as job:
        followed = (follow(data, k, reaches[k], reaches[2 * k]) for k in counts)
        for k, levels in zip(counts, followed):
            scaled = round(k * len(whole) / len(data))  # the same density among all the points
            runs[scaled] = levels
            candidates += [_judge(level, k, scaled) for level in levels]
            job.advance()

    # Among thousands of crumbs, a few last by luck. So much noise calls for stronger evidence.
    plausible = [c for c in candidates if c.setting.noise_share <= 0.5 or c.evidence >= 1.5 * CLEAR]
    trusted = [each for each in plausible if each.trust >= TRUSTED]
    # If nothing lasts, take what comes closest while leaving little noise.
    usual = [each for each in candidates if each.setting.noise_share <= 0.1]
    best = _middle_of_best(trusted) if trusted else max(usual, key=lambda each: each.trust)
    has_structure = best.trust >= TRUSTED and best.evidence >= CLEAR
    others = _runners_up(best, trusted) if has_structure else []
    reasons = _reasons(best, has_structure, others)
    if len(data) < len(whole):
        reasons.append(
            f"This rests on a sample of {len(data):,} points, min_samples scaled to match."
        )
    eps, min_samples, *_ = best.setting
    levels = runs[min_samples]
    found, noise, largest = np.transpose([level.outline for level in levels])[:, None]
    radii = np.array([level.eps for level in levels])
    tried = Sweep(radii, np.array([min_samples]), found.astype(int), noise, largest)
    return Suggestion(
        eps, min_samples, has_structure, others, reasons, tried, Problem(whole, eps, min_samples)
    )


def _for_outliers(whole: Points, noise: float) -> Suggestion:
    if not is_number(noise) or not 0 <= noise < 1:
        raise ValueError(f"noise is a share of the points, such as 0.01 for 1%, not {noise!r}.")
    n, count = len(whole), round(noise * len(whole))
    width = whole.X.shape[1] if whole.formula else 0
    k = max(min(max(2 * width, round(np.log(n))), 20, n // 4), 2)
    eps = eps_leaving(last_to_join(whole, k, count), count)
    result = solve(data := Problem(whole, eps, k))
    reasons = [
        f"Try {Setting(eps, k, *outline(result)[:2])}.",
        f"It leaves out {result.is_noise.sum():,} of the {n:,} points, the farthest from a crowd.",
    ]
    tried = sweep(whole, eps * np.geomspace(0.5, 2, 9), k)
    return Suggestion(eps, k, True, [], reasons, tried, data)


def _sample(whole: Points) -> Points:
    """Take as many points as can be clustered a hundred times over in a few seconds."""
    if whole.formula:
        least, most = SAMPLE_SIZES[min(max(whole.coordinates.shape[1], 2), 4)]
        most = max(least, min(len(whole) // 10, most))
        return whole.take(sample_rows(whole, most))
    rows = sample_rows(whole, 1000)
    return Points(whole.between(rows[:, None], rows), "precomputed")


def _k_distances(points: Points, counts: list[int]) -> dict[int, np.ndarray]:
    """Give the k-distances at each count and its double, from one search."""
    ks = [*counts, 2 * counts[-1]]
    reaches = dict(zip(ks, kth_distances(points, ks)))
    for k, reach in reaches.items():
        if not reach.any():  # only heaps of duplicates: start well inside the gaps between heaps
            gaps = points.distances_from(0)
            reaches[k] = np.full(len(points), gaps[gaps > 0].min() / 20)
    return reaches


def _judge(level: Level, k: int, min_samples: int) -> _Candidate:
    # A count of k is uncertain by a share of 1 / sqrt(k), and density falls as eps ** dimension.
    # So this is the fall in density that each cluster outlasts, in standard deviations.
    rate = level.dimension * k**0.5
    life = np.nan_to_num(np.log(level.ends / level.born) * rate + STEP * k**0.5)
    # A curve needs more, since one chance gap cuts it, where a sheet needs a whole line of them.
    chance = CHANCE / np.minimum(level.dimension / 2, 1)
    lasting = 1 - 1 / (1 + (life / chance) ** 4)
    pairs = level.share * (1 - level.share)  # the pairs of points that a cluster tells apart
    score, at_most = (lasting * pairs).sum(), pairs[~np.isnan(level.ends)].sum() or np.inf
    evidence = (np.minimum(life, 2 * CLEAR) * pairs).sum() / at_most
    trust = score / at_most if len(pairs) > 1 else 0
    setting = Setting(level.eps, min_samples, *level.outline[:2])
    return _Candidate(score, trust, evidence, setting, level)


def _middle_of_best(candidates: list[_Candidate]) -> _Candidate:
    """Take the middle of the settings that tie for first, not one on the brink of a merge."""
    top = max(candidates, key=lambda each: each.score)
    alike = [each for each in candidates if each.setting[1:3] == top.setting[1:3]]
    tied = [each for each in alike if each.score >= 0.995 * top.score]
    return tied[len(tied) // 2]


def _runners_up(best: _Candidate, trusted: list[_Candidate]) -> list[Setting]:
    """Find other numbers of sizeable clusters that hold over a wide range of eps."""
    plateaus: dict[int, list[_Candidate]] = {}
    for each in trusted:
        is_as_complete = each.setting.noise_share <= best.setting.noise_share + 0.05
        if is_as_complete and each.setting.min_samples == best.setting.min_samples:
            plateaus.setdefault(each.groups, []).append(each)
    others = [
        _middle_of_best(run)
        for groups, run in sorted(plateaus.items(), reverse=True)
        if groups not in (0, 1, best.groups) and run[-1].setting.eps > 1.5 * run[0].setting.eps
    ]
    return [each.setting for each in others[:2]]


def _reasons(best: _Candidate, has_structure: bool, others: list[Setting]) -> list[str]:
    if not has_structure:
        return [
            "No clear structure: no clusters last much longer than chance allows.",
            f"The nearest to it is {best.setting}. Judge that by eye.",
        ]
    level = best.level
    large = level.share >= 0.1 * np.sort(level.share)[-2]
    growth, merge = np.nanmedian((level.ends / level.born)[large]), np.nanmin(level.ends[large])
    brink = "A slightly larger eps merges two of them."
    return [
        f"Try {best.setting}.",
        f"A typical cluster here lasts while eps grows {growth:.1f}-fold, more than by chance. "
        + (f"They stay apart up to eps = {merge:.4g} at least." if merge > level.eps else brink),
        "No other setting tried sorts the points so fully into lasting clusters.",
        *(f"There is also structure at {other}." for other in others),
    ]
