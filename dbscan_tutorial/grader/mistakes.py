"""The classic mistakes, and how to tell from its answers alone which ones a function makes."""

from collections.abc import Collection, Sequence
from itertools import combinations

import numpy as np

from ..core.clustering import NOISE
from .attempts import Attempt
from .cases import Case

LEAST_EVIDENCE = 3  # wrong answers that a mistake must explain before it is named

START = "Start every label at -1, which is no cluster's number."
# Under the lesson that teaches it, each mistake and then, on a new line, a hint.
_TAUGHT = {
    "05-distance-matrix": {
        "squared": "eps is compared with the squared distance.\n"
        "Take the square root of the sum, or square eps as well.",
        "eps squared": "The distance is compared with eps squared.\n"
        "Square both sides of the comparison, or neither.",
        "two columns": "It assumes two columns. It was right on every input with two, but X may "
        "have any number.\n"
        "Let the distance run over all the coordinates, as np.linalg.norm(X[p] - X[q]) does.",
        "shortcut": "Distances come from the dot-product shortcut, which fails far from the "
        "origin.\n"
        "Subtract first, and square afterwards. A library may be taking the shortcut for you: "
        'scikit-learn\'s DBSCAN does not with algorithm="kd_tree".',
        "recursion": "Recursion, which goes deeper with every link of a chain. The line below "
        "makes a chain long enough to pass Python's usual limit.\n"
        "Keep the unfinished work in a list or a queue, and loop until it is empty.",
    },
    "02-neighbourhoods": {
        "rim": "A point at exactly eps is left out of the neighbourhood.\n"
        "The rim is included. Look for < where <= belongs.",
        # Leaving the point out and asking for "more than" give the same labels on every input.
        "one too many": "A point needs one neighbour too many to be core: either it does not count "
        "itself, or the core test has > where >= belongs.\n"
        "A point is its own neighbour, and exactly min_samples is enough.",
        "two too many": "A point needs two neighbours too many to be core: it does not count "
        "itself, and the core test has > where >= belongs.\n"
        "A point is its own neighbour, and exactly min_samples is enough.",
        "one too few": "A point becomes core with one neighbour too few.\n"
        "The point is in its own neighbourhood already. Is it counted a second time?",
        "duplicates merged": "Duplicates are merged, and count as one point.\n"
        "Every row counts. Know points by their row numbers, and not by their coordinates.",
        "duplicates skipped": "A point's duplicates are skipped when its neighbours are found.\n"
        "A distance of 0 is within eps, like any other.",
    },
    "03-reachability": {
        "no borders": "Border points are all left as noise.\n"
        "Every neighbour of a core point joins a cluster, whether or not it is core itself.",
        "through borders": "The growth continues through border points.\n"
        "A border point joins the cluster, but only a core point brings in its neighbours.",
        "by size": "Any connected group of min_samples points is taken for a cluster.\n"
        "min_samples is a rule about one neighbourhood, and not about the size of a group. Find "
        "the core points, and let only them reach out.",
    },
    "06-queue": {
        "one hop": "The growth stops after one hop.\n"
        "A neighbour that is core brings in its own neighbours, and so on until none is new.",
        "repeats": "A point that joins the queue several times is served each time. Every copy "
        "calls in the neighbours that are still waiting, so the copies multiply.\n"
        "Label a point as it enters the queue, or skip one that has its label when it is served.",
    },
    "04-naive-loop": {
        "subset index": "An index into a subset is used on the whole array: the neighbours are "
        "numbered after the point itself was removed.\n"
        "Removing a row renumbers all the rows after it. Search the whole of X.",
        "early noise": "A point that is called noise early on is never promoted to a border "
        "point.\n"
        "Noise is provisional. A cluster may claim a point that has been visited already.",
        "early noise at the start": "Early noise is promoted to a border point, except in the "
        "neighbourhood of the point that opens the cluster.\n"
        "The opening point's neighbours need the same treatment as all the later ones.",
        "early noise further out": "Early noise is promoted to a border point only in the "
        "neighbourhood of the point that opens the cluster.\n"
        "Every core point may claim a neighbour that was called noise, however late its turn.",
        "0 for noise": "Noise is labelled 0.\nHere 0 is a cluster like any other. Label noise -1.",
        "0 left over": 'Label 0 also means "unassigned", so noise ends up in the first cluster.\n'
        + START,
        "0 rescanned": 'Label 0 also means "unassigned", so the scan takes the first cluster\'s '
        "points for new.\n" + START,
        "0 erased": 'Label 0 also means "unassigned", so the first cluster ends up as noise.\n'
        + START,
        "from -1": "The first cluster gets the number -1, which means noise.\n"
        "Start the cluster counter at 0, or add 1 to it before its first use.",
        "noise numbered": "Noise is given another number than -1, and so counts as a cluster.\n"
        "A point that no core point reaches must end up with -1.",
        "one number": "Every cluster gets the same number.\n"
        "Add 1 to the cluster's number each time that one is complete.",
        "any start": "A cluster is opened at a point that is not core.\n"
        "Test the starting point too. If it is not core, leave it as noise for now, and move on.",
    },
}
MISTAKES = {
    name: (*words.split("\n"), lesson)
    for lesson in _TAUGHT
    for name, words in _TAUGHT[lesson].items()
}
BY_STAGE = ("two columns", "shortcut", "repeats", "recursion")  # known by the stage that fails
# Other forms of the same mistakes, which give other labels.
SAME_AS = {
    "through unvisited borders": "through borders",  # one that the scan has passed stays put
    "any start, alone": "any start",  # it claims no neighbours
    "early noise at the start, for good": "early noise at the start",  # no later core claims it
    "from -1, rescanned": "from -1",  # the scan takes the first cluster's points for new
    "noise numbered anyhow": "noise numbered",  # not as one cluster of its own
}
MODELLED = [name for name in [*MISTAKES, *SAME_AS] if name not in BY_STAGE]


