"""Find the rows that sum up other rows. A label is not enough: the numbers must bear it out."""

import re

import numpy as np
import pandas as pd

from .formats import Unreadable

_TOTAL = "(sub|grand )?total[es]?|totaal|summe|somme|suma?|(ins)?gesamt|итого|[合总總小][计計]"
_PLAIN = f"{_TOTAL}|average|avg|mean|mittelwert|durchschnitt|moyenne|promedio|平均值?"
_OTHER = dict(median="median", min="min(imum)?", max="max(imum)?", count="n|count", std="st?d(ev)?")
_WORDS = {"sum": f"{_TOTAL}|all", "mean": f"{_PLAIN}|(over)?all", **_OTHER}


def find_totals(numbers: pd.DataFrame, labels: pd.DataFrame) -> list[int]:
    """Judge the first row, the largest and the last dozen. An unknown label must prove more."""
    found, doubts, foot = _subtotals(numbers, labels), [], numbers.index[-12:].tolist()
    top, likely = int(numbers.index[0]), {foot[-1], int(numbers.iloc[:, -1].fillna(0).idxmax())}
    end = max(found) if found and top not in found else 0  # of the points: summaries follow it
    for i in sorted({top, *likely, *foot} - {*found}):
        label = " ".join(map(str, labels.loc[i])).strip(" :*").lower()
        named = [name for name, words in _WORDS.items() if re.search(rf"\b({words})\b", label)]
        is_word = labels.size > 0 and not re.search(r"\d|^[a-z]{1,2}$", label)  # not "E" or "P5"
        how = named or ["sum", "mean"][: 1 + is_word] * (i in likely and len(foot) > 3)
        share, luck = _fit(numbers.loc[i], numbers.drop([i, *found]), how) if how else (0, 1)
        is_plain = re.fullmatch(_PLAIN, label) and labels.eq(labels.loc[i]).all(axis=1).sum() == 1
        is_due = is_plain or i > end > foot[0]
        if share >= 0.5 if named and is_due else share == 1 and luck < (0.05 if named else 0.001):
            found, end = [*found, i], i if named else end
        elif is_due or (share == 1 and is_word and luck < 0.01):
            doubts.append(i)
    if doubts:
        cause = f"Row {doubts[0]} could be a point, or a total or average of other rows."
        raise Unreadable(cause, skip=[sorted(found + doubts), sorted(found)])
    return sorted(found)


def _subtotals(numbers: pd.DataFrame, labels: pd.DataFrame) -> list[int]:
    """Find the rows called totals that add up the rows just above or below, if most of them do."""
    words = {*filter(re.compile("(?i)total|计").search, map(str, labels.to_numpy().flat))}
    block, rows = (marked := labels.isin(words).any(axis=1)).cumsum(), numbers[marked]
    sums = numbers[~marked].groupby(block).sum() if words else rows
    beside = [sums.reindex(block[marked] - 1), sums.reindex(block[marked])]
    fits = 2 * np.isclose(beside, rows, 0.01).sum(axis=2).max(axis=0) >= rows.count(axis=1)
    return rows.index[fits].tolist() if 2 * fits.sum() >= len(fits) else []


def _fit(row: pd.Series, others: pd.DataFrame, how: list[str]) -> tuple[float, float]:
    """Give the share of a row's cells that are such a statistic, and the chance that it is luck."""
    step = np.select([row.round(p) == row for p in range(7)], [*10.0 ** -np.arange(7)], 1e-7)
    worked = [group.agg(name) for group in (others, others.loc[: row.name]) for name in how]
    fits = np.isclose(worked, row, 1e-4, 0.501 * step).any(axis=0)
    spread = 3 * (others[-1000:] - row).abs().mean()  # how widely a real point might have fallen
    return fits.sum() / max(row.count(), 1), np.fmin(1, step / spread)[fits].prod()
