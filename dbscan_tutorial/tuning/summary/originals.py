"""The table's own row for each clustered point, and what kind of thing each column holds."""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from ...core.places import find_latitude_longitude
from ...core.problem import Points
from ...data.layout import free_name
from ...data.reading import Table
from ...data.rows import positions_in

SAMPLE = 20_000  # rows enough to tell what a column is like
_CODE = re.compile(r"(?<![a-z])(?<!of.)(id|code|zip|postcode)(?![a-z])|编号|編號")


class Originals:
    """``rows`` has the table's own index and names. ``cells`` is the same under plain ones.

    Each column is one of the ``places`` (whose values are ``degrees``), ``numbers``, ``times``,
    ``ids`` (different in nearly every row) or ``texts``.
    """

    def __init__(self, data: Points, table: Any, rows: Any) -> None:
        self.is_given = table is not None
        self.rows, self.left_out = _clustered_rows(data, table, rows)
        self.cells = _with_plain_names(self.rows)
        self.places, self.degrees = _find_places(data, self.cells)
        self.numbers: dict[str, np.ndarray] = {}
        self.times: list[str] = []
        self.ids: list[str] = []
        self.texts: list[str] = []
        clustered = data.column_names or []
        is_all = not clustered and self.cells.shape == data.X.shape
        for name, column in self.cells.drop(columns=self.places, errors="ignore").items():
            if column.dtype.kind in "mM":
                self.times.append(name)
            elif _measures(name, column, is_all or name in clustered):
                values = column.to_numpy(float, na_value=np.nan)
                self.numbers[name] = np.where(np.isfinite(values), values, np.nan)
            elif (some := _some(column)).dropna().astype(str).nunique() > 0.95 * max(len(some), 2):
                self.ids.append(name)
            else:
                self.texts.append(name)
        # If the clustered columns cannot be told by name, any measurement may be one of them.
        is_known = clustered and set(clustered) <= set(self.numbers)
        self.measured = clustered if is_known else list(self.numbers)

    @property
    def is_standardised(self) -> bool:
        """Has every measurement a mean of 0 and a standard deviation of 1, or only zeros?"""
        varying = [self.numbers[name] for name in self.measured if self.numbers[name].any()]
        return bool(varying) and all(
            abs(column.mean()) < 1e-6 and abs(column.std() - 1) < 1 / len(column)
            for column in varying
        )


def beside(frame: pd.DataFrame, columns: Mapping[str, Any]) -> pd.DataFrame:
    """Add columns on the right. A name that is taken gets "_2"."""
    taken, added = {str(name) for name in frame.columns}, {}
    for name, values in columns.items():
        added[free_name(name, [*taken, *columns]) if name in taken else name] = values
    return pd.concat([frame, pd.DataFrame(added, frame.index)], axis=1)


def _clustered_rows(data: Points, table: Any, rows: Any) -> tuple[pd.DataFrame, int]:
    """Give the table's row for each point, and how many of its rows are no point."""
    if table is None or hasattr(table, "toarray"):
        if data.is_matrix or data.is_sparse:  # they have no columns worth describing
            return pd.DataFrame(np.empty((len(data), 0)), data.index), 0
        names = data.column_names or [f"column {at}" for at in range(data.X.shape[1])]
        return pd.DataFrame(data.X, data.index, names), 0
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
    at = positions_in(table if isinstance(table, Table) else whole, data, rows)
    return whole.iloc[at], len(whole) - len(data)


def _with_plain_names(rows: pd.DataFrame) -> pd.DataFrame:
    names = [str(name) for name in rows.columns]
    for at in np.flatnonzero(pd.Index(names).duplicated()):
        names[at] = free_name(names[at], names)
    return rows.set_axis(names, axis=1).reset_index(drop=True).infer_objects()


def _some(column: pd.Series) -> pd.Series:
    return column.iloc[:: len(column) // SAMPLE + 1]


def _measures(name: str, column: pd.Series, is_clustered: bool) -> bool:
    """Tell amounts from whole numbers that are codes, by their name or because they count rows."""
    if is_clustered or column.dtype.kind not in "iuf":
        return column.dtype.kind in "biuf" and is_clustered
    some, n = _some(column).dropna(), len(column)
    values = some.to_numpy(float)
    if not len(values) or (values != values.round()).any():
        return True
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()
    return not (_CODE.search(words) or (n >= 10 and some.is_unique and np.ptp(values) < 1.2 * n))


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
