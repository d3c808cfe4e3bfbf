"""Judge from their values whether some rows of a table can be the points that were clustered.

The points may have been standardised, logged or clipped, so equality is too much to ask. What such
changes keep is order: the heavier of two parcels is still the heavier.
"""

from __future__ import annotations

import numpy as np
import pandas as pd

from ..core.problem import Points


class Likeness:
    """The columns that the points (``ours``) and a table (``theirs``) share, by ``names``."""

    def __init__(self, points: Points, frame: pd.DataFrame) -> None:
        numeric = frame.select_dtypes(["number", "bool"], exclude=["timedelta", "complex"])
        self.table = numeric.to_numpy(float, na_value=np.nan)
        self.table_names = [str(name) for name in numeric.columns]
        has_columns = isinstance(points.X, np.ndarray) and not points.is_matrix
        self.X = points.X if has_columns else np.empty((len(points), 0))
        spelled = {name.casefold(): name for name in self.table_names}  # as read_points finds them
        own = (points.column_names or [])[: self.X.shape[1]]
        own = [n if n in self.table_names else spelled.get(n.casefold(), n) for n in own]
        self.names = [name for name in own if own.count(name) == self.table_names.count(name) == 1]
        self.ours = self.X[:, [own.index(name) for name in self.names]]
        self.theirs = self.table[:, [self.table_names.index(name) for name in self.names]]

    @np.errstate(all="ignore")
    def doubt(self, positions: np.ndarray, only_counted: bool) -> str | None:
        """Say what speaks against these rows, if anything.

        Points that are ``only_counted`` from 0 may have been renumbered, so they must prove more.
        """
        if not self.names:
            return self._doubt_without_names(positions)
        ours, theirs = self.ours, self.theirs[positions]
        pairs = dict(zip(self.names, zip(ours.T, theirs.T)))
        if np.array_equal(ours, theirs) or any(_vouches(*pair) for pair in pairs.values()):
            return None
        # Dividing each row by its total, or by a population, keeps the ratios within it.
        if len(pairs) > 1 and _vouches(*(_ratio(each) for each in (ours, theirs))):
            return None
        complete = ~np.isnan(self.theirs).any(axis=1)
        has_all = complete[positions].sum() == complete.sum()
        fits = _is_rescaled if only_counted and not has_all else _keeps_order
        for (name, (a, b)), column in zip(pairs.items(), self.theirs.T):
            if _has_moved(a, b, column):
                return f"column {name!r} has the table's values, but in other rows"
        odd = [name for name, pair in pairs.items() if not fits(*pair)]
        if not odd or (has_all and _is_reworked(ours, theirs)):
            return None
        return f"column {odd[0]!r} does not rise and fall with the table's"

    def _doubt_without_names(self, positions: np.ndarray) -> str | None:
        """Know a column by its values, as when a bare array was sorted."""
        theirs = self.table[positions]
        for a in self.X.T[:3]:
            if len(np.unique(a)) < 3 or any(_keeps_order(a, b) for b in theirs.T):
                continue
            for name, b, column in zip(self.table_names, theirs.T, self.table.T):
                has_moved = (a % 1).any() and _has_moved(a, b, column)  # small counts are anywhere
                if has_moved or _is_rescaled(np.sort(a), np.sort(b)):
                    return f"the points have the values of column {name!r}, but in other rows"
        return None


def _ratio(columns: np.ndarray) -> np.ndarray:
    return np.arctan2(columns[:, 0], columns[:, 1])


def _keeps_order(a: np.ndarray, b: np.ndarray) -> bool:
    """Is a equal wherever b is, and never falling where b rises? A gap in b may have any value."""
    if len(a) > 1000 and not _keeps_order(a[:1000], b[:1000]):
        return False
    order = np.argsort(b)[: np.count_nonzero(~np.isnan(b))]
    step, rounding = np.diff(a[order]), 1e-9 * np.ptp(a) if len(a) else 0
    return bool((np.where(np.diff(b[order]) > 0, -step, abs(step)) <= rounding).all())


def _vouches(a: np.ndarray, b: np.ndarray) -> bool:
    """Does a follow b through so many ups and downs that chance is no explanation?"""
    if np.array_equal(a, b) and len(np.unique(a)) == len(a):
        return True
    moves = np.diff(a)[~np.isnan(np.diff(b))]
    turns = min(np.count_nonzero(moves > 0), np.count_nonzero(moves < 0))
    varied = turns >= max(4, len(a) / 5) and len(np.unique(a[:1000])) >= 10
    return bool(varied) and (_keeps_order(a, b) or _keeps_order(-a, b))


def _is_rescaled(a: np.ndarray, b: np.ndarray) -> bool:
    """Is a the same as b, or its logarithm or root, but for unit and origin?"""

    def scaled(x: np.ndarray) -> np.ndarray:
        return (x - x.min()) / (np.ptp(x) or 1)

    forms = (form(b) for form in (np.positive, np.log, np.log1p, np.sqrt))
    return any(np.allclose(scaled(a), scaled(form), rtol=0, atol=1e-6) for form in forms)


def _has_moved(a: np.ndarray, b: np.ndarray, column: np.ndarray) -> bool:
    """Does a hold the column's own values, though not those of b? Clipping would merge some."""
    known = ~np.isnan(b)
    differs = (a[known] != b[known]).any()
    return bool(differs and np.isin(a, column).all() and len(set(a)) >= len(set(b[known])))


def _is_reworked(ours: np.ndarray, theirs: np.ndarray) -> bool:
    """Do all the columns follow the table's loosely, as after jitter, and not as a shuffle?"""
    a, b = pd.DataFrame(ours).rank(), pd.DataFrame(theirs).rank()
    is_shuffle = np.array_equal(*(each.sort_values(list(each)) for each in (a, b)))
    return len(a) >= 20 and not is_shuffle and bool((a.corrwith(b) > 0.5).all())
