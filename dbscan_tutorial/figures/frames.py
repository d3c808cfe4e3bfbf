"""Moments of a run that a lesson recorded, one panel for each."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib import pyplot
from matplotlib.lines import Line2D

from ..clustering import NOISE
from ..plots.scene import Scene
from ..plots.style import FAINT, INK, PALETTE, marker


def _key(label: str, colour: str) -> Line2D:
    return Line2D([], [], label=label, **marker("plain", colour, 50))


def spreading(X: Any, moments: Mapping[str, tuple[Any, Sequence[int]]], title: str) -> None:
    """Draw each moment's ``(labels, queue)`` in the growth of the first cluster."""
    down = -(-len(moments) // 3)
    figure = pyplot.figure(figsize=(10.4, down * 3.4 + 0.7), layout="constrained")
    figure.suptitle(title)
    for place, (caption, (labels, queue)) in enumerate(moments.items(), start=1):
        scene = Scene(X, figure.add_subplot(down, 3, place), margin=0)
        scene.ax.set(xticks=[], yticks=[])
        scene.clusters(labels, known=np.asarray(labels) != NOISE).dots(queue, INK).title(caption)
    handles = [_key("served", PALETTE[0]), _key("waiting", INK), _key("not reached", FAINT)]
    figure.legend(handles=handles, loc="outside lower center", ncols=3, frameon=False)
