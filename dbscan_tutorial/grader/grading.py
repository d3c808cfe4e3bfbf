"""``dt.grade``: is this DBSCAN right, and if not, what small input shows it?"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..core.english import counted
from .attempts import MOST_DEPTH, MOST_STEPS, Attempt, attempt
from .cases import Case, stages, strip
from .feedback import Grade, failed, passed, waiting
from .mistakes import LEAST_EVIDENCE, explains, find_mistakes
from .running import NOT_A_FUNCTION, Unanswered
from .shrinking import shrink

CHAIN_DEPTH = 30  # on a chain, only a recursion that follows the links goes as deep as this
FEW_POINTS = 6
# A function is excused from these stages if it ran more lines than this for each pair of points.
MOST_LINES = {"long chain": 25, "larger": 1}
MORE = "There is more to mend after this. Take one thing at a time, and grade again."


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
    if not callable(function):
        return Grade(False, f"✗ Not yet. {NOT_A_FUNCTION}")
    name = getattr(function, "__name__", "")
    name = name if name.isidentifier() else "my_dbscan"
    try:
        return _grade(function, name)
    except Unanswered:
        return waiting(name)


def _grade(function: Callable[..., Any], name: str) -> Grade:
    attempts: list[Attempt] = []
    for stage, cases in stages().items():
        if stage == "strip" and (found := _look_for_repeats(function, name)) is not None:
            return found
        if stage in MOST_LINES and _lines_a_pair(attempts[-1]) > MOST_LINES[stage]:
            break  # right, but too slow to wait for
        for case in cases:
            attempts.append(
                attempt(function, case, CHAIN_DEPTH if "chain" in stage else MOST_DEPTH)
            )
            if attempts[-1].fault not in (None, "labels"):
                break
        if any(each.fault for each in attempts):
            return _look_into(function, name, stage, attempts)
    return passed(name, len(attempts))


def _lines_a_pair(done: Attempt) -> float:
    return done.run.steps / len(done.case.X) ** 2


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
        return failed(name, last, note=_what_finished(attempts)) if found is None else found
    failures = [each for each in attempts if each.fault] if last.labels is not None else [last]
    named, made = find_mistakes(attempts) if stage == "plane" else ({}, ())

    for switch, mistake in named.items():

        def shows(each: Attempt, switch: str = switch) -> bool:
            return explains([switch], each) and not explains(set(made) - {switch}, each)

        if clear := [each for each in failures if shows(each)]:
            return failed(name, smallest(clear, shows), mistake, MORE * (len(made) > 1))
    shown = smallest(failures, lambda _: True)
    return failed(name, shown, _mistake_of_stage(function, stage, shown))


def _what_finished(attempts: list[Attempt]) -> str:
    """Set the input that was stopped against those before it."""
    *before, (n, width) = (each.case.X.shape for each in attempts)
    if not before or (stop := attempts[-1].run.stop) is None or stop.describe_list(n):
        return ""
    told = f"It did finish on the {counted(len(before), 'input')} before this one."
    if width > (widest := max(columns for _, columns in before)):
        told += (
            f" Those had at most {widest} columns, and this has {width}. It may be right, and only "
            "slow with so many: does the work in those lines multiply with each column?"
        )
    return told


def _mistake_of_stage(function: Callable[..., Any], stage: str, shown: Attempt) -> str | None:
    """Name a stage's own difficulty as the cause, if a test bears that out."""

    def count_faults(cases: list[Case]) -> int:
        return sum(attempt(function, case).fault is not None for case in cases)

    if stage not in ("columns", "far"):
        return None
    if count_faults(cases := stages()[stage]) < LEAST_EVIDENCE:
        return None
    if stage == "columns":
        return "two columns" if shown.case.X.shape[1] != 2 else None
    # At this offset the shortcut is still exact on whole numbers, and float32 already is not.
    return None if count_faults([case.moved(2.0**25) for case in cases]) else "shortcut"
