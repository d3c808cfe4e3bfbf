import numpy as np
import pytest

import dbscan_tutorial as dt


def test_only_the_least_min_samples_that_makes_the_fault_noise_passes():
    X = np.r_[np.full(12, 999), np.linspace(0, 1, 50)]
    is_noise = [dt.dbscan_queue(X, 1, k).is_noise[:12].all() for k in range(1, 30)]
    assert [k for k in range(-1, 30) if dt.check("14.1", k).ok] == [1 + is_noise.index(True)]
    assert not dt.check("14.1", 12.5).ok


@pytest.mark.parametrize("eps", [np.log10(3), 0.48, "0.477"])
def test_the_logarithm_of_the_ratio_passes(eps):
    assert dt.check("14.2", eps).ok


@pytest.mark.parametrize(
    "eps, fact", [(np.log(3), "12.55 times"), (3, "1,000.00"), (0.5, "3.16"), (-0.477, "above 0")]
)
def test_another_eps_is_told_what_it_allows(eps, fact):
    feedback = dt.check("14.2", eps)
    assert not feedback.ok and fact in feedback.message
