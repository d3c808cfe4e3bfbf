"""Mark the parts of a practice answer.

A fault names one definition and the place to look. It never lists the right points.
"""

from __future__ import annotations

import numpy as np

from .. import definitions
from ..core.clustering import NOISE, Clustering
from ..core.problem import Points, Problem
from ..verification import verify
from .checking import Wrong, expect
from .practice_answers import Groups
from .practice_problems import RELATIONS, relation

DEFINITIONS = {
    "core": "a point is core when at least {min_samples} points, itself included, are at most "
    "{eps:g} from it",
    "border": "a border point is not core, but has a core point in its neighbourhood",
    "noise": "a point is noise when it is not core, and has no core point in its neighbourhood",
}
BROKEN_RULES = {
    "core": "The definition of a cluster is broken at {p}: every core point is in a cluster. You "
    "have {p} in none.",
    "maximality": "Maximality is broken at {q} and {p}: a cluster holds all that its core points "
    "reach. You have them in different clusters. Are they core, and how far apart are they?",
    "connectivity": "The definition of a cluster is broken at {q} and {p}: you have them together, "
    "but a cluster's points must be connected, and no core point reaches both of these.",
    "border": "The definition of a border point is broken at {p}: it joins a cluster that has a "
    "core point in its neighbourhood. Which of {p}'s neighbours are core, and where are they?",
    "noise": "The definition of noise is broken at {p}: what no core point reaches is in no "
    "cluster. You have {p} in one. Which core point would reach it?",
}
TESTS = {
    "directly reachable": "{q} is directly reachable from {p} when {p} is core, and {q} is in "
    "its neighbourhood",
    "reachable": "{q} is reachable from {p} when a chain of steps leads from {p} to {q}, and "
    "every step, the first included, starts at a core point",
    "connected": "{p} and {q} are connected when one core point reaches both",
}


def mark_kind(result: Clustering, names: str, kind: str, given: set[int]) -> None:
    """Mark a list of the core points, of the border points or of the noise."""
    data = result.data
    if not (mistaken := given ^ set(np.flatnonzero(result.kinds == kind).tolist())):
        return
    p = min(mistaken)
    definition = DEFINITIONS[kind].format(min_samples=data.min_samples, eps=data.eps)
    advice = f"Which of {names[p]} and its neighbours are core?"
    if kind == "core":
        advice = _slip(data, given) or f"Count {names[p]}'s neighbourhood again, and mind the rim."
    called = "noise" if kind == "noise" else f"a {kind} point"
    raise Wrong(f"The definition of {called} is broken at {names[p]}: {definition}. {advice}")


def _slip(data: Problem, given: set[int]) -> str:
    """Name each of the usual slips that gives just these core points."""
    distances, eps, least = data.distance_matrix(), data.eps, data.min_samples
    straight = Points(data.X).distance_matrix() if data.metric == "manhattan" else distances
    slips = {
        "Did you forget that a point counts itself, or that exactly min_samples is enough?": (
            (distances <= eps) & (distances > 0)
        ),
        "Did you leave out the rim? A point at exactly eps is a neighbour.": distances < eps,
        "Did you measure in straight lines? Add the squares across and up.": straight <= eps,
    }
    cores = {slip: set(np.flatnonzero(near.sum(axis=1) >= least)) for slip, near in slips.items()}
    return " Or: ".join(slip for slip in slips if given and given == cores[slip])


def mark_clusters(data: Problem, names: str, groups: Groups, noise: set[int] | None) -> None:
    """Mark the clusters. A shared border point may be in any that reach it, or in several."""
    homes = [[at for at, group in enumerate(groups) if p in group] for p in range(len(data))]
    if noise is not None:
        for p, name in enumerate(names):
            expect(homes[p] or p in noise, f"You have {name} neither in a cluster nor as noise.")
            expect(not homes[p] or p not in noise, f"You have {name} in a cluster and as noise.")
    labels = [own[0] if own else NOISE for own in homes]
    moved = [[*labels[:p], at, *labels[p + 1 :]] for p, own in enumerate(homes) for at in own[1:]]
    for labelling in [labels, *moved]:
        verdict = verify(data, labelling, data.eps, data.min_samples)
        if verdict.rule:
            offender, witness = names[verdict.points[0]], names[verdict.points[-1]]
            raise Wrong(BROKEN_RULES[verdict.rule].format(p=offender, q=witness))


def mark_relation(data: Problem, names: str, p: int, q: int, given: str) -> None:
    """Mark the strongest relation from p to q, pointing at one test and no further."""
    claimed, true = RELATIONS.index(given), RELATIONS.index(relation(data, p, q))
    if claimed == true:
        return
    at_fault = given if claimed < true else RELATIONS[claimed - 1]
    test = TESTS[at_fault].format(p=names[p], q=names[q])
    if claimed > true:
        start = "" if given == "none" else f'"{given.capitalize()}" holds, but can you say more? '
        raise Wrong(f"{start}Try this definition again: {test}.")
    if given == "connected":
        advice = "Is there such a point? No chain passes through a border point."
    elif definitions.is_core(data, p):
        advice = "Check each step's length, and where it starts."
    else:
        advice = f"Count {names[p]}'s neighbourhood."
    raise Wrong(f'The definition of "{given}" is not met: {test}. {advice}')
