"""The explorer's data: a table, the choices that turn it into points, and edits with undo."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd

from ..core import english, inputs
from ..data import datasets
from ..data.reading import Table, read_table
from ..data.scaling import standardise


@dataclass(frozen=True, eq=False)
class Sheet:
    """A table, and the Python expression that gives its numbers ("" once it has been edited)."""

    title: str
    code: str
    table: Table
    has_names: bool = False  # for its columns
    letters: str | None = None

    @classmethod
    def of(cls, X: Any, title: str = "your data", code: str = "X", letters: Any = None) -> Self:
        if isinstance(X, Table):
            return cls(title, f"{code}.numbers", X, True, letters)
        if isinstance(X, pd.DataFrame):
            cells = X.rename(columns=str)
            if cells.columns.has_duplicates:
                raise ValueError("Two columns have the same name. Rename one of them.")
            numbers = cells.select_dtypes(["number", "bool"], exclude=["timedelta", "complex"])
            code += ".rename(columns=str)" * (list(X.columns) != list(cells.columns))
            table = Table(cells, numbers.astype(float).reset_index(drop=True))
            return cls(title, code, table, True, letters)
        points = inputs.as_table(X)
        numbers = pd.DataFrame(points if len(points) else np.empty((0, 2))).rename(
            columns="column {}".format
        )
        return cls(title, code, Table(numbers, numbers), False, letters)

    @classmethod
    def built_in(cls, name: str) -> "Sheet":
        data = datasets.ALL[name]()
        return cls.of(data.X, name, f"dt.datasets.{name}().X", data.names)

    @classmethod
    def uploaded(cls, file: Any) -> Self:
        return cls(file.name, f"dt.read_points({file.name!r})", read_table(file), has_names=True)

    def without(self, rows: np.ndarray) -> Self:
        kept = np.setdiff1d(np.arange(len(self.table.numbers)), rows)
        return self._edited(self.table.cells.iloc[kept], self.table.numbers.iloc[kept])

    def with_point(self, values: dict[str, float]) -> Self:
        new = pd.DataFrame([values])
        cells, numbers = self.table.cells, self.table.numbers
        as_cells = new.astype(
            {name: str for name in values if cells[name].dtype.kind not in "iufb"}
        )
        return self._edited(pd.concat([cells, as_cells]), pd.concat([numbers, new]))

    def _edited(self, cells: pd.DataFrame, numbers: pd.DataFrame) -> Self:
        table = replace(self.table, cells=cells, numbers=numbers.reset_index(drop=True))
        return replace(self, code="", table=table, letters=None)


@dataclass(frozen=True)
class Selection:
    """The points that are clustered: some columns of a sheet, perhaps cleaned and standardised."""

    X: Any  # a DataFrame if the columns have names
    rows: np.ndarray  # each point's row in the sheet
    raw: pd.DataFrame  # the same points, before standardising
    code: str

    def original_value(self, column: int, value: float) -> float:
        """Undo the standardising of one value."""
        raw, used = self.raw.iloc[:, column].to_numpy(), np.asarray(self.X)[:, column]
        if not len(raw):
            return value
        return float(
            raw.mean() + (value - used.mean()) * (raw.std() / used.std() if used.std() else 1)
        )


def select(sheet: Sheet, columns: list[str], complete_only: bool, standardised: bool) -> Selection:
    if not columns:
        raise ValueError("Choose at least one column of numbers.")
    raw, code = sheet.table.numbers[columns], sheet.code
    if sheet.has_names:
        code += f"[{columns!r}]"
    elif len(columns) < sheet.table.numbers.shape[1]:
        code = f"np.asarray({code})[:, {sheet.table.numbers.columns.get_indexer(columns).tolist()}]"
    if len(gaps := np.flatnonzero(raw.isna().any(axis=1))):
        if not complete_only:
            raise ValueError(
                f"There are missing values in {english.counted(len(gaps), 'row')} "
                f"({english.listing(gaps)}, where the first row of values is 0). "
                "Tick “leave out incomplete rows”, or choose other columns."
            )
        raw, code = raw.dropna(), f"{code}.dropna()"
    X = raw if sheet.has_names else raw.to_numpy()
    if standardised:
        X, code = standardise(X), f"dt.standardise({code})"
    if not sheet.code:
        code = (
            repr(np.asarray(X).tolist()) if len(X) <= 30 and not sheet.has_names else "explorer.X"
        )
    return Selection(X, raw.index.to_numpy(), raw, code)
