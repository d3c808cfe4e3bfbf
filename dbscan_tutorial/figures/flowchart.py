"""The flowchart of the naive loop."""

from matplotlib.patches import FancyArrowPatch, Polygon, Rectangle
from matplotlib.path import Path

from ..plots.style import GREY, INK, WIDE, font, new_axes

_SCAN, _OPEN, _GROW = 2.0, 5.2, 8.4  # the columns
_LEFT, _RIGHT = 0.2, 10.2  # the ways back to the top
_WIDE, _TALL = 1.25, 0.33  # half of a box

_STEPS: list[tuple[float, float, str]] = [
    (_SCAN, 5, "Take the next row, p.\nIf none is left, stop"),
    (_SCAN, 4, "p visited?"),
    (_SCAN, 3, "Mark p visited, and\nfind its neighbourhood"),
    (_SCAN, 2, "p core?"),
    (_SCAN, 1, "Leave p as noise,\nfor now"),
    (_OPEN, 3, "Open a new cluster. The search\nlist is p's neighbourhood"),
    (_GROW, 5, "Take the next point, q,\non the search list"),
    (_GROW, 4, "If q is still noise,\nput it in the cluster"),
    (_GROW, 3, "q visited?"),
    (_GROW, 2, "Mark q visited, and\nfind its neighbourhood"),
    (_GROW, 1, "q core?"),
    (_GROW, 0, "Add its neighbours to the list,\nunless they are on it already"),
]
_ANSWERS = [
    (_SCAN - 1.52, 4.12, "yes"),
    (_SCAN + 0.25, 3.52, "no"),
    (_SCAN + 1.52, 2.12, "yes"),
    (_SCAN + 0.25, 1.52, "no"),
    (_GROW + 1.52, 3.12, "yes"),
    (_GROW + 0.25, 2.52, "no"),
    (_GROW + 1.52, 1.12, "no"),
    (_GROW + 0.25, 0.52, "yes"),
    (_OPEN, 5.28, "none is left: the cluster is complete"),
]


def naive_loop() -> None:
    """The scan down the rows, beside the growth of one cluster."""
    ax = new_axes(6.2, WIDE)
    ax.set(xlim=(0, WIDE), ylim=(-0.45, 5.85))
    ax.set_axis_off()
    ax.set_title("Two loops: the scan finds a core point, and the growth collects its cluster")

    def line(*corners: tuple[float, float]) -> None:
        path = Path(corners)
        ax.add_patch(FancyArrowPatch(path=path, arrowstyle="-|>", mutation_scale=13, color=INK))

    for x, y, text in _STEPS:
        if text.endswith("?"):
            tips = [(x - _WIDE, y), (x, y + _TALL), (x + _WIDE, y), (x, y - _TALL)]
            ax.add_patch(Polygon(tips, fc="white", ec=INK))
        else:
            corner = x - _WIDE, y - _TALL
            ax.add_patch(Rectangle(corner, 2 * _WIDE, 2 * _TALL, fc="#EEEEEE", ec=GREY))
        ax.text(x, y, text, ha="center", va="center", color=INK)
    for x, y, text in _ANSWERS:
        ax.text(x, y, text, ha="center", va="center", color=INK, style="italic")

    for x, rail, side, last, exits, heading in [
        (_SCAN, _LEFT, _SCAN - _WIDE, 1, [4], "The scan"),
        (_GROW, _RIGHT, _GROW + _WIDE, 0, [3, 1], "The growth"),
    ]:
        ax.text(x, 5.5, heading, ha="center", color=INK, weight="bold", **font("heading"))
        for level in range(5, last, -1):
            line((x, level - _TALL), (x, level - 1 + _TALL))
        line((side, last), (rail, last), (rail, 5), (side, 5))
        for y in exits:
            line((side, y), (rail, y))
    line((_SCAN + _WIDE, 2), (_OPEN, 2), (_OPEN, 3 - _TALL))
    line((_OPEN, 3 + _TALL), (_OPEN, 4.85), (_GROW - _WIDE, 4.85))
    line((_GROW - _WIDE, 5.13), (_SCAN + _WIDE, 5.13))
