"""``dt.summary``: a result in the table's own words and units, as HTML and as plain text."""

from __future__ import annotations

from functools import cached_property
from html import escape
from typing import Any

import numpy as np
import pandas as pd

from ..core.clustering import Clustering, as_clustering
from ..core.english import counted, listing
from ..tuning.summary.originals import Originals, beside
from ..tuning.summary.outliers import rank_noise
from ..tuning.summary.profiles import Profiles
from .style import GREY, PALETTE
from .tables import Cell, Grid, bar, cells, percent, roughly, short, to_places, told_apart, written

MOST_CLUSTERS, MOST_OUTLIERS, MOST_COLUMNS = 10, 5, 6  # shown. The DataFrames have them all
LEAST_SHARE = 0.05  # a rarer value says nothing of its cluster


def summary(result: Clustering, table: Any = None, *, rows: Any = None) -> Summary:
    """Say what each cluster is like and which rows are outliers, in the table's own units.

    Parameters
    ----------
    result : Clustering or fitted DBSCAN
    table : Table, DataFrame or array, optional
        The original rows, with any columns that were not clustered. They are matched to the
        points as by `save_clusters`. Without it, the values are those that were clustered.
    rows : mask, positions or labels, optional
        Which rows were clustered, for points that do not carry the table's index.

    Examples
    --------
    >>> import dbscan_tutorial as dt
    >>> table = pd.DataFrame({"grams": [500, 510, 520, 2000, 2020, 9000]}, index=[*"abcdef"])
    >>> found = summary(dt.dbscan_fast(dt.standardise(table), 0.1, 2), table)
    >>> found.clusters["grams"].to_dict()
    {0: 510.0, 1: 2010.0, -1: 9000.0}
    >>> found.outliers.index.tolist()
    ['f']
    """
    return Summary(as_clustering(result, "summary"), table, rows)


class Summary:
    """What `summary` found. It shows the ten largest clusters and the five loneliest rows.

    Attributes
    ----------
    clusters : DataFrame
        Indexed by cluster, with -1 last if there is noise. It has ``size``, ``share`` and the
        index label of an ``example``; the median of each numeric column; the first and last of
        each column of times; and the commonest value of each text column, with its share.
        ``set apart by`` names up to three columns whose median is outside the middle half of the
        other rows. Places have their centre, and the ``radius km`` from it that holds them all.
    examples : DataFrame
        A real row for each cluster: a core point near its middle.
    outliers : DataFrame
        The table's rows that are noise, loneliest first. ``distance`` is to the nearest core
        point, in the unit of eps; with no clusters, to the nearest row. ``unusual in`` is the
        column that differs from that point by most standard deviations, and ``which way`` says
        "high" or "low".
    outlier_positions : array of int
        Where those rows are among the clustered points, as `explain` takes them.
    """

    def __init__(self, result: Clustering, table: Any, rows: Any) -> None:
        self._result, self._table = result, Originals(result.data, table, rows)
        self._profiles = Profiles(result, self._table)
        self._unit = " km" * (result.data.metric == "great_circle")
        self.clusters = self._profiles.as_frame(self._table)
        self.examples = self._table.rows.iloc[self._profiles.examples].set_axis(self.clusters.index)

    @cached_property
    def _ranking(self) -> pd.DataFrame:  # the slowest part, so it waits to be asked for
        return rank_noise(self._result, self._table)

    @property
    def outlier_positions(self) -> np.ndarray:
        return self._ranking.index.to_numpy()

    @cached_property
    def outliers(self) -> pd.DataFrame:
        about = {name: column.array for name, column in self._ranking.items()}
        return beside(self._table.rows.iloc[self.outlier_positions], about)

    def __repr__(self) -> str:
        key = " A cluster's numbers are medians." * bool(self._profiles.medians)
        return "\n\n".join([self._headline() + key, *(grid.as_text() for grid in self._grids)])

    def _repr_html_(self) -> str:
        return (
            '<div class="tex2jax_ignore mathjax_ignore" style="line-height:1.35">'
            f"<p><b>{escape(self._headline())}</b></p>"
            f"{''.join(grid.as_html() for grid in self._grids)}</div>"
        )

    def _headline(self) -> str:
        result, left_out = self._result, self._table.left_out
        noise = counted(result.is_noise.sum(), "noise row")
        return (
            f"{counted(result.n_clusters, 'cluster')} and {noise} among {len(result.labels):,}"
            + f" ({left_out:,} more left out)" * bool(left_out)
            + f", at eps = {result.data.eps:.4g}{self._unit}"
            + f" and min_samples = {result.data.min_samples}."
        )

    @cached_property
    def _grids(self) -> list[Grid]:
        grids = [_clusters(self._profiles, self._table, self._unit)] if len(self.clusters) else []
        if len(self._ranking):
            grids.append(_outliers(self._ranking, self._profiles, self._table, self._unit))
        return grids


