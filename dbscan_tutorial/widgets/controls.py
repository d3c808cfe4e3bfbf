"""The explorer's controls and their layout. They know nothing of what they control."""

from __future__ import annotations

from typing import Any

import ipywidgets

from ..core.inputs import MetricLike
from ..core.metrics import METRICS
from ..data import datasets
from .display import FIT, row

BLANK = "empty canvas"
VERSIONS = ["fast", "queue", "matrix", "naive"]


def _choice(label: str, options: list[Any], width: int) -> ipywidgets.Dropdown:
    layout = {"width": f"{width}px"}
    return ipywidgets.Dropdown(description=label, options=options, style=FIT, layout=layout)


def _tick(label: str) -> ipywidgets.Checkbox:
    return ipywidgets.Checkbox(description=label, indent=False, layout={"width": "auto"})


def metric_name(metric: MetricLike) -> str:
    return getattr(metric, "__name__", str(metric))


class Controls:
    def __init__(self, metric: MetricLike, k_means: int, complete_only: bool) -> None:
        if k_means not in (0, *range(2, 11)):
            raise ValueError(f"k_means is a number of clusters from 2 to 10, not {k_means!r}.")
        self.data = _choice("data", [*datasets.ALL, BLANK], 190)
        self.metric = _choice(
            "metric", [(metric_name(m), m) for m in dict.fromkeys([*METRICS, metric])], 165
        )
        self.version = _choice("version", VERSIONS, 135)
        self.discs = _tick("ε-discs")
        self.k_means = _choice(
            "k-means", [("off", 0), *((f"k = {k}", k) for k in range(2, 11))], 140
        )
        self.mouse = ipywidgets.ToggleButtons(
            options=["explain", "draw", "erase"],
            tooltips=[
                "Click a point to ask why",
                "Click or drag to add",
                "Click or drag to remove",
            ],
            style={**FIT, "button_width": "72px"},
        )
        self.across, self.up = _choice("across", [], 190), _choice("up", [], 170)
        self.axes = row(self.across, self.up)

        self.upload = ipywidgets.FileUpload(accept=".csv,.tsv,.txt,.dat,.xlsx")
        self.columns = ipywidgets.SelectMultiple(
            description="columns", tooltip="Ctrl-click or ⌘-click to choose several", style=FIT
        )
        self.standardise = _tick("standardise")
        self.complete_only = _tick("leave out incomplete rows")
        self.file_name = ipywidgets.Text("clusters.csv", description="save as", style=FIT)
        self.metric.value, self.k_means.value = metric, k_means
        self.complete_only.value = bool(complete_only)
        self.file_name.layout.width = "230px"

    def top(self) -> ipywidgets.Widget:
        return row(self.data, self.metric, self.version, self.k_means, self.discs)

    def own_data(self, save: ipywidgets.Button, is_open: bool) -> ipywidgets.Widget:
        options = ipywidgets.VBox([self.upload, self.standardise, self.complete_only])
        panel = row(
            options, self.columns, ipywidgets.VBox([self.file_name, save]), align="flex-start"
        )
        title = "Your own data: upload, choose columns, save"
        return ipywidgets.Accordion([panel], titles=[title], selected_index=0 if is_open else None)
