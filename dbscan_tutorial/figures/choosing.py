"""The pictures of lesson 09, on choosing eps and min_samples."""

import numpy as np

from ..core.english import counted
from ..core.problem import Problem
from ..data.datasets import letters
from ..explanation import Explanation
from ..plots.scene import Scene
from ..plots.style import PALETTE, panels
from ..plots.tuning import MARK


def growing_disc(p: int, radii: list[float]) -> None:
    """Draw a disc of each radius round one lettered point, and ring the points that it holds."""
    data = letters()
    assert data.names
    distances = Problem(data.X, data.eps, data.min_samples).distances_from(p)
    for ax, eps in zip(panels(3.7, len(radii)), radii):
        inside = (distances <= eps).nonzero()[0]
        is_core = len(inside) >= data.min_samples
        scene = Scene(data.X, ax, names=data.names).dots().ring(inside)
        scene.discs([p], eps, PALETTE[0]).dots([p], PALETTE[0], "core" if is_core else "plain")
        (x, y), room = data.X[p] - (0.4, 0), 1.57 * max(radii)  # a little left, for B's name
        ax.set(xlim=(x - room, x + room), ylim=(y - room, y + room))
        kind = "core" if is_core else "not core"
        scene.title(f"eps = {eps:.3g}: {counted(len(inside), 'point')}, {kind}")


def crossing(note: Explanation, truth: np.ndarray) -> Scene:
    """Draw the chain that joins two points, and pick out each step from one shape to another."""
    chain = np.array(note.chains[0])
    scene = Scene(note.clustering.data).clusters(note.clustering).arrows(chain.tolist())
    for step in np.flatnonzero(np.diff(truth[chain])):
        ends = chain[step : step + 2]
        scene.ring(ends, MARK).ax.plot(*scene.xy[ends].T, color=MARK, linewidth=3.5, zorder=5)
    return scene.ring(note.points)
