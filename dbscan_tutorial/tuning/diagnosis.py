"""Warning signs in a result, in plain words, each with the next thing to try."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..core.clustering import Clustering, as_clustering
from ..core.places import find_latitude_longitude
from ..core.problem import Problem
from .sweeps import outline

_ID = re.compile(r"(?<![a-z])(id|index|row|no|nr|unnamed)(?![a-z])", re.IGNORECASE)
Finding = tuple[str, str]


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

    The signs are "id", "degrees", "scale", "ties", "noise" and "giant".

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
    if len(result.labels) < 5:
        return Diagnosis({})
    return Diagnosis(dict([*_columns(result.data), *_ties(result.data), *_shares(result)]))


def _columns(data: Problem) -> Iterator[Finding]:
    if data.metric not in ("euclidean", "manhattan", "chebyshev") or data.X.shape[1] < 2:
        return
    names = data.column_names or [""] * data.X.shape[1]
    called = [f"column {repr(name) if name else place}" for place, name in enumerate(names)]
    sample = data.X[:: len(data) // 1000 + 1]
    is_whole = (sample % 1 == 0).all(axis=0)
    suspects = [at for at, name in enumerate(names) if is_whole[at] or _ID.search(name)]
    if ids := [called[at] for at in suspects if _numbers_the_rows(data.X[:, at], names[at])]:
        advice = "It measures nothing, yet counts in every distance. Leave it out."
        yield "id", f"{ids[0][0].upper()}{ids[0][1:]} looks like an id or a row number. {advice}"

    found = find_latitude_longitude(names)
    if found and (abs(sample[:, found]) <= (90, 360)).all():
        yield "degrees", (
            f"Latitude and longitude ({called[found[0]]}, {called[found[1]]}) are treated as flat, "
            "but a degree east shrinks towards the poles, and the date line cuts clusters in two. "
            'Use metric="great_circle", with eps in kilometres.'
        )  # fmt: skip
        return

    spread = sample.std(axis=0)
    widest, second = np.argsort(-spread)[:2]
    ratio = spread[widest] / (spread[second] or np.inf)
    if not ids and (ratio > 20 or (ratio > 5 and data.eps > 3 * spread[second])):
        yield "scale", (
            f"Distances are mostly {called[widest]}: it spreads {ratio:,.0f} times as far as any "
            "other column. Unless the columns share a unit, standardise them and choose eps again."
        )  # fmt: skip


def _numbers_the_rows(values: np.ndarray, name: str) -> bool:
    gaps = np.diff(np.sort(values[:1000]))
    if len(values) < 10 or not gaps.all():
        return False
    if (values[:1000] % 1).any():  # a standardised id still moves in whole steps
        return np.allclose(gaps / gaps.min(), (gaps / gaps.min()).round(), rtol=0, atol=1e-4)
    return bool(_ID.search(name) or np.ptp(values) < 1.2 * len(values))


def _ties(data: Problem) -> Iterator[Finding]:
    values = data.X[:2000, 0]
    if not data.formula or len(np.unique(values)) > 0.9 * len(values) and data.X.shape[1] > 1:
        return  # only values that repeat, as on a grid, put many points on the rim
    rows = np.unique(np.linspace(0, len(data) - 1, 24).astype(int))
    dust = 1e-9 * data.eps + 4 * np.spacing(abs(data.coordinates[rows]).max())
    tied = sum((abs(data.distances_from(p) - data.eps) <= dust).any() for p in rows)
    if tied >= 4:
        yield "ties", (
            "Many distances equal eps to within rounding, so the last digit decides who is a "
            f"neighbour. Move eps off the data's grid, to {1.01 * data.eps:.4g} for example."
        )  # fmt: skip


def _shares(result: Clustering) -> Iterator[Finding]:
    _, noise, largest = outline(result)
    if result.data.min_samples > len(result.labels) and noise == 1:
        yield "noise", "Everything is noise: min_samples is more than all the points. Lower it."
    elif noise > 0.6:
        yield "noise", (
            f"{noise:.0%} of the points are noise: few discs hold min_samples points. Raise eps "
            "towards the bend of the k-distance curve, or lower min_samples."
        )  # fmt: skip
    elif largest > 0.7 and largest > 0.95 * (1 - noise):
        yield "giant", (
            f"One cluster holds {largest:.0%} of the points. If you expect several, lower eps, or "
            "raise min_samples to cut thin bridges. If it only crumbles, there may be just one."
        )  # fmt: skip
