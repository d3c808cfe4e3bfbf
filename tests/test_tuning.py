import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from sklearn.datasets import make_blobs, make_moons

import dbscan_tutorial as dt
from dbscan_tutorial.data import real
from tests.strategies import problems

RNG = np.random.default_rng(0)
MOONS = dt.datasets.moons().X


@given(problems())
def test_a_point_is_core_exactly_when_its_k_distance_is_at_most_eps(problem):
    X, eps, min_samples, metric = problem
    result, reach = dt.dbscan_queue(*problem), dt.k_distances(X, min_samples, metric)
    assert np.array_equal(reach <= eps, result.is_core)
    assert np.array_equal(
        reach, dt.k_distances(result.data.distance_matrix(), min_samples, "precomputed")
    )


def test_a_sweep_reports_each_setting_and_can_be_drawn():
    tried = dt.sweep(MOONS, [0.3, 0.2, 0.01], [5, 9])
    assert tried.n_clusters[0].tolist() == [0, 2, 1] and tried.noise_share[0, 1] == 3 / 200
    assert tried.noise_share[1, 1] == dt.dbscan_queue(MOONS, 0.2, 9).is_noise.mean()
    whole = dt.sweep(MOONS)
    assert whole.noise_share[0, 0] == 1 and whole.largest_share[0, -1] == 1
    for result in (tried, whole, dt.suggest(MOONS)):
        dt.plot(result).figure.canvas.draw()


def test_scores_charge_for_noise():
    result = dt.dbscan_queue([0, 1, 10, 11, -50, 60], 1, 2)
    assert dt.score(result, list("aabbcd")).ari == dt.score(result, [5, 5, 2, 2, -1, -1]).ari == 1
    assert dt.score(result, list("aabbcc")).ari < 1
    assert np.isnan(dt.score(dt.dbscan_queue([0, 9], 1, 2)).silhouette)


@pytest.mark.parametrize("name", ["rings", "blobs", "spirals", "smiley", "bridge", "moons"])
def test_suggest_finds_the_shapes(name):
    data = dt.datasets.ALL[name]()
    choice = dt.suggest(data.X)
    result, real = dt.dbscan_fast(data.X, choice.eps, choice.min_samples), data.truth >= 0
    assert result.n_clusters == data.truth.max() + 1
    assert np.mean(result.is_noise[real]) < 0.05


@pytest.mark.parametrize("X", [dt.datasets.smiley().X, (dt.datasets.blobs().X * 4).round()])
def test_suggest_ignores_units_and_row_order(X):
    choice, other = dt.suggest(X), dt.suggest(RNG.permutation(X) * 1e-3 + 7)
    assert (other.eps * 1e3, other.min_samples) == pytest.approx((choice.eps, choice.min_samples))


@pytest.mark.parametrize("X", [RNG.random((800, 2)), RNG.normal(size=(800, 3))])
def test_suggest_says_when_there_is_no_structure(X):
    choice = dt.suggest(X)
    assert not choice.has_structure and "No clear structure" in str(choice)


def test_suggest_offers_the_other_scale():
    X, _ = make_blobs(600, centers=[[x, y] for x in (0, 70) for y in (0, 12)], random_state=0)
    choice = dt.suggest(X)
    assert "4 clusters" in choice.reasons[0] and [s.n_clusters for s in choice.runners_up] == [2]


def test_suggest_with_other_metrics_heaps_and_large_data():
    X, _ = make_blobs(150, centers=[[10, 0], [0, 10], [-9, -9]], random_state=0)
    distances = dt.Problem(X, 1, 1).distance_matrix()
    large = make_moons(30_000, noise=0.06, random_state=0)[0]
    for points, metric, count in [
        *((X, metric, 3) for metric in dt.metrics.METRICS),
        (distances, "precomputed", 3),
        (np.repeat([0, 5, 9], 100), "euclidean", 3),
        (large, "euclidean", 2),
    ]:
        choice = dt.suggest(points, metric)
        assert dt.dbscan_fast(points, choice.eps, choice.min_samples, metric).n_clusters == count
    for hopeless in ([], [1, 2], [3] * 50):
        with pytest.raises(ValueError, match="at least 6"):
            dt.suggest(hopeless)


PENGUINS = real.penguins().select_dtypes("number").iloc[:, :4].dropna()
GRID = np.indices((9, 9)).reshape(2, -1).T / 10


@pytest.mark.parametrize(
    "X, eps, sign",
    [
        (MOONS, 0.03, "noise"),
        (MOONS, 0.6, "giant"),
        (PENGUINS, 60, "scale"),
        (np.column_stack([MOONS, RNG.permutation(200)]), 3, "id"),
        (dt.standardise(pd.DataFrame({"Sample No": range(200), "x": MOONS[:, 0]})), 0.3, "id"),
        (pd.DataFrame({"customer_id": np.arange(200) * 977, "x": MOONS[:, 0]}), 3, "id"),
        (pd.DataFrame(MOONS, columns=["Longitude", "lat"]), 0.2, "degrees"),
        (GRID, 0.1, "ties"),
    ],
)
def test_diagnosis_names_the_sign_first(X, eps, sign):
    assert next(iter(dt.diagnose(dt.dbscan_fast(X, eps, 5)).findings)) == sign


@pytest.mark.parametrize("name", sorted(set(dt.datasets.ALL) - {"uniform"}))
def test_diagnosis_is_quiet_on_a_healthy_result(name):
    data = dt.datasets.ALL[name]()
    assert dt.diagnose(dt.dbscan_fast(data.X, data.eps, data.min_samples)).ok


def test_a_measurement_named_like_an_id_is_not_taken_for_one():
    table = pd.DataFrame(MOONS, columns=["refractive index", "NO"])
    assert dt.diagnose(dt.dbscan_fast(table, 0.2, 5)).ok
