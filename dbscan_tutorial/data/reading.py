"""Read a learner's own table, say how it was read, and refuse what could be read in two ways."""

from __future__ import annotations

import os
import re
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO, TypeAlias

import numpy as np
import pandas as pd

from ..core.english import counted, listing
from .formats import MAX_BYTES, WAY_ROUND, Text, Unreadable, Workbook, check_size
from .layout import Layout
from .numerals import GAPS, Column, spell
from .totals import find_totals

Source: TypeAlias = str | os.PathLike[str] | BinaryIO
_OTHER_FORMATS = "mat arff xls xlsb ods numbers json geojson xml html npy npz parquet h5 pkl zip gz"
_OPENINGS = {"mat": rb"MATLAB", "arff": rb"(?i)(%.*\n|\s)*@relation", "json": rb"\[?\s*\{\s*\""}


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    """The same rows twice: ``cells`` as the file had them, and its columns of ``numbers``."""

    cells: pd.DataFrame
    numbers: pd.DataFrame
    separator: str = ","  # to save it with
    account: tuple[str, ...] = ()  # of how it was read
    notes: tuple[str, ...] = ()  # on what you might not expect
    file_rows: np.ndarray | None = None  # each row's number in the file, as a spreadsheet shows it

    def __repr__(self) -> str:
        kinds = [f"  {c}: {'numbers' if c in self.numbers else 'text'}" for c in self.cells]
        return "\n".join([*self.account, counted(len(self.cells), "row"), *kinds, *self.notes])


def read_table(
    source: Source,
    columns: Iterable[str] | None = None,
    *,
    separator: str | None = None,
    decimal: str | None = None,
    header: int | bool | None = None,
    missing: Any = (),
    skip: list[int] | None = None,
    encoding: str = "utf-8",
    sheet: str | None = None,
) -> Table:
    r"""Read a CSV, TSV, space-separated or .xlsx file. Show the table to see how it was read.

    ``columns`` picks the numbers. What is in doubt is refused until you give ``separator``,
    ``decimal`` ("." or ","), ``header`` (True, False, or a row counted from 1) or ``sheet``.
    ``missing`` adds marks for a gap, as in ``["ND", -999]``. ``skip`` lists the rows of totals.

    >>> from io import BytesIO
    >>> table = read_table(BytesIO(b"name;code;x\nAda;007;1,5\n"))
    >>> table.cells.iloc[0].tolist(), table.numbers.to_dict("list")
    (['Ada', '007', '1,5'], {'code': [7], 'x': [1.5]})
    """
    layout = Layout(_open(source, encoding, separator, sheet), header, missing)
    return _read(layout, columns, decimal, skip, whole=True)


def read_points(
    path: Source,
    columns: Iterable[str] | None = None,
    *,
    separator: str | None = None,
    decimal: str | None = None,
    header: int | bool | None = None,
    missing: Any = (),
    skip: list[int] | None = None,
    encoding: str = "utf-8",
    sheet: str | None = None,
) -> pd.DataFrame:
    """Read only the numbers, as `read_table` does. A column with an odd cell needs ``columns``."""
    layout = Layout(_open(path, encoding, separator, sheet), header, missing)
    return _read(layout, columns, decimal, skip, whole=False).numbers


def _open(source: Source, encoding: str, separator: Any, sheet: str | None) -> Text | Workbook:
    if isinstance(source, str | os.PathLike):
        with Path(source).expanduser().open("rb") as file:
            return _open(file, encoding, separator, sheet)
    if source.seekable():
        source.seek(0)
    check_size(len(data := source.read(MAX_BYTES + 1)), MAX_BYTES, "MB")
    suffix = Path(str(getattr(source, "name", ""))).suffix.lower()[1:]
    kind = next((kind for kind, opening in _OPENINGS.items() if re.match(opening, data)), suffix)
    if kind in _OTHER_FORMATS.split():
        raise Unreadable(f"This is a .{kind} file, which is not read here. {WAY_ROUND}")
    is_workbook = kind in ("xlsx", "xlsm") or data.startswith(b"PK\3\4")
    return Workbook(data, sheet) if is_workbook else Text(data, encoding, separator)


