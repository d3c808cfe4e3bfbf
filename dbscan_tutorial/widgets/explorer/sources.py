"""Where the explorer's data came from, and the Python that gives the same data again."""

from __future__ import annotations

import io
import warnings
from collections.abc import Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from ...core import inputs
from ...core.problem import Points
from ...data import datasets
from ..display import REFUSALS
from .spelling import fetching, fingerprint, variable_for

BLANK = "empty canvas"


class Source:
    """A private copy of some data: an array, a sparse matrix, a DataFrame or a `Table`."""

    suits: tuple[float | None, int | None] = None, None  # eps and min_samples
    refusal: Any = None  # the error, if it could not be read

    def __init__(self, title: str, data: Any, names: Sequence[str] | None = None) -> None:
        self.title, self.data, self.names = title, data, names

    @property
    def table(self) -> Any:
        """The Table or DataFrame; for an array, None."""
        return self.data if hasattr(self.data, "cells") or hasattr(self.data, "iloc") else None

    @cached_property
    def numbers(self) -> Any:
        return _numbers(self.data if self.table is None else self.table)

    @cached_property
    def cells(self) -> Any:
        """Every column of a table, as a DataFrame; for an array, None."""
        return getattr(self.table, "cells", self.table)

    @cached_property
    def columns(self) -> tuple[str, ...]:
        """The names of the columns of numbers."""
        if hasattr(self.numbers, "toarray"):
            return ()
        names = inputs.column_names(self.numbers)
        return tuple(
            map("column {}".format, range(self.numbers.shape[1])) if names is None else names
        )

    @cached_property
    def _fingerprint(self) -> str:
        return fingerprint(self.numbers)

    def code(self, variables: Mapping[str, Any], as_array: bool = False) -> str:
        """Write an expression for the data. ``as_array`` asks for one whose columns can be cut."""
        return fetching(self.data, f"{self.title} #{self._fingerprint}")

    @cached_property
    def id_column(self) -> str | None:
        """The first column that has a name or a code for each row."""
        if self.cells is None:
            return None
        from ...tuning.summary.originals import Originals

        rows = np.arange(len(self.cells))[:: len(self.cells) // 100_000 + 1]
        return next(iter(Originals(Points(0 * rows), self.table, rows).ids), None)

    def called(self, rows: np.ndarray) -> list[str]:
        """Call rows what their owner does: by the names given, their index, an id, or number."""
        if self.names is not None:
            return [self.names[row] for row in rows]
        if self.cells is None:
            return [f"point {row}" for row in rows.tolist()]
        index = self.cells.index
        labels = [f"row {label}" for label in index[rows]]
        if (file_rows := getattr(self.table, "file_rows", None)) is not None:
            labels = [f"{label} (file row {at})" for label, at in zip(labels, file_rows[rows])]
        if index.dtype.kind not in "iu" or index.name is not None:
            ids = index[rows]
        elif self.id_column:
            ids = self.cells[self.id_column].iloc[rows]
        else:
            return labels
        names = (
            f"{ids.name or 'row'} {text}" if text.isdigit() else text for text in map(str, ids)
        )
        return [label if name in ("", "nan") else name for label, name in zip(labels, names)]

    def values(self, row: int) -> dict[str, Any]:
        if self.cells is None:
            return dict(zip(self.columns, self.numbers[row])) if self.columns else {}
        return {name: column.iloc[row] for name, column in self.cells.items()}


def _numbers(data: Any) -> Any:
    if hasattr(data, "iloc"):
        return data.select_dtypes(["number", "bool"], exclude=["timedelta", "complex"])
    return getattr(data, "numbers", data)


class BuiltIn(Source):
    def __init__(self, title: str) -> None:
        if title == BLANK:
            super().__init__(title, np.empty((0, 2)))
        else:
            chosen = datasets.ALL[title]()
            super().__init__(title, chosen.X, chosen.names)
            self.suits = chosen.eps, chosen.min_samples

    def code(self, variables: Mapping[str, Any], as_array: bool = False) -> str:
        if self.title != BLANK:
            return f"dt.datasets.{self.title}().X"
        return super().code(variables) if as_array else "[]"


class Given(Source):
    """What was passed to `explore`. The code names a variable only while it holds that data."""

    def __init__(self, X: Any, names: Any) -> None:
        data, self._tidying = _tidied(X)
        super().__init__("your data", deepcopy(data))
        self._original = X
        if names is not None:
            self.names = _lined_up(names, self.numbers)

    def code(self, variables: Mapping[str, Any], as_array: bool = False) -> str:
        name = variable_for(X := self._original, variables)
        if name and (getattr(X, "ndim", 1) == 2 or not as_array):
            with suppress(ValueError, TypeError):  # it may since have been changed in any way
                if fingerprint(_numbers(_tidied(X)[0])) == self._fingerprint:
                    return name + self._tidying
        return super().code(variables)


def _tidied(X: Any) -> tuple[Any, str]:
    """Give data two dimensions and columns named by text, with the code that does the same."""
    if hasattr(X, "cells"):
        return X, ""
    if hasattr(X, "toarray"):
        return X.tocsr(), ""
    if not hasattr(X, "iloc"):
        is_plain = type(X) is np.ndarray and X.ndim == 2 and X.dtype.kind in "iu"
        table = X if is_plain else inputs.as_table(X)  # large whole numbers are checked later
        return table if table.size else np.empty((0, 2)), ""
    code = "" if hasattr(X, "columns") else ".to_frame()"
    frame = X.to_frame() if code else X
    if not all(isinstance(name, str) for name in frame.columns):
        names = inputs.column_names(frame)
        frame, code = frame.set_axis(names, axis=1), f"{code}.set_axis({names!r}, axis=1)"
    if frame.columns.has_duplicates:
        raise ValueError("Two columns have the same name. Rename one of them.")
    return frame, code


def _lined_up(names: Any, numbers: Any) -> list[str]:
    """Give a name for each row, though there may be gaps that would stop `Points`."""
    rows = (
        np.zeros(numbers.shape[0]) if not hasattr(numbers, "iloc") else numbers.isna().any(axis=1)
    )
    return [*map(str, Points(rows).line_up(names) or ())]


class Uploaded(Source):
    """A file, and how it is to be read. If it cannot be, ``refusal`` says why."""

    def __init__(
        self, name: str, content: bytes, options: Mapping[str, Any], choices: Mapping[str, Any]
    ) -> None:
        from ...data.reading import Unreadable, read_table

        file = io.BytesIO(content)
        file.name = name
        super().__init__(name, file)
        self.options, self.choices, self._table = options, choices, None
        try:
            with warnings.catch_warnings(action="ignore"):  # the table's notes say the same
                self._table = read_table(file, **options)
        except REFUSALS as error:
            self.refusal = error if isinstance(error, Unreadable) else Unreadable(str(error))
            self.numbers, self.choices = np.empty((0, 0)), {**choices, **self.refusal.choices}

    @cached_property
    def _fingerprint(self) -> str:
        return fingerprint(self.data.getvalue())

    @property
    def table(self) -> Any:
        return self._table

    def read_with(self, option: str, value: Any) -> Uploaded:
        options = {**self.options, option: value}
        chosen = {name: value for name, value in options.items() if value is not None}
        return Uploaded(self.title, self.data.getvalue(), chosen, self.choices)

    @property
    def _is_beside_notebook(self) -> bool:
        path, content = Path(self.title), self.data.getvalue()
        with suppress(OSError):
            return path.stat().st_size == len(content) and path.read_bytes() == content
        return False

    def code(self, variables: Mapping[str, Any], as_array: bool = False) -> str:
        file = repr(self.title) if self._is_beside_notebook else super().code(variables)
        options = "".join(f", {name}={value!r}" for name, value in self.options.items())
        return f"dt.read_table({file}{options})"
