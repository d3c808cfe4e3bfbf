"""One figure for each definition, on the lettered points, with a non-example beside it."""

from matplotlib import pyplot

from .. import definitions
from ..data.datasets import letters
from ..explanation import explain
from ..plots.scene import Scene
from ..plots.style import GREY, INK, PALETTE
from ..versions.queue import dbscan_queue

_LETTERS = letters()
_RESULT = dbscan_queue(_LETTERS.X, _LETTERS.eps, _LETTERS.min_samples)
_DATA = _RESULT.data
A, B, C, D, E, F, G, H, I, J, K, L = range(12)  # noqa: E741


def _panels(count: int, kinds: bool = True) -> list[Scene]:
    """Make panels of the lettered points, two to a row, not yet coloured by cluster."""
    down = -(-count // 2)
    axes = pyplot.subplots(down, 2, figsize=(10.4, 3.3 * down), layout="constrained")[1]
    scenes = [Scene(_DATA, ax, names=_LETTERS.names, margin=1.6).grid() for ax in axes.flat]
    for scene in scenes:
        scene.ax.set_ylim(-1.2, 7.6)
        if kinds:
            for p, kind in enumerate(_RESULT.kinds):
                scene.dots([p], GREY if kind == "noise" else "#444444", kind)
    return scenes


def _names(rows: list[int]) -> str:
    return ", ".join(str(_LETTERS.names)[p] for p in rows)


def _chain(p: int, q: int) -> list[int]:
    return definitions.chain(_DATA, p, q) or []


def neighbourhood() -> None:
    """F's neighbourhood, with G on its rim; and B's, which E misses."""
    for scene, p, remark in zip(
        _panels(2, kinds=False),
        [F, B],
        ["G, exactly on the rim, is in", "E, at distance 3.6, is out"],
    ):
        rows = definitions.neighbourhood(_DATA, p)
        scene.dots().discs([p], _DATA.eps).ring(rows)
        scene.title(f"The neighbourhood of {_names([p])} is {_names(rows)}\n{remark}")


def kinds() -> None:
    """A core point, a border point, a noise point beside a border point, and one alone."""
    findings = {
        D: "D is core: {} points in its disc",
        A: "A is border: only {} points, but B is core",
        K: "K is noise: only {} points, and J is not core",
        L: "L is noise: its disc holds {} point, itself",
    }
    for scene, (p, finding) in zip(_panels(4), findings.items()):
        count = len(definitions.neighbourhood(_DATA, p))
        scene.discs([p], _DATA.eps).ring([p]).title(finding.format(count))
        scene.ax.set(xlim=(-2.3, 19.3), ylim=(-3.3, 7.9))


def directly_reachable() -> None:
    """B reaches A, but A does not reach B."""
    yes, no = _panels(2)
    yes.discs([B], _DATA.eps).arrows([B, A])
    yes.title("A is directly reachable from B:\nB is core, and A is in its disc")
    for scene in (yes, no):
        scene.ax.set_xlim(-2.3, 17.3)
    no.discs([A], _DATA.eps).arrows([A, B], broken=True)
    no.title("B is not directly reachable from A:\nB is in A's disc, but A is not core")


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


def overview() -> None:
    """Every term in one picture."""
    ax = pyplot.subplots(figsize=(10, 5.8), layout="constrained")[1]
    scene = Scene(_DATA, ax, names=_LETTERS.names)
    ax.set(xlim=(-2.2, 19.5), ylim=(-2.8, 9.2), xticks=[], yticks=[])
    scene.territories(_RESULT).clusters(_RESULT).discs([H], _DATA.eps, PALETTE[1])
    scene.arrows([B, A]).arrows(_chain(B, G)).arrows([H, I]).arrows([H, J]).arrows([H, G])
    for text, at, target in [
        ("A is directly\nreachable from B", (-0.3, 0.2), (1.9, 3.4)),
        ("G is reachable from B,\nalong B → C → F → G", (7.2, -1.9), (8.5, 2.9)),
        ("A and G are connected:\nB reaches both", (1.4, -1.7), (3, 2.6)),
        ("core point", (1.2, 7.4), (4.7, 4.3)),
        ("border point", (4.2, 8.3), (4.8, 6.2)),
        ("border point that\nboth clusters reach", (8.8, 8), (9.8, 3.3)),
        ("ε-neighbourhood of H", (16.3, 7.8), (14.1, 6.1)),
        ("noise", (17.6, 0), (16.2, 1.7)),
    ]:
        pointer = {"arrowstyle": "-", "color": GREY, "linewidth": 0.7}
        ax.annotate(text, target, at, ha="center", va="center", color=INK, arrowprops=pointer)
    scene.title("All the terms at once: two clusters, with eps = 3 and min_samples = 4")
