"""``dt.practice``: endless problems to do on paper, marked without giving the answer away."""

from __future__ import annotations

from functools import cached_property
from numbers import Integral
from random import SystemRandom
from string import ascii_uppercase
from typing import Any

from ..explanation import explain
from ..grader.feedback import Feedback
from .checking import Wrong
from .practice_answers import read_clusters, read_points, read_relation
from .practice_marking import mark_clusters, mark_kind, mark_relation
from .practice_problems import draw, relation
from .worked import WorkedSolution, coordinate_table, distance_table, how_measured
from .worked_pictures import problem_picture
from .worksheet import Heading, Paragraph, Part, Picture, Worksheet

EXAMPLE = 'check(core="BC", clusters=["ABCD", "EFG"], noise="H", relation="connected")'
PARTS = {"(a)": ["core"], "(b)": ["clusters", "noise", "border"], "(c)": ["relation"]}


def practice(seed: int | None = None) -> Practice:
    """Set a problem that takes about ten minutes on paper. End a notebook cell with it.

    A seed gives the same problem on every machine. Seeds take four forms in turn: 1 is on a line,
    2 on squared paper, 3 has Manhattan distance, 4 is a table of distances, and so on. With no
    seed, one is drawn and shown in the problem's title.

    Examples
    --------
    >>> problem = practice(1)
    >>> problem.check(core="A").ok
    False
    >>> problem.check(problem.solution.result.labels).ok
    True
    """
    if seed is None:
        seed = SystemRandom().randrange(1, 100_000)
    if not isinstance(seed, Integral) or int(seed) < 0:
        raise ValueError(f"The seed is a whole number from 0 up, such as 7, not {seed!r}.")
    return Practice(int(seed))


class Practice(Worksheet):
    """A practice problem. A notebook shows it as a widget, and ``print`` as plain text.

    Attributes
    ----------
    seed : int
    X : array
        The points; or their distances, when ``metric`` is "precomputed".
    eps : float
    min_samples : int
    metric : str
    names : str
        One letter for each point.
    pair : tuple of str
        The points p and q in the question "how is q related to p?".
    """

    def __init__(self, seed: int) -> None:
        self.data, self._p, self._q = draw(seed)
        data, self.seed = self.data, seed
        self.X, self.eps, self.min_samples = data.X, data.eps, data.min_samples
        self.metric, self.names = data.metric, ascii_uppercase[: len(data)]
        p, q = self.pair = self.names[self._p], self.names[self._q]
        self.parts: list[Part] = [
            Heading(f"Practice problem {seed}"),
            Paragraph(
                f"Run DBSCAN by hand on these {len(data)} points, with eps = {data.eps:g} and "
                f"min_samples = {data.min_samples}. {how_measured(data)} A point counts itself, "
                "and a point at exactly eps is a neighbour."
            ),
            *self._given(),
            Paragraph("(a) Which points are core?"),
            Paragraph("(b) What are the clusters, and which points are noise?"),
            Paragraph(
                f"(c) Is point {q} directly reachable from {p}, reachable from {p}, connected to "
                f"{p}, or none of these? Give the first that holds."
            ),
        ]

    def _given(self) -> list[Part]:
        if self.data.is_matrix:
            return [distance_table(self.X, self.names)]
        alt = f"The points A to {self.names[-1]}, at the places given in the table."
        picture = Picture(alt, lambda: problem_picture(self.data, self.names))
        return [coordinate_table(self.data, self.names), picture]

    @cached_property
    def solution(self) -> WorkedSolution:
        """The whole working, with the answer to the last question."""
        solution = WorkedSolution(self.data, self.names)
        told = explain(solution.result, *self.pair, names=self.names)
        _, forwards, _, joined = told.text.splitlines()
        answer = relation(self.data, self._p, self._q)
        solution.parts += [
            Heading(f"Part (c): from {self.pair[0]} to {self.pair[1]}"),
            Paragraph(f'The answer is "{answer}". {forwards} {joined}'),
        ]
        return solution

    def check(
        self,
        clusters: Any = None,
        *,
        core: Any = None,
        border: Any = None,
        noise: Any = None,
        relation: Any = None,
        labels: Any = None,
    ) -> Feedback:
        """Mark a whole answer, or any parts of one. Every legal answer passes.

        The result has a line for each of (a), (b) and (c). It is true, and ``ok``, when every part
        given is right.

        Parameters
        ----------
        clusters, labels
            Groups, such as ``["ABC", "DEF"]`` or ``"{A, B, C}, {D, E, F}"``; or a label for each
            point, with -1 for noise, in a list or in a dict by letter.
        core, border, noise
            Points, such as ``"B, C"``, ``["B", "C"]``, row numbers or a mask. If ``noise`` is not
            given, it is whatever the clusters leave out.
        relation
            "directly reachable", "reachable", "connected" or "none".
        """
        clusters = labels if clusters is None else clusters
        answers = dict(core=core, clusters=clusters, noise=noise, border=border, relation=relation)
        given = {part: a for part, a in answers.items() if a is not None and a is not ...}
        if not given:
            return Feedback(False, f"There is no answer to check yet. Write one like {EXAMPLE}.")
        ok, is_whole, lines = True, {"core", "clusters", "relation"} <= given.keys(), []
        for part, whats in PARTS.items():
            try:
                for what in (answered := [what for what in whats if what in given]):
                    self._mark(what, given)
                said = "Right so far. Now for the clusters." if answered else "Still to answer."
                lines.append(f"{part} {'✓ Right.' if whats[0] in given else said}")
            except Wrong as reason:
                ok = False
                lines.append(f"{part} ✗ Not yet. {reason}")
        if ok and is_whole:
            lines.append(f"Right, in every part. For another: dt.practice({self.seed + 1}).")
        return Feedback(ok, "\n".join(lines))

    def _mark(self, what: str, given: dict[str, Any]) -> None:
        data, names, answer = self.data, self.names, given[what]
        if what == "relation":
            mark_relation(data, names, self._p, self._q, read_relation(answer))
        elif what == "clusters":
            noise = read_points(given["noise"], names) if "noise" in given else None
            mark_clusters(data, names, read_clusters(answer, names), noise)
        else:
            mark_kind(self.solution.result, names, what, read_points(answer, names))

    def __str__(self) -> str:
        return f"{super().__repr__()}\n\nTo be marked, write your answer like .{EXAMPLE}"

    def _ipython_display_(self) -> None:
        from IPython.display import display

        from .practice_widget import AnswerSheet

        display(AnswerSheet(self))
