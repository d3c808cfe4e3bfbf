"""Step through a recorded run: the picture so far, one sentence, and the real source."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import ipywidgets
import numpy as np
from PIL import Image

from ...core.inputs import MetricLike, check_size
from ...core.problem import Problem
from ..canvas import FRAME_DENSITY, FRAME_WIDTH, joined, png
from ..display import FIT, LiveView, row
from .panel import Panel
from .recording import Recording, Version, record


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

    A version is one of the three ``dt.`` functions, or the ``dbscan`` of its file or of your copy.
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
    return Stepper([record(each, data, names, **options) for each in versions], names is not None)


class Stepper(LiveView):
    """The widget of `step_through`. ``recordings`` holds the runs, and ``slider`` the step."""

    summary = "step through the code"
    state: int  # the step

    def __init__(self, recordings: list[Recording], is_named: bool) -> None:
        self.recordings, self.state = recordings, 0
        self.panels = [Panel(run, is_named, len(recordings) == 1) for run in recordings]
        super().__init__(*(panel.canvas for panel in self.panels))
        longest = max(recordings, key=lambda run: len(run.steps))
        last, starts = len(longest.steps) - 1, longest.cluster_starts
        self.slider = ipywidgets.IntSlider(
            max=last, description="step", style=FIT, layout={"flex": "1 1 240px"}
        )
        self.play = ipywidgets.Play(
            max=last, interval=1200 if last < 80 else 120, show_repeat=False
        )
        for control in self.slider, self.play:
            self.watch(control, int)
        controls = row(
            self.play,
            self.button("Back", "One step back", lambda: max(self.state - 1, 0)),
            self.button("Forward", "One step forward", lambda: min(self.state + 1, last)),
            self.button(
                "Next cluster",
                "Jump to where the next cluster starts",
                lambda: next((start for start in starts if start > self.state), last),
            ),
            self.slider,
        )
        self.arrange(controls, self.message, *(panel.widget for panel in self.panels))
        with self.updating():
            self.show()

    def show(self) -> None:
        for panel in self.panels:
            panel.show(self.state)
        self.slider.value = self.play.value = self.state

    def picture(self) -> bytes:
        """Before the first step there is nothing to see, so show the first cluster half grown."""
        posters = []
        for panel in self.panels:
            first, second, *_ = *panel.run.cluster_starts, *[len(panel.run.steps)] * 2
            canvas, at = panel.new_canvas(380), self.state or (first + second) // 2
            panel.draw(canvas, at)
            posters.append(panel.poster(canvas, at))
        return png(joined(posters, axis=0))

    def _spread(self, most: int) -> set[int]:
        """Give the steps, skipping evenly if there are too many."""
        return set(np.linspace(0, self.slider.max, most).round().astype(int).tolist())

    def _series(self) -> list[int]:
        return sorted(self._spread(80 if len(self.panels) == 1 else 40) | {self.state})

    @property
    def first_frame(self) -> int:
        """The place in `frames` of the one that shows what the widget now shows."""
        return self._series().index(self.state)

    def frames(self) -> list[tuple[str, bytes]]:
        """Give a caption and a PNG for each step, for a page with no kernel."""
        canvases = [panel.new_canvas(FRAME_WIDTH, FRAME_DENSITY) for panel in self.panels]
        if len(canvases) > 1:
            for panel, canvas in zip(self.panels, canvases):
                canvas.margins = 1, 1, 1, 24
                canvas.resize(canvas.width, canvas.height, canvas.density)
                canvas.scene.title(panel.run.name)
        frames = []
        for at in self._series():
            for panel, canvas in zip(self.panels, canvases):
                panel.draw(canvas, at)
            caption = "\n".join(panel.caption(at) for panel in self.panels)
            frames.append((caption, png(joined([canvas.pixels for canvas in canvases], axis=0))))
        return frames

    def save_animation(self, path: str | Path, most_frames: int = 80) -> None:
        """Write the run as an animated GIF, skipping steps evenly if there are too many."""
        canvases, pictures = [panel.new_canvas(380) for panel in self.panels], []
        for at in sorted(self._spread(most_frames)):
            for panel, canvas in zip(self.panels, canvases):
                panel.draw(canvas, at)
            posters = [panel.poster(canvas, at) for panel, canvas in zip(self.panels, canvases)]
            pictures.append(Image.fromarray(joined(posters, axis=0)).convert("RGB"))
        first, *rest = pictures
        first.save(path, "GIF", save_all=True, append_images=rest, duration=1500, loop=0)
