"""The checks for lesson 06: queues, stacks and the rule at the door."""

from typing import Any

import numpy as np

from .answers import LETTERS, as_letters, as_number
from .checking import expect
from .trials import compare, lettered_problems, one_number, serve, variants


def exercise_1(answer: Any) -> str:
    (_, table, is_core, _), given = next(lettered_problems()), as_letters(answer)
    expect(not isinstance(answer, set), 'A set has no order. Give a string, such as "D A B".')
    queue, stack = (as_letters(serve(LETTERS.index("D"), table, is_core, end)) for end in (0, -1))
    expect(given != queue, "That is the order of a queue. A stack serves the newest arrival.")
    expect(len(given) == len(set(given)), "A point enters only once, so it is served only once.")
    expect(set(given) == set(stack), "A stack serves the same points as a queue: D's cluster.")
    for place, (yours, right) in enumerate(zip(given, stack), start=1):
        expect(yours == right, f"Turn {place} is not {yours}'s. Who is on top of the stack then?")
    return "The stack runs out to G before it comes back for D's other neighbours."


def exercise_2(answer: Any) -> str:
    entries, n = as_number(answer, "Give one number of entries, such as 250."), 100
    right = 1 + sum(range(n))
    expect(entries != n, "That is the count with the rule at the door. Here, copies get in.")
    expect(entries != right - 1, "You are one short. Did you count the starting point?")
    advice = "The first point served calls in 99. How many does the second call?"
    expect(entries == right, f"Too {'many' if entries > right else 'few'}. {advice}")
    return f"That is {right:,} entries, where the rule at the door allows {n}."


def exercise_3(function: Any) -> str:
    trials = {
        f"From {LETTERS[start]}, {setting}": (start, table, is_core)
        for setting, table, is_core, _ in lettered_problems()
        for start in np.flatnonzero(is_core).tolist()
    }

    def read(result: Any) -> dict[int, float]:
        form = "Return a dictionary, from each point's row number to its hops."
        expect(isinstance(result, dict) and all(p in range(len(LETTERS)) for p in result), form)
        return {int(p): one_number(hops, form) for p, hops in result.items()}

    def tell(given: dict[int, float], wanted: dict[int, int], *_: Any) -> str:
        p = next(p for p in [*wanted, *given] if given.get(p) != wanted.get(p))
        if p not in wanted:
            return f"you reach {LETTERS[p]}, but no chain of core points leads there."
        if p not in given:
            return f"you never reach {LETTERS[p]}."
        return f"you give {LETTERS[p]} {given[p]:g}, and its shortest chain has {wanted[p]}."

    slips = variants(
        serve,
        end={-1: "You serve the newest arrival, as a stack does. A queue serves the front."},
        first={1: "Every count is one too many: the start is 0 hops from itself."},
        anyone={True: "You let every point reach out. Only core points may."},
    )
    compare(function, trials, serve, read=read, tell=tell, slips=slips)
    return "A queue finds every point by a shortest chain, which a stack cannot promise."
