import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.base import clone
from sklearn.cluster import DBSCAN
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

import dbscan_tutorial as dt
from tests.strategies import SEARCHES, problems, searching_by


@parametrize_with_checks([dt.DBSCAN()])
def test_scikit_learns_checks(estimator, check):
    check(estimator)


def test_in_a_cloned_and_pickled_pipeline():
    X = dt.datasets.moons().X
    pipeline = clone(make_pipeline(StandardScaler(), dt.DBSCAN(eps=0.3)))
    theirs = DBSCAN(eps=0.3).fit(StandardScaler().fit_transform(X))
    assert np.array_equal(pipeline.fit_predict(X), theirs.labels_)
    assert np.array_equal(pipeline[-1].components_, theirs.components_)
    assert np.array_equal(pickle.loads(pickle.dumps(pipeline)).predict(X), theirs.labels_)


@given(problems(most=80), st.sampled_from(SEARCHES))
def test_predict_gives_the_lowest_cluster_that_reaches_a_point(problem, search):
    X, eps, min_samples, metric = problem
    seen = len(X) // 2 + 1
    distances = dt.Problem(*problem).distance_matrix()[:, :seen]
    for model, train, new in [
        (dt.DBSCAN(eps, min_samples, metric), X[:seen], X),
        (dt.DBSCAN(eps, min_samples, "precomputed"), distances[:seen], distances),
    ]:
        cores = model.fit(train).core_sample_indices_
        expected = [min(model.labels_[cores[row[cores] <= eps]], default=-1) for row in distances]
        with searching_by(search):
            assert model.predict(new).tolist() == expected
        assert expected[:seen] == model.labels_.tolist()


def test_predict_with_a_function_or_named_columns():
    model = dt.DBSCAN(1, 2, lambda p, q: abs(p - q).max()).fit([[0, 0], [1, 1]])
    assert model.predict([[2, 2], [3, 3]]).tolist() == [0, -1]
    table = pd.DataFrame({"lon": [120, 121], "lat": [80, 80]})
    model = dt.DBSCAN(25, 2, "great_circle").fit(table)
    assert model.predict(table[["lat", "lon"]]).tolist() == [0, 0]


@pytest.mark.parametrize(
    "options",
    [
        {"metric": "cityblock", "algorithm": "ball_tree", "leaf_size": 5, "n_jobs": -1},
        {"metric": "l1"},
        {"metric": "l2", "p": 1},
        {"metric": "minkowski", "p": 2},
        {"metric": "minkowski", "p": 1},
        {"metric": "chebyshev"},
        {"metric": "minkowski", "p": 3},
        {"metric": "sqeuclidean", "eps": 0.005},
        {"metric": "canberra"},
        {"metric": "haversine"},
        {"metric": "seuclidean", "metric_params": {"V": np.array([1.0, 2.0])}},
        {"metric": lambda a, b, w: w * abs(a - b).max(), "metric_params": {"w": 1.2}},
    ],
)
@pytest.mark.parametrize("form", [np.array, pd.DataFrame])
def test_changing_the_import_is_enough(options, form):
    X, options = form(np.random.default_rng(0).random((120, 2))), {"eps": 0.08, **options}
    ours, theirs = (each(min_samples=3, **options).fit(X) for each in (dt.DBSCAN, DBSCAN))
    assert ours.labels_.tolist() == theirs.labels_.tolist() and theirs.labels_.max() > 0
    assert np.array_equal(ours.components_, theirs.components_)
    assert ours.predict(X).tolist() == theirs.labels_.tolist()
