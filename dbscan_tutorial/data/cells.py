"""Find the table in a text file or a workbook: its header, and its rows of cells."""

import csv
import io
import re
import statistics
import zipfile
import zlib
from collections.abc import Iterable
from contextlib import closing
from itertools import islice, zip_longest
from typing import Any, NamedTuple

import numpy as np
import openpyxl
import pandas as pd

from ..core.english import counted, listing

MAX_BYTES = 100_000_000  # of a file, and of a workbook once unpacked
MAX_CELLS = 25_000_000
TOP = 200  # the layout is judged from this many rows

MISSING = {"", "na", "n/a", "#n/a", "<na>", "nan", "null", "none", "-", "–", "—", ".", "?"}
_EXACT = {"float_precision": "round_trip"} if pd.__version__ < "3.1" else {}  # since, the default
UNCALCULATED = "a formula with no saved value"

_SPELLING = (
    r"\s*[-+−]?(?:(?:(?:\d+|[1-9]\d{0,2}(?:[G '’\xa0\u202f]\d{3})+)(?:[D]\d*)?|[D]\d+)"
    r"(?:[eE][-+−]?\d+)?|inf|Inf|Infinity)\s*"
)
# A number, for each decimal mark. The other mark may group the thousands.
NUMBER = {
    mark: re.compile(_SPELLING.replace("D", mark).replace("G", group))
    for mark, group in [(".", ","), (",", ".")]
}


class Found(NamedTuple):
    """A table, with the rows numbered as in its file. A workbook has no separator.

    ``mark`` is the decimal mark of the columns that are floats already, if there are any.
    """

    header: list[str]
    body: pd.DataFrame
    separator: str | None
    mark: str | None = None


def is_number(text: str) -> bool:
    return any(pattern.fullmatch(text) for pattern in NUMBER.values())


def is_missing(text: str) -> bool:
    return text.strip().lower() in MISSING


def proven_marks(cells: Iterable[Any]) -> set[str]:
    """Find the decimal marks that some cell proves: "1,5" proves a comma, and "1,500" nothing."""
    texts = {cell for cell in cells if isinstance(cell, str)}
    fits = ([mark for mark in NUMBER if NUMBER[mark].fullmatch(text)] for text in texts)
    return {marks[0] for marks in fits if len(marks) == 1}


def from_text(data: bytes, encoding: str, keep_text: bool) -> Found:
    """Find the table in text. Unless it must be kept, plain decimals go straight to floats."""
    advice = (
        'Save it as "CSV UTF-8" or .xlsx, or name its encoding, such as encoding="cp1252" '
        '(Western Windows), "gb18030" (Chinese) or "utf-16" (Excel\'s "Unicode Text").'
    )
    try:
        text = io.TextIOWrapper(io.BytesIO(data), encoding).read().removeprefix("\ufeff")
    except UnicodeError:
        raise ValueError(f"The file is not {encoding} text. {advice}") from None
    if "\0" in text:
        raise ValueError(f"The file is not {encoding} text. {advice}")

    lines, size = [], 0
    for line in islice(re.finditer(r".*\n|.+", text), TOP):
        lines.append(line[0])
        if (size := size + len(line[0])) > 200_000 and len(lines) > 10:  # a very wide table
            break
    if lines and lines[0].lower().startswith("sep="):  # Excel's hint, which it does not show
        text = text[len(lines.pop(0)) :]
    fits = {separator: _fit(lines, separator) for separator in ",\t;|"}
    if max(fits.values())[:2] != (True, True):  # spaces are more often inside cells than between
        fits[" "] = _fit(lines, " ")
    separator = max(fits, key=fits.__getitem__)
    rows, ends = _split(lines, separator)
    header, start = _find_header(rows)
    if separator == " " and header[:1] == ["#"] and len(header) > len(rows[start]):
        header = header[1:]
    data_lines = [line for line in lines[ends[start] :] if line.strip()]
    one_name = (
        not header and start and len(rows[start - 1]) == 1 and not _is_comment(rows[start - 1])
    )
    if one_name and separator in ", " and all(map(is_number, data_lines)):
        raise ValueError(
            f"Row {start + 1} is {data_lines[0].strip()!r}, which could be one number or two. "
            "If two, give each column a name. If one, save the table as .xlsx."
        )

    text = text[sum(map(len, lines[: ends[start]])) :]
    width = len(header) or statistics.mode(len(row) for row in rows[start:] if any(row))
    top = [] if keep_text else list(zip_longest(*rows[start:], fillvalue=""))
    marks = {
        i: proven_marks(cells)
        for i, cells in enumerate(top)
        if all(map(is_number, filter(None, cells)))
    }
    mark = "," if separator != "," and {","} in marks.values() else "."
    floats = [i for i in marks if marks[i] == {mark}]
    body = _parse(text, separator, max(width, *map(len, rows[start:])), start + 1, floats, mark)
    checked = body.iloc[:, 0 if separator == " " else width :]
    filled = (checked.notna() & (checked != "")).to_numpy(dtype=bool)
    counts = filled.sum(axis=1) + (0 if separator == " " else width)
    if len(wrong := np.flatnonzero(filled.any(axis=1) & (counts != width))):
        raise _uneven(body.index[wrong[0]], counts[wrong[0]], width)
    return Found(header, body, separator, mark if floats else None)


