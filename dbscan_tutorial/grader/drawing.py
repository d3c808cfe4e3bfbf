"""Draw a counter-example: the learner's labels beside the right ones."""

import io

import numpy as np
from matplotlib.figure import Figure

from ..plots.comparison import renumber_like
from ..plots.results import annotate, disc_margin
from ..plots.scene import Scene
from ..plots.style import font, legend_handles
from .attempts import Attempt


def draw_failure(failure: Attempt) -> bytes:
    """Give the picture as a PNG. The figure is unknown to pyplot, so it is never shown twice."""
    case, verdict = failure.case, failure.verdict
    assert verdict is not None
    right = case.right
    theirs = renumber_like(verdict.clustering.labels, right.labels)
    twins = [np.flatnonzero(row == 0) for row in case.distances]
    names = [_name(rows) if rows[0] == p else "" for p, rows in enumerate(twins)]

    figure = Figure(layout="compressed")
    panels = {"Yours": theirs, "A right answer": right}  # they gave labels, and no kinds
    for ax, (title, labels) in zip(figure.subplots(1, 2), panels.items()):
        scene = Scene(case.X, ax, names=names, margin=disc_margin(right))
        annotate(scene.clusters(labels).title(title), verdict)
    figure.set_size_inches(6.4, min(2.8 * ax.get_data_ratio(), 2.1) + 1.3)
    figure.suptitle(verdict.headline, **font("heading"))
    figure.legend(handles=legend_handles(0), loc="outside lower center", ncols=3, frameon=False)
    saved = io.BytesIO()
    figure.savefig(saved, format="png", dpi=100)
    return saved.getvalue()


def _name(rows: np.ndarray) -> str:
    return ", ".join(map(str, rows)) if len(rows) <= 4 else f"{len(rows)} rows"
