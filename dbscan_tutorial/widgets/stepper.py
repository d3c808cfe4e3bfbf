"""Step through a recorded run: the picture so far, one sentence, and the real source."""

from __future__ import annotations

import html
import io
import textwrap
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import ipywidgets
import numpy as np
from matplotlib.axes import Axes
from PIL import Image
from pygments import lex
from pygments.lexers import PythonLexer
from pygments.token import Comment, Keyword, Number, String

from ..core.clustering import NOISE, Clustering
from ..core.english import listing
from ..core.inputs import MetricLike, check_size
from ..core.problem import Problem
from ..plots.results import disc_margin
from ..plots.scene import Scene
from ..plots.style import FAINT, GREY, HIGHLIGHT, PALETTE, cluster_colours
from .canvas import Canvas, fill_axes
from .display import FIT, LiveView, row, text
from .recording import Recording, Step, record

Version = Callable[..., Clustering]
KEY = (
    "Faint: not judged yet. Large and grey: core, with no cluster yet. "
    "Square: waiting in the {}. Dashed: the disc being looked at."
)


def step_through(
    version: Version | Sequence[Version],
    X: Any,
    eps: float,
    min_samples: int,
    metric: MetricLike = "euclidean",
    *,
    names: Sequence[str] | None = None,
    **options: Any,
) -> Stepper:
    """Show a widget that replays a real run of a teaching version, line by line.

    Give a list of versions to run them on the same data under one set of controls. Other keywords,
    such as ``seed`` for `dbscan_queue`, go to the version.

    Examples
    --------
    >>> from dbscan_tutorial import dbscan_queue
    >>> stepper = step_through(dbscan_queue, [0, 1, 2, 9], eps=1, min_samples=3)
    >>> stepper.recordings[0].steps[1].sentence
    'The points with 3 or more neighbours are core: 1.'
    """
    check_size(X, 1_000, "step_through")
    data = Problem(X, eps, min_samples, metric)
    names = data.line_up(names)
    versions = [version] if callable(version) else version
    return Stepper([record(each, data, names, **options) for each in versions], names)


