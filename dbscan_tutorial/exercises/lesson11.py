"""The checks for lesson 11: where DBSCAN fails."""

from functools import partial
from typing import Any

import numpy as np

from ..data.datasets import letters
from ..versions.adapter import dbscan_queue
from .answers import LETTERS, as_point, as_points
from .checking import expect
from .trials import compare, one_number, small_problems, variants


def exercise_1(points: Any) -> str:
    X = as_points(points)
    expect(X.shape == (6, 1), "Give six numbers.")
    x = np.sort(X[:, 0])
    gaps = np.diff(x)
    within, between = gaps[::2], gaps[1::2]
    expect(gaps.all(), "Make the six numbers different.")
    expect(gaps.tolist() != [1, 2, 1, 6, 3], "Those are the lesson's gaps. Try some of your own.")
    for pair, width in enumerate(within):
        expect(
            width < between[max(pair - 1, 0) : pair + 1].min(),
            f"{x[2 * pair]:g} and {x[2 * pair + 1]:g} are not a clear pair: "
            "one of them is at least as near to another number.",
        )
    expect(within.max() >= between.min(), f"eps = {within.max():g} finds your three pairs.")
    return (
        f"The widest pair needs an eps of {within.max():g}, "
        f"but two pairs have merged by {between.min():g}."
    )


def exercise_2(point: Any) -> str:
    data = letters()
    result = dbscan_queue(np.vstack([data.X, as_point(point)]), data.eps, data.min_samples)
    f, h = result.labels[[LETTERS.index("F"), LETTERS.index("H")]]
    why = "It is core, but no chain of core points crosses the gap."
    if not result.is_core[-1]:
        why = f"It is a {result.kinds[-1]} point, and only core points carry a cluster onward."
    expect(f == h, f"With your point, F and H are still apart. {why}")
    return "One more row, and a chain of core points joins F to H."


def _predict(
    point: np.ndarray,
    cores: np.ndarray,
    labels: np.ndarray,
    eps: float,
    reach: str = "within",
    choice: str = "lowest",
) -> float:
    distances = np.linalg.norm(cores - point, axis=1)
    tests = {"inside": distances < eps, "squared": (distances**2).round(9) <= eps}
    rows = np.flatnonzero((tests | {"any": distances >= 0}).get(reach, distances <= eps))
    if not len(rows):
        return -1.0
    choices = {"first": labels[rows[0]], "last": labels[rows[-1]], "place": rows[0]}
    choices |= {"nearest": labels[distances.argmin()], "highest": labels[rows].max()}
    return float(choices.get(choice, labels[rows].min()))


def exercise_3(function: Any) -> str:
    data, rng = letters(), np.random.default_rng(0)
    result = dbscan_queue(data.X, data.eps, data.min_samples)
    lettered = [
        (np.array(point, float), data.X[rows], result.labels[rows], data.eps)
        for point in [(4, 4), (13, 5), (20, 9), (15, 4), (9.9, 3.5)]
        for rows in (np.flatnonzero(result.is_core), np.flatnonzero(result.is_core)[::-1])
    ]
    others = [
        (X[0], X[1:], rng.integers(0, 5, len(X) - 1), eps) for X, eps, _ in small_problems(80)
    ]

    def tell(given: float, _: float, point: Any, cores: Any, labels: Any, eps: float) -> str | None:
        if not any(point is trial[0] for trial in lettered):
            return None
        reaching = sorted(set(labels[np.linalg.norm(cores - point, axis=1) <= eps].tolist()))
        why = ["No core point reaches", "One cluster reaches", "Both clusters reach"][len(reaching)]
        return f"For ({point[0]:g}, {point[1]:g}) on the letters, you return {given:g}. {why} it."

    lowest = "The lowest-numbered cluster must win."
    slips = variants(
        _predict,
        reach={
            "inside": "You leave out a point exactly on a rim, and the rim is included.",
            "squared": "You compare eps with the squared distance.",
            "any": "You give a label however far away the core points are.",
        },
        choice={
            "first": f"You take the first core point that reaches it. {lowest}",
            "last": f"You take the last core point that reaches it. {lowest}",
            "nearest": f"You take the nearest core point. {lowest}",
            "highest": f"You take the highest number. {lowest}",
            "place": "Return the label of a core point, not its place in cores.",
        },
    )
    read = partial(one_number, form="Return one label.")
    compare(function, lettered + others, _predict, read=read, tell=tell, slips=slips)
    return "That is all that predict does, and why it needs only the core points."
