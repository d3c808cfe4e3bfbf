"""The pictures of lesson 10: neighbourhood shapes, penguins in two scales, and many dimensions."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib import pyplot
from matplotlib.axes import Axes
from matplotlib.patches import Patch
from matplotlib.ticker import MultipleLocator, PercentFormatter

from ..core.clustering import Clustering
from ..core.problem import Problem
from ..data.datasets import letters
from ..definitions import neighbourhood
from ..plots.scene import Scene
from ..plots.style import GREY, INK, PALETTE, SIZES, font, new_axes, panels, quieten


def _neighbours(ax: Axes, p: int, eps: float, metric: str, shape: str) -> Scene:
    lettered = letters()
    data, names = Problem(lettered.X, eps, 1, metric), str(lettered.names)
    near = neighbourhood(data, p)
    scene = Scene(data, ax, names=names).grid().discs([p], eps, PALETTE[0])
    ax.set(xlim=(-0.6, 17), ylim=(-1.6, 8))
    scene.dots(colour=GREY).dots(near, PALETTE[0]).ring([p])
    found = " ".join(names[q] for q in near)
    return scene.title(f"{metric.capitalize()}, eps = {eps:g}: a {shape}\nholding {found}")


def disc_and_diamond(p: int, eps: float) -> None:
    """A lettered point's Euclidean neighbourhood, beside its Manhattan one."""
    left, right = panels(3.4, 2)
    _neighbours(left, p, eps, "euclidean", "disc")
    _neighbours(right, p, eps, "manhattan", "diamond")


def wedge(p: int, eps: float) -> None:
    """A lettered point's cosine neighbourhood, with the line from the origin to the point."""
    scene = _neighbours(new_axes(3.9, 6.4), p, eps, "cosine", "wedge")
    x, y = scene.xy[p]
    scene.ax.plot([0, x], [0, y], color=INK, lw=0.8, marker="s", markevery=[0], ms=4)
    scene.ax.text(0.1, -0.4, "origin", va="top", **font("label"))


def _penguin_scene(penguins: Any, ax: Axes) -> Scene:
    scene = Scene(penguins[["body_mass_g", "bill_depth_mm"]], ax)
    ax.set(aspect="auto", xlim=(2550, 6450), ylim=(12.6, 22))
    return scene


def penguins_beside(penguins: Any, result: Clustering, finding: str) -> None:
    """The species beside a clustering, both drawn as bill depth against body mass."""
    left, right = panels(3.9, 2)
    scene, key = _penguin_scene(penguins, left), []
    for name, colour in zip(["Adelie", "Chinstrap", "Gentoo"], [PALETTE[0], *PALETTE[2:0:-1]]):
        scene.dots(np.flatnonzero(penguins["species"] == name), colour)
        key.append(Patch(color=colour, label=name))
    scene.title("The true species, which DBSCAN is not told")
    left.legend(handles=key, loc="upper right", frameon=False, fontsize=SIZES["label"])
    _penguin_scene(penguins, right).clusters(result).title(finding)


def spreads(distances: dict[int, np.ndarray]) -> None:
    """For each number of columns, a histogram of distances as multiples of their average."""
    ax, bins = new_axes(3.2), np.linspace(0, 2.5, 76)
    for colour, (columns, values) in zip(PALETTE, distances.items()):
        shares = np.histogram(values / values.mean(), bins)[0] / len(values)
        ax.stairs(shares, bins, fill=True, color=colour, alpha=0.6, label=f"{columns} columns")
    ax.yaxis.set_major_locator(MultipleLocator(0.05))
    ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    quieten(ax, "distance, divided by the average distance", "share of the pairs")
    ax.set_title("With more columns, every pair is about equally far apart", **font("title"))
    ax.legend(frameon=False, fontsize=SIZES["label"])


def digit_row(images: Any, captions: Sequence[str], finding: str) -> None:
    """Draw rows of 64 pixel values as 8 × 8 pictures, side by side."""
    axes = panels(1.7, len(captions))
    for ax, image, caption in zip(axes, np.asarray(images), captions):
        ax.imshow(image.reshape(8, 8), cmap="gray_r", vmin=0, vmax=16)
        ax.set(xticks=[], yticks=[])
        quieten(ax, caption, "")
    pyplot.suptitle(finding, **font("title"))
