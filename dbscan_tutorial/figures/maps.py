"""The pictures of lesson 13: clusters on a map of the world, and across the date line."""

from collections.abc import Mapping
from textwrap import fill

import numpy as np

from ..core.clustering import Clustering
from ..core.problem import Points
from ..plots.names import write_names
from ..plots.scene import Scene
from ..plots.style import GREY, INK, PALETTE, WIDE, new_axes


def world(points: Points, finding: str) -> Scene:
    """Start an empty map of the whole world, for points with the great-circle metric."""
    scene = Scene(points, new_axes(5.5, WIDE)).title(finding)
    scene.ax.set(xlim=(-184, 184), ylim=(-90, 90), xticks=range(-180, 181, 60))
    return scene


def name_places(scene: Scene, names: Mapping[int, str]) -> None:
    """Ring rows of a map, and write their names."""
    scene.ring(list(names))
    wrapped = {row: fill(name, 9, break_long_words=False) for row, name in names.items()}
    write_names(scene.ax, scene.xy, wrapped, "small", gap=11)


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
