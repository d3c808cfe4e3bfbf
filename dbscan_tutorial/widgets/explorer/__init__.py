"""Explore the parameters, on the course's data sets, points that you draw, or your own table."""

from __future__ import annotations

import sys
from collections.abc import Collection
from dataclasses import replace
from typing import Any

import ipywidgets
from IPython import get_ipython

from ...core import english, inputs
from ...core.clustering import Clustering
from ...core.inputs import MetricLike
from ...data import datasets
from ..canvas import FRAME_DENSITY, FRAME_WIDTH, Canvas, captioned, joined, png
from ..display import LiveView, column, reveal, row, text
from ..parameters import Parameters
from ..viewport import zoom_buttons
from .chart import HEIGHT, LOW, Chart, explanation, unit
from .controls import PARTS, Controls
from .files import Files
from .findings import Findings, about_choice
from .selection import MOST_POINTS, Selection
from .sources import BLANK, BuiltIn, Given, Source
from .state import State, first_run, suits_a_summary


def explore(
    X: Any = None,
    eps: float | None = None,
    min_samples: int | None = None,
    metric: MetricLike = "euclidean",
    *,
    names: Any = None,
    k_means: int = 0,
    complete_only: bool = False,
    controls: Collection[str] | None = None,
) -> Explorer:
    """Show a widget for exploring eps and min_samples.

    Parameters
    ----------
    X : array, DataFrame, table from `read_table`, or the name of one of `datasets`
        By default, "moons".
    eps, min_samples : optional
        If left out, they are chosen from the data.
    metric : str or function
    names : sequence of str, optional
        What to call the rows. By default, a table's own ids.
    k_means : int
        Start with this many k-means clusters on show.
    complete_only : bool
        Start with incomplete rows left out.
    controls : list of str, optional
        Show only these of "eps", "min_samples", "data", "metric", "version", "k_means", "discs",
        "mouse", "suggest", "axes", "columns", "file", "curve", "summary", "code" and "warnings".

    Examples
    --------
    >>> explorer = explore("moons", eps=0.3)
    >>> explorer.result.n_clusters, explorer.code
    (1, 'dt.dbscan_fast(dt.datasets.moons().X, eps=0.3, min_samples=5)')
    """
    inputs.check_metric(metric)
    inputs.check_size(getattr(X, "numbers", X), MOST_POINTS, "explore")
    eps = None if eps is None else inputs.check_eps(eps)
    min_samples = None if min_samples is None else inputs.check_min_samples(min_samples)
    if k_means not in (0, *range(2, 11)):
        raise ValueError(f"k_means is a number of clusters from 2 to 10, not {k_means!r}.")
    parts = PARTS if controls is None else [controls] if isinstance(controls, str) else controls
    if unknown := [repr(name) for name in parts if name not in PARTS]:
        raise ValueError(f"There is no control {english.listing(unknown)}. Choose from {[*PARTS]}.")

    if X is None or isinstance(X, str):
        if (X := X or "moons") not in [*datasets.ALL, BLANK]:
            raise ValueError(f"Choose a data set from {[*datasets.ALL, BLANK]}, or use read_table.")
        source: Source = BuiltIn(X)
    else:
        source = Given(X, names)
    run = first_run(Selection.of(source, metric, bool(complete_only)), eps, min_samples)
    has_summary = suits_a_summary(source) if controls is None else "summary" in parts
    variables = sys._getframe(1).f_globals  # the caller's, which the line of code may name
    return Explorer(State(run, k_means=k_means, has_summary=has_summary), parts, variables)


