import re
import subprocess
import sys

import numpy as np
import pytest
from scipy import sparse
from sklearn.datasets import make_blobs, make_moons
from sklearn.metrics import f1_score
from sklearn.neighbors import radius_neighbors_graph

import dbscan_tutorial as dt
from dbscan_tutorial.data import real

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
THREE, _ = make_blobs(150, centers=[[10, 0], [0, 10], [-9, -9]], random_state=0)


def run(X, choice, metric="euclidean"):
    return dt.dbscan_fast(X, choice.eps, choice.min_samples, metric)


@pytest.mark.parametrize("name", ["rings", "blobs", "spirals", "smiley", "bridge", "moons"])
def test_it_sees_the_shapes(name):
    data = dt.datasets.ALL[name]()
    choice = dt.suggest(data.X)
    assert choice.has_structure and run(data.X, choice).n_clusters == data.truth.max() + 1
    assert choice.result.is_noise[data.truth >= 0].mean() < 0.05


def test_it_keeps_thin_uneven_curves_whole():
    rng = np.random.default_rng(4)
    x, wave = rng.uniform(0, 10, 200), np.arange(200) % 2
    X = np.column_stack([x, np.sin(x) + 2 * wave]) + rng.normal(0, 0.02, (200, 2))
    assert dt.score(run(X, dt.suggest(X)), wave).ari > 0.95


def test_it_parts_discs_that_a_neck_joins():
    rng = np.random.default_rng(0)
    grid = np.indices((90, 30)).reshape(2, -1).T + rng.normal(0, 0.2, (2700, 2))
    away = np.linalg.norm(grid[:, None] - [[12, 15], [33, 15], [70, 15]], axis=2)
    inside = (away.min(axis=1) < 9) | (abs(grid - [22, 15]) < [4, 0.6]).all(axis=1)
    assert dt.score(dt.suggest(grid[inside]).result, away.argmin(axis=1)[inside]).ari > 0.95


@pytest.mark.parametrize("seed", range(3))
def test_it_does_not_cut_thick_rings_where_chance_pinches_them(seed):
    rng, ring = np.random.default_rng(seed), np.arange(560) % 2
    turn = rng.uniform(0, 2 * np.pi, 560)
    X = rng.normal(np.column_stack([np.cos(turn) + 4 * ring, np.sin(turn), 0 * turn]), 0.12)
    assert dt.score(dt.suggest(X).result, ring).ari > 0.95


@pytest.mark.parametrize("seed", range(3))
def test_it_sees_groups_of_a_dozen_points(seed):
    centres = [[0, 0], [8, 0], [16, 0], [4, 7], [12, 7]]
    X, truth = make_blobs([12, 14, 35, 13, 30], centers=centres, random_state=seed)
    assert dt.score(dt.suggest(X).result, truth).ari > 0.9


@pytest.mark.parametrize("seed", range(3))
def test_it_sees_a_sparse_moon_beside_a_dense_one(seed):
    X, truth = make_moons((300, 100), noise=0.07, random_state=seed)
    choice = dt.suggest(X)
    assert choice.has_structure and dt.score(choice.result, truth).ari > 0.9


def test_it_seldom_takes_a_chance_gap_in_a_strip_for_a_real_one():
    strips = np.random.default_rng(7).random((30, 200, 2)) * [6, 1]
    assert sum(dt.suggest(X).has_structure for X in strips) <= 1


def test_it_says_what_a_thin_sample_cannot_show():
    X = np.random.default_rng(0).random((20_000, 2))
    assert "under about 25 points are lost in the sample of 8,000" in str(dt.suggest(X))
    assert "the sample" not in str(dt.suggest(X[:500]))


def test_it_leaves_the_background_as_noise():
    data = dt.datasets.blobs(2000, seed=50)
    assert f1_score(data.truth < 0, run(data.X, dt.suggest(data.X)).is_noise) > 0.75


def test_it_finds_many_groups_in_many_columns():
    digits = real.digits()
    assert dt.score(dt.suggest(digits.iloc[:, :64], "cosine").result, digits.digit).ari > 0.55


@pytest.mark.parametrize("X", [dt.datasets.smiley().X, (dt.datasets.blobs().X * 4).round()])
def test_it_ignores_units_and_row_order(X):
    choice, other = dt.suggest(X), dt.suggest(np.random.default_rng(0).permutation(X) * 1e-3 + 7)
    assert (other.eps * 1e3, other.min_samples) == pytest.approx((choice.eps, choice.min_samples))


@pytest.mark.parametrize("shape", [(400, 1), (400, 2), (400, 5)])
@pytest.mark.parametrize(
    "draw",
    [
        lambda rng, shape: rng.random(shape),
        lambda rng, shape: rng.normal(size=shape),
        lambda rng, shape: rng.lognormal(size=shape),
        lambda rng, shape: dt.standardise(rng.poisson([2, 40, 5, 9, 1][: shape[1]], shape)),
        lambda rng, shape: rng.integers(1, 6, shape),
    ],
    ids=["uniform", "Gaussian", "skewed", "counts", "ratings"],
)
def test_it_says_when_there_is_no_structure(draw, shape):
    choice = dt.suggest(draw(np.random.default_rng(50), shape))
    assert not choice.has_structure and str(choice).startswith("No clear structure")


