"""Lists and counts, written as a sentence needs them."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np


def listing(items: Sequence[Any] | np.ndarray, most: int = 8) -> str:
    """Write items as "1, 2 and 3", cutting a long list short."""
    words = [str(item) for item in items[:most]]
    if len(items) > most:
        words.append(f"{len(items) - most:,} more")
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def counted(count: int, noun: str) -> str:
    """Write "1 point" or "2 points"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def percent(share: float) -> str:
    """Write a share, never rounding it to none or to all."""
    return "<1%" if 0 < share < 0.01 else ">99%" if 0.99 < share < 1 else f"{share:.0%}"


def tidy(text: str) -> str:
    """Drop the comma that closes an aside ("row 0, at 4,") where another mark follows it."""
    return re.sub(r",(?=[,.:;)]| \(|$)", "", text)


def free_name(name: str, taken: Sequence[str]) -> str:
    """Write "x_2", "x_3" and so on for a name that is taken, in any case."""
    used, free, number = {other.strip().casefold() for other in taken}, name, 1
    while free.casefold() in used:
        free = f"{name}_{(number := number + 1)}"
    return free
