import numpy as np
import pytest
from sklearn.datasets import make_circles, make_moons

import dbscan_tutorial as dt
from dbscan_tutorial.data import tracks


@pytest.mark.parametrize("n, seed", [(200, 0), (5100, 0), (33, 7)])
def test_moons_and_rings_are_scikit_learns_own_points(n, seed):
    for ours, (X, truth) in [
        (dt.datasets.moons(n, seed), make_moons(n, noise=0.1, random_state=seed)),
        (
            dt.datasets.rings(n, seed),
            make_circles(n * 50 // 51, factor=0.5, noise=0.05, random_state=seed),
        ),
    ]:
        np.testing.assert_array_equal(ours.X[: len(X)], X)
        np.testing.assert_array_equal(ours.truth[: len(X)], truth)


def test_the_van_keeps_to_its_speed_and_its_diary():
    track = tracks.delivery_van(days=2)
    assert track["time"].is_monotonic_increasing and track["time"].dt.date.nunique() == 2
    globe, rows = dt.Problem(track[["lat", "lon"]], 1, 1, "great_circle"), np.arange(len(track) - 1)
    steps = 1000 * globe.between(rows, rows + 1)
    assert steps.max() < 60
    assert np.median(steps[track["diary"][:-1] == "driving"]) == pytest.approx(16, abs=3)
    visits = track["diary"][track["diary"] != track["diary"].shift()].value_counts()
    assert visits[["depot", "red light", "hospital"]].tolist() == [5, 8, 2]  # overnight is one
