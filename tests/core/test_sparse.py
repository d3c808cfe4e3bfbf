import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from sklearn.cluster import DBSCAN
from sklearn.neighbors import kneighbors_graph, radius_neighbors_graph

import dbscan_tutorial as dt
from dbscan_tutorial.fast import strips, tally
from tests.strategies import SEARCHES, problems, same, searching_by


@st.composite
def documents(draw):
    """Draw dense rows that are mostly zeros, with copies and common words, and an eps on a rim."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    n, width = draw(st.integers(2, 50)), draw(st.sampled_from([1, 2, 6, 30]))
    X = rng.poisson(2 / np.arange(1, width + 1), (n, width)) * rng.choice([1, 1, -1], width)
    X = X[rng.integers(n, size=n)] * draw(st.sampled_from([1, 0.1, np.arange(1, width + 1) / 7]))
    metric = draw(st.sampled_from(["cosine", "euclidean"]))
    if metric == "cosine":
        X[~X.any(axis=1), -1] = 1
    eps = np.sort(dt.Problem(X, 1, 1, metric).distances_from(0))[rng.integers(n) // 2]
    eps = draw(st.sampled_from([eps, np.nextafter(eps, 0), eps * 1.1]))
    return X, eps if eps > 1e-12 else 0.2, draw(st.integers(1, 6)), metric


@settings(max_examples=150)
@given(
    documents() | problems(["cosine", "euclidean"]),
    st.sampled_from([sparse.csr_matrix, sparse.csc_array, sparse.coo_array]),
    st.sampled_from(SEARCHES),
    st.sampled_from([0.1, 24]),
)
def test_every_call_gives_the_dense_forms_answer(problem, form, search, room):
    X, eps, min_samples, metric = problem
    S, dense = form(X), dt.dbscan_matrix(*problem)
    with pytest.MonkeyPatch.context() as patch, searching_by(search):
        patch.setattr(strips, "MOST_PAIRS", 7 * len(X))
        patch.setattr(tally, "PAIRS_KEPT", room)
        assert same(result := dt.dbscan_fast(S, *problem[1:]), dense)
        assert dt.verify(S, dense, *problem[1:]).ok
        wrong = np.where(np.arange(len(X)) == 0, -1 if dense.labels[0] >= 0 else 99, dense.labels)
        assert dt.verify(S, wrong, *problem[1:]).rule == dt.verify(X, wrong, *problem[1:]).rule
        assert (
            dt.k_distances(S, min_samples, metric) == dt.k_distances(X, min_samples, metric)
        ).all()
        model = dt.DBSCAN(eps, min_samples, metric).fit(S)
        assert (model.predict(S) == dense.labels).all() and (model.predict(X) == dense.labels).all()
    assert dense.kinds[0] in dt.explain(result, 0).headline
    assert bool(dt.explain(result, 0, len(X) - 1).chains) == bool(
        dt.explain(dense, 0, len(X) - 1).chains
    )


def test_weights_count():
    X = sparse.csr_array([[1.0, 0], [1, 0], [0, 1], [1, 1]])
    assert dt.dbscan_fast(X, 0.1, 3, "cosine", [1, 2, 3, 2]).labels.tolist() == [0, 0, 1, -1]


@pytest.mark.parametrize("seed", range(5))
def test_a_graph_has_scikit_learns_meaning(seed):
    X = np.random.default_rng(seed).integers(0, 14, (150, 2))  # with duplicates: stored zeros
    graph = radius_neighbors_graph(X, 2.1, mode="distance")
    for eps in (0.5, 1, 9):
        expected = DBSCAN(eps=eps, min_samples=3, metric="precomputed").fit_predict(graph)
        model = dt.DBSCAN(eps, 3, "precomputed").fit(graph)
        assert model.labels_.tolist() == expected.tolist() and expected.max() >= 0
        assert dt.verify(graph, model, eps, 3, "precomputed").ok
        new = radius_neighbors_graph(X, 2.1, mode="distance", include_self=True)
        assert model.predict(new).tolist() == expected.tolist()


@pytest.mark.parametrize(
    "X, metric, message",
    [
        (kneighbors_graph([[0], [1], [3]], 1, mode="distance"), "precomputed", "mutual"),
        (sparse.eye(3), "precomputed", "similarities"),
        (sparse.csr_array((2, 3)), "precomputed", "square"),
        (sparse.csr_array([[1], [np.nan]]), "cosine", "NaN.*row 1"),
    ],
)
def test_refusals(X, metric, message):
    with pytest.raises(ValueError, match=message):
        dt.dbscan_fast(X, 5, 2, metric)


@pytest.mark.parametrize("form", [sparse.csr_matrix, sparse.coo_array])
def test_empty_documents_are_counted_and_the_line_that_drops_them_works(form):
    names = {"np": np, "X": form(np.array([[1, 0], [0, 0], [2, 0], [0, 0]]))}
    with pytest.raises(ValueError, match=r"2 empty rows \(1 and 3\)") as refusal:
        dt.dbscan_fast(names["X"], 0.1, 2, "cosine")
    exec(str(refusal.value).splitlines()[-1].strip(), names)
    assert dt.dbscan_fast(names["X"], 0.1, 2, "cosine").labels.tolist() == [0, 0]


@pytest.mark.parametrize(
    "version", [dt.dbscan_naive, dt.dbscan_matrix, dt.dbscan_queue, dt.compare]
)
def test_the_teaching_versions_say_what_to_use(version):
    with pytest.raises(TypeError, match="dbscan_fast"):
        version(sparse.eye(3), 1, 2)


@pytest.mark.parametrize("n, width", [(1, 5), (2, 5), (9, 1), (9, 2), (9, 3)])
@pytest.mark.parametrize("fill", [np.ones, np.random.default_rng(0).random])
def test_any_shape_can_be_drawn(n, width, fill):
    ax = dt.plot(dt.dbscan_fast(sparse.csr_array(fill((n, width))), 0.5, 2))
    assert sum(len(line.get_xdata()) for line in ax.lines) == n


def test_nothing_is_made_dense():
    rng = np.random.default_rng(0)
    words = rng.integers(2**20, size=(300, 5))[rng.integers(300, size=1500)]
    X = sparse.csr_array((np.ones(7500), words.ravel(), np.arange(0, 7501, 5)), (1500, 2**20))
    tracemalloc.start()
    try:
        model = dt.DBSCAN(0.1, 3, "cosine").fit(X)
        assert dt.verify(X, model.predict(X), 0.1, 3, "cosine").ok
        dt.plot(dt.explain(model, 0)), dt.k_distances(X, 3, "cosine")
        assert tracemalloc.get_traced_memory()[1] < 300e6  # the dense form takes 12 GB
    finally:
        tracemalloc.stop()
