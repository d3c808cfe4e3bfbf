"""Figures for choosing parameters: the k-distance curve, and sweeps."""

from __future__ import annotations

from itertools import groupby
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, Polygon
from matplotlib.ticker import LogLocator, MaxNLocator, NullFormatter, PercentFormatter

from ..core.english import counted
from ..core.inputs import MetricLike
from ..tuning.distances import k_distances
from ..tuning.sweeps import Sweep
from .style import GREY, INK, PALETTE, font, key_beside, new_axes, quieten

MARK = PALETTE[5]
MOSTLY = 0.5  # with more noise than this, the clusters are crumbs and their number means little
# The bands of the map: the fewest clusters in each, its name and its colour.
BANDS = [
    (0, "mostly noise", "#E4E4E4"),
    (1, "1 cluster", "#FFF3B8"),
    (2, "2 clusters", "#F0B24A"),
    (3, "3 clusters", "#8FCBEF"),
    (4, "4 clusters", "#2FAE88"),
    (5, "5 clusters", "#D98FB8"),
    (6, "6 to 10", "#0072B2"),
    (11, "over 10", "#332288"),
]


def plot_k_distances(
    X: Any,
    min_samples: int,
    metric: MetricLike = "euclidean",
    *,
    eps: float | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw the sorted k-distances. The points below a line at eps are exactly the core points.

    Examples
    --------
    >>> plot_k_distances([0, 1, 2, 9], min_samples=3, eps=2).get_title()
    'At eps = 2, 75% of the points are core'
    """
    ax, reach = ax or new_axes(3.6), np.sort(k_distances(X, min_samples, metric))
    frame_k_distances(ax, 1.05 * max(reach[reach < np.inf].max(initial=0), eps or 0) or 1)
    draw_k_distances(ax, reach, eps)
    title = f"k-distances for min_samples = {min_samples}"
    if eps is not None:
        core = (reach <= eps).sum() / max(len(reach), 1)
        title = f"At eps = {eps:g}, {core:.0%} of the points are core"
        key = [
            Line2D([], [], color=PALETTE[0], lw=2, label="core"),
            Line2D([], [], color=INK, lw=2, label="border or noise"),
            Line2D([], [], color=MARK, ls="--", label="eps"),
        ]
        key_beside(ax, key)
    ax.set_ylabel(f"k-distance (min_samples = {min_samples})")
    ax.set_title(title, **font("title"))
    return ax


def frame_k_distances(ax: Axes, top: float) -> None:
    ax.set(xlim=(0, 1.02), ylim=(0, top))
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    ax.grid(axis="y", color="#ECECEC", linewidth=0.7)
    ax.set_axisbelow(True)
    quieten(ax, "points, densest first", "k-distance")


def draw_k_distances(ax: Axes, reach: np.ndarray, eps: float | None) -> None:
    """Draw sorted k-distances, with eps as a dashed line and the core points below it in blue."""
    shares = np.arange(1, len(reach) + 1) / max(len(reach), 1)
    style: dict[str, Any] = {"lw": 1.8, "marker": "o" if len(reach) <= 50 else "", "ms": 4}
    ax.add_artist(Line2D(shares, reach, color=INK, **style))
    if eps is None:
        return
    ax.add_artist(Line2D([0, 1.02], [eps, eps], color=MARK, lw=1.2, ls="--"))
    if (core := reach <= eps).any():
        x, y = shares[core], reach[core]
        under = np.column_stack([np.r_[0, 0, x, x[-1]], np.r_[0, y[0], y, 0]])
        ax.add_artist(Polygon(under, color=PALETTE[0], alpha=0.15, lw=0))
        ax.add_artist(Line2D(x, y, color=PALETTE[0], **style))


def log_eps(ax: Axes, radii: np.ndarray) -> None:
    """Put eps on a logarithmic axis, with plain numbers for ticks."""
    ax.set_xscale("log")
    decades = np.log10(radii[-1] / radii[0])
    marks = (1,) if decades > 3 else (1, 2, 5) if decades > 1 else (1, 1.5, 2, 3, 5, 7)
    ax.xaxis.set_major_locator(LogLocator(subs=marks) if decades > 0.5 else MaxNLocator(6))
    ax.xaxis.set_major_formatter("{x:g}")
    ax.xaxis.set_minor_formatter(NullFormatter())


def draw_sweep(ax: Axes, sweep: Sweep) -> None:
    """Draw one min_samples as curves of clusters and noise, and several as a map.

    Examples
    --------
    >>> from dbscan_tutorial import sweep
    >>> draw_sweep(ax := new_axes(3), sweep([0, 1, 9, 10], [0.5, 1, 2, 4, 8], min_samples=2))
    >>> ax.get_title()
    'Longest plateau: 2 clusters, eps 1 to 4'
    """
    if len(sweep.min_samples) > 1:
        return _draw_map(ax, sweep)
    counts, top = sweep.n_clusters[0], max(sweep.n_clusters.max(), 3)
    dots = "o" if len(counts) <= 6 else ""
    ax.plot(sweep.eps, counts, dots + "-", color=PALETTE[0], clip_on=False, zorder=3)
    ax.yaxis.set_major_locator(MaxNLocator(12, integer=True, steps=[1, 2, 5]))
    if top > 20:  # keep 1, 2 and 3 apart, however many crumbs there are
        ax.set_yscale("symlog", linthresh=5)
        ax.set_yticks([0, 1, 2, 3, 5, 10, 20, 50, 100, 300, 1000, 10**4])
    ax.yaxis.set_major_formatter("{x:,.0f}")
    ax.set_ylim(0, (1.5 if top > 20 else 1.15) * top)
    ax.margins(x=0)
    log_eps(ax, sweep.eps)
    quieten(ax, f"eps (min_samples = {sweep.min_samples[0]})", "clusters (line)")
    ax.yaxis.label.set_color(PALETTE[0])

    title = "No plateau of two or more clusters"
    if len(run := _longest_plateau(sweep)) > 2:
        ax.plot(sweep.eps[run], counts[run], color=PALETTE[0], lw=6, solid_capstyle="butt")
        ends = sweep.eps[[run[0], run[-1]]]
        low, high = (float(f"{eps:.{2 if ends[1] > 1.3 * ends[0] else 4}g}") for eps in ends)
        title = f"Longest plateau: {counted(counts[run[0]], 'cluster')}, eps {low:g} to {high:g}"
    ax.set_title(title, **font("title"))

    # The shade goes on ax itself, so that it lies under the line; the twin only holds its scale.
    shade: dict[str, Any] = {"color": GREY, "alpha": 0.22, "lw": 0}
    ax.fill_between(sweep.eps, sweep.noise_share[0], transform=ax.get_xaxis_transform(), **shade)
    noise = ax.twinx()
    noise.yaxis.set_major_formatter(PercentFormatter(1))
    quieten(noise, "", "noise (shaded)")


def _longest_plateau(sweep: Sweep) -> list[int]:
    """Give the columns over which eps grows most while several clusters keep their number."""
    counts = sweep.n_clusters[0] * (sweep.noise_share[0] <= MOSTLY)
    runs = [list(run) for count, run in groupby(range(len(counts)), counts.item) if count > 1]
    return max(runs, key=lambda run: sweep.eps[run[-1]] / sweep.eps[run[0]], default=[])


def _draw_map(ax: Axes, sweep: Sweep) -> None:
    from scipy.ndimage import distance_transform_edt

    fewest, names, colours = zip(*BANDS)
    bands = np.digitize(sweep.n_clusters, fewest[1:]) * (sweep.noise_share <= MOSTLY)
    places = np.arange(len(sweep.min_samples))
    # Cells meet halfway on the log axis, so that no edge falls below zero.
    logs = np.log(sweep.eps)
    logs = np.pad(logs, 1, "reflect", reflect_type="odd") if len(logs) > 1 else logs + [-1, 0, 1]
    edges = np.exp((logs[1:] + logs[:-1]) / 2), np.arange(len(places) + 1) - 0.5
    ax.pcolormesh(*edges, bands, cmap=ListedColormap(colours), vmin=-0.5, vmax=len(BANDS) - 0.5)
    ticks = places[:: len(places) // 12 + 1]
    ax.set_yticks(ticks, sweep.min_samples[ticks])
    log_eps(ax, sweep.eps)
    quieten(ax, "eps", "min_samples")
    for band in np.unique(bands):  # name each region that has room, at its roomiest place
        room = distance_transform_edt(np.pad(bands == band, 1), 1 / np.array(bands.shape))
        row, column = np.unravel_index(room[1:-1, 1:-1].argmax(), bands.shape)
        if room.max() > 0.07 + 0.5 / min(bands.shape):
            ink = "white" if fewest[band] > 5 else INK
            name = names[band].replace(" ", "\n", 1)
            ax.text(sweep.eps[column], row, name, color=ink, ha="center", va="center")
    key_beside(ax, [Patch(color=colours[band], label=names[band]) for band in np.unique(bands)])
    ax.set_title("The number of clusters at each setting", **font("title"))
