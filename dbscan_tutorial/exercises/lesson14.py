"""The checks for lesson 14: faults that form a cluster, and distances between logarithms."""

from math import log10
from typing import Any

from .answers import as_number
from .checking import expect

COPIES, RATIO = 12, 3


def exercise_1(min_samples: Any) -> str:
    given = as_number(min_samples, "Give one whole number.")
    expect(given >= 1 and given % 1 == 0, "min_samples counts points: give a whole number from 1.")
    expect(
        given > COPIES,
        f"Each stuck reading has {COPIES} points in its neighbourhood, itself included. That is at "
        f"least {given:g}, so they are core points, and form a cluster.",
    )
    expect(given == COPIES + 1, f"They are noise at {given:g}, but a smaller number would do.")
    return "A fault that repeats min_samples times is a cluster, and no longer noise."


def exercise_2(eps: Any) -> str:
    given = as_number(eps)
    expect(given > 0, "eps is a distance, so it is above 0.")
    expect(given < 12, f"At eps = {given:g}, an invoice for 1 is a neighbour of one for a billion.")
    expect(
        abs(given - log10(RATIO)) < 0.003,  # 0.48 passes
        f"At eps = {given:g}, the larger of two neighbours can be {10**given:,.2f} times the "
        f"smaller, not {RATIO}. The logarithms are to base 10.",
    )
    return f"The logarithms of a and {RATIO}a are {log10(RATIO):.3f} apart, whatever a is."
