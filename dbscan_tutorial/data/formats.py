"""Split a text file or a workbook into cells, in rows that are numbered as in a spreadsheet."""

import csv
import io
import re
import statistics
import zipfile
import zlib
from contextlib import suppress
from itertools import islice, zip_longest
from typing import Any

import openpyxl
import pandas as pd

from .numerals import UNCALCULATED, is_number, proven_marks

MAX_BYTES, MAX_CELLS, TOP = 100_000_000, 25_000_000, 200  # the layout is judged from the TOP rows
# Without this option, the browser's pandas 2.2 misreads last digits; with it, pandas 3.1 warns.
_EXACT = {"float_precision": "round_trip"} if pd.__version__ < "3.1" else {}


class Unreadable(ValueError):
    """A refusal: its ``cause``, the ``options`` that would settle it, and ``choices`` for each."""

    def __init__(self, cause: str, **choices: list[Any]) -> None:
        self.cause, self.choices, self.options = cause, choices, (*filter(choices.get, choices),)
        calls = [f"{name}={value!r}" for name, values in choices.items() for value in values[:8]]
        super().__init__(cause + f" To settle it, pass {' or '.join(calls)}." * bool(calls))


def check_size(size: int, most: int, unit: str) -> None:
    if size > most:
        remedy = "Save only what you need, as CSV; or load it with pandas, and cluster that."
        raise Unreadable(f"The file is over the limit of {most / 1e6:g} {unit}. {remedy}")


