"""The points that are clustered: some columns of a source, edited, cleaned and standardised."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from ...core import english, inputs, places
from ...core.inputs import MetricLike
from ...core.problem import Points
from ...data.scaling import standardise
from ..display import REFUSALS
from ..parameters import Scale
from .edits import Edits, edited, with_rows
from .sources import Source

MOST_POINTS = 1_000_000


@dataclass(frozen=True)
class _Made:
    """The data after each step. ``template`` is the code of those steps, around the source's."""

    raw: Any  # before standardising
    X: Any
    rows: np.ndarray  # each point's row in the source, after which the drawn points are counted
    template: tuple[str, str]
    points: Points


@dataclass(frozen=True, eq=False)
class Selection:
    source: Source
    metric: MetricLike
    columns: tuple[str, ...]
    latitude: str | None
    longitude: str | None
    standardised: bool = False
    complete_only: bool = False
    edits: Edits = field(default_factory=Edits)

    @classmethod
    def of(cls, source: Source, metric: MetricLike, complete_only: bool) -> Selection:
        """Select every column of numbers, and for a map those that are plainly its two."""
        names = source.columns
        is_headless = len(names) == 2 and all(n.removeprefix("column ").isdigit() for n in names)
        found = (0, 1) if is_headless else places.find_latitude_longitude(names)
        latitude, longitude = (names[found[0]], names[found[1]]) if found else (None, None)
        return cls(source, metric, names, latitude, longitude, complete_only=complete_only)

    @property
    def is_map(self) -> bool:
        return self.metric == "great_circle"

    @property
    def is_opaque(self) -> bool:
        """Are the columns no measurements, but distances or the words of a sparse matrix?"""
        return self.metric == "precomputed" or hasattr(self.source.numbers, "toarray")

    @property
    def is_standardised(self) -> bool:
        return self.standardised and not self.is_map and not self.is_opaque

    @property
    def used(self) -> list[Any]:
        if self.is_opaque:
            return [*self.source.columns]
        if self.is_map:
            return [self.latitude, self.longitude]
        return [name for name in self.source.columns if name in self.columns]

    @cached_property
    def _outcome(self) -> tuple[_Made, str]:
        try:
            return self._make(), ""
        except REFUSALS as refusal:
            nothing = np.empty((0, 2))
            return _Made(None, None, np.arange(0), ("", ""), Points(nothing)), str(refusal)

    @property
    def made(self) -> _Made:
        return self._outcome[0]

    @property
    def points(self) -> Points:
        return self.made.points

    @property
    def trouble(self) -> str:
        """Why these choices give no points, if they do not."""
        return self._outcome[1]

    @cached_property
    def scale(self) -> Scale:
        return Scale(self.points)

    def _make(self) -> _Made:
        """Take each step, and write its code beside it."""
        source, used, X = self.source, self.used, self.source.numbers
        self._check_columns()
        before, after = "", ".numbers" * hasattr(source.table, "cells")
        if source.table is not None:
            X = X[used]
            after += f"[{used!r}]" * (used != [*getattr(source.table, "numbers", source.table)])
        elif used != [*source.columns]:
            X = X[:, (at := [*map(source.columns.index, used)])]
            after += f"[:, {at}]"

        n, erase = X.shape[0], sorted(self.edits.erased)
        drawn = [k for k, point in enumerate(self.edits.drawn) if set(used) <= set(point)]
        rows = np.r_[np.delete(np.arange(n), erase), n + np.array(drawn, dtype=np.intp)]
        if erase or drawn:
            draw = [[self.edits.drawn[k][name] for name in used] for k in drawn]
            X, before = edited(X, erase, draw), "dt.edited("
            after += f", erase={erase}" * bool(erase) + f", draw={draw}" * bool(draw) + ")"

        if source.table is not None and (gaps := X.isna().any(axis=1).to_numpy()).any():
            if not self.complete_only:
                raise ValueError(
                    f"There are missing values in {english.counted(gaps.sum(), 'row')} "
                    f"({english.listing(X.index[gaps])}). "
                    "Tick “leave out incomplete rows”, or choose other columns."
                )
            X, rows, after = X.dropna(), rows[~gaps], f"{after}.dropna()"
        is_named = source.table is not None
        if self.is_map and is_named and places.find_latitude_longitude(used) != (0, 1):
            X = X.set_axis(["lat", "lon"], axis=1)
            after += ".set_axis(['lat', 'lon'], axis=1)"

        raw = X
        if self.is_standardised:
            X, before, after = standardise(X), f"dt.standardise({before}", f"{after})"
        inputs.check_size(X, MOST_POINTS, "explore")
        return _Made(raw, X, rows, (before, after), Points(X, self.metric))

    def _check_columns(self) -> None:
        if self.source.refusal:
            raise ValueError(f"{self.source.title} was not read. The reason is beside Upload.")
        if self.is_opaque:
            if self.metric == "precomputed" and not self.source.columns:
                raise ValueError("A graph has no positions to show. Use dbscan_fast.")
        elif self.is_map and (None in self.used or self.latitude == self.longitude):
            raise ValueError("Choose the column that is latitude, and the one that is longitude.")
        elif not self.used:
            raise ValueError("Choose at least one column of numbers.")

    def code(self, variables: Mapping[str, Any]) -> str:
        before, after = self.made.template
        return before + self.source.code(variables, as_array=after.startswith("[:, ")) + after

    @cached_property
    def units(self) -> tuple[np.ndarray, np.ndarray]:
        """Give what the table's values at 0 on the axes are, and how much they grow for each 1."""
        if not self.is_standardised or not len(self.points):
            return np.zeros(len(self.used)), np.ones(len(self.used))
        raw = np.asarray(self.made.raw, dtype=float)
        return raw.mean(axis=0), np.where(self.points.X.any(axis=0), raw.std(axis=0), 1)

    def called(self, points: Any) -> list[str]:
        """Name some points as their owner would, whatever has been left out before them."""
        rows, n = self.made.rows[points], self.source.numbers.shape[0]
        names = np.empty(len(rows), dtype=object)
        names[rows < n] = self.source.called(rows[rows < n])
        names[rows >= n] = [f"drawn point {row - n + 1}" for row in rows[rows >= n]]
        return names.tolist()

    @cached_property
    def names(self) -> list[str]:
        return self.called(slice(None))

    def tag(self, p: int) -> str | None:
        """Give the name to write beside a point, if it has more than a number."""
        (name,) = self.called([p])
        return None if name.startswith(("row ", "point ", "drawn point ")) else name

    def values(self, p: int) -> dict[str, Any]:
        row, n = self.made.rows[p], self.source.numbers.shape[0]
        if self.metric == "precomputed":
            return {}
        return self.source.values(row) if row < n else dict(self.edits.drawn[row - n])

    def whole_table(self) -> Any:
        """Give every row of the source, erased or not, and then the points that were drawn."""
        import pandas as pd

        source, drawn = self.source, self.edits.drawn
        if source.table is None:
            values = source.numbers if source.columns else np.empty((source.numbers.shape[0], 0))
            index = None if source.names is None else pd.Index([*source.names], name="name")
            return with_rows(pd.DataFrame(values, index, [*source.columns]), drawn)
        if not hasattr(source.table, "cells"):
            return with_rows(source.table, drawn)
        some = source.cells[[*source.columns]][:1000].to_numpy().flat
        mark = "," if source.table.separator == ";" and "," in "".join(map(str, some)) else "."
        spelled = [{name: f"{x}".replace(".", mark) for name, x in each.items()} for each in drawn]
        cells, numbers = with_rows(source.cells, spelled), with_rows(source.numbers, drawn)
        return replace(source.table, cells=cells, numbers=numbers)

    def erasing(self, points: np.ndarray, before: Edits | None) -> Selection:
        rows, n = set(self.made.rows[points].tolist()), self.source.numbers.shape[0]
        drawn = tuple(point for k, point in enumerate(self.edits.drawn) if n + k not in rows)
        erased = self.edits.erased | {row for row in rows if row < n}
        return replace(self, edits=Edits(erased, drawn, before))

    def drawing(self, values: list[list[float]], before: Edits | None) -> Selection:
        drawn = *self.edits.drawn, *(dict(zip(self.used, point)) for point in values)
        return replace(self, edits=Edits(self.edits.erased, drawn, before))
