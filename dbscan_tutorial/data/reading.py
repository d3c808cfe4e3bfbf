"""Read a learner's own table as numbers, and refuse whatever could be read in two ways."""

import os
import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, BinaryIO, TypeAlias

import numpy as np
import pandas as pd

from ..core.english import listing
from .cells import (
    MAX_BYTES,
    MISSING,
    NUMBER,
    UNCALCULATED,
    Found,
    from_text,
    from_workbook,
    is_missing,
    is_number,
    proven_marks,
)

Source: TypeAlias = str | os.PathLike[str] | BinaryIO

_OTHER_FORMATS = {".xls", ".xlsb", ".ods", ".numbers", ".json", ".parquet", ".npy", ".zip", ".gz"}
_USUAL_GAPS = MISSING | {gap.upper() for gap in MISSING}
_TOTAL = re.compile(
    r"\W*((grand )?totals?|totale|totaal|sum|summe|suma|gesamt|average|mean"
    r"|[合总總][计計])\W*",
    re.IGNORECASE,
)
_ACCOUNTING = re.compile(r"\(\d[\d.,]*\)|\d[\d.,]*-")  # negative numbers
_WITH_UNIT = re.compile(r"[-(]?([$€£¥₹]?)\s?-?\d[\d.,]*\s?([^\d\s()-]{0,5}?)[-)]?")


@dataclass(frozen=True, eq=False)
class Table:
    """A table from a file, with the same rows twice over.

    Attributes
    ----------
    cells : DataFrame
        Every column, as the file had it.
    numbers : DataFrame
        The numeric columns, with NaN for a missing value.
    separator : str
        What to save it with: ";" after semicolons or decimal commas, and otherwise ",".
    """

    cells: pd.DataFrame
    numbers: pd.DataFrame
    separator: str = ","


def read_points(
    path: Source,
    columns: Iterable[str] | None = None,
    *,
    encoding: str = "utf-8",
    sheet: str | None = None,
) -> pd.DataFrame:
    r"""Read the numeric columns of a CSV, TSV, whitespace-separated or .xlsx file.

    Missing values are NaN. A file that is ambiguous, or over 100 MB, raises a ValueError that
    says what to do.

    Parameters
    ----------
    path : path or binary file
    columns : list of str, optional
        The columns to read, whatever their case or padding in the file.
    encoding : str
        The encoding of a text file.
    sheet : str, optional
        The sheet to read, if a workbook has numbers on several.

    Examples
    --------
    >>> from io import BytesIO
    >>> read_points(BytesIO(b"Name;X;Y\nAda;1,5;2\n"), ["x", "y"]).to_dict("list")
    {'x': [1.5], 'y': [2]}
    """
    return _Columns(_open(path, encoding, sheet, keep_text=False)).numbers(columns)


def read_table(source: Source, *, encoding: str = "utf-8", sheet: str | None = None) -> Table:
    r"""Read a file as `read_points` does, and keep its cells for `save_clusters`.

    >>> from io import BytesIO
    >>> table = read_table(BytesIO(b"name,code\nAda,007\n"))
    >>> table.cells.to_dict("list"), table.numbers.to_dict("list")
    ({'name': ['Ada'], 'code': ['007']}, {'code': [7]})
    """
    columns = _Columns(_open(source, encoding, sheet, keep_text=True))
    numbers = columns.numbers(None)
    semicolons = columns.separator == ";" or (columns.separator and columns.marks == {","})
    return Table(pd.DataFrame(columns.cells, dtype=object), numbers, ";" if semicolons else ",")


def free_name(name: str, taken: Iterable[str]) -> str:
    """Give the name, or else the first of "name_2", "name_3" and so on that is not taken."""
    used, free, number = {other.casefold() for other in taken}, name, 1
    while free.casefold() in used:
        free = f"{name}_{(number := number + 1)}"
    return free


