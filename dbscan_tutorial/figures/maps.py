"""The pictures of lesson 13: clusters on a map of the world, and across the date line."""

from collections.abc import Mapping
from textwrap import fill

import numpy as np
from matplotlib.transforms import Bbox

from ..core.clustering import Clustering
from ..core.problem import Points
from ..plots.scene import Scene, new_axes
from ..plots.style import GREY, INK, PALETTE

_SIDES = [(1, 0), (-1, 0), (0, -1), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1)]


def world(points: Points, finding: str) -> Scene:
    """Start an empty map of the whole world, for points with the great-circle metric."""
    scene = Scene(points, new_axes(5.5, 10.4)).title(finding)
    scene.ax.set(xlim=(-184, 184), ylim=(-90, 90), xticks=range(-180, 181, 60))
    return scene


def name_places(scene: Scene, names: Mapping[int, str]) -> None:
    """Ring rows of a map, and write each name on the side where it covers least."""
    ax = scene.ax
    scene.ring(list(names))
    ax.figure.canvas.draw()  # settle the layout, so that text can be measured
    on_page = ax.transData.transform(scene.xy)
    taken = [Bbox([on_page[row] - 7, on_page[row] + 7]) for row in names]  # the rings
    for row, name in names.items():
        tries = [
            ax.annotate(
                fill(name, 9, break_long_words=False),
                tuple(scene.xy[row]),
                (7 * x, 7 * y),
                textcoords="offset points",
                ha=("center", "left", "right")[x],
                va=("center", "bottom", "top")[y],
                fontsize=8,
                color=INK,
                parse_math=False,
            )
            for x, y in _SIDES
        ]
        boxes = [text.get_window_extent().padded(2) for text in tries]
        costs = [
            (
                ax.bbox.count_contains(box.corners()) < 4,
                box.count_overlaps(taken),
                box.count_contains(on_page),
            )
            for box in boxes
        ]
        taken.append(tries.pop(costs.index(min(costs))).get_window_extent())
        for text in tries:
            text.remove()


def date_line(rows: np.ndarray, results: Mapping[str, Clustering]) -> None:
    """Draw the same rows of each result, on a map that has the date line in its middle."""
    for ax, (finding, result) in zip(new_axes(4.6, 3.2, 3.2), results.items()):
        lat, lon = result.data.X[rows].T
        scene = Scene(np.column_stack([lon % 360, lat]), ax, margin=0.8).title(finding)
        for kind in "core", "border", "noise":
            colour = GREY if kind == "noise" else PALETTE[0]
            scene.dots(np.flatnonzero(result.kinds[rows] == kind), colour, kind)
        ax.axvline(180, color=INK, lw=0.8, ls="--")
        ax.set_xticks([178, 180, 182], ["178", "±180", "−178"])
        ax.set(xlabel="longitude", ylabel="latitude")
