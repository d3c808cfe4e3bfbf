"""The table's own row for each clustered point, and what kind of thing each column holds."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from ...core.english import free_name
from ...core.places import find_latitude_longitude
from ...core.problem import Points
from ...data.reading import Table
from ...data.rows import positions_in
from ...data.scaling import is_standardised, standardise
from ..columns import SAMPLE, is_code, some_rows


class Originals:
    """``rows`` has the table's own index and names. ``cells`` is the same under plain ones.

    Each column is one of the ``places`` (whose values are ``degrees``), ``numbers``, ``times``,
    ``ids`` (different in nearly every row) or ``texts``. ``sources`` names the column behind each
    of the points' own, if it is known, and ``signs`` is -1 where the two run opposite ways.
    """

    def __init__(self, data: Points, table: Any, rows: Any) -> None:
        self.is_given = table is not None
        whole, self.positions = _table_and_positions(data, table, rows)
        self.rows, self.left_out = whole.iloc[self.positions], len(whole) - len(data)
        self.file_rows = None  # as a spreadsheet numbers them. A point that was drawn has none
        if isinstance(table, Table) and table.file_rows is not None:
            self.file_rows = pd.Series(table.file_rows, dtype="Int64").reindex(self.positions).array
        self.cells = _with_plain_names(self.rows)
        self.places, self.degrees = _find_places(data, self.cells)
        self.numbers: dict[str, np.ndarray] = {}
        self.times: list[str] = []
        self.ids: list[str] = []
        self.texts: list[str] = []
        is_all = not data.column_names and self.cells.shape == data.X.shape
        clustered = list(self.cells) if is_all else data.column_names or []
        for name, column in self.cells.drop(columns=self.places, errors="ignore").items():
            some = column.iloc[:: len(column) // SAMPLE + 1]
            if column.dtype.kind in "mM":
                self.times.append(name)
            elif _measures(name, column, name in clustered):
                values = column.to_numpy(float, na_value=np.nan)
                self.numbers[name] = np.where(np.isfinite(values), values, np.nan)
            elif some.dropna().astype(str).nunique() > 0.95 * max(len(some), 2):
                self.ids.append(name)
            else:
                self.texts.append(name)
        names = data.column_names if self.is_given else clustered
        self.sources, self.signs = _trace(data, names, self.numbers)
        # If the clustered columns cannot be told, any measurement may be one of them.
        self.measured = [n for n in self.numbers if n in self.sources] or list(self.numbers)

    @property
    def is_standardised(self) -> bool:
        varying = [self.numbers[name] for name in self.measured if self.numbers[name].any()]
        return bool(varying) and all(map(is_standardised, varying))


def beside(frame: pd.DataFrame, columns: Mapping[str, Any]) -> pd.DataFrame:
    """Add columns on the right. A name that is taken gets "_2"."""
    taken, added = {str(name) for name in frame.columns}, {}
    for name, values in columns.items():
        added[free_name(name, [*taken, *columns]) if name in taken else name] = values
    return pd.concat([frame, pd.DataFrame(added, frame.index)], axis=1)


def _table_and_positions(data: Points, table: Any, rows: Any) -> tuple[pd.DataFrame, np.ndarray]:
    """Give the table as a DataFrame, and the position in it of each point."""
    if table is None or hasattr(table, "toarray"):
        has_columns = not (data.is_matrix or data.is_sparse)  # that are worth describing
        X = data.X if has_columns else np.empty((len(data), 0))
        names = (has_columns and data.column_names) or [f"column {at}" for at in range(X.shape[1])]
        return pd.DataFrame(X, data.index, names), np.arange(len(data))
    if isinstance(table, Table):
        whole = table.cells.copy(deep=False)
        for name, column in table.numbers.items():
            if _measures(name, column, name in (data.column_names or ())):  # "007" stays as it is
                whole[name] = column
    elif isinstance(table, str) or not np.iterable(table):
        raise TypeError("table must be a DataFrame, an array, or what dt.read_table(path) returns.")
    else:
        whole = pd.DataFrame(table)
        if isinstance(whole.columns, pd.RangeIndex) and not hasattr(table, "columns"):
            whole = whole.add_prefix("column ")
    return whole, positions_in(table if isinstance(table, Table) else whole, data, rows)


def _with_plain_names(rows: pd.DataFrame) -> pd.DataFrame:
    names = [str(name) for name in rows.columns]
    for at in np.flatnonzero(pd.Index(names).duplicated()):
        names[at] = free_name(names[at], names)
    return rows.set_axis(names, axis=1).reset_index(drop=True).infer_objects()


def _measures(name: str, column: pd.Series, is_clustered: bool) -> bool:
    if is_clustered or column.dtype.kind not in "iuf":
        return column.dtype.kind in "biuf" and is_clustered
    values = column.to_numpy(float, na_value=np.nan)
    return not is_code(name, values[np.isfinite(values)])


def _trace(
    data: Points, names: list[str] | None, numbers: dict[str, np.ndarray]
) -> tuple[list[str], np.ndarray]:
    """Find the points' columns among the numbers: by name, or by an order that scaling keeps."""
    if data.is_matrix or data.is_sparse or not numbers or not len(data):
        return [], np.empty(0)
    rows, own = some_rows(len(data), 1000), list(numbers)
    ours, theirs = (
        standardise(pd.DataFrame(each).rank(pct=True).fillna(0.5).to_numpy())
        for each in (data.X[rows], {name: values[rows] for name, values in numbers.items()})
    )
    likeness = ours.T @ theirs / len(rows)
    likeness *= abs(likeness) > 0.999
    best = (abs(likeness) + 1e-9 * np.eye(*likeness.shape)).argmax(axis=1)
    sources, signs = [], []
    for name, at, row in zip(names or [""] * len(best), best, likeness):
        at = own.index(name) if name in numbers else at
        sources.append(own[at] if row[at] else name)
        signs.append(-1 if row[at] < 0 else 1)
    return sources, np.array(signs)


def _find_places(data: Points, cells: pd.DataFrame) -> tuple[list[str], np.ndarray]:
    """Give the names and values of latitude and longitude, unless they were clustered as flat."""
    numbers = cells.select_dtypes("number")
    if data.metric == "great_circle":
        names = data.column_names or [
            next((name for name in numbers if np.array_equal(numbers[name], values)), otherwise)
            for values, otherwise in zip(data.X.T, ["latitude", "longitude"])
        ]
        return names, data.X
    names = [numbers.columns[at] for at in find_latitude_longitude(list(numbers)) or ()]
    degrees = numbers[names].to_numpy(float, na_value=np.nan)
    may_be_flat = data.formula and set(names) & set(data.column_names or names)
    is_usable = names and not may_be_flat and (abs(degrees) <= (90, 360)).all()
    return names if is_usable else [], degrees