class Panel:
    """One version's picture, sentence, waiting points and source."""

    def __init__(self, run: Recording, names: Sequence[str] | None, is_alone: bool) -> None:
        self.run, self.names, self.is_alone = run, names, is_alone
        self.canvas = Canvas(380, 290 if is_alone else 190)
        self.scene = self.lay_out(*self.canvas.fresh_axes((0.005, 0.005, 0.99, 0.99)))
        self.colours = cluster_colours(self.scene.xy, run.result.labels)
        self.story, self.source = ipywidgets.HTML(), ipywidgets.HTML()
        left, right = [self.canvas.image, self.story], [self.source]
        if not is_alone:
            right.insert(0, left.pop())
        columns = [
            ipywidgets.VBox(left, layout={"flex": "0 1 384px", "margin": "2px 0"}),
            ipywidgets.VBox(right, layout={"flex": "1 1 380px", "min_width": "0"}),
        ]
        self.widget = row(*columns, align="flex-start")

    def lay_out(self, ax: Axes) -> Scene:
        result = self.run.result
        scene = Scene(result.data, ax, names=self.names, margin=disc_margin(result) / 2)
        fill_axes(ax)
        ax.set(xticks=[], yticks=[])
        return scene

    def step(self, at: int) -> Step:
        return self.run.steps[min(at, len(self.run.steps) - 1)]

    def draw(self, scene: Scene, step: Step) -> None:
        judged = step.is_judged | (step is self.run.steps[-1])
        core, free = step.is_core, step.labels == NOISE
        for rows, colour, kind in [
            (free & ~judged, FAINT, "plain"),
            (free & judged & ~core, GREY, "noise"),
            (free & core, GREY, "core"),
        ]:
            scene.dots(np.flatnonzero(rows), colour, kind)
        places = np.append(self.colours, -1)[step.labels]
        for place, colour in enumerate(PALETTE):
            for rows, kind in [(~judged, "plain"), (judged & ~core, "border"), (core, "core")]:
                scene.dots(np.flatnonzero(rows & (places == place)), colour, kind)
        scene.ring(step.waiting, shape="s")
        if step.focus is not None:
            scene.discs([step.focus], self.run.result.data.eps).ring([step.focus])

    def waiting(self, step: Step) -> str:
        passed, waiting = (
            listing(rows, 4) if self.names is None else listing([self.names[p] for p in rows], 7)
            for rows in (step.passed, step.waiting)
        )
        held = f"{passed} so far; {waiting or 'none'} to come" if passed else waiting or "empty"
        return f"{self.run.waiting_name.capitalize()}: {held}"

    def code(self, number: int) -> str:
        """Give a line without its comment, which would wrap. The sentence stands in for it."""
        return self.run.source[number].split("  #")[0]

    def lines(self, step: Step, most: int) -> list[int]:
        """Give the numbers of at most this many lines of source around the current one."""
        numbers = list(self.run.source)
        first = max(0, min(numbers.index(step.line) - most // 2, len(numbers) - most))
        return numbers[first : first + most]

    def show(self, at: int) -> None:
        step = self.step(at)
        with self.canvas.frame():
            self.draw(self.scene, step)
        title = (
            f"{self.run.name}, step {min(at, len(self.run.steps) - 1)} of {len(self.run.steps) - 1}"
        )
        self.story.value = (
            f'<b>{title}</b><div style="min-height: 2.9em">{text(step.sentence)}</div>'
            f"<i>{text(self.waiting(step))}</i>"
        )
        if self.is_alone:
            self.story.value += f"<br><small>{KEY.format(self.run.waiting_name)}</small>"
        lines = (
            _as_html(self.code(number), number == step.line)
            for number in self.lines(step, 99 if self.is_alone else 5)
        )
        self.source.value = f'<div class="dt-code">{"".join(lines)}</div>'


@cache
def _as_html(line: str, is_current: bool) -> str:
    kinds = {Comment: "comment", Keyword: "keyword", Number: "number", String: "string"}
    code = ""
    for token, part in lex(line.strip(), PythonLexer(ensurenl=False)):
        kind = next((name for family, name in kinds.items() if token in family), "variable")
        code += (
            f'<span style="color: var(--jp-mirror-editor-{kind}-color)">{html.escape(part)}</span>'
        )
    indent = (len(line) - len(line.lstrip())) * 0.75
    style = f"padding-left: {indent + 2}ch; text-indent: -2ch"
    return f'<div class="dt-line{" dt-now" * is_current}" style="{style}">{code or "&nbsp;"}</div>'


class Stepper(LiveView):
    """The widget of `step_through`. ``recordings`` holds the runs, and ``slider`` the step."""

    summary = "step through the code"

    def __init__(self, recordings: list[Recording], names: Sequence[str] | None) -> None:
        self.recordings = recordings
        self.panels = [Panel(run, names, len(recordings) == 1) for run in recordings]
        super().__init__(*(panel.canvas for panel in self.panels))
        longest = max(recordings, key=lambda run: len(run.steps))
        last, starts = len(longest.steps) - 1, longest.cluster_starts
        self.slider = ipywidgets.IntSlider(
            max=last, description="step", style=FIT, layout={"flex": "1 1 240px"}
        )
        self.play = ipywidgets.Play(
            max=last, interval=1200 if last < 80 else 120, show_repeat=False
        )
        ipywidgets.link((self.play, "value"), (self.slider, "value"))
        self.slider.observe(lambda _: self._show(), "value")

        def go(to: Callable[[int], int]) -> Callable[[], None]:
            return lambda: setattr(self.slider, "value", to(self.slider.value))

        def next_start(at: int) -> int:
            return next((start for start in starts if start > at), last)

        controls = row(
            self.play,
            self.button("Back", "One step back", go(lambda at: at - 1)),
            self.button("Forward", "One step forward", go(lambda at: at + 1)),
            self.button("Next cluster", "Jump to where the next cluster starts", go(next_start)),
            self.slider,
        )
        self.arrange(controls, self.message, *(panel.widget for panel in self.panels))
        self._show()

    def _show(self) -> None:
        for panel in self.panels:
            panel.show(self.slider.value)

    def frames(self, most: int = 80) -> list[tuple[str, bytes]]:
        frames, count = [], len(self.panels)
        for at in np.unique(np.linspace(0, self.slider.max, most).round().astype(int)):
            canvas, lines = Canvas(400, 260 if count == 1 else 180 * count, 1.5), []
            places = [(0.005, (k + 0.01) / count, 0.99, 0.98 / count) for k in range(count)]
            for panel, ax in zip(self.panels, canvas.fresh_axes(*places[::-1])):
                panel.draw(panel.lay_out(ax), step := panel.step(at))
                lines += [f"{panel.run.name}: " * (count > 1) + step.sentence]
                lines += [panel.waiting(step)] * (count == 1)
                lines += ["    " + panel.code(step.line).strip()]
            frames.append(("\n".join(lines), canvas.still()))
        return frames

    def picture(self) -> bytes:
        """Catch the run while points are waiting, which says more than its blank start."""
        steps = min((run.steps for run in self.recordings), key=len)
        busiest = int(np.argmax([len(step.waiting) for step in steps]))
        return self._poster(self.slider.value or busiest)

    def _poster(self, at: int) -> bytes:
        """Draw one step as a single picture, text and source included."""
        count = len(self.panels)
        canvas = Canvas(1000, 340 if count == 1 else 210 * count)
        tops = [1 - k / count for k in range(count)]
        axes = canvas.fresh_axes(*((0.005, top - 0.98 / count, 0.35, 0.96 / count) for top in tops))
        for panel, ax in zip(self.panels, axes):
            step, scene = panel.step(at), panel.lay_out(ax)
            panel.draw(scene, step)
            story = [*textwrap.wrap(step.sentence, 76), ""][:2]
            lines: list[tuple[str, dict[str, Any]]] = [(panel.run.name, {"weight": "bold"})]
            lines += [(line, {}) for line in story] + [(panel.waiting(step), {"style": "italic"})]
            for number in panel.lines(step, 15 if count == 1 else 7):
                mark = {"facecolor": HIGHLIGHT, "edgecolor": "none", "pad": 1.5}
                style = {
                    "family": "monospace",
                    "size": 7.5,
                    "bbox": mark if number == step.line else None,
                }
                lines.append((panel.code(number), style))
            for place, (line, style) in enumerate(lines):
                offset = (10, -11 - 12.3 * place - 4 * (place > 3))
                options: dict[str, Any] = {"size": 9.5, "parse_math": False, **style}
                ax.annotate(line, (1, 1), offset, "axes fraction", "offset points", **options)
        return canvas.still()

    def save_animation(self, path: str | Path, most_frames: int = 80) -> None:
        """Write the run as an animated GIF, skipping steps evenly if there are too many."""
        steps = np.unique(np.linspace(0, self.slider.max, most_frames).round().astype(int))
        first, *rest = (Image.open(io.BytesIO(self._poster(at))).convert("RGB") for at in steps)
        first.save(path, "GIF", save_all=True, append_images=rest, duration=1500, loop=0)
