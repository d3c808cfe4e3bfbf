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
_UNITS = re.compile(r"(?!(?i:n/?a|nan|null|\?)+$)(\D|(?<=[a-z^-])\d)+")  # "mm", "kg/m3" or "-"
_TOTAL = "(sub|grand )?total[es]?|totaal|summe|somme|suma?|(ins)?gesamt|итого|[合总總小][计計]"
_PLAIN = f"{_TOTAL}|average|avg|mean|mittelwert|durchschnitt|moyenne|promedio|平均值?"
_OTHER = dict(median="median", min="min(imum)?", max="max(imum)?", count="n|count", std="st?d(ev)?")
_WORDS: Any = {"sum": f"{_TOTAL}|all", "mean": f"{_PLAIN}|(over)?all", np.ptp: "range", **_OTHER}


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
    worded = {i for i in live if len(filled[i] & numeric) > 2 * len(numbers[i] & numeric)}
    full = [i for i in live if numbers[i] >= numeric and _reach(rows[i]) >= width]
    first = next((i for i in full if i + 1 in live or i + 2 not in worded), live[-1])

    def is_title(i: int) -> bool:  # or a count of the points. Between spaces, names must fit.
        if len(rows[i]) != len(rows[first]) and (spaced or header is False):
            return not numbers[i] >= numeric
        if numbers[i] & numeric or not filled[i] or _reach(rows[i]) >= width:
            return len(rows[i]) == 1 < width
        is_lone = _reach(rows[i]) == 1 and not is_number(",".join(rows[first]))  # "x" above 1,5
        return is_lone or not all(map(numbers.get, range(i + 1, first)))

    top = (live := [i for i in live if i >= first or not is_title(i)])[0]
    if header is False:
        return None, top
    if above := [i for i in live if i in worded and i <= first]:
        best = max(above, key=lambda i: (min(len({*rows[i]} - {""}), width), i + 1 in live, -i))
        is_units = best < first - 1 and filled.get(best + 1, {-1}) <= numeric
        return best, best + 1 + bool(is_units and _UNITS.fullmatch("".join(rows[best + 1])))
    comment = rows[top - 1] if top and _MARKED.match("".join(rows[top - 1])) else []
    if comment and _reach(comment) - (spaced and len(comment[0]) == 1) == width:  # from savetxt
        return top - 1, top
    is_named = header or not numeric or _are_names([rows[i] for i in live[:50]], top)
    return (top, top + 1) if is_named else (None, top)


def _are_names(rows: list[list[str]], top: int) -> bool:
    """Numbers can be names too: years, wavelengths, or the 0, 1, 2 of unnamed columns."""
    grid = pd.DataFrame({j: np.fmax(*spell(c)[:2]) for j, c in enumerate(row)} for row in rows)
    names, corner = grid.loc[0].dropna(), rows[0][0]
    below, steps = grid.loc[1:, names.index], np.diff(names)
    years = names.between(1900, 2100).all() and (abs(below - 2000) > 200).any(axis=None)
    is_labelled = not is_number(corner) and (len(names) > 1 or grid[0].notna().any())
    counting = all(steps == 1) and min(names, default=0) in (0, is_labelled and len(names) > 2)
    if (years and is_labelled and all(steps > 0)) or (counting and not corner and all(rows[0][1:])):
        return True
    even = len(names) > 2 and np.allclose(steps, steps[0]) and steps[0] > 0
    rounder = not any(names % 1) and (below % 1 > 0).any(axis=None)
    far = len(below) > 1 and all(abs(names - below.mean()) > 4 * (below.max() - below.min()))
    sizes = list(names)[1:] == [2] and names.iloc[0] >= len(below)  # "8000 2": rows and columns
    rising = all(steps > 0) and len(names) + is_labelled > 2
    if years or (far and rising) or sum([counting, even, rounder, sizes]) > 1:
        cause = f"Row {top + 1} ({listing(rows[0])}) could be column names or a point."
        raise Unreadable(cause, header=[True, False])
    return False


