"""Save a learner's rows with the cluster and kind of each, as CSV or .xlsx."""

import io
import math
import os
import re
from datetime import date, time, timedelta
from itertools import count
from numbers import Real
from pathlib import Path
from typing import Any

import numpy as np
import openpyxl
import pandas as pd
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

from ..core.clustering import Clustering
from ..core.english import counted
from .cells import is_number, proven_marks
from .reading import Table, free_name

SHEET_ROWS, SHEET_COLUMNS, CELL_LENGTH = 1_048_576, 16_384, 32_767  # Excel's limits

_FORMULA = re.compile(r"\s*[-+=@].", re.DOTALL)
_CODE = re.compile(r"\s*(0\d+|\+\d+|-?\d{16,})\s*")  # digits that Excel would change


def save_clusters(
    result: Clustering,
    path: str | os.PathLike[str],
    table: Table | pd.DataFrame,
    *,
    rows: Any = None,
) -> Path:
    """Save the original rows with ``cluster`` and ``kind`` beside them, and return the path.

    Nothing is overwritten: a file name or column name that is taken gets "_2", "_3" and so on.

    Parameters
    ----------
    result : Clustering
    path : path
        Ends in .csv or .xlsx.
    table : Table or DataFrame
        The original rows, from `read_table` or from anywhere else.
    rows : array of int, optional
        The position in the table of each clustered point, if some rows were left out. Those are
        saved too, with no cluster and the kind "left out".

    Examples
    --------
    >>> import tempfile
    >>> import dbscan_tutorial as dt
    >>> table = pd.DataFrame({"x": [0, 1, 9]})
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = save_clusters(dt.dbscan_queue(table, 1, 2), f"{folder}/out.csv", table)
    ...     path.read_text("utf-8-sig").split()
    ['x,cluster,kind', '0,0,core', '1,0,core', '9,-1,noise']
    """
    path = Path(path).expanduser()
    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise ValueError(f"The file name must end in .csv or .xlsx, and {path.name!r} does not.")
    if isinstance(table, pd.DataFrame):
        if any(table.index.names) or table.index.dtype.kind not in "iu":  # the rows have names
            table = table.reset_index(allow_duplicates=True)
        table = Table(table, pd.DataFrame())
    elif not isinstance(table, Table):
        raise TypeError("table must come from read_table, or be a DataFrame: pd.DataFrame(X).")

    n = len(table.cells)
    positions = _positions(rows, len(result.labels), n)
    cluster, kind = np.full(n, "", dtype=object), np.full(n, "left out", dtype=object)
    cluster[positions], kind[positions] = result.labels, result.kinds
    names = [str(name) for name in table.cells.columns]
    names += [free_name(name, map(str.strip, names)) for name in ("cluster", "kind")]
    columns = [column.astype(object).where(column.notna(), "") for _, column in table.cells.items()]
    columns = [*(column.to_numpy() for column in columns), cluster, kind]
    write = _as_workbook if path.suffix.lower() == ".xlsx" else _as_csv
    return _create(path, write(names, columns, table))


def _positions(rows: Any, points: int, n: int) -> np.ndarray:
    positions = np.arange(n) if rows is None else np.asarray(rows)
    if positions.dtype == bool and positions.shape == (n,):
        positions = np.flatnonzero(positions)
    if positions.shape != (points,):
        raise ValueError(
            f"The result has {counted(points, 'point')}, for {counted(positions.size, 'row')}. "
            "If some rows were left out, pass the positions of the others as rows=."
        )
    if positions.dtype == bool or len(np.intersect1d(positions, np.arange(n))) < points:
        raise ValueError(f"rows must be positions from 0 to {n - 1:,}, each at most once.")
    return positions.astype(np.intp)


def _as_csv(names: list[str], columns: list[np.ndarray], table: Table) -> bytes:
    def inert(cell: Any) -> Any:
        is_formula = isinstance(cell, str) and _FORMULA.match(cell) and not is_number(cell)
        return f"'{cell}" if is_formula else cell

    numeric = {i: table.numbers[name] for i, name in enumerate(names) if name in table.numbers}
    texts = (cell for i in numeric for cell in columns[i] if isinstance(cell, str) and "," in cell)
    if table.separator == "," and "," in proven_marks(texts):  # mixed marks would not read back
        for i, numbers in numeric.items():
            columns[i] = _typed(columns[i], numbers)
    safe = [
        column if name in table.numbers else [inert(cell) for cell in column]
        for name, column in zip(names, columns)
    ]
    text = pd.DataFrame(dict(enumerate(safe)), dtype=object).to_csv(
        sep=table.separator, header=list(map(inert, names)), index=False, lineterminator="\r\n"
    )
    return text.encode("utf-8-sig")  # without the mark, Excel garbles accents


def _as_workbook(names: list[str], columns: list[np.ndarray], table: Table) -> bytes:
    if len(table.cells) >= SHEET_ROWS or len(names) > SHEET_COLUMNS:
        raise ValueError("The table is larger than an Excel sheet. Save it as .csv.")
    for i, name in enumerate(names):
        if name in table.numbers:
            columns[i] = _typed(columns[i], table.numbers[name])
        for cell in name, *columns[i]:
            if len(text := str(cell)) > CELL_LENGTH or ILLEGAL_CHARACTERS_RE.search(text):
                raise ValueError(
                    f"Column {name!r} has {cell!r:.60}, which is too long for Excel or holds "
                    "a control character. Save the table as .csv."
                )
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("clusters")
    sheet.append([_cell(sheet, name) for name in names])
    for row in zip(*columns):
        sheet.append([_cell(sheet, value) for value in row])
    book.save(file := io.BytesIO())
    return file.getvalue()


def _typed(cells: np.ndarray, numbers: pd.Series) -> np.ndarray:
    """Give the number that each cell spells, unless its spelling matters, as in "007"."""
    spelled = [isinstance(cell, str) and not _CODE.fullmatch(cell) for cell in cells]
    return np.where(
        np.isfinite(numbers.to_numpy()) & np.array(spelled), numbers.astype(object), cells
    )


def _cell(sheet: Any, value: Any) -> Any:
    if isinstance(value, bool | np.bool_):
        return bool(value)
    if isinstance(value, date | time | timedelta) and not getattr(value, "tzinfo", None):
        return value
    if not (text := str(value)):
        return None
    # Left to itself, openpyxl takes "=1+1" for a formula, and rounds numbers to 16 digits.
    cell = WriteOnlyCell(sheet, text)
    numeric = isinstance(value, Real) and math.isfinite(value) and not _CODE.fullmatch(text)
    cell.data_type = "n" if numeric else "s"
    return cell


def _create(path: Path, data: bytes) -> Path:
    """Write a new file, under the first free name."""
    for number in count(1):
        free = path if number == 1 else path.with_stem(f"{path.stem}_{number}")
        try:
            with free.open("xb") as file:
                file.write(data)
            break
        except FileExistsError:
            continue
    return free