def _open(source: Source, encoding: str, sheet: str | None, keep_text: bool) -> Found:
    if isinstance(source, str | os.PathLike):
        with Path(source).expanduser().open("rb") as file:
            return _open(file, encoding, sheet, keep_text)
    suffix = Path(str(getattr(source, "name", ""))).suffix.lower()
    if suffix in _OTHER_FORMATS:
        raise ValueError(f"A {suffix} file cannot be read. Save the table as .xlsx or CSV.")
    if source.seekable():
        source.seek(0)
    if len(data := source.read(MAX_BYTES + 1)) > MAX_BYTES:
        raise ValueError(
            f"The file is over the limit of {MAX_BYTES / 1e6:g} MB. Save only the columns that "
            "you need, or load it with pandas and pass the DataFrame to dbscan_fast."
        )
    if suffix in (".xlsx", ".xlsm"):
        return from_workbook(data, sheet)
    return from_text(data, encoding, keep_text)


def _sample(cells: np.ndarray) -> np.ndarray:
    return cells[:: len(cells) // 500 + 1]


def _is_blank(cells: np.ndarray) -> np.ndarray:
    if cells.dtype == float:
        return np.isnan(cells)
    return (cells == "") | np.fromiter(map(str.isspace, map(str, cells)), bool, len(cells))


class _Columns:
    """The named columns of a table, without its blank rows."""

    def __init__(self, found: Found) -> None:
        grid = [column.to_numpy() for _, column in found.body.items()]
        blank = np.arange(len(found.body))
        for column in sorted(
            grid, key=lambda column: column.dtype != float
        ):  # the quick ones first
            blank = blank[_is_blank(column[blank])]
        self.separator, self.float_mark = found.separator, found.mark
        self.rows = np.delete(found.body.index.to_numpy(), blank)
        self.cells: dict[str, np.ndarray] = {}
        for i, column in enumerate(grid):
            name = "".join(found.header[i : i + 1])
            if name or not _is_blank(column).all():
                name = name or f"column {i + 1}"
                if name in self.cells or (name in found.header[i + 1 :] and not found.header[i]):
                    name = free_name(name, [*self.cells, *found.header])
                self.cells[name] = np.delete(column, blank)

    @cached_property
    def marks(self) -> set[str]:
        cells = (cell for column in self.cells.values() for cell in _sample(column))
        return proven_marks(cells) | set(self.float_mark or "")

    def numbers(self, wanted: Iterable[str] | None) -> pd.DataFrame:
        self._refuse_labelled_totals()
        if wanted is None:
            chosen = {name: name for name in self.cells if self._is_numeric(name)}
        else:
            asked = [wanted] if isinstance(wanted, str) else map(str, wanted)
            chosen = {name: self._find(name) for name in asked}
        if not chosen:
            raise ValueError(f"There is no column of numbers to read. {self._names()}")
        numbers = pd.DataFrame({key: self._convert(name) for key, name in chosen.items()})
        above, last = numbers.iloc[:-1], numbers.iloc[-1].dropna()
        sums = above.sum()[last.index]
        equal = np.isclose(last, sums, rtol=1e-4, atol=0) & np.isfinite(last)
        if equal.all() and ((above[last.index].fillna(0) != 0).sum() > 3).any():
            raise self._totals(-1, "it is the sum of the rows above", "move it up")
        return numbers

    def _names(self) -> str:
        return f"The columns are {listing([repr(name) for name in self.cells], most=20)}."

    def _find(self, wanted: str) -> str:
        def plain(name: str) -> str:
            return " ".join(name.removeprefix("# ").casefold().split())

        if wanted in self.cells:
            return wanted
        if len(matches := [name for name in self.cells if plain(name) == plain(wanted)]) != 1:
            how_many = "More than one" if matches else "No"
            raise ValueError(f"{how_many} column is called {wanted!r}. {self._names()}")
        return matches[0]

    def _is_numeric(self, name: str) -> bool:
        """Is half of the column numbers, or the rest numbers with one unit, such as "3 kg"?"""
        for cells in _sample(self.cells[name]), self.cells[name]:
            counts = Counter(map(str, cells))
            if texts := {text.strip(): n for text, n in counts.items() if not is_missing(text)}:
                break
        others = [text for text in texts if not is_number(text) and text != UNCALCULATED]
        units = {found and found.groups() for found in map(_WITH_UNIT.fullmatch, others)}
        if len(units) == 1 and (unit := units.pop()) and any(unit):
            return True
        words = sum(texts[text] for text in others if not _ACCOUNTING.fullmatch(text))
        return bool(texts) and 2 * words <= sum(texts.values())

    def _convert(self, name: str) -> np.ndarray:
        if (cells := self.cells[name]).dtype == float:
            return cells
        texts = cells if self.separator else np.array([str(cell) for cell in cells], dtype=object)
        joined = "\0".join(texts)
        mark = self._decimal_mark(name, joined)
        # Most columns are plain, and Python reads them whole. It would also read "1_2" as 12.
        if "_" not in joined and ("," if mark == "." else ".") not in joined:
            if mark == ",":
                texts = np.array(joined.replace(",", ".").split("\0"), dtype=object)
            for kind in np.int64, np.float64:
                with suppress(ValueError, OverflowError):
                    return texts.astype(kind)
            with suppress(ValueError):
                gaps = pd.Series(texts, dtype=object).isin(_USUAL_GAPS)
                return np.where(gaps, np.nan, texts).astype(np.float64)
        codes = pd.factorize(texts if self.separator else np.array(list(map(repr, cells))))[0]
        firsts = np.unique(codes, return_index=True)[1]  # each spelling is read once
        return np.array([self._value(name, i, cells[i], mark) for i in firsts])[codes]

    def _value(self, name: str, i: int, cell: Any, mark: str) -> float:
        if is_missing(text := str(cell)):
            return np.nan
        if not NUMBER[mark := mark if isinstance(cell, str) else "."].fullmatch(text):
            if text == UNCALCULATED:
                problem = f"{text}. Open the workbook in a spreadsheet program and save it again."
            elif is_number(text):
                problem = f"{text!r}, but elsewhere the decimal mark is {mark!r}. Use one mark."
            else:
                problem = (
                    f"{text!r:.60}, which is not a plain number. Correct or empty the cell, or "
                    "delete the row if it holds units, totals or notes. To do without the column, "
                    "delete it, or name the others with columns=[...]."
                )
            raise ValueError(f"Row {self.rows[i]}, column {name!r} has {problem}")
        digits = re.sub(r"[,'’\s]" if mark == "." else r"[.'’\s]", "", text)
        return float(digits.replace(",", ".").replace("−", "-"))

    def _decimal_mark(self, name: str, joined: str) -> str:
        """Decide by the column, then the other columns, then the separator; or else refuse."""
        cells = self.cells[name]
        text_has_point = "." in joined and any(isinstance(c, str) and "." in c for c in cells)
        if "," not in joined and (self.separator == "," or not text_has_point):
            return "."
        if own := proven_marks(_sample(cells)) or proven_marks(cells):
            return max(sorted(own), key=joined.count)
        if len(self.marks) == 1:
            return min(self.marks)
        if "," not in joined and self.separator != ";":
            return "."
        if "." not in joined and self.separator == ";" and not self.marks:
            return ","
        for row, cell in zip(self.rows, cells):
            if isinstance(cell, str) and is_number(cell) and (parts := re.split("[.,]", cell))[1:]:
                raise ValueError(
                    f"Row {row}, column {name!r} has {cell!r}, which could mean {''.join(parts)} "
                    f"or {'.'.join(parts)}0. Write it in one of those ways, and thousands "
                    "without a mark throughout the column."
                )
        return "."

    def _refuse_labelled_totals(self) -> None:
        ends = sorted({0, *range(max(len(self.rows) - 3, 0), len(self.rows))})
        for cells in self.cells.values():
            labels = [i for i in ends if _TOTAL.fullmatch(str(cells[i]))]
            labels = [i for i in labels if np.count_nonzero(cells == cells[i]) == 1]
            if not is_number(str(cells[0])):
                column = pd.Series(cells, dtype=object)
                labels += list(column.index[column.isin(["Subtotal", "subtotal", "SUBTOTAL"])])
            if labels:
                raise self._totals(labels[0], f"it says {cells[labels[0]]!r}", "rename it")

    def _totals(self, i: int, reason: str, otherwise: str) -> ValueError:
        return ValueError(
            f"Row {self.rows[i]} looks like a row of totals: {reason}. "
            f"Delete it, or {otherwise} if it is a real point."
        )
