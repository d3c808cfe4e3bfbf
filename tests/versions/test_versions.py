import subprocess
import sys

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from sklearn.cluster import DBSCAN

import dbscan_tutorial as dt
from dbscan_tutorial.core import progress
from tests.strategies import problems, same

TEACHING = [dt.dbscan_naive, dt.dbscan_matrix, dt.dbscan_queue]
VERSIONS = [*TEACHING, dt.dbscan_fast]


def town_blocks(p, q):
    return abs(p - q).sum()


# name: points, eps, min_samples, metric, labels, kinds (Core, Border, Noise)
CASES = {
    "rim counts": ([10, 13], 3, 2, "euclidean", [0, 0], "CC"),
    "own point counts": ([5, 6, 7], 9, 3, "euclidean", [0, 0, 0], "CCC"),
    "one too few": ([5, 6, 7], 9, 4, "euclidean", [-1, -1, -1], "NNN"),
    "noise turns border": ([10, 20, 30], 10, 3, "euclidean", [0, 0, 0], "BCB"),
    "noise comes first": ([90, 5, 6], 1, 2, "euclidean", [-1, 0, 0], "NCC"),
    "border is a dead end": ([0, 0, 3, 6, 9], 3, 4, "euclidean", [0, 0, 0, 0, -1], "BBCBN"),
    "long chain": (range(9), 1, 2, "euclidean", [0] * 9, "C" * 9),
    "thin line": (range(9), 1, 4, "euclidean", [-1] * 9, "N" * 9),
    "shared border": ([1, 1, 2, 3, 4, 5, 5], 1, 4, "euclidean", [0, 0, 0, 0, 1, 1, 1], "BBCBCBB"),
    "shared, reversed": ([5, 5, 4, 3, 2, 1, 1], 1, 4, "euclidean", [0] * 4 + [1] * 3, "BBCBCBB"),
    "numbered by core": ([0, 11, 1, 2, 10, 12], 1, 3, "euclidean", [1, 0, 1, 1, 0, 0], "BCCBBB"),
    "duplicates": ([2, 2, 8, 2], 0.01, 3, "euclidean", [0, 0, -1, 0], "CCNC"),
    "all core": ([0, 5], 1, 1, "euclidean", [0, 1], "CC"),
    "one point": ([[3, 4]], 1, 2, "euclidean", [-1], "N"),
    "no points": ([], 1, 2, "euclidean", [], ""),
    "no points, cosine": (np.empty((0, 3)), 1, 2, "cosine", [], ""),
    "eps above one": ([[0, 0], [3, 4]], 6, 2, "euclidean", [0, 0], "CC"),
    "eps below one": ([0, 0.3], 0.2, 2, "euclidean", [-1, -1], "NN"),
    "far from zero": (np.add([0, 1, 4, 5, 9], 2e9), 1, 2, "euclidean", [0, 0, 1, 1, -1], "CCCCN"),
    "manhattan": ([[0, 0], [2, -2], [2, -5]], 3, 2, "manhattan", [-1, 0, 0], "NCC"),
    "chebyshev": ([[0, 0], [2, -2], [2, -5]], 2, 2, "chebyshev", [0, 0, -1], "CCN"),
    "cosine": ([[1e-200, 1e-200], [9, 9], [1, -1]], 0.1, 2, "cosine", [0, 0, -1], "CCN"),
    "opposite directions": ([[1, 3], [-1, -3]], 2, 2, "cosine", [0, 0], "CC"),
    "London, Paris, Rome": (
        [[51.51, -0.13], [48.86, 2.35], [41.9, 12.5]], 345, 2, "great_circle", [0, 0, -1], "CCN"
    ),
    "not quite Paris": ([[51.51, -0.13], [48.86, 2.35]], 342, 2, "great_circle", [-1, -1], "NN"),
    "date line": ([[-17, 179.95], [-17, -179.95]], 11, 2, "great_circle", [0, 0], "CC"),
    "matrix": ([[0, 5, 0], [5, 0, 5], [0, 5, 0]], 1, 2, "precomputed", [0, -1, 0], "CNC"),
    "dusty matrix": ([[2e-16, 1 + 2e-16], [1, -1e-16]], 1.5, 2, "precomputed", [0, 0], "CC"),
    "function": ([[0, 0], [2, -2], [2, -5]], 3, 2, town_blocks, [-1, 0, 0], "NCC"),
}  # fmt: skip


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("case", CASES)
def test_known_answers(version, case):
    *arguments, labels, kinds = CASES[case]
    result = version(*arguments)
    assert result.labels.tolist() == labels
    assert "".join(kind[0].upper() for kind in result.kinds) == kinds
    assert result.is_border.tolist() == [kind == "B" for kind in kinds]
    assert result.n_clusters == len(set(labels) - {-1})


