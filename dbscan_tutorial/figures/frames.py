"""Moments of a run that a lesson recorded, one panel for each."""

from collections.abc import Mapping, Sequence
from typing import Any

from matplotlib import pyplot
from matplotlib.lines import Line2D

from ..plots.scene import Scene
from ..plots.style import FAINT, INK, PALETTE, WIDE, marker

Rows = Sequence[int]


def _key(label: str, colour: str) -> Line2D:
    return Line2D([], [], label=label, **marker("plain", colour, 50))


def spreading(X: Any, moments: Mapping[str, tuple[Rows, Rows]], title: str) -> None:
    """Draw each moment's ``(served, waiting)`` in the growth of the first cluster."""
    down = -(-len(moments) // 3)
    figure = pyplot.figure(figsize=(WIDE, down * 3.4 + 0.7), layout="constrained")
    figure.suptitle(title)
    for place, (caption, (served, waiting)) in enumerate(moments.items(), start=1):
        scene = Scene(X, figure.add_subplot(down, 3, place), margin=0)
        scene.ax.set(xticks=[], yticks=[])
        scene.dots(colour=FAINT).dots(served, PALETTE[0]).dots(waiting, INK).title(caption)
    handles = [_key("served", PALETTE[0]), _key("waiting", INK), _key("not reached", FAINT)]
    figure.legend(handles=handles, loc="outside lower center", ncols=3, frameon=False)
