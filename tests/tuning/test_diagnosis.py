import math

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import dbscan_tutorial as dt
from dbscan_tutorial.data import real

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
RNG = np.random.default_rng(0)
MOONS, UNEQUAL = dt.datasets.moons().X, dt.datasets.unequal_density().X
PENGUINS = real.penguins().select_dtypes("number").iloc[:, :4].dropna()
GRID = np.indices((9, 9)).reshape(2, -1).T / 10
CROWD = RNG.normal(size=(1500, 2))
TOWNS = np.repeat([[51.5, 0], [53.5, -2.2], [56, -3.2]], 80, axis=0) + RNG.normal(
    0, 0.004, (240, 2)
)
SHOPS = pd.DataFrame({"Type": RNG.integers(2, size=400), "Area": RNG.integers(3, size=400)})
SHOPS["sales"] = RNG.normal(size=400)


def signs(X, eps, min_samples=5, metric="euclidean"):
    return dt.diagnose(dt.dbscan_fast(X, eps, min_samples, metric)).findings


def beside_moons(name, values):
    return pd.DataFrame({name: values, "x": MOONS[:, 0]})


@pytest.mark.parametrize(
    "X, eps, sign",
    [
        (MOONS, 0.03, "noise"),
        ([[0, 0], [0.1, 0], [0, 0.1]], 1, "noise"),
        (MOONS, 0.6, "giant"),
        (dt.datasets.blobs().X, 1.2, "giant"),
        (CROWD, 0.17, "crumbs"),
        (np.random.default_rng(0).random((1000, 2)), 0.03, "crumbs"),
        (dt.standardise(np.r_[MOONS, [[10**5, 0]]]), 0.2, "wild"),
        (UNEQUAL, 0.2, "density"),
        (UNEQUAL, 1.2, "density"),
        (PENGUINS, 60, "scale"),
        (dt.standardise(RNG.lognormal(0, 1.2, (400, 2))), 0.3, "skew"),
        (dt.standardise(SHOPS), 0.8, "codes"),
        (RNG.integers(1, 6, (500, 2)), 0.5, "repeats"),
        (np.column_stack([MOONS, RNG.permutation(200)]), 3, "id"),
        (dt.standardise(np.column_stack([MOONS, RNG.permutation(200)])), 0.5, "id"),
        (dt.standardise(beside_moons("Sample No", range(200))), 0.3, "id"),
        (dt.standardise(beside_moons("CustomerID", RNG.integers(10**6, size=200))), 0.3, "id"),
        (beside_moons("customer_id", np.arange(200) * 977), 3, "id"),
        (beside_moons("userid", RNG.permutation(10**4)[:200]), 3, "id"),
        (beside_moons("zip", RNG.choice([10001, 60614, 94110], 200)), 3, "id"),
        (beside_moons("n", np.arange(200) / 199), 0.2, "id"),
        (dt.standardise(beside_moons("ID", range(200)))[50:], 0.3, "id"),
        (dt.standardise(beside_moons("C", np.r_[MOONS[5:, 1], [-999] * 5])), 0.3, "gaps"),
        (beside_moons("C", np.r_[MOONS[5:, 1], [99] * 5]), 0.2, "gaps"),
        (np.column_stack([1000 * MOONS, CROWD[:200, 0]]), 200, "scale"),
        (np.column_stack([dt.datasets.blobs().X, 9 * (CROWD[:300, 0] > 0)]), 0.7, "codes"),
        (pd.DataFrame(MOONS, columns=["Longitude", "lat"]), 0.2, "degrees"),
        (GRID, 0.1, "ties"),
    ],
)
def test_it_names_the_sign_first(X, eps, sign):
    assert next(iter(signs(X, eps))) == sign


def test_it_names_the_codes_and_no_other_column():
    text = signs(dt.standardise(SHOPS), 0.8)["codes"]
    assert "'Type' and 'Area'" in text and "sales" not in text


@pytest.mark.parametrize("eps, unit", [(1 / 6371, "radians"), (1000, "metres")])
def test_an_eps_in_another_unit(eps, unit):
    text = signs(TOWNS, eps, metric="great_circle")["units"]
    assert unit in text and "use eps = 1." in text
    assert not signs(TOWNS, 1, metric="great_circle")


