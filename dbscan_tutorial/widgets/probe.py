"""Touch the definitions: pick one point or two, or move one, and see how they apply."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import ipywidgets
import numpy as np

from ..core.clustering import Clustering
from ..core.english import listing
from ..core.inputs import MetricLike, check_size
from ..core.problem import Points, Problem
from ..data.datasets import letters
from ..explanation import Explanation, explain
from ..fast import solve
from ..plots.results import annotate, disc_margin
from ..plots.style import PALETTE
from .canvas import FRAME_DENSITY, FRAME_WIDTH, LABELLED, captioned, png
from .display import FIT, LiveView, reveal, row, text
from .parameters import Parameters, Scale, Settings, unit_of_eps
from .pointer import Gesture
from .viewport import KEY, Viewport, Window, rounded, zoom_buttons

REACH = 20  # pixels from a point within which the pointer means that point


def probe(
    X: Any = None,
    eps: float | None = None,
    min_samples: int | None = None,
    metric: MetricLike = "euclidean",
    *,
    names: Sequence[str] | None = None,
    pick: Sequence[int | str] = (0,),
    pairs: bool = True,
) -> Probe:
    """Show a widget for the definitions, by default on the lettered points.

    Click a point for its disc, count and kind, and a second for reachability and connection. Drag
    a point to move it. ``pick`` gives the points chosen at the start. With ``pairs=False``, a
    click picks one only.

    Examples
    --------
    >>> probe(pick="BG").explanation.headline
    'B and G are density-connected'
    """
    if X is None:
        data = letters()
        X, names = data.X, data.names
        eps = data.eps if eps is None else eps
        min_samples = data.min_samples if min_samples is None else min_samples
    check_size(X, 5_100, "probe")
    checked = Problem(X, eps, min_samples, metric)  # type: ignore[arg-type]
    return Probe(checked, checked.line_up(names), pick if len(checked) else (), pairs)


@dataclass(frozen=True, eq=False)
class State:
    points: Points
    settings: Settings
    typed: tuple[str, str] = ("", "")  # the names of the points that are picked
    window: Window | None = None
    held: int | None = None  # the point that is being dragged

    @cached_property
    def result(self) -> Clustering:
        return solve(Problem(self.points, self.settings.eps, self.settings.min_samples))


class Probe(LiveView):
    """The widget of `probe`. ``result`` and ``explanation`` hold what it shows."""

    summary = "pick points to test the definitions"
    state: State

    def __init__(
        self, data: Problem, names: Sequence[str] | None, pick: Sequence[int | str], pairs: bool
    ) -> None:
        self.data, self.names, self.pairs = data, names, pairs
        self.labels = [data.label(p, names) for p in range(len(data))]
        scale = Scale(data, most=2 * data.min_samples + 2)
        self.state = State(data, scale.settings(data.eps, data.min_samples))
        self._margin = disc_margin(self.result)
        if len(pick):
            self.state = self._picking(*explain(self.result, *pick, names=names).points)

        self.canvas = Viewport(660, 380, LABELLED)
        super().__init__(self.canvas)
        self.parameters = Parameters(self, lambda: scale, lambda new: self._with(settings=new))
        self.first, self.second = (
            ipywidgets.Combobox(
                options=self.labels[:200], description=label, style=FIT, layout={"width": width}
            )
            for label, width in [("point", "110px"), ("second point", "160px")]
        )
        for box in self.first, self.second:
            self.watch(box, lambda _: self._with(typed=(self.first.value, self.second.value)))
        reveal(self.second, pairs)
        self.put_back = self.button(
            "Put back", "Return the points that you moved", lambda: self._with(points=data)
        )
        tip = ipywidgets.Label(f"Click a point{', then another' * pairs}, or type:")
        tools = row(self.put_back, zoom_buttons(self, self.canvas))
        tools.layout.margin = "0 0 0 auto"
        self.answer = ipywidgets.HTML(layout={"min_height": "105px"})
        self.arrange(
            self.parameters.widget,
            row(tip, self.first, self.second, tools),
            self.canvas.widget,
            self.message,
            self.answer,
        )
        self.canvas.pointer.listen(self.action(self._follow))
        with self.updating():
            self.show()

    @property
    def result(self) -> Clustering:
        return self.state.result

    @property
    def explanation(self) -> Explanation | None:
        return self._explain(self.state)

    def _with(self, **changes: Any) -> State:
        return replace(self.state, **changes)

    def _picking(self, *rows: int) -> State:
        return self._with(typed=(*(self.labels[p] for p in rows), "", "")[:2])

    def _picked(self) -> list[int]:
        """Give the rows of the points that are named in the boxes, in either case."""
        folded = [label.casefold() for label in self.labels]
        return [
            self.labels.index(name) if name in self.labels else folded.index(name.casefold())
            for name in map(str.strip, self.state.typed)
            if name.casefold() in folded
        ]

    def _explain(self, state: State) -> Explanation | None:
        picked = self._picked()
        return explain(state.result, *picked, names=self.names) if picked else None

    def _follow(self, gesture: Gesture) -> State:
        canvas, picked = self.canvas, self._picked()
        under = canvas.near(canvas.scene.xy, gesture.path[0], REACH)[:1].tolist()
        if gesture.kind == "click":
            is_second = self.pairs and len(picked) == len(under) == 1 and picked != under
            return self._picking(*(picked + under if is_second else under))
        held = self.state.held if gesture.kind == "drag" else None
        if gesture.is_new:
            held = under[0] if under and canvas.scene.view.is_faithful else None
        if held is None:
            return self._with(window=canvas.moved(gesture), held=None)
        state = self.state if len(picked) == 2 else self._picking(held)
        window = state.window or canvas.whole  # or the frame would follow the point
        return replace(state, points=self._moved(held, gesture.path[-1]), window=window, held=held)

    def _moved(self, p: int, pixel: np.ndarray) -> Points:
        """Move a point to a round place, where its distances can be checked by hand."""
        canvas, old = self.canvas, self.state.points
        pixel = np.clip(pixel, *canvas.ax.bbox.get_points() / canvas.density)
        near = 1 if len(old) > 100 else 22
        place = [*map(rounded, *canvas.place_of([pixel, pixel + near]))]
        X = np.array(old.X)
        X[p] = place[::-1] if old.metric == "great_circle" else place[: X.shape[1]]
        new = Points(X, old.metric)
        new.index, new.column_names = old.index, old.column_names
        return new

    def _draw(self, canvas: Viewport, state: State) -> str:
        """Draw a state, and say what it shows."""
        name_of = None if self.names is None else self.labels.__getitem__
        canvas.look_at(state.points, name_of, margin=self._margin)
        canvas.scene.title(KEY)
        note = self._explain(state)
        with canvas.showing(state.window) as scene:
            scene.clusters(state.result)
            if note:
                annotate(scene, note)
        return str(note or "No point is picked.")

    def show(self) -> None:
        state = self.state
        told, scene = self._draw(self.canvas, state), self.canvas.scene
        reused = ". Colours are reused" * (state.result.n_clusters > len(PALETTE))
        moves = f"<i>{text(self._moves())}</i>" if scene.view.is_faithful else ""
        self.answer.value = f"<b>{text(f'{state.result}{reused}')}</b>{text(told)}{moves}"
        self.parameters.show(state.settings, unit_of_eps(self.data.metric))
        self.first.value, self.second.value = state.typed
        self.put_back.disabled = state.points is self.data
        if len(self.data) <= 100 and scene.view.is_faithful:
            self.canvas.pointer.grips = self.canvas.pixel_of(scene.xy).round().tolist()
        if len(self._picked()) < sum(bool(name.strip()) for name in state.typed):
            raise ValueError(f"There is no such point. Type one of {listing(self.labels, 12)}.")

    def _moves(self) -> str:
        X = self.state.points.X
        moves = [
            f"{self.labels[p]} to ({', '.join(f'{value:g}' for value in X[p])})"
            for p in np.flatnonzero((X != self.data.X).any(axis=1))
        ]
        return f"You have moved {listing(moves)}." if moves else "Drag a point to move it."

    def picture(self) -> bytes:
        return captioned([self.canvas], str(self.explanation or self.result))

    @property
    def first_frame(self) -> int:
        """The place in `frames` of the one that shows what the widget now shows."""
        return self.state.settings.series().index(self.state.settings.eps)

    def frames(self) -> list[tuple[str, bytes]]:
        """Give a caption and a PNG for each of a range of eps."""
        margins = LABELLED if self.canvas.ax.get_xlabel() else (38, 26, 8, 24)
        canvas, frames = Viewport(FRAME_WIDTH, 280, margins, FRAME_DENSITY), []
        for eps in self.state.settings.series():
            state = self._with(settings=replace(self.state.settings, eps=eps))
            told = self._draw(canvas, state)
            frames.append((f"{state.settings}\n{state.result}\n{told}", png(canvas.pixels)))
        return frames
