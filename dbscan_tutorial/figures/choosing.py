"""The pictures of lesson 09, on choosing eps and min_samples."""

import numpy as np

from ..core.clustering import Clustering
from ..core.english import counted
from ..core.problem import Problem
from ..data.datasets import letters
from ..explanation import Explanation
from ..plots.scene import Scene
from ..plots.style import GREY, INK, PALETTE, font, panels
from ..plots.suggestions import draw_tree, picked_at
from ..plots.tuning import MARK, log_eps
from ..tuning.hierarchy import Neighbours


def growing_disc(p: int, radii: list[float]) -> None:
    """Draw a disc of each radius round one lettered point, and colour the points that it holds."""
    data = letters()
    assert data.names
    distances = Problem(data.X, data.eps, data.min_samples).distances_from(p)
    for ax, eps in zip(panels(3.7, len(radii)), radii):
        inside = (distances <= eps).nonzero()[0]
        is_core = len(inside) >= data.min_samples
        scene = Scene(data.X, ax, names=data.names).dots(colour=GREY).dots(inside, PALETTE[0])
        scene.discs([p], eps, PALETTE[0]).ring([p])
        scene.dots([p], PALETTE[0], "core" if is_core else "plain")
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


def trees(results: dict[str, Clustering]) -> None:
    """Draw each run's tree of clusters, with the run itself as a cut through it."""
    for ax, (title, result) in zip(axes := panels(3.8, len(results)), results.items()):
        data = result.data
        tree = Neighbours(data, np.arange(len(data))).tree(data.min_samples)
        draw_tree(ax, tree, picked_at(tree, result, np.arange(result.n_clusters) % len(PALETTE)))
        ax.axvline(data.eps, color=MARK, linestyle="--", linewidth=1.2)
        ax.set_title(title, **font("title"))
    ratio = max(np.divide(*ax.get_xlim()[::-1]) for ax in axes)
    for ax in axes:  # so that equally long lives look equally long
        right = ax.get_xlim()[1]
        log_eps(ax, span := np.array([right / ratio, right]))
        ax.set_xlim(*span)


def spanning_tree(edges: np.ndarray) -> None:
    """Draw a spanning tree of the lettered points, given as a matrix, with each edge's height."""
    data = letters()
    scene = Scene(data.X, names=data.names).dots()
    for p, q in zip(*edges.nonzero()):
        ends, is_linked = data.X[[p, q]], edges[p, q] <= data.eps
        colour, dashes, width = (PALETTE[0], "-", 3) if is_linked else (GREY, ":", 1.3)
        scene.ax.plot(*ends.T, color=colour, linestyle=dashes, linewidth=width, zorder=2)
        box = {"facecolor": "white", "edgecolor": "none", "pad": 1}
        text = f"{edges[p, q]:.3g}"
        x, y = ends.mean(axis=0)
        scene.ax.text(x, y, text, ha="center", va="center", color=INK, bbox=box, **font("label"))
    scene.title("Each edge shows the eps from which it links two core points")
