"""Say what a function was doing when it was stopped: only what was seen, and no guess."""

import linecache
import textwrap
from collections import Counter, deque
from collections.abc import Iterable, Sequence
from contextlib import suppress
from numbers import Integral
from types import CodeType, FrameType
from typing import NamedTuple

MOST_LINES = 12


class Stop(NamedTuple):
    """The ``lines`` that kept running, and the longest list that was full of repeats."""

    lines: str
    list_name: str
    entries: int
    different: int

    def describe(self, n: int) -> str:
        """Put it into words, for an input of n points."""
        return (
            "Your function was stopped: it may loop for ever, or just be very slow. "
            f"This is the part that kept running:\n{self.lines}\n{self.describe_list(n)}"
        ).rstrip()

    def describe_list(self, n: int) -> str:
        if self.entries < 100 + 3 * n:  # it may only be the labels
            return ""
        floor = 10 ** (len(str(self.entries)) - 1)  # the exact count varies with Python's version
        return (
            f"By then `{self.list_name}` held at least {floor:,} entries, and only "
            f"{self.different:,} different. A point gets in again and again if it is never "
            "marked, or if its mark looks like no mark."
        )


def witness(trail: Sequence[tuple[int, CodeType, int]], frames: Iterable[FrameType]) -> Stop:
    """Look at the last lines that ran, as (depth, code, line), and at the calls still open."""
    late = list(trail)[len(trail) // 2 :]
    outermost = min(depth for depth, _, _ in late)
    code = Counter(code for depth, code, _ in late if depth == outermost).most_common(1)[0][0]
    numbers = [line for _, each, line in late if each is code]
    lines = [
        linecache.getline(code.co_filename, k).rstrip("\n") or f"line {k}" * (k in numbers)
        for k in range(min(numbers), max(numbers) + 1)
    ]
    lines = [line for line in lines if line.strip()]
    listing = textwrap.indent(textwrap.dedent("\n".join(lines[:MOST_LINES])), "    ")

    piles = [(0, "", 0)]
    for frame in frames:
        for name, value in frame.f_locals.items():
            if isinstance(value, list | deque) and value and isinstance(value[-1], Integral):
                with suppress(TypeError):  # something in it cannot go in a set
                    if len(value) > 3 * (count := len(set(value))):
                        piles.append((len(value), name, count))
    entries, name, count = max(piles)
    return Stop(listing + "\n    …" * (len(lines) > MOST_LINES), name, entries, count)
