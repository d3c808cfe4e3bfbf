"""Put the grader's findings into words. No line is wrapped here: the screen may be a phone's."""

from dataclasses import dataclass

from ..core.english import counted
from .attempts import Attempt
from .cases import single_file
from .features import MANY, describe_features
from .mistakes import MISTAKES

WAITING = "{} is waiting for you: replace the ... with your {}, and run this cell again."
VERBS = {"endless": "does not finish in time", "deep": "goes too deep"}
OVERFLOWING = 5000  # Python allows 1,000 nested calls, and a notebook often 3,000


@dataclass(frozen=True, repr=False)
class Feedback:
    """Whether an answer is ``ok``, and a ``message`` for the learner."""

    ok: bool
    message: str

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        return self.message


@dataclass(frozen=True, repr=False)
class Grade(Feedback):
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

    mistake: str | None = None
    failure: Attempt | None = None

    def _ipython_display_(self) -> None:
        # Two outputs, because a notebook shows only the richest part of any one.
        from IPython.display import display

        display({"text/plain": self.message}, raw=True)
        if self.failure and self.failure.verdict is not None and len(self.failure.case.X) <= MANY:
            from .drawing import draw_failure

            alt = "Your labels beside the right ones, with the points in question ringed."
            picture = {"image/png": draw_failure(self.failure), "text/plain": alt}
            display(picture, raw=True, metadata={"image/png": {"alt": alt}})


def failed(name: str, failure: Attempt, mistake: str | None = None, note: str = "") -> Grade:
    case, is_endless = failure.case, failure.fault == "endless"
    setting = f"eps = {case.eps:g} and min_samples = {case.min_samples}"
    verb = VERBS.get(failure.fault, "fails")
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


def _table(failure: Attempt) -> str:
    """The place comes last, so that a narrow screen can wrap it without upsetting the rest."""
    case = failure.case
    if len(case.X) > MANY or case.X.shape[1] > 5:
        return ""
    columns = [["row", *range(len(case.X))]]
    if failure.labels is not None:
        columns += [["yours", *failure.labels], ["right", *case.right.labels]]
        columns += [["kind", *case.right.kinds]]
    places = ["(" + ", ".join(f"{value:.15g}" for value in point) + ")" for point in case.X]
    widths = [max(len(str(cell)) for cell in column) for column in columns]
    return "\n".join(
        "  ".join([*(str(cell).rjust(width) for cell, width in zip(row, widths)), place])
        for *row, place in zip(*columns, ["at", *places])
    )
