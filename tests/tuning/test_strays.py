import numpy as np
import pytest

import dbscan_tutorial as dt


def run(X, metric="euclidean", **options):
    choice = dt.suggest(X, metric, **options)
    return choice, dt.dbscan_fast(X, choice.eps, choice.min_samples, metric)


@pytest.mark.parametrize("n, noise", [(300, 0), (300, 0.01), (300, 0.4), (9000, 0.002)])
@pytest.mark.parametrize("metric", ["euclidean", "great_circle"])
def test_the_share_asked_for_is_left_out_of_the_whole_data(n, noise, metric):
    choice, result = run(np.random.default_rng(0).normal(size=(n, 2)), metric, noise=noise)
    # A point that turns core brings its neighbours in with it, so not every count can be had.
    assert abs(result.is_noise.sum() - noise * n) <= (choice.min_samples / 2) * (noise > 0.1)


def test_planted_faults_are_the_ones_left_out():
    X = np.random.default_rng(1).normal(size=(1000, 3))
    X[:10] = 7 * X[:10] / np.linalg.norm(X[:10], axis=1, keepdims=True)
    assert np.flatnonzero(run(X, noise=0.01)[1].is_noise).tolist() == list(range(10))


@pytest.mark.parametrize("noise", [1, 5, -0.1, "1%", np.nan])
def test_noise_is_a_share(noise):
    with pytest.raises(ValueError, match="0.01 for 1%"):
        dt.suggest(dt.datasets.moons().X, noise=noise)
