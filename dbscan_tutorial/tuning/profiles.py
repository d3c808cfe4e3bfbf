"""What the columns of a table say about groups of its rows, numbered from 0 with none empty."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

SAMPLE = 20_000  # rows enough to tell what kind of column this is
_CODE = re.compile(r"(?<![a-z])(id|index|code|zip|postcode|unnamed)(?![a-z])|编号|編號")


@dataclass(frozen=True)
class Roles:
    """The columns that hold measurements, times, categories, and a name for each row."""

    numbers: list[str]
    times: list[str]
    texts: list[str]
    names: list[str]


def roles(table: pd.DataFrame, clustered: list[str]) -> Roles:
    """Sort the columns by what can be said of them. Whatever was clustered is a measurement."""
    found = Roles([], [], [], [])
    for name, column in table.items():
        some, kind = column.iloc[:: len(column) // SAMPLE + 1], column.dtype.kind
        is_amount = kind in "iuf" and not _is_code(name, some.dropna(), len(column))
        if kind in "mM":
            found.times.append(name)
        elif is_amount or (kind in "biuf" and name in clustered):
            found.numbers.append(name)
        elif some.dropna().astype(str).nunique() > 0.95 * max(len(some), 2):
            found.names.append(name)
        else:
            found.texts.append(name)
    return found


def _is_code(name: str, some: pd.Series, n: int) -> bool:
    """Are these whole numbers that measure nothing, by their name or because they count rows?"""
    values = some.to_numpy(float)
    if not len(values) or (values != values.round()).any():
        return False
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()
    return bool(_CODE.search(words) or (n >= 10 and some.is_unique and np.ptp(values) < 1.2 * n))


def as_floats(column: pd.Series) -> np.ndarray:
    values = column.to_numpy(float, na_value=np.nan)
    return np.where(np.isfinite(values), values, np.nan)


def grouped(values: np.ndarray | pd.Series, groups: np.ndarray) -> "pd.api.typing.SeriesGroupBy":
    numbered = pd.Categorical.from_codes(groups, range(groups.max(initial=-1) + 1))
    return pd.Series(values).groupby(numbered, observed=False)


def standing(values: np.ndarray, medians: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Say where each group's median stands among the *other* rows: -1 below all, 1 above all.

    Only order counts, so neither units, logarithms nor one wild value can sway it.
    """
    is_known = ~np.isnan(values)
    values, groups = values[is_known], groups[is_known]
    in_order = np.sort(values)
    below, above = in_order.searchsorted(medians), in_order.searchsorted(medians, "right")
    own = np.bincount(groups, np.sign(medians[groups] - values), len(medians))
    others = len(values) - np.bincount(groups, minlength=len(medians))
    lead = np.where(np.isnan(medians), 0, below - (len(values) - above) - own)
    return lead / np.maximum(others, 1)


def set_apart(standings: pd.DataFrame) -> list[str]:
    """Name up to three columns in which a median lies outside the middle half of the others."""
    scores = standings.to_numpy()
    words = np.array([[f"low {name}", f"high {name}"] for name in standings], dtype=object)
    best = np.argsort(-abs(scores), axis=1, kind="stable")[:, :3]
    scores = np.take_along_axis(scores, best, axis=1)
    phrases = np.where(abs(scores) > 0.5, words[best, (scores > 0).astype(int)], "")
    return [", ".join(filter(None, row)) for row in phrases.tolist()]


def commonest(column: pd.Series, groups: np.ndarray, most: int = 3) -> pd.DataFrame:
    """List each group's commonest values, with the share of its rows that have each."""
    try:
        codes, values = column.factorize()
    except TypeError:  # cells that hold lists, say
        codes, values = column.astype(str).factorize()
    codes = np.where(np.append(values == "", True)[codes], -1, codes)  # blank is missing
    pairs, counts = np.unique(
        (groups.astype(np.int64) * len(values) + codes)[codes >= 0], return_counts=True
    )
    group, code = np.divmod(pairs, max(len(values), 1))
    order = np.lexsort([-counts, group])
    order = order[np.arange(len(order)) - group.searchsorted(group[order]) < most]
    share = counts[order] / np.bincount(groups)[group[order]]
    return pd.DataFrame({"value": values.take(code[order]), "share": share}, group[order])
