"""A practice problem as a widget. The boxes hold the answer, and a click only types in one."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING, Any

import ipywidgets
import numpy as np

from ..plots.scene import Scene
from ..plots.style import GREY, INK, PALETTE
from ..widgets.canvas import Canvas, pixels_away
from ..widgets.display import FIT, LiveView, row, text
from .checking import Wrong
from .practice_answers import read_points
from .practice_problems import RELATIONS
from .worked_pictures import paper
from .worksheet import Picture, as_html

if TYPE_CHECKING:
    from .practice import Practice

CLUSTERS = ["cluster 0", "cluster 1", "cluster 2"]


class AnswerSheet(LiveView):
    """The problem, its points to click on, a box for each part, and the marks."""

    def __init__(self, problem: Practice) -> None:
        data, (p, q) = problem.data, problem.pair
        is_flat = data.is_matrix or data.X.shape[1] == 1
        self.canvas = Canvas(600, 90 if data.is_matrix else 130 if is_flat else 360)
        super().__init__(self.canvas)
        self.problem = problem
        self.scene = self._lay_out_points(is_flat)
        self.boxes = {
            name: ipywidgets.Text(
                description=name,
                placeholder="if there is one" if name in CLUSTERS[1:] else "letters",
                style={"description_width": "62px"},
                layout={"width": "196px"},
            )
            for name in ["core", *CLUSTERS, "noise"]
        }
        self.pen = ipywidgets.ToggleButtons(
            options=list(self.boxes), style={"button_width": "auto"}
        )
        self.relation = ipywidgets.Dropdown(
            options=[("choose…", None), *zip(RELATIONS, RELATIONS)],
            description=f"from {p} to {q}",
            style=FIT,
            layout={"width": "250px"},
        )
        self.marks, self.solution = ipywidgets.HTML(), ipywidgets.HTML()
        self.check = self.button("Check", "Mark what you have so far", self._check)
        self.reveal = self.button("Show the solution", "The whole working", self._reveal)
        self.check.button_style = "primary"
        core, *clusters, noise = self.boxes.values()
        self.arrange(
            ipywidgets.HTML(as_html([p for p in problem.parts if not isinstance(p, Picture)])),
            row(ipywidgets.Label("Type below, or click points to mark them as:"), self.pen),
            self.canvas.image,
            row(core, noise),
            row(*clusters),
            row(self.relation, self.check, self.reveal),
            self.message,
            self.marks,
            self.solution,
        )
        self.watch(self._show, *self.boxes.values(), self.relation)
        self.canvas.on_mouse(lambda pixel, _: self.handler(lambda: self._click(pixel))())
        self._show()

    def _lay_out_points(self, is_flat: bool) -> Scene:
        data, names = self.problem.data, self.problem.names
        if not data.is_matrix:
            (ax,) = self.canvas.fresh_axes(
                (0.05, 0.2 if is_flat else 0.08, 0.93, 0.9 - is_flat / 8)
            )
            return paper(data, names, ax)
        (ax,) = self.canvas.fresh_axes((0, 0, 1, 1))  # a map of the table would do the work
        ax.set_axis_off()
        scene = Scene(np.arange(len(names)), ax, names=names)
        ax.set(aspect="auto", ylim=(-1, 1.5))
        return scene

    def _points(self, box: str) -> set[int]:
        """Give the points in a box, or none while it cannot be read. Check then says why."""
        with suppress(Wrong):
            return read_points(self.boxes[box].value, self.problem.names)
        return set()

    def _click(self, pixel: np.ndarray) -> None:
        """Put the point in the chosen box, or take it out. It has one home, and may be core too."""
        away, chosen = pixels_away(self.scene.ax, self.scene.xy, pixel), self.pen.value
        if away.min() > 25:
            return
        clicked = {int(away.argmin())}
        for name, box in self.boxes.items():
            held = self._points(name)
            if name == chosen or (clicked <= held and "core" not in (name, chosen)):
                box.value = " ".join(self.problem.names[p] for p in sorted(held ^ clicked))
        self._show()

    def _show(self) -> None:
        """Draw the learner's own answer, right or wrong."""
        self.marks.value = ""
        core, noise, *clusters = map(self._points, ["core", "noise", *CLUSTERS])
        with self.canvas.frame():
            for p in range(self.scene.n):
                homes = [colour for colour, held in zip(PALETTE, clusters) if p in held]
                if p in noise:
                    self.scene.dots([p], GREY, "noise")
                else:
                    kind = "core" if p in core else "border" if homes else "plain"
                    self.scene.dots([p], homes[0] if homes else INK, kind)

    def _check(self) -> None:
        typed = {name: box.value.strip() or None for name, box in self.boxes.items()}
        answer = {
            "core": typed["core"],
            "clusters": [typed[name] for name in CLUSTERS if typed[name]] or None,
            "noise": typed["noise"],
            "relation": self.relation.value,
        }
        is_begun = any(answer.values())
        said = self.problem.check(**answer) if is_begun else "Fill in a box first: any one will do."
        self.marks.value = text(said)

    def _reveal(self) -> None:
        is_shown = bool(self.solution.value)
        self.solution.value = "" if is_shown else self.problem.solution._repr_html_()
        self.reveal.description = f"{'Show' if is_shown else 'Hide'} the solution"

    def picture(self) -> bytes:
        said = [part.words for part in self.problem.parts if hasattr(part, "words")]
        return self.canvas.captioned("\n".join(said))

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        bundle = super()._repr_mimebundle_(**options)
        if self.problem.data.is_matrix:  # with no kernel, the reader needs the table
            del bundle["image/png"]
            bundle["text/html"] = self.problem._repr_html_()
        return bundle

    def __repr__(self) -> str:
        return repr(self.problem)
