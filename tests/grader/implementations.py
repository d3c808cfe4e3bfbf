"""DBSCAN in many styles, as learners write it, and the edits that put a classic mistake in."""

import inspect
import linecache
import math
import random
from collections import deque
from types import SimpleNamespace

import numpy as np
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import cdist
from sklearn.cluster import DBSCAN


def loops(X, eps, min_samples):
    def around(p):
        return [q for q in range(len(X)) if np.linalg.norm(X[p] - X[q]) <= eps]

    labels, visited, cluster = [-1] * len(X), [], 0
    for p in range(len(X)):
        if p in visited:
            continue
        visited.append(p)
        todo = around(p)
        if len(todo) < min_samples:
            continue
        labels[p] = cluster
        for q in todo:
            if labels[q] == -1:
                labels[q] = cluster
            if q not in visited:
                visited.append(q)
                more = around(q)
                if len(more) >= min_samples:
                    todo += [r for r in more if r not in todo]
        cluster += 1
    return labels


def arrays(X, eps, min_samples):
    """Numbers clusters 10, 20, 30 as floats, and gives a shared point to the last of them."""
    d = np.sqrt(((X[:, None] - X[None]) ** 2).sum(axis=2))
    near = d <= eps
    core = near.sum(axis=1) >= min_samples
    labels, number = np.full(len(X), -1.0), 10
    for start in np.flatnonzero(core):
        if labels[start] == -1:
            members, size = np.arange(len(X)) == start, 0
            while members.sum() > size:
                size = members.sum()
                members = members | near[members & core].any(axis=0)
            labels[members] = number
            number += 10
    return labels


def textbook(X, eps, min_samples):
    """Marks "no label yet" with 0, and so counts clusters from 1."""
    near = cdist(X, X) <= eps
    labels, cluster = [0] * len(X), 1
    for p in range(len(X)):
        if labels[p] != 0:
            continue
        if near[p].sum() < min_samples:
            labels[p] = -1
            continue
        queue, seen = deque([p]), {p}
        while queue:
            q = queue.popleft()
            if labels[q] <= 0:
                labels[q] = cluster
            if near[q].sum() >= min_samples:
                new = set(np.flatnonzero(near[q])) - seen
                seen |= new
                queue.extend(new)
        cluster += 1
    return labels


def union_find(X, eps, min_samples):
    """Uses no numpy, and gives a border point to its nearest core point."""
    points = [tuple(row) for row in X]
    near = [[j for j, q in enumerate(points) if math.dist(p, q) <= eps] for p in points]
    cores = {i for i, rows in enumerate(near) if len(rows) >= min_samples}
    parent = list(range(len(points)))

    def root(i):
        while parent[i] != i:
            i = parent[i]
        return i

    for i in cores:
        for j in cores.intersection(near[i]):
            parent[root(j)] = root(i)
    homes = [
        min(cores.intersection(rows), key=lambda j: math.dist(p, points[j]), default=None)
        for p, rows in zip(points, near)
    ]
    return tuple(-1 if home is None else root(home) for home in homes)


def graph(X, eps, min_samples):
    """Measures in units of eps, and returns an object."""
    near = cdist(X - X[0], X - X[0], "sqeuclidean") / eps**2 <= 1
    core = near.sum(axis=1) >= min_samples
    group = connected_components(near & core & core[:, None])[1]
    reached = near & core
    return SimpleNamespace(labels=np.where(reached.any(axis=1), group[reached.argmax(axis=1)], -1))


def random_stack(X, eps, min_samples):
    near = [np.flatnonzero(np.hypot.reduce(abs(X - x), axis=1) <= eps) for x in X]
    cores = [p for p in range(len(X)) if len(near[p]) >= min_samples]
    labels = {}
    for start in random.sample(cores, len(cores)):
        stack = [start]
        while stack:
            if (p := stack.pop()) not in labels:
                labels[p] = start
                stack.extend(near[p] if p in cores else [])
    return [labels.get(p, -1) for p in range(len(X))]


def cubic(X, eps, min_samples):
    """Counts a point's neighbours afresh for every pair."""
    points, labels = X.tolist(), [-1] * len(X)

    def is_core(p):
        return len([q for q in points if math.dist(points[p], q) <= eps]) >= min_samples

    for start in range(len(X)):
        todo = [start] if labels[start] == -1 and is_core(start) else []
        for p in todo:
            for q in range(len(X)):
                if is_core(p) and labels[q] == -1 and math.dist(points[p], points[q]) <= eps:
                    labels[q] = start
                    todo.append(q)
    return labels


def kd_tree(X, eps, min_samples):
    return DBSCAN(eps, min_samples=min_samples, algorithm="kd_tree").fit(X)


