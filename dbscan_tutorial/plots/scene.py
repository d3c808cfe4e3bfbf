"""The drawing kit: points, ε-discs, arrows and rings on one pair of axes."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any, Self

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgba
from matplotlib.lines import Line2D
from matplotlib.patches import FancyArrowPatch
from matplotlib.ticker import MultipleLocator

from ..core.clustering import NOISE, Clustering, as_clustering
from ..core.problem import Points
from .names import write_names
from .style import (
    GREY,
    INK,
    PALETTE,
    cluster_colours,
    font,
    key_beside,
    legend_handles,
    marker,
    new_axes,
    pixels,
    quieten,
)
from .view import View

MOST_NAMES = 60
MOST_DISCS = 3000
CROWD = 20_000  # from this many points, most are hidden by others


class Scene:
    """A picture of some points, built up by chained calls. Points are given by row number.

    Parameters
    ----------
    X : array-like or Points
    ax : Axes, optional
        By default, a new figure.
    names : sequence of str, optional
        Written beside the points, if there are at most 60.
    margin : float
        Room to leave around the points, such as eps when discs will be drawn.
    columns : pair of column names or numbers, optional
        What to show of wider data. By default, its first two principal components.

    Examples
    --------
    >>> scene = Scene([[0, 0], [1, 0]], names="AB", margin=1.5)
    >>> scene.dots().discs([0], 1.5).arrows([0, 1]).title("A reaches B").ax.get_title()
    'A reaches B'
    """

    def __init__(
        self,
        X: Any,
        ax: Axes | None = None,
        *,
        names: Sequence[str] | None = None,
        margin: float = 0,
        columns: Sequence[int | str] | None = None,
    ) -> None:
        self.view = View(X if isinstance(X, Points) else Points(X), columns)
        self.xy, self.n = np.ascontiguousarray(self.view.xy), len(self.view.xy)
        self._lines: dict[tuple[Any, ...], Line2D] = {}
        self._in_frame: np.ndarray = np.arange(self.n)
        self._shown: np.ndarray | None = None
        self._coloured: tuple[Any, Any] = None, None
        names = self.view.points.line_up(names)
        low, high = self.view.bounds(margin)
        height = float(np.clip(0.9 + 5.6 * (high - low)[1] / (high - low)[0], 1.8, 4.6))
        self.ax = ax = ax or new_axes(height)
        ax.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]), aspect="equal")
        quieten(ax, *self.view.labels)
        if self.view.is_line:
            ax.set_yticks([])
        if names is not None and self.n <= MOST_NAMES:
            write_names(ax, self.xy, dict(enumerate(names)))

    def zoom(self, low: np.ndarray, high: np.ndarray) -> np.ndarray:
        """Show only the box between two corners, and give its rows. Markers grow as these thin."""
        self.ax.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]))
        self._in_frame, self._shown = np.flatnonzero(self._within(low, high)), None
        self.n = len(self._in_frame)
        return self._in_frame

    def _within(self, low: np.ndarray, high: np.ndarray) -> np.ndarray:
        x, y = self._columns
        return (low[0] <= x) & (x <= high[0]) & (low[1] <= y) & (y <= high[1])

    @cached_property
    def _columns(self) -> np.ndarray:
        return np.ascontiguousarray(self.xy.T)

    def _mark(self, rows: Any, style: dict[str, Any]) -> Self:
        # One marker line for each colour draws several times faster than one scatter.
        if len(xy := self.xy.take(np.asarray(rows, dtype=np.intp), axis=0)):
            line = self._lines.get(key := tuple(map(str, style.values())))
            if line is None or line.axes:  # one that a widget has taken off can serve again
                line = self._lines[key] = Line2D([], [], **style)
            line.set_data(*xy.T)
            self.ax.add_artist(line)
        return self

    def _visible(self) -> np.ndarray:
        """Give the rows worth drawing: of a crowd, one for each pixel."""
        if self.n < CROWD:
            return self._in_frame
        if self._shown is None:
            # The smallest marker is 1.5 points wide.
            size = (np.array(self.ax.bbox.size) / self.ax.figure.dpi * 72 / 1.1).astype(int)
            x, y = (
                ((values[self._in_frame] - low) * (count / span)).astype(np.intp).clip(0, count - 1)
                for values, low, span, count in zip(
                    self._columns, self.ax.viewLim.min, self.ax.viewLim.size, size
                )
            )
            top = np.full(size.prod(), -1)
            top[x * size[1] + y] = self._in_frame
            self._shown = top[top >= 0]
        return self._shown

    def colours(self, labels: np.ndarray) -> np.ndarray:
        """Give each cluster's place in the palette, however far in the scene is zoomed; then -1."""
        if labels is not self._coloured[0]:
            rows: Any = slice(None)
            if len(labels) >= CROWD:  # a sample, with at least one point of each cluster
                members = np.zeros(labels.max() + 2, dtype=np.intp)
                members[labels] = np.arange(len(labels))
                rows = np.r_[members, 0 : len(labels) : len(labels) // CROWD]
            self._coloured = labels, np.append(cluster_colours(self.xy[rows], labels[rows]), -1)
        return self._coloured[1]

    def dots(self, rows: Any = None, colour: str = INK, kind: str = "plain") -> Self:
        """Draw rows (by default, all) as one kind: "plain", "core", "border" or "noise"."""
        return self._mark(self._visible() if rows is None else rows, marker(kind, colour, self.n))

    def clusters(self, labels: Any, is_core: Any = None) -> Self:
        """Draw a result, or bare labels with or without a core mask."""
        if isinstance(labels := getattr(labels, "result_", labels), Clustering):
            labels, is_core = labels.labels, labels.is_core
        rows, labels = self._visible(), np.asarray(labels, dtype=np.intp)
        self.dots(rows[labels[rows] == NOISE], GREY, "noise")
        colours = self.colours(labels)[labels[rows]]
        core = None if is_core is None else np.asarray(is_core, dtype=bool)[rows]
        for place, colour in enumerate(PALETTE[: colours.max(initial=-1) + 1]):
            mine = colours == place
            if core is None:
                self.dots(rows[mine], colour)
            else:
                self.dots(rows[mine & ~core], colour, "border")
                self.dots(rows[mine & core], colour, "core")
        return self

    def discs(self, rows: Iterable[int], eps: float, colour: str = GREY, rim: bool = True) -> Self:
        """Shade the ε-neighbourhoods of rows, where the page can show them truly."""
        shapes = [shape for p in rows if (shape := self.view.outline(p, eps)) is not None]
        # Without a rim the shade is opaque, so that many discs merge into one even region.
        tint = 0.18 * np.array(to_rgba(colour)) + 0.82
        style: dict[str, Any] = {"facecolor": tuple(tint.clip(0, 1)), "edgecolor": "none"}
        if rim:
            # Every dash is worked out, in the frame or not, and a deep zoom would make billions.
            is_vast = any(
                (np.ptp(each, axis=0) > 100 * self.ax.viewLim.size).any() for each in shapes
            )
            style = {"fc": to_rgba(colour, 0.1), "ec": colour, "ls": "-" if is_vast else "--"}
        self.ax.add_collection(PolyCollection(shapes, lw=1, zorder=1 + rim, **style), autolim=False)
        return self

    def territories(self, result: Clustering) -> Self:
        """Shade each cluster as the union of its core points' discs."""
        result = as_clustering(result, "territories")
        colours, cores = self.colours(result.labels), np.flatnonzero(result.is_core)
        if len(cores) and (rim := self.view.outline(cores[0], result.data.eps)) is not None:
            (low, high), room = self.ax.viewLim.get_points(), np.ptp(rim, axis=0)
            cores = cores[self._within(low - room, high + room)[cores]]
        if len(cores) > MOST_DISCS:  # a disc that nearly coincides with another adds nothing
            top = np.full(90 * 90, -1)
            top[pixels(self.xy[cores], 90)] = cores
            cores = top[top >= 0]
        for place, colour in enumerate(PALETTE):
            self.discs(
                cores[colours[result.labels[cores]] == place], result.data.eps, colour, False
            )
        return self

    def arrows(self, chain: Sequence[int], colour: str = INK, broken: bool = False) -> Self:
        """Draw "directly reaches" along a chain; ``broken`` marks a step that is not allowed."""
        if len(chain) > 100:
            return self._mark(chain, {"color": colour, "linewidth": 1.2, "zorder": 4})
        gap = marker("core", colour, self.n)["ms"] / 2 + 1 if self.n <= 100 else 0
        for start, end in pairwise(self.xy[list(chain)]):
            arrow = FancyArrowPatch(
                tuple(start),
                tuple(end),
                arrowstyle="-" if broken else "-|>",
                linestyle=":" if broken else "-",
                mutation_scale=13 if self.n <= 100 else 7,
                shrinkA=gap,
                shrinkB=gap,
                color=colour,
                linewidth=1.4,
                zorder=4,
            )
            self.ax.add_artist(arrow)
            if broken:
                x, y = (start + end) / 2
                self.ax.add_artist(
                    Line2D([x], [y], marker="$⊘$", ms=12, mew=0.4, c=PALETTE[5], zorder=5)
                )
        return self

    def ring(self, rows: Any, colour: str = INK, shape: str = "o") -> Self:
        """Single out rows with a ring (or, with ``shape="s"``, a square)."""
        size = marker("core", colour, self.n)["ms"] + (5 if shape == "o" else 3)
        style = {"marker": shape, "ms": size, "mfc": "none", "mew": 1.4, "linestyle": "none"}
        return self._mark(rows, {**style, "color": colour, "zorder": 5})

    def centres(self, labels: np.ndarray) -> Self:
        """Put a star on the mean of each cluster, as k-means sees it."""
        sizes = np.bincount(labels)
        x, y = (np.bincount(labels, axis)[sizes > 0] / sizes[sizes > 0] for axis in self.xy.T)
        self.ax.add_artist(Line2D(x, y, ls="", marker="*", ms=17, c=INK, mec="white", zorder=5))
        return self

    def grid(self) -> Self:
        """Rule squared paper behind the points, for measuring by hand."""
        for axis in (self.ax.xaxis, self.ax.yaxis):
            axis.set_major_locator(MultipleLocator(2))
            axis.set_minor_locator(MultipleLocator(1))
        self.ax.grid(which="both", color="#ECECEC", linewidth=0.7)
        self.ax.tick_params(which="minor", length=0)
        self.ax.set_axisbelow(True)
        return self

    def title(self, text: str) -> Self:
        """State the finding above the picture. The text is never read as maths."""
        self.ax.set_title(text, **font("title", text))
        return self

    def legend(self, n_clusters: int = 0) -> Self:
        """Put the key beside the picture, where it covers nothing."""
        key_beside(self.ax, legend_handles(n_clusters))
        return self
