"""The checks for lesson 02: neighbourhoods, core points and the three kinds."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ..data.datasets import letters
from .answers import LETTERS
from .checking import expect
from .trials import compare, flat_list, flat_mask, small_problems, variants

LETTERED = letters().X
PROBLEMS = [(LETTERED, 3, 4), (LETTERED, 4, 5), *small_problems(60)]

MEASURING: dict[str, Mapping[Any, str]] = {
    "measure": {
        "squared": "You compare eps with the squared distance. Is a square root missing?",
        "added": "You add up the gaps themselves. Square each, add, and take the root last.",
        "plane": "Only the first two columns count in your distances. Use every column.",
        "lettered": "You measure the lettered points, whatever the function is given. "
        "It must use only its own arguments.",
    },
    "rim": {False: "A point exactly eps away is being left out: the rim counts, so use <=, not <."},
    "radius": {3: "Your radius is always 3. Use the function's own argument, eps."},
    "twins": {False: "Another row at the very same place is left out. Every row counts."},
}
COUNTING: dict[str, Mapping[Any, str]] = {
    "extra": {
        1: "Your core test asks for one point too many. Either the point does not count itself, "
        "or you wrote > where 'at least' needs >=.",
        2: "Your core test asks for two points too many: the point must count itself, "
        "and 'at least' is >=, not >.",
        -1: "Your core test asks for one point too few. A point is in its own neighbourhood "
        "already: is it counted again?",
    },
    "least": {4: "You always ask for 4 points. Use the function's own argument, min_samples."},
}
NOISE_TESTS = {
    "never": "You never find noise. 'Has no neighbours' is never true, as a point is its own "
    "neighbour. What matters is whether one of them is core.",
    "alone": "You call a point noise only when it is all alone. But K has a neighbour, and is "
    "noise. Which kind of neighbour makes a border point?",
    "always": "You call every point noise unless it is core. What about A?",
}


# With no switch set, each of these three is a right answer.
def _near(
    X: np.ndarray,
    eps: float,
    measure: str = "",
    rim: bool = True,
    radius: float = 0,
    twins: bool = True,
) -> np.ndarray:
    X = {"plane": X[:, :2], "lettered": LETTERED}.get(measure, X)
    gaps = abs(X[:, None] - X)
    distances = (gaps if measure == "added" else gaps**2).sum(axis=2)
    distances = distances if measure in ("added", "squared") else np.sqrt(distances)
    near = distances <= (radius or eps) if rim else distances < (radius or eps)
    return near if twins else near & ((distances > 0) | np.eye(len(X), dtype=bool))


def _neighbours(X: np.ndarray, p: int, eps: float, itself: bool = True, **slips: Any) -> list[int]:
    return [q for q in np.flatnonzero(_near(X, eps, **slips)[p]).tolist() if itself or q != p]


def _kinds(
    X: np.ndarray,
    eps: float,
    min_samples: int,
    extra: int = 0,
    least: int = 0,
    noise: str = "",
    **slips: Any,
) -> list[str]:
    near = _near(X, eps, **slips)
    core = near.sum(axis=1) >= (least or min_samples + extra)
    tests = {"never": near.sum(axis=1) == 0, "alone": near.sum(axis=1) == 1, "always": ~core}
    is_noise = tests.get(noise, ~near[core].any(axis=0))
    return np.where(core, "core", np.where(is_noise, "noise", "border")).tolist()


def _mask(*problem: Any, **slips: Any) -> list[bool]:
    return [kind == "core" for kind in _kinds(*problem, **slips)]


def _tell(given: list[Any], wanted: list[Any], X: np.ndarray, eps: float, least: int) -> str | None:
    if X is not LETTERED or len(given) != len(X):
        return None
    p = next(p for p in range(len(X)) if given[p] != wanted[p])
    setting = f"with eps = {eps} and min_samples = {least}"
    return f"For {LETTERS[p]}, {setting}, {given[p]!r} is wrong. Count its neighbours by hand."


def exercise_1(function: Any) -> str:
    def read(result: Any) -> list[int]:
        form = "Return a flat list of row numbers, such as [2, 3, 5]."
        if isinstance(result, tuple) and len(result) == 1 and np.ndim(result[0]):
            form += " This is a tuple that holds one, as np.where gives. Take its [0]."
        rows = flat_list(result, form)
        kinds = set(map(type, rows))
        expect(kinds != {bool}, "That is a mask. np.flatnonzero gives its row numbers.")
        expect(kinds <= {int}, form)
        return sorted(rows)

    def tell(given: list[int], wanted: list[int], X: np.ndarray, p: int, eps: float) -> str | None:
        told = f"For {LETTERS[p]}, with eps = {eps}, you give rows {given}, not {wanted}."
        return told if X is LETTERED else None

    def rows_within(gaps: np.ndarray, eps: float, axis: int) -> list[int]:
        return np.flatnonzero(np.sqrt((gaps**2).sum(axis=axis)) <= eps).tolist()

    itself = {False: "A point is its own neighbour, at distance 0, so p belongs too."}
    slips = variants(_neighbours, itself=itself, **MEASURING) | {
        "You get a distance for each column. Add along axis=1, to get one for each row.": (
            lambda X, p, eps: rows_within(X - X[p], eps, axis=0)
        ),
        "You subtract the row number p. The point itself is points[p].": (
            lambda X, p, eps: rows_within(X - p, eps, axis=1)
        ),
    }
    trials = [(X, p, eps) for X, eps, _ in PROBLEMS[:2] + PROBLEMS[2::2] for p in range(len(X))]
    compare(function, trials, _neighbours, read=read, tell=tell, slips=slips)
    return "It counts the point itself, the rim and duplicates, in any number of dimensions."


def exercise_2(function: Any) -> str:
    slips = variants(_mask, **MEASURING, **COUNTING)
    compare(function, PROBLEMS, _mask, read=flat_mask, tell=_tell, slips=slips)
    return "That mask is the first half of DBSCAN."


def exercise_3(function: Any) -> str:
    def read(result: Any) -> list[str]:
        form = 'Return a list with one word for each point: "core", "border" or "noise".'
        words = [str(word).lower() for word in flat_list(result, form)]
        for word in words:
            expect(word in ("core", "border", "noise"), f"{form} Yours holds {word!r}.")
        return words

    slips = variants(_kinds, **MEASURING, **COUNTING, noise=NOISE_TESTS)
    compare(function, PROBLEMS, _kinds, read=read, tell=_tell, slips=slips)
    return "Every point has its kind, even K, which has a neighbour and is still noise."
