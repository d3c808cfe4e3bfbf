"""The pictures of the first two lessons."""

from typing import Any

import numpy as np
from matplotlib import pyplot

from ..core.clustering import Clustering
from ..core.english import counted
from ..plots.scene import Scene
from ..plots.style import GREY, INK, PALETTE, WIDE, new_axes


def panels(*point_sets: np.ndarray, margin: float = 0) -> list[Scene]:
    """Make a row of empty scenes, one for each set of points."""
    count = len(point_sets)
    axes = pyplot.subplots(1, count, layout="constrained", squeeze=False)[1][0]
    scenes = [Scene(X, ax, margin=margin) for X, ax in zip(point_sets, axes)]
    tallest = max(scene.ax.get_data_ratio() for scene in scenes)
    pyplot.gcf().set_size_inches(WIDE, min(tallest * 9.4 / count, 3.3) + 0.9)
    return scenes


def side_by_side(results: dict[str, Clustering]) -> None:
    """Draw results in a row, each under its heading and its counts."""
    scenes = panels(*(result.data.X for result in results.values()))
    for scene, (heading, result) in zip(scenes, results.items()):
        counts = f"{counted(result.n_clusters, 'cluster')}, {result.is_noise.sum()} noise"
        scene.clusters(result).title(f"{heading}\n{counts}")


def k_means(scene: Scene, model: Any) -> Scene:
    """Colour the points by a fitted scikit-learn k-means, with a star on each centre."""
    return scene.clusters(model.labels_).centres(model.labels_)


def picture_language() -> None:
    """A key to the marks that every figure uses."""
    ax = new_axes(1.9, WIDE)
    x = [0, 3, 6, 8.6, 9.4, 12, 14.2, 15.8]
    scene = Scene(np.column_stack([x, np.zeros(len(x))]), ax)
    scene.dots([0, 3, 6], PALETTE[0], "core").dots([1, 7], PALETTE[0], "border")
    scene.dots([2], GREY, "noise").dots([4], PALETTE[1], "core")
    scene.dots([5]).discs([5], 0.8).arrows([6, 7])
    for place, caption in enumerate(
        [
            "large dot: core\n(in a crowd)",
            "small ring: border\n(at a crowd's edge)",
            "grey cross: noise\n(in no cluster)",
            "colour:\nwhich cluster",
            "dashed circle:\nwhat counts as near",
            'arrow:\n"directly reaches"',
        ]
    ):
        ax.text(3 * place, -1, caption, ha="center", va="top", color=INK)
    ax.set(xlim=(-1.5, 16.5), ylim=(-1.9, 1))
    ax.set_axis_off()
    scene.title("Shape is the kind of point; colour is the cluster")
