"""The style sheet: a colour for each cluster, a shape for each kind of point, sizes and fonts."""

from contextlib import suppress
from functools import cache
from typing import Any

import numpy as np
from matplotlib import font_manager, rcParams
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

# Six colours of Okabe and Ito and four of Paul Tol, which colour-blind readers can tell apart.
PALETTE = ["#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00"]
PALETTE += ["#332288", "#999933", "#882255", "#AA4499"]
INK, GREY, FAINT = "#222222", "#808080", "#C4C4C4"
HIGHLIGHT = "#F8E0AF"  # behind the line or row that is being worked on

WIDE = 10.4  # inches: the most that a notebook shows unshrunk
SIZES = {"heading": 12, "title": 10.5, "name": 10, "label": 9, "small": 8}


def font(role: str, *texts: object) -> dict[str, Any]:
    """Style text, never as maths. Pass users' text too, so that each letter finds a font."""
    spare = {_family_with(letter) for text in texts for letter in str(text) if letter > "\u052f"}
    families = [*rcParams["font.family"], *sorted(filter(None, spare))]
    return {"fontsize": SIZES[role], "fontfamily": families, "parse_math": False}


@cache
def _family_with(letter: str) -> str | None:
    """Find an installed font for a letter that the default lacks, such as a Chinese one."""
    if (family := _listed_family_with(letter)) is None:
        _list_new_fonts()
    return family or _listed_family_with(letter)


@cache
def _list_new_fonts() -> None:
    """matplotlib lists the fonts on its first run only, and so misses any installed since."""
    listed = {each.fname for each in font_manager.fontManager.ttflist}
    for path in sorted({*font_manager.findSystemFonts()} - listed):
        with suppress(OSError, RuntimeError):  # not a kind that it can draw
            font_manager.fontManager.addfont(path)


def _listed_family_with(letter: str) -> str | None:
    upright = [each for each in font_manager.fontManager.ttflist if each.style == "normal"]
    upright.sort(key=lambda each: (each.name != "DejaVu Sans", "Sans" not in each.name, each.name))
    for each in upright:
        with suppress(OSError, RuntimeError):  # removed or unreadable since it was listed
            is_drawn = font_manager.get_font(each.fname).get_char_index(ord(letter))
            if is_drawn and not each.name.startswith("Last Resort"):  # which has only boxes
                return each.name
    return None


def new_axes(height: float, *widths: float, down: int = 1) -> Any:
    """Start a pyplot figure with one Axes, or one for each of several widths, in inches."""
    from matplotlib import pyplot

    size, ratios = (sum(widths) or 7, height * down), widths or None
    return pyplot.subplots(
        down, len(widths) or 1, figsize=size, width_ratios=ratios, layout="constrained"
    )[1]


def panels(height: float, across: int, down: int = 1) -> list[Axes]:
    """Start a figure of full width, with equal panels of this height."""
    return list(np.ravel(new_axes(height, *[WIDE / across] * across, down=down)))


def quieten(ax: Axes, across: str, up: str) -> None:
    """Label the axes, and let frame and ticks recede behind the data."""
    ax.set_xlabel(across, **font("label", across))
    ax.set_ylabel(up, **font("label", up))
    ax.tick_params(which="both", labelsize=SIZES["small"], color=FAINT, labelcolor="#555555")
    ax.spines[:].set_color(FAINT)


def key_beside(ax: Axes, handles: Any) -> None:
    """Put a key beside the picture, where it covers nothing."""
    place: dict[str, Any] = {"loc": "upper left", "bbox_to_anchor": (1, 1)}
    ax.legend(handles=handles, frameon=False, fontsize=SIZES["label"], **place)


def marker(kind: str, colour: str, n: int) -> dict[str, Any]:
    """Style a "core", "border", "noise" or "plain" point, in a picture of n points."""
    size = float(np.clip(24 * max(n, 1) ** -0.25, 1.5, 13))
    small, line = max(0.62 * size, 2.2), float(np.clip(size / 6, 0.5, 2))
    shapes: dict[str, dict[str, Any]] = {
        "core": {"marker": "o", "ms": size, "mew": 0, "zorder": 3.2},
        "border": {"marker": "o", "ms": small, "mew": line, "mfc": "white", "zorder": 3.1},
        "noise": {"marker": "x", "ms": small, "mew": line, "zorder": 3.0},
        "plain": {"marker": "o", "ms": max(0.6 * size, 1.5), "mew": 0, "zorder": 2.9},
    }
    return {"linestyle": "none", "color": colour, **shapes[kind]}


def legend_handles(n_clusters: int) -> list[Line2D]:
    """Explain the shapes, and the colours too while each cluster has its own."""
    kinds = [("core", INK), ("border", INK), ("noise", GREY)]
    handles = [Line2D([], [], label=kind, **marker(kind, colour, 50)) for kind, colour in kinds]
    for label in range(n_clusters if n_clusters <= len(PALETTE) else 0):
        handles.append(Line2D([], [], label=f"cluster {label}", color=PALETTE[label], lw=5))
    return handles


def pixels(xy: np.ndarray, across: int) -> np.ndarray:
    """Number the pixel that each point falls in, on a square grid laid over them all."""
    x, y = xy[:, 0] - xy[:, 0].min(), xy[:, 1] - xy[:, 1].min()
    scale = (across - 1) / (max(x.max(), y.max()) or 1)
    return (x * scale).astype(np.intp) * across + (y * scale).astype(np.intp)


def cluster_colours(xy: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Give each cluster a place in the palette, unlike that of the clusters next to it."""
    colours = np.arange(labels.max(initial=-1) + 1) % len(PALETTE)
    if len(colours) <= len(PALETTE):
        return colours

    # Paint the clusters on a coarse map, and spread each until it meets its neighbours.
    across, rows = int(np.clip(8 * len(colours) ** 0.5, 64, 256)), np.flatnonzero(labels >= 0)
    area = np.full((across, across), -1)
    area.flat[pixels(xy[rows], across)] = labels[rows]
    while (area < 0).any():
        for side in (area, area[::-1], area.T, area.T[::-1]):
            np.copyto(side[1:], side[:-1], where=side[1:] < 0)
    a = np.concatenate([area[1:].ravel(), area[:, 1:].ravel()])
    b = np.concatenate([area[:-1].ravel(), area[:, :-1].ravel()])
    a, b = a[a != b], b[a != b]
    a, b = np.divmod(np.unique([a * len(colours) + b, b * len(colours) + a]), len(colours))
    starts = np.searchsorted(a, np.arange(len(colours) + 1))
    for cluster in np.unique(a[(a > b) & (colours[a] == colours[b])]):
        taken = colours[b[starts[cluster] : starts[cluster + 1]]]
        colours[cluster] = np.bincount(taken, minlength=len(PALETTE)).argmin()
    return colours
