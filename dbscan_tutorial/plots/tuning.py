"""Figures for choosing parameters: the k-distance curve, sweeps, and a suggestion."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import LogLocator, NullFormatter, PercentFormatter

from ..inputs import MetricLike
from ..tuning.distances import k_distances
from ..tuning.sweeps import Sweep
from .scene import new_axes, quieten
from .style import GREY, INK, PALETTE

MARK = PALETTE[5]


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
    ax.set_title(title, fontsize=10.5)
    return ax


def frame_k_distances(ax: Axes, top: float) -> None:
    ax.set(xlim=(0, 1.02), ylim=(0, top))
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    quieten(ax, "points, densest first", "k-distance")


def draw_k_distances(ax: Axes, reach: np.ndarray, eps: float | None) -> None:
    """Draw sorted k-distances, with eps as a dashed line that drops to the share of core points."""
    shares = np.arange(1, len(reach) + 1) / max(len(reach), 1)
    dots = "o" if len(reach) <= 50 else ""
    ax.add_artist(Line2D(shares, reach, color=INK, lw=1.6, marker=dots, ms=4))
    if eps is not None and len(reach):
        core = np.mean(reach <= eps)
        ax.add_artist(Line2D([0, 1.02, core, core], [eps, eps, eps, 0], c=MARK, lw=1.2, ls="--"))


def _log_eps(ax: Axes, radii: np.ndarray) -> None:
    ax.set_xscale("log")
    decades = np.log10(radii[-1] / radii[0])
    marks = (1,) if decades > 3 else (1, 2, 5) if decades > 1 else (1, 1.5, 2, 3, 5, 7)
    ax.xaxis.set_major_locator(LogLocator(subs=marks))
    ax.xaxis.set_major_formatter("{x:g}")
    ax.xaxis.set_minor_formatter(NullFormatter())


def draw_sweep(ax: Axes, sweep: Sweep) -> None:
    """Draw one min_samples as curves of clusters and noise, and several as a map."""
    if len(sweep.min_samples) > 1:
        return _draw_map(ax, sweep)
    ax.step(sweep.eps, sweep.n_clusters[0], where="mid", color=PALETTE[0], lw=2)
    ax.set_yscale("symlog", linthresh=10, linscale=3)
    top = max(sweep.n_clusters.max(), 3)
    ax.set_yticks([tick for tick in (0, 1, 2, 3, 5, 10, 30, 100, 300, 1000, 10**4) if tick <= top])
    ax.yaxis.set_major_formatter("{x:,.0f}")
    ax.set_ylim(0, 1.2 * top)
    _log_eps(ax, sweep.eps)
    quieten(ax, "eps", "clusters (line)")
    ax.yaxis.label.set_color(PALETTE[0])
    ax.set_title(f"As eps grows, with min_samples = {sweep.min_samples[0]}", fontsize=10.5)
    noise = ax.twinx()
    noise.fill_between(sweep.eps, sweep.noise_share[0], color=GREY, alpha=0.25, lw=0)
    noise.set_ylim(0, 1)
    noise.yaxis.set_major_formatter(PercentFormatter(1))
    quieten(noise, "", "noise (shaded)")


def _draw_map(ax: Axes, sweep: Sweep) -> None:
    # Any result that is mostly noise is grey, whatever the number of its crumbs.
    colours = [
        "#DDDDDD",
        "#FFF7BC",
        "#C7E9B4",
        "#7FCDBB",
        "#41B6C4",
        "#1D91C0",
        "#225EA8",
        "#0C2C84",
    ]
    labels = ["mostly noise", "1 cluster", "2", "3", "4", "5", "6 to 10", "over 10"]
    bands = np.digitize(sweep.n_clusters, [1, 2, 3, 4, 5, 6, 11]) * (sweep.noise_share <= 0.5)
    places = np.arange(len(sweep.min_samples))
    ax.pcolormesh(sweep.eps, places, bands, cmap=ListedColormap(colours), vmin=-0.5, vmax=7.5)
    ticks = places[:: len(places) // 12 + 1]
    ax.set_yticks(ticks, sweep.min_samples[ticks])
    _log_eps(ax, sweep.eps)
    quieten(ax, "eps", "min_samples")
    key = [Patch(color=colour, label=label) for colour, label in zip(colours, labels)]
    ax.legend(handles=key, loc="upper left", bbox_to_anchor=(1, 1), frameon=False, fontsize=9)
    ax.set_title("The number of clusters at each setting", fontsize=10.5)
