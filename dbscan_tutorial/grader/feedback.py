"""Put the grader's findings into words. No line is wrapped here: the screen may be a phone's."""

from dataclasses import dataclass
from itertools import groupby

from ..core.english import counted
from .attempts import Attempt
from .cases import single_file
from .features import describe_features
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
        if (
            self.failure
            and self.failure.verdict is not None
            and len(_runs(self.failure)) <= MOST_ROWS
        ):
            from .drawing import draw_failure

            alt = "Your labels beside the right ones, with the points in question ringed."
            picture = {"image/png": draw_failure(self.failure), "text/plain": alt}
            display(picture, raw=True, metadata={"image/png": {"alt": alt}})


def waiting(name: str) -> Grade:
    advice = "replace the ... with your code, and run this cell again"
    return Grade(False, f"{name} is waiting for you: {advice}.")


def passed(name: str, count: int) -> Grade:
    return Grade(True, f"✓ Passed. {name} gave a valid DBSCAN result on all {count} inputs.")


def failed(name: str, failure: Attempt, mistake: str | None = None, note: str = "") -> Grade:
    case, is_endless = failure.case, failure.fault == "endless"
    setting = f"eps = {case.eps:g} and min_samples = {case.min_samples}"
    verb = "does not finish in time" if is_endless else "fails"
    parts = [
        f"✗ Not yet. {name} {verb} on {counted(len(case.X), 'point')}, with {setting}.",
        _table(failure),
        ("Broken definition. " if failure.fault == "labels" else "") + failure.complaint,
    ]
    if mistake:
        what, hint, lesson = MISTAKES[mistake]
        parts.append(f"Likely mistake: {what}\nHint: {hint}\nReread: {lesson}.ipynb")
    elif failure.fault in ("labels", "raised") and (features := describe_features(failure)):
        parts.append(f"About this input. {features}")
    line = (single_file(OVERFLOWING) if mistake == "recursion" else case).as_call(name)
    aside = ", with what it printed" if failure.run.printed else ""
    aside += " (be ready to restart the kernel)" if is_endless else ""
    parts += [note, f"To see it for yourself{aside}:\n    {line}"]
    return Grade(False, "\n\n".join(filter(None, parts)), mistake, failure)


def _runs(failure: Attempt) -> list[list[int]]:
    """Give each row a line of the table. In a long one, neighbours that are alike share it."""
    X, labels = failure.case.X, failure.labels

    def looks(p: int) -> object:
        return p if len(X) <= MOST_ROWS else (X[p].tolist(), labels is None or labels[p])

    return [list(rows) for _, rows in groupby(range(len(X)), looks)]


def _table(failure: Attempt) -> str:
    """The place comes last, so that a narrow screen can wrap it without upsetting the rest."""
    case, runs = failure.case, _runs(failure)
    if len(runs) > MOST_ROWS or case.X.shape[1] > 5:
        return ""
    first = [rows[0] for rows in runs]
    columns = [["row", *(f"{rows[0]}" + f"–{rows[-1]}" * (len(rows) > 1) for rows in runs)]]
    if failure.labels is not None:
        columns += [["yours", *failure.labels[first]], ["right", *case.right.labels[first]]]
        columns += [["kind", *case.right.kinds[first]]]
    places = ["(" + ", ".join(f"{value:.15g}" for value in case.X[p]) + ")" for p in first]
    widths = [max(len(str(cell)) for cell in column) for column in columns]
    return "\n".join(
        "  ".join([*(str(cell).rjust(width) for cell, width in zip(row, widths)), place])
        for *row, place in zip(*columns, ["at", *places])
    )
