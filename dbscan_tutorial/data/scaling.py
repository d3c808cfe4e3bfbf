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
        # A column is constant if only its last few digits vary, as 0.1 + 0.2 does from 0.3.
        dust = 5e-7 if np.asarray(X).dtype == np.float32 else 1e-13
        is_constant = np.ptp(table, axis=0) <= dust * abs(table).max(axis=0)
        is_constant &= (table != table.round()).any(axis=0)  # whole numbers have no dust
        table = np.where(is_constant, 0, table - table[0])
        spread = table.std(axis=0)
        table = (table - table.mean(axis=0)) / np.where(spread > 0, spread, 1)
    if not hasattr(X, "iloc"):
        return table
    X = X if hasattr(X, "columns") else X.to_frame()
    return type(X)(table, X.index, X.columns)


def is_standardised(column: np.ndarray) -> bool:
    """Has it a mean of 0 and a standard deviation of 1, whether divided by n or by n − 1?"""
    rounding = 1e-3  # as in a file saved to three places
    return abs(column.mean()) < rounding and abs(column.std() - 1) < rounding + 1 / len(column)
