"""The pictures of lesson 11, on where DBSCAN fails and what to use then."""

from typing import Any

import numpy as np

from ..core.clustering import Clustering
from ..core.english import counted
from ..core.problem import Points
from ..plots.scene import Scene
from ..plots.style import GREY, INK, PALETTE, SIZES, font, new_axes, quieten
from ..plots.suggestions import Picked, draw_tree
from ..plots.tuning import MARK
from ..tuning.hierarchy import Neighbours


def on_a_line(results: dict[str, Clustering]) -> None:
    """Draw results for points on a line, one above another, each beside its heading."""
    ax = new_axes(0.65 * len(results) + 0.5, 9)
    for height, result in enumerate(results.values()):
        x = result.data.X[:, 0]
        Scene(np.column_stack([x, np.full(len(x), -height)]), ax).clusters(result)
    places = np.unique(np.concatenate([result.data.X for result in results.values()]))
    room = 0.05 * np.ptp(places)
    ax.set(aspect="auto", xlim=(places[0] - room, places[-1] + room), xticks=places)
    ax.set_ylim(0.5 - len(results), 0.5)
    rows = [f"{name}: {counted(each.n_clusters, 'cluster')}" for name, each in results.items()]
    ax.set_yticks(-np.arange(len(results)), rows)
    ax.tick_params(labelsize=SIZES["name"])
    ax.grid(axis="y", color="#ECECEC")


def branches(X: np.ndarray, model: Any, cuts: list[float]) -> None:
    """Draw a fitted scikit-learn HDBSCAN as branches of the tree, across which DBSCAN cuts."""
    left, right = new_axes(3.8, 6, 4.4)
    tree, labels = Neighbours(Points(X), np.arange(len(X))).tree(model.min_samples), model.labels_
    picked: Picked = {}
    for label in range(labels.max() + 1):
        branch = int(np.argmax(tree.sizes.max(axis=1) * (labels[tree.peak] == label)))
        is_whole = tree.sizes[branch] >= (labels == label).sum()
        picked[branch] = PALETTE[label], int(is_whole.argmax())
    draw_tree(left, tree, picked)
    for eps in cuts:
        left.axvline(eps, color=MARK, linestyle="--", linewidth=1.2)
    left.set_title("No one eps (dashed) crosses every coloured branch", **font("title"))
    Scene(X, right).clusters(labels).title(f"HDBSCAN finds {counted(len(picked), 'cluster')}")


def valleys(X: np.ndarray, model: Any, eps: float) -> None:
    """Draw a fitted scikit-learn OPTICS: its reachability plot, cut at eps, and its clusters."""
    left, right = new_axes(3.6, 6, 4.4)
    heights, labels = model.reachability_[model.ordering_], model.labels_[model.ordering_]
    top = 1.3 * np.quantile(heights[np.isfinite(heights)], 0.99)  # the tallest walls run off
    colours = [PALETTE[label % len(PALETTE)] if label >= 0 else GREY for label in labels]
    left.bar(range(len(X)), np.minimum(heights, top), width=1, color=colours, antialiased=False)
    left.step(range(len(X)), np.minimum(heights, top), where="mid", color=INK, linewidth=0.7)
    for label in range(labels.max() + 1):
        at = np.flatnonzero(labels == label)
        floor, place = np.median(heights[at]), at[len(at) // 2]
        arrow = {"arrowstyle": "->", "color": INK}
        text_at = place, floor + 0.4 * top
        left.annotate(f"valley {label + 1}", (place, floor), text_at, ha="center", arrowprops=arrow)
    left.axhline(eps, color=MARK, linestyle="--", linewidth=1.2)
    left.set(xlim=(-2, len(X)), ylim=(0, top))
    quieten(left, "points, in the order visited", "eps needed to reach the point")
    left.set_title(f"Each valley is a cluster (dashed: eps = {eps:g})", **font("title"))
    found = counted(labels.max() + 1, "cluster")
    Scene(X, right).clusters(model.labels_).title(f"OPTICS finds {found}")
