"""What each cluster is like. Here the noise is one more *group*, after the last cluster."""

from typing import Any

import numpy as np
import pandas as pd

from ...core.clustering import NOISE, Clustering
from ...core.metrics import METRICS
from ...core.problem import Points
from ..columns import SAMPLE
from .originals import Originals, beside


class Profiles:
    """Facts about each group, by its number.

    ``contrasts`` says how far each column tells a group from the rest, from 0 to about 1.
    """

    def __init__(self, result: Clustering, table: Originals) -> None:
        self.n_clusters = result.n_clusters
        self.groups = np.where(result.is_noise, self.n_clusters, result.labels)
        self.sizes = np.bincount(self.groups)
        self.places: dict[str, np.ndarray] = {}
        if table.places:
            self.places = dict(zip([*table.places, "radius km"], self._locate(table.degrees)))
        self.medians = {
            name: self._grouped(values).median().to_numpy()
            for name, values in table.numbers.items()
        }
        standings = {n: self._standing(table.numbers[n], self.medians[n]) for n in table.numbers}
        self.set_apart = _set_apart({n: standings[n] for n in table.measured}) if standings else []
        self.contrasts = {name: abs(values) for name, values in standings.items()}
        self.spans = {name: self._span(name, table.cells[name]) for name in table.times}
        self.commonest = {name: self._commonest(name, table.cells[name]) for name in table.texts}
        remoteness = self._remoteness(result.data)
        self.examples = self._least(np.where(result.is_border, np.inf, remoteness))

    def as_frame(self, table: Originals) -> pd.DataFrame:
        numbers = np.arange(len(self.sizes))
        index = pd.Index(np.where(numbers == self.n_clusters, NOISE, numbers), name="cluster")
        facts: dict[str, Any] = {
            "size": self.sizes,
            "share": self.sizes / len(self.groups),
            **self.places,
        }
        facts["example"] = table.rows.index[self.examples].to_flat_index()
        facts |= {"set apart by": self.set_apart} if self.set_apart else {}
        columns: dict[str, Any] = dict(self.medians)
        for name, span in self.spans.items():
            columns |= {f"{name} from": span["min"].array, f"{name} to": span["max"].array}
        for name, values in self.commonest.items():
            first = values[~values.index.duplicated()].reindex(numbers)
            columns |= {name: first["value"].array, f"{name} share": first["share"].array}
        return beside(pd.DataFrame(facts, index), columns)

    def some_rows(self, group: int) -> np.ndarray:
        """Give a group's rows, thinned evenly if they are more than a picture needs."""
        return np.flatnonzero(self.groups == group)[:: self.sizes[group] // SAMPLE + 1]

    def _grouped(self, values: np.ndarray | pd.Series) -> Any:
        groups = pd.Categorical.from_codes(self.groups, range(len(self.sizes)))
        return pd.Series(values).groupby(groups, observed=False)

    def _locate(self, degrees: np.ndarray) -> np.ndarray:
        """Give latitudes, longitudes and radii, from the globe, where the date line is no edge."""
        globe = METRICS["great_circle"]
        columns = globe.embed(degrees).T
        x, y, z = (np.bincount(self.groups, column) for column in columns)
        lat, lon = np.degrees([np.arctan2(z, np.hypot(x, y)), np.arctan2(y, x)])
        centres = globe.embed(np.column_stack([lat, lon])).T
        chords = globe.total(columns, (column[self.groups] for column in centres))
        radii = globe.finish(self._grouped(chords).max().to_numpy())
        found = np.array([lat, lon % 360 if (degrees[:, 1] > 180).any() else lon, radii])
        found[:, self.n_clusters :] = np.nan  # the noise has no one place
        return found

    def _standing(self, values: np.ndarray, medians: np.ndarray) -> np.ndarray:
        """Say where each group's median stands among the *other* rows: -1 below all, 1 above all.

        Only order counts, so neither units, logarithms nor one wild value can sway it.
        """
        is_known = ~np.isnan(values)
        values, groups = values[is_known], self.groups[is_known]
        in_order = np.sort(values)
        below, above = in_order.searchsorted(medians), in_order.searchsorted(medians, "right")
        own = np.bincount(groups, np.sign(medians[groups] - values), len(medians))
        others = len(values) - np.bincount(groups, minlength=len(medians))
        lead = np.where(np.isnan(medians), 0, below - (len(values) - above) - own)
        is_noise = groups == self.n_clusters
        if is_noise.any() and not is_noise.all():  # it may lie all around, whatever its median
            sides = np.sign(values[is_noise] - np.median(values[~is_noise]))
            lead[-1] *= sides.mean() * np.sign(lead[-1]) > 0.5
        # A group that is nine tenths of the table is the ordinary, and nothing sets it apart.
        return lead / np.maximum(others, 1) * (10 * others > len(values))

    def _span(self, name: str, times: pd.Series) -> pd.DataFrame:
        span = self._grouped(times).agg(["min", "max"])
        shares = (span["max"] - span["min"]) / (span["max"].max() - span["min"].min())
        self.contrasts[name] = 1 - shares.fillna(1).to_numpy()
        return span

    def _commonest(self, name: str, column: pd.Series, most: int = 3) -> pd.DataFrame:
        """List each group's commonest values, with the share of its rows that have each."""
        try:
            codes, values = column.factorize()
        except TypeError:  # cells that hold lists, say
            codes, values = column.astype(str).factorize()
        is_known = ~np.append(values == "", True)[codes]  # a missing value's code is -1
        pairs = self.groups.astype(np.int64) * len(values) + codes
        pairs, counts = np.unique(pairs[is_known], return_counts=True)
        group, code = np.array(np.divmod(pairs, max(len(values), 1)), dtype=np.intp)
        order = np.lexsort([-counts, group])
        order = order[np.arange(len(order)) - group.searchsorted(group[order]) < most]
        share = counts[order] / self.sizes[group[order]]
        top = np.zeros(len(self.sizes))
        np.maximum.at(top, group[order], share)
        overall = np.bincount(code, counts).max(initial=0) / max(len(column), 1)
        self.contrasts[name] = 2 * abs(top - overall)
        return pd.DataFrame({"value": values.take(code[order]), "share": share}, group[order])

    def _remoteness(self, data: Points) -> np.ndarray:
        """Give each point a score that rises with its distance from the middle of its group."""
        groups, sizes = self.groups, self.sizes
        if data.formula:
            columns = data.coordinates.T
            means = ((np.bincount(groups, column) / sizes)[groups] for column in columns)
            return data.formula.total(columns, means)
        # With no mean, the middle is where seven fellow members, spread over the rows, are near.
        in_order, starts = np.argsort(groups, kind="stable"), np.cumsum(sizes) - sizes
        fellows = (in_order[starts + sizes * k // 14][groups] for k in range(1, 14, 2))
        distances = np.array([data.between(np.arange(len(data)), each) for each in fellows])
        far = 2 * distances[np.isfinite(distances)].max(initial=1)  # for a pair that a graph lacks
        return np.minimum(distances, far).sum(axis=0)

    def _least(self, scores: np.ndarray) -> np.ndarray:
        """Give the first row with the least score in each group."""
        least = np.full(len(self.sizes), np.inf)
        np.minimum.at(least, self.groups, scores)
        rows = np.flatnonzero(scores == least[self.groups])
        return rows[np.unique(self.groups[rows], return_index=True)[1]]


def _set_apart(standings: dict[str, np.ndarray]) -> list[str]:
    """Name up to three columns in which a median lies outside the middle half of the others."""
    scores = np.column_stack(list(standings.values()))
    words = np.array([[f"low {name}", f"high {name}"] for name in standings], dtype=object)
    best = np.argsort(-abs(scores), axis=1, kind="stable")[:, :3]
    scores = np.take_along_axis(scores, best, axis=1)
    phrases = np.where(abs(scores) > 0.5, words[best, (scores > 0).astype(int)], "")
    return [", ".join(filter(None, row)) for row in phrases.tolist()]
