"""How a neighbour search avoids work: the boxes of a k-d tree, and the cells of a grid."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

import numpy as np
from matplotlib import pyplot
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.patches import Patch, Rectangle

from ..plots.scene import Scene
from ..plots.style import FAINT, GREY, INK, PALETTE, font, new_axes, panels

PLAIN: dict[str, Any] = {"facecolor": "none", "edgecolor": GREY, "linewidth": 0.7}
SHADED: dict[str, Any] = {"facecolor": to_rgba(PALETTE[1], 0.35), "edgecolor": PALETTE[5]}


def _box(ax: Axes, low: Any, high: Any, style: dict[str, Any]) -> None:
    ax.add_patch(Rectangle(low, high[0] - low[0], high[1] - low[1], **style))


def _key(entries: Mapping[str, dict[str, Any]]) -> None:
    handles = [Patch(label=label, **style) for label, style in entries.items()]
    pyplot.figlegend(handles=handles, loc="outside lower center", ncols=3, frameon=False)


def _descend(nodes: Sequence[Any], levels: float) -> list[Any]:
    """Give the nodes so many levels further down, or the leaves where those come sooner."""
    while levels > 0 and any(node.halves for node in nodes):
        nodes, levels = [half for node in nodes for half in node.halves or [node]], levels - 1
    return list(nodes)


def levels(X: Any, root: Any, depths: Sequence[int], title: str) -> None:
    """Draw a tree's boxes at each depth. A node has ``low``, ``high`` and ``halves``."""
    for ax, depth in zip(panels(3.4, len(depths)), depths):
        nodes = _descend([root], depth)
        Scene(X, ax).dots(colour=FAINT).title(f"Level {depth}: {len(nodes)} boxes")
        ax.set(xticks=[], yticks=[])
        for node in nodes:
            _box(ax, node.low, node.high, {**PLAIN, "edgecolor": INK, "zorder": 4})
    pyplot.suptitle(title)


def query(X: Any, root: Any, opened: Sequence[Any], p: int, eps: float, title: str) -> None:
    """Draw the leaves of a tree, shading those that the search around p has ``opened``."""
    scene = Scene(X, new_axes(5.4)).dots(colour=FAINT).title(title)
    for leaf in _descend([root], np.inf):
        _box(scene.ax, leaf.low, leaf.high, PLAIN)
    for leaf in opened:
        _box(scene.ax, leaf.low, leaf.high, SHADED)
        scene.dots(leaf.rows)
    scene.discs([p], eps, INK).ring([p])
    _key({"leaf opened: its points are measured": SHADED, "leaf skipped": PLAIN})


def grid(
    X: Any, cells: Mapping[Any, Sequence[int]], side: float, min_samples: int, title: str
) -> None:
    """Draw the occupied cells, shading the full ones."""
    scene = Scene(X, new_axes(5.6), margin=side).dots().title(title)
    for cell, rows in cells.items():
        low = np.multiply(cell, side)
        _box(scene.ax, low, low + side, SHADED if len(rows) >= min_samples else PLAIN)
    _key({f"full cell: {min_samples} points or more": SHADED, "other cell with a point": PLAIN})


def joined(X: Any, leaders: Mapping[Any, Any], side: float, title: str) -> None:
    """Draw the cells that hold core points, coloured by leader, with a star on each leader."""
    scene = Scene(X, new_axes(5.6), margin=side).dots(colour=GREY).title(title)
    clubs = sorted(set(leaders.values()))
    for cell, leader in leaders.items():
        low, colour = np.multiply(cell, side), PALETTE[clubs.index(leader) % len(PALETTE)]
        _box(scene.ax, low, low + side, {"facecolor": to_rgba(colour, 0.35), "edgecolor": colour})
    scene.ax.plot(*((np.array(clubs) + 0.5) * side).T, "*", ms=13, c=INK, mec="white", zorder=5)


def reach(title: str) -> None:
    """Draw one cell of diagonal eps, everything within eps of it, and the cells that this meets."""
    ax, eps = new_axes(4.6), np.sqrt(2)
    for cell in product(range(-3, 4), repeat=2):
        shade = "#E8E8E8" if max(map(abs, cell)) <= 2 else "none"
        _box(ax, cell, np.add(cell, 1), {**PLAIN, "facecolor": shade})
    rim: dict[str, Any] = {"facecolor": "none", "edgecolor": INK, "linestyle": "--"}
    arc = eps * np.exp(1j * np.linspace(0, np.pi / 2, 30))
    outline = np.concatenate([at + arc * 1j**turn for turn, at in enumerate([1 + 1j, 1j, 0, 1])])
    ax.fill(outline.real, outline.imag, **rim)
    _box(ax, (0, 0), (1, 1), SHADED)
    for start, end, label in [((0, 0), (1, 1), (0.3, 0.7)), ((1, 0.5), (1 + eps, 0.5), (1.6, 0.7))]:
        ax.annotate("", end, start, arrowprops={"arrowstyle": "<->", "shrinkA": 0, "shrinkB": 0})
        ax.text(*label, "ε", ha="center", va="center", **font("heading"))
    ax.set(xlim=(-3.05, 4.05), ylim=(-3.05, 4.05), aspect="equal")
    ax.set_axis_off()
    ax.set_title(title, **font("title"))
    _key(
        {"within eps of the middle cell": rim, "cells in reach": {**PLAIN, "facecolor": "#E8E8E8"}}
    )
