import numpy as np
from hypothesis import given

import dbscan_tutorial as dt
from tests.strategies import problems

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
    for result in (tried, whole):
        dt.plot(result).figure.canvas.draw()


def test_scores_charge_for_noise():
    result = dt.dbscan_queue([0, 1, 10, 11, -50, 60], 1, 2)
    assert dt.score(result, list("aabbcd")).ari == dt.score(result, [5, 5, 2, 2, -1, -1]).ari == 1
    assert dt.score(result, list("aabbcc")).ari < 1
    assert np.isnan(dt.score(dt.dbscan_queue([0, 9], 1, 2)).silhouette)