def served(X, eps, min_samples):
    """Labels a point when it is served. Its repeats wait in the queue, and are then skipped."""
    near = [np.flatnonzero(row <= eps).tolist() for row in cdist(X, X)]
    labels, cluster = [-1] * len(X), 0
    for start in range(len(X)):
        if labels[start] == -1 and len(near[start]) >= min_samples:
            queue = deque([start])
            while queue:
                p = queue.popleft()
                if labels[p] != -1:
                    continue
                labels[p] = cluster
                if len(near[p]) >= min_samples:
                    queue.extend(q for q in near[p] if labels[q] == -1)
            cluster += 1
    return labels


def indexed(X, eps, min_samples):
    """Walks along its seeds with a counter, and deals with the opening point's apart."""
    near = [np.flatnonzero(row <= eps).tolist() for row in cdist(X, X)]
    labels, cluster = [None] * len(X), 0
    for p in range(len(X)):
        if labels[p] is None and len(near[p]) < min_samples:
            labels[p] = -1
        elif labels[p] is None:
            seeds = [q for q in near[p] if labels[q] in (None, -1)]
            for q in seeds:
                labels[q] = cluster
            i = 0
            while i < len(seeds):
                if len(near[seeds[i]]) >= min_samples and seeds[i] != p:
                    for r in near[seeds[i]]:
                        if labels[r] is None or labels[r] == -1:
                            labels[r] = cluster
                            seeds.append(r)
                i += 1
            cluster += 1
    return labels


RIGHT = [loops, arrays, textbook, union_find, graph, random_stack, cubic, kd_tree, served, indexed]


def recursive(X, eps, min_samples):
    near, labels = cdist(X, X) <= eps, np.full(len(X), -1)

    def claim(p, cluster):
        labels[p] = cluster
        for q in np.flatnonzero(near[p]) if near[p].sum() >= min_samples else []:
            if labels[q] == -1:
                claim(q, cluster)

    for p in range(len(X)):
        if labels[p] == -1 and near[p].sum() >= min_samples:
            claim(p, p)
    return labels


def edited(function, *edits):
    """Make a copy of a function with each (old, new) edit made once."""
    source = inspect.getsource(function)
    for old, new in edits:
        assert source.count(old) == 1, old
        source = source.replace(old, new)
    file, names = f"<cell {hash(source)}>", dict(globals())
    linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
    exec(compile(source, file, "exec"), names)
    return names[function.__name__]


NORM = "np.linalg.norm(X[p] - X[q])"
CORE = "near.sum(axis=1) >= min_samples"
GROW = "members | near[members & core].any(axis=0)"
RIM = ("<= eps", "< eps")
EARLY_NOISE = ("if labels[q] == -1:", "if q not in visited:")
THROUGH_BORDERS = ("if len(more) >= min_samples:", "if True:")
NOT_ITSELF = (f"if {NORM}", f"if q != p and {NORM}")
MORE_THAN = [("(todo) < min", "(todo) <= min"), ("(more) >= min", "(more) > min")]
ONE_TOO_FEW = [("(todo) < min", "(todo) + 1 < min"), ("(more) >= min", "(more) + 1 >= min")]

