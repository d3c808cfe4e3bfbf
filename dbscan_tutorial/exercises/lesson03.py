"""The checks for lesson 03: the relations by hand, chains, and a shared border point."""

from itertools import pairwise
from typing import Any

import numpy as np

from .. import definitions
from ..core.english import counted
from ..core.inputs import as_table
from ..core.problem import Problem
from ..data.datasets import letters
from ..versions.adapter import dbscan_queue
from .checking import LETTERS, as_letters, call, expect

DATA = Problem(letters().X, 3, 4)
ROWS = range(len(DATA))
G = LETTERS.index("G")
CHAINS = {  # each, with what a function that misjudges it has overlooked
    "BCF": "Each point is core, and each step goes to a neighbour.",
    "BA": "The last point does not have to be core.",
    "BCFG": "The last point does not have to be core.",
    "FDCB": "A chain may take the rows in any order.",
    "AB": "The first point must be core.",
    "FGH": "Every step must start at a core point, not just the first.",
    "BF": "Each point must be a neighbour of the one before.",
    "BCG": "Is the last step checked too?",
    "BFDE": "Is every step checked, not just the last?",
    "BCHI": "Are the steps in the middle checked too?",
}


def exercise_1(answer: Any) -> str:
    sources, linked = (set(as_letters(part)) for part in answer)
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


def exercise_2(function: Any) -> str:
    for names, advice in CHAINS.items():
        rows = [LETTERS.index(name) for name in names]
        near = [definitions.neighbourhood(DATA, p) for p in ROWS]
        core = [definitions.is_core(DATA, p) for p in ROWS]
        right = all(definitions.directly_reachable(DATA, p, q) for p, q in pairwise(rows))
        given = call(function, rows, near, core)
        expect(isinstance(given, bool | np.bool_), "Return one True or False for the whole list.")
        expect(given == right, f"For {' → '.join(names)} you answer {given}. {advice}")
    return "Every step starts at a core point, and the last point may be of either kind."


def exercise_3(points: Any) -> str:
    X = as_table(points, "points")
    expect(len(X) <= 9, f"Use at most nine points. This is {len(X)}.")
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
    place, label = ", ".join(f"{x:g}" for x in X[shared[0]]), result.labels[shared[0]]
    return f"Two clusters reach the point at ({place}). It gets label {label}, which came first."
