"""A canvas that shows points, through a window that can be zoomed and moved."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from math import floor, log10
from typing import Any, Self

import ipywidgets
import numpy as np
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import Bbox

from ..core.problem import Points
from ..plots.names import write_names
from ..plots.scene import MOST_NAMES, Scene
from ..plots.style import quieten
from .canvas import Canvas
from .display import LiveView
from .pointer import Gesture

KEY = "● core   ○ border   × noise"


@dataclass(frozen=True, eq=False)
class Window:
    """A box to show, which is widened to fill the canvas.

    ``stretch`` is how many units a pixel spans upwards for each that it spans across. With None,
    the box is shown as it is.
    """

    middle: np.ndarray
    half: np.ndarray
    stretch: float | None

    def fitted(self, size: Any) -> Self:
        if self.stretch is None:
            return self
        shape = size * [1, self.stretch]
        return replace(self, half=shape * (self.half / shape).max())

    def rescaled(self, shift: Any, factor: Any) -> Self:
        """Follow points that have been multiplied by a factor and then shifted."""
        stretch = self.stretch and self.stretch * factor[1] / factor[0]
        return type(self)(self.middle * factor + shift, self.half * factor, stretch)


class Viewport(Canvas):
    scene: Scene
    whole: Window  # around all the points
    window: Window  # as it was last shown
    _looks_at: tuple[object, object] = None, None
    _shows: object = None

    def look_at(
        self,
        points: Points,
        name_of: Callable[[int], str | None] | None = None,
        columns: tuple[int, int] | None = None,
        margin: float = 0,
        unit: str = "",
    ) -> None:
        """Take up points, unless they are the ones on show. ``margin`` is room for discs."""
        if (points, columns) == self._looks_at:
            return
        self._looks_at, self._name_of = (points, columns), name_of
        self.scene = Scene(points, self.ax, columns=columns)
        view = self.scene.view
        unit = "degrees" if points.metric == "great_circle" else unit
        labels = [f"{label} ({unit})" if label and unit else label or unit for label in view.labels]
        self.whole = self._around(view.xy, *view.bounds(margin))
        if self.whole.stretch is None:
            labels[1] += " (not to scale)"
        quieten(self.ax, *labels)
        self.ax.set_aspect("auto")
        self.ax.ticklabel_format(useOffset=False)
        for axis in self.ax.xaxis, self.ax.yaxis:
            axis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5]))
        self.ax.yaxis.set_visible(not view.is_line)

    def _around(self, xy: np.ndarray, low: np.ndarray, high: np.ndarray) -> Window:
        """Keep discs round, unless one column would then shrink to a line."""
        points, middle = self.scene.view.points, (low + high) / 2
        if points.metric == "great_circle":
            return Window(middle, (high - low) / 2, _degree_east(middle[1]))
        if len(xy) > 2 and (self.scene.view.is_faithful or self._looks_at[1]):
            least, most = _corners(xy)
            spans = most - least
            if 0 < spans.min() < spans.max() / (6 if points.column_names else 20):
                return Window((least + most) / 2, 0.55 * spans, None)
        return Window(middle, (high - low) / 2, 1)

    @contextmanager
    def showing(self, window: Window | None = None) -> Iterator[Scene]:
        """Show what is drawn on the scene inside this block. By default, all of it is in view."""
        shows = self.scene, window, self.width, self.height, self.density
        if shows != self._shows:
            self._shows, self.window = shows, (window or self.whole).fitted(self.ax.bbox.size)
            middle, half = self.window.middle, self.window.half
            self._write_names(self.scene.zoom(middle - half, middle + half))
            self._space_ticks()
        with self.frame():
            yield self.scene

    def _space_ticks(self) -> None:
        """Close up, numbers grow long. Then there are fewer, and the upright axis's are turned."""
        self.ax.locator_params("both", nbins="auto")
        across, up = map(_longest_number, (self.ax.xaxis, self.ax.yaxis))
        self.ax.locator_params("x", nbins=max(int(self.width / (36 + 9 * across)), 2))
        self.ax.locator_params("y", nbins=4 if up > 4 else "auto")
        self.ax.tick_params("y", labelrotation=90 * (up > 4))

    def _write_names(self, rows: np.ndarray) -> None:
        """Name the points in view, if they are few, and each has room for its name."""
        for old in list(self.ax.texts):
            old.remove()
        if self._name_of and 0 < len(rows) <= MOST_NAMES:
            places = self.pixel_of(self.scene.xy[rows]) @ [1, 1j]
            gaps = np.sort(abs(places[:, None] - np.append(places, np.inf)))[:, 1]
            names = {
                at: name
                for at, p in enumerate(rows)
                if (name := self._name_of(p)) and gaps[at] >= 6 * (len(name) - 1)
            }
            is_long = max(map(len, names.values()), default=0) > 2
            size: Any = ("small", 11) if is_long else ()
            write_names(self.ax, self.scene.xy[rows], names, *size)
        taken: list[Bbox] = []
        for new in list(self.ax.texts):
            # Any rim may come this way, and must part around the name. Points stay on top.
            new.set(bbox={"boxstyle": "round,pad=0.28", "fc": "white", "ec": "none"}, zorder=2.5)
            box = new.get_window_extent().padded(2)
            is_clear = self.ax.bbox.count_contains(box.corners()) == 4 and not box.count_overlaps(
                taken
            )
            if is_clear or not is_long:
                taken.append(box)
            else:
                new.remove()

    def moved(self, gesture: Gesture) -> Window:
        """Give the window in which what was under the pointer is under it still."""
        start, end = self.place_of(gesture.path[[0, -1]])
        middle, half = self.window.middle, self.window.half
        nearest = np.maximum(1e-7 * self.whole.half, 1e-12 * abs(middle))  # floats run out
        factor = np.clip(
            gesture.factor, min((half / self.whole.half).min() / 8, 1), (half / nearest).min()
        )
        return replace(self.window, middle=start + (middle - end) / factor, half=half / factor)

    def zoomed(self, factor: float) -> Window:
        return self.moved(Gesture("zoom", self.pixel_of([self.window.middle]), factor=factor))

    def close_to(self, rows: Any, eps: float) -> Window:
        """Give a window that holds some points, with room for a disc around each."""
        xy, whole = self.scene.xy[rows], self.whole
        is_map = self.scene.view.points.metric == "great_circle"
        if is_map and np.ptp(xy[:, 0]) > 180:  # if the map's edge parts them, show the larger part
            east = np.sort(xy[:, 0])
            if (gaps := np.diff(east)).max() > 180:
                is_left = xy[:, 0] <= east[gaps.argmax()]
                xy = xy[is_left == (is_left.mean() >= 0.5)]
        low, high = _corners(xy)
        rim = self.scene.view.outline(rows[0], eps)
        room = whole.half / 20 if rim is None else np.ptp(rim, axis=0) / 2
        half = 0.6 * (high - low) + np.clip(room, 1e-7 * whole.half, whole.half / 2)
        middle = (low + high) / 2
        return Window(middle, half, _degree_east(middle[1]) if is_map else whole.stretch)

    def holds(self, pixel: np.ndarray) -> bool:
        return self.ax.bbox.contains(*pixel * self.density)


