"""The checks for lesson 05: frontiers, masks and memory."""

from math import isclose, sqrt
from typing import Any

import numpy as np

from .answers import LETTERS, as_letters, as_number
from .checking import expect
from .trials import compare, flat_mask, lettered_problems, serve


def exercise_1(answer: Any) -> str:
    _, table, is_core, _ = next(lettered_problems())
    hops = {LETTERS[p]: count for p, count in serve(LETTERS.index("D"), table, is_core).items()}
    form = 'Give a list with one string for each round: ["D", ...].'
    expect(isinstance(answer, list | tuple | np.ndarray) and np.iterable(answer), form)
    given = [set(names) for names in map(as_letters, answer) if names]
    expect(given[:1] == [{"D"}], "The first frontier is D alone.")
    for done, yours in enumerate([*given[1:], set()], start=1):
        right = {name for name in hops if hops[name] == done}
        old, told = {name for name in hops if hops[name] < done}, f"Frontier {done + 1}"
        expect(not yours & old, f"{told} holds a point that has a label already.")
        expect(yours <= right, f"{told} holds a point that no core of the one before reaches.")
        expect(yours == right, f"{told} lacks a point. Read every core point's row.")
    return "From the middle of the cluster, three rounds collect the same seven points."


def exercise_2(function: Any) -> str:
    trials = {
        f"On the letters, {setting}": (np.array([np.isin(range(12), row) for row in table]), core)
        for setting, table, core, _ in lettered_problems()
    }

    def border(adjacent: np.ndarray, is_core: np.ndarray) -> list[bool]:
        return (adjacent[is_core].any(axis=0) & ~is_core).tolist()

    def tell(given: list[bool], wanted: list[bool], adjacent: Any, is_core: Any) -> str:
        if len(given) != len(wanted):
            return f"your mask has {len(given)} entries, for {len(wanted)} points."
        p = next(p for p in range(len(given)) if given[p] != wanted[p])
        if wanted[p]:
            reaching = LETTERS[(adjacent[p] & is_core).argmax()]
            return f"you miss {LETTERS[p]}, which is not core, and which {reaching} reaches."
        why = "but a core point is never border" if is_core[p] else "which no core point reaches"
        return f"you mark {LETTERS[p]}, {why}."

    compare(function, trials, border, read=flat_mask, tell=tell)
    return "Border points are reached by a core point, and are not core themselves."


def exercise_3(answer: Any) -> str:
    n, cells = as_number(answer, "Give one number of points, such as 12000."), 8e9 / 9
    expect(n > 0, "A number of points is more than 0.")
    expect(abs(n / cells - 1) > 0.2, "That is about the number of cells. n points need n².")
    size = f"{n:,.0f} points would take {9 * n * n / 1e9:,.2f} GB, and you have 8."
    expect(
        not isclose(n, sqrt(8e9 / 8), rel_tol=0.02),
        f"{size} The distances alone take about 8, and each pair has a byte in adjacent as well.",
    )
    expect(isclose(n, sqrt(cells), rel_tol=0.03), size)
    return f"The limit is about {sqrt(cells):,.0f}. Twice the points would need four times as much."
