"""The checks for lesson 12: balls, cells in reach, and the grid's worst case."""

from math import ceil, dist, sqrt
from typing import Any

import numpy as np

from .answers import as_number, as_points
from .checking import expect
from .trials import Function, compare, one_number, small_problems

SIDE = 0.9999 / sqrt(2)  # of the lesson's cells, when eps is 1


def exercise_1(function: Any) -> str:
    balls = [([4, 6], [1, 2], 2), ([-7, 1], [5, -4], 0.5), ([1, 3], [1, 2], 4)]
    trials = [(np.array(p, float), np.array(centre, float), radius) for p, centre, radius in balls]
    trials += [(X[0], X[1], radius) for X, radius, _ in small_problems(40)]

    def gap(point: np.ndarray, centre: np.ndarray, radius: float) -> float:
        return max(dist(point, centre) - radius, 0.0)

    slips: dict[str, Function] = {
        "You give the distance to the centre.": lambda p, c, _: dist(p, c),
        "You give the distance to the ball's far side.": lambda p, c, r: dist(p, c) + r,
        "A gap is never negative: inside the ball it is 0.": lambda p, c, r: dist(p, c) - r,
        "You measure to the surface, but the ball is solid.": lambda p, c, r: abs(dist(p, c) - r),
    }
    compare(function, trials, gap, read=one_number, slips=slips)
    return "One distance and one subtraction decide whether a whole ball can be skipped."


def exercise_2(count: Any) -> str:
    count, steps = as_number(count, "Give one number of cells, such as 25."), ceil(sqrt(5))
    across = 2 * steps + 1
    slips: dict[float, str] = {
        5**5: "Two steps each way are too few here. How many cell sides long is eps?",
        3**5: "That is only the cells that touch. A side is shorter than eps, so look further.",
        across: "That is the width of the block, along one axis. There are five axes.",
        across**2: "That is a flat block. There are five axes.",
        across * 5: "The widths along the axes multiply, as 5 by 5 makes 25.",
        (across - 1) ** 5: "Along each axis, count the middle cell as well.",
        across**5 - 1: "You are one short. Did you count the middle cell too?",
        across ^ 5: "That is what Python gives for a ^ b, which is not a power. Write a ** b.",
    }
    advice = "Find the steps needed each way, then the block's width, then its number of cells."
    expect(count == across**5, slips.get(count, advice))
    return f"That is {across**5:,} cells to look up for each one, which is why a tree takes over."


def exercise_3(points: Any) -> str:
    X = as_points(points)
    expect(X.shape == (6, 2), "Give six points, each with two coordinates.")
    cells, homes, sizes = np.unique(X // SIDE, axis=0, return_inverse=True, return_counts=True)
    expect(
        sizes.tolist() == [3, 3],
        f"Put three points in each of two cells. Your cells hold {sizes.tolist()}.",
    )
    expect(
        np.ptp(cells, axis=0).max() <= 2,
        "Your cells are more than two steps apart, so the grid never compares them.",
    )
    first, second = (X[homes.ravel() == home].tolist() for home in (0, 1))
    gap, p, q = min((dist(p, q), p, q) for p in first for q in second)
    expect(gap > 1, f"{p} and {q} are neighbours, so the cells touch and the search can stop.")
    return "All 9 pairs are measured in vain. With 1,000 points in each cell, a million would be."
