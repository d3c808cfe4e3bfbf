"""Save a learner's rows with the cluster and kind of each, as CSV or .xlsx, changing no cell."""

from __future__ import annotations

import io
import math
import os
import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from itertools import count
from numbers import Real
from pathlib import Path
from typing import Any

import numpy as np
import openpyxl
import pandas as pd
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.utils import get_column_letter

from ..core.clustering import Clustering, as_clustering
from ..core.english import free_name
from .formatted import Formatted, format_like, padded, unformatted
from .numerals import is_number, sample
from .reading import Table
from .rows import positions_in

SHEET_ROWS, SHEET_COLUMNS, CELL_LENGTH = 1_048_576, 16_384, 32_767  # Excel's limits

_FORMULA = re.compile(r"\s*[-+=@].", re.DOTALL)
# Spellings that a number cannot stand for: 007, 01.10, 1E5, +44, and more digits than Excel keeps.
_CODE = re.compile(r"\s*(0\d[\d.,]*|\d+[eE]\d+|\+\d+|-?\d{16,})\s*")
_PLAIN = re.compile(r"\s*-?[.,]?\d[\d.,\s'’]*([eE][-+]?\d+)?\s*")


def save_clusters(
    result: Clustering,
    path: str | os.PathLike[str],
    table: Table | pd.DataFrame,
    *,
    rows: Any = None,
) -> Path:
    """Save the original rows with ``cluster`` and ``kind`` beside them, and return the path.

    Points made from a DataFrame find their rows by its index, however they were sorted or
    filtered. The other rows get the kind "left out". Nothing is overwritten: a file name or
    column name that is taken gets "_2", "_3" and so on.

    Parameters
    ----------
    result : Clustering or fitted DBSCAN
    path : path
        Ends in .csv or .xlsx.
    table : Table or DataFrame
        The original rows, from `read_table` or from anywhere else.
    rows : positions, mask or index, optional
        The row of each point, for points that do not carry the table's index, such as an array.

    Examples
    --------
    >>> import tempfile
    >>> import dbscan_tutorial as dt
    >>> table = pd.DataFrame({"x": [9, 0, 1]})
    >>> result = dt.dbscan_queue(table.sort_values("x"), 1, 2)
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     save_clusters(result, f"{folder}/out.csv", table).read_text("utf-8-sig").split()
    ['x,cluster,kind', '9,-1,noise', '0,0,core', '1,0,core']
    """
    result, path = as_clustering(result, "save_clusters"), Path(path).expanduser()
    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise ValueError(f"The file name must end in .csv or .xlsx, and {path.name!r} does not.")
    if not isinstance(table, Table | pd.DataFrame):
        raise TypeError("table must come from read_table, or be a DataFrame: pd.DataFrame(X).")
    positions = positions_in(table, result.data, rows)
    table = table if isinstance(table, Table) else Table(table, pd.DataFrame())

    cells, n = table.cells, len(table.cells)
    only_counts = cells.index.dtype.kind in "iu" and np.isin(np.arange(n), cells.index).all()
    if any(cells.index.names) or not only_counts:
        cells = cells.reset_index(allow_duplicates=True)
    cluster, kind = np.full(n, "", dtype=object), np.full(n, "left out", dtype=object)
    cluster[positions], kind[positions] = result.labels, result.kinds
    names = [str(name) for name in cells.columns]
    names += [free_name(name, names) for name in ("cluster", "kind")]
    columns = [*(_values(column) for _, column in cells.items()), cluster, kind]
    write = _as_workbook if path.suffix.lower() == ".xlsx" else _as_csv
    return _create(path, write(names, columns, table))


def _values(column: pd.Series) -> np.ndarray:
    """Give a column as plain objects, with "" for a gap, and days without a time of midnight."""
    if column.dtype == np.float32:  # or 0.1 would become 0.10000000149
        column = pd.Series(column.to_numpy().astype(str).astype(float))
    cells = column.astype(object).where(column.notna(), "").to_numpy()
    if not {datetime, pd.Timestamp} & set(map(type, cells)):
        return cells
    if any(isinstance(c, datetime) and (c.tzinfo or c.time() != time()) for c in cells):
        return cells
    return np.array([c.date() if isinstance(c, datetime) else c for c in cells], dtype=object)


