"""``dt.summary``: a result in the table's own words and units, as HTML and as plain text."""

from __future__ import annotations

import unicodedata
from dataclasses import dataclass
from functools import cached_property
from html import escape
from typing import Any

import numpy as np
import pandas as pd

from ..core.clustering import Clustering, as_clustering
from ..core.english import counted, listing
from ..tuning.summary import Findings
from .style import GREY, PALETTE

MOST_CLUSTERS, MOST_OUTLIERS, MOST_COLUMNS = 10, 5, 6  # shown. The DataFrames have them all
LEAST_SHARE = 0.05  # a rarer value says nothing of its cluster


def summary(result: Clustering, table: Any = None) -> Summary:
    """Say what each cluster is like and which rows are outliers, in the table's own units.

    Parameters
    ----------
    result : Clustering or fitted DBSCAN
    table : Table, DataFrame or array, optional
        The original rows, with any columns that were not clustered. They are matched to the
        points as by `save_clusters`. Without it, the values are those that were clustered.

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
    return Summary(Findings(as_clustering(result, "summary"), table))


@dataclass(frozen=True)
class _Cell:
    text: str
    picture: str = ""
    is_marked: bool = False


@dataclass(frozen=True)
class _Section:
    """A table to show: each row's heading, each column's cells, and what to say below."""

    corner: str
    headings: list[_Cell]
    columns: list[tuple[str, list[_Cell]]]
    notes: list[str]
    key: str = ""  # to the pictures, which plain text lacks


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
        A real row for each cluster: a core point in its middle. For the noise, the loneliest.
    outliers : DataFrame
        The table's rows that are noise, loneliest first. ``distance`` is to the nearest core
        point, in the unit of eps; with no clusters, it is the k-distance. ``unusual in`` is the
        column that differs from that point by most standard deviations, and ``which way`` says
        "high" or "low".
    outlier_positions : array of int
        Where those rows are among the clustered points, as `explain` takes them.
    """

    def __init__(self, findings: Findings) -> None:
        self.clusters, self.examples = findings.clusters, findings.examples
        self.outliers, self.outlier_positions = findings.outliers, findings.outlier_positions
        self._found = findings

    @cached_property
    def _sections(self) -> list[_Section]:
        sections = _clusters(self._found), _outliers(self._found)
        return [section for section in sections if section.headings]

    def __repr__(self) -> str:
        lines = [_headline(self._found)]
        for section in self._sections:
            lines += ["", *_as_text(section), *section.notes]
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        return (
            '<div class="tex2jax_ignore mathjax_ignore" style="line-height:1.35">'
            f"<p><b>{escape(_headline(self._found))}</b></p>"
            f"{''.join(map(_as_html, self._sections))}</div>"
        )


def _headline(found: Findings) -> str:
    result, noise = found.result, len(found.outliers)
    return (
        f"{counted(result.n_clusters, 'cluster')} and {noise:,} noise "
        f"in {counted(len(result.labels), 'row')}"
        + f" ({found.left_out:,} more left out)" * bool(found.left_out)
        + f", at eps = {result.data.eps:.4g}{' km' * bool(found.place_names)}"
        + f" and min_samples = {result.data.min_samples}."
    )


def _clusters(found: Findings) -> _Section:
    count, sizes = found.result.n_clusters, found.facts["size"].to_numpy()
    by_size = np.argsort(-sizes[:count], kind="stable")
    shown = [*by_size[:MOST_CLUSTERS], *range(count, len(sizes))]
    # Past the palette's end, a colour is shared and depends on the picture.
    colours = [PALETTE[g] if g < count <= len(PALETTE) else GREY for g in shown]
    facts = found.facts.iloc[shown]
    rows = [f"{size:,} ({_percent(share)})" for size, share in zip(facts["size"], facts["share"])]
    bars = [_strip(0, size / sizes.max(), None, c) for size, c in zip(facts["size"], colours)]
    columns = [("rows", list(map(_Cell, rows, bars)))]
    for name in found.place_names:
        columns.append((name, _cells(_numbers(facts[name], found.result.data.eps / 10))))
    if found.place_names:
        columns.append(("radius km", _cells(_numbers(facts["radius km"]))))
    if "set apart by" in facts and not found.place_names and facts["set apart by"].any():
        columns.append(("set apart by", _cells(facts["set apart by"], 70)))

    # Of too many columns, those that tell the clusters apart are kept, in the table's order.
    telling = abs(found.standings.iloc[shown] if found.measured else found.standings).mean()
    numbers = [*telling.sort_values(ascending=False, kind="stable").index, *found.numbers]
    leads = {
        name: top["share"][top.index.isin(shown)].max() for name, top in found.commonest.items()
    }
    others = [*found.spans, *(name for name, share in leads.items() if share >= LEAST_SHARE)]
    kept = [*dict.fromkeys(numbers)][: MOST_COLUMNS - min(len(others), 2)]
    kept += others[: MOST_COLUMNS - len(kept)]
    for name in sorted(kept, key=[*found.measured, *found.numbers, *others].index):
        columns.append((name, _profile(found, name, shown, colours)))
    columns.append(("example", _cells(_names(found, found.example_positions[shown]), 70)))

    notes = []
    if len(rest := by_size[MOST_CLUSTERS:]):
        more = f"{counted(len(rest), 'smaller cluster')}, with {counted(sizes[rest].sum(), 'row')}"
        notes.append(f"Not shown: {more}. See .clusters.")
    if hidden := [_short(name) for name in [*found.numbers, *others] if name not in kept]:
        notes.append(f"Not shown: the column{'s' * (len(hidden) > 1)} {listing(hidden, 4)}.")
    if found.is_standardised:
        notes.append(
            "These values are standardised: 0 is the mean and 1 a standard deviation. "
            "For your own units, pass the original table: dt.summary(result, table)."
        )
    elif found.numbers and not found.has_table:
        notes.append("Values are as clustered. If you rescaled them, pass the original table too.")
    headings = [_Cell(f"cluster {g}" if g < count else "noise") for g in shown]
    key = "Numbers are medians. Each bar spans the middle half of its rows, on one scale a column."
    return _Section("", headings, columns, notes, key * bool(found.numbers))


