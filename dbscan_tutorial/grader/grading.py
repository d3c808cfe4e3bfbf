"""``dt.grade``: is this DBSCAN right, and if not, what small input shows it?"""

from __future__ import annotations

import inspect
from collections.abc import Callable
from typing import Any

import numpy as np

from .attempts import MOST_DEPTH, MOST_STEPS, Attempt, attempt
from .cases import Case, stages, strip
from .feedback import WAITING, Grade, failed
from .mistakes import LEAST_EVIDENCE, explains, find_mistakes
from .running import NOT_A_FUNCTION, Unanswered
from .shrinking import shrink

CHAIN_DEPTH = 30  # on a chain, only a recursion that follows the links goes as deep as this
FEW_POINTS = 6
MANY_COLUMNS = 5  # from here on, a right search of a grid may have too many cells to wait for
# A function is excused from these stages if it ran more lines than this for each pair of points.
MOST_LINES = {"long chain": 25, "larger": 1}
MORE = "There is more to mend after this. Take one thing at a time, and grade again."
HOW_CALLED = (
    "The grader calls a function with X, eps and min_samples, in that order, and needs the labels "
    "back. Wrap anything else, such as a class, like this:\n"
    "    lambda X, eps, min_samples: MyDBSCAN(eps, min_samples).fit_predict(X)"
)


def grade(function: Callable[..., Any]) -> Grade:
    """Test ``function(X, eps, min_samples)``, which returns a label for each row of X.

    Any answer that `verify` accepts is right. The result prints as the feedback.
    As the last line of a cell, it also draws the input that the function gets wrong.

    Returns
    -------
    Grade
        With ``ok``, the ``message``, the name of the likely ``mistake``, and the ``failure``.

    Examples
    --------
    >>> from dbscan_tutorial import dbscan_queue
    >>> grade(dbscan_queue).ok
    True
    >>> grade(lambda X, eps, min_samples: dbscan_queue(X, eps, min_samples + 1)).mistake
    'one too many'
    """
    if not _takes_the_arguments(function):
        is_code = callable(function) or hasattr(function, "fit")
        return Grade(False, f"✗ Not yet. {HOW_CALLED if is_code else NOT_A_FUNCTION}")
    name = getattr(function, "__name__", "")
    name = name if name.isidentifier() else "my_dbscan"
    try:
        return _grade(function, name)
    except Unanswered:
        return Grade(False, WAITING.format(name, "code"))


def _takes_the_arguments(function: Any) -> bool:
    try:
        taken = inspect.signature(function).bind("X", "eps", "min_samples").arguments
    except (TypeError, ValueError) as error:  # a ValueError means that it has no signature to read
        return isinstance(error, ValueError)
    return all(value == "eps" for name, value in taken.items() if name in ("eps", "epsilon"))


def _grade(function: Callable[..., Any], name: str) -> Grade:
    attempts: list[Attempt] = []
    too_wide, note = np.inf, ""
    for stage, cases in stages().items():
        if stage == "strip" and (found := _look_for_repeats(function, name)) is not None:
            return found
        if stage in MOST_LINES and _lines_a_pair(attempts[-1]) > MOST_LINES[stage]:
            break  # right, but too slow to wait for
        for case in cases:
            if (width := case.X.shape[1]) >= too_wide:
                continue
            done = attempt(function, case, CHAIN_DEPTH if "chain" in stage else MOST_DEPTH)
            if done.run.stop and width >= MANY_COLUMNS:
                too_wide, lines = width, done.run.stop.lines
                note = f"\nIt was too slow to try in {width} columns or more, held up at:\n{lines}"
                continue
            attempts.append(done)
            if done.fault not in ("", "labels"):
                break
        if any(each.fault for each in attempts):
            return _look_into(function, name, stage, attempts)
    if narrow := _narrow_type(attempts):
        return Grade(False, f"✗ Not yet. {name} was right on every input tried. {narrow}")
    told = f"✓ Passed. {name} gave a valid DBSCAN result on all {len(attempts)} inputs."
    return Grade(True, told + note)


def _lines_a_pair(done: Attempt) -> float:
    return done.run.steps / len(done.case.X) ** 2