def _search(column: np.ndarray, pattern: re.Pattern[str]) -> list[int]:
    cells = [] if column.dtype == float else [*map(str, column)]
    has_any = pattern.search("\n".join(cells))  # one quick pass, as most columns have none
    return [i for i, cell in enumerate(cells) if pattern.search(cell)] if has_any else []


def remarks(body: pd.DataFrame, gaps: set[str], spaced: bool) -> list[int]:
    """Find the comment lines, and the footnotes: prose under the last row of numbers."""

    def texts(rows: Any) -> dict[int, list[str]]:
        cells = body.loc[rows].to_numpy(object, na_value="")
        return {i: [str(cell).strip() for cell in row] for i, row in zip(rows, cells)}

    def words(row: list[str]) -> int:
        cells = [c for c in (row if spaced else row[:1]) if not (is_number(c) or c.lower() in gaps)]
        return len({*" ".join(cells).split()})

    def has_value(row: list[str]) -> bool:  # a year may belong to a citation
        return any(is_number(cell) and not re.fullmatch(r"(19|20)\d\d\.?0?", cell) for cell in row)

    if not (usual := [words(row) for row in texts(sample(body.index)).values() if has_value(row)]):
        return []
    marked, notes = texts(body.index[_search(body.iloc[:, 0].to_numpy(), _MARKED)]), []
    for i, row in reversed(texts(body.index[-50:]).items()):
        if not (is_note := _NOTE.match(" ".join(row))) and has_value(row):
            break
        is_apart = i - 1 not in body.index or row[0].startswith((*"*†‡©`",))
        is_apart |= _reach(row) == 1 < len(row) and not max(usual)  # a word under the numbers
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
        no_header = [False] if header is not None and len(wrong) == len(body) else []
        raise Unreadable(cause, separator=[";"] if width == 1 else [], header=no_header)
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


def summaries(numbers: pd.DataFrame, labels: pd.DataFrame) -> list[int]:
    """Find the rows of totals, averages and the like. A label is not enough: they must add up."""
    n, values, texts = len(numbers), numbers.to_numpy(float), labels.to_numpy()
    totals = {i for column in texts.T for i in _search(column, re.compile("otal|OTAL|计"))}
    ends, bounds, found = {0, *range(n)[-10:]}, [-1, *sorted(totals), n], list[int]()
    for i in sorted(ends | totals):
        label = " ".join(cell for cell in map(str, texts[i]) if not is_number(cell)).strip().lower()
        label = label or "all" * (i == n - 1 and bool((texts[:-1] != "").all(axis=0).any()))
        how = [name for name, each in _WORDS.items() if re.search(rf"\b({each})\b", label)]
        has, is_plain = ~np.isnan(values[i]), re.fullmatch(rf"\W*({_PLAIN})\W*", label)
        # With no label that we know, only a last row counts, with too many digits to be chance.
        digits = sum(len(f"{value:g}".replace(".", "").strip("-0")) for value in values[i, has])
        if not has.any() or not (how or (i == n - 1 > 2 and digits > 2)):
            continue
        before, after = bounds[bisect(bounds, i - 1) - 1], bounds[bisect(bounds, i)]
        parts = [values[before + 1 : i], values[i + 1 : after]]
        worked = [np.nansum(part, axis=0) for part in parts]
        if i in ends and how:
            parts.append(np.delete(values[:i], found, axis=0))
            worked = [row for part in parts for row in pd.DataFrame(part).agg(how).to_numpy(float)]
        rounded = [np.round(worked, places) for places in ([0, 1, 2, 9] if how else [9])]
        share = np.isclose(rounded, values[i], 1e-4)[..., has].any(axis=0).mean(axis=-1).max()
        if share >= (0.5 if is_plain or i - 1 in found[-1:] else 1):
            found.append(i)
        elif is_plain and (i in ends or "sub" in label) and len(totals) - len(found) < 3:
            cause = f"Row {labels.index[i]} says {label!r}, but does not sum up the other rows."
            raise Unreadable(f"{cause} Delete it, or rename it if it is a real point.")
    return labels.index[found].tolist()
