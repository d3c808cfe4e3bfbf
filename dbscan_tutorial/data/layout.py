"""Tell a table's points from the rest of its file: titles, the header, comments and footnotes."""

import re
from collections import Counter
from statistics import mode
from typing import Any

import numpy as np
import pandas as pd

from ..core.english import counted, free_name, listing
from .formats import Text, Unreadable, Workbook
from .numerals import GAPS, is_number, spell

_COMMENT = re.compile(r"(?!#[A-Z/0]+[!?]|#N/?[AV])(#|%|//|---)(?!\d)|\s+$")  # but not #REF! or #1
_NOTE = re.compile(r"(?i)\W*(data |foot)?(sources?|notes?|nb|quelle|fuente|fonte|注|.*来源) ?[:：]")
_ODD, _CITED = re.compile(r"\W?\d|#"), re.compile(r"\S+ \S+ .+ (19|20)\d\d(\.0)?")


class Row:
    """A row's ``cells``: the ``numbers`` and ``words`` in numeric columns, and other ``labels``."""

    def __init__(self, cells: Any, numeric: set[int], gaps: set[str]) -> None:
        self.cells = cells = [str(cell).strip() for cell in cells]
        filled = [cell for j, cell in enumerate(cells) if j in numeric and cell.lower() not in gaps]
        self.numbers = [cell for cell in filled if is_number(cell)]
        self.words = {cell for cell in filled if not is_number(cell)}
        self.labels = [cell for j, cell in enumerate(cells) if cell and j not in numeric]
        self.reach = max((j + 1 for j, cell in enumerate(cells) if cell), default=0)
        self.is_worded = len(filled) > 2 * len(self.numbers)
        is_units = len(self.words) > 1 if self.labels else self.words or "-" in cells  # not a,ND,ND
        self.is_units = is_units and not (self.numbers or any(map(_ODD.match, self.words)))