def _type_of_labels(result: Any) -> np.dtype:
    result = result[0] if isinstance(result, tuple) else result
    return np.asarray(getattr(result, "labels", getattr(result, "labels_", result))).dtype


def _narrow_type(attempts: list[Attempt]) -> str:
    """Judge the labels' type, since no input that fills two bytes is quick enough to try."""
    kind, *others = {_type_of_labels(each.run.result) for each in attempts}
    if others or kind.itemsize > 2:  # a type that is chosen to suit the input is right
        return ""
    most = np.iinfo(kind).max if kind.kind != "f" else 2 ** (np.finfo(kind).nmant + 1)
    return (
        f"Its labels are of type {kind}, which stops at {most:,}, and a large table can have more "
        "clusters than that. Use a list, or dtype=int."
    )


def _look_for_repeats(function: Callable[..., Any], name: str) -> Grade | None:
    """Catch work that multiplies with each step along a strip, without waiting for the full limit.

    Even work that grows as n⁴ does not double from the first strip to the second, nor grow
    thirtyfold from there to the third.
    """
    first, second = (attempt(function, strip(length), steps=MOST_STEPS) for length in (6, 7))
    if first.fault or second.fault or second.run.steps <= 2 * first.run.steps:
        return None
    third = attempt(function, strip(16), steps=min(30 * second.run.steps, MOST_STEPS // 4))
    note = (
        f"Its labels are right on shorter strips of the same kind, but {len(first.case.X)} points "
        f"take it {first.run.steps:,} lines, and {len(second.case.X)} take {second.run.steps:,}. "
        "At that rate, a cluster of a few hundred points may never be finished."
    )
    return failed(name, third, "repeats", note) if third.fault == "endless" else None


def _look_into(
    function: Callable[..., Any], name: str, stage: str, attempts: list[Attempt]
) -> Grade:
    """Pick one failure to show, and name its cause if the evidence allows."""

    def smallest(failures: list[Attempt], shows: Callable[[Attempt], bool]) -> Attempt:
        def retry(case: Case) -> Attempt | None:
            again = attempt(function, case)
            return again if again.fails_like(first) and shows(again) else None

        first = min(failures, key=lambda each: (each.case.min_samples == 1, len(each.case.X)))
        is_plain = first.fault == "form" and len(first.case.X) <= FEW_POINTS
        return first if is_plain or stage.startswith("large") else shrink(first, retry)

    last = attempts[-1]
    if last.fault == "deep" and "chain" in stage:
        return failed(name, last, "recursion")
    if last.fault == "endless":  # it is not shrunk, since each further try would be a long wait
        found = _look_for_repeats(function, name) if len(last.case.X) > FEW_POINTS else None
        return failed(name, last) if found is None else found
    failures = [each for each in attempts if each.fault] if last.labels is not None else [last]
    named, made = find_mistakes(attempts) if stage == "plane" else ({}, ())

    for switch, mistake in named.items():

        def shows(each: Attempt, switch: str = switch) -> bool:
            return explains([switch], each) and not explains(set(made) - {switch}, each)

        if clear := [each for each in failures if shows(each)]:
            return failed(name, smallest(clear, shows), mistake, MORE * (len(made) > 1))
    shown = smallest(failures, lambda _: True)
    note = _narrow_type(attempts) if stage == "large" else ""
    return failed(name, shown, _mistake_of_stage(function, stage, shown), note)


def _mistake_of_stage(function: Callable[..., Any], stage: str, shown: Attempt) -> str | None:
    """Name a stage's own difficulty as the cause, if a test bears that out."""

    def count_faults(cases: list[Case]) -> int:
        return sum(bool(attempt(function, case).fault) for case in cases)

    if stage not in ("columns", "far") or count_faults(cases := stages()[stage]) < LEAST_EVIDENCE:
        return None
    if stage == "columns":
        return "two columns" if shown.case.X.shape[1] != 2 else None
    # At this offset the shortcut is still exact on whole numbers, and float32 already is not.
    return None if count_faults([case.moved(2.0**25) for case in cases]) else "shortcut"