def _points(layout: Layout, skip: Any, guess: bool, whole: bool) -> Any:
    """Give the cells of the points, the same as columns, an account, and a note on any totals."""
    file, sep, at, start = layout.file, layout.file.separator, layout.at, layout.start
    body = file.body(start, whole) if isinstance(file, Text) else file.grid.iloc[start:]
    if any(type(row) is not int or row not in body.index for row in np.ravel(skip).tolist()):
        raise Unreadable(f"skip must list rows from {start + 1} to {start + len(body)}.")
    body = body.drop(np.ravel(skip)).dropna(how="all")
    is_bare = body.empty or not layout.numeric or (layout.is_saved and not body.iloc[:, -1].hasnans)
    cells = layout.named(body.drop(remarks := [] if is_bare else layout.remarks(body)))
    columns = {name: Column(cells[name].to_numpy(), layout.gaps) for name in cells}
    values = pd.DataFrame({n: c.point for n, c in columns.items() if c.looks_numeric}, cells.index)
    labels = cells[[name for name, column in columns.items() if column.odd.any()]]
    if totals := [] if is_bare or values.empty or not guess else find_totals(values, labels):
        cells = cells.drop(totals)
        columns = {name: Column(cells[name].to_numpy(), layout.gaps) for name in cells}
    remarks = [i + 1 for i in range(start) if i != at and any(file.top[i])] + remarks
    account = [f"Sheet: {file.sheet!r}" if isinstance(file, Workbook) else f"Separator: {sep!r}"]
    account += ["Header: none" if at is None else f"Header: row {at + 1}"]
    account += [f"Passed over as titles, units or notes: row {listing(remarks)}"] * bool(remarks)
    return cells, columns, account, [f"Left out as totals: row {listing(totals)}."] * bool(totals)


def _read(layout: Layout, wanted: Any, decimal: Any, skip: Any, whole: bool) -> Table:
    separator, is_saved, guess = layout.file.separator, layout.is_saved, skip is None
    cells, columns, account, notes = _points(layout, [] if guess else skip, guess, whole)
    numeric = {name: column for name, column in columns.items() if column.looks_numeric}
    numbers, marks = {}, {mark for column in numeric.values() for mark in column.proves}
    usual = ("," if separator == ";" and marks != {"."} else ".") if is_saved else None
    for name in numeric if wanted is None else np.atleast_1d(wanted).tolist():
        column = columns.get(name) or _find(name, columns)
        if column.odd.any():
            row, cell = cells.index[column.odd][0], column.cells[column.odd][0]
            cause = f"Row {row}, column {name!r} has {cell!r:.60}, which is not a plain number"
            if whole and wanted is None:
                notes.append(f"{cause}, so the column is kept as text.")
                continue
            clean = [name for name in numeric if not numeric[name].odd.any()]
            as_gap = [str(cell)] if column.count else []
            raise Unreadable(f"{cause}.", columns=[clean] if clean else [], missing=as_gap)
        is_date = re.search(r"(?<![a-z])date|Date|DATE|[Dd]atum|[Ff]echa|日期", name)
        if is_date and wanted is None and not (is_saved or any(abs(column.point - 4e4) > 3e4)):
            notes.append(f"Column {name!r} holds serial dates. For numbers, name it in columns=.")
            continue
        mark = min(column.proves) if len(column.proves) == 1 else decimal or usual
        for i in np.flatnonzero(column.doubtful)[:1]:
            marks = {mark := mark or column.likely_mark([*numeric.values()], separator)}
            if mark not in (".", ","):
                both = f"{column.cells[i]!r} could be {column.point[i]:g} or {column.comma[i]:g}."
                raise Unreadable(f"Row {cells.index[i]}, column {name!r}: {both}", decimal=[*".,"])
        numbers[name] = column.comma if mark == "," else column.point
    if not whole and not (numbers and len(cells)):
        raise Unreadable(f"There are no numbers in the columns {listing([*map(repr, cells)])}.")
    for note in notes:
        warnings.warn(note, stacklevel=3)
    rows, cells = cells.index.to_numpy(), cells.reset_index(drop=True)
    codes = [spell(gap)[0] for gap in layout.gaps - GAPS]  # such as -999
    values = pd.DataFrame(numbers, cells.index).replace(codes, np.nan)
    semicolons = marks == {","} or (separator == ";" and not decimal)
    account += [f"Decimal mark: {mark!r}" for mark in sorted(marks)]
    return Table(cells, values, ";" if semicolons else ",", tuple(account), tuple(notes), rows)


def _find(wanted: Any, columns: dict[str, Column]) -> Column:
    plain = {c: str(c).removeprefix("# ").casefold().split() for c in [*columns, wanted]}
    if len(matches := [c for c in columns if plain[c] == plain[wanted]]) != 1:
        cause = f"{'More than one' if matches else 'No'} column is called {wanted!r}."
        raise Unreadable(f"{cause} The columns are {listing([*map(repr, columns)], 20)}.")
    return columns[matches[0]]
