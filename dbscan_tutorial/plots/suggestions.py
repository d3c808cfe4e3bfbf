"""Draw why a setting was suggested: the tree of clusters, or the noise against eps."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from ..core.clustering import Clustering
from ..tuning.hierarchy import ClusterTree
from ..tuning.suggestion import Suggestion
from .style import FAINT, GREY, HIGHLIGHT, INK, PALETTE, cluster_colours, font, quieten
from .tuning import MARK, log_eps

MOST_BRANCHES = 60
Picked = dict[int, tuple[str, int]]  # for some branches, a colour and the level they are taken at


def draw_reasons(ax: Axes, choice: Suggestion, xy: np.ndarray) -> None:
    """Draw what a suggestion says, in the colours that its clusters have when placed at xy."""
    tree, labels = choice.tree, choice.result.labels
    if choice.joining is not None:
        _draw_noise(ax, choice.joining, len(labels), choice.eps)
        title = f"{choice.result.is_noise.sum():,} of {len(labels):,} points are left as noise"
    else:
        draw_tree(ax, tree, picked_at(tree, choice.result, cluster_colours(xy, labels)))
        title = "The clusters outlast chance"
        if not choice.has_structure:
            title = "No two clusters clearly outlast chance"
        elif choice.plateau:
            ax.axvspan(*choice.plateau, color=HIGHLIGHT, alpha=0.6, lw=0, zorder=0)
            title = "The clusters hold from eps = {:.12g} to {:.12g}".format(*choice.plateau)
        if tree.n < len(labels):
            ax.set_ylabel(f"clusters in a sample of {tree.n:,}", **font("label"))
    ax.axvline(choice.eps, color=MARK, linestyle="--", linewidth=1.2, zorder=4)
    ax.set_xlabel(f"eps (min_samples = {choice.min_samples})", **font("label"))
    ax.set_title(title, **font("title"))


def _draw_noise(ax: Axes, joining: np.ndarray, n: int, eps: float) -> None:
    shown = joining[(joining > 0) & (joining < np.inf)]
    shown = shown[: max(3 * int((shown > eps).sum()), 10)]
    radii = np.r_[1.2 * shown.max(initial=eps), shown, 0.98 * shown.min(initial=eps)]
    shares = (len(joining) - np.searchsorted(joining[::-1], radii, "right")) / n
    ax.fill_between(radii, shares, step="pre", color=GREY, alpha=0.22, lw=0)
    ax.step(radii, shares, where="pre", color=INK)
    log_eps(ax, radii[::-1])
    ax.set(xlim=radii[[-1, 0]], ylim=(0, None))
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    quieten(ax, "eps", "noise")


def picked_at(tree: ClusterTree, result: Clustering, places: np.ndarray) -> Picked:
    """Pick the branches that are a run's clusters, whose places in the palette are given."""
    level, labels = tree.level(result.data.eps), result.labels[tree.peak]
    alive = np.flatnonzero((tree.sizes[:, level] > 0) & (labels >= 0))
    return {int(b): (PALETTE[places[labels[b]]], level) for b in alive}


def draw_tree(ax: Axes, tree: ClusterTree, picked: Picked) -> None:
    """Draw each cluster as a stream, as thick as it has points. Crumbs are left out.

    A picked branch has its colour until it meets another, and so has what flowed into it.
    """
    greatest = tree.sizes.max(axis=1)
    largest = np.argsort(-greatest, kind="stable")[:MOST_BRANCHES].tolist()
    drawn = {b for b in largest if greatest[b] >= tree.n / 100 or b in picked}
    while not (parents := set(tree.parent[list(drawn)].tolist())) <= drawn:
        drawn |= parents
    levels, tree = tree.eps, tree.exact_for(sorted(drawn))
    picked = {b: (colour, tree.level(levels[level])) for b, (colour, level) in picked.items()}
    count = len(tree.eps)
    order = sorted(drawn, key=lambda b: (tree.merged[b], greatest[b]))
    middles, height = _lay_out(tree, order)

    held = tree.sizes.sum(axis=0) / tree.n
    merges = [tree.merged[b] for b in order if tree.merged[b] < count]
    last = max([int(np.argmax(held >= 0.95)), *merges, *(level for _, level in picked.values())])
    left, right = tree.eps[[max(int(np.argmax(held >= 0.02)) - 1, 0), last]]
    right *= max((right / left) ** 0.12, 1.02)
    radii = np.append(tree.eps, max(right, tree.eps[-1]))  # nothing changes after the last level

    for b in order:
        heir, since = b, 0
        while heir not in picked and tree.merged[heir] < count:
            heir, since = int(tree.parent[heir]), tree.merged[heir]
        colour, level = picked.get(heir, (FAINT, 0))
        first, stop = int((tree.sizes[b] > 0).argmax()), tree.merged[b]
        turn = min([stop, *(tree.merged[c] for c in picked if tree.parent[c] == b)])
        half, middle = (
            np.append(row[:stop], row[stop - 1]) for row in (tree.sizes[b] / 2, middles[b])
        )
        for start, end, ink in [
            (first, turn, colour if since <= level else FAINT),
            (turn, stop, FAINT),
        ]:
            at = slice(start, end + 1)
            low, high = middle[at] - half[at], middle[at] + half[at]
            ax.fill_between(radii[at], low, high, step="post", color=ink, lw=0)
        if stop < count:
            ends = middle[-1], middles[int(tree.parent[b])][stop]
            ax.plot([radii[stop]] * 2, ends, color=FAINT, linewidth=0.8, zorder=0.5)
    log_eps(ax, np.array([left, right]))
    ax.set(xlim=(left, right), ylim=(0, height), yticks=[])
    quieten(ax, f"eps (min_samples = {tree.min_samples})", "clusters (thicker: more points)")


def _lay_out(tree: ClusterTree, order: list[int]) -> tuple[dict[int, np.ndarray], float]:
    """Give each branch a lane. A merge puts two sets of lanes together, and takes the middle."""
    greatest = tree.sizes.max(axis=1)
    lanes, widths = {b: [b] for b in order}, {b: greatest[b] for b in order}
    spans = [(b, 0, [b]) for b in order]
    for child in (b for b in order if tree.parent[b] != b):
        heir = next(b for b, group in lanes.items() if tree.parent[child] in group)
        lanes[heir] = lanes[heir] + lanes.pop(child)
        widths[tree.parent[child]] -= greatest[child]
        spans.append((heir, tree.merged[child], lanes[heir]))
    row = [b for group in lanes.values() for b in group]
    edges = np.cumsum([0, *(max(widths[b], 0) + 0.45 * tree.n / len(row) for b in row)])
    middles = {b: np.zeros(len(tree.eps)) for b in order}
    for b, since, group in spans:
        middles[b][since:] = (edges[row.index(group[0])] + edges[row.index(group[-1]) + 1]) / 2
    return middles, edges[-1]
