"""Touch the definitions: pick one point or two, and see how each definition applies."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import ipywidgets
import numpy as np

from ..core.english import listing
from ..core.inputs import MetricLike, check_size
from ..core.problem import Problem
from ..data.datasets import letters
from ..explanation import explain
from ..fast import dbscan_fast
from ..plots.results import annotate, disc_margin
from ..plots.scene import Scene
from ..plots.style import PALETTE
from .canvas import Canvas, fill_axes, pixels_away
from .display import FIT, LiveView, row, text
from .parameters import Parameters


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

    Click a point for its disc, count and kind, and a second for reachability and connection.
    ``pick`` gives the points chosen at the start. With ``pairs=False``, a click picks one only.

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


class Probe(LiveView):
    """The widget of `probe`. ``result`` and ``explanation`` hold what it shows."""

    summary = "pick points to test the definitions"

    def __init__(
        self, data: Problem, names: Sequence[str] | None, pick: Sequence[int | str], pairs: bool
    ) -> None:
        self.canvas = Canvas(660, 380)
        super().__init__(self.canvas)
        self.data, self.names, self.pairs = data, names, pairs
        self.parameters = Parameters(self, self._show)
        self.labels = list(map(str, range(len(data)) if names is None else names))
        # Text boxes, because in a drop-down list JupyterLab takes the keys as its own shortcuts.
        self.first, self.second = (
            ipywidgets.Combobox(
                options=self.labels[:200], description=label, style=FIT, layout={"width": width}
            )
            for label, width in [("point", "130px"), ("second point", "180px")]
        )
        self.answer = ipywidgets.HTML(layout={"min_height": "105px"})
        tip = "Click a point, then another" if pairs else "Click a point"
        pickers = row(ipywidgets.Label(f"{tip}, or type:"), *[self.first, self.second][: 1 + pairs])
        self.arrange(self.parameters.widget, pickers, self.canvas.image, self.message, self.answer)

        self.result = dbscan_fast(data.X, data.eps, data.min_samples, data.metric)
        picked = explain(self.result, *pick, names=names).points if len(pick) else ()
        (ax,) = self.canvas.fresh_axes((0.08, 0.11, 0.77, 0.87))
        self.scene = Scene(data, ax, names=names, margin=disc_margin(self.result)).legend()
        fill_axes(ax)
        self.watch(self._show, self.first, self.second)
        self.canvas.on_mouse(lambda pixel, _: self.handler(lambda: self._click(pixel))())
        with self.updating():
            self.parameters.set(
                data.eps, data.min_samples, 2.5 * data.eps, 2 * data.min_samples + 2
            )
            self._pick(*picked)
            self._show()

    def _pick(self, *rows: int) -> None:
        self.first.value, self.second.value = [*(self.labels[p] for p in rows), "", ""][:2]

    def _picked(self) -> list[int]:
        """Give the rows of the points that are named in the boxes, in either case."""
        folded = [label.casefold() for label in self.labels]
        typed = [box.value.strip() for box in (self.first, self.second)]
        return [
            self.labels.index(name) if name in self.labels else folded.index(name.casefold())
            for name in typed
            if name.casefold() in folded
        ]

    def _click(self, pixel: np.ndarray) -> None:
        away, picked = pixels_away(self.scene.ax, self.scene.xy, pixel), self._picked()
        clicked = [int(away.argmin())] if away.min(initial=np.inf) <= 20 else []
        is_second = self.pairs and len(picked) == len(clicked) == 1 and picked != clicked
        self._pick(*(picked + clicked if is_second else clicked))
        self._show()

    def _show(self) -> None:
        eps, min_samples = self.parameters.eps, self.parameters.min_samples
        self.result = dbscan_fast(self.data.X, eps, min_samples, self.data.metric)
        picked = self._picked()
        self.explanation = explain(self.result, *picked, names=self.names) if picked else None
        with self.canvas.frame():
            self.scene.clusters(self.result)
            if self.explanation:
                annotate(self.scene, self.explanation)
        reused = ". Colours are reused" * (self.result.n_clusters > len(PALETTE))
        self.answer.value = f"<b>{text(f'{self.result}{reused}')}</b>"
        self.answer.value += text(self.explanation or "No point is picked.")
        if len(picked) < sum(bool(box.value.strip()) for box in (self.first, self.second)):
            raise ValueError(f"There is no such point. Type one of {listing(self.labels, 12)}.")

    @property
    def first_frame(self) -> int:  # type: ignore[override]
        return self.parameters.place

    def frames(self) -> list[tuple[str, bytes]]:
        frames, picked = [], self._picked()
        for eps in self.parameters.series():
            canvas = Canvas(400, 280, 1.5)
            (ax,) = canvas.fresh_axes((0.09, 0.09, 0.9, 0.9))
            scene = Scene(self.data, ax, names=self.names, margin=disc_margin(self.result))
            fill_axes(ax)
            result = dbscan_fast(self.data, eps, self.parameters.min_samples)
            scene.clusters(result)
            caption = f"eps = {eps:g}, min_samples = {self.parameters.min_samples}. {result}."
            if picked:
                annotate(scene, note := explain(result, *picked, names=self.names))
                caption += f"\n{note}"
            frames.append((caption, canvas.still()))
        return frames

    def picture(self) -> bytes:
        return self.canvas.captioned(str(self.explanation or self.result))
