"""Explore the parameters, on the course's data sets, points that you draw, or your own table."""

from __future__ import annotations

import io
from importlib import import_module
from math import floor, log10
from typing import Any

import ipywidgets
import numpy as np

from ..core import english, inputs, places
from ..core.clustering import Clustering
from ..core.english import counted
from ..core.inputs import MetricLike
from ..core.problem import Points, Problem
from ..data import datasets
from ..data.saving import save_clusters
from ..explanation import explain
from ..fast import solve, warm_up
from ..plots.scene import Scene
from ..tuning.diagnosis import diagnose
from ..tuning.suggestion import suggest
from .canvas import Canvas, fill_axes
from .chart import Chart
from .controls import BLANK, Controls, metric_name
from .display import LiveView, row, text
from .parameters import Parameters
from .workspace import Selection, Sheet, select

MOST_POINTS = {"naive": 1_000, "matrix": 6_000, "queue": 10_000}  # for about a second each


def explore(
    X: Any = None,
    eps: float | None = None,
    min_samples: int | None = None,
    metric: MetricLike = "euclidean",
    *,
    names: str | list[str] | None = None,
    k_means: int = 0,
    complete_only: bool = False,
    controls: list[str] | None = None,
) -> Explorer:
    """Show a widget for exploring eps and min_samples.

    X is an array, a DataFrame, a table from `read_table`, or the name of one of `datasets`
    (by default, "moons"). Parameters that are left out are chosen from the data. ``k_means`` starts
    with that many k-means clusters on show, and ``complete_only`` with incomplete rows left out.

    Examples
    --------
    >>> explorer = explore("moons", eps=0.3)
    >>> explorer.result.n_clusters, explorer.code
    (1, 'dt.dbscan_fast(dt.datasets.moons().X, eps=0.3, min_samples=5)')
    """
    inputs.check_metric(metric)
    inputs.check_size(getattr(X, "numbers", X), 1_000_000, "explore")
    if X is None or isinstance(X, str):
        if (X := X or "moons") not in [*datasets.ALL, BLANK]:
            raise ValueError(f"Choose a data set from {[*datasets.ALL, BLANK]}, or use read_table.")
    else:
        X = Sheet.of(X, letters=names)
    eps = None if eps is None else inputs.check_eps(eps)
    min_samples = None if min_samples is None else inputs.check_min_samples(min_samples)
    explorer = Explorer(X, eps, min_samples, Controls(metric, k_means, complete_only))
    for name in ("data", "metric", "version", "k_means", "discs", "mouse"):
        if controls is not None and name not in controls:
            getattr(explorer.controls, name).layout.display = "none"
    return explorer