def _split(lines: list[str], separator: str) -> tuple[list[list[str]], list[int]]:
    """Split the top lines into rows, and count the lines above each: a cell may span several."""
    if separator == " ":
        lines = [line.replace("\t", " ").strip(" \n") + "\n" for line in lines]
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows, ends = [], [0]
    try:
        for row in reader:
            rows.append([cell.strip() for cell in row])
            ends.append(reader.line_num)
    except csv.Error:  # a cell of absurd length, so not this separator
        return [], []
    return rows, ends


def _fit(lines: list[str], separator: str) -> tuple[Any, ...]:
    """Score a separator: it splits the rows, and the header alike, and leaves numbers whole."""
    rows = [row for row in _split(lines, separator)[0] if any(row) and not _is_comment(row)]
    digits = [sum(len(re.sub(r"\D", "", cell)) for cell in row if is_number(cell)) for row in rows]
    widths = [len(row) for row, count in zip(rows, digits) if count]
    if not widths:
        return ()
    width = statistics.mode(widths)
    named = any(len(row) == width and not count for row, count in zip(rows, digits))
    named = named and width > 1 and 2 * len(widths) >= len(rows)
    even = widths.count(width)
    return named, named and even == len(widths), sum(digits), width > 1, even, separator == "\t"


def _parse(
    text: str, separator: str, width: int, first_row: int, floats: list[int], mark: str
) -> pd.DataFrame:
    lines = text.count("\n") + (not text.endswith("\n"))
    _check_size(lines, width)
    try:
        body = pd.read_csv(
            io.BytesIO(text.encode()),
            sep=r"\s+" if separator == " " else separator,
            names=range(width),
            dtype={i: float if i in floats else object for i in range(width)},
            decimal=mark,
            na_values={i: [""] for i in floats},
            keep_default_na=False,
            skip_blank_lines=False,
            skipinitialspace=True,
            **_EXACT,
        )
    except pd.errors.ParserError as error:
        if found := re.search(r"line (\d+), saw (\d+)", str(error)):
            raise _uneven(first_row + int(found[1]) - 1, int(found[2]), width) from None
        if found := re.search(r"string starting at row (\d+)", str(error)):
            raise _unclosed(first_row + int(found[1])) from None
        raise
    except ValueError:  # further down, a column is not so plain
        if not floats:
            raise
        return _parse(text, separator, width, first_row, [], mark)
    body.index += first_row
    if len(body) < lines and width > 1:  # a note of several lines, or rows between stray quotes?
        for _, column in body.drop(columns=floats).items():
            for row, cell in zip(body.index, column.to_numpy()):
                swallowed = 0 < (width - 1) * cell.count("\n") <= cell.count(separator)
                if swallowed and any(map(is_number, re.split(f"[\n{separator}]", cell))):
                    raise _unclosed(row)
    return body


def _uneven(row: int, count: int, width: int) -> ValueError:
    return ValueError(
        f"Row {row} has {counted(count, 'value')}, but the table has {counted(width, 'column')}. "
        "Give every column a name, write NA for a missing value, and put double quotes around "
        "any name or value that contains the separator."
    )


def _unclosed(row: int) -> ValueError:
    return ValueError(f'Row {row} opens a quote (") and does not close it. Close or remove it.')


def _check_size(rows: int, columns: int) -> None:
    if rows * columns > MAX_CELLS:
        raise ValueError(
            f"The table reaches {rows:,} rows by {columns:,} columns, and the limit is "
            f"{MAX_CELLS:,} cells. Delete the rows and columns that you do not need."
        )


def from_workbook(data: bytes, sheet: str | None) -> Found:
    """Find the table in an .xlsx file: on the named sheet, or the only one that holds numbers."""
    try:
        size = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
        if size > MAX_BYTES:
            raise ValueError(
                f"The workbook unpacks to {size / 1e6:,.0f} MB, and the limit is "
                f"{MAX_BYTES / 1e6:g} MB. Save the sheet as CSV, which is far quicker to read."
            )
        rows = _read_sheet(data, sheet)
    except (zipfile.BadZipFile, zlib.error, KeyError, OSError, SyntaxError):
        raise ValueError(
            "The file is not a readable .xlsx workbook: it is damaged, has a password, or is "
            "another kind of file. Open it and save it again, as .xlsx or CSV."
        ) from None
    width = max(map(len, rows), default=0)
    rows = [row + [None] * (width - len(row)) for row in rows]
    body = pd.DataFrame(rows, index=range(1, len(rows) + 1), dtype=object)
    body = body.where(body.notna(), "")
    body = body.loc[:, (body != "").any()]
    header, start = _find_header([[str(c).strip() for c in row] for row in body.to_numpy()[:TOP]])
    return Found(header, body.iloc[start:], None)


