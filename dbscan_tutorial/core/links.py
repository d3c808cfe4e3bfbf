"""The core points of a data set and the links between them, found without any of the versions.

A few neighbours of each point are looked at, never all pairs, so a crowd costs nothing extra.
"""

from typing import NamedTuple

import numpy as np

from .neighbours import CELLS, FEW, distinct, lowest_within, search
from .problem import Problem

KEPT = 6  # links of a core point. With this many, few pieces of a cluster are left to join


class Links(NamedTuple):
    """What the definitions say about the points. A link is a pair of rows (from, to)."""

    is_core: np.ndarray
    group: np.ndarray  # the same for two core points exactly when they are density-connected
    between_cores: np.ndarray  # enough of them to hold each group together
    to_borders: np.ndarray  # all those from a core point to a border point, up to duplicates


def find_links(data: Problem) -> Links:
    n = len(data)
    rows, places = distinct(data, np.arange(n))
    stand_in = rows[places]
    weights = np.bincount(stand_in, data.weights, minlength=n + 1)  # [-1] is "nobody"
    is_core, is_crowded, pairs = _count_neighbours(data, rows, weights)
    from_core, to_core = is_core[pairs]
    links, to_borders = [pairs[:, from_core & to_core]], pairs[:, from_core & ~to_core]

    # Two groups can touch unseen only at points whose neighbours were not all listed.
    group, crowded = _groups(n, links[0]), rows[is_crowded[rows]]
    while len(crowded):
        numbers = np.full(n, -1)
        numbers[crowded] = np.unique(group[crowded], return_inverse=True)[1]
        new = np.array([lowest_within(data, crowded, crowded, numbers, data.eps), crowded])
        links.append(new := new[:, group[new[0]] != group[new[1]]])
        if not new.size:
            break
        group = _groups(n, group[new])[group]

    # A duplicate is whatever its stand-in is.
    copies, is_core = np.flatnonzero(stand_in != np.arange(n)), is_core[stand_in]
    cores, others = copies[is_core[copies]], copies[~is_core[copies]]
    links.append(np.array([stand_in[cores], cores]))
    reaching, border = to_borders[:, np.argsort(to_borders[1], kind="stable")]
    first, stop = (np.searchsorted(border, stand_in[others], side) for side in ("left", "right"))
    at = np.repeat(stop - np.cumsum(stop - first), stop - first) + np.arange((stop - first).sum())
    to_borders = np.hstack([to_borders, [reaching[at], np.repeat(others, stop - first)]])
    return Links(is_core, group[stand_in], np.hstack(links).T, to_borders.T)


def _count_neighbours(
    data: Problem, rows: np.ndarray, weights: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Find the core points, those among them with neighbours left unlisted, and the pairs seen."""
    finder, pairs = search(data, rows), [np.empty((2, 0), dtype=np.int32)]
    is_core, is_crowded = np.zeros((2, len(data)), dtype=bool)
    kept = KEPT if len(rows) > FEW else len(rows) + 1
    k = min(max(int(data.ample), kept), len(rows) + 1)
    while len(rows):
        unsettled = []
        for part in np.array_split(rows, min(len(rows), len(rows) * k // (8 * CELLS) + 1)):
            found = finder.within(part, k, data.eps)
            counts = weights[found].sum(axis=1)
            is_settled = (found[:, -1] < 0) | (counts >= data.ample)
            is_core[part] = enough = counts >= data.min_samples
            is_crowded[part] = enough & (found[:, min(kept, k) - 1] >= 0)
            found[enough, kept:] = -1
            listed = (found >= 0) & (found != part[:, None]) & is_settled[:, None]
            pairs.append(np.array([found[listed], np.repeat(part, listed.sum(axis=1))], np.int32))
            unsettled.append(part[~is_settled])
        rows, k = np.concatenate(unsettled), 4 * k
    return is_core, is_crowded, np.hstack(pairs)


def _groups(n: int, links: np.ndarray) -> np.ndarray:
    return merge(np.arange(n, dtype=np.int32), *links)


def merge(root: np.ndarray, p: np.ndarray, q: np.ndarray) -> np.ndarray:
    """Union-find on whole arrays: hang each higher root under a lower, then flatten the trees."""
    while (apart := (p := root[p]) != (q := root[q])).any():
        p, q = p[apart], q[apart]
        np.minimum.at(root, np.maximum(p, q), np.minimum(p, q))
        while ((above := root.take(root)) != root).any():
            root = above
    return root
