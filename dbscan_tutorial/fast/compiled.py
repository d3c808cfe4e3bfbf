"""What the two compiled strategies share: the compiler, a metric's step, and union-find.

numba notices a change only in the file that it compiles. After editing this one, delete
``__pycache__`` so that ``grid`` and ``tree`` are compiled again.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import numba
import numpy as np
from numba.extending import intrinsic


def compiled(function: Callable[..., Any], **options: Any) -> Any:
    """Compile a loop on first use, and keep it on disk if there is anywhere to write."""
    options = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, **options}
    try:
        return numba.njit(cache=True, **options)(function)
    except RuntimeError:
        return numba.njit(**options)(function)


# For loops that allocate nothing. _nrt is private to numba, and has no public twin: without it
# they count references to their arrays, and the grid takes twice as long.
helper = partial(compiled, _nrt=False, forceinline=True)


@helper
def add(total: float, gap: float, power: float) -> float:
    """Take one step of a metric's total, rounding exactly as ``metrics`` does."""
    if power == 2:
        return total + gap * gap
    if power == 1:
        return total + abs(gap)
    return abs(gap) if abs(gap) > total else total  # one instruction, which max() is not


@helper
def find(parent: np.ndarray, item: int) -> int:
    """Follow parents up to the root that names the item's set, halving the path on the way."""
    while parent[item] != item:
        above = parent[item]
        top = parent[above]
        if top != above:
            parent[item] = top
        item = top
    return item


@helper
def union(parent: np.ndarray, a: int, b: int) -> None:
    """Merge two sets. Threads share the forest, so a root is moved only if it is still a root."""
    while True:
        a, b = find(parent, a), find(parent, b)
        if a == b or _swap_if_root(parent, max(a, b), min(a, b)):  # type: ignore[call-arg]
            return


@intrinsic
def _swap_if_root(typing: Any, parent: Any, item: Any, above: Any) -> Any:
    """In one indivisible step: if parent[item] == item, set it to ``above`` and give True."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        array, item, above = arguments
        start = context.make_array(signature.args[0])(context, builder, array).data
        outcome = builder.cmpxchg(builder.gep(start, [item]), item, above, "seq_cst")
        return builder.extract_value(outcome, 1)

    return numba.boolean(parent, numba.int64, numba.int64), generate


@compiled
def spread_founders(parent: np.ndarray, first_core: np.ndarray) -> None:
    """Replace each item's first core row with the lowest in its whole set."""
    for item in range(len(parent)):
        root = find(parent, item)
        first_core[root] = min(first_core[root], first_core[item])
    for item in range(len(parent)):
        first_core[item] = first_core[find(parent, item)]
