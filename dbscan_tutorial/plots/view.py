"""How points of any kind are laid on a flat page, and what a neighbourhood looks like there."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..core.metrics import EARTH_RADIUS_KM
from ..core.problem import Points

_TURN = np.linspace(0, 2 * np.pi, 97)


class View:
    """Page positions ``xy`` for the points, with axis labels that say what is projected."""

    def __init__(self, points: Points, columns: Sequence[int | str] | None = None) -> None:
        X, width = points.X, points.X.shape[1]
        self.points, self.is_line, self.is_faithful = points, False, width <= 2
        names = points.column_names or [f"column {column}" for column in range(width)]
        self.labels = points.column_names or ["", ""]
        if points.is_sparse and width <= 2:
            X = X.toarray()  # no more than the page positions themselves
        if not len(points):
            self.xy, self.labels = np.empty((0, 2)), ["", ""]
        elif points.is_matrix:
            if points.is_sparse:
                raise ValueError(
                    "A graph has no positions. Draw Scene(X).clusters(result) instead."
                )
            self.xy, self.is_faithful = _map_from_distances(X), False
            self.labels = ["a flat map that approximates the distances", ""]
        elif points.metric == "great_circle":
            self.xy = np.column_stack([east := _in_one_piece(X[:, 1]), X[:, 0]])
            self.labels = ["longitude" + ", where 181 is −179" * bool(east.max() > 180), "latitude"]
        elif columns is not None:
            chosen = [names.index(c) if c in names else c for c in columns]
            if len(chosen) != 2 or not all(c in range(width) for c in chosen):
                raise ValueError(f"columns must be two of {names}, by name or by number.")
            self.xy, self.labels = X[:, np.array(chosen)], [names[int(c)] for c in chosen]
            self.xy = self.xy.toarray() if hasattr(self.xy, "toarray") else self.xy
            self.is_faithful = sorted(chosen) == [0, 1] and width == 2
            self.labels[0] += f"  (2 of {width} columns shown)" if width > 2 else ""
        elif width == 1:
            self.xy, self.is_line = np.column_stack([X, np.zeros(len(points))]), True
            self.labels = [self.labels[0], ""]
        elif width == 2:
            self.xy = X
        else:
            self.xy = _widest_sparse_directions(X) if points.is_sparse else _widest_directions(X)
            self.labels = [f"{width} columns projected: principal component 1", "component 2"]

    def bounds(self, margin: float = 0) -> tuple[np.ndarray, np.ndarray]:
        """Give the low and high corners of a frame around the points, never a sliver."""
        if not len(self.xy):
            return np.zeros(2), np.array([10.0, 7.5])
        low, high = np.array([[column.min(), column.max()] for column in self.xy.T]).T
        longest = max((high - low).max() or 1.0, 1e-9 * abs(high).max())
        half = (high - low) / 2 + max(margin, (0.08 if len(self.xy) < 50 else 0.04) * longest)
        half = np.maximum(half, half.max() / (6 if self.is_line else 3))
        return (low + high) / 2 - half, (low + high) / 2 + half

    def outline(self, p: int, eps: float) -> np.ndarray | None:
        """Trace the rim of p's neighbourhood, or give None if the page cannot show it truly."""
        formula, (x, y) = self.points.formula, self.xy[p]
        if formula is None or not self.is_faithful:
            return None
        if self.points.metric == "cosine":  # a wedge from the origin
            angles = np.arctan2(y, x) + np.arccos(max(1 - eps, -1)) * np.linspace(-1, 1, 97)
            far = 4 * abs(self.xy).max()
            return np.vstack([[0, 0], far * np.column_stack([np.cos(angles), np.sin(angles)])])
        if self.points.metric == "great_circle":  # a circle on the globe, stretched by the map
            arc, lat = eps / EARTH_RADIUS_KM, np.radians(y)
            if arc + abs(lat) >= np.pi / 2:
                return None  # it holds a pole, and is no closed curve on this map
            up = np.sin(lat) * np.cos(arc) + np.cos(lat) * np.sin(arc) * np.cos(_TURN)
            east = np.sin(_TURN) * np.sin(arc) * np.cos(lat), np.cos(arc) - np.sin(lat) * up
            return np.column_stack([x + np.degrees(np.arctan2(*east)), np.degrees(np.arcsin(up))])
        ring = np.column_stack([np.cos(_TURN), np.sin(_TURN)])
        return self.xy[p] + eps * ring / np.linalg.norm(ring, formula.power, axis=1, keepdims=True)


def _in_one_piece(east: np.ndarray) -> np.ndarray:
    """Move the map's edge if it cuts through a region, as the date line does through Fiji."""
    others = east % 360, (east + 180) % 360 - 180
    return next((other for other in others if np.ptp(other) < np.ptp(east) - 180), east)


def _widest_directions(X: np.ndarray) -> np.ndarray:
    """Project onto the first two principal components, found from a sample of the rows."""
    centred = X - X.mean(axis=0)
    sample = centred[:: len(X) // 2000 + 1]
    axes = np.linalg.svd(np.vstack([sample, 0 * sample[:1]]), full_matrices=False)[2][:2]
    return centred @ (axes.T * np.sign(axes[[0, 1], abs(axes).argmax(axis=1)]))


def _widest_sparse_directions(X: Any) -> np.ndarray:
    """The same for sparse rows, which scikit-learn centres without filling them in."""
    from sklearn.decomposition import PCA

    used = X[:, np.union1d(X.indices, range(3))]
    if X.shape[0] < 3 or not (used.max(axis=0) - used.min(axis=0)).count_nonzero():
        return _widest_directions(used[:2].toarray())[np.arange(X.shape[0]) % 2]  # no more to see
    return PCA(2, svd_solver="arpack", random_state=0).fit_transform(used)


def _map_from_distances(distances: np.ndarray) -> np.ndarray:
    """Classical multidimensional scaling, from the distances to at most 200 landmark points."""
    landmarks = np.linspace(0, len(distances) - 1, min(max(len(distances), 2), 200)).astype(int)
    squared = distances[:, landmarks] ** 2
    squared -= squared[landmarks].mean(axis=0)
    squared -= squared.mean(axis=1, keepdims=True)
    values, vectors = np.linalg.eigh(-squared[landmarks] / 2)
    spread = np.sqrt(np.maximum(values[:-3:-1], 1e-9 * values[-1] + 1e-300))
    return -squared / 2 @ vectors[:, :-3:-1] / spread
