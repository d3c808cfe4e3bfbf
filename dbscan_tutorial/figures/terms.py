"""One figure for each definition, on the lettered points, with a non-example beside it."""

import numpy as np
from matplotlib import pyplot
from matplotlib.axes import Axes

from .. import definitions
from ..data.datasets import letters
from ..explanation import explain
from ..plots.scene import Scene
from ..plots.style import FAINT, GREY, INK, PALETTE, font, new_axes, panels
from ..versions.adapter import dbscan_queue

_LETTERS = letters()
_RESULT = dbscan_queue(_LETTERS.X, _LETTERS.eps, _LETTERS.min_samples)
_DATA = _RESULT.data
A, B, C, D, E, F, G, H, I, J, K, L = range(12)  # noqa: E741


def _scene(ax: Axes, kinds: bool) -> Scene:
    """Put the lettered points on squared paper; with ``kinds``, draw their shapes, uncoloured."""
    scene = Scene(_DATA, ax, names=_LETTERS.names, margin=1.6).grid()
    ax.set_ylim(-1.6, 7.6)
    if kinds:
        for p, kind in enumerate(_RESULT.kinds):
            scene.dots([p], GREY if kind == "noise" else "#444444", kind)
    return scene


def _single(kinds: bool = True) -> Scene:
    return _scene(new_axes(4, 7.4), kinds)