# Each mistake is made in at least two implementations that are built differently.
WRONG = {
    "rim": [edited(loops, RIM), edited(arrays, RIM), edited(union_find, RIM)],
    "one too many": [
        edited(loops, NOT_ITSELF),
        edited(arrays, ("    core =", "    np.fill_diagonal(near, False)\n    core =")),
        edited(loops, *MORE_THAN),
        edited(union_find, (">= min_samples", "> min_samples")),
    ],
    "two too many": [
        edited(loops, NOT_ITSELF, *MORE_THAN),
        edited(graph, (CORE, "near.sum(axis=1) - 1 > min_samples")),
    ],
    "one too few": [edited(loops, *ONE_TOO_FEW), edited(graph, (CORE, f"1 + {CORE}"))],
    "0 for noise": [
        edited(loops, ("return labels", "return [label + 1 for label in labels]")),
        edited(arrays, ("-1.0", "0"), ("== -1", "== 0")),
    ],
    "0 left over": [
        edited(loops, ("[-1]", "[0]"), ("== -1", "== 0")),
        edited(
            graph,
            ("group[reached.argmax(axis=1)], -1", "number[reached.argmax(axis=1)], 0"),
            (
                "    reached =",
                "    number = np.unique(group[core]).searchsorted(group)\n    reached =",
            ),
        ),
    ],
    "0 rescanned": [
        edited(textbook, ("len(X), 1", "len(X), 0")),
        edited(
            arrays,
            ("-1.0), 10", "0), 0"),
            ("in np.flatnonzero(core):", "in range(len(X)):"),
            (
                "if labels[start] == -1:",
                "if labels[start] == 0 and not core[start]:\n            labels[start] = -1\n"
                "        elif labels[start] == 0:",
            ),
        ),
    ],
    "0 erased": [
        edited(
            loops,
            ("[-1]", "[0]"),
            ("== -1", "== 0"),
            ("return labels", "return [label or -1 for label in labels]"),
        ),
        edited(arrays, ("), 10", "), 0"), ("return labels", "return np.where(labels, labels, -1)")),
    ],
    "early noise": [
        edited(loops, EARLY_NOISE),
        edited(textbook, ("labels[q] <= 0", "labels[q] == 0")),
    ],
    "early noise at the start": [
        edited(indexed, ("in (None, -1)", "is None")),
        edited(textbook, ("labels[q] <= 0", "labels[q] == 0 or labels[q] < 0 and not near[p, q]")),
    ],
    "early noise further out": [
        edited(indexed, (" or labels[r] == -1", "")),
        edited(textbook, ("labels[q] <= 0", "labels[q] == 0 or labels[q] < 0 and near[p, q]")),
    ],
    "from -1": [
        edited(loops, ("[], 0", "[], -1")),
        edited(arrays, ("), 10", "), -1"), ("+= 10", "+= 1")),
    ],
    "noise numbered": [
        edited(arrays, ("return labels", "return np.where(labels < 0, number, labels)")),
        edited(union_find, ("-1 if home", "-2 if home")),
        edited(
            loops, ("return labels", "return [max(labels) % 99 if x < 0 else x for x in labels]")
        ),
    ],
    "repeats": [
        edited(served, ("if labels[p] != -1:", "if False:")),
        edited(
            loops,
            ("if q not in visited:", "if True:"),
            ("if r not in todo", "if labels[r] == -1"),
        ),
    ],
    "no borders": [
        edited(loops, ("== -1:", "== -1 and len(around(q)) >= min_samples:")),
        edited(graph, ("reached.any(axis=1)", "core")),
    ],
    "through borders": [
        edited(loops, THROUGH_BORDERS),
        edited(arrays, ("members & core", "members")),
        edited(textbook, ("near[q].sum() >= min_samples", "True")),
    ],
    "by size": [
        edited(
            arrays,
            (CORE, "np.full(len(X), True)"),
            ("= number", "= number if size >= min_samples else -1"),
        ),
        edited(
            graph,
            ("near & core & core[:, None]", "near"),
            (
                "reached.any(axis=1), group[reached.argmax(axis=1)]",
                "np.bincount(group)[group] >= min_samples, group",
            ),
        ),
    ],
    "one hop": [
        edited(loops, ("todo += [", "todo = todo + [")),
        edited(arrays, ("while members", "if members")),
    ],
    "recursion": [
        recursive,
        edited(
            arrays,
            (f"members = {GROW}", "members = grown(members)"),
            (
                "    labels, number",
                "    def grown(members):\n"
                f"        more = {GROW}\n"
                "        return more if (more == members).all() else grown(more)\n"
                "    labels, number",
            ),
        ),
    ],
    "subset index": [
        edited(
            loops,
            (
                f"[q for q in range(len(X)) if {NORM} <= eps]",
                "[q for q, x in enumerate(np.delete(X, p, 0)) if math.dist(X[p], x) <= eps]",
            ),
            *ONE_TOO_FEW,
        ),
        edited(textbook, ("flatnonzero(near[q])", "flatnonzero(np.delete(near[q], q))")),
    ],
    "squared": [
        edited(loops, (NORM, "np.sum((X[p] - X[q]) ** 2)")),
        edited(graph, ("eps**2", "eps")),
    ],
    "eps squared": [
        edited(loops, ("<= eps", "<= eps**2")),
        edited(graph, ('"sqeuclidean"', '"euclidean"')),
    ],
    "shortcut": [
        edited(loops, (NORM, "math.sqrt(abs(X[p] @ X[p] + X[q] @ X[q] - 2 * X[p] @ X[q]))")),
        edited(
            arrays,
            (
                "np.sqrt(((X[:, None] - X[None]) ** 2).sum(axis=2))",
                "np.sqrt((X**2).sum(1)[:, None] - 2 * X @ X.T + (X**2).sum(1))",
            ),
        ),
        edited(kd_tree, ('kd_tree")', 'auto")')),
    ],
    "duplicates merged": [
        edited(union_find, ("len(rows)", "len({points[j] for j in rows})")),
        edited(
            arrays,
            ("    d =", "    X, back = np.unique(X, axis=0, return_inverse=True)\n    d ="),
            ("return labels", "return labels[back]"),
        ),
    ],
    "duplicates skipped": [
        edited(loops, (f"if {NORM}", f"if q == p or 0 < {NORM}")),
        edited(arrays, ("d <= eps", "(d > 0) & (d <= eps)"), (CORE, f"1 + {CORE}")),
    ],
    "one number": [edited(loops, ("cluster += 1", "pass")), edited(arrays, ("+= 10", "+= 0"))],
    "any start": [
        edited(loops, ("if len(todo) < min_samples:", "if False:")),
        edited(arrays, ("in np.flatnonzero(core):", "in range(len(X)):")),
    ],
    "two columns": [
        edited(loops, (NORM, "math.hypot(X[p][0] - X[q][0], X[p][1] - X[q][1])")),
        edited(arrays, ("    d =", "    X = X[:, :2]\n    d =")),
    ],
}