def _clusters(found: Profiles, table: Originals, unit: str) -> Grid:
    count, sizes = found.n_clusters, found.sizes
    by_size = np.argsort(-sizes[:count], kind="stable")
    shown = [*by_size[:MOST_CLUSTERS], *range(count, len(sizes))]
    # Past the palette's end a colour is shared, and depends on the picture.
    colours = [PALETTE[group] if group < count <= len(PALETTE) else GREY for group in shown]
    rows = [
        Cell(f"{size:,} ({percent(size / sizes.sum())})", bar(0, size / sizes.max(), colour))
        for size, colour in zip(sizes[shown], colours)
    ]
    headings = cells(f"cluster {group}" if group < count else "noise" for group in shown)
    columns = [("", headings), ("rows", rows)]
    if found.places and count:
        *centres, radii = (values[shown] for values in found.places.values())
        places = int(np.clip(3.5 - np.log10(np.nanmin(radii) + 1e-3), 1, 5))  # well inside each
        texts = [*(to_places(values, places) for values in centres), list(map(roughly, radii))]
        columns += zip(found.places, map(cells, texts))
    if found.set_apart and not unit and any(reasons := [found.set_apart[g] for g in shown]):
        columns.append(("set apart by", cells(reasons)))
    kept, hidden = _choose_columns(found, table, shown)
    members = list(map(found.some_rows, shown))
    for name in kept:
        if name in found.medians:
            samples = [table.numbers[name][each] for each in members]
            columns.append((name, _bars(found.medians[name][shown], samples, colours)))
        elif name in found.spans:
            spans = found.spans[name].iloc[shown].to_numpy(object)
            columns.append((name, cells(_span(*map(written, span)) for span in spans)))
        else:
            columns.append((name, [_leaders(found.commonest[name].loc[g:g]) for g in shown]))
    columns.append(("example", _names(table, found.examples[shown])))

    notes = []
    if len(rest := by_size[MOST_CLUSTERS:]):
        hidden.insert(
            0, f"{counted(len(rest), 'more cluster')} ({counted(sizes[rest].sum(), 'row')})"
        )
    if hidden:
        notes.append(f"Also in .clusters: {listing(hidden, 4)}.")
    if table.is_standardised:
        notes.append(
            "These values are standardised: 0 is the mean and 1 a standard deviation. "
            "For your own units, pass the original table: dt.summary(result, table)."
        )
    elif table.numbers and not table.is_given:
        notes.append("Values are as clustered. If you rescaled them, pass the original table too.")
    key = "A number or dot is the median, and its bar spans the middle half of the rows."
    return Grid(columns, key * bool(found.medians), notes)