def _read_sheet(data: bytes, name: str | None) -> list[list[Any]]:
    def open_book(data_only: bool) -> Any:
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=data_only)
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # some programs state a size that leaves rows out
        return closing(book)

    def numeric_rows(sheet: Any) -> int:
        top = islice(sheet.values, TOP)
        return min(2, sum(any(is_number(str(value)) for value in row) for row in top))

    with open_book(data_only=True) as book:
        names = [sheet.title for sheet in book.worksheets if sheet.sheet_state == "visible"]
        if name is None:
            counts = {name: numeric_rows(book[name]) for name in names}
            names = [name for name in names if counts[name] == max(1, *counts.values())] or names[
                :1
            ]
            name = names[0] if len(names) == 1 else None
        if name not in names:
            raise ValueError(
                f"The workbook has the sheets {listing([repr(name) for name in names])}. "
                f"Save the one you want as a file of its own, or choose it: sheet={names[0]!r}."
            )
        rows, gaps, width = [], set(), 0
        for cells in book[name].rows:
            rows.append([cell.value for cell in cells])
            _check_size(len(rows), width := max(width, len(cells)))
            stored = (cell for cell in cells if cell.value is None and hasattr(cell, "row"))
            gaps |= {(cell.row, cell.column) for cell in stored if cell.data_type == "n"}
    if gaps:  # a formula that a program wrote looks empty until a spreadsheet calculates it
        with open_book(data_only=False) as book:
            for cells in book[name].iter_rows(max_row=max(gaps)[0]):
                for cell in cells:
                    if cell.data_type == "f" and (cell.row, cell.column) in gaps:
                        rows[cell.row - 1][cell.column - 1] = UNCALCULATED
    return rows


def _find_header(rows: list[list[str]]) -> tuple[list[str], int]:
    """Give the column names, if there are any, and the position of the first row of data."""
    numbers = [[cell for cell in row if is_number(cell)] for row in rows]
    comment = [_is_comment(row) for row in rows]
    data = [i for i in range(len(rows)) if numbers[i] and not comment[i]]
    if not data:
        raise ValueError(
            "The file has no rows of numbers. It needs a row for each point and a column for "
            "each measurement, with plain numbers such as 12.5 in the cells."
        )
    usual = statistics.median_high(len(numbers[i]) for i in data)
    first = next(i for i in data if len(numbers[i]) >= usual)
    width = len(rows[first])

    def could_be_header(i: int) -> bool:
        over_numbers = [cell for cell, below in zip(rows[i], rows[first]) if is_number(below)]
        words = sum(not is_number(cell) and not is_missing(cell) for cell in over_numbers)
        is_title = any(rows[first][1:]) and not any(rows[i][1:])
        if comment[i] and len(rows[i]) - (rows[i][:1] == ["#"]) not in (width - 1, width):
            return False
        return not is_title and words > (0 if _are_years(numbers[i]) else len(numbers[i]))

    def merit(i: int) -> tuple[Any, ...]:
        # Of two equal rows the upper one wins, so that a row of units is noticed.
        named = min(sum(map(bool, rows[i][1:])), width - 1)
        block = sum(not any(row) for row in rows[:i])
        return named, not comment[i], len(rows[i]) == width, block, not numbers[i], comment[i] * i

    if candidates := [i for i in range(first) if could_be_header(i)]:
        best = max(candidates, key=merit)
        return rows[best], best + 1

    # Numbers can be names too: years, or the 0, 1, 2 that pandas gives to unnamed columns.
    top, below = numbers[data[0]], [cell for i in data[1:] for cell in numbers[i]]
    row = rows[data[0]]
    if below and all(cell.isdecimal() for cell in top):
        years = _are_years(top) and not any(_are_years(numbers[i][-len(top) :]) for i in data[1:3])
        steps = set(np.diff([float(cell) for cell in top]))
        counting = top[0] == "0" and steps == {1}
        whole = all(cell.lstrip("-").isdecimal() for cell in below)
        if (years and not is_number(row[0]) and len(top) > 1) or (counting and not row[0]):
            return row, data[0] + 1
        evenly = len(top) > 2 and len(steps) == 1 and min(steps) > 0
        if years or (counting and evenly) or ((counting or evenly) and not whole):
            raise ValueError(
                f"Row {data[0] + 1} ({listing(top)}) could be column names or a point. Start "
                "the table with a row of names that are words, such as x and y."
            )
    for i, row in enumerate(rows[: data[0]]):  # a point whose numbers are all missing is no title
        if not comment[i] and any(row) and (any(row[1:]) or is_missing(row[0])):
            return [], i
    return [], data[0]


def _is_comment(row: list[str]) -> bool:
    """Does the row start with "#", and not because a point's first cell is "#1" or "#N/A"?"""
    is_point = row[:1] != ["#"] and any(map(is_number, row[1:]))
    return bool(row) and row[0].startswith("#") and not is_point and not is_missing(row[0])


def _are_years(cells: list[str]) -> bool:
    return bool(cells) and all(re.fullmatch(r"(19|20)\d\d", cell) for cell in cells)
