"""Moments of a run that a lesson recorded, one panel for each."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib import pyplot
from matplotlib.lines import Line2D

from ..clustering import NOISE
from ..plots.scene import Scene
from ..plots.style import FAINT, INK, PALETTE, legend_handles, marker


def _key(label: str, colour: str) -> Line2D:
    return Line2D([], [], label=label, **marker("plain", colour, 50))


def _scenes(X: Any, count: int, across: int, title: str, names: str | None = None) -> list[Scene]:
    down = -(-count // across)
    figure = pyplot.figure(layout="constrained")
    figure.suptitle(title)
    axes = [figure.add_subplot(down, across, place + 1) for place in range(count)]
    scenes = [Scene(X, ax, names=names, margin=1.8 if names else 0) for ax in axes]
    for ax in axes:
        ax.set(xticks=[], yticks=[])
    panel = min(axes[0].get_data_ratio() * 10 / across, 3)
    figure.set_size_inches(10.4, down * (panel + 0.4) + 0.7)
    return scenes


def scan(
    X: Any, moments: Mapping[str, tuple[Any, Any]], is_core: Any, names: str, title: str
) -> None:
    """Draw each moment's ``(labels, visited)``, with the unvisited points faint."""
    for scene, (caption, (labels, visited)) in zip(
        _scenes(X, len(moments), 2, title, names), moments.items()
    ):
        scene.clusters(labels, is_core, known=visited).title(caption)
    handles = [*legend_handles(0), _key("not visited yet", FAINT)]
    pyplot.figlegend(handles=handles, loc="outside lower center", ncols=4, frameon=False)


def spreading(X: Any, moments: Mapping[str, tuple[Any, Sequence[int]]], title: str) -> None:
    """Draw each moment's ``(labels, queue)`` in the growth of the first cluster."""
    for scene, (caption, (labels, queue)) in zip(
        _scenes(X, len(moments), 3, title), moments.items()
    ):
        scene.clusters(labels, known=np.asarray(labels) != NOISE).dots(queue, INK).title(caption)
    handles = [_key("served", PALETTE[0]), _key("waiting", INK), _key("not reached", FAINT)]
    pyplot.figlegend(handles=handles, loc="outside lower center", ncols=3, frameon=False)