class Layout:
    """What a file's top ``rows`` show: its ``numeric`` columns, ``width``, header and ``start``."""

    def __init__(self, file: Text | Workbook, header: int | bool | None, missing: Any) -> None:
        self.file, self.spaced = file, file.separator == " "
        self.gaps = GAPS | {str(gap).strip().lower() for gap in np.atleast_1d(missing)}
        if not (live := {i: row for i, row in enumerate(file.top) if not self._is_comment(row)}):
            raise Unreadable("The file is empty.")
        counts = Counter(j for row in live.values() for j, c in enumerate(row) if is_number(c))
        self.numeric = {j for j in counts if counts[j] > 0.7 * max(len(live) / 5, *counts.values())}
        self.rows = {i: Row(cells, self.numeric, self.gaps) for i, cells in live.items()}
        full = {i: row for i, row in self.rows.items() if len(row.numbers) == len(self.numeric)}
        self.width = mode(row.reach for row in reversed((full or self.rows).values()))
        self.points = [i for i in full if full[i].reach >= self.width] or [max(live)]
        self.is_saved = re.search(r"(^|,)cluster(_\d+)?,kind(_\d+)?$", ",".join(file.top[0]))
        self.at, self.start = self._find_header(1 if self.is_saved and header is None else header)
        names = [] if self.at is None else file.top[self.at]
        self.names = names[1:] if self.spaced and names[:1] in (["#"], ["%"]) else names

    def _is_comment(self, cells: list[str]) -> bool:
        """Blank rows count too, but not "#ff0000" beside numbers, nor a column called "#"."""
        first, mark = "".join(cells[:1]), r"[#%/]+" if self.spaced else r"#+ (?!of ).*"
        is_prose = first[1:] and _COMMENT.match(first) and not any(map(is_number, cells[1:]))
        return bool(is_prose or re.fullmatch(mark, first) or not any(cells))

    def _find_header(self, header: int | bool | None) -> tuple[int | None, int]:
        """Give the position of the row of names, if there is one, and of the first row of data."""
        if not isinstance(header, bool | None):
            if not 0 < header <= len(self.file.top):
                raise Unreadable(f"There is no row {header}: rows count from 1.", header=[1, False])
            return header - 1, header
        rows, start, (first, *later) = self.rows, 0, self.points
        if later and first + 1 not in rows and first + 2 in rows and rows[first + 2].is_worded:
            start, first = first + 1, later[0]  # one point, a gap and names: it was a setting
        above = [i for i in rows if start <= i < first and not self._is_title(i, first)] + [first]
        if header is False:
            return None, next(i for i in above if i == first or len(rows[i].cells) >= self.width)
        if worded := [i for i in above if rows[i].is_worded]:  # the names are those that say most
            at = max(worded, key=lambda i: (len(rows[i].words), len(rows[i].labels), i + 1 in rows))
            if len(rows[at].words) == 1 < len(self.numeric) and self._are_names(first):
                at = first  # years, under a heading that spans them
            return at, next((i for i in rows if i > at and not rows[i].is_units), at + 1)
        comment = self.file.top[top - 1] if (top := above[0]) and top - 1 not in rows else []
        if len({*comment} - {"", "#", "%"}) == self.width and not any(map(is_number, comment)):
            return top - 1, top  # "# x y", as numpy writes it
        return (top, top + 1) if header or not self.numeric or self._are_names(top) else (None, top)

    def _is_title(self, i: int, first: int) -> bool:
        """A title has another shape than the first point. So has a line that counts the points."""
        row, point = self.rows[i], self.rows[first].cells
        if len(row.cells) != len(point) and (self.spaced or row.numbers):
            return self.spaced or bool(row.words) or len(row.cells) == 1
        is_lone = row.reach == 1 and not is_number(",".join(point))  # unlike "x" above 1,5
        return row.reach < self.width and not row.numbers and (is_lone or i + 1 not in self.rows)

    def _are_names(self, i: int) -> bool:
        """Numbers can be names too: years, wavelengths, or the 0, 1, 2 of unnamed columns."""
        rows = [row.cells for k, row in self.rows.items() if k >= i][:50]
        grid = pd.DataFrame({j: np.fmax(*spell(c)[:2]) for j, c in enumerate(row)} for row in rows)
        names, corner = grid.loc[0].dropna(), rows[0][0]
        below, steps = grid.loc[1:, names.index], np.diff(names)
        years = names.between(1900, 2100).all() and (abs(below - 2000) > 200).any(axis=None)
        labelled = not is_number(corner) and (len(names) > 1 or grid[0].notna().any())
        counting = all(steps == 1) and min(names, default=0) in (0, labelled and len(names) > 2)
        if (years and labelled and all(steps)) or (counting and not corner and all(rows[0][1:])):
            return True
        far = len(below) > 1 and all(abs(names - below.mean()) > 4 * (below.max() - below.min()))
        even = len(names) > 2 and np.allclose(steps, steps[0]) and steps[0] > 0
        rounder = not any(names % 1) and (below % 1 > 0).any(axis=None)
        sizes = list(names)[1:] == [2] and names.iloc[0] >= len(below)  # "8000 2": rows, columns
        rising = all(steps > 0) and len(names) + labelled > 2
        if years or (far and rising) or sum([counting, even, rounder, sizes]) > 1:
            cause = f"Row {i + 1} ({listing(rows[0])}) could be column names or a point."
            raise Unreadable(cause, header=[True, False])
        return False

    def remarks(self, body: pd.DataFrame) -> list[int]:
        """Find comment lines, repeats of the header, and footnotes: prose under the last point."""
        first, names = (body[:0] if body.dtypes.iloc[0] == "float" else body).iloc[:, 0], self.names
        starts = [*filter(_COMMENT.match, map(str, first.to_numpy())), *names[:1]]
        marked = self._rows(body.loc[first.index[first.isin(starts)]])
        found = {i for i, row in marked if self._is_comment(row.cells) or row.cells == names}
        spaces = max(self.rows[i].cells[0].count(" ") for i in self.points) + 1
        for i, row in self._rows(body[:-51:-1]):
            text, is_short = " ".join(row.cells).strip(), row.reach < self.width
            is_note = _NOTE.match(text) or (is_short and _CITED.fullmatch(text))
            if row.numbers and not is_note:
                break
            is_prose = row.cells[0].count(" ") > spaces or (row.words and is_short)
            if is_note or is_prose or i - 1 not in body.index or re.match(r"[*†‡©`_]|\(\d", text):
                found |= {*body.loc[i:].index}
        return sorted(found)

    def _rows(self, body: pd.DataFrame) -> list[tuple[int, Row]]:
        rows = body.to_numpy(object, na_value="")
        return [(i, Row(cells, self.numeric, self.gaps)) for i, cells in zip(body.index, rows)]

    def named(self, body: pd.DataFrame) -> pd.DataFrame:
        """Name the columns. Refuse a row with too many values, or with too few between spaces."""
        width = len(self.names) or mode(len(self.rows[i].cells) for i in reversed(self.points))
        sure = 0 if self.spaced else width  # an empty cell between separators is still a value
        counts = sure + body.iloc[:, sure:].notna().sum(axis=1).astype(int)
        for row, count in counts[wrong := (counts != width).to_numpy()].items():
            cause = f"Row {row} has {counted(count, 'value')}, not {width}. Name every column, "
            cause += "write NA for a gap, and quote cells that hold the separator."
            raise Unreadable(cause, separator=[";"] * (width == 1), header=[False] * all(wrong))
        columns: dict[str, Any] = {}
        for j, name in enumerate(self.names or [""] * width):
            cells = body.iloc[:, j] if j < body.shape[1] else pd.Series(None, body.index, object)
            if name or cells.notna().any():
                if name in columns or not name:
                    name = free_name(name or f"column {j + 1}", [*columns, *self.names])
                columns[name] = cells if cells.dtype == float else cells.where(cells.notna(), "")
        return pd.DataFrame(columns, body.index)
