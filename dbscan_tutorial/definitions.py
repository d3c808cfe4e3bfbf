"""The definitions of Ester, Kriegel, Sander and Xu (KDD 1996), one function each.

Each takes a ``Problem`` and row numbers. A relation always reads from p to q.

Examples
--------
>>> data = Problem([0, 1, 2, 3, 9], eps=1, min_samples=3)
>>> neighbourhood(data, 1), is_core(data, 1), is_border(data, 0), is_noise(data, 4)
([0, 1, 2], True, True, True)
>>> chain(data, 1, 3), reachable(data, 3, 1)
([1, 2, 3], False)
>>> common_core(data, 0, 3), cluster(data, 1)
(1, [0, 1, 2, 3])
"""

import numpy as np

from .core.problem import Problem


def neighbourhood(data: Problem, p: int) -> list[int]:
    """The ε-neighbourhood of p: every point within eps of p, the rim and p itself included."""
    return np.flatnonzero(data.distances_from(p) <= data.eps).tolist()


def is_core(data: Problem, p: int) -> bool:
    """p is core when its neighbourhood holds at least min_samples points."""
    return data.count(neighbourhood(data, p)) >= data.min_samples


def is_border(data: Problem, p: int) -> bool:
    """p is a border point when it is not core, but has a core point as a neighbour."""
    return not is_core(data, p) and any(is_core(data, q) for q in neighbourhood(data, p))


def is_noise(data: Problem, p: int) -> bool:
    """p is noise when it is neither core nor border: no core point reaches it."""
    return not is_core(data, p) and not is_border(data, p)


def directly_reachable(data: Problem, p: int, q: int) -> bool:
    """q is directly density-reachable from p when p is core and q is its neighbour."""
    return is_core(data, p) and q in neighbourhood(data, p)


def reachable(data: Problem, p: int, q: int) -> bool:
    """q is density-reachable from p when a chain of direct steps leads from p to q."""
    return chain(data, p, q) is not None


def connected(data: Problem, p: int, q: int) -> bool:
    """p and q are density-connected when both are density-reachable from one core point."""
    return common_core(data, p, q) is not None


def cluster(data: Problem, p: int) -> list[int]:
    """The cluster of the core point p: all that is density-reachable from it. Else empty."""
    return sorted(reached_from(data, p))


def reached_from(data: Problem, p: int) -> dict[int, int]:
    """Map each point that is density-reachable from p to the point one step before it."""
    step_before = {p: p} if is_core(data, p) else {}
    found = list(step_before)
    for here in found:  # the list grows as we walk along it
        neighbours = neighbourhood(data, here)
        if data.count(neighbours) >= data.min_samples:  # only a core point can take a step
            new = [q for q in neighbours if q not in step_before]
            step_before.update(dict.fromkeys(new, here))
            found += new
    return step_before


def chain(data: Problem, p: int, q: int) -> list[int] | None:
    """The witness of reachability: a shortest chain of direct steps from p to q, or None."""
    step_before = reached_from(data, p)
    if q not in step_before:
        return None
    backwards = [q]
    while backwards[-1] != p:
        backwards.append(step_before[backwards[-1]])
    return backwards[::-1]


def common_core(data: Problem, p: int, q: int) -> int | None:
    """The witness of connection: a core point from which both p and q are reachable, or None."""
    # Whatever reaches p takes its last step from a core neighbour of p, so only those are tried.
    tried: set[int] = set()
    for o in neighbourhood(data, p):
        if o not in tried and is_core(data, o):
            reached = reached_from(data, o)
            if q in reached:
                return o
            tried.update(reached)
    return None
