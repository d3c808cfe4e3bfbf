from operator import ge, gt, le, lt

import numpy as np
import pytest

import dbscan_tutorial as dt


def near(X, p, eps, within=le, itself=True, power=1, columns=None):
    distances = ((X - X[p])[:, :columns] ** 2).sum(axis=1) ** (power / 2)
    return [q for q in range(len(X)) if within(distances[q], eps) and (itself or q != p)]


def core(X, eps, min_samples, enough=ge, **slips):
    return [enough(len(near(X, p, eps, **slips)), min_samples) for p in range(len(X))]


def kinds(X, eps, min_samples, is_noise=lambda cores: not any(cores), enough=ge, **slips):
    mask = np.array(core(X, eps, min_samples, enough, **slips))
    return [
        "core" if mask[p] else "noise" if is_noise(mask[near(X, p, eps, **slips)]) else "border"
        for p in range(len(X))
    ]


def said(exercise, function, **slips):
    return dt.check(exercise, lambda *arguments: function(*arguments, **slips)).message


@pytest.mark.parametrize("exercise, function", [("02.1", near), ("02.2", core), ("02.3", kinds)])
def test_slips_in_the_neighbourhood(exercise, function):
    assert "✓" in said(exercise, function)
    assert "use <=, not <" in said(exercise, function, within=lt)
    assert "every column" in said(exercise, function, columns=2)


@pytest.mark.parametrize(
    "function, words",
    [
        (lambda *a: set(near(*a)), "✓"),
        (lambda *a: np.array(near(*a))[::-1], "✓"),
        (lambda *a: near(*a, itself=False), "its own neighbour"),
        (lambda X, p, eps: np.flatnonzero(np.linalg.norm(X - X[p], axis=0) <= eps), "axis=1"),
        (lambda X, p, eps: np.flatnonzero(np.linalg.norm(X - p, axis=1) <= eps), "points[p]"),
        (lambda *a: near(*a, power=2), "square root"),
        (lambda X, p, eps: np.linalg.norm(X - X[p], axis=1) <= eps, "a mask"),
        (lambda X, p, eps: X[near(X, p, eps)], "row numbers"),
        (lambda X, p, eps: near(dt.datasets.letters().X, p, 3), "own argument, eps"),
    ],
)
def test_neighbours(function, words):
    assert words in said("02.1", function)


@pytest.mark.parametrize("exercise, function", [("02.2", core), ("02.3", kinds)])
def test_slips_in_the_core_test(exercise, function):
    assert "does not count itself" in said(exercise, function, itself=False)
    assert "you wrote >" in said(exercise, function, enough=gt)
    assert "two points too many" in said(exercise, function, itself=False, enough=gt)


@pytest.mark.parametrize("exercise, function", [("02.2", core), ("02.3", kinds)])
def test_finding_no_core_point_is_not_blamed_on_the_core_test(exercise, function):
    squared = said(exercise, function, power=2)
    assert "square root" in squared and "too many" not in squared
    both = said(exercise, function, power=2, enough=gt)
    assert "square root" in both and "one point too many" in both
    for unlisted in [{"power": 3}, {"within": lambda *_: False}, {"enough": lambda n, _: n >= 3}]:
        assert said(exercise, function, **unlisted).endswith("Count its neighbours by hand.")


def test_row_numbers_are_not_a_mask():
    assert "not row numbers" in said("02.2", lambda *a: np.flatnonzero(core(*a)))


def test_slips_in_the_noise_test():
    assert "never true" in said("02.3", kinds, is_noise=lambda cores: len(cores) == 0)
    assert "all alone" in said("02.3", kinds, is_noise=lambda cores: len(cores) == 1)
    assert "unless it is core" in said("02.3", kinds, is_noise=lambda cores: True)
    both = said("02.3", kinds, within=lt, is_noise=lambda cores: len(cores) == 0)
    assert "the rim counts" in both and "never true" in both
