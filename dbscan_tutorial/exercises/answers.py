"""Read an answer in any natural way of writing it, or say how to write it."""

import ast
import re
from collections.abc import Callable, Iterable
from itertools import islice
from string import ascii_uppercase
from typing import Any

import numpy as np

from ..core.inputs import LARGEST, as_table, is_number
from .checking import Wrong, expect, remark

LETTERS = "ABCDEFGHIJKL"
MOST_ITEMS = 10_000
NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?"
THOUSANDS = r"(?<=\d)(?<!\b0)[,_'\s]\s?(?=\d{3}(?!\d))"
RANGE = r"(?<![\w–-])([A-Z])(?:-|–| TO )([A-Z])(?![\w–-])"  # "A-D", but not the route "A-D-F"


def as_number(answer: Any, form: str = "Give one number, such as 12 or 2.5.") -> float:
    """Read one number: also 30,000, which Python makes a tuple, "167 km", or an array of one.

    Examples
    --------
    >>> as_number((30, 000)), as_number("about 4,951"), as_number((166, 5)), as_number([7])
    (30000.0, 4951.0, 166.5, 7.0)
    """
    if isinstance(answer, tuple) and len(answer) > 1:
        expect(all(type(part) is int for part in answer), form)
        written = ",".join([str(answer[0]), *(str(part or "000") for part in answer[1:])])
        number = _from_text(written, form)
        remark(
            f"Python reads a comma as the end of a number. I took {written} to mean {number:.12g}, "
            "which is the way to write it."
        )
    elif isinstance(answer, str):
        number = _from_text(answer, form)
        if re.search("[a-z]", answer.lower()):
            remark(f"I read {answer!r} as {number:.12g}.")
    else:
        items = flat(answer)
        expect(len(items) == 1 and is_number(items[0]), form)
        number = items[0]
    expect(abs(number) < LARGEST, f"{form} It must be finite.")
    return float(number)


def _from_text(text: str, form: str) -> float:
    text = re.sub(THOUSANDS, "", text.lower().replace("−", "-"))
    found = re.findall(NUMBER, re.sub(r"(?<=\d),(?=\d)", ".", text))
    expect(len(found) == 1 and not re.search("sqrt|root|√", text), form)
    return float(found[0]) * (1000 if re.search(r"\d ?(k|thousand)\b", text) else 1)


def as_numbers(answer: Any, form: str) -> list[float]:
    """Read any number of numbers: a list, a set, an array, one alone, or "14 and 15"."""
    if isinstance(answer, str):
        answer = re.findall(NUMBER, answer.lower().replace("−", "-"))
    return [as_number(item, form) for item in flat(answer)]


def as_point(answer: Any) -> list[float]:
    """Read one point in the plane."""
    form = "Give one point as two numbers in brackets, such as [3, 4]."
    expect(not isinstance(answer, set), f"{form} Curly brackets lose the order.")
    point = as_numbers(answer, form)
    expect(len(point) == 2, form)
    return point


def as_points(answer: Any, most: int = 1000) -> np.ndarray:
    """Read points as a table: a flat list is points on a line."""
    form = "Give a list of points, such as [[0, 0], [1, 2]], or [0, 1, 5] for points on a line."
    if isinstance(answer, str):
        try:
            answer = ast.literal_eval(answer.replace("−", "-").strip())
        except (SyntaxError, ValueError, TypeError):
            raise Wrong(f"{form} Leave out the quotation marks.") from None
    expect(np.iterable(answer) and not isinstance(answer, dict), form)
    if isinstance(answer, set):
        remark("Curly brackets make a set, which forgets the order and any repeats. Use [ and ].")
    rows = answer if hasattr(answer, "shape") else list(islice(answer, MOST_ITEMS))
    X = checked(lambda rows: as_table(rows, "points"), rows)
    expect(len(X), form)
    expect(len(X) <= most, f"Use at most {most:,} points. This is {len(X):,}.")
    return X


def as_letters(answer: Any, form: str = "", names: str = LETTERS) -> str:
    """Read lettered points, given as "B, C and D", "B-D" or rows [B, C, D], as "BCD", in order."""

    def spelt_out(ends: re.Match[str]) -> str:
        first, last = map(ascii_uppercase.index, ends.groups())
        return ascii_uppercase[first : last + 1] or ends[0]

    found: list[str] = []
    for item in flat(answer):
        if isinstance(item, str):
            found += re.sub(r"\W(AND|THEN)(?=\s)|[\W_]", "", re.sub(RANGE, spelt_out, item.upper()))
        else:
            found += [names[int(item)] if is_number(item) and item in range(len(names)) else item]
    for name in found:
        advice = f"There is no point {name}. Name points by their letters, A to {names[-1]}."
        expect(name in list(names), form or advice)
    return "".join(found)


def as_parts(answer: Any, *names: str) -> list[Any]:
    """Split an answer that has one part for each of these names."""
    form = f"Give {len(names)} answers in brackets, as ({', '.join(names)})."
    expect(isinstance(answer, tuple | list | np.ndarray) and np.iterable(answer), form)
    expect(len(answer) == len(names), form)
    return list(answer)


def checked(check: Callable[[Any], Any], value: Any) -> Any:
    """Put a value through one of the package's input checks, whose refusal is the feedback."""
    try:
        return check(value)
    except (TypeError, ValueError) as refusal:
        raise Wrong(str(refusal)) from None


def flat(answer: Any) -> list[Any]:
    """List the single things in an answer, however they are wrapped."""
    if hasattr(answer, "shape"):
        return np.ravel(answer).tolist()
    if isinstance(answer, str) or not isinstance(answer, Iterable):
        return [answer]
    return [item for part in islice(answer, MOST_ITEMS) for item in flat(part)]
