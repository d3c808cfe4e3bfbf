"""The explorer's controls: the state that each one leads to, and how it shows the present one."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from functools import partial
from typing import Any

import ipywidgets

from ...core.inputs import MetricLike
from ...core.metrics import METRICS
from ...data import datasets
from ..display import FIT, LiveView, choice, offer, reveal, row
from .run import MOST_POINTS, metric_name
from .sources import BLANK
from .state import State

# What a lesson can ask for with ``controls=``.
PARTS = (
    *("eps", "min_samples", "data", "metric", "version", "k_means", "discs", "mouse", "suggest"),
    *("axes", "columns", "file", "curve", "summary", "code", "warnings"),
)


def _tick(label: str) -> ipywidgets.Checkbox:
    return ipywidgets.Checkbox(description=label, indent=False, layout={"width": "auto"})


class Controls:
    def __init__(self, view: LiveView, parts: Collection[str], metric: MetricLike) -> None:
        self.parts = parts
        self.data = choice("data", 175)
        self.metric = choice(
            "metric", 160, {each: metric_name(each) for each in [*METRICS, metric]}
        )
        self.version = choice("version", 130, {name: name for name in ["fast", *MOST_POINTS]})
        self.k_means = choice("k-means", 135, {0: "off", **{k: f"k = {k}" for k in range(2, 11)}})
        self.discs, self.has_summary = _tick("ε-discs"), _tick("summary")
        self.across, self.up = choice("across", 190), choice("up", 170)
        self.latitude, self.longitude = choice("latitude", 190), choice("longitude", 190)
        self.mouse = ipywidgets.ToggleButtons(
            options=["explain", "draw", "erase"],
            tooltips=[
                "Click a point to ask why, or drag to move the view",
                "Click or drag to add",
                "Click or drag to remove",
            ],
            style={**FIT, "button_width": "auto"},
        )
        self.columns = ipywidgets.SelectMultiple(
            description="columns", tooltip="Ctrl-click or ⌘-click to choose several", style=FIT
        )
        self.standardised = _tick("standardise")
        self.complete_only = _tick("leave out incomplete rows")

        def selecting(name: str, value: Any) -> State:
            return view.state.selecting(**{name: value})

        def looking(name: str, value: Any) -> State:
            return replace(view.state, **{name: value})

        def turning(name: str, value: Any) -> State:
            return replace(looking(name, value), window=None)

        for change, names in [
            (selecting, "metric columns latitude longitude standardised complete_only"),
            (looking, "k_means discs has_summary mouse"),
            (turning, "across up"),
        ]:
            for name in names.split():
                view.watch(getattr(self, name), partial(change, name))
        view.watch(self.data, lambda title: view.state.opened(title))
        view.watch(
            self.version, lambda new: view.state.running(replace(view.state.run, version=new))
        )

        for name in "data", "metric", "version", "k_means", "discs", "mouse":
            reveal(getattr(self, name), name in parts)
        reveal(self.has_summary, "summary" in parts)
        self.top = row(
            *(self.data, self.metric, self.version, self.k_means, self.discs, self.has_summary),
            *(self.latitude, self.longitude, self.across, self.up),
        )
        ticks = ipywidgets.VBox([self.standardised, self.complete_only])
        self.choosing = row(self.columns, ticks, align="flex-start")

    def show(self, state: State) -> None:
        selection, source = state.selection, state.selection.source
        titles = [*datasets.ALL, BLANK, *state.shelf, source.title]
        offer(self.data, dict(zip(titles, titles)), source.title)
        self.metric.value, self.version.value = selection.metric, state.run.version
        for name in "k_means", "discs", "has_summary", "mouse":
            getattr(self, name).value = getattr(state, name)

        has_columns = not selection.is_opaque
        names = source.columns * has_columns
        if self.columns.options != names:
            self.columns.value = ()  # or the page would look for the old choice in the new list
            self.columns.options = names
        self.columns.value = selection.columns * has_columns
        self.standardised.value = selection.is_standardised
        self.complete_only.value = selection.complete_only
        for control in self.columns, self.standardised:
            reveal(control, has_columns and not selection.is_map)

        is_asked = "columns" in self.parts or "metric" in self.parts or selection.trouble
        for control, chosen in (
            (self.latitude, selection.latitude),
            (self.longitude, selection.longitude),
        ):
            offer(control, {None: "choose…", **dict(zip(names, names))}, chosen)
            reveal(control, selection.is_map and is_asked)
        is_wide = has_columns and len(selection.used) > 2
        for control, at in (self.across, state.across), (self.up, state.up):
            offer(control, dict(enumerate(selection.used if is_wide else ["", ""])), at)
            reveal(control, is_wide and "axes" in self.parts)
