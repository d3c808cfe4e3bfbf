"""The checks for lesson 07: valid answers, shared border points and growth."""

from math import isclose
from typing import Any

import numpy as np

from ..data.datasets import letters
from ..verification import verify
from ..versions.adapter import dbscan_queue
from .answers import LETTERS, as_number, as_numbers, as_parts, as_points
from .checking import expect

PROGRAMS = {
    1: [1, 1, 1, 1, 1, 1, 1, 0, 0, 0, -1, -1],
    2: [0, 0, 0, 0, 0, 0, -1, 1, 1, 1, -1, -1],
    3: [0, 0, 0, 0, 0, 0, 1, 1, 1, 1, -1, -1],
    4: [0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, -1],
    5: [1, 0, 0, 0, 0, 0, 0, 1, 1, 1, -1, -1],
}


def exercise_1(answer: Any) -> str:
    data = letters()
    if isinstance(answer, str):
        answer = [digit for digit in answer if digit.isdigit()]
    form = "List programs by their numbers, 1 to 5."
    given = set(as_numbers(answer, form))
    expect(given and given <= set(PROGRAMS), form)
    verdicts = {
        number: verify(data.X, labels, data.eps, data.min_samples, names=LETTERS)
        for number, labels in PROGRAMS.items()
    }
    for number in sorted(map(int, given)):
        expect(verdicts[number].ok, f"Look again at program {number}. {verdicts[number]}")
    expect(
        given == {number for number, verdict in verdicts.items() if verdict.ok},
        "You have turned down a valid answer. In which two ways may valid answers differ?",
    )
    return "One only renumbers the clusters, and the other gives G to its other cluster."


def exercise_2(answer: Any) -> str:
    seconds, megabytes = map(as_number, as_parts(answer, "seconds", "megabytes"))
    expect(
        not isclose(seconds, 2 * 10),
        "That is ten times the time, for ten times the rows. How long is each row now?",
    )
    expect(isclose(seconds, 2 * 10**2), "Check the time: 10 times the points, and it grows as n².")
    expect(not isclose(megabytes, 0.5 * 10**2), "That is how a matrix grows. The queue keeps none.")
    expect(isclose(megabytes, 0.5 * 10), "Check the memory: a few entries for each point.")
    return "With the queue you run out of patience long before you run out of memory."


def exercise_3(points: Any) -> str:
    result = dbscan_queue(as_points(points), 1, 4)
    expect(result.n_clusters, "There is no core point yet: none has 4 points within 1 of it.")
    sizes = np.unique(result.labels[~result.is_noise], return_counts=True)[1]
    expect(
        len(sizes) > 1,
        f"There is one cluster, of {sizes[0]}. A rival needs a core point of its own: 4 points "
        "within 1 of it, and none of them a core point of the other cluster.",
    )
    expect(
        sizes.min() <= 2,
        f"Your cluster sizes are {sizes.tolist()}. Other clusters must take a core point's "
        "neighbours, without joining up with it, and must come earlier in the rows.",
    )
    return f"Your cluster sizes are {sizes.tolist()}, although min_samples is 4."
