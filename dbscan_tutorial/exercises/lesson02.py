"""The checks for lesson 02: neighbourhoods, core points and the three kinds."""

from collections.abc import Callable
from itertools import product
from typing import Any

import numpy as np

from ..core.problem import Problem
from ..data.datasets import letters
from ..definitions import neighbourhood
from ..versions.adapter import dbscan_queue
from .checking import LETTERS, Wrong, call, expect

IN_SPACE = [[0, 0, 0], [0, 0, 0], [1, 0, 0], [0, 0, 5], [0, 2, 0], [0, 3, 1], [1, 1, 1]]
CASES = [Problem(letters().X, 3, 4), Problem(letters().X, 4, 5), Problem(IN_SPACE, 2, 5)]
OWN_ARGUMENTS = (
    "It works on the lettered points with the lesson's settings. Does it use only its own "
    "arguments, every column, and every row even when two are equal?"
)
MEASURING = (
    "Print your distances: there should be one for each row, and 0 for row p. "
    "Do you subtract points[p], and add along axis=1?"
)

# Each table maps one way to read the definitions to what is wrong with it, if anything.
RIMS = {
    np.less_equal: "",
    np.less: "A point exactly eps away is being left out: the rim counts, so use <=, not <.",
}
EXTRA_NEIGHBOURS = {
    0: "",
    1: "Your core test asks for one point too many. Either the point does not count itself, "
    "or you wrote > where 'at least' needs >=.",
    2: "Your core test asks for two points too many: the point must count itself, "
    "and 'at least' is >=, not >.",
}
NOISE_TESTS: dict[Callable[[np.ndarray, np.ndarray], Any], str] = {
    lambda near, core: ~(near & core).any(axis=1): "",
    lambda near, core: ~near.any(axis=1): "You never find noise. Do you test for 'has no "
    "neighbours'? That is never true, as a point is its own neighbour. Ask which kind they are.",
    lambda near, core: near.sum(axis=1) == 1: "You call a point noise only when it is all alone. "
    "But K has a neighbour, and is noise. Which kind of neighbour makes a border point?",
    lambda near, core: ~core: "You call every point noise unless it is core. What about A?",
}


def _describe(data: Problem, p: int) -> str:
    if len(data) == len(LETTERS):
        return f"{LETTERS[p]}, with eps = {data.eps:g}"
    return f"row {p} of {data.X.astype(int).tolist()}, with eps = {data.eps:g}"


def _judge(answers: list[list[Any]], from_kinds: Callable[[np.ndarray], np.ndarray]) -> None:
    """Reject wrong answers to the cases, by name if some misreading gives exactly those."""
    right = [from_kinds(dbscan_queue(d.X, d.eps, d.min_samples).kinds).tolist() for d in CASES]
    if answers == right:
        return
    for within, extra, is_noise in product(RIMS, EXTRA_NEIGHBOURS, NOISE_TESTS):
        misread = []
        for data in CASES:
            near = within(data.distance_matrix(), data.eps)
            core = near.sum(axis=1) >= data.min_samples + extra
            kinds = np.select([core, is_noise(near, core)], ["core", "noise"], "border")
            misread.append(from_kinds(kinds).tolist())
        faults = RIMS[within], EXTRA_NEIGHBOURS[extra], NOISE_TESTS[is_noise]
        expect(answers != misread, " ".join(filter(None, faults)))
    for data, given, wanted in zip(CASES, answers, right):
        advice = "Count its neighbours by hand." if data is CASES[0] else OWN_ARGUMENTS
        expect(len(given) == len(data), f"Give one answer for each row of points. {OWN_ARGUMENTS}")
        for p in range(len(data)):
            expect(
                given[p] == wanted[p],
                f"For {_describe(data, p)} and min_samples = {data.min_samples}, "
                f"{given[p]!r} is wrong. {advice}",
            )


def _run(function: Any, values: set[Any], form: str) -> list[list[Any]]:
    """Run a function on the cases. It must give one of the values for each point."""
    answers = [np.asarray(call(function, d.X, d.eps, d.min_samples)) for d in CASES]
    expect(answers[0].shape == (len(CASES[0]),) and set(answers[0].tolist()) <= values, form)
    return [answer.tolist() for answer in answers]


def exercise_1(function: Any) -> str:
    for data in CASES:
        for p in range(len(data)):
            rows = np.array(list(call(function, data.X, p, data.eps)))
            expect(rows.dtype != bool, "That is a mask. np.flatnonzero gives its row numbers.")
            expect(
                rows.ndim == 1 and (rows.dtype.kind in "iu" or not rows.size),
                "Return a flat list of row numbers, such as [2, 3, 5].",
            )
            given, right = set(rows.tolist()), neighbourhood(data, p)
            if sorted(rows.tolist()) == right:
                continue
            expect(
                p in given or given | {p} != set(right),
                "A point is its own neighbour, at distance 0, so p belongs too.",
            )
            if data is CASES[0]:
                distances = data.distances_from(p)
                expect(given != set(np.flatnonzero(distances < data.eps)), RIMS[np.less])
                squared = set(np.flatnonzero(distances**2 <= data.eps))
                expect(given != squared, "Too few neighbours. Is a square root missing?")
            advice = MEASURING if data is CASES[0] else OWN_ARGUMENTS
            raise Wrong(f"For {_describe(data, p)}, {rows.tolist()} is wrong. {advice}")
    return "It counts the point itself, the rim and duplicates, in two dimensions and in three."


def exercise_2(function: Any) -> str:
    form = "Return a mask, with one True or False for each point: not row numbers or counts."
    _judge(_run(function, {True, False}, form), lambda kinds: kinds == "core")
    return "That mask is the first half of DBSCAN."


def exercise_3(function: Any) -> str:
    form = 'Return a list with one word for each point: "core", "border" or "noise".'
    _judge(_run(function, {"core", "border", "noise"}, form), lambda kinds: kinds)
    return "Every point has its kind, even K, which has a neighbour and is still noise."