def _profile(found: Findings, name: str, shown: list[int], colours: list[str]) -> list[_Cell]:
    if name in found.spans:
        spans = found.spans[name].iloc[shown].to_numpy(object)
        return _cells(" to ".join(dict.fromkeys(map(_value, span))) for span in spans)
    if name in found.commonest:
        return [_Cell(_leaders(found.commonest[name].loc[group:group])) for group in shown]
    values, medians = found.numbers[name], found.medians[name].iloc[shown]
    members = (values[rows] for rows in found.some_rows(shown))
    halves = np.array([pd.Series(each).quantile([0.25, 0.75]) for each in members])
    marks = pd.DataFrame(np.column_stack([halves, medians]))
    low, high = marks.min().min(), marks.max().max()
    marks = (marks - low) / (high - low) if high > low else marks * 0 + 0.5
    strips = [
        "" if np.isnan(row).any() else _strip(row[0], row[1], row[2], colour)
        for row, colour in zip(marks.to_numpy(), colours)
    ]
    return list(map(_Cell, _numbers(medians, high - low), strips))


def _leaders(top: pd.DataFrame) -> str:
    common = top[top["share"] >= LEAST_SHARE].to_numpy(object)
    listed = ", ".join(f"{_value(value)} {_percent(share)}" for value, share in common)
    return listed or "various" * bool(len(top))


def _outliers(found: Findings) -> _Section:
    rows, about = found.outlier_positions[:MOST_OUTLIERS], found.about_outliers[:MOST_OUTLIERS]
    unit = " km" * bool(found.place_names)
    has_crowd = found.result.n_clusters > 0
    distances = _cells(text + unit for text in _numbers(about["distance"]))
    columns = [("from a crowd" if has_crowd else "k-distance", distances)]
    if found.result.n_clusters > 1:
        columns.append(("nearest", _cells(f"cluster {c}" for c in about["nearest cluster"])))
    unusual = list(about.get("unusual in", [""] * len(rows)))
    if any(unusual):
        columns.append(("unusual for", _cells(about["which way"] + " " + about["unusual in"])))
    wanted = [*unusual, *found.place_names, *found.measured, *found.spans, *found.commonest]
    kept = [name for name in dict.fromkeys(wanted) if name in found.columns][:MOST_COLUMNS]
    for name in sorted(kept, key=list(found.columns).index):
        values = found.columns[name].iloc[rows].to_numpy(object)
        columns.append((name, [_Cell(_value(v), "", u == name) for v, u in zip(values, unusual)]))
    rest = len(found.outliers) - len(rows)
    notes = [f"Not shown: {counted(rest, 'more noise row')}. See .outliers."] * bool(rest)
    key = "The distance is to the nearest core point, measured as eps is." * has_crowd
    return _Section("loneliest", _cells(_names(found, rows), 70), columns, notes, key)


def _names(found: Findings, rows: np.ndarray) -> list[str]:
    """Call rows what their owner does: by an index of ids, by columns of names, or by number."""
    index, names = found.rows.index, found.roles.names[:2]
    ids = [found.columns[name].iloc[rows] for name in names]
    if index.dtype.kind not in "iu" or index.name is not None:
        ids = [index[rows], *ids[:1]]
    parts = [
        [f"{each.name or 'row'} {text}" if text.isdigit() else text for text in map(_value, each)]
        for each in ids
    ]
    named = [" · ".join(filter(None, each)) for each in zip(*parts)] or [""] * len(rows)
    return [name or f"row {_value(label)}" for name, label in zip(named, index[rows])]


