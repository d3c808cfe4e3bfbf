"""The pictures of a problem that is done on paper: as it is set, and as it is solved."""

from __future__ import annotations

import io
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MultipleLocator

from ..core.clustering import Clustering
from ..core.problem import Points
from ..plots.results import disc_margin
from ..plots.scene import Scene
from ..plots.style import FAINT, GREY, SIZES, legend_handles


def paper(data: Points, names: Sequence[str], ax: Axes, margin: float = 0.9) -> Scene:
    """Frame the points, on squared paper if they lie on small whole numbers."""
    scene = Scene(data, ax, names=names, margin=margin)
    low, high = scene.xy.min(axis=0), scene.xy.max(axis=0)
    if scene.view.is_faithful and not (scene.xy % 1).any() and 0 < (high - low).max() <= 30:
        scene.grid().ax.grid(which="both", color=FAINT)  # dark enough to count on a printout
        if scene.view.is_line:
            ax.yaxis.set_ticks([])
            ax.yaxis.set_ticks([], minor=True)
        elif (high - low).max() <= 14:
            ax.xaxis.set_major_locator(MultipleLocator(1))
            ax.yaxis.set_major_locator(MultipleLocator(1))
    return scene


def problem_picture(data: Points, names: Sequence[str]) -> bytes:
    """Draw the points with nothing known about them."""
    return _png(paper(data, names, _axes()).dots())


def answer_picture(result: Clustering, names: Sequence[str]) -> bytes:
    """Draw the clusters over their core points' neighbourhoods, with a key above."""
    scene = paper(result.data, names, _axes(), disc_margin(result))
    scene.territories(result).clusters(result)
    if result.data.is_matrix:  # a table has no discs to draw, so show who reaches whom
        for p, q in np.argwhere(result.data.distance_matrix() <= result.data.eps).tolist():
            if result.is_core[p] and p != q:
                scene.arrows([p, q], GREY)
    key = legend_handles(result.n_clusters)
    place: dict[str, Any] = {"loc": "lower center", "bbox_to_anchor": (0.5, 1), "columnspacing": 1}
    scene.ax.legend(handles=key, ncols=6, frameon=False, fontsize=SIZES["label"], **place)
    return _png(scene)


def _axes() -> Axes:
    """Make axes that pyplot does not know, and so will not show a second time."""
    return Figure((6.2, 4.2), facecolor="white").add_subplot(facecolor="white")


def _png(scene: Scene) -> bytes:
    saved, figure = io.BytesIO(), scene.ax.get_figure()
    assert isinstance(figure, Figure)
    figure.savefig(saved, format="png", dpi=150, bbox_inches="tight", facecolor="white")
    return saved.getvalue()
