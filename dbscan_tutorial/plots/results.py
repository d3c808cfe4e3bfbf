"""Draw any result that the package gives."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..core.clustering import Clustering, as_clustering
from ..explanation import Explanation
from ..tuning.suggestion import Suggestion
from ..tuning.sweeps import Sweep
from ..verification import Verdict
from .scene import Scene
from .style import INK, font, new_axes, panels
from .suggestions import draw_reasons
from .tuning import draw_sweep


def plot(
    result: Any,
    ax: Axes | None = None,
    *,
    title: str | None = None,
    names: Sequence[str] | None = None,
    columns: Sequence[int | str] | None = None,
    discs: bool = False,
    legend: bool | None = None,
) -> Axes:
    """Draw the result of a version, `explain`, `verify`, `sweep` or `suggest`. Return the Axes.

    Colour is the cluster. A large disc is a core point, a small ring a border point, and a grey
    cross noise. Data with more than two columns is projected onto its principal components,
    unless ``columns`` picks two. ``discs`` shades each cluster's core neighbourhoods. The legend
    is drawn by default only on a new figure.

    Examples
    --------
    >>> from dbscan_tutorial import dbscan_queue
    >>> plot(dbscan_queue([0, 1, 2, 9], eps=1, min_samples=3)).get_title()
    '1 cluster: 1 core, 2 border, 1 noise'
    """
    result = as_clustering(result, "plot") if hasattr(result, "fit") else result
    choice = beside = None
    if isinstance(result, Suggestion):
        choice, result = result, result.result
        ax, beside = (ax, None) if ax else panels(3.8, 2)
        is_offered = choice.has_structure or choice.joining is not None
        setting = f"eps = {choice.eps:.12g}, min_samples = {choice.min_samples}"
        title = title or f"{'Suggested' if is_offered else 'No clear structure'}: {setting}"
    if isinstance(result, Sweep):
        draw_sweep(ax := ax or new_axes(3.8), result)
        ax.set_title(title or ax.get_title(), **font("title", title))
        return ax
    if not isinstance(result, Clustering | Explanation | Verdict):
        raise TypeError(
            "plot takes the result of a version, explain, verify, sweep or suggest. "
            "For bare labels, use plot(verify(X, labels, eps, min_samples))."
        )
    if isinstance(result, Clustering):
        clustering, finding, note = result, repr(result), None
    else:
        clustering, finding, note = result.clustering, result.headline, result
        names = result.names if names is None else names
    margin = disc_margin(clustering) if discs or (note is not None and note.points) else 0
    scene = Scene(clustering.data, ax, names=names, columns=columns, margin=margin)
    if discs:
        scene.territories(clustering)
    scene.clusters(clustering).title(finding if title is None else title)
    if choice and beside:
        draw_reasons(beside, choice, scene.xy)
    if note is not None:
        annotate(scene, note)
    if legend or (legend is None and ax is None):
        # A verdict's clusters are renumbered, so naming them would contradict its message.
        scene.legend(0 if isinstance(note, Verdict) else clustering.n_clusters)
    return scene.ax


def disc_margin(result: Clustering) -> float:
    """Give the room that discs need around the points, unless they would dwarf the picture."""
    data = result.data
    if data.metric not in ("euclidean", "manhattan", "chebyshev") or data.X.shape[1] > 2:
        return 0
    return (
        1.08 * min(data.eps, 2 * np.ptp(data.X[:1000], axis=0).max() or np.inf) if len(data) else 0
    )


def annotate(scene: Scene, note: Explanation | Verdict) -> None:
    """Ring the points in question, with the disc or the chains that make the case."""
    chains = note.chains if isinstance(note, Explanation) else ()
    eps = note.clustering.data.eps
    is_ringed = not (len(note.points) == 1 and _ring_would_hide_disc(scene, note.points[0], eps))
    if not is_ringed:
        scene.discs(note.points, eps, INK).ax.collections[-1].set(zorder=5, linewidth=1.4)
    elif len(note.points) == 1 or not chains:
        scene.discs(note.points, eps)
    # Two chains between the same ends are one path walked both ways: both heads are drawn.
    for chain in chains:
        scene.arrows(chain)
    if is_ringed:
        scene.ring(note.points)


def _ring_would_hide_disc(scene: Scene, p: int, eps: float) -> bool:
    """In a crowded picture, is the disc about as many pixels wide as a ring?"""
    if scene.n <= 100 or (rim := scene.view.outline(p, eps)) is None:
        return False
    return bool(10 < np.ptp(scene.ax.transData.transform(rim)[:, 0]) < 45)
