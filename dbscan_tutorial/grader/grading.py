"""``dt.grade``: is this DBSCAN right, and if not, what small input shows it?"""

from collections.abc import Callable
from typing import Any

from .attempts import MOST_DEPTH, Attempt, attempt
from .cases import Case, stages
from .feedback import Grade, failed, passed, waiting
from .mistakes import LEAST_EVIDENCE, SAME_AS, explains, find_mistakes
from .running import NOT_A_FUNCTION, Unanswered
from .shrinking import shrink

CHAIN_DEPTH = 30  # on a chain, only a recursion that follows the links goes as deep as this
FEW_POINTS = 6


def grade(function: Callable[..., Any]) -> Grade:
    """Test ``function(X, eps, min_samples)``, which returns a label for each row of X.

    Any answer that `verify` accepts is right. The result has ``ok``, and prints as the feedback.
    As the last line of a cell, it also draws the input that the function gets wrong.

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
        if stage == "long chain" and attempts[-1].run.steps > 25 * len(attempts[-1].case.X) ** 2:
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


def _look_into(
    function: Callable[..., Any], name: str, stage: str, attempts: list[Attempt]
) -> Grade:
    """Pick one failure to show, and name its cause if the evidence allows."""

    def smallest(failures: list[Attempt], shows: Callable[[Attempt], bool]) -> Attempt:
        def retry(case: Case) -> Attempt | None:
            again = attempt(function, case)
            return again if again.fails_like(first) and shows(again) else None

        first = min(failures, key=lambda each: (each.case.min_samples == 1, len(each.case.X)))
        is_plain = first.fault in ("endless", "form") and len(first.case.X) <= FEW_POINTS
        return first if is_plain else shrink(first, retry)

    if attempts[-1].fault == "deep" and "chain" in stage:
        return failed(name, attempts[-1], "recursion")
    if attempts[-1].fault == "endless" and "chain" in stage:
        return failed(name, attempts[-1])  # each further try would be a long wait
    if attempts[-1].fault in (None, "labels"):
        failures, made = [each for each in attempts if each.fault], find_mistakes(attempts)
    else:
        failures, made = attempts[-1:], ()

    for mistake in made:

        def shows(each: Attempt, mistake: str = mistake) -> bool:
            return explains([mistake], each) and not explains(set(made) - {mistake}, each)

        if clear := [each for each in failures if shows(each)]:
            return failed(
                name, smallest(clear, shows), SAME_AS.get(mistake, mistake), more=len(made) > 1
            )
    shown = smallest(failures, lambda _: True)
    return failed(name, shown, _mistake_of_stage(function, stage, shown))


def _mistake_of_stage(function: Callable[..., Any], stage: str, shown: Attempt) -> str | None:
    """Name a stage's own difficulty as the cause, if a test bears that out."""

    def count_faults(cases: list[Case]) -> int:
        return sum(attempt(function, case).fault is not None for case in cases)

    if stage not in ("columns", "far") or shown.fault == "endless":
        return None
    if count_faults(cases := stages()[stage]) < LEAST_EVIDENCE:
        return None
    if stage == "columns":
        return "two columns" if shown.case.X.shape[1] != 2 else None
    # At this offset the shortcut is still exact on whole numbers, and float32 already is not.
    return None if count_faults([case.moved(2.0**25) for case in cases]) else "shortcut"
