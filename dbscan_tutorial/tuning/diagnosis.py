"""Warning signs in a result, in plain words, each with the next thing to try."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from ..core.clustering import Clustering, as_clustering
from ..core.english import percent
from ..core.measures import Measure
from ..core.metrics import EARTH_RADIUS_KM
from ..core.neighbours import FEW
from ..core.problem import Points, Problem
from .columns import Finding, column_signs, only_repeats, some_rows
from .hierarchy import Neighbours
from .lifetimes import CHANCE, RIVAL, Lives, evidence_of
from .suggestion import OUTLIERS, counts_to_try
from .sweeps import outline, sizes

MOSTLY = 0.6  # twice the most noise that the rule of thumb expects
UNEQUAL = 5  # from this ratio of spacings, tight groups merge before a loose one forms


@dataclass(frozen=True, repr=False)
class Diagnosis:
    """What `diagnose` found: ``findings`` maps each sign to its explanation, causes first."""

    findings: dict[str, str]

    @property
    def ok(self) -> bool:
        return not self.findings

    def __repr__(self) -> str:
        return "\n".join(self.findings.values()) or "No warning signs."


def diagnose(result: Clustering) -> Diagnosis:
    """Look for the usual reasons that a result is useless.

    The signs in the input are "id", "gaps", "wild", "degrees", "scale", "skew", "units" and "ties".
    Those in the clusters are "codes", "repeats", "noise", "giant", "crumbs" and "density".

    Examples
    --------
    >>> from dbscan_tutorial import datasets, dbscan_queue
    >>> X = datasets.moons().X
    >>> diagnose(dbscan_queue(X, 0.2, 5))
    No warning signs.
    >>> list(diagnose(dbscan_queue(X, 0.02, 5)).findings)
    ['noise']
    """
    result = as_clustering(result, "diagnose")
    data, found = result.data, []
    if len(data) >= 5:  # fewer say nothing about their columns
        found += [*column_signs(data), *_units(result), *_ties(data), only_repeats(result, True)]
    if len(data):
        found.append(_shares(result) or _density(result))
    return Diagnosis(dict(filter(None, found)))


class _Glance(NamedTuple):
    """What a small sample shows of the data at every eps."""

    rows: np.ndarray
    reach: np.ndarray
    has_structure: bool
    lasting: np.ndarray  # some rows from the thick of each large cluster that lasts, at any eps


_GLANCES: WeakKeyDictionary[Measure, _Glance | None] = WeakKeyDictionary()  # sliders ask often


def _glance(data: Points) -> _Glance | None:
    if data.measure not in _GLANCES:
        _GLANCES[data.measure] = _look(data)
    return _GLANCES[data.measure]


def _look(data: Points) -> _Glance | None:
    rows = some_rows(len(data), FEW // 2 if callable(data.metric) else FEW)
    if len(rows) < 30 or not data.between(rows[0], rows).any():
        return None
    neighbours = Neighbours(data, rows)
    judged = [Lives(neighbours.tree(k)) for k in counts_to_try(len(rows))[:2]]
    has_structure = evidence_of(judged, neighbours) >= 1
    tree, surplus = judged[0].tree, judged[0].surplus
    lasts = ((tree.sizes >= max(0.08 * len(rows), 20)) & (surplus >= CHANCE)).any(axis=1)
    thick = neighbours.near[np.isin(neighbours.rows, tree.peak[lasts]), :12]
    return _Glance(neighbours.rows, neighbours.reach(5), has_structure, neighbours.rows[thick])


def _units(result: Clustering) -> Iterator[Finding]:
    """Would eps suit the k-distances far better if it were read as radians or metres?"""
    data, noise = result.data, result.is_noise.mean()
    is_large = data.eps >= (1 if result.n_clusters == 1 else 50)
    if data.metric != "great_circle" or not (data.eps < 1 if noise > MOSTLY else is_large):
        return
    among = some_rows(len(data), 20_000)
    k = min(max(data.min_samples * len(among) // len(data), 2), len(among))
    reach = np.partition(data.between(among[:: len(among) // 24 + 1, None], among), k - 1)[:, k - 1]
    low, middle, high = np.percentile(reach, [10, 50, 90])
    if 30 * data.eps < middle and low / 3 <= EARTH_RADIUS_KM * data.eps <= 30 * high:
        unit, meant = "radians, as scikit-learn's haversine takes", EARTH_RADIUS_KM * data.eps
    elif data.eps > 100 * middle > 0 and (data.eps > 20_000 or data.eps / 1000 >= low / 3):
        unit, meant = "metres", data.eps / 1000
    else:
        return
    yield "units", (
        f"Under great_circle, eps is in kilometres, and {data.eps:g} km is far from the spacing of "
        f"these places. If you meant {unit}, use eps = {meant:.3g}."
    )  # fmt: skip


def _ties(data: Problem) -> Iterator[Finding]:
    if not data.formula:
        return
    values = data.X[:2000, 0]
    if len(np.unique(values)) > 0.9 * len(values) and data.X.shape[1] > 1:
        return  # only values that repeat, as on a grid, put many points on the rim
    rows = np.unique(np.linspace(0, len(data) - 1, 24).astype(int))
    dust = 1e-9 * data.eps + 4 * np.spacing(abs(data.coordinates[rows]).max())
    misses = (abs(data.distances_from(p) - data.eps) for p in rows)
    if sum(((miss > 0) & (miss <= dust)).any() for miss in misses) >= 4:  # an exact tie is safe
        yield "ties", (
            "Many distances equal eps to within rounding, so the last digit decides who is a "
            f"neighbour. Move eps off the data's grid, to {1.01 * data.eps:.4g} for example."
        )  # fmt: skip


def _shares(result: Clustering) -> Finding | None:
    count, noise, largest = outline(result)
    if result.data.min_samples > len(result.labels) and noise == 1:
        return "noise", "Everything is noise: min_samples is more than all the points. Lower it."
    if count and result.data.min_samples == 2 and result.data.metric == "cosine" and noise > MOSTLY:
        return None  # a hunt for near-duplicates, in which most rows rightly have no twin
    if noise > MOSTLY:
        return "noise", (
            f"{percent(noise)} of the points are noise: few discs hold min_samples points. Raise "
            "eps towards the bend of the k-distance curve, or lower min_samples."
        )  # fmt: skip
    if count >= 10 and _is_shattered(result):
        return "crumbs", (
            f"The {count:,} clusters are mostly crumbs that nearly touch, as pieces of larger "
            "groups or chance clumps do. Raise eps, or min_samples."
        )  # fmt: skip
    if largest <= 0.7 * (1 - noise) or len(result.labels) < 5:
        return None
    holds, glance = f"One cluster holds {percent(largest)} of the points", _glance(result.data)
    several = "lower eps, or raise min_samples to cut thin bridges"
    others = np.sort(sizes(result))[:-1]
    are_small = others.max(initial=0) < RIVAL * largest * len(result.labels)
    if count > 2 and are_small and np.median(others) < 3 * result.data.min_samples:
        advice = f"For larger ones, {several}." if glance and glance.has_structure else OUTLIERS
        return "crumbs", f"{holds}, and the other {count - 1:,} are crumbs. {advice}"
    if largest <= 0.7 or largest <= 0.95 * (1 - noise):
        return None
    if glance and glance.has_structure:
        if (result.labels[glance.lasting[:, 0]] != sizes(result).argmax()).any():
            return None  # what stands apart from it is noise, or a cluster already
        return "giant", f"{holds}, yet there seem to be several groups. To part them, {several}."
    if not 0 < noise <= 0.15:  # one crowd and a few strays is just what a hunt for outliers wants
        return (
            "giant",
            f"{holds}. If you expect several, {several}. There may be just one. {OUTLIERS}",
        )
    return None


def _is_shattered(result: Clustering) -> bool:
    """Is the usual member in a tiny cluster, and close to another? Tiny islands are fine."""
    data, members = result.data, np.flatnonzero(~result.is_noise)
    labels, asked = result.labels[members], some_rows(len(members), 25)
    usual_size = np.median(sizes(result)[labels[asked]])
    if data.metric == "cosine" or usual_size > 4 * max(data.min_samples, 3):
        return False
    gaps = [data.between(members[p], members[labels != labels[p]]).min() for p in asked]
    return bool(np.median(gaps) < 2.5 * data.eps)


def _density(result: Clustering) -> Finding | None:
    if result.is_noise.mean() > MOSTLY or not (glance := _glance(result.data)):
        return None
    remedy = "No one eps may suit them all: see lesson 11, or try HDBSCAN."
    if len(glance.lasting) > 1 and result.is_noise[glance.lasting].all(axis=1).any():
        return "density", f"The noise holds a group of its own, looser than the clusters. {remedy}"
    labels = result.labels[glance.rows]
    large = np.flatnonzero(np.bincount(labels + 1)[1:] >= max(RIVAL * len(labels), 10))
    power = 2 if result.data.metric == "cosine" else 1
    spacing = [np.median(glance.reach[labels == label]) ** (1 / power) for label in large]
    if spacing and max(spacing) >= UNEQUAL * min(spacing) > 0:
        return "density", (
            f"The clusters differ in density: points lie about {max(spacing) / min(spacing):,.0f} "
            f"times as far apart in one as in another, so tight groups may have merged. {remedy}"
        )  # fmt: skip
    return None
