"""Square tables with a row and a column for each point, drawn as heat maps."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib import pyplot
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.patches import Patch

from ..core.clustering import Clustering
from ..plots.scene import Scene
from ..plots.style import FAINT, GREY, HIGHLIGHT, INK, PALETTE, SIZES, font, panels, quieten

_TAN = "#D2B77E"
_SHADES = ListedColormap(["white", HIGHLIGHT, _TAN, FAINT, INK, PALETTE[0]])
_EMPTY, _TINTED, _IDLE, _FAINT, _DARK, _COLOURED = range(6)


def _panels(count: int, height: float, title: str) -> Any:
    axes = panels(height, count)
    pyplot.suptitle(title, **font("heading"))
    return axes


def _rule(ax: Axes, names: Sequence[str], caption: str) -> None:
    """Name the rows and columns, and rule lines between them."""
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_ticks(range(len(names)), list(names), parse_math=False)
        axis.set_ticks(np.arange(len(names)) + 0.5, minor=True)
    ax.xaxis.tick_top()
    ax.tick_params(which="both", length=0, labelsize=SIZES["label"])
    ax.grid(which="minor", color="#E4E4E4", linewidth=0.7)
    ax.spines[:].set_color(FAINT)
    ax.set_title(caption, **font("title"))


def _numbers(ax: Axes, table: np.ndarray, most: float) -> None:
    ax.imshow(table, cmap="Greys_r", vmin=-0.15 * most, vmax=most)
    for (row, column), value in np.ndenumerate(table):
        ink = "white" if value < 0.42 * most else "black"
        ax.text(column, row, f"{value:.1f}", ha="center", va="center", color=ink, **font("small"))


def _cells(ax: Axes, shades: np.ndarray) -> None:
    ax.imshow(shades, cmap=_SHADES, vmin=_EMPTY, vmax=_COLOURED, interpolation="nearest")


def distances(X: Any, table: np.ndarray, names: str, title: str) -> None:
    """Draw the points beside their distance matrix."""
    left, right = _panels(2, 5.3, title)
    Scene(X, left, names=names, margin=1.8).grid().dots().title("The points")
    _numbers(right, table, table.max())
    _rule(right, names, "The distance from each to each")


def distance_tables(tables: Mapping[str, np.ndarray], names: Sequence[str], title: str) -> None:
    """Draw several distance matrices of the same points, on one scale."""
    most = max(table.max() for table in tables.values())
    for ax, (caption, table) in zip(_panels(len(tables), 3.4, title), tables.items()):
        _numbers(ax, table, most)
        _rule(ax, names, caption)


def adjacency(adjacent: np.ndarray, is_core: np.ndarray, names: str, title: str) -> None:
    """Draw an adjacency matrix with its row sums, and again with only the core rows dark."""
    left, right = _panels(2, 5, title)
    _cells(left, adjacent * _DARK)
    _rule(left, names, "Dark: the two points are neighbours")
    _cells(right, adjacent * np.where(is_core, _DARK, _FAINT)[:, None])
    _rule(right, names, "Dark: the row's point directly reaches the column's")
    for ax, heading, values in [(left, "sum", adjacent.sum(axis=1)), (right, "is_core", is_core)]:
        for row, value in enumerate([heading, *values.tolist()], start=-1):
            weight = "bold" if row >= 0 and is_core[row] else "normal"
            ax.text(len(names) - 0.2, row, str(value), va="center", weight=weight, **font("label"))


def frontiers(
    adjacent: np.ndarray, is_core: np.ndarray, rounds: Sequence[np.ndarray], names: str, title: str
) -> None:
    """Draw an adjacency matrix once for each frontier, with the frontier's rows picked out."""
    for ax, frontier in zip(_panels(len(rounds), 4, title), rounds):
        marks = np.select([frontier & is_core, frontier], [_COLOURED, _IDLE], _FAINT)
        _cells(ax, np.where(adjacent, marks[:, None], _TINTED * frontier[:, None]))
        _rule(ax, names, "Frontier: " + " ".join(names[p] for p in np.flatnonzero(frontier)))
    handles = [
        Patch(fc=HIGHLIGHT, label="row of a frontier point"),
        Patch(fc=PALETTE[0], label="reached: the row is core"),
        Patch(fc=_TAN, label="not reached: the row is not core"),
    ]
    pyplot.figlegend(handles=handles, loc="outside lower center", ncols=3, frameon=False)


def blocks(result: Clustering, title: str) -> None:
    """Draw the adjacency matrix as it comes and sorted by label. A row has its cluster's colour."""
    adjacent, labels = result.data.distance_matrix() <= result.data.eps, result.labels
    shades = adjacent * np.where(labels < 0, 1, labels % len(PALETTE) + 2)[:, None]
    colours, order = ListedColormap(["white", GREY, *PALETTE]), np.argsort(labels, kind="stable")
    tables = {
        "Rows as they come": shades,
        "Rows and columns sorted by cluster": shades[order][:, order],
    }
    for ax, (caption, table) in zip(_panels(2, 5.2, title), tables.items()):
        ax.imshow(table, cmap=colours, vmin=0, vmax=colours.N - 1, interpolation="nearest")
        ax.set_title(caption, **font("title"))
        quieten(ax, "column", "row")
