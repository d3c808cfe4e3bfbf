"""Find each clustered point's row in a table: by its label, and checked against its values."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from ..core.english import counted
from ..core.problem import Points
from .likeness import Likeness

_RENUMBERED = (
    "Cluster a DataFrame that keeps the table's index (no reset_index, ignore_index or to_numpy "
    "after sorting or dropping rows), or pass each point's position in the table as rows=."
)


def positions_in(table: Any, points: Points, rows: Any = None) -> np.ndarray:
    """Give the position of each point in a Table or DataFrame, or refuse if it is in doubt.

    ``rows`` is a mask, positions or labels, for points that do not carry the table's index.
    """
    frame = table if isinstance(table, pd.DataFrame) else table.numbers
    likeness, n = Likeness(points, frame), len(points)
    own = pd.RangeIndex(n) if points.index is None else points.index
    labels = frame.index
    if all(own.names) and own.names != labels.names:  # set_index made labels of some columns
        whole = table if table is frame else table.cells.assign(**frame)
        labels = whole.set_index(own.names).index if set(own.names) <= set(whole) else labels

    def by_label(wanted: pd.Index) -> list[np.ndarray]:
        found = _look_up(wanted, labels, likeness) if wanted.nlevels == labels.nlevels else []
        return [each for each in found if _are_positions(each, len(frame))]

    if rows is not None:
        guesses = _given(rows, n, len(frame), points.index, by_label)
    elif points.index is not None:
        guesses = by_label(own) + [np.arange(n)] * (n == len(frame) and bool(likeness.names))
    elif n == len(frame):  # labels 0, 1, 2 may be the table's own, or only a count
        guesses = [np.arange(n), *by_label(own)]
        named = not all(map(str.isdecimal, points.column_names or []))
        if named and not likeness.names and (guesses[0] != guesses[-1]).any():
            raise ValueError(
                "The points are numbered 0, 1, 2, the table has those labels in another order, "
                "and no shared column shows which to follow. Pass rows=X.index to go by label, "
                "or rows=range(len(X)) to go by position."
            )
    else:
        guesses = by_label(own) if likeness.names else []
    if not guesses:
        if points.index is None:
            problem = f"The result has {counted(n, 'point')}, for {counted(len(frame), 'row')}."
        elif labels.is_unique:
            problem = "The points' labels repeat, or are not all in the table's index."
        else:
            problem = "Labels repeat in the table's index. Call reset_index() on the table first."
        raise ValueError(f"{problem} {_RENUMBERED}")

    only_counted = points.index is None and (rows is None or np.array_equal(rows, np.arange(n)))
    doubts = []
    for positions in guesses:
        if not (doubt := likeness.doubt(positions, only_counted)):
            return positions
        doubts.append(doubt)
    raise ValueError(
        f"These do not look like the rows that were clustered: {doubts[0]}. {_RENUMBERED} "
        "If you reworked the column so that its order changed, give it a new name."
    )


def _given(rows: Any, n: int, size: int, own: Any, by_label: Any) -> list[np.ndarray]:
    """List what ``rows`` may mean, the likeliest first."""
    given = rows if isinstance(rows, pd.Index) else pd.Index(rows)
    if is_mask := given.dtype.kind == "b" and len(given) == size:
        given = pd.Index(np.flatnonzero(given))
    if len(given) != n:
        raise ValueError(
            f"The result has {counted(n, 'point')}, but rows picks {counted(len(given), 'row')}."
        )
    as_positions = [given.to_numpy()] if _are_positions(given.to_numpy(), size) else []
    if is_mask:  # it says which rows, and not in what order
        ordered = [] if own is None else by_label(own)
        return [each for each in ordered if np.array_equal(np.sort(each), given)] + as_positions
    if isinstance(rows, pd.Index) or (own is not None and given.equals(own)):
        guesses = by_label(given) + as_positions
    else:
        guesses = as_positions + by_label(given)
    if not guesses:
        raise ValueError(
            f"rows must be positions from 0 to {size - 1:,}, or labels that each name one row of "
            "the table, each at most once."
        )
    return guesses


def _are_positions(found: np.ndarray, size: int) -> bool:
    in_range = found.dtype.kind in "iu" and ((found >= 0) & (found < size)).all()
    return bool(in_range and np.bincount(found.astype(np.intp)).max(initial=0) <= 1)


def _look_up(wanted: pd.Index, labels: pd.Index, likeness: Likeness) -> Iterator[np.ndarray]:
    """Find labels. Rows that share one are told apart by their values, their ranks or order."""
    if labels.is_unique:
        yield labels.get_indexer(wanted)
    elif wanted.equals(labels):
        yield np.arange(len(labels))
    if labels.is_unique or not likeness.names:
        return
    codes = labels.append(wanted).factorize(use_na_sentinel=False)[0]
    ours, theirs = pd.DataFrame(likeness.ours), pd.DataFrame(likeness.theirs).dropna()
    for key in (lambda x: x, lambda x: x.rank(method="dense"), lambda x: x[[]]):
        left = key(ours).assign(label=codes[len(labels) :])
        right = key(theirs).assign(label=codes[theirs.index])
        for side in left, right:  # rows that are still alike must all be there
            alike = side.groupby(list(side))["label"]
            side["turn"], side["of"] = alike.cumcount(), alike.transform("size")
        found = left.merge(right.reset_index(), how="left", on=list(left))["index"]
        yield found.fillna(-1).to_numpy(np.intp)