def _choose_columns(
    found: Profiles, table: Originals, shown: list[int]
) -> tuple[list[str], list[str]]:
    """Give the columns to show and those left out. Those that tell clusters apart come first."""
    numbers = sorted(table.measured, key=lambda name: -abs(found.standings[name][shown]).mean())
    others = table.times + [
        name
        for name, top in found.commonest.items()
        if top["share"][top.index.isin(shown)].max() >= LEAST_SHARE
    ]
    kept = [*dict.fromkeys([*numbers, *table.numbers])][: MOST_COLUMNS - min(len(others), 2)]
    kept += others[: MOST_COLUMNS - len(kept)]
    in_order = dict.fromkeys([*table.measured, *table.numbers, *others])
    return [n for n in in_order if n in kept], [short(n) for n in in_order if n not in kept]


def _bars(medians: np.ndarray, samples: list[np.ndarray], colours: list[str]) -> list[Cell]:
    """Draw the middle half of each sample, all on one scale."""
    marks = np.column_stack([[pd.Series(s).quantile([0.25, 0.75]) for s in samples], medians])
    low, scale = np.fmin.reduce(marks, None), np.fmax.reduce(marks, None)
    scale -= low
    marks = (marks - low) / scale if scale > 0 else marks * 0 + 0.5
    return [
        Cell(text, "" if np.isnan(start + dot) else bar(start, end, colour, dot))
        for text, (start, end, dot), colour in zip(told_apart(medians, scale), marks, colours)
    ]


def _span(first: str, last: str) -> str:
    """Write a stretch of time, naming a day only once."""
    return first if first == last else f"{first} to {last.removeprefix(first[:10] + ' ')}"


def _leaders(top: pd.DataFrame) -> Cell:
    common = top[top["share"] >= LEAST_SHARE].to_numpy(object)
    listed = ", ".join(f"{written(value)} {percent(share)}" for value, share in common)
    return Cell(listed or "various" * bool(len(top)))


def _outliers(ranking: pd.DataFrame, found: Profiles, table: Originals, unit: str) -> Grid:
    top = ranking.iloc[:MOST_OUTLIERS]
    rows = top.index.to_numpy()
    distances = cells(roughly(d) + unit if d < np.inf else "unknown" for d in top["distance"])
    columns = [("loneliest", _names(table, rows))]
    columns.append(("from a crowd" if found.n_clusters else "from any other", distances))
    if found.n_clusters > 1:
        columns.append(
            ("nearest", cells(f"cluster {c}" * (c >= 0) for c in top["nearest cluster"]))
        )
    unusual = list(top.get("unusual in", [""] * len(rows)))
    if any(unusual):
        columns.append(("unusual for", cells(top["which way"] + " " + top["unusual in"])))
    wanted = [*unusual, *table.places, *table.measured, *table.times, *table.texts, *table.numbers]
    kept = [name for name in dict.fromkeys(wanted) if name in table.cells][:MOST_COLUMNS]
    for name in sorted(kept, key=table.cells.columns.get_loc):
        values = map(written, table.cells[name].iloc[rows].to_numpy(object))
        columns.append((name, [Cell(text, "", at == name) for text, at in zip(values, unusual)]))
    rest = len(ranking) - len(rows)
    notes = [f"Also in .outliers: {counted(rest, 'more row')}."] * bool(rest)
    key = "Each is compared with its nearest core point, by the distance used for eps."
    return Grid(columns, key * bool(found.n_clusters), notes)


def _names(table: Originals, rows: np.ndarray) -> list[Cell]:
    """Call rows what their owner does: by an index of ids, by columns of ids, or by number."""
    index = table.rows.index[rows]
    ids = [table.cells[name].iloc[rows] for name in table.ids]
    if index.dtype.kind not in "iu" or index.name is not None:
        ids.insert(0, index)
    parts = [
        [f"{each.name or 'row'} {text}" if text.isdigit() else text for text in map(written, each)]
        for each in ids[:2]
    ]
    named = [" · ".join(filter(None, each)) for each in zip(*parts)] or [""] * len(rows)
    return cells(name or f"row {written(label)}" for name, label in zip(named, index))
