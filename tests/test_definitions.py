from itertools import pairwise

import pytest
from hypothesis import given, settings
from sklearn.metrics import adjusted_rand_score

import dbscan_tutorial as dt
from dbscan_tutorial import definitions as d
from tests.strategies import problems

A, B, C, D, E, F, G, H, I, J, K, L = range(12)  # noqa: E741
LETTERS = dt.Problem(dt.datasets.letters().X, 3, 4)


def test_the_lettered_points_show_each_subtlety():
    assert d.neighbourhood(LETTERS, F) == [C, D, F, G]
    assert [p for p in range(12) if d.is_core(LETTERS, p)] == [B, C, D, F, H]
    assert [p for p in range(12) if d.is_noise(LETTERS, p)] == [K, L]
    assert d.directly_reachable(LETTERS, B, A) and not d.directly_reachable(LETTERS, A, B)
    assert d.reachable(LETTERS, B, G) and not d.reachable(LETTERS, B, H)
    assert d.connected(LETTERS, A, G) and d.connected(LETTERS, G, I)
    assert not d.connected(LETTERS, A, I) and not d.connected(LETTERS, K, K)
    assert d.cluster(LETTERS, H) == [G, H, I, J] and d.cluster(LETTERS, A) == []


@settings(max_examples=60)
@given(problems(most=14))
def test_the_two_lemmas(problem):
    data, result = dt.Problem(*problem), dt.dbscan_matrix(*problem)
    rows = range(len(data))
    for p in (p for p in rows if d.is_core(data, p)):
        members = d.cluster(data, p)
        # 1: what a core point reaches is maximal and connected.
        for q in members:
            assert all(r in members for r in rows if d.directly_reachable(data, q, r))
            assert d.connected(data, q, members[0]) and d.connected(data, members[-1], q)
        # 2: any core point of a cluster reaches exactly that cluster.
        cores = [q for q in members if d.is_core(data, q)]
        assert all(d.cluster(data, q) == members for q in cores)
        assert cores == [
            q for q in rows if result.is_core[q] and result.labels[q] == result.labels[p]
        ]


@settings(max_examples=60)
@given(problems(most=14))
def test_witnesses_and_explanations_hold(problem):
    data, result = dt.Problem(*problem), dt.dbscan_matrix(*problem)
    for q in range(len(data)):
        assert d.is_border(data, q) == result.is_border[q]
        assert result.kinds[q] in dt.explain(result, q).headline
        witnesses = [o for o in range(len(data)) if {0, q} <= set(d.cluster(data, o))]
        assert d.common_core(data, 0, q) in (witnesses or [None])
        told = dt.explain(result, 0, q, names=[f"P{p}" for p in range(len(data))])
        if q:
            assert ("not" not in told.headline) == bool(witnesses) == bool(told.chains)
            assert ("P0 is directly" in told.text) == d.directly_reachable(data, q, 0)
            assert ("P0 is not density-reachable" not in told.text) == d.reachable(data, q, 0)
        for chain in [
            *told.chains,
            *([d.chain(data, 0, q)] if q and d.reachable(data, 0, q) else []),
        ]:
            assert all(d.directly_reachable(data, a, b) for a, b in pairwise(chain))


@pytest.mark.parametrize("name", dt.datasets.ALL)
def test_each_data_set_is_seeded_and_suits_its_parameters(name):
    data, again = dt.datasets.ALL[name](), dt.datasets.ALL[name]()
    assert (data.X == again.X).all()
    labels = dt.dbscan_queue(data.X, data.eps, data.min_samples).labels
    assert adjusted_rand_score(data.truth, labels) > 0.85
