"""Measured time and memory against the number of points, on logarithmic axes."""

from collections.abc import Mapping
from itertools import cycle

from matplotlib.ticker import NullLocator, StrMethodFormatter

from ..plots.style import FAINT, GREY, PALETTE, new_axes

Costs = Mapping[str, Mapping[int, float]]


def log_chart(costs: Costs, unit: str, title: str) -> None:
    """Draw ``costs[version][n]``, beside the slopes of linear and of quadratic growth."""
    ax = new_axes(4.6, 8.6)
    for (name, cost), colour, shape in zip(costs.items(), cycle(PALETTE), cycle("os^D")):
        ax.loglog(list(cost), list(cost.values()), marker=shape, color=colour, label=name)
    sizes = sorted({n for cost in costs.values() for n in cost})
    below = min(min(cost.values()) for cost in costs.values()) / 3
    ends = [sizes[0], sizes[-1]]
    for power, dashes, label in [(2, "--", "the slope of $n^2$"), (1, ":", "the slope of $n$")]:
        heights = [below * (n / sizes[0]) ** power for n in ends]
        ax.loglog(ends, heights, dashes, color=GREY, linewidth=1, label=label, zorder=1)
    ax.set_xticks(sizes, [f"{n:,}" for n in sizes])
    ax.xaxis.set_minor_locator(NullLocator())
    ax.yaxis.set_major_formatter(StrMethodFormatter("{x:,g}"))
    ax.set(xlabel="number of points, $n$", ylabel=unit, title=title)
    ax.grid(color="#ECECEC")
    ax.spines[:].set_color(FAINT)
    ax.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
