"""Columns brought to one scale."""

from typing import Any

import numpy as np

from ..core import inputs


def standardise(X: Any) -> Any:
    """Shift and scale each column to mean 0 and standard deviation 1. A constant becomes 0.

    A DataFrame keeps its names and index.

    Examples
    --------
    >>> standardise([[1, 5], [3, 5]]).tolist()
    [[-1.0, 0.0], [1.0, 0.0]]
    """
    table = inputs.as_table(X)
    if len(table):
        # A column is constant if it varies only in its last few bits, as 0.1 + 0.2 does from 0.3.
        is_constant = np.ptp(table, axis=0) <= 8 * np.spacing(abs(table).max(axis=0))
        table = np.where(is_constant, 0, table - table[0])
        spread = table.std(axis=0)
        table = (table - table.mean(axis=0)) / np.where(spread > 0, spread, 1)
    if not hasattr(X, "iloc"):
        return table
    X = X if hasattr(X, "columns") else X.to_frame()
    return type(X)(table, X.index, X.columns)
