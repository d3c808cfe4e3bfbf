"""``dt.worked_solution``: a small problem, written out as a good student would hand it in.

Nothing here clusters anything: the facts come from ``dbscan_queue`` and the definitions.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from string import ascii_uppercase
from typing import Any

import numpy as np

from .. import definitions
from ..core.clustering import Clustering
from ..core.english import counted, listing
from ..core.inputs import MetricLike, check_size
from ..core.problem import Points, Problem
from ..versions.adapter import dbscan_queue
from .worked_pictures import answer_picture
from .worksheet import Heading, Paragraph, Part, Picture, Table, Worksheet

MOST_POINTS = 40
MEASURED = {
    "euclidean": "Distance is Euclidean: the straight line, by Pythagoras.",
    "manhattan": "Distance is Manhattan: add up the gaps along the axes.",
    "chebyshev": "Distance is Chebyshev: the largest gap along any axis.",
    "cosine": "Distance is 1 − cosine similarity.",
    "great_circle": "Distance is in kilometres over the globe.",
    "precomputed": "The distances are given in the table.",
}


def worked_solution(
    X: Any,
    eps: float,
    min_samples: int,
    metric: MetricLike = "euclidean",
    *,
    names: Sequence[str] | None = None,
) -> WorkedSolution:
    """Write out DBSCAN on at most 40 points, step by step, as you would on paper.

    It takes the three steps of the one-hour notebook: neighbourhoods and core points, each
    cluster's growth, and the noise. It draws the answer, points out ties at the rim and shared
    border points, and says what other textbooks' conventions would change. With
    ``metric="precomputed"``, X is a table of distances. Without ``names`` or a table's own index,
    the points are lettered.

    As on paper, 0.1 and 0.4 are exactly 0.3 apart. Where a computer's rounding would change the
    answer, the solution says so.

    Examples
    --------
    >>> solution = worked_solution([0, 1, 2, 9], eps=1, min_samples=3)
    >>> solution.answer
    'Cluster 0: {A, B, C}. Core: B. Border: A and C. Noise: D.'
    """
    remedy = "Nobody could read more: use dbscan_fast, and explain for any one point."
    check_size(X, MOST_POINTS, "worked_solution", remedy)
    data = Problem(X, eps, min_samples, metric)
    if not len(data):
        raise ValueError("There are no points, so there is nothing to work out.")
    names = data.line_up(names)
    if names is None and data.index is None:
        names = ascii_uppercase if len(data) <= 26 else [f"P{p + 1}" for p in range(len(data))]
    return WorkedSolution(data, [data.label(p, names) for p in range(len(data))])


def how_measured(data: Points) -> str:
    """Say in a sentence how distance is measured."""
    if data.metric in ("euclidean", "manhattan") and data.X.shape[1] == 1:
        return "Distance is the gap along the line."
    return MEASURED.get(str(data.metric), "Distance is measured by your function.")


def coordinate_table(data: Points, names: Sequence[str]) -> Table:
    """Set out the points, one to a column."""
    width = data.X.shape[1]
    axes = data.column_names or ("xyz" if width <= 3 else [f"x{k + 1}" for k in range(width)])
    rows = [
        [str(axis), *(f"{value:.12g}".replace("-", "−") for value in column)]
        for axis, column in zip(axes, data.X.T)
    ]
    return Table([["", *names], *rows], is_numeric=True)


def distance_table(
    distances: np.ndarray, names: Sequence[str], decimals: int = 0, near: Any = ()
) -> Table:
    """Set out every distance, and mark those where the mask ``near`` is true."""
    rows = [
        [name, *(f"{distance:.12g}" for distance in row)]
        for name, row in zip(names, distances.round(decimals))
    ]
    marked = {(p + 1, q + 1) for p, q in np.argwhere(near).tolist()}
    return Table([["", *names], *rows], is_numeric=True, marked=marked)


class WorkedSolution(Worksheet):
    """What `worked_solution` wrote. Print it for plain text, or end a notebook cell with it.

    Attributes
    ----------
    answer : str
        The clusters and each point's kind, in one line.
    result : Clustering
    names : list of str
    """

    def __init__(self, data: Problem, names: Sequence[str]) -> None:
        self._data: Any = data
        self.names = list(names)
        self._distances = data.distance_matrix()
        # A distance that only the rounding of its coordinates parts from eps is a tie on paper.
        self._dust = min(16 * np.spacing(max(abs(data.X).max(), data.eps)), 1e-9 * data.eps)
        self._is_tie = abs(self._distances - data.eps) <= self._dust
        self.result = self._run(self._distances[self._is_tie].max(initial=data.eps))
        self._near = self._distances <= self.result.data.eps
        self.answer = self._outcome(self.result)
        self.parts: list[Part] = [
            *self._problem(),
            Heading("Step 1. List each neighbourhood, and mark the core points"),
            *self._neighbourhoods(),
            Heading("Step 2. Grow a cluster from a core point that has none yet"),
            *self._growth(),
            Heading("Step 3. What is left is noise"),
            *self._the_rest(),
            Heading("Answer"),
            Paragraph(self.answer),
            Picture(self.answer, lambda: answer_picture(self.result, self.names)),
            Heading("What to watch for"),
            *map(Paragraph, [*self._ties(), *self._shared(), *self._conventions()]),
        ]

    def _run(self, eps: float, extra: int = 0) -> Clustering:
        return dbscan_queue(self._data, eps, self._data.min_samples + extra)

    def _list(self, rows: Iterable[int]) -> str:
        return listing([self.names[p] for p in rows], MOST_POINTS) or "none"

    def _set(self, rows: Iterable[int]) -> str:
        return "{" + ", ".join(self.names[p] for p in rows) + "}"

    def _pairs(self, mask: np.ndarray) -> str:
        pairs = np.argwhere(np.triu(mask, 1))
        return listing([f"({self.names[p]}, {self.names[q]})" for p, q in pairs], 20)

    def _outcome(self, result: Clustering) -> str:
        said = [
            f"Cluster {label}: {self._set(np.flatnonzero(result.labels == label))}."
            for label in range(result.n_clusters)
        ] or ["No clusters."]
        for kind in ("core", "border", "noise"):
            said.append(f"{kind.title()}: {self._list(np.flatnonzero(result.kinds == kind))}.")
        return " ".join(said)

    def _problem(self) -> Iterator[Part]:
        data, eps = self._data, f"{self._data.eps:.12g}"
        if len(eps) > 12 and (square := round(data.eps**2)) ** 0.5 == data.eps:
            eps = f"√{square} ≈ {data.eps:.4g}"
        yield Heading("Worked solution")
        yield Paragraph(
            f"{counted(len(data), 'point')}, with eps = {eps} and min_samples = "
            f"{data.min_samples}. {how_measured(data)}"
        )
        if data.formula and data.X.shape[1] <= 6:
            yield coordinate_table(data, self.names)

    def _neighbourhoods(self) -> Iterator[Part]:
        # Show three figures of eps, or as many more as part it from every other distance.
        eps, others = self._data.eps, self._distances[~self._is_tie]
        decimals = max(0, 2 - int(np.floor(np.log10(eps))))
        while (others.round(decimals) == np.round(eps, decimals)).any():
            decimals += 1
        yield Paragraph("Go along each row of distances, and mark those that are at most eps.")
        yield distance_table(self._distances, self.names, decimals, self._near)
        yield Paragraph(
            "A neighbourhood is the marked part of a row, so it includes the point itself. "
            f"A point is core when the count is at least {self._data.min_samples}."
        )
        rows = [["Point", "Neighbourhood", "Count", "Core?"]]
        for p, held in enumerate(map(np.flatnonzero, self._near)):
            rows.append([self.names[p], self._set(held), str(len(held)), self._yes_if_core(p)])
        yield Table(rows)
        yield Paragraph(f"Core points: {self._list(np.flatnonzero(self.result.is_core))}.")

    def _yes_if_core(self, p: int) -> str:
        return "yes" if self.result.is_core[p] else "no"

    def _growth(self) -> Iterator[Part]:
        labels = self.result.labels
        yield Paragraph(
            "Put that point in a queue, and keep taking points from the front. A core point adds "
            "its unclaimed neighbours to the cluster and the queue. Any other point adds nothing."
            if self.result.n_clusters
            else "No point is core, so no cluster can start."
        )
        for label in range(self.result.n_clusters):
            start = int(np.argmax(self.result.is_core & (labels == label)))
            step_before = definitions.reached_from(self.result.data, start)
            order = [p for p in step_before if labels[p] == label]
            rows, joined = [["Take", "Core?", "Adds", "The queue is then"]], 1
            for turn, p in enumerate(order, start=1):
                new = [q for q in order[1:] if step_before[q] == p]
                joined += len(new)
                lists = [", ".join(self.names[q] for q in of) for of in (new, order[turn:joined])]
                rows.append(
                    [self.names[p], self._yes_if_core(p), lists[0] or "–", lists[1] or "empty"]
                )
            first = self.names[start]
            yield Paragraph(f"Cluster {label} starts at {first}, the first unclaimed core point.")
            yield Table(rows)
            yield Paragraph(f"So cluster {label} is {self._set(sorted(order))}.")

    def _the_rest(self) -> Iterator[Part]:
        rows = [["Point", "Core neighbours", "So it is"]]
        for p in np.flatnonzero(~self.result.is_core):
            cores = np.flatnonzero(self._near[p] & self.result.is_core)
            kind = f"border, in cluster {self.result.labels[p]}" if len(cores) else "noise"
            rows.append([self.names[p], self._list(cores), kind])
        yield Paragraph(f"Left unclaimed: {self._list(np.flatnonzero(self.result.is_noise))}.")
        if rows[1:]:
            yield Paragraph("To check: noise has no core neighbour, and a border point has one.")
            yield Table(rows)

    def _ties(self) -> Iterator[str]:
        if self._is_tie.any():
            yield (
                f"Ties at the rim: the distance is exactly eps for {self._pairs(self._is_tie)}. "
                "The rim is included, so these are neighbours."
            )
        if (rounded_out := self._near & (self._distances > self._data.eps)).any():
            yield (
                f"A computer stores decimals inexactly, and puts {self._pairs(rounded_out)} just "
                f"beyond eps. In a program, {self._change(self._run(self._data.eps))}"
            )

    def _shared(self) -> Iterator[str]:
        result = self.result
        for p in np.flatnonzero(result.is_border):
            homes = np.unique(result.labels[self._near[p] & result.is_core])
            if len(homes) > 1:
                yield (
                    f"Point {self.names[p]} is a shared border point: clusters {listing(homes)} "
                    f"reach it. Cluster {homes[0]} came first, but each is a right home for it. "
                    "It is not core, so it does not join them into one."
                )
        for p in np.flatnonzero(result.is_noise):
            if len(beside := np.flatnonzero(self._near[p] & result.is_border)):
                yield (
                    f"Point {self.names[p]} is noise although it is within eps of "
                    f"{self._list(beside)}: a border point passes nothing on."
                )

    def _conventions(self) -> Iterator[str]:
        if self._is_tie.any():
            strict = self._run(np.nextafter(self._distances[self._is_tie].min(), 0))
            yield f"If your textbook leaves out the rim (< eps), {self._change(strict)}"
        yield (
            'If your textbook does not count the point itself, or asks for "more than" '
            f"min_samples, {self._change(self._run(self.result.data.eps, extra=1))}"
        )

    def _change(self, other: Clustering) -> str:
        outcome = self._outcome(other)
        return "the answer " + ("is the same." if outcome == self.answer else f"changes. {outcome}")