@settings(max_examples=300)
@given(problems())
def test_versions_are_identical_and_valid(problem):
    X, *rest = problem
    before = X.copy()
    first, *others = (version(X, *rest) for version in VERSIONS)
    assert all(same(first, other) for other in others)
    assert dt.verify(X, first.labels, *rest).ok
    assert np.array_equal(X, before) and X.flags.writeable


@settings(max_examples=200)
@given(problems(["euclidean", "manhattan", "chebyshev"]))
def test_equal_to_scikit_learn_away_from_the_rim(problem):
    X, eps, min_samples, metric = problem
    result = dt.dbscan_queue(*problem)
    assume(not np.isclose(result.data.distance_matrix(), eps, rtol=1e-9, atol=0).any())
    theirs = DBSCAN(eps, min_samples=min_samples, metric=metric, algorithm="kd_tree").fit(X)
    assert result.labels.tolist() == theirs.labels_.tolist()
    assert np.flatnonzero(result.is_core).tolist() == theirs.core_sample_indices_.tolist()


@given(problems(most=15))
def test_matrix_and_function_give_the_named_metrics_answer(problem):
    _, eps, min_samples, _ = problem
    expected = dt.dbscan_queue(*problem)
    distances = expected.data.distance_matrix()
    rows = np.arange(len(distances))
    for version in VERSIONS:
        assert same(expected, version(distances, eps, min_samples, "precomputed"))
        look_up = lambda p, q: distances[int(p[0]), int(q[0])]  # noqa: E731
        assert same(expected, version(rows, eps, min_samples, look_up))


@given(problems(), st.integers(0, 99))
def test_a_seed_changes_only_numbers_and_shared_borders(problem, seed):
    X, *rest = problem
    shuffled = dt.dbscan_queue(*problem, seed=seed)
    assert same(shuffled, dt.dbscan_queue(*problem, seed=seed))
    assert dt.verify(X, shuffled, *rest).ok


def test_a_seed_can_move_a_shared_border_point():
    X = dt.datasets.letters().X
    runs = [dt.dbscan_queue(X, 3, 4, seed=seed).labels for seed in range(20)]
    assert {bool(labels[6] == labels[5]) for labels in runs} == {True, False}


def test_teaching_versions_load_only_numpy():
    code = (
        "import sys, dbscan_tutorial as dt\n"
        "for f in dt.dbscan_naive, dt.dbscan_matrix, dt.dbscan_queue: f([0, 1], 1, 2)\n"
        "print({'numba', 'sklearn', 'pandas', 'matplotlib', 'scipy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize("version", TEACHING)
def test_only_a_long_run_shows_progress(version, monkeypatch, capsys):
    import tqdm

    bar = tqdm.tqdm
    monkeypatch.setattr(tqdm, "tqdm", lambda **options: bar(**options, disable=False))
    version(range(20), 1, 2)
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    version(range(20), 1, 2)
    assert "Measuring distances" in capsys.readouterr().err