class Explorer(LiveView):
    """The widget of `explore`.

    Attributes
    ----------
    widget : the ipywidgets tree
    X : array or DataFrame
        The points now being clustered.
    eps : float
    min_samples : int
    metric : str or function
    result : Clustering or None
        None while the choices cannot work.
    code : str
        A line of Python that gives the same result.
    """

    summary = "explore eps and min_samples"
    state: State

    def __init__(self, state: State, parts: Collection[str], variables: dict[str, Any]) -> None:
        self.state, self.parts, self._variables = state, parts, variables
        self.chart = chart = Chart(420 if state.k_means else 540 if "curve" in parts else 660, 290)
        super().__init__(chart.main, chart.curve, chart.rival)
        self.parameters = Parameters(
            self, lambda: self.state.selection.scale, lambda settings: self.state.tuned(settings)
        )
        self.controls = Controls(self, parts, self.metric)
        self.files, self.findings = Files(self, chart.main.pointer), Findings()
        self.counts, self.answer, self.notes, self.line = (ipywidgets.HTML() for _ in range(4))
        self._described: object = None
        chart.main.pointer.listen(self.action(lambda gesture: chart.after(gesture, self.state)))
        self.findings.pointer.listen(self.action(lambda gesture: self._choose(gesture.choice)))
        self._lay_out()
        with self.updating():
            self.show()
        self._show_findings()
        if shell := get_ipython():  # any cell may change what a variable in the code stands for
            shell.events.register("post_run_cell", self._show_code)

    def _lay_out(self) -> None:
        chart, controls, files, parts = self.chart, self.controls, self.files, self.parts
        suggest = self.button("Suggest", "Choose eps and min_samples for me", self._suggest)
        undo = self.button(
            "Undo", "Take back the last stroke", lambda: self.state.undone(chart.main.window)
        )
        self.parameters.widget.children += (suggest,)
        # Nothing above the picture changes its height, or the picture would move under the mouse.
        self.left = column(
            "3 1 400px",
            chart.main.widget,
            row(controls.mouse, undo, zoom_buttons(self, chart.main)),
            self.message,
            self.answer,
        )
        self.right = column("", chart.rival.widget, chart.curve.widget, self.findings.widget)
        jobs = ["upload"] * ("file" in parts) + ["choose columns"] * ("columns" in parts)
        self.own_data = ipywidgets.Accordion(
            [ipywidgets.VBox([files.top, controls.choosing, files.bottom])],
            titles=[f"Your own data: {', '.join(jobs + ['save'] * ('file' in parts))}"],
            selected_index=None if self.state.selection.source.table is None else 0,
        )
        for name, *widgets in [
            ("eps", self.parameters.for_eps),
            ("min_samples", self.parameters.for_count),
            ("suggest", suggest),
            ("mouse", undo),
            ("code", self.line),
            ("columns", controls.choosing),
            ("file", files.top, files.bottom),
        ]:
            for widget in widgets:
                reveal(widget, name in parts)
        reveal(self.own_data, jobs)
        self.arrange(
            self.parameters.widget,
            controls.top,
            self.counts.add_class("dt-one-line"),
            row(self.left, self.right, align="flex-start"),
            self.notes,
            self.line,
            self.own_data,
        )

    @property
    def X(self) -> Any:
        X = self.state.selection.made.X
        return None if X is None else X.copy()

    @property
    def eps(self) -> float:
        return self.state.run.settings.eps

    @property
    def min_samples(self) -> int:
        return self.state.run.settings.min_samples

    @property
    def metric(self) -> MetricLike:
        return self.state.selection.metric

    @property
    def result(self) -> Clustering | None:
        return self.state.run.result

    @property
    def code(self) -> str:
        return self.state.run.code(self._variables)

    def _suggest(self) -> State:
        self.message.value = text("Trying many settings…")
        return self.state.running(self.state.run.suggested())

    def _choose(self, choice: str) -> State:
        if self.findings.shown is not self.state.run:  # the list is about to be replaced
            return self.state
        return self.chart.chosen(choice, self.state)

    @property
    def _has_summary(self) -> bool:
        return self.state.has_summary and "summary" in self.parts

    def show(self) -> None:
        """Send the pictures first, since they are what the eye is waiting for."""
        state, run, chart = self.state, self.state.run, self.chart
        has_curve = chart.curve in self._canvases(chart)
        is_below = chart.curve.width >= chart.main.width
        chart.curve.resize(
            chart.curve.width, LOW if self._has_summary or is_below else HEIGHT, chart.curve.density
        )
        is_new = (run, state.picked, state.cluster) != self._described
        if is_new:
            self._described, self._note = (run, state.picked, state.cluster), explanation(state)
        chart.draw(state, self._note)
        self._draw_beside(chart, state)

        self.right.layout.flex = "3 1 400px" if state.k_means else "2 1 230px"
        for widget, is_shown in [
            (chart.rival.widget, state.k_means),
            (chart.curve.widget, has_curve),
            (self.findings.widget, self._has_summary),
            (self.right, state.k_means or has_curve or self._has_summary),
        ]:
            reveal(widget, is_shown)
        chart.main.pointer.draws = state.mouse != "explain"
        self.counts.value = text(run.result or "No result")
        self.parameters.show(run.settings, unit(state.selection))
        self.controls.show(state)
        self.files.show(state)
        if is_new:
            self.answer.value = text(about_choice(state, self._note))
            self._show_code()
        if self.findings.shown is not run and self._has_summary:
            self.findings.widget.add_class("dt-stale")
        self.at_rest(self._show_findings)
        if run.trouble:
            raise ValueError(run.trouble)

    def _draw_beside(self, chart: Chart, state: State) -> None:
        if state.k_means:
            chart.draw_rival(state)
        elif "curve" in self.parts:
            chart.draw_curve(state)

    def _canvases(self, chart: Chart) -> list[Canvas]:
        beside = [chart.rival] if self.state.k_means else [chart.curve] * ("curve" in self.parts)
        return [chart.main, *beside]

    def _show_code(self, *_: Any) -> None:
        self.line.value = text(self.code, "dt-code")

    def _show_findings(self) -> None:
        state, run, scene = self.state, self.state.run, self.chart.main.scene
        notes = [run.advice, *(run.warnings if "warnings" in self.parts else ())]
        if run.result and state.discs and scene.view.outline(0, self.eps) is None:
            notes.append("No ε-discs: this flat picture cannot show these neighbourhoods truly.")
        self.notes.value = "".join(map(text, [*notes, " ".join(run.omissions())]))
        if self._has_summary and self.findings.shown is not run:
            self.findings.show(run, scene)
        self.findings.widget.remove_class("dt-stale")

    def close(self) -> None:
        shell = get_ipython()
        if shell and self._show_code in shell.events.callbacks["post_run_cell"]:
            shell.events.unregister("post_run_cell", self._show_code)
        super().close()

    def picture(self) -> bytes:
        return captioned(self._canvases(self.chart), _caption(self.state))

    def _series(self) -> list[float]:
        return self.state.run.settings.series(
            12 if len(self.state.selection.points) < 20_000 else 5
        )

    @property
    def first_frame(self) -> int:
        """The place in `frames` of the one that shows what the widget now shows."""
        return self._series().index(self.eps)

    def frames(self) -> list[tuple[str, bytes]]:
        """Give a caption and a PNG for each of a range of eps, for a page with no kernel."""
        chart, frames = Chart(FRAME_WIDTH, FRAME_WIDTH, 290, FRAME_DENSITY), []
        chart.curve.resize(FRAME_WIDTH, LOW, FRAME_DENSITY)
        for eps in self._series():
            state = self.state.tuned(replace(self.state.run.settings, eps=eps))
            chart.draw(state, None)
            self._draw_beside(chart, state)
            pixels = joined([canvas.pixels for canvas in self._canvases(chart)], axis=0)
            frames.append((_caption(state), png(pixels)))
        return frames


def _caption(state: State) -> str:
    return f"{state.run.settings}\n{state.run.result or state.run.trouble}"
