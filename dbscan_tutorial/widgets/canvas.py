"""A matplotlib figure shown as a live image: quick to redraw, sharp, and as wide as its place."""

import struct
import textwrap
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any

import ipywidgets
import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from ..plots.style import font
from .pointer import Pointer

BARE, LABELLED = (1, 1, 1, 1), (60, 42, 16, 24)  # margins: left, bottom, right, top
FRAME_WIDTH, FRAME_DENSITY = 400, 1.5  # laid out for a phone, and sharp at 600 pixels


class Canvas:
    """One Axes. Ticks and labels are drawn once, as a backdrop, and each frame over a copy of it.

    Sizes and places are in the page's pixels, each of which is ``density`` pixels of the image.
    The figure is unknown to pyplot, so it is never shown twice and never lingers there.
    """

    def __init__(
        self, width: int, height: int, margins: Sequence[int] = BARE, density: float = 1
    ) -> None:
        self.figure, self.margins = Figure(facecolor="white"), margins
        self.agg = FigureCanvasAgg(self.figure)
        self.ax = self.figure.add_axes((0, 0, 1, 1), facecolor="white")
        self._backdrop: Any = None
        self._backdrop_shows: object = None
        self.resize(width, height, density)

    def resize(self, width: int, height: int, density: float) -> None:
        self.width, self.height, self.density = max(width, 160), height, min(density, 2)
        self.figure.set_dpi(100 * self.density)
        self.figure.set_size_inches(self.width / 100, height / 100)
        left, bottom, right, top = np.divide(self.margins, [self.width, height] * 2)
        self.ax.set_position((left, bottom, 1 - left - right, 1 - bottom - top))

    @cached_property
    def image(self) -> ipywidgets.Image:
        return ipywidgets.Image(format="png")

    @cached_property
    def pointer(self) -> Pointer:
        return Pointer()

    @cached_property
    def widget(self) -> ipywidgets.Box:
        return self.pointer.over(self.image).add_class("dt-canvas")

    @property
    def pixels(self) -> np.ndarray:
        return np.asarray(self.agg.buffer_rgba())

    @contextmanager
    def frame(self) -> Iterator[None]:
        """Show whatever is drawn inside this block, and then take it off the axes again."""
        ax, fixed = self.ax, set(self.ax.get_children())
        names = list(ax.texts)
        words = ax.get_xlabel(), ax.get_ylabel(), ax.get_title(), ax.yaxis.get_visible()
        shows = self.width, self.height, self.density, ax.viewLim.bounds, words
        if shows != self._backdrop_shows:
            for name in names:
                name.set_animated(True)  # left out of the backdrop, to go over each frame
            self.agg.draw()
            self._backdrop, self._backdrop_shows = self.agg.copy_from_bbox(self.figure.bbox), shows
        try:
            yield
        finally:
            self.agg.restore_region(self._backdrop)
            new = [artist for artist in ax.get_children() if artist not in fixed]
            for artist in sorted(new + names, key=lambda artist: artist.get_zorder()):
                self.figure.draw_artist(artist)
            for artist in new:
                artist.remove()
            if "widget" in vars(self):  # a canvas for stills has none
                self.image.layout.height = f"{self.height}px"
                self.image.value = png(self.pixels)

    def pixel_of(self, xy: Any) -> np.ndarray:
        return self.ax.transData.transform(xy) / self.density

    def place_of(self, pixel: Any) -> np.ndarray:
        return self.ax.transData.inverted().transform(np.multiply(pixel, self.density))

    def near(self, xy: np.ndarray, pixel: np.ndarray, radius: float) -> np.ndarray:
        """Give the points within so many pixels of the pointer, nearest first."""
        left, right = self.place_of([pixel - radius, pixel + radius])[:, 0]
        rows = np.flatnonzero((left <= xy[:, 0]) & (xy[:, 0] <= right))
        away = np.hypot(*(self.pixel_of(xy[rows]) - pixel).T)
        return rows[away <= radius][np.argsort(away[away <= radius], kind="stable")]


def written(lines: Iterable[tuple[str, dict[str, Any]]], width: int, density: float) -> np.ndarray:
    """Set lines of text, each in its own style, as the pixels of a picture."""
    lines = list(lines)
    page = Canvas(width, 17 * len(lines) + 8, density=density)
    page.ax.set_visible(False)
    for place, (line, style) in enumerate(lines):
        at = 10 / page.width, 1 - 17 * (place + 1) / page.height
        page.figure.text(*at, line, **{"color": "black", **font("label", line), **style})
    page.agg.draw()
    return page.pixels


def captioned(canvases: Sequence[Canvas], caption: str) -> bytes:
    """Give what some canvases now show, side by side over some text, as one PNG."""
    width = sum(canvas.width for canvas in canvases)
    lines = [part for line in caption.splitlines() for part in textwrap.wrap(line, width // 7)]
    below = written([(line, {}) for line in lines], width, canvases[0].density)
    return png(joined([joined([canvas.pixels for canvas in canvases], axis=1), below], axis=0))


def joined(pictures: Sequence[np.ndarray], axis: int) -> np.ndarray:
    """Put pictures one below another (axis 0) or side by side (1), filling out with white."""
    most = max(picture.shape[1 - axis] for picture in pictures)
    gaps = (most - picture.shape[1 - axis] for picture in pictures)
    pads = ([(0, gap * axis), (0, gap * (1 - axis)), (0, 0)] for gap in gaps)
    padded = [np.pad(each, pad, constant_values=255) for each, pad in zip(pictures, pads)]
    return np.concatenate(padded, axis)


def png(pixels: np.ndarray) -> bytes:
    """Write RGBA pixels. Pillow tries filters on each row, which doubles a frame's time."""

    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    height, width = pixels.shape[:2]
    rows = np.pad(pixels.reshape(height, -1), [(0, 0), (1, 0)])  # a first byte of 0: no filter
    head = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)
    chunks = head, b"IDAT" + zlib.compress(rows.data, 1), b"IEND"
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, chunks))
