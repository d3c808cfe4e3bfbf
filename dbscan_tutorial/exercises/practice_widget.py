"""A practice problem as a widget. The boxes hold the answer, and a click only types in one."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING, Any

import ipywidgets
import numpy as np

from ..plots.scene import Scene
from ..plots.style import GREY, INK, PALETTE
from ..widgets.canvas import BARE, Canvas, captioned
from ..widgets.display import LiveView, row, text
from ..widgets.pointer import Gesture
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

    state: str = ""  # the marks, which go when the answer changes

    def __init__(self, problem: Practice) -> None:
        data = problem.data
        is_flat = data.is_matrix or data.X.shape[1] == 1
        height = 90 if data.is_matrix else 130 if is_flat else 360
        self.canvas = Canvas(600, height, BARE if data.is_matrix else (30, 28, 12, 6))
        self.canvas.widget.layout.max_width = "600px"
        super().__init__(self.canvas)
        self.problem = problem
        self.scene = self._lay_out_points()
        self.boxes = {
            name: ipywidgets.Text(
                description=name,
                placeholder="if there is one" if name in CLUSTERS[1:] else "letters",
                style={"description_width": "62px"},
                layout={"width": "260px", "max_width": "98%"},
            )
            for name in ["core", *CLUSTERS, "noise"]
        }
        self.pen, self.relation = (
            ipywidgets.ToggleButtons(options=options, index=index, style={"button_width": "auto"})
            for options, index in [(list(self.boxes), 0), (RELATIONS, None)]
        )
        self.marks, self.solution = ipywidgets.HTML(), ipywidgets.HTML()
        self.check = self.button("Check", "Mark what you have so far", self._check)
        self.reveal = self.button("Show the solution", "The whole working", self._reveal)
        self.check.button_style = "primary"
        *given, a, b, c = (part for part in problem.parts if not isinstance(part, Picture))
        core, *others = self.boxes.values()
        self.arrange(
            ipywidgets.HTML(as_html(given)),
            row(ipywidgets.HTML("Type below, or click points to mark them as:"), self.pen),
            self.canvas.widget,
            row(ipywidgets.HTML(a.html()), core),
            ipywidgets.HTML(b.html()),
            row(*others),
            ipywidgets.HTML(c.html()),
            self.relation,
            row(self.check, self.reveal),
            self.message,
            self.marks,
            self.solution,
        )
        for control in *self.boxes.values(), self.relation:
            self.watch(control, lambda _: "")
        self.canvas.pointer.listen(self.action(self._click))
        self.show()

    def _lay_out_points(self) -> Scene:
        data, names, ax = self.problem.data, self.problem.names, self.canvas.ax
        if not data.is_matrix:
            return paper(data, names, ax)
        ax.set_axis_off()  # a map of the table would do the work
        scene = Scene(np.arange(len(names)), ax, names=names)
        ax.set(aspect="auto", ylim=(-1, 1.5))
        return scene

    def _points(self, box: str) -> set[int]:
        """Give the points in a box, or none while it cannot be read. Check then says why."""
        with suppress(Wrong):
            return read_points(self.boxes[box].value, self.problem.names)
        return set()

    def _click(self, gesture: Gesture) -> str:
        """Put the point in the chosen box, or take it out. It has one home, and may be core too."""
        near, chosen = self.canvas.near(self.scene.xy, gesture.path[0], 25), self.pen.value
        if gesture.kind != "click" or not len(near):
            return self.state
        clicked = {int(near[0])}
        try:
            read_points(self.boxes[chosen].value, self.problem.names)
        except Wrong as reason:  # a click must not wipe out what was typed
            return f'Mend the box "{chosen}" first. {reason}'
        for name, box in self.boxes.items():
            held = self._points(name)
            if name == chosen or (clicked <= held and "core" not in (name, chosen)):
                box.value = " ".join(self.problem.names[p] for p in sorted(held ^ clicked))
        return ""

    def show(self) -> None:
        """Draw the learner's own answer, right or wrong."""
        self.marks.value = text(self.state)
        core, noise, *clusters = map(self._points, ["core", "noise", *CLUSTERS])
        self.canvas.ax.apply_aspect()  # a resize stretches the axes, and squares must stay square
        with self.canvas.frame():
            for p in range(self.scene.n):
                homes = [colour for colour, held in zip(PALETTE, clusters) if p in held]
                if p in noise:
                    self.scene.dots([p], GREY, "noise")
                else:
                    kind = "core" if p in core else "border" if homes else "plain"
                    self.scene.dots([p], homes[0] if homes else INK, kind)

    def _check(self) -> str:
        typed = {name: box.value.strip() or None for name, box in self.boxes.items()}
        answer = {
            "core": typed["core"],
            "clusters": [[typed[name]] for name in CLUSTERS if typed[name]] or None,
            "noise": typed["noise"],
            "relation": self.relation.value,
        }
        is_begun = any(answer.values())
        said = self.problem.check(**answer) if is_begun else "Fill in a box first: any one will do."
        return str(said)

    def _reveal(self) -> str:
        is_shown = bool(self.solution.value)
        self.solution.value = "" if is_shown else self.problem.solution._repr_html_()
        self.reveal.description = f"{'Show' if is_shown else 'Hide'} the solution"
        return self.state

    def picture(self) -> bytes:
        said = [part.words for part in self.problem.parts if hasattr(part, "words")]
        return captioned([self.canvas], "\n".join(said))

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        bundle = super()._repr_mimebundle_(**options)
        if self.problem.data.is_matrix:  # with no kernel, the reader needs the table
            del bundle["image/png"]
            bundle["text/html"] = self.problem._repr_html_()
        return bundle

    def __repr__(self) -> str:
        return repr(self.problem)
