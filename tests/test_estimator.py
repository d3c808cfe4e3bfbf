import pickle

import numpy as np
import pandas as pd
from hypothesis import given
from sklearn.base import clone
from sklearn.cluster import DBSCAN
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

import dbscan_tutorial as dt
from tests.strategies import problems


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


@given(problems(most=80))
def test_predict_gives_the_lowest_cluster_that_reaches_a_point(problem):
    X, eps, min_samples, metric = problem
    seen = len(X) // 2 + 1
    distances = dt.Problem(*problem).distance_matrix()[:, :seen]
    for model, train, new in [
        (dt.DBSCAN(eps, min_samples, metric), X[:seen], X),
        (dt.DBSCAN(eps, min_samples, "precomputed"), distances[:seen], distances),
    ]:
        cores = model.fit(train).core_sample_indices_
        expected = [min(model.labels_[cores[row[cores] <= eps]], default=-1) for row in distances]
        assert model.predict(new).tolist() == expected
        assert expected[:seen] == model.labels_.tolist()


def test_predict_with_a_function_or_named_columns():
    model = dt.DBSCAN(1, 2, lambda p, q: abs(p - q).max()).fit([[0, 0], [1, 1]])
    assert model.predict([[2, 2], [3, 3]]).tolist() == [0, -1]
    table = pd.DataFrame({"lon": [120, 121], "lat": [80, 80]})
    model = dt.DBSCAN(25, 2, "great_circle").fit(table)
    assert model.predict(table[["lat", "lon"]]).tolist() == [0, 0]
