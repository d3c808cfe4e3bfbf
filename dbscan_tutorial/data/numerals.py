"""Read a column of cells as numbers, however they are spelled."""

import re
from contextlib import suppress

import numpy as np
import pandas as pd

GAPS = {"", *re.split(" ", r"na n/a #n/a #nv <na> nan null <null> \n none - – — . .. ... … : ?")}
UNCALCULATED = "a formula with no saved value: open and save the file"
_WHOLE = r"(?:\d+|[1-9]\d{0,2}(?:(?:,\d\d)+(?=[G]))?(?:[G '’\xa0\u202f]\d{3})+)"
_DIGITS = rf"[-+]?(?:(?:{_WHOLE}(?:[D]\d*)?|[D]\d+)(?:[eE][-+]?\d+)?|inf|Inf|Infinity)"
# A number, for each decimal mark D. The other mark, G, may group the thousands.
_NUMBER = {d: re.compile(_DIGITS.replace("D", d).replace("G", g)) for d, g in zip(".,", ",.")}
_SYMBOL = r"(?:[A-Z]{0,2}\$|[%°¢£¥฿\u20a0-\u20c0]|zł|Kč|kr\.?|元|CHF|EUR|GBP|USD)"
_WITH_SYMBOL = re.compile(rf"([-+(]?) ?({_SYMBOL})\s*(.+)|(.*\S)\s?({_SYMBOL})(\)?)")
_NEARLY = re.compile(r" *([(<>~≤≥] ?)?[-+]?\d[\d.,]*([-)]|D[-+]\d+| ?[±(].*| ?[^\d\s.,/-]\D{,4}) *")
_ASCII = str.maketrans("−－．，％￥", "--.,%¥")


def spell(text: str) -> tuple[float, float, str]:
    """Read text with a decimal point and a decimal comma (NaN if it cannot be); find its symbol."""
    text, symbol, values = text.translate(_ASCII).strip(), "", [np.nan, np.nan]
    if found := _WITH_SYMBOL.fullmatch(text):  # accountants write $- for 0, and ($3) for -3
        before, symbol, after = (part for part in found.groups() if part is not None)
        text = "0" if before + after == "-" else re.sub(r"^\((.*)\)$", r"-\1", before + after)
    for i, (mark, pattern) in enumerate(_NUMBER.items()):
        if pattern.fullmatch(text):
            values[i] = float(re.sub(rf"[^-+\w{mark}]", "", text).replace(",", "."))
    return values[0], values[1], symbol


def is_number(text: str) -> bool:
    return bool(_NUMBER["."].fullmatch(text)) or any(value == value for value in spell(text)[:2])


def proven_marks(texts: np.ndarray | tuple[str, ...]) -> set[str]:
    """Find the decimal marks that cells prove: "1,5" proves a comma, and "1,500" nothing."""
    return {"." if p == p else "," for p, c, _ in map(spell, set(texts)) if (p == p) != (c == c)}


def sample(cells: np.ndarray) -> np.ndarray:
    return cells[:: len(cells) // 200 + 1]


class Column:
    """Cells read with a decimal ``point`` and ``comma``: gaps, numbers, ``doubtful`` or ``odd``."""

    def __init__(self, cells: np.ndarray, gaps: set[str]) -> None:
        self.cells, self.symbol, self.proves = cells, "", {"."} if cells.dtype == float else set()
        self.odd = self.doubtful = np.zeros(len(cells), bool)
        if (kind := pd.api.types.infer_dtype(cells)) in ("integer", "floating", "empty"):
            self.point = self.comma = pd.to_numeric(cells)
        elif kind == "string" and (plain := self._read_plain(gaps)) is not None:
            self.point = self.comma = plain
        else:
            self._read_each(gaps)
        odd, self.count = [*map(str, sample(cells[self.odd]))], (~np.isnan(self.point)).sum()
        words = [not _NEARLY.fullmatch(cell) and cell != UNCALCULATED for cell in odd] or [False]
        is_mostly = self.count + self.odd.sum() >= max(1, 2 * self.odd.sum() * np.mean(words))
        self.looks_numeric = is_mostly or (self.count > 0 and len(set(odd)) <= 3)

    def _read_plain(self, gaps: set[str]) -> np.ndarray | None:
        """Let Python read the whole column, as it usually can. It would take "1_2" for 12."""
        texts, joined = self.cells, "\0".join(self.cells)
        self.proves = marks = {mark for mark in ".," if mark in joined}
        if "_" not in joined and len(marks) < 2 and marks == proven_marks(sample(texts)):
            if "," in marks:
                texts = np.array(joined.replace(",", ".").split("\0"), dtype=object)
            gap = pd.Series(texts, dtype=object).isin(gaps | {*map(str.upper, gaps)}).to_numpy()
            with suppress(ValueError, OverflowError):
                return np.where(gap, np.nan, texts).astype(float if marks or gap.any() else "i8")
        return None

    def _read_each(self, gaps: set[str]) -> None:
        codes, texts = pd.factorize(np.array([*map(str, self.cells)], dtype=object))
        is_prose = len(texts) > 1000 and not any(map(is_number, sample(texts)))
        read = [(np.nan, np.nan, "")] * len(texts) if is_prose else map(spell, texts)
        point, comma, symbol = (np.array(each)[codes] for each in zip(*read))
        comma = np.where([isinstance(cell, str) for cell in self.cells], comma, point)
        self.proves = proven_marks(texts[np.unique(codes[np.isnan(point) != np.isnan(comma)])])
        point, comma = np.where(np.isnan([point, comma]), [comma, point], [point, comma])
        is_gap = np.array([text.strip().lower() in gaps for text in texts])[codes]
        is_read = ~np.isnan(point) & ~is_gap
        # Dollars are not euros, and among percentages 0.5 may be 0.5% or 50%.
        self.symbol = next(iter(symbol[is_read & (symbol != "")]), "")
        is_read &= (symbol == self.symbol) | (point == 0) | ((symbol == "") & (self.symbol != "%"))
        self.odd, self.doubtful = ~is_read & ~is_gap, is_read & (point != comma)
        self.point, self.comma = np.where(is_read, [point, comma], np.nan)

    def likely_mark(self, columns: list["Column"], separator: str | None) -> str | None:
        """Choose the decimal mark for cells such as 1.250 from the rest of the file, if it can."""
        doubtful = "\n".join(self.cells[self.doubtful])
        used, proven = {*doubtful} & {*".,"}, {mark for each in columns for mark in each.proves}
        is_fixed = len(self.cells[self.doubtful]) == np.count_nonzero(abs(self.point) > 0)  # "%.3f"
        if len(proven) == len(used) == 1:  # but a whole column with the other mark may be pasted in
            grouped = re.search(r"[.,]\d{3}[.,]\d", str([[*sample(c.cells)] for c in columns]))
            return min(proven) if used in (proven, {separator}) or grouped or not is_fixed else None
        is_grouped = not is_fixed and re.search(r"(?m)0$", doubtful)  # 12,500 beside a bare 950
        if used == {","} and not proven:
            return "." if self.symbol in [*"$£¥₹"] or (is_grouped and separator == ",") else None
        is_plain = used == {"."} and not is_grouped and not self.symbol.strip("%")
        return "." if is_plain and separator in (",", " ") else None
