from itertools import pairwise

import pytest

import dbscan_tutorial as dt


def steps(rows, near):
    return all(q in near[p] for p, q in pairwise(rows))


@pytest.mark.parametrize(
    "exercise, answer, words",
    [
        ("03.1", ("h, f, d, c and b", range(10)), "✓"),
        ("03.1", ("FH", "ABCDEFHIJ"), "many steps"),
        ("03.1", ("ABCDFH", "ABCDEFHIJ"), "A does not reach G"),
        ("03.1", ("BCDFH", "ABCDEF"), "both H and G"),
        ("03.1", ("BCDFH", "ABCDEFHIJK"), "reach K?"),
        ("03.2", lambda r, near, core: steps(r, near) and all(core[p] for p in r), "last point"),
        ("03.2", lambda r, near, core: steps(r, near), "never ask who is core"),
        ("03.2", lambda r, near, core: steps(r, near) and core[r[-2]], "not just the last"),
        ("03.2", lambda r, near, core: steps(r, near) and core[r[0]] and core[r[-2]], "not core"),
        ("03.2", lambda r, near, core: steps(r[:5], near) and all(core[p] for p in r[:-1]), "✗"),
        ("03.3", [-4, -3, -2, 0, 2, 3, 4][::-1], "reach row 3, at 0. It gets"),
        ("03.2", lambda r, near, core: steps(r, near) and core[r[0]], "not just the first"),
        ("03.2", lambda r, near, core: all(core[p] for p in r[:-1]), "the one before"),
        ("03.2", lambda r, near, core: [core[p] for p in r], "one True or False"),
        ("03.3", [[x, 1] for x in (-3, -3, -2, 0, 2, 3, 3)], "✓"),
        ("03.3", [-3, -2, -1, 0, 1, 2, 3], "only one cluster"),
        ("03.3", [0, 0, 1, 1, 5, 9, 9, 10, 10], "no point is within eps"),
        ("03.3", [0, 2, 4], "No point is core"),
        ("03.3", dt.datasets.letters().X, "at most 9"),
    ],
)
def test_feedback(exercise, answer, words):
    assert words in dt.check(exercise, answer).message
