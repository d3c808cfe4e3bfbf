"""The visual language: a colour for each cluster, and a shape for each kind of point."""

from typing import Any

import numpy as np
from matplotlib.lines import Line2D

# Six colours of Okabe and Ito and four of Paul Tol, which colour-blind readers can tell apart.
PALETTE = ["#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00"]
PALETTE += ["#332288", "#999933", "#882255", "#AA4499"]
INK, GREY, FAINT = "#222222", "#808080", "#C4C4C4"
HIGHLIGHT = "#F8E0AF"  # behind the line or row that is being worked on


def marker(kind: str, colour: str, n: int) -> dict[str, Any]:
    """Style a "core", "border", "noise" or "plain" point, in a picture of n points."""
    size = float(np.clip(24 * max(n, 1) ** -0.25, 1.5, 13))
    small, line = max(0.62 * size, 2.2), float(np.clip(size / 6, 0.5, 2))
    shapes: dict[str, dict[str, Any]] = {
        "core": {"marker": "o", "ms": size, "mew": 0, "zorder": 3.2},
        "border": {"marker": "o", "ms": small, "mew": line, "mfc": "white", "zorder": 3.1},
        "noise": {"marker": "x", "ms": small, "mew": line, "zorder": 3.0},
        "plain": {"marker": "o", "ms": max(0.6 * size, 1.5), "mew": 0, "zorder": 2.9},
    }
    return {"linestyle": "none", "color": colour, **shapes[kind]}


def legend_handles(n_clusters: int) -> list[Line2D]:
    """Explain the shapes, and the colours too while each cluster has its own."""
    kinds = [("core", INK), ("border", INK), ("noise", GREY)]
    handles = [Line2D([], [], label=kind, **marker(kind, colour, 50)) for kind, colour in kinds]
    for label in range(n_clusters if n_clusters <= len(PALETTE) else 0):
        handles.append(Line2D([], [], label=f"cluster {label}", color=PALETTE[label], lw=5))
    return handles


def pixels(xy: np.ndarray, across: int) -> np.ndarray:
    """Number the pixel that each point falls in, on a square grid laid over them all."""
    x, y = xy[:, 0] - xy[:, 0].min(), xy[:, 1] - xy[:, 1].min()
    scale = (across - 1) / (max(x.max(), y.max()) or 1)
    return (x * scale).astype(np.intp) * across + (y * scale).astype(np.intp)


def cluster_colours(xy: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Give each cluster a place in the palette, unlike that of the clusters next to it."""
    colours = np.arange(labels.max(initial=-1) + 1) % len(PALETTE)
    if len(colours) <= len(PALETTE):
        return colours
    from scipy.ndimage import distance_transform_edt

    # Paint the clusters on a coarse map, and spread each until it meets its neighbours.
    across, rows = int(np.clip(8 * len(colours) ** 0.5, 64, 256)), np.flatnonzero(labels >= 0)
    area = np.full((across, across), -1)
    area.flat[pixels(xy[rows], across)] = labels[rows]
    area = area[
        tuple(distance_transform_edt(area < 0, return_distances=False, return_indices=True))
    ]
    a = np.concatenate([area[1:].ravel(), area[:, 1:].ravel()])
    b = np.concatenate([area[:-1].ravel(), area[:, :-1].ravel()])
    a, b = a[a != b], b[a != b]
    a, b = np.divmod(np.unique([a * len(colours) + b, b * len(colours) + a]), len(colours))
    starts = np.searchsorted(a, np.arange(len(colours) + 1))
    for cluster in np.unique(a[(a > b) & (colours[a] == colours[b])]):
        taken = colours[b[starts[cluster] : starts[cluster + 1]]]
        colours[cluster] = np.bincount(taken, minlength=len(PALETTE)).argmin()
    return colours