def test_one_crowd_is_kept_whole_and_pointed_to_the_hunt_for_outliers():
    choice = dt.suggest(np.random.default_rng(0).normal(size=(900, 3)))
    assert "one crowd" in str(choice) and "noise=0.01" in str(choice)
    assert choice.result.n_clusters == 1 and choice.result.is_noise.mean() < 0.02


def test_it_offers_the_other_scale():
    X, _ = make_blobs(600, centers=[[x, y] for x in (0, 70) for y in (0, 12)], random_state=0)
    choice = dt.suggest(X)
    assert "4 clusters" in choice.reasons[0] and [s.n_clusters for s in choice.runners_up] == [2]


def test_every_figure_is_true_of_the_whole_data_and_not_only_of_the_sample():
    rng = np.random.default_rng(3)
    X = rng.random((12, 4))[rng.integers(12, size=4000)] + rng.normal(0, 0.03, (4000, 4))
    X[::8] = rng.random((500, 4))
    choice = dt.suggest(X)
    assert choice.tree.n < len(X)
    quoted = re.findall(r"eps = (\S+), min_samples = (\d+) \((\d+) clusters, (\d+)%", str(choice))
    assert len(quoted) == 1 + len(choice.runners_up)
    for eps, k, count, noise in quoted:
        result = dt.dbscan_fast(X, float(eps), int(k))
        assert (result.n_clusters, round(100 * result.is_noise.mean())) == (int(count), int(noise))
    for eps in choice.plateau:
        assert dt.score(dt.dbscan_fast(X, eps, choice.min_samples), choice.result.labels).ari > 0.6


def test_the_picture_tells_the_same_story():
    choice = dt.suggest(dt.datasets.smiley().X)
    points, tree = dt.plot(choice).figure.axes
    assert re.search(r"eps = \S+, min_samples = \d+", points.get_title())[0] in choice.reasons[0]
    assert re.search(r"hold from .*", tree.get_title())[0] in choice.reasons[1]
    assert choice.plateau[0] <= choice.eps <= choice.plateau[1]
    at = choice.sweep.eps.tolist().index(choice.eps)
    assert choice.sweep.n_clusters[0, at] == 4


@pytest.mark.parametrize(
    "X, metric",
    [
        *((THREE, metric) for metric in dt.metrics.METRICS),
        (THREE[:45], lambda p, q: abs(p - q).sum()),
        (dt.Problem(THREE, 1, 1).distance_matrix(), "precomputed"),
        (sparse.csr_array(THREE), "cosine"),
        (np.repeat(THREE, 7, axis=0), "euclidean"),
        (np.repeat([0, 5, 9], 100), "euclidean"),
        (np.repeat([0, 5, 9], 300), "euclidean"),
        (np.vstack([THREE[THREE[:, 0] > -5], np.full((60, 2), -9)]), "euclidean"),
        (THREE[:24], "euclidean"),
    ],
)
def test_every_kind_of_input(X, metric):
    choice = dt.suggest(X, metric)
    assert run(X, choice, metric).n_clusters == 3
    for each in (choice, dt.suggest(X, metric, noise=0.05)):
        dt.plot(each).figure.canvas.draw()


def test_a_graph_of_neighbours():
    graph = radius_neighbors_graph(THREE, 5, mode="distance")
    assert dt.suggest(graph, "precomputed").result.n_clusters == 3
    assert dt.suggest(graph, "precomputed", noise=0.02).result.is_noise.sum() == 3


@pytest.mark.parametrize("spread", [10**4, 10**9])
def test_nanosecond_timestamps(spread):
    rng = np.random.default_rng(0)
    bursts = 1_700_000_000 * 10**9 + 10**11 * (np.arange(300) % 3) + rng.integers(spread, size=300)
    assert run(bursts, dt.suggest(bursts)).n_clusters == 3


def test_large_data_and_data_that_is_nearly_all_one_point():
    assert dt.suggest(make_moons(30_000, noise=0.06, random_state=0)[0]).result.n_clusters == 2
    X = np.zeros((20_000, 5))
    X[7] = 1
    assert not dt.suggest(X).has_structure


@pytest.mark.parametrize("hopeless", [[], [1, 2], [3] * 50])
def test_too_little_to_go_on(hopeless):
    with pytest.raises(ValueError, match="at least 6"):
        dt.suggest(hopeless)


def test_it_needs_neither_numba_nor_threads():
    code = """
import sys, threading
def refuse(self): raise RuntimeError("can't start new thread")
sys.modules["numba"], threading.Thread.start = None, refuse
import dbscan_tutorial as dt
X = dt.datasets.blobs(8200).X
assert dt.suggest(X).has_structure and dt.suggest(X, noise=0.01).result.is_noise.sum() > 75
"""
    subprocess.run([sys.executable, "-c", code], check=True)
