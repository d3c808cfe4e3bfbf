"""What the definitions say about a whole data set, worked out without any of the four versions."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from . import definitions
from .neighbours import Search, distinct
from .problem import Problem
from .progress import meter

MOST_FOR_DEFINITIONS = 400  # above this many points, a k-d tree does the searching


class Survey(NamedTuple):
    """The core points, and direct steps from them, as pairs of rows (from, to)."""

    is_core: np.ndarray
    links: np.ndarray  # between core points: enough of them to hold each cluster together
    fringe: np.ndarray  # from a core point to a border point: all of them, up to duplicates


def graph(n: int, links: np.ndarray) -> coo_array:
    return coo_array((np.ones(len(links), dtype=bool), tuple(links.T)), shape=(n, n))


def components(n: int, links: np.ndarray) -> np.ndarray:
    """Number the groups that the links join n points into."""
    return connected_components(graph(n, links), directed=False)[1]


def survey(data: Problem) -> Survey:
    if data.formula and len(data) > MOST_FOR_DEFINITIONS:
        return _with_tree(data)
    is_core = np.zeros(len(data), dtype=bool)
    steps: list[tuple[int, int]] = []
    with meter("checking", len(data)) as job:
        for p in range(len(data)):
            is_core[p] = definitions.is_core(data, p)
            job.advance()
    reached: set[int] = set()
    for p in range(len(data)):
        if not is_core[p]:
            steps += [(q, p) for q in definitions.neighbourhood(data, p) if is_core[q]]
        elif p not in reached:
            step_before = definitions.reached_from(data, p)
            reached.update(step_before)
            steps += [(before, q) for q, before in step_before.items() if is_core[q]]
    return _sorted_out(is_core, np.array(steps, dtype=int).reshape(-1, 2))


def _sorted_out(is_core: np.ndarray, pairs: np.ndarray) -> Survey:
    start, end = is_core[pairs].T
    return Survey(is_core, pairs[start & end], pairs[start & ~end])


def _with_tree(data: Problem) -> Survey:
    """Survey a large data set from a few neighbours of each point, never from all pairs."""
    rows, places = distinct(data, np.arange(len(data)))
    stand_in = rows[places]
    weights = np.bincount(stand_in, data.weights, minlength=len(data) + 1)  # [-1] is "nobody"

    is_core, crowded, pairs = _count_neighbours(data, rows, weights)
    _, links, fringe = _sorted_out(is_core, pairs)
    links = np.concatenate([links, *_missing_links(data, rows[crowded[rows]], links)])

    copies = np.flatnonzero(stand_in != np.arange(len(data)))
    is_core[copies] = is_core[stand_in[copies]]
    to_cores, to_others = copies[is_core[copies]], copies[~is_core[copies]]
    reaching = graph(len(data), fringe[:, ::-1]).tocsr()[stand_in[to_others]].tocoo()
    return Survey(
        is_core,
        np.concatenate([links, np.column_stack([stand_in[to_cores], to_cores])]),
        np.concatenate([fringe, np.column_stack([reaching.col, to_others[reaching.row]])]),
    )


def _count_neighbours(
    data: Problem, rows: np.ndarray, weights: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Find the core points, those among them with neighbours left unlisted, and the pairs seen."""
    search = Search(data, rows)
    is_core, crowded = np.zeros((2, len(data)), dtype=bool)
    pairs, k, kept = [], min(max(data.min_samples, 8), len(rows) + 1), 8
    can_stop_early = weights.min() >= 0
    with meter("checking", len(rows)) as job:
        while len(rows):
            unsettled = []
            for part in np.array_split(rows, min(len(rows), len(rows) * k // 2**19 + 1)):
                found, _ = search.nearest(part, k, data.eps)
                enough, full = weights[found].sum(axis=1) >= data.min_samples, found[:, -1] >= 0
                settled = ~full | (enough & can_stop_early)
                is_core[part] = enough
                crowded[part] = enough & (found[:, min(kept, k) - 1] >= 0)
                found[enough, kept:] = -1
                at, nth = np.nonzero((found >= 0) & settled[:, None])
                pairs.append(np.column_stack([found[at, nth], part[at]]).astype(np.int32))
                unsettled.append(part[~settled])
                job.advance(settled.sum())
            rows, k = np.concatenate(unsettled), 4 * k
    return is_core, crowded, np.concatenate(pairs)


def _missing_links(data: Problem, crowded: np.ndarray, links: np.ndarray) -> list[np.ndarray]:
    """Find links between groups of crowded core points that are still apart.

    Two different group numbers differ in some binary digit. So we split the points by each digit
    in turn, and look for neighbours across the split, until a whole round finds none.
    """
    group, added = components(len(data), links)[crowded], []
    digit = 0
    while len(crowded):
        group = np.unique(group, return_inverse=True)[1]
        if not group.max() >> digit:
            break
        side = (group >> digit) & 1 == 1
        found = Search(data, crowded[~side]).nearest(crowded[side], 1, data.eps)[0][:, 0]
        new = np.column_stack([crowded[side], found])[found >= 0]
        digit += 1
        if len(new):
            group_of = np.zeros(len(data), dtype=int)
            group_of[crowded] = group
            group, digit = components(group.max() + 1, group_of[new])[group], 0
            added.append(new)
    return added
