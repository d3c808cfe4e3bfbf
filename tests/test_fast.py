import os
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.cluster import DBSCAN

import dbscan_tutorial as dt
from dbscan_tutorial import fast
from dbscan_tutorial.core import threads
from dbscan_tutorial.fast import blocks, tally, tree
from dbscan_tutorial.fast.layout import Grid
from tests.strategies import SEARCHES, problems, same, searching_by

STRATEGIES = ["grid", "tree", "blocks"]


@contextmanager
def forced(strategy, piece=4):
    """Use one strategy whatever the size, with leaves and blocks of a few points."""

    def choose(data):
        if strategy != "grid":
            return (strategy,)
        return ("tree",) if (grid := Grid.over(data)) is None else ("grid", grid)

    with ExitStack() as stack:
        stack.enter_context(patch.object(fast, "choose", choose))
        stack.enter_context(patch.object(tree, "LEAF_SIZE", piece))
        stack.enter_context(patch.object(blocks, "BLOCK_SIZE", 4 * piece))
        stack.enter_context(patch.object(tally, "PAIRS_KEPT", 0.1))
        yield


def strategies_for(X):
    return STRATEGIES[X.shape[1] > 3 :]


@settings(max_examples=400)
@given(problems(most=90))
def test_every_strategy_gives_the_teaching_answer(problem):
    expected = dt.dbscan_matrix(*problem)
    for strategy in strategies_for(problem[0]):
        with forced(strategy):
            assert same(dt.dbscan_fast(*problem), expected), strategy


@settings(max_examples=150)
@given(problems(most=60), st.sampled_from([[0, 1, 2, 9], [0.1, 0.3, 1.7], [-1, 1, 1, 2]]))
def test_weights_agree_with_scikit_learn_and_the_definitions(problem, choices):
    X, eps, min_samples, metric = problem
    weights = np.random.default_rng(len(X)).choice(choices, len(X))
    weights[0] = 1
    expected = dt.dbscan_fast(*problem, weights)
    for search in SEARCHES:
        with searching_by(search):
            assert dt.verify(X, expected, eps, min_samples, metric, sample_weight=weights).ok
    if choices[0] != 0.1:  # scikit-learn's sums of fractions depend on their order
        theirs = DBSCAN(eps, min_samples=min_samples, metric="precomputed")
        theirs.fit(expected.data.distance_matrix(), sample_weight=weights)
        assert expected.labels.tolist() == theirs.labels_.tolist()
    for strategy in strategies_for(X):
        with forced(strategy):
            assert same(dt.dbscan_fast(*problem, weights), expected), strategy


@pytest.mark.parametrize("weights", [[1], [1, np.nan], [0, 0], ["a", 1], [[1, 1], [1, 1]]])
def test_bad_weights_are_refused(weights):
    with pytest.raises((ValueError, TypeError), match="sample_weight"):
        dt.dbscan_fast([0, 1], 1, 2, sample_weight=weights)


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("width", [1, 2, 3])
@pytest.mark.parametrize("far", [2.0**19, 2.0**29, 2.0**33, 2.0**52, 2.0**70, 1e149])
def test_a_huge_range_over_eps(strategy, width, far):
    rng = np.random.default_rng(0)
    X = rng.integers(0, 9, (150, width)) * 0.5 + rng.choice([-far, 0, far], (150, 1))
    with forced(strategy):
        assert same(dt.dbscan_fast(X, 1, 3), dt.dbscan_matrix(X, 1, 3))


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "chebyshev"])
@pytest.mark.parametrize("seed", range(12))
def test_crowded_cells_that_barely_touch_or_miss(metric, seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(0, 0.02, (600, 2 + seed % 2)).round(2 + seed % 3)
    X[300:] += 0.6
    gap = dt.Problem(X, 1, 1, metric).distance_matrix()[:300, 300:].min()
    for strategy in STRATEGIES:
        with forced(strategy, piece=32):
            assert dt.dbscan_fast(X, gap, 5, metric).n_clusters == 1
            assert dt.dbscan_fast(X, np.nextafter(gap, 0), 5, metric).n_clusters == 2


@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
@pytest.mark.parametrize("width", [2, 3])
def test_slanting_crowds_that_face_each_other(metric, width):
    along = np.random.default_rng(0).random((1500, 1)) * [0.2, -0.2, 0][:width]
    X = along + np.arange(1500)[:, None] % 2 * 0.7
    gap = dt.Problem(X, 1, 1, metric).distance_matrix()[::2, 1::2].min()
    with forced("grid"):
        for eps, count in [(gap, 1), (np.nextafter(gap, 0), 2), (gap * 0.99999, 2)]:
            assert dt.dbscan_fast(X, eps, 5, metric).n_clusters == count


@pytest.mark.parametrize("width, eps", [(2, 0.007), (3, 0.03), (5, 0.11), (14, 0.62)])
def test_any_number_of_threads_gives_scikit_learns_labels(width, eps, monkeypatch):
    X = np.random.default_rng(width).random((30_000 if width < 9 else 7000, width))
    expected = DBSCAN(eps, min_samples=4).fit_predict(X)
    assert expected.max() > 5
    for count in (1, 7):
        monkeypatch.setattr(threads, "THREADS", count)
        assert np.array_equal(dt.dbscan_fast(X, eps, 4).labels, expected)


def test_a_small_first_call_needs_no_compiler():
    code = "import sys, dbscan_tutorial as d; d.dbscan_fast(range(5000), 1, 2); "
    code += "print('numba' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_it_compiles_with_nowhere_to_keep_a_cache():
    # Only the locator for zipped packages is left, and it finds no place for ours.
    environment = {**os.environ, "NUMBA_CACHE_LOCATOR_CLASSES": "ZipCacheLocator"}
    code = "import numpy; from dbscan_tutorial.fast.compiled import find; "
    code += "print(find(numpy.array([0, 0, 1]), 2), find.stats.cache_path)"
    shown = subprocess.check_output([sys.executable, "-c", code], text=True, env=environment)
    assert shown.split() == ["0", "None"]
