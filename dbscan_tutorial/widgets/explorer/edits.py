"""Points that were erased or drawn. The data itself never changes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...core import inputs


def edited(X: Any, erase: Sequence[int] = (), draw: Sequence[Sequence[float]] = ()) -> Any:
    """Give X without the rows at some positions, and with some new ones, as the explorer does.

    Examples
    --------
    >>> edited([[0, 0], [1, 1]], erase=[0], draw=[[5, 5]]).tolist()
    [[1.0, 1.0], [5.0, 5.0]]
    """
    X = X if hasattr(X, "iloc") else inputs.as_table(X)
    kept = np.delete(np.arange(len(X) + len(draw)), np.asarray(erase, dtype=np.intp))
    if hasattr(X, "iloc"):
        return with_rows(X, [dict(zip(X.columns, point)) for point in draw]).iloc[kept]
    return np.vstack([part for part in (X, draw) if len(part)] or [X]).astype(float)[kept]


def with_rows(frame: Any, rows: Sequence[Mapping[str, Any]]) -> Any:
    """Add rows below a DataFrame, under labels of their own."""
    if not rows:
        return frame
    import pandas as pd

    labels: Sequence[Any] = [f"drawn {k + 1}" for k in range(len(rows))]
    if frame.index.dtype.kind in "iu":
        first = np.max(frame.index.to_numpy(), initial=-1) + 1
        labels = range(first, first + len(rows))
    return pd.concat([frame, pd.DataFrame(rows, pd.Index(labels, name=frame.index.name))])


@dataclass(frozen=True, eq=False)
class Edits:
    erased: frozenset[int] = frozenset()  # positions in the data
    drawn: tuple[Mapping[str, float], ...] = ()  # with values for the columns that were on show
    before: Edits | None = None  # the stroke that came last