class Explorer(LiveView):
    """The widget of `explore`.

    Attributes
    ----------
    widget : the ipywidgets tree
    X : array or DataFrame
        The points now being clustered.
    eps, min_samples, metric
    result : Clustering or None
        None while the choices cannot work.
    code : str
        A line of Python that gives the same result.
    """

    summary = "explore eps and min_samples"

    def __init__(
        self, start: Sheet | str, eps: float | None, min_samples: int | None, controls: Controls
    ) -> None:
        self.chart, self.controls = Chart(), controls
        super().__init__(self.chart.canvas)
        self.parameters = Parameters(self, self._show)
        self.result: Clustering | None = None
        self._sheets: dict[str, Sheet] = {}  # by title, edits included
        self._selection: Selection | None = None
        self._undo: list[Sheet] = []
        self._picked: int | None = None
        self.counts, self.notes, self.line = (ipywidgets.HTML() for _ in range(3))
        c, is_table = self.controls, isinstance(start, Sheet) and start.has_names
        self.arrange(
            self.parameters.widget,
            c.top(),
            self.counts,
            self.message,
            self.chart.canvas.image,
            row(
                ipywidgets.Label("mouse"),
                c.mouse,
                self.button("Undo", "Take back the last drawing or erasing", self._take_back),
                self.button("Suggest", "Choose eps and min_samples for me", self._suggest),
                c.axes,
            ),
            self.notes,
            self.line,
            c.own_data(
                self.button("Save", "Save the rows and their clusters", self._save), is_table
            ),
        )
        self.watch(lambda: self._open(c.data.value), c.data)
        self.watch(self._choose_points, c.metric, c.columns, c.standardise, c.complete_only)
        self.watch(self._show, c.version, c.discs, c.k_means, c.across, c.up)
        self.watch(self._upload, c.upload)
        c.mouse.observe(
            lambda change: self.chart.canvas.follow_drags(change.new != "explain"), "value"
        )
        self.chart.canvas.on_mouse(lambda *event: self.handler(lambda: self._mouse(*event))())
        with self.updating():
            self._open(start, eps, min_samples)

    @property
    def X(self) -> Any:
        return self._selection.X.copy() if self._selection else None

    @property
    def eps(self) -> float:
        return self.parameters.eps

    @property
    def min_samples(self) -> int:
        return self.parameters.min_samples

    @property
    def metric(self) -> MetricLike:
        return self.controls.metric.value

    @property
    def code(self) -> str:
        if not self._selection:
            return ""
        metric = metric_name(self.metric) if callable(self.metric) else repr(self.metric)
        settings = f"eps={self.eps!r}, min_samples={self.min_samples}"
        settings += f", metric={metric}" * (self.metric != "euclidean")
        return f"dt.dbscan_{self.controls.version.value}({self._selection.code}, {settings})"

    @property
    def first_frame(self) -> int:  # type: ignore[override]
        return self.parameters.place

    def frames(self) -> list[tuple[str, bytes]]:
        frames = []
        for eps in self.parameters.series():
            canvas, result = (
                Canvas(400, 320, 1.5),
                solve(Problem(self._data, eps, self.min_samples)),
            )
            (ax,) = canvas.fresh_axes((0.14, 0.13, 0.85, 0.86))
            Scene(self._data, ax, names=self._names).clusters(result)
            fill_axes(ax)
            caption = f"eps = {eps:g}, min_samples = {self.min_samples}. {result}."
            frames.append((caption, canvas.still()))
        return frames

    def picture(self) -> bytes:
        settings = f"eps = {self.eps:g}, min_samples = {self.min_samples}"
        return self.chart.canvas.captioned(f"{settings}. {self.result or 'No result yet'}.")

    def _open(self, what: Sheet | str, eps: float | None = None, least: int | None = None) -> None:
        """Switch to another data set. Drawings on the one that is left are kept."""
        c, title = self.controls, what if isinstance(what, str) else what.title
        if isinstance(what, Sheet):
            self._sheets[title] = what
        elif title not in self._sheets:
            self._sheets[title] = (
                Sheet.of([], BLANK, "[]") if title == BLANK else Sheet.built_in(title)
            )
        if title not in c.data.options:
            c.data.options = [*c.data.options, title]
        c.data.value, self._undo = title, []
        names = tuple(self._sheet.table.numbers.columns)
        c.columns.options, c.standardise.value = names, False
        c.columns.value = names
        if title in datasets.ALL and self.metric == "euclidean":
            suited = datasets.ALL[title]()
            eps, least = eps or suited.eps, least or suited.min_samples
        self._choose_points(eps, least)

    @property
    def _sheet(self) -> Sheet:
        return self._sheets[self.controls.data.value]

    def _load(self, keep_frame: bool) -> None:
        """Turn the sheet into checked points. If that fails, nothing stale stays on show."""
        c, self._picked = self.controls, None
        try:
            columns = [name for name in c.columns.options if name in c.columns.value]
            self._selection = select(
                self._sheet, columns, c.complete_only.value, c.standardise.value
            )
            inputs.check_size(self._selection.X, 1_000_000, "explore")
            self._data = Points(self._selection.X, self.metric)
        except (ValueError, TypeError) as error:
            self._selection, self._trouble = None, error
            self._data = Points(np.empty((0, 2)))
        letters = self._sheet.letters
        self._names = letters if letters is not None and len(letters) == len(self._data) else None
        self.chart.load(self._data, self._names, keep_frame)

    def _choose_points(self, eps: float | None = None, min_samples: int | None = None) -> None:
        """Take up new points, and fit the sliders to their scale."""
        self._load(keep_frame=False)
        c, data = self.controls, self._data
        width = data.X.shape[1] if not data.is_matrix else 2
        labels = data.column_names or [f"column {place}" for place in range(width)]
        c.across.options = c.up.options = list(zip(labels, range(width)))
        c.across.value, c.up.value = 0, min(1, width - 1)
        c.axes.layout.display = None if width > 2 else "none"
        if len(data) > 2000 and data.formula:
            warm_up((data.coordinates.shape[1],))  # now, rather than in the first drag

        min_samples = min_samples or (
            self.min_samples if self.result else min(max(2 * width, 5), 20)
        )
        reach = self.chart.reach(max(min_samples, 2))
        reach = reach[(reach > 0) & (reach < np.inf)]
        middle, high = np.quantile(reach, [0.5, 0.9]) if len(reach) else (0.6, 0.6)
        eps = eps or float(f"{high:.2g}")
        self.parameters.set(
            eps, min_samples, float(f"{max(2.5 * eps, 2 * high, 5 * middle):.2g}"), 30
        )
        self._show()

    def _show(self) -> None:
        c, note, self.result = self.controls, None, None
        try:
            self.result = self._cluster()
            if self._picked is not None:
                note = explain(self.result, self._picked, names=self._names)
        finally:
            self.chart.draw(
                self.result,
                top=self.parameters.slider.max,
                columns=(c.across.value, c.up.value) if len(c.up.options) > 2 else None,
                discs=c.discs.value,
                k_means=c.k_means.value,
                note=note,
            )
            self._describe(note)

    def _describe(self, note: object) -> None:
        counts, notes = "No result", [note] if note else []
        if self.result is not None:
            left_out = len(self._sheet.table.numbers) - len(self._data)
            counts = f"{self.result}" + f"; {counted(left_out, 'incomplete row')} left out" * bool(
                left_out
            )
            notes += diagnose(self.result).findings.values()
            if self.controls.discs.value and self.chart.scene.view.outline(0, self.eps) is None:
                notes.append(
                    "No ε-discs: this flat picture cannot show these neighbourhoods truly."
                )
        if unused := [
            name for name in self._sheet.table.cells if name not in self.controls.columns.options
        ]:
            notes.append(f"Not numbers, so not clustered: {english.listing(unused)}.")
        code = self.code if self.result is not None else ""
        code += "  # with explorer = dt.explore(...)" * ("(explorer.X" in code)
        code += "  # with the file beside this notebook" * ("dt.read_points(" in code)
        self.counts.value = f"<b>{text(counts)}</b>"
        self.notes.value, self.line.value = "".join(map(text, notes)), text(code, "dt-code")

    def _cluster(self) -> Clustering:
        version, data = self.controls.version.value, Problem(self._data, self.eps, self.min_samples)
        if not self._selection:
            raise self._trouble
        if not len(data):
            raise ValueError(
                "There are no points. Choose “draw”, then click or drag on the picture."
            )
        if version == "fast":
            return solve(data)
        if len(data) > MOST_POINTS[version]:
            raise ValueError(
                f"Here the {version} version takes at most {MOST_POINTS[version]:,} points, and "
                f"this is {len(data):,}. Choose “fast”, which gives the same labels."
            )
        function = getattr(import_module("..versions.adapter", __package__), f"dbscan_{version}")
        return function(self._selection.X, self.eps, self.min_samples, self.metric)

    def _mouse(self, pixel: np.ndarray, is_drag: bool) -> None:
        mode, ax = self.controls.mouse.value, self.chart.scene.ax
        if not self._selection:
            raise self._trouble
        if not is_drag:
            self._stroke_start = self._sheet
        near = self.chart.near(pixel, {"explain": 20, "erase": 12, "draw": 8}[mode])
        if mode == "explain" or not ax.bbox.contains(*pixel):
            self._picked = int(near[0]) if len(near) else None
        elif self.metric == "precomputed":
            raise ValueError("Points that are known only by their distances cannot be edited.")
        elif mode == "erase" and len(near):
            self._edit(self._sheet.without(self._selection.rows[near]))
        elif mode == "draw" and not (is_drag and len(near)):
            self._edit(self._sheet.with_point(self._values_at(pixel)))
        self._show()

    def _values_at(self, pixel: np.ndarray) -> dict[str, float]:
        """Give the table's values for a point under the mouse, to about a pixel's precision."""
        assert self._selection
        columns = list(self._selection.raw.columns)
        if len(columns) > 2:
            raise ValueError("A click gives only two values. To draw, choose just two columns.")
        corners = self.chart.scene.ax.transData.inverted().transform([pixel, pixel + 1])
        if self.metric == "great_circle":  # the map has longitude across
            at = places.find_latitude_longitude(columns) or (0, 1)
            corners = corners[:, ::-1][:, at]
        values = {}
        for place, name in enumerate(columns):
            value, beside = (self._selection.original_value(place, x) for x in corners[:, place])
            values[name] = round(value, -floor(log10(abs(beside - value) or 1)))
        return values

    def _edit(self, sheet: Sheet) -> None:
        if self._sheet is self._stroke_start:  # a whole drag is undone at once
            self._undo = [*self._undo[-99:], self._sheet]
        self._sheets[sheet.title] = sheet
        self._load(keep_frame=True)

    def _take_back(self) -> None:
        if not self._undo:
            raise ValueError("There is nothing to undo.")
        self._sheets[self._sheet.title] = self._undo.pop()
        self._load(keep_frame=True)
        self._show()

    def _suggest(self) -> None:
        if not self._selection:
            raise self._trouble
        self.notes.value = text("Trying many settings…")
        try:
            choice = suggest(self._selection.X, self.metric)
            self.parameters.set(float(f"{choice.eps:.4g}"), choice.min_samples)
        finally:
            self._show()
        self.notes.value = text(choice) + self.notes.value

    def _upload(self) -> None:
        for upload in self.controls.upload.value:
            file = io.BytesIO(upload["content"])
            file.name = upload["name"]
            self._open(Sheet.uploaded(file))

    def _save(self) -> None:
        if self.result is None or not self._selection:
            raise ValueError("There is no result to save yet.")
        name, rows = self.controls.file_name.value.strip(), self._selection.rows
        path = save_clusters(self.result, name, self._sheet.table, rows=rows)
        tip = " It has semicolons: to view it in JupyterLab, set Delimiter to “;”." * (
            self._sheet.table.separator == ";" and path.suffix.lower() == ".csv"
        )
        self.notes.value = text(f"Saved as {path}.{tip}") + self.notes.value
