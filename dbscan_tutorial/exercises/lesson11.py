"""The checks for lesson 11: where DBSCAN fails."""

from typing import Any

import numpy as np

from ..core.inputs import as_table
from ..data.datasets import letters
from ..estimator import DBSCAN
from ..versions.adapter import dbscan_queue
from .checking import LETTERS, call, expect


def exercise_1(points: Any) -> str:
    X = as_table(points, "points")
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
    expect(np.shape(point) == (2,), "Give one point, as (x, y).")
    data = letters()
    result = dbscan_queue(np.vstack([data.X, point]), data.eps, data.min_samples)
    f, h = result.labels[[LETTERS.index("F"), LETTERS.index("H")]]
    why = "It is core, but no chain of core points crosses the gap."
    if not result.is_core[-1]:
        why = f"It is a {result.kinds[-1]} point, and only core points carry a cluster onward."
    expect(f == h, f"With your point, F and H are still apart. {why}")
    return "One more row, and a chain of core points joins F to H."


def exercise_3(function: Any) -> str:
    data = letters()
    model = DBSCAN(data.eps, data.min_samples).fit(data.X)
    cores, labels = model.components_, model.labels_[model.core_sample_indices_]
    for point, advice in [
        ((4, 4), "It lies among the core points of one cluster."),
        ((13, 5), "Return the label of a core point that reaches it, not that point's place."),
        ((20, 9), "No core point is within eps of it."),
        ((15, 4), "It lies exactly on a rim, and the rim is included."),
        ((9.9, 3.5), "Both clusters reach it. Which number wins?"),
    ]:
        right = model.predict([point])[0]
        for order in (slice(None), slice(None, None, -1)):
            label = call(function, np.array(point, float), cores[order], labels[order], data.eps)
            expect(np.ndim(label) == 0, "Return one label.")
            expect(label == right, f"For {point} on the lettered set, you return {label}. {advice}")
    return "That is all that predict does, and why it needs only the core points."