def zoom_buttons(view: LiveView, canvas: Viewport) -> ipywidgets.Widget:
    """Make buttons for a view whose state has a ``window``, and let the wheel zoom it too."""

    def through(window: Window | None) -> Any:
        return replace(view.state, window=window)

    canvas.pointer.zooms = True
    buttons = [
        view.button(
            "+",
            "Zoom in. So do Ctrl with the wheel, and a pinch",
            lambda: through(canvas.zoomed(2)),
        ),
        view.button("−", "Zoom out", lambda: through(canvas.zoomed(1 / 2))),
        view.button("Whole view", "Show all the points", lambda: through(None)),
    ]
    return ipywidgets.HBox(buttons)


def _longest_number(axis: Any) -> float:
    """Measure an axis's widest label in digits. A point is narrower, and a minus wider."""
    labels = axis.get_major_formatter().format_ticks(axis.get_majorticklocs())
    return max(len(label) - label.count(".") / 2 + label.count("−") / 3 for label in labels)


def _corners(xy: np.ndarray) -> np.ndarray:
    return np.array([[column.min(), column.max()] for column in xy.T]).T


def _degree_east(latitude: float) -> float:
    """Give its length in degrees north, so that discs on a map are round."""
    return max(float(np.cos(np.radians(latitude))), 0.2)


def rounded(value: float, beside: float) -> float:
    """Round a value to a 1 or a 5, in the decimal place where it differs from another."""
    gap = abs(beside - value) or 1
    unit = 10.0 ** floor(log10(gap))
    step = unit * (5 if gap >= 5 * unit else 1)
    return float(f"{round(value / step) * step:.14g}")
