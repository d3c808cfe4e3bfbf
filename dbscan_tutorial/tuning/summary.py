"""The facts behind ``dt.summary``: what each cluster is like, and how lonely each outlier is."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from ..core.clustering import NOISE, Clustering
from ..core.metrics import METRICS
from ..core.neighbours import distinct, kth_distances, search
from ..core.problem import Points
from ..data.reading import Table, free_name
from . import profiles


class Findings:
    """Describes a result from the table that it came from. `plots.summary` shows it.

    Inside, the noise is one more *group*, numbered after the last cluster.
    """

    def __init__(self, result: Clustering, table: Any = None) -> None:
        self.result, data = result, result.data
        self.groups = np.where(result.is_noise, result.n_clusters, result.labels)
        sizes = np.bincount(self.groups)
        numbers = np.arange(len(sizes))
        index = pd.Index(np.where(numbers == result.n_clusters, NOISE, numbers), name="cluster")

        self.rows, self.left_out = _clustered_rows(data, table)
        self.columns = _with_plain_names(self.rows)
        self.has_table = table is not None
        self.place_names = _place_names(data, self.columns)
        clustered = data.column_names or []
        self.roles = profiles.roles(
            self.columns.drop(columns=self.place_names, errors="ignore"),
            clustered or [*self.columns] * (self.columns.shape == data.X.shape),
        )
        self.numbers = {name: profiles.as_floats(self.columns[name]) for name in self.roles.numbers}
        # If the clustered columns cannot be told by name, any measurement may be one of them.
        is_known = bool(clustered) and set(clustered) <= set(self.numbers)
        self.measured = clustered if is_known else self.roles.numbers

        self.is_standardised = _is_standardised([self.numbers[name] for name in self.measured])

        self.outlier_positions, about = self._rank_noise(is_known)
        self.outliers = _beside(self.rows.iloc[self.outlier_positions], about)
        self.about_outliers = pd.DataFrame(about)

        facts: dict[str, Any] = {"size": sizes, "share": sizes / max(len(data), 1)}
        centres, remoteness = _centres(data, self.groups, sizes)
        if self.place_names:
            facts |= self._places(centres, remoteness)
        self.example_positions = _least(np.where(result.is_core, remoteness, np.inf), self.groups)
        self.example_positions[result.n_clusters :] = self.outlier_positions[:1]
        self.examples = self.rows.iloc[self.example_positions].set_axis(index)
        facts["example"] = self.rows.index[self.example_positions].to_flat_index()

        medians = {
            name: profiles.grouped(values, self.groups).median().to_numpy()
            for name, values in self.numbers.items()
        }
        self.medians = pd.DataFrame(medians, numbers)
        self.standings = pd.DataFrame(
            {
                name: profiles.standing(self.numbers[name], medians[name], self.groups)
                for name in self.measured
            }
        )
        if self.measured:
            facts["set apart by"] = profiles.set_apart(self.standings)
        self.facts = pd.DataFrame(facts, numbers)
        self.spans = {
            name: profiles.grouped(self.columns[name], self.groups).agg(["min", "max"])
            for name in self.roles.times
        }
        self.commonest = {
            name: profiles.commonest(self.columns[name], self.groups) for name in self.roles.texts
        }
        self.clusters = _beside(self.facts, medians | self._spans_and_texts()).set_axis(index)

    def some_rows(self, groups: list[int]) -> list[np.ndarray]:
        """Give the rows of each group, thinned evenly if they are more than a picture needs."""
        members = (np.flatnonzero(self.groups == group) for group in groups)
        return [rows[:: len(rows) // profiles.SAMPLE + 1] for rows in members]

    def _spans_and_texts(self) -> dict[str, Any]:
        columns: dict[str, Any] = {}
        for name, span in self.spans.items():
            columns |= {f"{name} from": span["min"].array, f"{name} to": span["max"].array}
        for name, values in self.commonest.items():
            first = values[~values.index.duplicated()].reindex(self.facts.index)
            columns |= {name: first["value"].array, f"{name} share": first["share"].array}
        return columns

    def _places(self, centres: np.ndarray, remoteness: np.ndarray) -> dict[str, np.ndarray]:
        """Average on the globe, where the date line is no edge. The noise has no one place."""
        x, y, z = centres.T
        lat, lon = np.degrees([np.arctan2(z, np.hypot(x, y)), np.arctan2(y, x)])
        if self.result.data.X[:, 1].max(initial=0) > 180:
            lon %= 360
        furthest = profiles.grouped(remoteness, self.groups).max().to_numpy()
        columns = np.array([lat, lon, METRICS["great_circle"].finish(furthest)])
        columns[:, self.result.n_clusters :] = np.nan
        return dict(zip([*self.place_names, "radius km"], columns))

    def _rank_noise(self, is_known: bool) -> tuple[np.ndarray, dict[str, np.ndarray]]:
        result, data = self.result, self.result.data
        noise, cores = np.flatnonzero(result.is_noise), np.flatnonzero(result.is_core)
        nearest, distance = noise, np.zeros(len(noise))
        if len(noise) and len(cores):
            asking, places = distinct(data, noise)
            found = search(data, distinct(data, cores)[0]).nearest(asking, 1)
            nearest, distance = (each[places, 0] for each in found)
        elif len(noise):  # with no crowd anywhere: how far must it reach to have one of its own?
            distance = kth_distances(data, [min(data.min_samples, len(data))])[0]
        order = np.argsort(-distance, kind="stable")
        noise, nearest = noise[order], nearest[order]
        about = {"distance": distance[order], "nearest cluster": result.labels[nearest]}
        if self.measured and not self.place_names:
            columns = data.coordinates.T if is_known else list(self.numbers.values())
            gaps = np.array([self._gaps(column, noise, nearest) for column in columns])
            worst = abs(gaps).argmax(axis=0)
            gap = gaps[worst, np.arange(len(noise))]
            about["unusual in"] = np.array([*self.measured, ""], object)[np.where(gap, worst, -1)]
            about["which way"] = np.array(["", "high", "low"], object)[np.sign(gap).astype(int)]
        return noise, about

    def _gaps(self, values: np.ndarray, noise: np.ndarray, nearest: np.ndarray) -> np.ndarray:
        """Measure from each outlier's nearest crowd, in standard deviations of the crowds."""
        has_crowd = self.result.n_clusters > 0
        usual = pd.Series(values[~self.result.is_noise] if has_crowd else values)
        gaps = values[noise] - (values[nearest] if has_crowd else usual.median())
        return np.nan_to_num(gaps / max(usual.std(ddof=0), 1e-150))


