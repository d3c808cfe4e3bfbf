"""How far each noise point is from a crowd, and in which column it differs most."""

import numpy as np
import pandas as pd

from ...core.clustering import NOISE, Clustering
from ...core.neighbours import MOST_FOR_TREE, distinct, search
from ...core.problem import Points
from ...fast import can_compile
from .originals import Originals
from .profiles import Profiles

MANY = 50_000  # with less noise, scipy is done before the compiler would be
UNUSUAL = 2  # standard deviations, for a column that may have played no part in the distance


def rank_noise(result: Clustering, table: Originals, found: Profiles) -> pd.DataFrame:
    """Describe the noise, loneliest first. The index is each point's position."""
    data, noise = result.data, np.flatnonzero(result.is_noise)
    # With no crowd anywhere, any company will do.
    nearest = _nearest(data, noise, np.flatnonzero(result.is_core) if result.n_clusters else noise)
    distance = np.where(nearest == noise, np.inf, data.between(noise, nearest))
    # A graph may not say what is nearest, and a text may share no word with any cluster.
    is_known = distance < (1 - 1e-9 if data.is_sparse and data.metric == "cosine" else np.inf)
    cluster = np.where(is_known, result.labels[nearest], NOISE)
    about = pd.DataFrame({"distance": distance, "nearest cluster": cluster}, noise)

    names, gaps = _gaps(data, table, found, noise, nearest)
    if names:
        worst = abs(gaps).argmax(axis=0)
        gap = gaps[worst, np.arange(len(noise))] * np.array(list(map(bool, names)))[worst]
        about["unusual in"] = np.array([*names, ""], object)[np.where(gap, worst, -1)]
        about["which way"] = np.array(["", "high", "low"], object)[np.sign(gap).astype(int)]
    return about.iloc[np.argsort(-distance, kind="stable")]


def _nearest(data: Points, rows: np.ndarray, among: np.ndarray) -> np.ndarray:
    """Give each row the nearest point of ``among`` that is not itself, if there is one."""
    if not len(rows):
        return rows
    if len(rows) >= MANY and data.formula and data.X.shape[1] <= MOST_FOR_TREE and can_compile():
        from .nearest import nearest_other

        return nearest_other(data, rows, among)
    asking, places = distinct(data, rows)
    if rows is not among:
        return search(data, distinct(data, among)[0]).nearest(asking, 1)[0][places, 0]
    first, last = search(data).nearest(asking, min(len(rows), 2), [0, -1])[0][places].T
    return np.where(first == rows, last, first)


def _gaps(
    data: Points, table: Originals, found: Profiles, noise: np.ndarray, nearest: np.ndarray
) -> tuple[list[str], np.ndarray]:
    """Name some columns, and give a row for each: how far every outlier is above its crowd."""
    if data.is_sparse or data.metric == "great_circle":
        return [], np.empty(0)
    if data.formula and any(table.sources) and found.n_clusters:  # the gaps that made it noise
        gaps = []
        for column, sign in zip(data.coordinates.T, table.signs):
            middles = (np.bincount(found.groups, column) / found.sizes)[found.groups[nearest]]
            gap, offset = (values := column[noise]) - column[nearest], values - middles
            # One core point may lie askew, so a gap counts less if the cluster's middle belies it.
            size = np.clip(offset * np.sign(gap), abs(gap) / 4, abs(gap))
            gaps.append(sign * np.sign(gap) * size)
        return table.sources, np.array(gaps)
    scores, is_usual = [], found.groups < max(found.n_clusters, 1)
    for name in table.measured:
        values, medians = table.numbers[name], found.medians[name][found.groups]
        spread = max(pd.Series((values - medians)[is_usual]).std(ddof=0), 1e-150)
        score = (values[noise] - medians[nearest]) / spread
        scores.append(np.where(abs(score) > UNUSUAL, score, 0))
    return table.measured, np.array(scores)
