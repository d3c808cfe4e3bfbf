"""The checks for lesson 03: the relations by hand, chains, and a shared border point."""

from itertools import pairwise
from typing import Any

import numpy as np

from .. import definitions
from ..core.english import counted, tidy
from ..core.problem import Problem
from ..data.datasets import letters
from ..versions.adapter import dbscan_queue
from .answers import LETTERS, as_letters, as_parts, as_points
from .checking import expect
from .trials import compare, lettered_problems, variants

DATA = Problem(letters().X, 3, 4)
G = LETTERS.index("G")
CHAINS = ["BCF", "BA", "BCFG", "FDCB", "AB", "FGH", "ABC", "BF", "BCG", "BFDE", "BCHI", "FGHI"]
# A slip tests the wrong part of a list, given here as the ends of a slice.
CORE_TESTS = {
    (0, None): "You ask every point to be core, but the last point does not have to be.",
    (0, 0): "You never ask who is core. Every step must start at a core point.",
    (0, 1): "Every step must start at a core point, not just the first.",
    (-2, -1): "Every step must start at a core point, not just the last.",
    (1, None): "You ask that each step ends at a core point. It must start at one.",
}
STEP_TESTS = {
    (0, 0): "Each point must be a neighbour of the one before.",
    (0, 1): "You test only the first step for a neighbour. Test every step.",
    (-1, None): "You test only the last step for a neighbour. Test every step.",
    (0, -1): "The last step must go to a neighbour too.",
    (1, None): "The first step must go to a neighbour too.",
}


def exercise_1(answer: Any) -> str:
    sources, linked = (set(as_letters(part)) for part in as_parts(answer, "reach", "connected"))
    for p, name in enumerate(LETTERS):
        if definitions.reachable(DATA, p, G):
            expect(name in sources, f"Follow the arrows from {name}. A chain may have many steps.")
        else:
            expect(name not in sources, f"{name} does not reach G. Can it take even one step?")
    for p, name in enumerate(LETTERS):
        start = "The first answer is right. For the second, "
        if not definitions.connected(DATA, p, G):
            expect(name not in linked, f"{start}does any core point reach {name}?")
        elif p != G:  # G is connected to itself, but the task asks only for the others
            expect(name in linked, f"{start}is there a point that reaches both {name} and G?")
    return "Only core points reach G, but it is connected to everything that they reach."


def _is_chain(rows: Any, near: Any, core: Any, cores: Any = (0, -1), steps: Any = (None,)) -> bool:
    is_linked = all(q in near[p] for p, q in list(pairwise(rows))[slice(*steps)])
    return is_linked and all(core[p] for p in rows[slice(*cores)])


def _walk(rng: np.random.Generator, near: list[list[int]]) -> list[int]:
    """Wander from neighbour to neighbour, through core points and others, with the odd jump."""
    rows = [int(rng.integers(len(near)))]
    for _ in range(rng.integers(1, 7)):
        onward = [q for q in near[rows[-1]] if q not in rows and rng.random() < 0.9]
        rows.append(int(rng.choice(onward or [q for q in range(len(near)) if q not in rows])))
    return rows


def exercise_2(function: Any) -> str:
    rng = np.random.default_rng(0)
    trials: dict[str, tuple[Any, ...]] = {}
    for setting, near, is_core, _ in lettered_problems():
        chains = [] if trials else [[LETTERS.index(name) for name in each] for each in CHAINS]
        chains += sorted((_walk(rng, near) for _ in range(15 if trials else 100)), key=len)
        for rows in chains:
            trials[f"For {' → '.join(as_letters(rows))}, {setting}"] = rows, near, is_core.tolist()

    def read(result: Any) -> bool:
        is_answer = isinstance(result, int | np.bool_ | np.integer) and result in (0, 1)
        expect(is_answer, "Return one True or False for the whole list.")
        return bool(result)

    def tell(_given: bool, _wanted: bool, rows: list[int], near: Any, core: Any) -> str:
        for p, q in pairwise(rows):
            if not core[p]:
                return f"you answer True. But {LETTERS[p]} is not core, so it cannot take a step."
            if q not in near[p]:
                return f"you answer True. But {LETTERS[q]} is not a neighbour of {LETTERS[p]}."
        return "you answer False. Yet every step goes from a core point to a neighbour."

    slips = variants(_is_chain, cores=CORE_TESTS, steps=STEP_TESTS)
    compare(function, trials, _is_chain, read=read, tell=tell, slips=slips)
    return "Every step starts at a core point, and the last point may be of either kind."


def exercise_3(points: Any) -> str:
    X = as_points(points, most=9)
    result = dbscan_queue(X, 2, 4)
    expect(result.n_clusters > 0, "No point is core. One needs 4 points within 2, itself included.")
    expect(
        result.n_clusters > 1,
        f"There is only one cluster, with {counted(int(result.is_core.sum()), 'core point')}. "
        "Each side needs a core point of its own, and the point between them must not be core.",
    )
    reaches = (result.data.distance_matrix() <= 2) & result.is_core
    shared = [p for p, cores in enumerate(reaches) if len(set(result.labels[cores])) > 1]
    expect(shared, "The clusters are separate, but no point is within eps of a core point of each.")
    name, label = result.data.name(shared[0]), result.labels[shared[0]]
    return tidy(f"Two clusters reach {name}. It gets label {label}, which came first.")