def _clustered_rows(data: Points, table: Any) -> tuple[pd.DataFrame, int]:
    """Give the table's row for each point, and how many of its rows are no point."""
    if table is None or hasattr(table, "toarray"):
        if data.is_matrix or not isinstance(data.X, np.ndarray):  # no columns worth describing
            return pd.DataFrame(np.empty((len(data), 0)), data.index), 0
        names = data.column_names or [f"column {at}" for at in range(data.X.shape[1])]
        return pd.DataFrame(data.X, data.index, names), 0
    if isinstance(table, Table):
        measured = profiles.roles(table.numbers, data.column_names or []).numbers
        whole = table.cells.assign(**{name: table.numbers[name] for name in measured})
    else:
        whole = _frame(table)
    at = np.arange(len(data)) if data.index is None else whole.index.get_indexer(data.index)
    return whole.iloc[at], len(whole) - len(data)


def _frame(table: Any) -> pd.DataFrame:
    frame = pd.DataFrame(table)
    is_nameless = isinstance(frame.columns, pd.RangeIndex) and not hasattr(table, "columns")
    return frame.add_prefix("column ") if is_nameless else frame


def _with_plain_names(rows: pd.DataFrame) -> pd.DataFrame:
    names = [str(name) for name in rows.columns]
    for at in np.flatnonzero(pd.Index(names).duplicated()):
        names[at] = free_name(names[at], names)
    return rows.set_axis(names, axis=1).reset_index(drop=True).infer_objects()


def _is_standardised(columns: list[np.ndarray]) -> bool:
    """Has every column a mean of 0 and a standard deviation of 1, or nothing but zeros?"""
    varying = [column for column in columns if column.any()]
    return bool(varying) and all(
        abs(column.mean()) < 1e-6 and abs(column.std() - 1) < 1 / len(column) for column in varying
    )


def _place_names(data: Points, columns: pd.DataFrame) -> list[str]:
    """Give the table's names for latitude and longitude, if the points are places."""
    if data.metric != "great_circle":
        return []
    numbers = columns.select_dtypes("number")
    return data.column_names or [
        next((name for name in numbers if np.array_equal(numbers[name], degrees)), otherwise)
        for degrees, otherwise in zip(data.X.T, ["latitude", "longitude"])
    ]


def _centres(data: Points, groups: np.ndarray, sizes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Give each group's mean, if there is one, and a score that rises with distance from it."""
    if data.formula is None:  # then the middle is wherever a few fellow members are all near
        in_order, starts = np.argsort(groups, kind="stable"), np.cumsum(sizes) - sizes
        fellows = (in_order[starts + sizes * k // 14][groups] for k in range(1, 14, 2))
        rows = np.arange(len(data))
        return np.empty(0), np.sum([data.between(rows, each) for each in fellows], axis=0)
    columns = data.coordinates.T
    means = np.array([np.bincount(groups, column) / sizes for column in columns])
    if data.metric == "great_circle":  # back up to the surface
        means /= np.maximum(np.linalg.norm(means, axis=0), 1e-300)
    return means.T, data.formula.total(columns, (mean[groups] for mean in means))


def _least(scores: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Give the first row with the least score in each group."""
    least = np.full(groups.max(initial=-1) + 1, np.inf)
    np.minimum.at(least, groups, scores)
    rows = np.flatnonzero(scores == least[groups])
    return rows[np.unique(groups[rows], return_index=True)[1]]


def _beside(frame: pd.DataFrame, columns: Mapping[str, Any]) -> pd.DataFrame:
    """Add columns on the right. A name that is taken gets "_2"."""
    taken, added = {str(name) for name in frame.columns}, {}
    for name, values in columns.items():
        added[free_name(name, [*taken, *columns]) if name in taken else name] = values
    return pd.concat([frame, pd.DataFrame(added, frame.index)], axis=1)
