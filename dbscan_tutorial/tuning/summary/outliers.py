"""How far each noise point is from a crowd, and in which column it differs most."""

import numpy as np
import pandas as pd

from ...core.clustering import NOISE, Clustering
from ...core.neighbours import distinct, kth_distances, search
from .originals import Originals


def rank_noise(result: Clustering, table: Originals) -> pd.DataFrame:
    """Describe the noise, loneliest first. The index is each point's position."""
    data, noise, cores = (
        result.data,
        np.flatnonzero(result.is_noise),
        np.flatnonzero(result.is_core),
    )
    nearest, distance = noise, np.zeros(len(noise))
    if len(noise) and len(cores):
        asking, places = distinct(data, noise)
        found = search(data, distinct(data, cores)[0]).nearest(asking, 1)
        nearest, distance = (each[places, 0] for each in found)
    elif len(noise):  # with no crowd anywhere, any company will do
        distance = kth_distances(data, [2])[0]
    cluster = np.where(np.isfinite(distance), result.labels[nearest], NOISE)  # a graph may not say
    about = pd.DataFrame({"distance": distance, "nearest cluster": cluster}, noise)

    # What made a point noise is the columns as they were clustered, if they have names to tell.
    has_columns = not (data.is_matrix or data.is_sparse or data.metric == "great_circle")
    if has_columns and (data.column_names or table.numbers):
        columns = dict(zip(data.column_names or (), data.coordinates.T)) or table.numbers
        gaps = np.array([_gaps(result, column, noise, nearest) for column in columns.values()])
        worst = abs(gaps).argmax(axis=0)
        gap = gaps[worst, np.arange(len(noise))]
        about["unusual in"] = np.array([*columns, ""], object)[np.where(gap, worst, -1)]
        about["which way"] = np.array(["", "high", "low"], object)[np.sign(gap).astype(int)]
    return about.iloc[np.argsort(-distance, kind="stable")]


def _gaps(
    result: Clustering, values: np.ndarray, noise: np.ndarray, nearest: np.ndarray
) -> np.ndarray:
    """Measure from each outlier's nearest crowd, in standard deviations of the crowds."""
    has_crowd = result.n_clusters > 0
    usual = pd.Series(values[~result.is_noise] if has_crowd else values)
    gaps = values[noise] - (values[nearest] if has_crowd else usual.median())
    return np.nan_to_num(gaps / max(usual.std(ddof=0), 1e-150))
