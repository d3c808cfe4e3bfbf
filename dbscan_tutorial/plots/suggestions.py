"""Draw why a setting was suggested: the tree of clusters, or the noise against eps."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from ..tuning.hierarchy import ClusterTree
from ..tuning.suggestion import Suggestion
from .style import FAINT, GREY, HIGHLIGHT, INK, PALETTE, cluster_colours, font, quieten
from .tuning import MARK, log_eps

MOST_BRANCHES = 60


def draw_reasons(ax: Axes, choice: Suggestion, xy: np.ndarray) -> None:
    """Draw what a suggestion says, in the colours that its clusters have when placed at xy."""
    tree, labels = choice.tree, choice.result.labels
    if choice.joining is not None:
        _draw_noise(ax, choice.joining, len(labels), choice.eps)
        title = f"{choice.result.is_noise.sum():,} of {len(labels):,} points are left as noise"
    else:
        places, level = cluster_colours(xy, labels), tree.level(choice.eps)
        alive = np.flatnonzero((tree.sizes[:, level] > 0) & (labels[tree.peak] >= 0))
        colours = {int(b): PALETTE[places[labels[tree.peak[b]]]] for b in alive}
        draw_tree(ax, tree, colours, level)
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


def draw_tree(ax: Axes, tree: ClusterTree, colours: dict[int, str], level: int = 0) -> np.ndarray:
    """Draw each cluster as a stream, as thick as it has points. Give their middles at each level.

    ``colours`` picks out some branches, with what flowed into them by ``level``, for as long as
    they stay apart. Crumbs are left out.
    """
    greatest, count = tree.sizes.max(axis=1), len(tree.eps)
    largest = np.argsort(-greatest, kind="stable")[:MOST_BRANCHES]
    drawn = {int(b) for b in largest if greatest[b] >= tree.n / 100 or b in colours}
    while not (parents := set(tree.parent[list(drawn)].tolist())) <= drawn:
        drawn |= parents

    # Each merge puts two rows of lanes side by side, and the stream takes the middle of them all.
    order = sorted(drawn, key=lambda b: (tree.merged[b], greatest[b]))
    lanes, widths = {b: [b] for b in order}, {b: greatest[b] for b in order}
    merges = [(b, int(tree.parent[b])) for b in order if tree.parent[b] != b]
    root = {b: b for b in order}
    spans = {b: [(0, [b])] for b in order}
    for child, parent in merges:
        small, large = root[child], root[parent]
        lanes[large] = lanes[large] + lanes.pop(small)
        root.update(dict.fromkeys(lanes[large], large))
        spans[large].append((tree.merged[child], lanes[large]))
    for b in order:
        widths[b] = max(greatest[b] - sum(greatest[c] for c, p in merges if p == b), tree.n / 200)
    row = [b for group in lanes.values() for b in group]
    edges = np.cumsum([0, *(widths[b] + 0.45 * tree.n / len(row) for b in row)])

    middles = np.zeros(tree.sizes.shape)
    for b in order:
        for since, group in spans[b]:
            middles[b, since:] = (edges[row.index(group[0])] + edges[row.index(group[-1]) + 1]) / 2
    for b in order:
        heir = b
        while tree.merged[heir] <= level and heir not in colours:
            heir = int(tree.parent[heir])
        rivals = [tree.merged[c] for c, p in merges if p == b and c in colours]
        rivals = [at for at in rivals if at > level]
        first, stop = int((tree.sizes[b] > 0).argmax()), min(tree.merged[b], count - 1)
        # The last step leads into the stream that takes it over.
        half, middle = tree.sizes[b] / 2, middles[b].copy()
        if tree.merged[b] < count:
            half[stop], middle[stop] = half[stop - 1], middle[stop - 1]
            ends = middle[stop], middles[tree.parent[b], stop]
            ax.plot([tree.eps[stop]] * 2, ends, color=GREY, linewidth=0.8)
        turn = min([*rivals, stop])
        for start, end, colour in [(first, turn, colours.get(heir, FAINT)), (turn, stop, FAINT)]:
            at = slice(start, end + 1)
            low, high = middle[at] - half[at], middle[at] + half[at]
            ax.fill_between(tree.eps[at], low, high, step="post", color=colour, lw=0)

    held = tree.sizes.sum(axis=0) / tree.n
    start = max(int(np.argmax(held >= 0.02)) - 1, 0)
    last = max([level, int(np.argmax(held >= 0.95)), *(tree.merged[c] for c, _ in merges)])
    span = tree.eps[[start, last]] * [1, max((tree.eps[last] / tree.eps[start]) ** 0.12, 1.02)]
    for b in lanes:  # nothing changes beyond the last level
        y, half = middles[b, -1], tree.sizes[b, -1] / 2
        ax.fill_between(
            [tree.eps[-1], max(span[1], tree.eps[-1])], y - half, y + half, color=FAINT, lw=0
        )
    log_eps(ax, span)
    ax.set(xlim=span, ylim=(0, edges[-1]), yticks=[])
    quieten(ax, f"eps (min_samples = {tree.min_samples})", "clusters (thicker: more points)")
    return middles
