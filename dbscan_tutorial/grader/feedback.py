"""Put the grader's findings into words."""

import textwrap
from dataclasses import dataclass

from ..core.english import counted
from ..versions.adapter import dbscan_matrix
from .attempts import Attempt
from .cases import single_file
from .mistakes import MISTAKES

MOST_ROWS = 12
OVERFLOWING = 5000  # Python allows 1,000 nested calls, and a notebook often 3,000


@dataclass(frozen=True, repr=False)
class Grade:
    """What `grade` found.

    Attributes
    ----------
    ok : bool
    message : str
        The feedback, which is also what ``str`` gives.
    mistake : str or None
        The short name of the likely mistake, if it is a known one.
    failure : Attempt or None
        The counter-example: ``failure.case`` has its ``X``, ``eps`` and ``min_samples``.
    """

    ok: bool
    message: str
    mistake: str | None = None
    failure: Attempt | None = None

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        return self.message

    def _ipython_display_(self) -> None:
        # Two outputs, because a notebook shows only the richest part of any one.
        from IPython.display import display

        display({"text/plain": self.message}, raw=True)
        if self.failure and self.failure.verdict is not None:
            from .drawing import draw_failure

            alt = "Your labels beside the right ones, with the points in question ringed."
            picture = {"image/png": draw_failure(self.failure), "text/plain": alt}
            display(picture, raw=True, metadata={"image/png": {"alt": alt}})


def waiting(name: str) -> Grade:
    advice = "replace the ... with your code, and run this cell again"
    return Grade(False, f"{name} is waiting for you: {advice}.")


def passed(name: str, count: int) -> Grade:
    return Grade(True, f"✓ Passed. {name} gave a valid DBSCAN result on all {count} inputs.")


def failed(name: str, failure: Attempt, mistake: str | None = None, more: bool = False) -> Grade:
    case = failure.case
    setting = f"eps = {case.eps:g} and min_samples = {case.min_samples}"
    parts = [
        f"✗ Not yet. {name} fails on {counted(len(case.X), 'point')}, with {setting}.",
        _table(failure) if len(case.X) <= MOST_ROWS else "",
        ("Broken definition. " if failure.fault == "labels" else "") + failure.complaint,
    ]
    if mistake:
        what, hint, lesson = MISTAKES[mistake]
        parts.append(f"Likely mistake: {what}\nHint: {hint}\nReread: {lesson}.ipynb")
    if more:
        parts.append("There is more to mend after this. Take one thing at a time, and grade again.")
    line = (single_file(OVERFLOWING) if mistake == "recursion" else case).as_call(name)
    aside = ", with what it printed" if failure.run.printed else ""
    aside += " (be ready to interrupt the kernel)" if failure.fault == "endless" else ""
    parts.append(f"To see it for yourself{aside}:\n    {line}")
    lines = "\n\n".join(filter(None, parts)).split("\n")
    wrapped = [text if text.startswith(" ") else textwrap.fill(text, 92) for text in lines]
    return Grade(False, "\n".join(wrapped), mistake, failure)


def _table(failure: Attempt) -> str:
    case = failure.case
    places = [", ".join(f"{value:.15g}" for value in point) for point in case.X]
    columns = [["point", *range(len(places))], ["at", *(f"({place})" for place in places)]]
    if failure.labels is not None:
        right = dbscan_matrix(case.X, case.eps, case.min_samples)
        columns += [["yours", *failure.labels], ["right", *right.labels], ["kind", *right.kinds]]
    widths = [3 + max(len(str(cell)) for cell in column) for column in columns]
    return "\n".join(
        " " + "".join(str(cell).rjust(width) for cell, width in zip(row, widths))
        for row in zip(*columns)
    )
