"""Tell a table's points from the rest of its file: titles, the header, comments, notes, totals."""

import re
from bisect import bisect
from collections import Counter
from statistics import mode
from typing import Any

import numpy as np
import pandas as pd

from ..core.english import counted, listing
from .formats import Text, Unreadable, Workbook
from .numerals import is_number, sample, spell

_MARKED = re.compile(r"^(?!#[A-Z/0]+[!?]|#N/A)(#|%|//)(?!\d)|^\s+$", re.MULTILINE)
_NOTE = re.compile(r"(?i)\W*(data )?(sources?|notes?|nb|quelle|fuente|fonte|注|.*来源)\s*[:：]")
_TOTAL = "(sub|grand )?total[es]?|totaal|summe|somme|suma?|(ins)?gesamt|итого|[合总總小][计計]"
_PLAIN = f"{_TOTAL}|average|avg|mean|mittelwert|durchschnitt|moyenne|promedio|平均值?"
_OTHER = dict(median="median", min="min(imum)?", max="max(imum)?", count="n|count", std="st?d(ev)?")
_STATISTICS = {"sum": f"{_TOTAL}|all|overall", "mean": f"{_PLAIN}|all|overall", **_OTHER}


def _reach(row: list[str]) -> int:
    return max((i + 1 for i, cell in enumerate(row) if cell), default=0)


def _is_remark(row: list[str], spaced: bool) -> bool:
    """Is it blank or a comment? A label such as "#ff0000" with numbers beside it is neither."""
    if not any(row) or re.fullmatch(r"[#%/]+" if spaced else r"#+ (?!of ).*", row[0]):
        return True
    return bool(_MARKED.match(row[0])) and not any(map(is_number, row[1:]))


def find_header(file: Text | Workbook, header: Any, gaps: set[str]) -> tuple[int | None, int]:
    """Give the position of the row of names, if there is one, and of the first row of data."""
    rows, spaced = file.top, file.separator == " "
    if not (live := [i for i, row in enumerate(rows) if not _is_remark(row, spaced)]):
        raise Unreadable("The file is empty.")
    if not isinstance(header, bool | None):
        if not 0 < header <= len(rows):
            raise Unreadable(f"There is no row {header}: rows count from 1.", header=[1, False])
        return header - 1, header
    numbers = {i: {j for j, cell in enumerate(rows[i]) if is_number(cell)} for i in live}
    filled = {i: {j for j, cell in enumerate(rows[i]) if cell.lower() not in gaps} for i in live}
    counts = Counter(j for i in live for j in numbers[i])
    numeric = {j for j in counts if 2 * counts[j] >= max(*counts.values(), len(live) / 4)}
    width = mode(_reach(rows[i]) for i in reversed(live))
    first = next((i for i in live if numbers[i] >= numeric and _reach(rows[i]) >= width), live[-1])

    def is_title(i: int) -> bool:  # or a count of the points. Between spaces, names must fit.
        if len(rows[i]) != len(rows[first]) and (spaced or header is False):
            return not numbers[i] >= numeric
        is_name = i + 1 == first and is_number(",".join(rows[first]))  # "x" above "1,5"
        is_lone = _reach(rows[i]) == len(filled[i]) == 1 < width
        return is_lone and (len(rows[i]) == 1 if numbers[i] else not is_name)

    top, *_ = live = [i for i in live if i >= first or not is_title(i)]
    if header is False:
        return None, top
    worded = {i for i in live if len(filled[i] & numeric) > 2 * len(numbers[i] & numeric)}
    if above := [i for i in worded if i <= first]:
        best = max(above, key=lambda i: (min(len({*rows[i]} - {""}), width), i + 1 in live, -i))
        return best, best + 1 + (best + 1 in above and filled[best + 1] <= numeric)  # past units
    comment = rows[top - 1] if top and _MARKED.match("".join(rows[top - 1])) else []
    if comment and _reach(comment) - (spaced and len(comment[0]) == 1) == width:  # from savetxt
        return top - 1, top
    is_named = header or not numeric or _are_names([rows[i] for i in live[:50]], top)
    return (top, top + 1) if is_named else (None, top)


def _are_names(rows: list[list[str]], top: int) -> bool:
    """Numbers can be names too: years, wavelengths, or the 0, 1, 2 of unnamed columns."""
    grid = pd.DataFrame([[np.fmax(*spell(cell)[:2]) for cell in row] for row in rows])
    names, corner = grid.loc[0].dropna(), rows[0][0]
    below, steps = grid.loc[1:, names.index], np.diff(names)
    years = names.between(1900, 2100).all() and (abs(below - 2000) > 200).any(axis=None)
    counting = list(names) == list(range(len(names)))
    if (years and not is_number(corner)) or (counting and not corner and all(rows[0][1:])):
        return True
    even = len(names) > 2 and np.allclose(steps, steps[0]) and steps[0] > 0
    rounder = not any(names % 1) and (below % 1 > 0).any(axis=None)
    far = len(below) > 1 and (abs(names - below.mean()) > 4 * (below.max() - below.min())).all()
    rising = (steps > 0).all() and len(names) > 1 + is_number(corner)
    if years or (far and rising) or sum([counting, even, rounder]) > 1:
        cause = f"Row {top + 1} ({listing(rows[0])}) could be column names or a point."
        raise Unreadable(cause, header=[True, False])
    return False


