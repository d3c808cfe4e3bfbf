"""The explorer's state, as one value, and the next state after each thing that a user can do."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ...core.metrics import METRICS
from ...fast import warm_up
from ..display import REFUSALS
from ..parameters import Settings
from ..viewport import Window
from .run import Run
from .selection import Selection
from .sources import BuiltIn, Source

MOST_FOR_SUMMARY = 100_000  # rows of a table, beyond which the summary waits to be asked for


@dataclass(frozen=True)
class Saving:
    """What came of pressing Save."""

    run: Run
    name: str
    path: Path | None = None
    refusal: str = ""


def first_run(
    selection: Selection, eps: float | None, min_samples: int | None, usual: int | None = None
) -> Run:
    """Take what is not given from the data set's own settings, or failing that from the data."""
    if selection.metric == "euclidean":
        suits = selection.source.suits
        eps, min_samples = eps or suits[0], min_samples or suits[1]
    width = 2 if selection.is_opaque else len(selection.used)
    return Run(
        selection, _fitted(selection, eps, min_samples or usual or min(max(2 * width, 5), 20))
    )


def _fitted(selection: Selection, eps: float | None, min_samples: int) -> Settings:
    points = selection.points
    if len(points) > 2000 and points.formula:
        warm_up((points.coordinates.shape[1],))  # now, rather than in the first drag
    return selection.scale.settings(eps, min_samples)


def suits_a_summary(source: Source) -> bool:
    return source.table is not None and len(source.numbers) <= MOST_FOR_SUMMARY


@dataclass(frozen=True, eq=False)
class State:
    run: Run
    shelf: Mapping[str, Run] = field(default_factory=dict)  # other data, as it was left
    # What is looked at
    window: Window | None = None
    across: int = 0
    up: int = 1
    picked: int | None = None  # a point
    cluster: int | None = None  # chosen in the summary
    discs: bool = False
    k_means: int = 0
    has_summary: bool = False
    # What is being done
    mouse: str = "explain"
    is_in_stroke: bool = False  # the drag that is going on has changed something
    file_name: str = "clusters.csv"
    saving: Saving | None = None

    @property
    def selection(self) -> Selection:
        return self.run.selection

    def tuned(self, settings: Settings) -> State:
        return self.running(replace(self.run, settings=settings, advice=""))

    def running(self, run: Run) -> State:
        """Take another run, and drop whatever was only true of the last."""
        state = replace(self, run=run, cluster=None)
        return state if run.selection is self.selection else replace(state, picked=None)

    def opened(self, source: Source | str) -> State:
        """Go to other data. A title brings it back as it was left; a source starts afresh."""
        if isinstance(source, str) and source in self.shelf:
            run = self.shelf[source]
        else:
            source, old = BuiltIn(source) if isinstance(source, str) else source, self.selection
            metric = old.metric if old.metric in METRICS else "euclidean"
            selection = Selection.of(source, metric, old.complete_only)
            run = first_run(selection, None, None, self.run.settings.min_samples)
        return replace(
            self.running(replace(run, version=self.run.version))._unframed(),
            shelf={**self.shelf, self.selection.source.title: self.run},
            has_summary=self.has_summary or suits_a_summary(run.selection.source),
        )

    def selecting(self, **choices: Any) -> State:
        """Choose other columns or another way to measure. eps is kept if it means the same."""
        old, settings = self.selection, self.run.settings
        new = replace(old, **choices)
        units = [
            (each.metric, each.is_standardised, each.is_map or each.used) for each in (old, new)
        ]
        eps = settings.eps if settings.is_chosen and units[0] == units[1] else None
        run = Run(new, _fitted(new, eps, settings.min_samples), self.run.version)
        return self.running(run)._unframed()

    def _unframed(self) -> State:
        return replace(self, window=None, across=0, up=1, is_in_stroke=False)

    def edited(self, new: Selection, window: Window) -> State:
        """Take edited points, and keep each place in the table's units where it is on the page."""
        if new.is_standardised and len(new.used) <= 2:
            (zero, unit), (new_zero, new_unit) = self.selection.units, new.units
            shift, factor = ([*(zero - new_zero) / new_unit, 0], [*unit / new_unit, 1])
            window = window.rescaled(shift[:2], factor[:2])
        return replace(self.running(replace(self.run, selection=new, advice="")), window=window)

    def undone(self, window: Window) -> State:
        if (before := self.selection.edits.before) is None:
            raise ValueError("There is nothing to undo.")
        state = self.edited(replace(self.selection, edits=before), window)
        return replace(state, is_in_stroke=False)

    def saved(self) -> State:
        """Write the file, unless this very result is in it already."""
        saving, last = Saving(self.run, self.file_name.strip()), self.saving
        if last and last.path and last.path.exists() and replace(last, path=None) == saving:
            return self
        try:
            return replace(self, saving=replace(saving, path=self.run.save(saving.name)))
        except REFUSALS as error:
            refusal = f"{error.strerror}." if isinstance(error, OSError) else str(error)
            return replace(self, saving=replace(saving, refusal=refusal))
