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
    if n > MANY:
        if (fullest := near.sum(axis=1).max()) > MANY:
            yield f"the fullest neighbourhood holds {fullest} points."
        if right.n_clusters > MANY:
            yield f"there are {right.n_clusters} clusters."
        return

    for p, q in np.argwhere(np.triu(case.distances == case.eps))[:1]:
        yield f"{case.names[p]} and {case.names[q]} are exactly eps apart."
    for p, q in np.argwhere(np.triu(case.distances == 0, 1))[:1]:
        yield f"rows {p} and {q} are at the very same place."
    reaching = {p: np.flatnonzero(near[p] & right.is_core) for p in np.flatnonzero(right.is_border)}
    for p in [p for p, cores in reaching.items() if len(set(right.labels[cores])) > 1][:1]:
        yield f"two clusters reach {case.names[p]}."
    at_fault = failure.verdict.points[:1] if failure.verdict is not None else ()
    for p in [p for p, cores in reaching.items() if p in at_fault and p < cores.min()]:
        yield f"{case.names[p]} is a border point, in an earlier row than any core that reaches it."
    if width != 2:
        yield f"X has {'one column' if width == 1 else f'{width} columns'}."
    if abs(case.X).max() >= FAR:
        yield "the points are very far from the origin."