def find_mistakes(attempts: Sequence[Attempt]) -> tuple[dict[str, str], tuple[str, ...]]:
    """Find the fewest switches, up to three, that explain every answer, right and wrong.

    Give those that every rival explanation needs too, each with its mistake, and then them all.
    """
    wrong = [each for each in attempts if each.fault]
    evidence = wrong + [each for each in attempts if not each.fault]  # the quickest to refute first
    for count in (1, 2, 3) if len(wrong) >= LEAST_EVIDENCE else ():
        # "Anyhow" says nothing of the noise, so it could cover for a wrong partner.
        switches = [each for each in MODELLED if count == 1 or not each.endswith("anyhow")]
        mixtures = combinations(switches, count)
        if fits := [made for made in mixtures if all(explains(made, each) for each in evidence)]:
            fits = [made for made in fits if "noise numbered" not in _names(made)] or fits
            certain = set.intersection(*(set(_names(made)) for made in fits))
            pairs = zip(fits[0], _names(fits[0]))
            return {switch: name for switch, name in pairs if name in certain}, fits[0]
    return {}, ()


def _names(switches: Collection[str]) -> list[str]:
    return [SAME_AS.get(switch, switch) for switch in switches]


def explains(made: Collection[str], attempt: Attempt) -> bool:
    """Would these mistakes give these labels, but for numbering and who wins a shared point?"""
    if (theirs := attempt.labels) is None:
        return False
    ours, free = _faulty_dbscan(attempt.case, made)  # a free point may be in any cluster
    if "0 erased" in made and (theirs == 0).any():
        return False
    if "from -1" in made and ours.max() > 0 and not (theirs == 0).any():
        return False
    if loses_the_first := "0 erased" in made or "from -1" in made:
        ours[ours == 0] = NOISE
    if "one number" in made:
        ours = np.minimum(ours, 0)
    if "0 for noise" in made:
        if (theirs == NOISE).any():
            return False
        theirs = np.where(theirs == 0, NOISE, theirs)
    if "0 left over" in made:
        ours[ours == NOISE] = 0
    if "noise numbered" in made:
        ours[ours == NOISE] = len(ours)
    if "noise numbered anyhow" in made:
        free |= ours == NOISE
    if not loses_the_first and (theirs[free] == NOISE).any():
        return False
    pairs = {(NOISE, NOISE), *zip(ours[~free].tolist(), theirs[~free].tolist())}
    return all(len(set(side)) == len(pairs) for side in zip(*pairs))


def _faulty_neighbours(case: Case, made: Collection[str]) -> tuple[np.ndarray, np.ndarray]:
    """Give the adjacency matrix and the core mask."""
    distances = (case.distances**2).round(9) if "squared" in made else case.distances
    eps = case.eps ** (2 if "eps squared" in made else 1)
    adjacent = distances < eps if "rim" in made else distances <= eps
    itself = np.eye(len(distances), dtype=bool)
    if "duplicates skipped" in made:
        adjacent &= (distances > 0) | itself
    is_copy = np.tril(distances == 0, -1).any(axis=1) & ("duplicates merged" in made)
    extra = ("one too many" in made) + 2 * ("two too many" in made) - ("one too few" in made)
    is_core = adjacent[:, ~is_copy].sum(axis=1) >= case.min_samples + extra
    if "subset index" in made:
        adjacent = np.tril(adjacent, -1) | np.roll(np.triu(adjacent, 1), -1, axis=1)
    return adjacent, is_core


def _faulty_dbscan(case: Case, made: Collection[str]) -> tuple[np.ndarray, np.ndarray]:
    """Cluster with the given mistakes. Give the labels, and the points that clusters share."""
    adjacent, is_core = _faulty_neighbours(case, made)
    n, cluster = len(is_core), -1 if "from -1, rescanned" in made else 0
    spreads = is_core | any(mistake.startswith(("through", "by size")) for mistake in made)
    labels, claims = np.full(n, NOISE), np.zeros(n, dtype=int)
    may_join = is_core | ("no borders" not in made)
    is_early = np.zeros(n, dtype=bool)  # called noise by the scan
    for start in range(n):
        is_free = labels <= (0 if "0 rescanned" in made else NOISE)
        if not is_free[start]:
            continue
        if not is_core[start] and not {"by size", "any start", "any start, alone"} & set(made):
            labels[start], is_early[start] = NOISE, True
            may_join[start] &= "early noise" not in made
            spreads[start] &= "through unvisited borders" not in made
            continue
        reached = np.arange(n) == start
        frontier = reached & (is_core[start] or "any start, alone" not in made)
        if "early noise at the start, for good" in made:
            may_join &= ~(is_early & adjacent[start])
        while frontier.any():
            new = adjacent[frontier].any(axis=0) & may_join & ~reached
            if f"early noise {'at the start' if frontier[start] else 'further out'}" in made:
                new &= ~is_early
            reached = reached | new
            frontier = new & spreads & is_free & ("one hop" not in made)
        if "by size" not in made or reached.sum() >= case.min_samples:
            labels[reached & is_free] = cluster
            claims = np.where(is_free, 0, claims) + reached
            cluster += 1
    return labels, claims > 1
