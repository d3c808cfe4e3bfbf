"""Is this labelling a DBSCAN result, and if not, why?"""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from typing import Any

import numpy as np

from . import definitions
from .core.clustering import NOISE, Clustering
from .core.english import counted, tidy
from .core.inputs import MetricLike, as_table
from .core.links import Links, find_links
from .core.metrics import SQUARED
from .core.problem import Problem


@dataclass(frozen=True, repr=False)
class Verdict:
    """What `verify` found. Print it to read it, or pass it to `plot` to see it.

    Attributes
    ----------
    ok : bool
    rule : str or None
        The broken rule: "core", "maximality", "connectivity", "border" or "noise".
    points : tuple of int
        The rows that show it, the offender first.
    message : str
    clustering : Clustering
        The labels that were judged, renumbered from 0, with the true core points.
    """

    rule: str | None
    points: tuple[int, ...]
    message: str
    clustering: Clustering
    names: Sequence[str] | None = None

    @property
    def ok(self) -> bool:
        return self.rule is None

    @property
    def headline(self) -> str:
        if self.ok:
            return f"Valid. {self.clustering}"
        offender = self.clustering.data.name(self.points[0], self.names)
        return tidy(f"The {self.rule} rule is broken at {offender}")

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        return self.message


def as_labels(answer: Any, n: int) -> np.ndarray:
    """Read n labels: a list, an array, ``labels`` or ``labels_``, or a pair (labels, core mask)."""
    if isinstance(answer, tuple) and len(answer) == 2 and np.ndim(answer[1]) == 1:
        answer = answer[0] if np.asarray(answer[1]).dtype == bool else answer
    answer = getattr(answer, "labels", getattr(answer, "labels_", answer))
    labels = as_table(answer, "labels")
    if labels.shape != (n, 1):
        raise ValueError(
            f"There must be one label for each of the {n:,} points, "
            f"but the labels have shape {np.shape(answer)}."
        )
    if len(rows := np.flatnonzero(labels % 1)):
        raise ValueError(f"Labels are whole numbers, but row {rows[0]} has {labels[rows[0], 0]}.")
    return np.asarray(answer).reshape(n).astype(np.int64)


def verify(
    X: Any,
    labels: Any,
    eps: float,
    min_samples: int,
    metric: MetricLike = "euclidean",
    *,
    sample_weight: Any = None,
    names: Sequence[str] | None = None,
) -> Verdict:
    """Judge anyone's labels against the definitions.

    Noise is -1. Any numbering of the clusters passes, and so does any legal home for a border
    point that several clusters reach. So does either verdict on a pair that is within eps by its
    distance, but not by the square of it. ``names`` replace row numbers in the message.

    Examples
    --------
    >>> verify([0, 1, 2, 9], [7, 7, 7, -1], eps=1, min_samples=3).ok
    True
    >>> verdict = verify([0, 1, 2, 9], [-1, 7, 7, -1], eps=1, min_samples=3)
    >>> verdict.rule, verdict.points
    ('border', (0, 1))
    """
    data = Problem(X, eps, min_samples, metric, sample_weight=sample_weight)
    names = data.line_up(names)
    given, links = as_labels(data.in_order(labels, "labels"), len(data)), find_links(data)
    fault, note = _first_fault(given, links, links), ""
    if fault and data.metric == "euclidean" and data.eps * data.eps < data.limit:
        doubted = data.name(fault[1][0], names)
        fault = _first_fault(given, find_links(_by_squares(data)), links)
        note = (
            f" Rounding decided the label of {doubted}: some distance is within eps, while its "
            "square is beyond eps². Either verdict is right. Move eps a little to avoid the tie."
        )
    renumbered = np.full(len(data), NOISE)
    renumbered[given != NOISE] = np.unique(given[given != NOISE], return_inverse=True)[1]
    judged = Clustering(data, renumbered, links.is_core & (bool(fault) | (given != NOISE)))
    if fault is None:
        return Verdict(None, (), tidy(f"A valid DBSCAN result. {judged}.{note}"), judged, names)
    rule, points, template = fault
    p, q = points[0], points[-1]
    message = template.format(
        p=data.name(p, names),
        q=data.name(q, names),
        label_p=given[p],
        label_q=given[q],
        count=describe_count(data, p),
    )
    message = tidy(f"Not a DBSCAN result. The {rule} rule: {message}")
    return Verdict(rule, tuple(map(int, points)), message, judged, names)


def _by_squares(data: Problem) -> Problem:
    """Pose the problem as scikit-learn does, with no square root. It is the stricter rounding."""
    squared = copy(data)
    squared.measure, squared.eps = copy(data.measure), data.eps * data.eps
    squared.measure.formula, squared.formula = SQUARED, data.formula and SQUARED
    return squared


def describe_count(data: Problem, p: int) -> str:
    """Say how full p's neighbourhood is, and how full it has to be."""
    count = data.count(definitions.neighbourhood(data, p))
    held = counted(int(count), "point") if data.weights is None else f"a weight of {count:g}"
    return f"{held} within eps = {data.eps:g}, itself included; min_samples is {data.min_samples}"


def _first_fault(
    labels: np.ndarray, sure: Links, possible: Links
) -> tuple[str, Sequence[int], str] | None:
    """The labels must hold all that is ``sure``, and nothing beyond what is ``possible``."""
    links = sure.between_cores
    is_noise = labels == NOISE
    if len(rows := np.flatnonzero(sure.is_core & is_noise)):
        why = (
            "every core point must be in a cluster. But {p} is labelled noise, and is core: "
            "it has {count}."
        )
        return "core", [rows[0]], why

    if len(split := links[labels[links[:, 0]] != labels[links[:, 1]]]):
        why = (
            "a cluster must hold all that its core points reach. But {p} and {q} are "
            "core points within eps of each other, and are labelled {label_p} and {label_q}."
        )
        return "maximality", sorted(split[0].tolist(), reverse=True), why

    cores, group = np.flatnonzero(possible.is_core & ~is_noise), possible.group
    _, first, which = np.unique(labels[cores], return_index=True, return_inverse=True)
    founder = cores[first][which]
    if len(apart := np.flatnonzero(group[cores] != group[founder])):
        why = (
            "any two points of a cluster must be density-connected. But {p} and {q} "
            "are both labelled {label_p}, and no chain of core points joins them."
        )
        return "connectivity", [cores[apart[0]], founder[apart[0]]], why

    fringe, at_home = possible.to_borders, possible.is_core & ~is_noise
    at_home[fringe[labels[fringe[:, 0]] == labels[fringe[:, 1]], 1]] = True
    fringe = np.concatenate([sure.to_borders, fringe[~is_noise[fringe[:, 1]]]])
    if len(strays := fringe[~at_home[fringe[:, 1]] | is_noise[fringe[:, 1]]]):
        why = (
            "a border point must join a cluster that reaches it. But {p} is labelled {label_p}"
            + (" (noise)" if is_noise[strays[0, 1]] else ", a cluster that does not reach it")
            + ", although it lies within eps of {q}, a core point labelled {label_q}."
        )
        return "border", strays[0, ::-1].tolist(), why

    if len(rows := np.flatnonzero(~at_home & ~is_noise)):
        why = (
            "what no core point reaches must be noise, labelled -1. But {p} is labelled {label_p}. "
            "It has no core neighbour, and is not core itself: {count}."
        )
        return "noise", [rows[0]], why
    return None
