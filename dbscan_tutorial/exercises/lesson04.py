"""The checks for lesson 04: provisional noise, and the search list."""

from typing import Any

import numpy as np

from ..core.clustering import Clustering
from ..data.datasets import letters
from ..versions.adapter import dbscan_naive
from .answers import LETTERS, as_letters, as_points
from .checking import Wrong, expect
from .trials import compare, lettered_problems, variants


def rescued(result: Clustering) -> list[int]:
    """Find the border points that the scan meets before their cluster is opened."""
    return [
        p
        for p in np.flatnonzero(result.is_border).tolist()
        if p < np.argmax(result.is_core & (result.labels == result.labels[p]))
    ]


def exercise_1(answer: Any) -> str:
    data = letters()
    result = dbscan_naive(data.X[::-1], data.eps, data.min_samples)
    names, given = LETTERS[::-1], set(as_letters(answer))
    right = {names[p] for p in rescued(result)}
    for name in sorted(given - right):
        p = names.index(name)
        expect(not result.is_core[p], f"{name} is core, so the scan never leaves it as noise.")
        expect(not result.is_noise[p], f"{name} is left as noise, but does anyone claim it later?")
        raise Wrong(f"Going backwards, a cluster claims {name} before the scan gets to it.")
    expect(given == right, "There are more. Which rows come before the first core point?")
    return "The scan passes I and J before it meets H, which then claims them both."


def _finished_list(
    start: int, table: list[list[int]], min_samples: int, spread: str = "core", least: int = 0
) -> str:
    enough = least or {"all": 0, "more": min_samples + 1}.get(spread, min_samples)
    found = list(table[start])
    for q in {"first": table[start], "none": []}.get(spread, found):
        if len(table[q]) >= enough:
            found += [r for r in table[q] if r not in found]
    return "".join(LETTERS[p] for p in sorted(found))


def exercise_2(function: Any) -> str:
    trials = {
        f"From {LETTERS[start]}, {setting}": (start, table, min_samples)
        for setting, table, is_core, min_samples in lettered_problems()
        for start in np.flatnonzero(is_core).tolist()
    }

    def read(result: Any) -> str:
        return "".join(sorted(as_letters(result, "Return a list of row numbers, from 0 to 11.")))

    def tell(given: str, wanted: str, *_: Any) -> str:
        if twice := [name for name in given if given.count(name) > 1]:
            return f"you list {twice[0]} more than once. No point should be on the list twice."
        told = f"you list {' '.join(given) or 'nothing'}."
        if extra := set(given) - set(wanted):
            return f"{told} That is too far: no chain of core points leads to {min(extra)}."
        return f"{told} That stops short: {min(set(wanted) - set(given))} belongs there too."

    spread = {
        "all": "Points that are not core extend your list. Only core points may.",
        "more": "A point with exactly min_samples neighbours, itself included, is core too.",
        "first": "A point that was added on the way must get its own turn.",
        "none": "Your list never grows. Every core point on it must add its neighbours.",
    }
    least = {4: "You always ask for 4 neighbours. Use the function's own min_samples."}
    slips = variants(_finished_list, spread=spread, least=least)
    compare(function, trials, _finished_list, read=read, tell=tell, slips=slips)
    return "That list is the cluster, with every border point that it reaches."


def exercise_3(points: Any) -> str:
    X = as_points(points)
    expect(X.shape == (6, 1), "Give a flat list of exactly six numbers.")
    result = dbscan_naive(X, 1, 3)
    expect(result.is_border.sum() >= 4, f"You need four border points. Yours give {result}.")
    count = len(rescued(result))
    expect(count >= 4, f"The points will do, but this order rescues {count}. Which rows go first?")
    return "All four border points are met before the core points that claim them."
