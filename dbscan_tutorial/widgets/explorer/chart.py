"""The explorer's pictures: the clustering, the k-distance curve and k-means."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from ...core.problem import Points
from ...explanation import Explanation, explain
from ...plots.results import annotate
from ...plots.style import font
from ...plots.tuning import draw_k_distances, frame_k_distances
from ..canvas import LABELLED, Canvas
from ..parameters import unit_of_eps
from ..pointer import Gesture
from ..viewport import KEY, Viewport, rounded
from .selection import Selection
from .state import State

HEIGHT, LOW = 380, 170
PICK, RUBBER, SPACING = 20, 12, 9  # pixels: a click's reach, the eraser's, between drawn points


def unit(selection: Selection) -> str:
    """Name the unit of eps."""
    plain = unit_of_eps(selection.metric)
    return "standard deviations" if selection.is_standardised and plain == "axis units" else plain


def explanation(state: State) -> Explanation | None:
    if state.run.result is None or state.picked is None:
        return None
    return explain(state.run.result, state.picked, names=state.selection.names)


class Chart:
    """Draws a state, and turns what the pointer does on that drawing into the next state."""

    def __init__(self, width: int, side: int, height: int = HEIGHT, density: float = 1) -> None:
        self.main, self.rival = (Viewport(width, height, LABELLED, density) for _ in range(2))
        self.curve = Canvas(side, height, LABELLED, density)
        self._drawn: dict[Canvas, object] = {}
        self._k_means: tuple[object, np.ndarray] = None, np.empty(0)

    def _needs(self, canvas: Canvas, *shows: object) -> bool:
        """Would drawing these change what a canvas now shows?"""
        before = self._drawn.get(canvas)
        self._drawn[canvas] = shows, canvas.width, canvas.height, canvas.density
        return self._drawn[canvas] != before

    def _look(self, canvas: Viewport, state: State, is_named: bool) -> None:
        selection = state.selection
        is_wide = len(selection.used) > 2 and not selection.is_opaque and not selection.trouble
        canvas.look_at(
            selection.points,
            selection.tag if is_named else None,
            (state.across, state.up) if is_wide else None,
            unit="standard deviations" * selection.is_standardised,
        )

    def draw(self, state: State, note: Explanation | None) -> None:
        """Draw the result, or just the points where there is none."""
        frame = state.window, state.across, state.up
        if not self._needs(self.main, frame, state.run, state.picked, state.discs):
            return
        self._look(self.main, state, is_named=True)
        self.main.scene.title(f"DBSCAN:  {KEY}")
        with self.main.showing(state.window) as scene:
            if (result := state.run.result) is None:
                scene.dots()
                return
            if state.discs:
                scene.territories(result)
            scene.clusters(result)
            if note:
                annotate(scene, note)

    def draw_curve(self, state: State) -> None:
        canvas, selection, settings = self.curve, state.selection, state.run.settings
        if not self._needs(canvas, selection, settings):
            return
        label = "k-distance" + " (km)" * selection.is_map
        if (canvas.ax.get_ylim()[1], canvas.ax.get_ylabel()) != (settings.top, label):
            frame_k_distances(canvas.ax, settings.top)
            canvas.ax.set_title("Core below eps", **font("title"))
            canvas.ax.set_ylabel(label)
        with canvas.frame():
            draw_k_distances(canvas.ax, selection.scale.curve(settings.min_samples), settings.eps)

    def draw_rival(self, state: State) -> None:
        frame = state.window, state.across, state.up
        if not self._needs(self.rival, frame, state.selection, state.k_means):
            return
        self._look(self.rival, state, is_named=False)
        points = state.selection.points
        has_means = len(points) and not state.selection.is_opaque
        self.rival.scene.title("k-means" if has_means else "k-means needs coordinates")
        with self.rival.showing(state.window) as scene:
            if has_means:
                labels = self._run_k_means(points, state.k_means)
                scene.clusters(labels).centres(labels)

    def _run_k_means(self, points: Points, k: int) -> np.ndarray:
        from sklearn.cluster import KMeans

        if self._k_means[0] != (points, k):
            X = points.coordinates
            model = KMeans(min(k, len(np.unique(X[:2000], axis=0))), n_init=3, random_state=0)
            self._k_means = (points, k), model.fit_predict(X)
        return self._k_means[1]

    def after(self, gesture: Gesture, state: State) -> State:
        canvas = self.main
        if gesture.kind == "zoom" or (gesture.kind == "drag" and state.mouse == "explain"):
            return replace(state, window=canvas.moved(gesture))
        if state.mouse == "explain":
            near = canvas.near(canvas.scene.xy, gesture.path[0], PICK)
            return replace(state, picked=int(near[0]) if len(near) else None, cluster=None)

        selection, is_in_stroke = state.selection, state.is_in_stroke and not gesture.is_new
        if selection.trouble or selection.is_opaque:
            raise ValueError(selection.trouble or "Only points with coordinates can be edited.")
        # A whole drag is undone at once.
        before = selection.edits.before if is_in_stroke else selection.edits
        pixels = [pixel for pixel in _along(gesture.path) if canvas.holds(pixel)]
        if state.mouse == "erase":
            near = np.concatenate(
                [[], *(canvas.near(canvas.scene.xy, pixel, RUBBER) for pixel in pixels)]
            ).astype(np.intp)
            new = selection.erasing(near, before) if len(near) else None
        else:
            values = self._values(
                self._spaced(pixels) if gesture.kind == "drag" else pixels, selection
            )
            new = selection.drawing(values, before) if values else None
        state = state.edited(new, state.window or canvas.whole) if new else state
        return replace(state, is_in_stroke=is_in_stroke or new is not None)

    def _spaced(self, pixels: list[np.ndarray]) -> list[np.ndarray]:
        """Keep the places that are clear of all points, and of each other."""
        kept: list[np.ndarray] = []
        for pixel in pixels:
            is_clear = all(np.hypot(*(pixel - other)) >= SPACING for other in kept)
            if is_clear and not len(self.main.near(self.main.scene.xy, pixel, SPACING)):
                kept.append(pixel)
        return kept

    def _values(self, pixels: list[np.ndarray], selection: Selection) -> list[list[float]]:
        """Give the table's values for points at these places, to about a pixel's precision."""
        if len(selection.used) > 2:
            raise ValueError("A click gives only two values. To draw, choose just two columns.")
        zero, size = selection.units
        order = [1, 0] if selection.is_map else [0, 1][: len(size)]  # a map has longitude across
        corners = (
            self.main.place_of([pixel, pixel + 1])[:, order] * size + zero for pixel in pixels
        )
        values = [[*map(rounded, *pair)] for pair in corners]
        if selection.is_map:  # the frame may reach beyond the poles
            return [[lat, lon] for lat, lon in values if abs(lat) <= 90 and abs(lon) <= 360]
        return values

    def chosen(self, choice: str, state: State) -> State:
        """Zoom to a "cluster 3", or to the "point 17" and the crowd that is nearest to it."""
        kind, number = choice.split()[0], int(choice.split()[1])
        if (result := state.run.result) is None:
            return state
        if kind == "cluster":
            rows, state = (
                np.flatnonzero(result.labels == number),
                replace(state, picked=None, cluster=number),
            )
        else:
            cores = np.flatnonzero(result.is_core)
            nearest = cores[np.argsort(result.data.between(number, cores))[:1]]
            rows, state = np.r_[number, nearest], replace(state, picked=number, cluster=None)
        return replace(state, window=self.main.close_to(rows, result.data.eps))


def _along(path: np.ndarray) -> np.ndarray:
    """Fill in a path, since a quick hand reports only a few places."""
    steps = (np.linspace(a, b, int(np.hypot(*(b - a)) // 3) + 2)[1:] for a, b in pairwise(path))
    return np.vstack([path[:1], *steps])
