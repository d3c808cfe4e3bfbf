"""One version in the stepper: its picture, sentence, waiting points and listing."""

import textwrap
from typing import Any

import ipywidgets
import numpy as np

from ...core.clustering import NOISE
from ...core.english import listing
from ...plots.results import disc_margin
from ...plots.style import FAINT, GREY, HIGHLIGHT, PALETTE, SIZES
from ..canvas import joined, written
from ..display import column, row, text
from ..viewport import Viewport
from .listing import Listing
from .recording import Recording, Step

KEY = (
    "Faint: not judged yet. Large and grey: core, with no cluster yet. "
    "Square: waiting in the {}. Dashed: the disc being looked at."
)


class Panel:
    def __init__(self, run: Recording, is_named: bool, is_alone: bool) -> None:
        self.run, self.is_named, self.is_alone = run, is_named, is_alone
        self.canvas = self.new_canvas(380)
        self.story, self.listing = ipywidgets.HTML(), Listing(run.source, 440 if is_alone else 112)
        left, right = [self.canvas.widget, self.story], [self.listing.widget]
        if not is_alone:
            right.insert(0, left.pop())
        self.widget = row(
            column("2 1 330px", *left), column("3 1 430px", *right), align="flex-start"
        )
        self.widget.layout.grid_gap = "4px"

    def new_canvas(self, width: int, density: float = 1) -> Viewport:
        canvas, result = (
            Viewport(width, 280 if self.is_alone else 190, density=density),
            self.run.result,
        )
        name_of = self.run.labels.__getitem__ if self.is_named else None
        canvas.look_at(result.data, name_of, margin=disc_margin(result) / 2)
        canvas.ax.tick_params(bottom=False, left=False, labelbottom=False, labelleft=False)
        return canvas

    def step(self, at: int) -> Step:
        return self.run.steps[min(at, len(self.run.steps) - 1)]

    def draw(self, canvas: Viewport, at: int) -> None:
        step = self.step(at)
        judged = step.is_judged | (step is self.run.steps[-1])
        core, free = step.is_core, step.labels == NOISE
        with canvas.showing() as scene:
            for rows, colour, kind in [
                (free & ~judged, FAINT, "plain"),
                (free & judged & ~core, GREY, "noise"),
                (free & core, GREY, "core"),
            ]:
                scene.dots(np.flatnonzero(rows), colour, kind)
            places = scene.colours(self.run.result.labels)[step.labels]
            for place, colour in enumerate(PALETTE):
                for rows, kind in [(~judged, "plain"), (judged & ~core, "border"), (core, "core")]:
                    scene.dots(np.flatnonzero(rows & (places == place)), colour, kind)
            scene.ring(step.waiting, shape="s")
            if step.focus is not None:
                scene.discs([step.focus], self.run.result.data.eps).ring([step.focus])

    def waiting(self, step: Step) -> str:
        passed, waiting = (
            listing([self.run.labels[p] for p in rows], 7 if self.is_named else 4)
            for rows in (step.passed, step.waiting)
        )
        held = f"{passed} so far; {waiting or 'none'} to come" if passed else waiting or "empty"
        return f"{self.run.waiting_name.capitalize()}: {held}"

    def show(self, at: int) -> None:
        step, last = self.step(at), len(self.run.steps) - 1
        self.draw(self.canvas, at)
        key = f"<small>{KEY.format(self.run.waiting_name)}</small>" * self.is_alone
        self.story.value = (
            f"<b>{self.run.name}, step {min(at, last)} of {last}</b>"
            f'<div style="min-height: 2.9em">{text(step.sentence)}</div>'
            f"<i>{text(self.waiting(step))}</i>{key}"
        )
        self.listing.show(step.line)

    def caption(self, at: int) -> str:
        """Give the sentence, and last the line of source, set in by four spaces."""
        step = self.step(at)
        told = (
            [step.sentence, self.waiting(step)]
            if self.is_alone
            else [f"{self.run.name}: {step.sentence}"]
        )
        return "\n".join([*told, f"    {self.run.source[step.line].strip()}"])

    def poster(self, canvas: Viewport, at: int) -> np.ndarray:
        """Set the words and the lines around the current one beside a step that has been drawn."""
        step, numbers, most = self.step(at), [*self.run.source], 12 if self.is_alone else 6
        lines: list[tuple[str, dict[str, Any]]] = [(self.run.name, {"weight": "bold"})]
        lines += [(line, {}) for line in [*textwrap.wrap(step.sentence, 84), ""][:2]]
        lines.append((self.waiting(step), {"style": "italic"}))
        first = max(0, min(numbers.index(step.line) - most // 3, len(numbers) - most))
        for number in numbers[first : first + most]:
            mark = {"facecolor": HIGHLIGHT, "edgecolor": "none", "pad": 1.5}
            style = {"fontfamily": "monospace", "fontsize": SIZES["small"] - 0.5}
            lines.append(
                (self.run.source[number], {**style, "bbox": mark if number == step.line else None})
            )
        return joined([canvas.pixels, written(lines, 640, canvas.density)], axis=1)
