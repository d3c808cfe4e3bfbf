"""Try a learner's function on one case, and say what, if anything, went wrong."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from textwrap import shorten
from typing import Any

import numpy as np

from ..verification import Verdict, as_labels, verify
from .cases import Case
from .running import NO_RETURN, Outcome, Unanswered, run, without_addresses

MOST_STEPS = 6_000_000
MOST_DEPTH = 200  # more than any recursion that ends can need, on the small cases


@dataclass(frozen=True)
class Attempt:
    """One call, judged.

    ``fault`` is empty for a right answer. Otherwise it is "labels", when there are ``labels`` and a
    ``verdict`` against them, or "raised", "endless", "deep", "form" or "changed".
    """

    case: Case
    run: Outcome
    fault: str
    complaint: str = ""
    labels: np.ndarray | None = None
    verdict: Verdict | None = None

    def fails_like(self, other: "Attempt") -> bool:
        return (self.fault, self.run.line) == (other.fault, other.run.line)


def attempt(
    function: Callable[..., Any], case: Case, depth: int = MOST_DEPTH, steps: int = 0
) -> Attempt:
    X, n = case.X.copy(), len(case.X)
    steps = steps or min(20_000 + 40 * n**3, MOST_STEPS)  # even a cubic DBSCAN is a right one
    ran = run(function, (X, case.eps, case.min_samples), steps, depth)
    if ran.trouble:
        return Attempt(case, ran, ran.trouble, _describe_trouble(ran, n, depth))
    if ran.result is ...:
        raise Unanswered
    try:
        labels = as_labels(ran.result, n)
    except (TypeError, ValueError):
        return Attempt(case, ran, "form", _describe_form(ran.result, case))
    if not np.array_equal(X, case.X):
        complaint = (
            "Your function changed the array X, so whoever called it has lost their data. "
            "Leave X as it is, or begin with X = X.copy()."
        )
        return Attempt(case, ran, "changed", complaint)
    if np.array_equal(labels, case.right.labels):
        return Attempt(case, ran, "", "", labels)
    verdict = verify(case.X, labels, case.eps, case.min_samples, names=case.names)
    complaint = verdict.message.removeprefix("Not a DBSCAN result. ")
    return Attempt(case, ran, "" if verdict.ok else "labels", complaint, labels, verdict)


def _describe_trouble(ran: Outcome, n: int, depth: int) -> str:
    if ran.stop:
        return ran.stop.describe(n)
    if ran.trouble == "deep":
        question = " Is a point marked before the call on its neighbours?"
        return (
            f"Your function went more than {depth} calls deep, and was stopped before it could "
            f"overflow the stack.{question if depth == MOST_DEPTH else ''}"
        )
    return ran.describe_error()


def _describe_form(result: Any, case: Case) -> str:
    if result is None:
        return NO_RETURN
    found, advice = f"a value of type {type(result).__name__}", ""
    if isinstance(result, tuple) and any(isinstance(part, list | np.ndarray) for part in result):
        found, advice = f"a tuple of {len(result)} things", " Return the labels alone."
    elif isinstance(result, list | np.ndarray):
        values = result if isinstance(result, list) else np.atleast_1d(result).tolist()
        found = shorten(re.sub(r"np\.\w+\((.*?)\)", r"\1", without_addresses(repr(values))), 80)
        if len(values) == len(np.unique(case.X, axis=0)) < len(case.X):
            advice = " Duplicates are points too, and each needs its label."
        if any(value is None for value in values):
            advice = " None is not a label, even for noise."
    return (
        f"Your function returned {found}. It should return one whole number for each row of X "
        f"({len(case.X)} here): its cluster, or -1 for noise.{advice}"
    )