def _search(column: pd.Series, pattern: re.Pattern[str]) -> list[int]:
    """Find the rows that a pattern occurs in, passing quickly over a column that has none."""
    cells = [] if column.dtype == float else [*map(str, column.to_numpy())]
    cells = cells if pattern.search("\n".join(cells)) else []
    return [row for row, cell in zip(column.index, cells) if pattern.search(cell)]


def remarks(body: pd.DataFrame, gaps: set[str], spaced: bool) -> list[int]:
    """Find the comment lines, and the footnotes: prose under the last row of numbers."""

    def texts(rows: Any) -> dict[int, list[str]]:
        cells = body.loc[rows].to_numpy(object, na_value="")
        return {i: [str(cell).strip() for cell in row] for i, row in zip(rows, cells)}

    def words(row: list[str]) -> int:
        return len({w for c in row if not (is_number(c) or c.lower() in gaps) for w in c.split()})

    def has_value(row: list[str]) -> bool:  # a year may belong to a citation
        return any(is_number(cell) and not re.fullmatch(r"(19|20)\d\d\.?0?", cell) for cell in row)

    if not (usual := [words(row) for row in texts(sample(body.index)).values() if has_value(row)]):
        return []
    marked, notes = texts(_search(body.iloc[:, 0], _MARKED)), []
    for i, row in reversed(texts(body.index[-50:]).items()):
        if not (is_note := _NOTE.match(" ".join(row))) and has_value(row):
            break
        is_apart = i - 1 not in body.index or row[0].startswith((*"*†‡©`",))
        if is_note or words(row) > max(usual) + 1 or (is_apart and not any(map(is_number, row))):
            notes = body.loc[i:].index
    return sorted({*notes, *(i for i, row in marked.items() if _is_remark(row, spaced))})


def named(body: pd.DataFrame, file: Text | Workbook, header: int | None) -> pd.DataFrame:
    """Name the columns. Refuse a row with too many values, or with too few between spaces."""
    spaced, names = file.separator == " ", [] if header is None else file.top[header]
    names = names[1:] if spaced and names[:1] in (["#"], ["%"]) else names
    width = len(names) or mode(len(row) for row in reversed(file.top) if any(row))
    counts = (sure := 0 if spaced else width) + body.iloc[:, sure:].notna().to_numpy().sum(axis=1)
    if len(wrong := np.flatnonzero(counts != width)):
        cause = f"Row {body.index[wrong[0]]} has {counted(counts[wrong[0]], 'value')}, not {width}."
        cause += " Name every column, write NA for a gap, and quote cells that hold the separator."
        choices: Any = {"separator": [";"] * (width == 1), "header": [False]}
        raise Unreadable(cause, **choices if len(wrong) == len(body) else {})
    columns: dict[str, Any] = {}
    for i, name in enumerate(names or [""] * width):
        cells = body.iloc[:, i] if i < body.shape[1] else pd.Series(None, body.index, object)
        if name or cells.notna().any():
            if name in columns or not name:
                name = free_name(name or f"column {i + 1}", [*columns, *names])
            columns[name] = cells if cells.dtype == float else cells.where(cells.notna(), "")
    return pd.DataFrame(columns, body.index)


def free_name(name: str, taken: list[str]) -> str:
    used, free, number = {other.strip().casefold() for other in taken}, name, 1
    while free.casefold() in used:
        free = f"{name}_{(number := number + 1)}"
    return free


def summaries(values: pd.DataFrame, labels: pd.DataFrame) -> list[int]:
    """Find the rows of totals, averages and the like. A label is not enough: they must add up."""
    last, ends, found = values.index[-1], {values.index[0], *values.index[-10:]}, list[int]()
    totals = {i for _, each in labels.items() for i in _search(each, re.compile("otal|OTAL|计"))}
    bounds = [0, *sorted(totals), last + 1]
    for i in sorted(ends | totals):
        label = " ".join(str(c) for c in labels.loc[i] if not is_number(str(c))).strip().lower()
        how = [name for name, word in _STATISTICS.items() if re.search(rf"\b({word})\b", label)]
        row, is_plain = values.loc[i].dropna(), re.fullmatch(rf"\W*({_PLAIN})\W*", label)
        # With no label that we know, only a last row counts, with too many digits to be chance.
        digits = sum(len(f"{value:g}".strip("-0.")) + 1 for value in row if value)
        if row.empty or not (how or (i == last and digits > 3 and len(values) > 3)):
            continue
        before, after = bounds[bisect(bounds, i - 1) - 1], bounds[bisect(bounds, i)]
        parts = [values.loc[before + 1 : i - 1], values.loc[i + 1 : after - 1]]
        parts += [values.loc[: i - 1].drop(found)] if found and i in ends else []
        worked = np.vstack([part[row.index].agg(how or ["sum"]).to_numpy(float) for part in parts])
        fits = np.isclose([worked.round(n) for n in ([0, 1, 2, 9] if how else [9])], row, 1e-4)
        if fits.any(axis=0).mean(axis=1).max() >= (0.5 if is_plain or i - 1 in found else 1):
            found.append(i)
        elif is_plain and (i in ends or "sub" in label) and len(totals - {*found}) < 3:
            cause = f"Row {i} says {label!r}, but its numbers do not sum up the other rows."
            raise Unreadable(f"{cause} Delete it, or rename it if it is a real point.")
    return found
