"""Write names beside points, each on the side where it covers least."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.transforms import Bbox

from .style import INK, SIZES, font

_SIDES = np.exp(1j * np.pi * np.array([2, 1, 3, 6, 7, 5, 0, 4]) / 4)  # in order of preference
# A rim or an arrow that passes behind a name must not strike it out.
_BACKING = {"boxstyle": "round,pad=0.05", "fc": "white", "ec": "none", "alpha": 0.8}


def write_names(
    ax: Axes, xy: np.ndarray, names: Mapping[int, str], role: str = "name", gap: float = 17
) -> None:
    """Put each row's name ``gap`` points away: inside the frame, off other names, off crowds."""
    ax.apply_aspect()
    to_points, size = 72 / ax.figure.dpi, SIZES[role]
    dots = ax.transData.transform(xy) * to_points
    places = dots @ [1, 1j]
    frame = Bbox(ax.bbox.get_points() * to_points).padded(gap)
    taken = [_box(places[row], 8, 8) for row in names]
    for row, name in names.items():
        gaps = (places - places[row])[places != places[row]]
        gaps = gaps[abs(gaps) <= 1.6 * abs(gaps).min(initial=np.inf)]
        crowding = (_SIDES[:, None] / (gaps / abs(gaps))).real.max(axis=1, initial=0.3).round(6)
        lines = str(name).split("\n")
        width, height = 0.55 * size * max(map(len, lines)), size * len(lines)
        offsets = _SIDES * (gap + 6 * abs(_SIDES.real * _SIDES.imag))  # clear of a square's corners
        offsets += (width - 0.55 * size) / 2 * _SIDES.real.round()
        offsets += 1j * (height - size) / 2 * _SIDES.imag.round()
        boxes = [_box(places[row] + offset, width, height) for offset in offsets]
        costs = [
            (
                frame.count_contains(box.corners()) < 4,
                box.count_overlaps(taken),
                box.count_contains(dots),
                crowded,
            )
            for box, crowded in zip(boxes, crowding)
        ]
        best = costs.index(min(costs))
        taken.append(boxes[best])
        offset, style = (offsets[best].real, offsets[best].imag), font(role, name)
        style.update(ha="center", va="center", color=INK, bbox=_BACKING, zorder=6)
        ax.annotate(str(name), tuple(xy[row]), offset, textcoords="offset points", **style)


def _box(middle: complex, width: float, height: float) -> Bbox:
    return Bbox.from_bounds(middle.real - width / 2, middle.imag - height / 2, width, height)
