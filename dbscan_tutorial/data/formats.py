"""Split a text file or a workbook into cells, in rows that are numbered as in a spreadsheet."""

import csv
import io
import re
import zipfile
import zlib
from contextlib import suppress
from itertools import chain, islice, zip_longest
from statistics import mode
from typing import Any

import openpyxl
import pandas as pd

from .formatted import value_of
from .numerals import UNCALCULATED, is_number, proven_marks

WAY_ROUND = "Save what you need as CSV; or load it with pandas or scipy.io, and cluster that."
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
        raise Unreadable(f"The file is over the limit of {most / 1e6:g} {unit}. {WAY_ROUND}")


class Text:
    """A text file: its ``separator``, its ``top`` rows, and on request its `body`."""

    def __init__(self, data: bytes, encoding: str, separator: str | None) -> None:
        text = data.decode(encoding, "replace").removeprefix("\ufeff")
        if "\0" in text or text.count("\ufffd") > data.count("\ufffd".encode()):
            cause = f'The file is not {encoding} text, or has NUL bytes. Save it as "CSV UTF-8".'
            raise Unreadable(cause, encoding=["cp1252", "gb18030", "utf-16"])
        if hint := re.match(r"(?i)sep=(.)[\r\n]+", text):  # for Excel, which does not show it
            text, separator = text[hint.end() :], separator or hint[1]
        self.text = text if "\n" in text else text.replace("\r", "\n")
        self.lines = [line[0] for line in islice(re.finditer(r".*\n|.+", self.text), TOP)]
        del self.lines[max(20, 100_000 // max(map(len, self.lines), default=1)) :]  # if very wide
        self.separator = separator or max("\t;|, ", key=self._fit)  # the rarest in cells wins a tie
        self.top = top = self._split(self.separator)
        if re.match(r'".+".".*\n"', text) and {*map(len, top[1:])} == {len(top[0]) + 1}:
            top[0][:0] = [""] * bool(top[1][-1])  # R writes no name above its row names

    def _split(self, separator: str) -> list[list[str]]:
        lines = [" ".join(line.split()) for line in self.lines] if separator == " " else self.lines
        rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        with suppress(csv.Error):  # a cell of absurd length, so not this separator
            return [[cell.strip() for cell in row] for row in rows]
        return []

    def _fit(self, separator: str) -> tuple[int, int, int]:
        """Score a separator: it splits names and numbers alike, and leaves no "5 10" in a cell."""
        rows = [row for row in self._split(separator) if any(row) and row[0][:1] != "#"]
        widths = [len(row) for row in rows if any(map(is_number, row))]
        width = mode(widths[::-1] or [*map(len, rows)] or [0])
        even = [row for row in rows if len(row) == width]
        good = widths.count(width) if 4 * widths.count(width) > len(rows) else 0
        if width < 2 or (separator == " " and not good):
            return 0, 0, separator == ","
        fused = sum(bool(re.search(r"\d[ ;]-?\d+$", cell)) for row in even for cell in row)
        return good and not any(map(is_number, even[0])), good, -fused if good else len(even)

    def body(self, start: int, keep_text: bool, width: int = 1) -> pd.DataFrame:
        """Read the rows from ``start`` on. Unless text is kept, plain decimals become floats."""
        text, top, sep = self.text, self.top[start:], self.separator
        columns = enumerate(zip_longest(*top * (not keep_text), fillvalue=""))
        floats = {i: float for i, cells in columns if proven_marks(cells[:20]) == {"."}}
        width, lines = max([width, *map(len, top)]), text.count("\n") - start
        check_size(lines * width, MAX_CELLS, "million cells")
        try:
            body = pd.read_csv(
                io.BytesIO(text.encode()),
                sep=r"\s+" if sep == " " else sep,
                names=range(width),
                skiprows=start,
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
            self._check_quotes(sep)
            raise
        if len(body) < lines:  # a cell of several lines, or rows between stray quotes?
            self._check_quotes(sep)
        return body.set_axis(range(start + 1, start + 1 + len(body)))

    def _check_quotes(self, sep: str, row: int = 1) -> None:
        try:
            for cells in csv.reader(io.StringIO(self.text, ""), delimiter=sep, strict=True):
                if any(c[:1] == sep != " " and "\n" in c for c in cells):  # " used as a ditto mark
                    raise csv.Error
                row += 1
        except csv.Error:
            raise Unreadable(f'Row {row} has a stray quote ("). Close or remove it.') from None


class Workbook:
    """The ``grid`` of a sheet of an .xlsx file: the named one, or the only one with numbers."""

    def __init__(self, data: bytes, name: str | None) -> None:
        try:
            parts = zipfile.ZipFile(io.BytesIO(data))
            check_size(sum(part.file_size for part in parts.infolist()), MAX_BYTES, "MB unpacked")
            sheet, rows, width = self._sheet(data, name, data_only=True), [], 0
            for n, row in enumerate(sheet.rows, 1):
                check_size(n * (width := max(width, len(row))), MAX_CELLS, "million cells")
                rows.append([*map(value_of, row)])
            if any(b"</f>" in parts.read(part) for part in parts.namelist()):
                for cell in chain(*self._sheet(data, sheet.title, data_only=False).rows):
                    if cell.data_type == "f" and rows[cell.row - 1][cell.column - 1] is None:
                        rows[cell.row - 1][cell.column - 1] = UNCALCULATED
        except (zipfile.BadZipFile, zlib.error, KeyError, OSError, SyntaxError):
            raise Unreadable("The workbook is damaged or has a password. Save it again.") from None
        grid = pd.DataFrame(zip(*zip_longest(*rows)), dtype=object).rename(lambda i: i + 1)
        self.grid, self.sheet, self.separator = grid.dropna(axis=1, how="all"), sheet.title, None
        self.top = [[str(c).strip() for c in row] for row in self.grid[:TOP].to_numpy(na_value="")]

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
