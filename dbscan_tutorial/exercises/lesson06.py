"""The checks for lesson 06: queues, stacks and the rule at the door."""

from typing import Any

import numpy as np

from ..core.problem import Problem
from ..data.datasets import letters
from .checking import LETTERS, as_letters, call, expect

Table = list[list[int]]


def _letters_table(eps: float) -> Table:
    near = Problem(letters().X, eps, 1).distance_matrix() <= eps
    return [np.flatnonzero(row).tolist() for row in near]


def _serve(start: int, table: Table, is_core: list[bool], end: int) -> dict[int, int]:
    """Give the hops to each point, in order of service. ``end`` is 0 (queue) or -1 (stack)."""
    hops, waiting, served = {start: 0}, [start], {}
    while waiting:
        p = waiting.pop(end)
        served[p] = hops[p]
        new = [q for q in table[p] if is_core[p] and q not in hops]
        hops |= dict.fromkeys(new, hops[p] + 1)
        waiting += new
    return served


def exercise_1(answer: Any) -> str:
    table, given = _letters_table(3), as_letters(answer)
    is_core = [len(row) >= 4 for row in table]
    queue, stack = (as_letters(_serve(LETTERS.index("D"), table, is_core, end)) for end in (0, -1))
    expect(given != queue, "That is the order of a queue. A stack serves the newest arrival.")
    expect(len(given) == len(set(given)), "A point enters only once, so it is served only once.")
    expect(set(given) == set(stack), "A stack serves the same points as a queue: D's cluster.")
    for place, (yours, right) in enumerate(zip(given, stack), start=1):
        expect(yours == right, f"Turn {place} is not {yours}'s. Who is on top of the stack then?")
    return "The stack runs out to G before it comes back for D's other neighbours."


def exercise_2(answer: Any) -> str:
    entries, n = float(answer), 100
    right = 1 + sum(range(n))
    expect(entries != n, "That is the count with the rule at the door. Here, copies get in.")
    expect(entries != right - 1, "Nearly. The starting point entered the queue too.")
    expect(entries < right + n - 1, "Too many. A point that has been served is not called again.")
    expect(entries == right, "The first point served calls in 99. How many does the second call?")
    return f"That is {right:,} entries, where the rule at the door allows {n}."


def exercise_3(function: Any) -> str:
    # The last case has a long way round as well as a short one, which catches out a stack.
    for start, eps, min_samples in [(1, 3, 4), (7, 3, 4), (9, 3, 3), (10, 4.5, 3)]:
        table = _letters_table(eps)
        is_core = [len(row) >= min_samples for row in table]
        right = _serve(start, table, is_core, 0)
        found = call(function, start, table, np.array(is_core), steps=100_000)
        expect(isinstance(found, dict), "Return a dictionary, from each point to its hops.")
        for p, name in enumerate(LETTERS):
            told = f"From {LETTERS[start]}, with eps {eps} and min_samples {min_samples},"
            expect(p in right or p not in found, f"{told} you reach {name}. Who may reach out?")
            expect(p in found or p not in right, f"{told} you never reach {name}.")
            expect(
                found.get(p) == right.get(p),
                f"{told} you give {name} {found.get(p)} hops, and the shortest chain has "
                f"{right.get(p)}. Serve the front, and stamp each point once, as it enters.",
            )
    return "A queue finds every point by a shortest chain, which a stack cannot promise."
