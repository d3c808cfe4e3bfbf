"""The pictures of the first two lessons, and the check that widgets work."""

import base64
import io
from typing import Any

import ipywidgets
import numpy as np
from IPython.display import display
from matplotlib import pyplot
from matplotlib.figure import Figure

from ..clustering import Clustering
from ..data.datasets import smiley
from ..inputs import counted
from ..plots.results import plot
from ..plots.scene import Scene
from ..plots.style import GREY, INK, PALETTE
from ..versions.queue import dbscan_queue


def panels(*point_sets: np.ndarray, margin: float = 0) -> list[Scene]:
    """Make a row of empty scenes, one for each set of points."""
    count = len(point_sets)
    axes = pyplot.subplots(1, count, layout="constrained", squeeze=False)[1][0]
    scenes = [Scene(X, ax, margin=margin) for X, ax in zip(point_sets, axes)]
    tallest = max(scene.ax.get_data_ratio() for scene in scenes)
    pyplot.gcf().set_size_inches(10.4, min(tallest * 9.4 / count, 3.3) + 0.9)
    return scenes


def side_by_side(results: dict[str, Clustering]) -> None:
    """Draw results in a row, each under its heading and its counts."""
    scenes = panels(*(result.data.X for result in results.values()))
    for scene, (heading, result) in zip(scenes, results.items()):
        counts = f"{counted(result.n_clusters, 'cluster')}, {result.is_noise.sum()} noise"
        scene.clusters(result).title(f"{heading}\n{counts}")


def k_means(scene: Scene, model: Any) -> Scene:
    """Colour the points by a fitted scikit-learn k-means, with a star on each centre."""
    scene.clusters(model.labels_)
    scene.ax.plot(*model.cluster_centers_.T, "*", ms=17, color=INK, mec="white", zorder=5)
    return scene


def picture_language() -> None:
    """A key to the marks that every figure uses."""
    ax = pyplot.subplots(figsize=(10.4, 1.9), layout="constrained")[1]
    x = [0, 3, 6, 8.6, 9.4, 12, 14.2, 15.8]
    scene = Scene(np.column_stack([x, np.zeros(len(x))]), ax)
    scene.dots([0, 3, 6], PALETTE[0], "core").dots([1, 7], PALETTE[0], "border")
    scene.dots([2], GREY, "noise").dots([4], PALETTE[1], "core")
    scene.dots([5]).discs([5], 0.8).arrows([6, 7])
    for place, caption in enumerate(
        [
            "large disc: core\n(in a crowd)",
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


def eps_slider() -> ipywidgets.VBox:
    """A slider for eps, above a picture of the face that is clustered anew at each move.

    Examples
    --------
    >>> slider, picture = eps_slider().children
    >>> before = bytes(picture.value)
    >>> slider.value = slider.max
    >>> bytes(picture.value) == before
    False
    """
    face = smiley()
    slider = ipywidgets.FloatSlider(face.eps, min=0.1, max=1.5, step=0.1, description="eps")
    picture = ipywidgets.Image(format="png", layout={"width": "500px", "max_width": "100%"})

    def redraw(_change: Any = None) -> None:
        result = dbscan_queue(face.X, slider.value, face.min_samples)
        figure, png = Figure(figsize=(5, 4), dpi=100, layout="constrained"), io.BytesIO()
        title = f"eps = {slider.value:.1f}: {counted(result.n_clusters, 'cluster')}"
        plot(result, figure.subplots(), title=title)
        figure.savefig(png, format="png")
        picture.value = png.getvalue()

    slider.observe(redraw, names="value")
    redraw()
    return ipywidgets.VBox([slider, picture])


def widget_check() -> None:
    """Display the slider. Where widgets cannot run, its picture is shown in its place."""
    box = eps_slider()
    still = {
        "image/png": base64.b64encode(box.children[1].value).decode(),
        "text/plain": "A slider for eps, above a clustered face",
    }
    display(box._repr_mimebundle_() | still, raw=True)