def _panels(count: int, kinds: bool = True) -> list[Scene]:
    """Make panels of the lettered points, two to a row."""
    return [_scene(ax, kinds) for ax in panels(3.3, 2, -(-count // 2))]


def _discs_of(findings: dict[int, str], kinds: bool = True) -> list[Scene]:
    """Make a panel for each point's disc. In a finding, {} stands for the count."""
    scenes = _panels(len(findings), kinds)
    for scene, (p, finding) in zip(scenes, findings.items()):
        count = len(definitions.neighbourhood(_DATA, p))
        scene.discs([p], _DATA.eps).ring([p]).title(finding.format(count))
        scene.ax.set_xlim(-2.3, 19.3)
    return scenes


def _names(rows: list[int]) -> str:
    return ", ".join(str(_LETTERS.names)[p] for p in rows)


def _chain(p: int, q: int) -> list[int]:
    return definitions.chain(_DATA, p, q) or []


def points() -> None:
    """The lettered points, with nothing yet known about them."""
    _single(kinds=False).dots().title("Twelve points; each square is one unit wide")


def neighbourhood() -> None:
    """F's neighbourhood, with G on its rim; and B's, which E misses."""
    for scene, p, remark in zip(
        _panels(2, kinds=False),
        [F, B],
        ["G, exactly on the rim, is in", "E, at distance 3.6, is out"],
    ):
        rows = definitions.neighbourhood(_DATA, p)
        scene.dots(colour=GREY).dots(rows, PALETTE[0]).discs([p], _DATA.eps, PALETTE[0]).ring([p])
        scene.title(f"The neighbourhood of {_names([p])} is {_names(rows)}\n{remark}")


def ball(in_space: np.ndarray) -> None:
    """F's neighbourhood when the lettered points are given a third coordinate, and G is raised."""
    ax = pyplot.figure(figsize=(6.4, 4), layout="constrained").add_subplot(projection="3d")
    turn, tilt = np.meshgrid(np.linspace(0, 2 * np.pi, 49), np.linspace(0, np.pi, 25))
    sphere = np.stack([np.cos(turn) * np.sin(tilt), np.sin(turn) * np.sin(tilt), np.cos(tilt)])
    skin = in_space[F, :, None, None] + _DATA.eps * sphere
    ax.plot_wireframe(*skin, rstride=4, cstride=6, color=FAINT, linewidth=0.6)
    ax.plot(*skin[:, 12], "--", color=GREY)
    ax.plot(*np.column_stack([in_space[G], in_space[G] * (1, 1, 0)]), ":", color=INK)
    for p in (C, D, F, G):
        ax.plot(*in_space[[p]].T, "o", color=INK)
        ax.text(*in_space[p] + (0.17, 0, 0), _names([p]), va="center", zorder=10)
    ax.view_init(elev=20, azim=-90)
    ax.set_proj_type("ortho")
    ax.set(**{f"{axis}lim": (at - 3.2, at + 3.2) for axis, at in zip("xyz", in_space[F])})
    ax.set_box_aspect((1, 1, 1), zoom=1.6)
    ax.set_axis_off()
    ax.set_title("Raised above the old rim (dashed), G is outside F's ball", **font("title"))


def core() -> None:
    """B has just enough neighbours to be core, and G is one short."""
    findings = {
        B: "B is core:\nits disc holds {} points, just enough",
        G: "G is not core:\nits disc holds {} points, one short",
    }
    for scene in _discs_of(findings, kinds=False):
        scene.dots()


def border() -> None:
    """A and K have as many neighbours as each other, but only A has a core one."""
    findings = {
        A: "A is a border point:\n{} points in its disc, and one of them, B, is core",
        K: "K is not a border point:\n{} points in its disc, and neither is core",
    }
    for scene in _discs_of(findings, kinds=False):
        scene.dots().dots(np.flatnonzero(_RESULT.is_core), "#444444", "core")


def noise() -> None:
    """K is noise although it has company; J is not, although it is not core either."""
    _discs_of(
        {
            K: "K is noise:\nit is not core, and no core point is in its disc",
            J: "J is not noise:\nit is not core, but the core point H is in its disc",
        }
    )


def conventions() -> None:
    """The same eps and min_samples under other readings of the core test."""
    eps, min_samples = _DATA.eps, _DATA.min_samples
    for scene, (reading, radius, needed) in zip(
        _panels(4, kinds=False),
        [
            ("Our rules", eps, min_samples),
            ("The rim left out", np.nextafter(eps, 0), min_samples),
            ('Itself not counted, or "more than"', eps, min_samples + 1),
            ('Itself not counted, and "more than"', eps, min_samples + 2),
        ],
    ):
        result = dbscan_queue(_LETTERS.X, radius, needed)
        scene.clusters(result).title(f"{reading}\n{result}")


def directly_reachable() -> None:
    """B reaches A, but A does not reach B."""
    yes, no = _panels(2)
    yes.discs([B], _DATA.eps).arrows([B, A])
    yes.title("A is directly reachable from B:\nB is core, and A is in its disc")
    for scene in (yes, no):
        scene.ax.set_xlim(-2.3, 17.3)
    no.discs([A], _DATA.eps).arrows([A, B], broken=True)
    no.title("B is not directly reachable from A:\nB is in A's disc, but A is not core")


def direct_steps() -> None:
    """An arrow for every direct step between two different points."""
    scene = _single().title("Arrows run both ways between core points, one way to a border point")
    for p in np.flatnonzero(_RESULT.is_core).tolist():
        for q in set(definitions.neighbourhood(_DATA, p)) - {p}:
            scene.arrows([p, q])


def reachable() -> None:
    """A chain leads from B to G, and cannot go on to H."""
    yes, no = _panels(2)
    yes.discs(_chain(B, G)[:-1], _DATA.eps).arrows(_chain(B, G)).ring([B, G])
    yes.title("G is reachable from B:\nevery step starts at a core point")
    no.arrows(_chain(B, G)).arrows([G, H], broken=True).ring([B, H])
    no.title("H is not reachable from B:\nthe chain stops at G, which is not core")


def connected() -> None:
    """A and G are connected, and so are G and I, but A and I are not."""
    yes, no = _panels(2)
    chains = explain(_RESULT, A, G).chains
    for chain in chains:
        yes.arrows(chain)
        no.arrows(chain)
    yes.ring([A, G]).title(
        f"A and G are connected:\nboth are reachable from {_names(chains[0][:1])}"
    )
    no.arrows([H, G]).arrows([H, I]).ring([A, I])
    no.title("A and I are not, though each is connected to G:\nno one core point reaches both")


def cluster() -> None:
    """A cluster with many cores, one with a single core, and two sets that are not clusters."""
    many, one, small, large = _panels(4, kinds=False)
    for scene, rows, colour, finding in [
        (many, definitions.cluster(_DATA, B), PALETTE[0], "A cluster with four core points"),
        (one, definitions.cluster(_DATA, H), PALETTE[1], "A cluster with one core point"),
        (small, [A, B, C, D, E], PALETTE[0], "Not maximal: C and D reach F, which is left out"),
        (large, [G, H, I, J, K], PALETTE[1], "Not connected: no core point reaches K"),
    ]:
        for p, kind in enumerate(_RESULT.kinds):
            scene.dots([p], colour if p in rows else GREY, kind)
        if scene in (many, one):
            scene.discs([p for p in rows if _RESULT.is_core[p]], _DATA.eps, colour, rim=False)
        scene.title(f"{finding}\n{{{_names(rows)}}}")
    small.arrows([D, F]).arrows([C, F]).ring([F])
    large.arrows([J, K], broken=True).ring([K])


def unreached() -> None:
    """Noise lies outside every core point's disc. E, inside just one, is not noise."""
    outside, inside = _panels(2)
    for scene in (outside, inside):
        scene.discs(np.flatnonzero(_RESULT.is_core), _DATA.eps, rim=False)
    outside.ring(np.flatnonzero(_RESULT.is_noise))
    outside.title("K and L are noise:\nthey lie outside every core point's disc")
    inside.arrows([D, E]).ring([E]).title("E is not noise:\none arrow from a core point is enough")


def any_start() -> None:
    """B reaches A and F. Turning the arrows between core points round, F reaches A too."""
    first, second = _panels(2)
    first.arrows([B, A]).arrows(_chain(B, F)).ring([B]).title("B is a source for both A and F")
    second.arrows([*_chain(B, F)[::-1], A]).ring([F])
    second.title("So F reaches A: back through core points to B, then on")


def overview() -> None:
    """Every term in one picture."""
    ax = new_axes(5.8, 10)
    scene = Scene(_DATA, ax, names=_LETTERS.names)
    scene.discs([F], _DATA.eps, PALETTE[0])  # shows where the blue goes on under the orange
    ax.set(xlim=(-2.2, 19.5), ylim=(-2.8, 9.2), xticks=[], yticks=[])
    scene.territories(_RESULT).clusters(_RESULT).discs([H], _DATA.eps, PALETTE[1])
    scene.arrows([B, A]).arrows(_chain(B, G)).arrows([H, I]).arrows([H, J]).arrows([H, G])
    for text, at, target in [
        ("A is directly\nreachable from B", (-0.3, 0.2), (1.9, 3.4)),
        ("G is reachable from B,\nalong B → C → F → G", (7.2, -1.9), (8.5, 2.9)),
        ("A and G are connected:\nB reaches both", (1.4, -1.7), (3, 2.6)),
        ("core point", (1.8, 7.8), (4.7, 4.3)),
        ("border point", (4.2, 8.3), (4.8, 6.2)),
        ("border point that\nboth clusters reach", (8.8, 8), (9.8, 3.3)),
        ("ε-neighbourhood of H", (16.3, 7.8), (14.1, 6.1)),
        ("a cluster with\nfour core points", (-0.5, 6.4), (0.9, 5.1)),
        ("a cluster with\none core point", (17.3, 5.2), (15, 4.5)),
        ("noise: no core\npoint reaches it", (17.3, -0.2), (16.2, 1.7)),
    ]:
        pointer = {"arrowstyle": "-", "color": GREY, "linewidth": 0.7}
        ax.annotate(text, target, at, ha="center", va="center", color=INK, arrowprops=pointer)
    scene.title("All the terms at once: two clusters, with eps = 3 and min_samples = 4")
