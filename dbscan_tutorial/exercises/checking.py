"""``dt.check``: judge the answer to one exercise, and say what is wrong with it.

Exercise "02.1" is judged by ``exercise_1`` in the module ``lesson02``. That function returns a
sentence on why a right answer is right, and calls `expect` to reject a wrong one. It reads a
written answer through `answers`, and tries a function through `trials`.
"""

from __future__ import annotations

from collections.abc import Callable
from contextvars import ContextVar
from importlib import import_module
from typing import Any

from ..grader.feedback import WAITING, Feedback
from ..grader.running import Unanswered

_remarks: ContextVar[list[str]] = ContextVar("remarks")


class Wrong(Exception):
    """The answer is wrong, for the reason given."""


def check(exercise: str, answer: Any) -> Feedback:
    """Judge the answer to an exercise. An answer left as ``...`` is not an error.

    Examples
    --------
    >>> check("08.1", ...)
    Exercise 08.1 is waiting for you: replace the ... with your answer, and run this cell again.
    """
    judge = _judge_of(exercise)
    _remarks.set([])
    try:
        if _is_blank(answer):
            raise Unanswered
        ok, message = True, f"✓ Right. {judge(answer)}"
    except Unanswered:
        return Feedback(False, WAITING.format(f"Exercise {exercise}", "answer"))
    except Wrong as reason:
        ok, message = False, f"✗ Not yet. {reason}"
    except (TypeError, ValueError, IndexError, KeyError, AttributeError) as error:
        advice = f"Its form is not what the exercise asks for ({error})."
        ok, message = False, f"✗ Not yet. The check could not read your answer. {advice}"
    return Feedback(ok, "\n".join([message, *_remarks.get()]))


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


def remark(sentence: str) -> None:
    """Add a sentence to the end of the feedback, whether the answer is right or wrong."""
    _remarks.get([]).append(sentence)
