"""Why a point is core, border or noise, and which chain joins two points."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Any

import numpy as np

from . import definitions
from .core.clustering import Clustering, as_clustering
from .core.english import listing, tidy
from .core.links import find_links
from .core.neighbours import FEW
from .core.problem import Points, Problem
from .verification import describe_count


@dataclass(frozen=True, repr=False)
class Explanation:
    """What `explain` found. Print it to read it, or pass it to `plot` to see it.

    Attributes
    ----------
    headline, text : str
        The finding in a few words, and in full.
    points : tuple of int
        The one or two rows asked about.
    chains : tuple of list of int
        The witnesses: chains of direct steps, each from a core point to a point asked about.
    """

    headline: str
    text: str
    points: tuple[int, ...]
    chains: tuple[list[int], ...]
    clustering: Clustering
    names: Sequence[str] | None = None

    def __repr__(self) -> str:
        return self.text


def explain(
    result: Any,
    i: Hashable,
    j: Hashable = None,
    *,
    names: Any = None,
    by_label: bool = False,
) -> Explanation:
    """Say why row i is core, border or noise; or, given j too, how the two are related.

    A whole number is a position, counted from 0; with ``by_label``, it is a label in the table's
    index. Anything else is looked up in ``names``, and then in the index.

    Examples
    --------
    >>> from dbscan_tutorial import dbscan_queue
    >>> result = dbscan_queue([0, 1, 2, 3, 9], eps=1, min_samples=3)
    >>> explain(result, 4).headline
    'Row 4, at 9, is noise'
    >>> explain(result, 1, 3).chains
    ([1, 2, 3],)
    """
    result = as_clustering(result, "explain")
    names = result.data.line_up(names)
    rows = (_row(result.data, p, names, by_label) for p in (i, j) if p is not None)
    points = tuple(dict.fromkeys(rows))
    tell = _one_point if len(points) == 1 else _two_points
    headline, lines, chains = tell(result, names, *points)
    if names is None:
        headline, *lines = (line[0].upper() + line[1:] for line in (headline, *lines))
    return Explanation(tidy(headline), tidy("\n".join(lines)), points, tuple(chains), result, names)


def _row(data: Points, p: Any, names: Sequence[str] | None, by_label: bool) -> int:
    if isinstance(p, Integral) and not (by_label and data.index is not None):
        if not 0 <= int(p) < len(data):
            hint = "" if data.index is None else " For a label of the index, pass by_label=True."
            raise ValueError(f"There is no row {p}: positions run from 0 to {len(data) - 1}.{hint}")
        return int(p)
    rows: Any = (
        [] if names is None or by_label else [at for at, name in enumerate(names) if name == p]
    )
    if not rows and data.index is not None and p in data.index:
        rows = np.atleast_1d(np.arange(len(data))[data.index.get_loc(p)])
    if len(rows) > 1:
        raise ValueError(f"{p!r} names the rows at positions {listing(rows)}. Give one position.")
    if not len(rows):
        raise ValueError(f"No point is named {p!r}. Give a row's position, or pass names=.")
    return int(rows[0])


def _core_neighbours(result: Clustering, p: int) -> list[int]:
    """The nearest core neighbour of p in each cluster that reaches it, its own cluster first."""
    distances = result.data.distances_from(p)
    near = np.flatnonzero((distances <= result.data.eps) & result.is_core)
    near = near[np.argsort(distances[near], kind="stable")]
    nearest = near[np.unique(result.labels[near], return_index=True)[1]].tolist()
    return sorted(nearest, key=lambda q: result.labels[q] != result.labels[p])


Telling = tuple[str, list[str], list[list[int]]]


def _one_point(result: Clustering, names: Sequence[str] | None, p: int, *_: int) -> Telling:
    me, count, label = result.data.name(p, names), describe_count(result.data, p), result.labels[p]
    if result.is_core[p]:
        headline = f"{me} is a core point of cluster {label}"
        return headline, [f"{headline}: it has {count}."], []
    not_core = f"It is not core: it has {count}."
    if not (cores := _core_neighbours(result, p)):
        return f"{me} is noise", [f"{me} is noise.", not_core, "No core point is within eps."], []
    headline = f"{me} is a border point of cluster {label}"
    lines = [f"{headline}.", not_core]
    lines.append(f"But it lies within eps of {result.data.name(cores[0], names)}, which is core.")
    if rivals := [f"{result.data.name(q, names)} (cluster {result.labels[q]})" for q in cores[1:]]:
        lines.append(f"It is also reached by {listing(rivals)}; cluster {label} came first.")
    return headline, lines, [[q, p] for q in cores]


def _two_points(result: Clustering, names: Sequence[str] | None, *pair: int) -> Telling:
    def name(p: int) -> str:
        return result.data.name(p, names)

    def arrows(chain: list[int]) -> str:
        stops = [result.data.label(p, names) for p in chain]
        if len(stops) > 12:
            stops[5:-5] = [f"… {len(stops) - 10:,} more …"]
        return " → ".join(stops)

    (p, q), both = pair, f"{name(pair[0])} and {name(pair[1])}"
    path = _joining_path(result, p, q)
    lines, chains = [], []
    for start, end, chain in [(p, q, path), (q, p, path[::-1])]:
        ends = name(end), name(start)
        if not result.is_core[start]:
            how, why = "not density-reachable", f"{name(start)} is not core, so it reaches nothing"
        elif not chain:
            how, why = "not density-reachable", "no chain of core points leads there"
        elif len(chain) == 2:
            how, why = "directly density-reachable", arrows(chain)
        else:
            how, why = "density-reachable, but not directly,", arrows(chain)
        lines.append(f"{ends[0]} is {how} from {ends[1]}: {why}.")
        if chain and result.is_core[start]:
            chains.append(chain)
    if not path:
        noise = [name(o) for o in pair if result.is_noise[o]]
        why = f"no core point reaches {' or '.join(noise) if noise else 'both'}"
        headline = f"{both} are not density-connected"
        return headline, ["Neither reachable nor connected.", *lines, f"{headline}: {why}."], []
    ways = "both ways" if len(chains) == 2 else "one way"
    lines.insert(0, f"Reachable {ways}, and connected." if chains else "Only connected.")
    if not chains:
        middle = len(path) // 2
        chains = [path[middle::-1], path[middle:]]
    headline = f"{both} are density-connected"
    routes = f" ({arrows(chains[0])} and {arrows(chains[1])})" if chains[0][0] not in pair else ""
    lines.append(f"{headline}: both are reachable from {name(chains[0][0])}{routes}.")
    return headline, lines, chains


def _joining_path(result: Clustering, p: int, q: int) -> list[int]:
    """A path from p to q that steps only on core points in between, or [] if there is none."""
    entries = [
        (a, b)
        for a in ([p] if result.is_core[p] else _core_neighbours(result, p))
        for b in ([q] if result.is_core[q] else _core_neighbours(result, q))
        if result.labels[a] == result.labels[b]
    ]
    if not entries:
        return []
    data, (a, b) = result.data, entries[0]
    if len(data) <= FEW:
        middle = definitions.chain(data, a, b) or []
    else:
        middle = _chain_in_large_cluster(result, a, b)
    # Cut every corner that one direct step can cut.
    path = np.array(list(dict.fromkeys([p, *middle, q])))
    kept = [0]
    while (here := kept[-1]) < len(path) - 1:
        ahead = path[here + 1 : here + 2000]
        can_step = result.is_core[path[here]] | result.is_core[ahead]
        can_step &= data.between(path[here], ahead) <= data.eps
        kept.append(here + 1 + int(np.flatnonzero(can_step)[-1]))
    return path[kept].tolist()


def _chain_in_large_cluster(result: Clustering, a: int, b: int) -> list[int]:
    """Walk the links among ever more of the cluster, nearest the two points first."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import breadth_first_order

    data = result.data
    cores = np.flatnonzero(result.is_core & (result.labels == result.labels[a]))
    detour = data.between(a, cores) + data.between(b, cores)
    detour[(cores == a) | (cores == b)] = -1
    cores, size = cores[np.argsort(detour, kind="stable")], 20_000
    while True:
        rows = cores[:size]
        links = find_links(Problem(data.take(rows), data.eps, 1)).between_cores
        graph = coo_array((np.ones(len(links), dtype=bool), tuple(links.T)), (len(rows),) * 2)
        start, at = (int(np.argmax(rows == end)) for end in (b, a))
        before = breadth_first_order(graph, start, directed=False)[1]
        if before[at] >= 0 or at == start:
            chain = [at]
            while chain[-1] != start:
                chain.append(before[chain[-1]])
            return rows[chain].tolist()
        if size >= len(cores):
            raise ValueError("These labels are not a DBSCAN result: verify says why.")
        size *= 6
