"""Say what is special about a counter-example. These are facts, whatever the mistake may be."""

from collections.abc import Iterator

import numpy as np

from ..core.english import tidy
from .attempts import Attempt
from .cases import FAR

MANY = 12


def describe_features(failure: Attempt) -> str:
    """Shrinking removes what it can, so a feature that is left is worth a look."""
    return tidy(" ".join(fact[0].upper() + fact[1:] for fact in _facts(failure)))


def _facts(failure: Attempt) -> Iterator[str]:
    case, right = failure.case, failure.case.right
    (n, width), near = case.X.shape, case.distances <= case.eps
    counts = near.sum(axis=1)
    if n > MANY:
        if counts.max() > MANY:
            yield f"the fullest neighbourhood holds {counts.max()} points."
        if right.n_clusters > MANY:
            yield f"there are {right.n_clusters} clusters."
            if (kind := getattr(failure.run.result, "dtype", None)) in (np.int8, np.uint8):
                yield f"your labels are of type {kind}, which stops at {np.iinfo(kind).max}."
        return

    on_the_rim = np.argwhere(np.triu(case.distances == case.eps))
    for p, q in on_the_rim[:1]:
        yield f"{case.names[p]} and {case.names[q]} are exactly eps apart."
    for p, q in np.argwhere(np.triu(case.distances == 0, 1))[:1]:
        yield f"rows {p} and {q} are at the very same place."
    if not len(on_the_rim) and failure.verdict is not None and failure.verdict.rule == "core":
        p = failure.verdict.points[0]
        if counts[p] == case.min_samples:
            yield f"{case.names[p]} has exactly min_samples points within eps, and none to spare."
    reaching = {p: np.flatnonzero(near[p] & right.is_core) for p in np.flatnonzero(right.is_border)}
    for p in [p for p, cores in reaching.items() if len(set(right.labels[cores])) > 1][:1]:
        yield f"two clusters reach {case.names[p]}."
    for p in [p for p, cores in reaching.items() if p < cores.min()][:1]:
        yield f"{case.names[p]} is a border point, in an earlier row than any core that reaches it."
    if width != 2:
        yield f"X has {'one column' if width == 1 else f'{width} columns'}."
    if abs(case.X).max() >= FAR:
        yield "the points are very far from the origin."