@pytest.mark.parametrize("rework", [dt.standardise, np.radians])
def test_places_that_are_not_in_degrees(rework):
    assert "degrees" in signs(rework(TOWNS), 5, metric="great_circle")


def test_a_few_metres_in_one_town():
    street = TOWNS[0] + (TOWNS - TOWNS[0]) / 100
    assert "use eps = 0.02." in signs(street, 20, metric="great_circle")["units"]


def test_it_is_quiet_on_one_wild_value_and_on_many_small_islands():
    assert not signs(np.r_[MOONS, [[10**5, 0]]], 0.2)
    assert not signs(np.repeat(GRID * 100, 3, axis=0) + CROWD[:243] / 9, 1, 2)


@pytest.mark.parametrize("min_samples", [1, 2])
def test_tiny_clusters_are_not_taken_for_copies(min_samples):
    X = np.arange(40_000.0).reshape(-1, 2) @ [[1, 1], [0, 0]]
    X[1::2] = X[::2] + 0.1
    assert not {"repeats", "codes"} & {*signs(X, 0.1 * min_samples, min_samples)}


def test_places_that_are_unknown():
    assert [*signs(np.vstack([TOWNS, np.zeros((9, 2))]), 1, metric="great_circle")] == ["gaps"]


def test_a_time_column_is_not_thrown_away():
    table = pd.DataFrame(TOWNS, columns=["lat", "lon"])
    assert "great_circle" in signs(table, 0.01)["degrees"]
    text = signs(table.assign(hour=RNG.random(240)), 0.5)["degrees"]
    assert "great_circle" not in text and "'hour'" in text


@pytest.mark.parametrize("name", sorted(set(dt.datasets.ALL) - {"uniform", "unequal_density"}))
def test_it_is_quiet_on_a_healthy_result(name):
    data = dt.datasets.ALL[name]()
    assert not signs(data.X, data.eps, data.min_samples)


def test_it_is_quiet_on_one_crowd_and_its_outliers():
    X = np.vstack([CROWD, RNG.uniform(5, 40, (15, 2))])
    assert dt.diagnose(dt.suggest(X, noise=0.01).result).ok


@pytest.mark.parametrize(
    "table",
    [
        pd.DataFrame(MOONS, columns=["refractive index", "NO"]),
        beside_moons("No. of visitors", RNG.permutation(200)),
        beside_moons("seconds", range(200)),
        beside_moons("Number sold", RNG.permutation(10**4)[:200]),
        beside_moons("unpaid", RNG.permutation(10**4)[:200]),
        beside_moons("phone calls", RNG.integers(30, size=200)),
        beside_moons("ID", MOONS[:, 1] + 20),  # a pipe's inner diameter
        beside_moons("angle", np.linspace(0, 6, 200)),
    ],
)
def test_a_measurement_is_not_taken_for_an_id(table):
    assert "id" not in signs(table, 0.2)


@pytest.mark.parametrize(
    "X, metric",
    [
        (sparse.csr_array(MOONS), "euclidean"),
        (dt.Problem(MOONS, 1, 1).distance_matrix(), "precomputed"),
        (MOONS, math.dist),
    ],
)
def test_other_kinds_of_input(X, metric):
    assert [list(signs(X, eps, 5, metric)) for eps in (0.03, 0.2, 0.6)] == [
        ["noise"],
        [],
        ["giant"],
    ]


@pytest.mark.parametrize("X", [np.empty((0, 2)), [[1, 2]], np.ones((50, 2)), np.eye(40)])
def test_degenerate_data_gets_an_answer(X):
    assert set(signs(X, 2)) <= {"noise", "giant"}


def test_it_is_quiet_on_exact_ties_and_on_a_long_track():
    stop = np.arange(3000) // 100
    track = np.column_stack([1500 * np.sin(stop), 1500 * np.cos(stop), 30 * np.arange(3000)])
    track[:, :2] += np.random.default_rng(0).normal(0, 5, (3000, 2))
    assert not signs(track, 90, metric="chebyshev")


def test_it_is_quiet_on_a_hunt_for_near_duplicates():
    X = RNG.normal(size=(200, 30))
    assert not signs(sparse.csr_array(np.vstack([X, X[:10] + 0.01])), 0.1, 2, "cosine")