def _cells(texts: Any, most: int = 60) -> list[_Cell]:
    return [_Cell(_short(text.strip(), most)) for text in texts]


def _short(text: Any, most: int = 60) -> str:
    """Keep a user's text on one line, and free of codes that a terminal or browser would obey."""
    text = str(text)
    text = text if len(text) <= most else text[: most - 1] + "…"
    return "".join(
        " "
        if unicodedata.category(c) in ("Cc", "Cs", "Zl", "Zp")
        or unicodedata.bidirectional(c) in ("LRO", "RLO", "LRE", "RLE", "LRI", "RLI", "FSI")
        else c
        for c in text
    )


def _value(value: Any) -> str:
    if pd.isna(value) is True:
        return ""
    if isinstance(value, float):
        return f"{value:.0f}" if 1e5 <= abs(value) < 1e16 else f"{value:.6g}"
    return _short(str(value).removesuffix(" 00:00:00") if hasattr(value, "hour") else value)


def _percent(share: float) -> str:
    return "<1%" if share < 0.005 else ">99%" if 0.995 <= share < 1 else f"{share:.0%}"


def _numbers(column: pd.Series, scale: float = 0) -> list[str]:
    """Round to a hundredth of the scale, but never so far that two values become one."""
    values = column.dropna().unique()
    scale = scale or abs(values).max(initial=0) or 1
    if not 1e-6 < scale < 1e15:
        return [_value(value) for value in column]
    first = max(2 - int(np.floor(np.log10(scale))), 0) * bool((values % 1).any())
    apart = (d for d in range(first, first + 4) if len(set(values.round(d))) == len(values))
    digits = next(apart, first)
    return ["" if np.isnan(value) else f"{value:z,.{digits}f}" for value in column]


def _strip(start: float, end: float, middle: float | None, colour: str) -> str:
    """Draw a bar on a track from 0 to 1. The track and dot take the page's own text colour."""
    dot = f'<circle cx="{3 + 66 * (middle or 0):.0f}" cy="5" r="2.5" fill="currentColor"/>'
    return (
        '<svg width="72" height="10" aria-hidden="true" style="display:block;margin-top:2px">'
        '<path d="M3 5H69" stroke="currentColor" opacity="0.25"/>'
        f'<rect x="{2 + 66 * start:.0f}" y="1" width="{2 + 66 * (end - start):.0f}" height="8" '
        f'rx="1" fill="{colour}"/>{dot * (middle is not None)}</svg>'
    )


def _as_html(section: _Section) -> str:
    def cell(each: _Cell, tag: str = "td") -> str:
        text = f"<b>{escape(each.text)}</b>" if each.is_marked else escape(each.text)
        style = "text-align:left;vertical-align:top;padding:0.3em 0.6em;max-width:16em"
        style += ";white-space:nowrap" if len(each.text) <= 14 else ";min-width:9em"
        return f'<{tag} style="{style}">{text}{each.picture}</{tag}>'

    names = _cells([section.corner, *(name for name, _ in section.columns)])
    body = "".join(
        f"<tr>{cell(heading, 'th')}{''.join(map(cell, cells))}</tr>"
        for heading, *cells in zip(section.headings, *(cells for _, cells in section.columns))
    )
    notes = escape(" ".join([section.key, *section.notes]).strip())
    return (
        '<div style="overflow-x:auto"><table style="margin:0;table-layout:auto">'
        f"<thead><tr>{''.join(cell(name, 'th') for name in names)}</tr></thead>"
        f"<tbody>{body}</tbody></table></div>"
        f'<p style="font-size:90%;margin:0.4em 0 1em">{notes}</p>'
    )


def _as_text(section: _Section) -> list[str]:
    """Write a table if it fits a narrow window, and otherwise a paragraph for each row."""

    def width(text: str) -> int:
        return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in text)

    columns = [(section.corner, section.headings), *section.columns]
    grid = [[_short(name), *(cell.text for cell in cells)] for name, cells in columns]
    widths = [max(map(width, column)) + 2 for column in grid]
    names, *rows = zip(*grid)
    if sum(widths) <= 102:
        padded = ((t + " " * (w - width(t)) for t, w in zip(r, widths)) for r in [names, *rows])
        return ["".join(row).rstrip() for row in padded]
    lines = [f"The {section.corner}:"] * bool(section.corner)
    for heading, *texts in rows:
        lines.append(heading)
        for pair in (f"{name}: {text}" for name, text in zip(names[1:], texts) if text):
            fits = lines[-1].startswith("    ") and width(lines[-1] + pair) < 98
            lines.append(f"{lines.pop()}; {pair}" if fits else f"    {pair}")
    return lines
