"""One clustering in the explorer, and all that follows from it: code, warnings, summary, file."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from ...core import english
from ...core.clustering import Clustering
from ...core.inputs import MetricLike
from ...core.problem import Problem
from ...fast import solve
from ...versions import adapter
from ..display import REFUSALS
from ..parameters import Settings
from .selection import Selection
from .spelling import fetching, variable_for

MOST_POINTS = {"queue": 10_000, "matrix": 6_000, "naive": 1_000}  # for about a second each


def metric_name(metric: MetricLike) -> str:
    return getattr(metric, "__name__", str(metric))


@dataclass(frozen=True, eq=False)
class Run:
    selection: Selection
    settings: Settings
    version: str = "fast"
    advice: str = ""  # why `suggest` chose these settings, if it did

    @cached_property
    def _outcome(self) -> tuple[Clustering | None, str]:
        if self.selection.trouble:
            return None, self.selection.trouble
        try:
            return self._cluster(), ""
        except REFUSALS as refusal:
            return None, str(refusal)

    @property
    def result(self) -> Clustering | None:
        return self._outcome[0]

    @property
    def trouble(self) -> str:
        return self._outcome[1]

    def _cluster(self) -> Clustering:
        data = Problem(self.selection.points, self.settings.eps, self.settings.min_samples)
        if not len(data):
            raise ValueError(
                "There are no points. Choose “draw”, then click or drag on the picture."
            )
        if self.version == "fast":
            return solve(data)
        if len(data) > (most := MOST_POINTS[self.version]):
            raise ValueError(
                f"Here the {self.version} version takes at most {most:,} points, and this is "
                f"{len(data):,}. Choose “fast”, which gives the same labels."
            )
        return getattr(adapter, f"dbscan_{self.version}")(data, data.eps, data.min_samples)

    def code(self, variables: Mapping[str, Any]) -> str:
        """Write a line that gives the result, as the notebook's variables and files now stand."""
        if self.result is None:
            return ""
        metric = self.selection.metric
        settings = f"eps={self.settings.eps!r}, min_samples={self.settings.min_samples}"
        if callable(metric):
            settings += f", metric={variable_for(metric, variables) or fetching(metric)}"
        elif metric != "euclidean":
            settings += f", metric={metric!r}"
        return f"dt.dbscan_{self.version}({self.selection.code(variables)}, {settings})"

    @cached_property
    def warnings(self) -> list[str]:
        from ...tuning.diagnosis import diagnose

        return [] if self.result is None else [*diagnose(self.result).findings.values()]

    def omissions(self) -> list[str]:
        """Say what of the source is not clustered."""
        selection, source, said = self.selection, self.selection.source, []
        erased = len(selection.edits.erased)
        lost = source.numbers.shape[0] + len(selection.edits.drawn) - len(selection.points) - erased
        if self.result is not None and lost:
            said.append(f"{english.counted(lost, 'incomplete row')} left out.")
        if erased:
            said.append(f"{english.counted(erased, 'row')} erased.")
        if texts := [
            name for name in getattr(source.cells, "columns", ()) if name not in source.columns
        ]:
            said.append(f"Not numbers, so not clustered: {english.listing(texts)}.")
        return said

    def _unlabelled(self) -> Clustering:
        """Give the result under the table's own column names, to be matched to it by position."""
        if self.result is None:
            raise ValueError(self.trouble)
        data = Problem(self.result.data, self.settings.eps, self.settings.min_samples)
        data.index, data.column_names = None, self.selection.used or None
        return Clustering(data, self.result.labels, self.result.is_core)

    @cached_property
    def summary(self) -> Any:
        """What `dt.summary` finds. Its rows are labelled by their positions in the source."""
        from ...plots.summary import summary

        table = self.selection.whole_table()
        if self.selection.is_opaque:
            table = getattr(table, "cells", table).iloc[:, :0]
        table = table if hasattr(table, "cells") else table.reset_index(drop=True)
        return summary(self._unlabelled(), table, rows=self.selection.made.rows)

    def save(self, name: str) -> Path:
        """Save every row. Those that were erased or incomplete are marked "left out"."""
        from ...data.saving import save_clusters

        result, path = self._unlabelled(), Path(name).expanduser()
        if not path.parent.is_dir():
            raise ValueError(f"There is no folder {str(path.parent)!r}. Make it, or leave it out.")
        table, rows = self.selection.whole_table(), self.selection.made.rows
        return save_clusters(result, path, table, rows=rows)

    def suggested(self) -> Run:
        from ...tuning.suggestion import suggest

        if self.selection.trouble:
            raise ValueError(self.selection.trouble)
        choice = suggest(self.selection.points)
        settings = self.selection.scale.settings(choice.eps, choice.min_samples)
        return replace(self, settings=settings, advice=str(choice))
