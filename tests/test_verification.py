from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.cluster import DBSCAN

import dbscan_tutorial as dt
from dbscan_tutorial import definitions
from tests.strategies import SEARCHES, problems, searching_by

LETTERS = dt.datasets.letters()


def judge(text):
    labels = [-1 if mark == "." else int(mark) for mark in text]
    return dt.verify(LETTERS.X, labels, 3, 4, names=LETTERS.names)


@pytest.mark.parametrize("text", ["0000000111..", "7777772222.."])
def test_any_numbering_and_either_home_for_a_shared_border_point(text):
    assert judge(text).ok


@pytest.mark.parametrize(
    "text, rule, culprits",
    [
        ("0000000.....", "core", "H"),
        ("0000022111..", "maximality", "FC"),
        ("0000000000..", "connectivity", "HB"),
        (".000000111..", "border", "AB"),
        ("1000000111..", "border", "AB"),
        ("00000001111.", "noise", "K"),
    ],
)
def test_the_broken_rule_and_its_points_are_named(text, rule, culprits):
    verdict = judge(text)
    assert not verdict.ok and verdict.rule == rule
    assert "".join(LETTERS.names[p] for p in verdict.points) == culprits
    assert all(f" {name}" in str(verdict) for name in culprits)


@pytest.mark.parametrize("labels", [[0], [0, 0.5], ["a", "b"], [0, np.nan], None])
def test_what_is_not_a_labelling_is_refused(labels):
    with pytest.raises((ValueError, TypeError), match="(?i)labels"):
        dt.verify([0, 1], labels, 1, 2)


def legal(data, labels):
    """The paper's conditions, spelt out by brute force."""
    cores = [p for p in range(len(data)) if definitions.is_core(data, p)]
    reach = {p: definitions.cluster(data, p) for p in cores}
    return all(
        labels[p] != -1 and (labels[p] == labels[q]) == (q in reach[p])
        for p in cores
        for q in cores
    ) and all(
        labels[q] in ([labels[p] for p in cores if q in reach[p]] or [-1]) for q in range(len(data))
    )


@settings(max_examples=300)
@given(problems(most=25), st.integers(0, 999), st.sampled_from(SEARCHES))
def test_corrupted_labels_are_rejected_unless_still_legal(problem, seed, search):
    X, *rest = problem
    rng = np.random.default_rng(seed)
    result = dt.dbscan_queue(*problem)
    labels, row = result.labels.copy(), rng.integers(len(X))
    changed = row if rng.random() < 0.7 else labels == labels[row]
    labels[changed] = rng.choice([n for n in range(-1, result.n_clusters + 1) if n != labels[row]])
    with searching_by(search):
        assert dt.verify(X, result, *rest).ok
        verdict = dt.verify(X, labels, *rest)
    assert (verdict.ok and "Rounding" not in verdict.message) == legal(result.data, labels)


@pytest.mark.parametrize("eps", [0.3, 0.6, 1.2])
def test_links_between_crowded_clumps_are_found(eps):
    rng = np.random.default_rng(1)
    X = np.repeat(rng.random((60, 2)) * 8, 20, axis=0) + rng.normal(0, 0.005, (1200, 2))
    result = dt.dbscan_queue(X, eps, 5)
    assert dt.verify(X, result, eps, 5).ok
    assert dt.verify(X, np.arange(1200) // 20, eps, 5).rule == "maximality"


def test_a_chain_across_a_large_cluster_is_made_of_direct_steps():
    data = dt.datasets.spirals()
    result = dt.dbscan_queue(data.X, data.eps, data.min_samples)
    chain = dt.explain(result, 0, 299).chains[0]
    assert (chain[0], chain[-1]) == (0, 299) and len(chain) > 30
    assert all(definitions.directly_reachable(result.data, a, b) for a, b in pairwise(chain))


def test_explain_names_a_shared_border_points_rival():
    result = dt.dbscan_queue(LETTERS.X, 3, 4)
    assert "also reached by H (cluster 1)" in str(dt.explain(result, "G", names=LETTERS.names))
    for unknown in (12, -1, "Z"):
        with pytest.raises(ValueError):
            dt.explain(result, unknown, names=LETTERS.names)


@pytest.mark.parametrize("algorithm", ["kd_tree", "ball_tree"])
@pytest.mark.parametrize("width, eps", [(2, 0.5), (2, 1.0), (3, 0.7), (4, 0.9)])
def test_scikit_learns_labels_pass_on_one_decimal_data(algorithm, width, eps):
    for seed in range(15):
        X = np.random.default_rng(seed).normal(size=(100, width)).round(1)
        assert dt.verify(X, DBSCAN(eps, algorithm=algorithm).fit(X), eps, 5).ok


def test_it_says_when_rounding_decided_and_an_exact_tie_still_binds():
    X = [[0.1, 0], [0.4, 0.4]]  # 0.5 apart, but the square is 0.25000000000000006
    assert "Rounding" not in str(by_roots := dt.verify(X, [0, 0], 0.5, 2)) and by_roots.ok
    assert "Rounding" in str(by_squares := dt.verify(X, [-1, -1], 0.5, 2)) and by_squares.ok
    for X, eps in [([[0, 0], [3, 4]], 5), ([0, 0.5], 0.5), ([[0, 0.1], [0, 0.2]], 0.1)]:
        assert not dt.verify(X, [-1, -1], eps, 2).ok
    assert not dt.verify([[0.1, 0], [0.4, 0.4], [9, 9]], [-1, -1, 0], 0.5, 2).ok


@given(problems(most=60), st.sampled_from(SEARCHES))
def test_k_distances_are_exact_by_every_search(problem, search):
    X, _, k, metric = problem
    table = np.sort(dt.Problem(*problem).distance_matrix(), axis=1)
    with searching_by(search):
        found = dt.k_distances(X, k, metric)
    assert np.array_equal(found, table[:, k - 1] if k <= len(X) else np.full(len(X), np.inf))
