"""The explorer's picture: the clustering, beside the k-distance curve or k-means."""

from collections.abc import Sequence

import numpy as np

from ..core.clustering import Clustering
from ..core.neighbours import search
from ..core.problem import Points
from ..explanation import Explanation
from ..plots.results import annotate
from ..plots.scene import Scene
from ..plots.tuning import draw_k_distances, frame_k_distances
from .canvas import Canvas, fill_axes, pixels_away

CURVE_POINTS = 1000  # the curve is drawn from this many points' k-distances


class Chart:
    scene: Scene
    rival: Scene | None  # the k-means panel
    names: Sequence[str] | None

    def __init__(self) -> None:
        self.canvas = Canvas(800, 380)
        self._layout: tuple[object, object] | None = None

    def load(self, points: Points, names: Sequence[str] | None, keep_frame: bool) -> None:
        """Take new points. After an edit, the frame stays where it was."""
        is_same = keep_frame and self._layout is not None
        self._frame = (self.scene.ax.get_xlim(), self.scene.ax.get_ylim()) if is_same else None
        if not is_same or names != self.names:
            self._layout = None
        self.points, self.names = points, names
        self._search, self._reach = search(points), np.empty((0, 0))
        self._k_means: dict[int, np.ndarray] = {}
        self._is_stale = True

    def reach(self, min_samples: int) -> np.ndarray:
        """Give sorted k-distances. One search serves every min_samples up to twice this one."""
        n = len(self.points)
        if not n or min_samples > n:
            return np.full(min(n, 1), np.inf)
        if min_samples > self._reach.shape[1]:
            most = CURVE_POINTS if self.points.formula else 100
            rows = np.random.default_rng(0).permutation(n)[:most]
            self._reach = self._search.nearest(rows, max(2 * min_samples, 32))[1]
        return np.sort(self._reach[:, min_samples - 1])

    def draw(
        self,
        result: Clustering | None,
        *,
        top: float,
        columns: tuple[int, int] | None,
        discs: bool,
        k_means: int,
        note: Explanation | None,
    ) -> None:
        """Draw a result, or just the points where there is none."""
        layout = (columns, "k-means" if k_means else top)
        if layout != self._layout:
            if self._layout is not None and columns != self._layout[0]:
                self._frame = None
            self._lay_out(columns, top, bool(k_means))
        elif self._is_stale:
            for scene in filter(None, (self.scene, self.rival)):
                scene.look_at(self.points, columns)
        self._layout, self._is_stale = layout, False
        with self.canvas.frame():
            if result is None:
                self.scene.dots()
                return
            if discs:
                self.scene.territories(result)
            self.scene.clusters(result)
            if note:
                annotate(self.scene, note)
            if self.rival:
                labels = self._run_k_means(k_means)
                self.rival.clusters(labels).centres(labels)
            else:
                draw_k_distances(self.side, self.reach(result.data.min_samples), result.data.eps)

    def _lay_out(self, columns: tuple[int, int] | None, top: float, with_rival: bool) -> None:
        places = [(0.08, 0.12, 0.56, 0.81), (0.73, 0.12, 0.25, 0.81)]
        if with_rival:
            places = [(0.08, 0.12, 0.44, 0.81), (0.55, 0.12, 0.44, 0.81)]
        main, self.side = self.canvas.fresh_axes(*places)
        self.scene = Scene(self.points, main, names=self.names, columns=columns)
        self.scene.title("DBSCAN:  ● core   ○ border   × noise")
        self.rival = None
        if with_rival:
            self.rival = Scene(self.points, self.side, columns=columns).title("k-means")
            self.side.set(yticks=[], ylabel="")
        else:
            frame_k_distances(self.side, top)
            self.side.set_title("Core below eps (dashed)", fontsize=10.5)
        for scene in filter(None, (self.scene, self.rival)):
            if self._frame:
                scene.ax.set(xlim=self._frame[0], ylim=self._frame[1])
            fill_axes(scene.ax)

    def _run_k_means(self, k: int) -> np.ndarray:
        from sklearn.cluster import KMeans

        if self.points.is_matrix:
            raise ValueError("k-means needs coordinates, and this is a matrix of distances.")
        if k not in self._k_means:
            X = self.points.coordinates
            model = KMeans(min(k, len(np.unique(X[:2000], axis=0))), n_init=3, random_state=0)
            self._k_means[k] = model.fit_predict(X)
        return self._k_means[k]

    def near(self, pixel: np.ndarray, radius: float) -> np.ndarray:
        """Give the points within so many pixels of the mouse, nearest first."""
        away = pixels_away(self.scene.ax, self.scene.xy, pixel)
        rows = np.flatnonzero(away <= radius)
        return rows[np.argsort(away[rows])]
