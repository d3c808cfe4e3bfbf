"""``dt.check``: judge the answer to one exercise, and say what is wrong with it.

Exercise "02.1" is judged by ``exercise_1`` in the module ``lesson02``. That function returns a
sentence on why a right answer is right, and calls `expect` to reject a wrong one.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from importlib import import_module
from typing import Any

import numpy as np

from ..grader.running import ENDLESS, NO_RETURN, NOT_A_FUNCTION, Unanswered, run

LETTERS = "ABCDEFGHIJKL"


class Wrong(Exception):
    """The answer is wrong, for the reason given."""


@dataclass(frozen=True, repr=False)
class Feedback:
    """What `check` found: whether the answer is ``ok``, and a ``message`` for the learner."""

    ok: bool
    message: str

    def __repr__(self) -> str:
        return self.message


def check(exercise: str, answer: Any) -> Feedback:
    """Judge the answer to an exercise. An answer left as ``...`` is not an error.

    Examples
    --------
    >>> check("08.1", ...)
    Exercise 08.1 is waiting for you: replace the ... with your answer, and run this cell again.
    """
    judge = _judge_of(exercise)
    try:
        if _is_blank(answer):
            raise Unanswered
        return Feedback(True, f"✓ Right. {judge(answer)}")
    except Unanswered:
        advice = "replace the ... with your answer, and run this cell again"
        return Feedback(False, f"Exercise {exercise} is waiting for you: {advice}.")
    except Wrong as reason:
        return Feedback(False, f"✗ Not yet. {reason}")
    except (TypeError, ValueError, IndexError, KeyError, AttributeError) as error:
        advice = f"Its form is not what the exercise asks for ({error})."
        return Feedback(False, f"✗ Not yet. The check could not read your answer. {advice}")


def _judge_of(exercise: str) -> Callable[[Any], str]:
    lesson, _, number = str(exercise).partition(".")
    try:
        return getattr(import_module(f".lesson{lesson}", __package__), f"exercise_{number}")
    except (ModuleNotFoundError, AttributeError):
        raise ValueError(f"There is no exercise {exercise!r}. Names look like '02.1'.") from None


def _is_blank(answer: Any) -> bool:
    parts = answer.values() if isinstance(answer, dict) else answer
    if isinstance(answer, dict | list | tuple | set):
        return any(part is ... for part in parts)
    return answer is ...


def expect(condition: Any, otherwise: str) -> None:
    """Reject the answer, with a reason, unless the condition holds."""
    if not condition:
        raise Wrong(otherwise)


def call(function: Any, *arguments: Any, steps: int = 3_000_000) -> Any:
    """Call a learner's function on copies of the arguments, and report its own failing line.

    It is stopped as an endless loop once it has run ``steps`` lines of its own.
    """
    expect(callable(function), NOT_A_FUNCTION)
    copies = [each.copy() if isinstance(each, np.ndarray) else each for each in arguments]
    ran = run(function, copies, steps)
    print(ran.printed, end="")
    where = f" The line was: {ran.line}" if ran.line else ""
    if "truth value of an array" in str(ran.error):
        where += "\nBetween masks, write &, | and ~ in place of and, or and not."
    expect(ran.trouble != "raised", f"Your function raised {ran.error}.{where}")
    expect(not ran.trouble, ENDLESS)
    if ran.result is ...:
        raise Unanswered
    expect(ran.result is not None, NO_RETURN)
    return ran.result


def as_letters(answer: str | Iterable[Any] | int) -> str:
    """Read lettered points, given as "B, C", ["B", "C"] or rows [B, C], as "BC", in order."""
    if isinstance(answer, str):
        answer = re.sub(r"\bAND\b|[\W_]", "", answer.upper())
    items = list(answer) if isinstance(answer, Iterable) else [answer]
    names = [item.upper() if isinstance(item, str) else LETTERS[item] for item in items]
    expect(set(names) <= set(LETTERS), "Name points by their letters, A to L.")
    return "".join(names)
