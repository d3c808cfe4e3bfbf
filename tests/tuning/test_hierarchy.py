import numpy as np
import pytest

import dbscan_tutorial as dt
from dbscan_tutorial.core.problem import Points
from dbscan_tutorial.tuning.hierarchy import Neighbours

BLOBS = dt.datasets.blobs().X


def tree_of(X, k, metric="euclidean"):
    return Neighbours(Points(X, metric), np.arange(len(X))).tree(k)


@pytest.mark.parametrize("k", [2, 5, 20])
@pytest.mark.parametrize(
    "X, metric",
    [
        (BLOBS, "euclidean"),
        (BLOBS + 9, "cosine"),
        ((2 * BLOBS).round(), "manhattan"),
        ((2 * dt.datasets.blobs(700).X).round(), "euclidean"),  # enough to have copies merged
    ],
)
def test_the_tree_holds_what_a_run_finds_at_every_level(X, metric, k):
    tree = tree_of(X, k, metric)
    for eps, sizes in list(zip(tree.eps, tree.sizes.T))[::3]:
        result = dt.dbscan_fast(X, eps, k, metric)
        assert sizes.sum() == (~result.is_noise).sum()
        assert sorted(result.labels[tree.peak[sizes > 0]]) == list(range(result.n_clusters))


def test_a_large_tree_finds_the_narrowest_place_of_a_gap():
    X = np.random.default_rng(0).normal(size=(3000, 2)).clip(-2, 2)
    X[::2] += 7
    tree = tree_of(X, 5)
    before, after = tree.eps[np.sort(tree.merged)[-2] + np.array([-1, 0])]
    assert [dt.dbscan_fast(X, eps, 5).n_clusters for eps in (before, after)] == [2, 1]


def test_the_picture_draws_each_merge_at_its_very_eps():
    choice = dt.suggest(BLOBS)
    upright = [line for line in dt.plot(choice).figure.axes[1].lines if line.get_linestyle() == "-"]
    merges = sorted(line.get_xdata()[0] for line in upright)[-2:]
    runs = (
        dt.dbscan_fast(BLOBS, eps * nudge, choice.min_samples)
        for eps in merges
        for nudge in (1 - 1e-9, 1 + 1e-9)
    )
    assert [run.n_clusters for run in runs] == [3, 2, 2, 1]