class Text:
    """A text file: its ``separator``, its ``top`` rows, and on request its `body`."""

    def __init__(self, data: bytes, encoding: str, separator: str | None) -> None:
        text = "\0"
        with suppress(UnicodeError):
            text = data.decode(encoding).removeprefix("\ufeff")
        if "\0" in text:
            cause = f'The file is not {encoding} text, or has NUL bytes. Save it as "CSV UTF-8".'
            raise Unreadable(cause, encoding=["cp1252", "gb18030", "utf-16"])
        if hint := re.match(r"(?i)sep=(.)[\r\n]+", text):  # for Excel, which does not show it
            text, separator = text[hint.end() :], separator or hint[1]
        self.text = text if "\n" in text else text.replace("\r", "\n")
        self.lines = [line[0] for line in islice(re.finditer(r".*\n|.+", self.text), TOP)]
        del self.lines[max(20, 100_000 // max(map(len, self.lines), default=1)) :]  # if very wide
        self.separator = separator or self._find_separator()
        self.top, self.ends = self._split(self.separator)

    def _split(self, separator: str) -> tuple[list[list[str]], list[int]]:
        """Split the top lines into rows, and count the lines above each: cells may span several."""
        lines = [" ".join(line.split()) for line in self.lines] if separator == " " else self.lines
        reader, rows, ends = csv.reader(lines, delimiter=separator, skipinitialspace=True), [], [0]
        with suppress(csv.Error):  # a cell of absurd length, so not this separator
            for row in reader:
                rows.append([cell.strip() for cell in row])
                ends.append(reader.line_num)
        return rows, ends

    def _fit(self, separator: str) -> tuple[bool, bool, int, int]:
        """Score a separator: it splits the rows, and the header alike, and leaves numbers whole."""
        rows = [row for row in self._split(separator)[0] if any(row) and row[0][:2].strip() != "#"]
        digits = [len(re.sub(r"\D", "", "".join(filter(is_number, row)))) for row in rows[:60]]
        widths = [len(row) for row, n in zip(rows, digits) if n] or [*map(len, rows)] or [0]
        width = statistics.mode(widths) * (separator != " " or any(digits))
        even = [n for row, n in zip(rows, digits) if len(row) == width]
        whole = sum(digits) if 2 * len(even) >= len(digits) else 0
        named = width > 1 and not all(even) and 2 * sum(map(bool, even)) >= len(digits)
        return named, named and set(widths) == {width}, whole, width * len(even)

    def _find_separator(self) -> str:
        fits = {separator: self._fit(separator) for separator in ",\t;| "}
        best = max(",\t;|", key=fits.__getitem__)
        if fits[best][1] or fits[" "] <= fits[best]:  # spaces are more often in cells than between
            return best
        if not fits[" "][0] and fits[best][2] and self.lines[-1][0].isalpha():  # Plot 12,1
            raise Unreadable(f"Spaces or {best!r} could part the columns.", separator=[best, " "])
        return " "

    def body(self, start: int, keep_text: bool, width: int = 1) -> pd.DataFrame:
        """Read the rows from ``start`` on. Unless text is kept, plain decimals become floats."""
        text, top = self.text[sum(map(len, self.lines[: self.ends[start]])) :], self.top[start:]
        columns = enumerate(zip_longest(*top * (not keep_text), fillvalue=""))
        floats = {i: float for i, cells in columns if proven_marks(cells[:20]) == {"."}}
        width, lines, sep = max([width, *map(len, top)]), text.count("\n"), self.separator
        check_size(lines * width, MAX_CELLS, "million cells")
        try:
            body = pd.read_csv(
                io.BytesIO(text.encode()),
                sep=r"\s+" if sep == " " else sep,
                names=range(width),
                dtype=dict.fromkeys(range(width), object) | floats,
                na_values=[""],
                keep_default_na=False,
                skip_blank_lines=False,
                skipinitialspace=f'{sep} "' in text or all(f"{sep} " in x for x in self.lines[-3:]),
                **_EXACT,
            )
        except ValueError as error:  # further down, a row is wider or a column less plain
            if (wider := re.search(r"line \d+, saw (\d+)", str(error))) or floats:
                return self.body(start, True, int(wider[1]) + width // 4 if wider else width)
            self._check_quotes(text, start)
            raise
        if len(body) < lines:  # a cell of several lines, or rows between stray quotes?
            self._check_quotes(text, start)
        return body.set_axis(range(start + 1, start + 1 + len(body)))

    def _check_quotes(self, text: str, row: int) -> None:
        try:
            for cells in csv.reader(io.StringIO(text, ""), delimiter=self.separator, strict=True):
                if any(c[:1] == self.separator != " " and "\n" in c for c in cells):  # ditto marks
                    raise csv.Error
                row += 1
        except csv.Error:
            raise Unreadable(f'Row {row + 1} has a stray quote ("). Close or remove it.') from None


class Formatted(float):
    number_format = "General"  # how a workbook showed this number, for saving it the same


class Workbook:
    """A sheet of an .xlsx file: the named one, or the only one that holds numbers."""

    def __init__(self, data: bytes, name: str | None) -> None:
        try:
            parts = zipfile.ZipFile(io.BytesIO(data))
            check_size(sum(part.file_size for part in parts.infolist()), MAX_BYTES, "MB unpacked")
            sheet, rows, width = self._sheet(data, name, data_only=True), [], 0
            for n, row in enumerate(sheet.rows, 1):
                check_size(n * (width := max(width, len(row))), MAX_CELLS, "million cells")
                rows.append([*map(self._value, row)])
            if any(b"</f>" in parts.read(part) for part in parts.namelist()):
                formulas = self._sheet(data, sheet.title, data_only=False).rows
                for cell in (cell for row in formulas for cell in row if cell.data_type == "f"):
                    if rows[cell.row - 1][cell.column - 1] is None:
                        rows[cell.row - 1][cell.column - 1] = UNCALCULATED
        except (zipfile.BadZipFile, zlib.error, KeyError, OSError, SyntaxError):
            raise Unreadable("The workbook is damaged or has a password. Save it again.") from None
        grid = pd.DataFrame(zip(*zip_longest(*rows)), dtype=object).rename(lambda i: i + 1)
        self.grid, self.sheet = grid.dropna(axis=1, how="all"), sheet.title
        top, self.separator = self.grid[:TOP].to_numpy(na_value=""), None
        self.top = [[str(cell).strip() for cell in row] for row in top]

    def body(self, start: int, keep_text: bool) -> pd.DataFrame:
        return self.grid.iloc[start:]

    def _sheet(self, data: bytes, name: str | None, data_only: bool) -> Any:
        book, counts = openpyxl.load_workbook(io.BytesIO(data), True, data_only=data_only), {}
        for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
            sheet.reset_dimensions()  # some programs state a size that leaves rows out
            numeric = (any(map(is_number, map(str, row))) for row in islice(sheet.values, TOP))
            counts[sheet.title] = min(2, sum(numeric))
        best = [each for each in counts if counts[each] == max(counts.values())]
        if name not in counts and (name is not None or len(best) != 1):
            raise Unreadable("Which sheet of the workbook holds the table?", sheet=[*counts])
        return book[name or best[0]]

    def _value(self, cell: Any) -> Any:
        if type(cell.value) in (int, float) and cell.number_format != "General":
            (number := Formatted(cell.value)).number_format = cell.number_format
            return number
        return "" if cell.value is None and cell.data_type == "str" else cell.value
