"""``dt.summary``: a result in the table's own words and units, as HTML and as plain text."""

from __future__ import annotations

from functools import cached_property
from html import escape
from typing import Any

import numpy as np
import pandas as pd

from ..core.clustering import Clustering, as_clustering
from ..core.english import counted, listing, percent
from ..tuning.summary.originals import Originals, beside
from ..tuning.summary.outliers import rank_noise
from ..tuning.summary.profiles import Profiles
from .style import GREY, PALETTE
from .tables import Cell, Grid, bar, cells, roughly, short, to_places, told_apart, written

MOST_CLUSTERS, MOST_OUTLIERS, MOST_COLUMNS = 10, 5, 6  # shown. The DataFrames have them all
LEAST_SHARE = 0.05  # a rarer value says nothing of its cluster
TELLING = 0.25  # from this contrast, a column that was not clustered may displace one that was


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
        column that most parts it from that point and its cluster, and ``which way`` says "high"
        or "low". With no clusters, or distances not made from the table's columns, it is the one
        furthest from the usual, if by over two standard deviations. What `read_table` read also
        has its ``file row``, as a spreadsheet numbers it; the index counts from 0.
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
        return rank_noise(self._result, self._table, self._profiles)

    @property
    def outlier_positions(self) -> np.ndarray:
        return self._ranking.index.to_numpy()

    @cached_property
    def outliers(self) -> pd.DataFrame:
        about = {name: column.array for name, column in self._ranking.items()}
        if self._table.file_rows is not None:
            about["file row"] = self._table.file_rows[self.outlier_positions]
        return beside(self._table.rows.iloc[self.outlier_positions], about)

    def __repr__(self) -> str:
        key = " Each group's numbers are medians." * bool(self._profiles.medians)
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
            + f", at eps = {written(result.data.eps)}{self._unit}"
            + f" and min_samples = {result.data.min_samples}."
        )

    @cached_property
    def _grids(self) -> list[Grid]:
        found, table, unit = self._profiles, self._table, self._unit
        grids = [_clusters(found, table, unit)] if len(self.clusters) else []
        if len(self._ranking):
            grids.append(_outliers(self._ranking, found, table, unit))
        if grids:
            grids[-1].notes.extend(_numbering(table))
        return grids


def _shown(found: Profiles) -> list[int]:
    """Give the largest clusters, and then the noise."""
    by_size = np.argsort(-found.sizes[: found.n_clusters], kind="stable")
    return [*by_size[:MOST_CLUSTERS], *range(found.n_clusters, len(found.sizes))]


def _clusters(found: Profiles, table: Originals, unit: str) -> Grid:
    count, sizes = found.n_clusters, found.sizes
    shown = _shown(found)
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
    kept, hidden = _choose_columns(found, table)
    members = list(map(found.some_rows, shown))
    for name in kept:
        if name in found.medians:
            samples = [table.numbers[name][each] for each in members]
            columns.append((name, _bars(found.medians[name][shown], samples, colours)))
        elif name in found.spans:
            spans = found.spans[name].iloc[shown].to_numpy(object)
            columns.append((name, cells(_span(*span) for span in spans)))
        else:
            columns.append((name, [_leaders(found.commonest[name].loc[g:g]) for g in shown]))
    columns.append(("example", _names(table, found.examples[shown])))

    notes = []
    if len(rest := np.delete(sizes, shown)):
        hidden.insert(0, f"{counted(len(rest), 'more cluster')} ({counted(rest.sum(), 'row')})")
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


def _choose_columns(found: Profiles, table: Originals) -> tuple[list[str], list[str]]:
    """Give the columns to show and those left out, by how well they tell the groups apart."""
    shown = _shown(found)
    weights = np.minimum(found.sizes[shown], 30)  # a few rows differ by chance
    worth = {name: np.average(c[shown], weights=weights) for name, c in found.contrasts.items()}
    least = np.maximum(LEAST_SHARE, 1.5 / found.sizes)  # one row alone does not make it common
    texts = [
        name
        for name, top in found.commonest.items()
        if (top["share"] >= least[top.index])[top.index.isin(shown)].any()
    ]
    in_order = [*dict.fromkeys([*table.measured, *table.numbers, *table.times, *texts])]
    ranked = sorted(in_order, key=lambda name: (name not in table.measured, -worth[name]))
    telling = [name for name in ranked[len(table.measured) :] if worth[name] > TELLING][:2]
    kept = [*dict.fromkeys(telling + ranked)][:MOST_COLUMNS]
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


def _span(first: Any, last: Any) -> str:
    """Write a stretch of time, naming a day only once."""
    start, end = written(first), written(last)
    day = start[:11] if hasattr(first, "hour") and ":" in start else ""
    return start if start == end else f"{start} to {end.removeprefix(day)}"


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
    if found.n_clusters > 1 and top["nearest cluster"].max() >= 0:
        columns.append(
            ("nearest", cells(f"cluster {c}" * (c >= 0) for c in top["nearest cluster"]))
        )
    unusual = list(top.get("unusual in", [""] * len(rows)))
    if any(unusual):
        columns.append(("unusual for", cells(top["which way"] + " " + top["unusual in"])))
    wanted = [*unusual, *table.places, *_choose_columns(found, table)[0], *table.texts]
    kept = [name for name in dict.fromkeys(wanted) if name in table.cells][:MOST_COLUMNS]
    for name in sorted(kept, key=table.cells.columns.get_loc):
        values = map(written, table.cells[name].iloc[rows].to_numpy(object))
        columns.append((name, [Cell(text, "", at == name) for text, at in zip(values, unusual)]))
    rest = len(ranking) - len(rows)
    other = "core point" if found.n_clusters else "row"
    notes = [f"Each is measured from its nearest {other}, on the same scale as eps."]
    notes += [f"Also in .outliers: {counted(rest, 'more row')}."] * bool(rest)
    return Grid(columns, "", notes)


def _is_numbered(table: Originals) -> bool:
    return table.rows.index.dtype.kind in "iu" and table.rows.index.name is None


def _numbering(table: Originals) -> list[str]:
    """Say what the number of a row is not, where that could lead to another row."""
    if table.ids or not _is_numbered(table):
        return []
    others = ["its line in a file"] * (table.file_rows is None)
    if (table.rows.index != np.arange(len(table.rows))).any():
        others.append("the position that dt.explain takes (see .outlier_positions)")
    return [f"A row's number is its index in Python, not {' or '.join(others)}."] * bool(others)


def _names(table: Originals, rows: np.ndarray) -> list[Cell]:
    """Call rows what their owner does: by an index of ids, by columns of ids, or by number."""
    labels, names = table.rows.index, []
    ids = [labels] * (not _is_numbered(table)) + [table.cells[name] for name in table.ids]
    for row in rows:
        parts = [(each.name or "row", written(each.take([row]).tolist()[0])) for each in ids[:2]]
        name = " · ".join(
            f"{noun} {text}" if text.isdigit() else text for noun, text in parts if text
        )
        name = short(name, 80) or f"row {written(labels[row])}"
        if table.file_rows is not None:
            name += f" (file row {table.file_rows[row]})"
        elif not table.ids and (labels == labels[row]).sum() > 1:
            name += f" (position {table.positions[row]})"
        names.append(Cell(name))
    return names
