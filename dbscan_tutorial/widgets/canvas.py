"""A matplotlib figure shown as a live image, quick to redraw and able to take clicks."""

import io
import textwrap
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

import ipywidgets
import numpy as np
from ipyevents import Event
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

Mouse = Callable[[np.ndarray, bool], None]


class Canvas:
    """Axes, ticks and names are drawn once, as a backdrop. Each frame is drawn over a copy of it.

    The figure is unknown to pyplot, so it is never shown twice and never lingers there.
    """

    def __init__(self, width: int, height: int, density: float = 1) -> None:
        self.figure = Figure((width / 100, height / 100), dpi=100 * density, facecolor="white")
        self.agg = FigureCanvasAgg(self.figure)
        self.events: list[Event] = []
        self._backdrop: Any = None

    @cached_property
    def image(self) -> ipywidgets.Image:
        layout = {"width": f"{self.figure.bbox.width:.0f}px", "max_width": "100%", "margin": "0"}
        return ipywidgets.Image(format="png", layout={**layout, "align_self": "flex-start"})

    def fresh_axes(self, *frames: tuple[float, float, float, float]) -> list[Axes]:
        """Start a new backdrop, with axes at these (left, bottom, width, height) shares."""
        self.figure.clear()
        self._backdrop = None
        return [self.figure.add_axes(frame, facecolor="white") for frame in frames]

    @contextmanager
    def frame(self) -> Iterator[None]:
        """Show whatever is drawn inside this block, and then take it off the axes again."""
        names = [text for ax in self.figure.axes for text in ax.texts]
        if self._backdrop is None:
            for name in names:
                name.set_animated(True)  # left out of the backdrop, to go over each frame
            self.agg.draw()
            self._backdrop = self.agg.copy_from_bbox(self.figure.bbox)
        fixed = {artist for ax in self.figure.axes for artist in ax.get_children()}
        try:
            yield
        finally:
            self.agg.restore_region(self._backdrop)
            new = [
                each for ax in self.figure.axes for each in ax.get_children() if each not in fixed
            ]
            for artist in sorted(new + names, key=lambda artist: artist.get_zorder()):
                self.figure.draw_artist(artist)
            for artist in new:
                artist.remove()
            self.image.value = png(self.agg)

    def still(self) -> bytes:
        """Draw the whole figure once, as a PNG."""
        self.agg.draw()
        return png(self.agg)

    def captioned(self, caption: str) -> bytes:
        """Give the current frame with some text below it, as one PNG."""
        frame = np.asarray(self.agg.buffer_rgba())
        height, width = frame.shape[:2]
        lines = [part for line in caption.splitlines() for part in textwrap.wrap(line, width // 7)]
        below = 18 * len(lines) + 8
        page = Canvas(width, height + below)
        page.figure.figimage(frame, yo=below, origin="upper")
        for place, line in enumerate(reversed(lines)):
            at = 10 / width, (18 * place + 8) / (height + below)
            page.figure.text(*at, line, size=9, color="black", parse_math=False)
        return page.still()

    def on_mouse(self, handle: Mouse) -> None:
        """Call ``handle(pixel, is_drag)`` on each press, and on each move after `follow_drags`."""

        def receive(event: dict[str, Any]) -> None:
            is_drag = event["type"] == "mousemove"
            if event["buttons"] & 1:
                handle(
                    np.array([event["dataX"], self.figure.bbox.height - event["dataY"]]), is_drag
                )

        self.events = [
            Event(source=self.image, watched_events=["mousedown"]),
            Event(source=self.image, watched_events=["dragstart"], prevent_default_action=True),
            Event(source=self.image, wait=60, throttle_or_debounce="throttle"),
        ]
        self.events[0].on_dom_event(receive)
        self.events[2].on_dom_event(receive)
        self.image.add_class("dt-clickable")

    def follow_drags(self, wanted: bool) -> None:
        self.events[2].watched_events = ["mousemove"] if wanted else []


def png(agg: FigureCanvasAgg) -> bytes:
    saved = io.BytesIO()
    Image.fromarray(np.asarray(agg.buffer_rgba())).save(saved, "PNG", compress_level=1)
    return saved.getvalue()


def fill_axes(ax: Axes) -> None:
    """Widen an equal-aspect view until it fills the place that its axes were given."""
    width, height = np.multiply(ax.get_position(original=True).size, ax.figure.bbox.size)
    (left, right), (bottom, top) = ax.get_xlim(), ax.get_ylim()
    scale = max((right - left) / width, (top - bottom) / height) / 2
    x, y = (left + right) / 2, (bottom + top) / 2
    ax.set(
        xlim=(x - scale * width, x + scale * width), ylim=(y - scale * height, y + scale * height)
    )


def pixels_away(ax: Axes, xy: np.ndarray, pixel: np.ndarray) -> np.ndarray:
    """Give the distance on the screen from each point to the mouse."""
    return np.hypot(*(ax.transData.transform(xy) - pixel).T)
