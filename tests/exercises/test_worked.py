"""Worked solutions: right on a textbook problem, true to a real run, and readable."""

import re

import numpy as np
import pandas as pd
import pytest

import dbscan_tutorial as dt
from dbscan_tutorial.exercises.worked import worked_solution
from dbscan_tutorial.exercises.worksheet import Table

EIGHT = [(2, 10), (2, 5), (8, 4), (5, 8), (7, 5), (6, 4), (1, 2), (4, 9)]
NAMES = [f"A{k}" for k in range(1, 9)]


def words(solution):
    return " ".join(str(solution).split())


def tables(solution, heading):
    return [p for p in solution.parts if isinstance(p, Table) and p.rows[0][0] == heading]


def on_letters():
    return worked_solution(dt.datasets.letters().X, 3, 4)


@pytest.mark.parametrize(
    "eps, clusters, noise",
    [
        (2, ["A3, A5, A6", "A4, A8"], "A1, A2 and A7"),
        (10**0.5, ["A1, A4, A8", "A2, A7", "A3, A5, A6"], "none"),
    ],
)
def test_the_textbook_problem_from_points_and_from_their_distances(eps, clusters, noise):
    distances = dt.Problem(EIGHT, eps, 2).distance_matrix()
    for X, metric in [(EIGHT, "euclidean"), (distances, "precomputed")]:
        solution = worked_solution(X, eps, 2, metric, names=NAMES)
        assert re.findall("{(.*?)}", solution.answer) == clusters
        assert f"Noise: {noise}." in words(solution)


def test_a_root_is_written_as_one_and_its_tie_is_found():
    said = words(worked_solution(EIGHT, np.sqrt(10), 2, names=NAMES))
    assert "eps = √10" in said and "exactly eps for (A2, A7)." in said


def test_a_near_miss_is_never_rounded_to_look_like_a_tie():
    solution = worked_solution(EIGHT, 3.16, 2, names=NAMES)
    assert tables(solution, "")[1].rows[2][7] == "3.162" and "Ties" not in str(solution)


def test_a_tie_in_decimals_counts_as_on_paper_and_the_computers_answer_is_given_too():
    solution = worked_solution([0.1, 0.4, 0.7, 2], 0.3, 3)
    assert solution.answer.startswith("Cluster 0: {A, B, C}.")
    assert dt.dbscan_queue([0.1, 0.4, 0.7, 2], 0.3, 3).n_clusters == 0
    assert "In a program, the answer changes. No clusters." in words(solution)


def test_the_traps_of_the_lettered_points_are_pointed_out():
    said = words(on_letters())
    assert "exactly eps for (F, G)." in said
    assert "G is a shared border point: clusters 0 and 1" in said
    assert "K is noise although it is within eps of J" in said
    assert "(< eps), the answer changes. Cluster 0: {A, B, C, D, E, F}. Cluster 1: {G," in said
    assert "min_samples, the answer changes. Cluster 0: {B, C, D, E, F}. Core: D." in said


def test_conventions_that_change_nothing_say_so():
    said = words(worked_solution([0, 1, 2, 9], 2.5, 2))
    assert "min_samples, the answer is the same." in said and "rim" not in said


@pytest.mark.parametrize("seed", range(25))
def test_the_growth_is_a_first_in_first_out_queue_that_ends_in_the_real_clusters(seed):
    X = np.random.default_rng(seed).integers(0, 12, (26, 2))
    solution, result = worked_solution(X, 2, 3 + seed % 2), dt.dbscan_queue(X, 2, 3 + seed % 2)
    growths, row = tables(solution, "Take"), solution.names.index
    assert len(growths) == result.n_clusters
    for label, growth in enumerate(growths):
        queue, members = [growth.rows[1][0]], []
        for taken, _, adds, after in growth.rows[1:]:
            assert taken == queue.pop(0)
            near = dt.definitions.neighbourhood(result.data, row(taken))
            members.append(row(taken))
            free = {q for q in near if result.labels[q] == label} - {*members, *map(row, queue)}
            added = re.findall("[A-Z]", adds)
            assert set(map(row, added)) == (free if result.is_core[row(taken)] else set())
            queue += added
            assert re.findall("[A-Z]", after) == queue
        assert sorted(members) == np.flatnonzero(result.labels == label).tolist()


def test_names_stay_text_in_html():
    names = ["<script>alert(1)</script>", 'a"b', "$x$ & $y$"]
    page = worked_solution([0, 1, 2], 1, 3, names=names)._repr_html_()
    assert "<script>" not in page and 'a"b' not in page and "$x$ &amp; $y$" in page
    assert "mathjax_ignore" in page and "data:image/png" in page


def test_a_tables_own_index_names_its_points():
    table = pd.DataFrame({"km": [0, 1, 2, 9]}, index=["Ely", "Rye", "Wem", "Diss"])
    assert "{Ely, Rye, Wem}" in worked_solution(table, 1, 3).answer


@pytest.mark.parametrize(
    "X, eps, min_samples, metric",
    [
        ([[1, 1]], 1, 1, "euclidean"),
        ([[0]], 1, 2, "precomputed"),
        ([[1, 1]] * 3, 1, 5, "chebyshev"),
        (np.eye(9), 0.5, 1, "cosine"),
        ([[51.5, 0], [51.6, 0.1], [48.9, 2.4]], 50, 2, "great_circle"),
        ([0, 1, 5], 1, 2, lambda a, b: abs(a - b)),
    ],
)
def test_odd_problems_are_written_out_too(X, eps, min_samples, metric):
    solution = worked_solution(X, eps, min_samples, metric)
    assert dt.verify(X, solution.result, eps, min_samples, metric).ok
    assert solution.answer in words(solution) and "<img" in solution._repr_html_()


def test_forty_points_fit_a_page_and_more_are_refused():
    X = np.random.default_rng(0).random((41, 2))
    assert max(map(len, str(worked_solution(X[:40], 0.15, 4)).splitlines())) <= 100
    with pytest.raises(ValueError, match="at most 40 points; this is 41"):
        worked_solution(X, 0.15, 4)
    with pytest.raises(ValueError, match="no points"):
        worked_solution([], 1, 2)