def _as_csv(names: list[str], columns: list[np.ndarray], table: Table) -> bytes:
    # A workbook's own numbers take the decimal mark of those that it held as text.
    mark = "," if table.separator == ";" else "."

    def written(cell: Any) -> Any:
        if isinstance(cell, str):
            return f"'{cell}" if _FORMULA.match(cell) and not is_number(cell) else cell
        if isinstance(cell, float):
            return (padded(cell) or str(unformatted(cell))).replace(".", mark)
        return cell

    for i, name in enumerate(names[:-2]):
        ready = {int, str} if name in table.numbers else {int, float} if mark == "." else {int}
        if not set(map(type, columns[i])) <= ready:
            columns[i] = np.fromiter(map(written, columns[i]), object)
    frame, header = pd.DataFrame(dict(enumerate(columns)), dtype=object), [*map(written, names)]
    text = frame.to_csv(sep=table.separator, header=header, index=False, lineterminator="\r\n")
    return text.encode("utf-8-sig")  # without the mark, Excel garbles accents


def _as_workbook(names: list[str], columns: list[np.ndarray], table: Table) -> bytes:
    if len(table.cells) >= SHEET_ROWS or len(names) > SHEET_COLUMNS:
        raise ValueError("The table is larger than an Excel sheet. Save it as .csv.")
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("clusters")
    for i, name in enumerate(names):
        for cell in name, *columns[i]:
            if len(text := str(cell)) > CELL_LENGTH or ILLEGAL_CHARACTERS_RE.search(text):
                raise ValueError(
                    f"Column {name!r} has {cell!r:.60}, which is too long for Excel or holds "
                    "a control character. Save the table as .csv."
                )
        longest = max(len(str(cell)) for cell in (name, *sample(columns[i])))
        sheet.column_dimensions[get_column_letter(i + 1)].width = min(max(longest + 3, 11), 50)
        if name in table.numbers:
            columns[i] = _typed(columns[i], table.numbers[name].to_numpy())
    sheet.append([_cell(sheet, name) for name in names])
    for row in zip(*columns):
        sheet.append([_cell(sheet, value) for value in row])
    book.save(file := io.BytesIO())
    return file.getvalue()


def _typed(cells: np.ndarray, numbers: np.ndarray) -> np.ndarray:
    """Turn text into the numbers that it spells, shown to the same places. Codes stay text."""
    if any(isinstance(cell, str) and _CODE.fullmatch(cell) for cell in cells):
        return cells
    typed = cells.copy()
    for i, (cell, value) in enumerate(zip(cells, numbers.tolist())):
        if isinstance(cell, str) and math.isfinite(value) and _PLAIN.fullmatch(cell):
            typed[i] = Formatted(value)
            typed[i].number_format = format_like(cell.strip(" -"), abs(value))
    return typed


def _cell(sheet: Any, value: Any) -> Any:
    if isinstance(value, bool | np.bool_):
        return bool(value)
    if isinstance(value, date | time | timedelta) and not getattr(value, "tzinfo", None):
        return value
    if not (text := str(unformatted(value))):
        return None
    # Left to itself, openpyxl takes "=1+1" for a formula, and rounds numbers to 16 digits.
    cell = WriteOnlyCell(sheet, text)
    is_long = isinstance(value, int | np.integer) and _CODE.fullmatch(text)
    is_figure = isinstance(value, Real) and math.isfinite(value) and not is_long
    cell.data_type = "n" if is_figure else "s"
    if isinstance(value, Formatted) and value.number_format != "General":
        cell.number_format = value.number_format
    elif isinstance(value, int) and len(text) > 11:  # or it would be shown as 1.23E+11
        cell.number_format = "0"
    return cell


def _create(path: Path, data: bytes) -> Path:
    """Write a new file, under the first free name."""
    for number in count(1):
        free = path if number == 1 else path.with_stem(f"{path.stem}_{number}")
        with suppress(FileExistsError), free.open("xb") as file:
            file.write(data)
            break
    return free
