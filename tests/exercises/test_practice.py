"""Practice problems: fresh, fair, the same everywhere, and marked without being given away."""

import hashlib
import re
from collections import Counter

import numpy as np
import pytest

import dbscan_tutorial as dt
from dbscan_tutorial.exercises.practice import practice
from dbscan_tutorial.exercises.practice_problems import RELATIONS, relation
from dbscan_tutorial.exercises.practice_widget import AnswerSheet
from tests.widgets import using


@pytest.fixture(scope="module")
def problems():
    return [practice(seed) for seed in range(500)]


def true_relation(problem):
    return relation(problem.data, *map(problem.names.index, problem.pair))


def is_legal(problem, labels):
    return dt.verify(problem.X, labels, problem.eps, problem.min_samples, problem.metric).ok


def fingerprint(problem):
    X = problem.X.astype(int).tolist()
    return repr((X, int(problem.eps), problem.min_samples, problem.metric, problem.pair))


def test_a_seed_gives_the_same_problem_for_ever(problems):
    """Teachers have set these. If this fails, mend the generator and not the test."""
    assert problems[1].X.ravel().tolist() == [2, 3, 4, 7, 9, 11, 12, 16, 19, 20, 21]
    assert (problems[1].eps, problems[1].min_samples, problems[1].pair) == (2, 3, ("I", "J"))
    digest = hashlib.sha256("".join(map(fingerprint, problems)).encode()).hexdigest()
    assert digest[:16] == "98d004b8ef2ec46e"


def test_problems_differ_and_guessing_the_relation_does_not_pay(problems):
    assert len({problem.X.tobytes() for problem in problems}) == 500
    assert len(Counter((p.metric, p.X.shape[1] == 1) for p in problems)) == 4
    assert max(Counter(map(true_relation, problems)).values()) < 175


def test_each_problem_is_small_has_a_trap_and_a_solution_that_passes(problems):
    for problem in problems:
        result, working = problem.solution.result, " ".join(str(problem.solution).split())
        assert 8 <= len(problem.X) <= 14 and not (problem.X % 1).any()
        assert result.is_border.any() and result.n_clusters <= 3
        assert re.search(r"\(< eps\), the answer changes|shared border|noise although", working)
        assert f'The answer is "{true_relation(problem)}".' in working
        assert is_legal(problem, result.labels)
        marks = problem.check(result.labels, core=result.is_core, relation=true_relation(problem))
        assert marks and "in every part" in marks.message


def test_a_changed_answer_passes_only_if_it_is_legal(problems):
    rng, verdicts = np.random.default_rng(0), Counter()
    for problem in problems:
        result = problem.solution.result
        labels, core, p = result.labels.copy(), result.is_core.copy(), rng.integers(len(problem.X))
        labels[p] = rng.choice([k for k in range(-1, result.n_clusters + 1) if k != labels[p]])
        marks = problem.check(labels)
        assert marks.ok == bool(marks) == is_legal(problem, labels)
        assert marks.ok or "is broken at" in marks.message
        verdicts[marks.ok] += 1
        core[p] ^= True
        assert f"core point is broken at {problem.names[p]}" in problem.check(core=core).message
        wrong = rng.choice([name for name in RELATIONS if name != true_relation(problem)])
        assert not problem.check(result.labels, relation=str(wrong))
    assert verdicts[True] and verdicts[False] > 450


# Problem 5, on a line: A and B are noise, E and G to J are core, and both clusters reach F.
@pytest.mark.parametrize(
    "clusters",
    [
        ["CDEF", "GHIJ"],
        ["jihgf", "edc"],
        ["CDEF", "FGHIJ"],
        "CDEF GHIJ",
        "C-F, G-J",
        "CDEF and GHIJ",
        "C D E F, G H I J",
        "C, D, E and F; G, H, I and J",
        "{C, D, E, F}, {G, H, I, J}",
        "Cluster 1: C, D, E, F. Cluster 2: G, H, I, J.",
        "C1 = {C, D, E, F}, C2 = {G, H, I, J}",
        [{"C", "D", "E"}, ("F", "G", "H", "I", "J")],
        [[2, 3, 4, 5], np.arange(6, 10)],
        [-1, -1, 7, 7, 7, 2, 2, 2, 2, 2],
        [None, "noise", 1, 1, 1, 1, 2, 2, 2, 2],
        {1: "CDEF", 2: "GHIJ", "noise": "AB"},
        dict(zip("ABCDEFGHIJ", [-1, -1, 0, 0, 0, 0, 1, 1, 1, 1])),
        dict(zip("ABCDEFGHIJ", ["noise"] * 2 + ["left"] * 4 + ["right"] * 4)),
    ],
    ids=str,
)
def test_clusters_may_be_written_in_any_natural_way(problems, clusters):
    assert problems[5].check(clusters, noise="A and B").ok


@pytest.mark.parametrize("core", ["eghij", "E, G, H, I and J", set("EGHIJ"), [4, 6, 7, 8, 9]])
def test_points_may_be_written_in_any_natural_way(problems, core):
    assert problems[5].check(core=core, border="CDF").ok


def test_each_part_gets_a_line_of_its_own(problems):
    a, b, c = problems[5].check(["CDEF", "GHIJ"], core="E").message.splitlines()
    assert a.startswith("(a) ✗ Not yet.") and (b, c) == ("(b) ✓ Right.", "(c) Still to answer.")
    a, b, c = problems[5].check(noise="AB", relation="far").message.splitlines()
    assert a == "(a) Still to answer." and "Now for the clusters" in b and c.startswith("(c) ✗")


@pytest.mark.parametrize(
    "answer, is_right",
    [
        ("Density-reachable", True),
        ("reachable, but not directly", True),
        (["reachable", "connected"], True),
        ("directly density-reachable", False),
        ("indirectly reachable", True),
        ("unreachable", False),
        ("not reachable", False),
        ("connected, but not reachable", False),
        (True, False),
    ],
)
def test_the_relation_may_be_written_in_any_natural_way(problems, answer, is_right):
    assert problems[2].check(relation=answer).ok == is_right


@pytest.mark.parametrize(
    "answer, told",
    [
        ({"clusters": ["CDEFGHIJ"]}, "a cluster is broken at E and G"),
        ({"clusters": ["CDEF", "GH", "IJ"]}, "Maximality is broken at"),
        ({"clusters": ["CDEFG", "GHIJ"]}, "Maximality is broken at"),
        ({"clusters": ["CDE", "GHIJ"]}, "border point is broken at F"),
        ({"clusters": ["CDEF", "DGHIJ"]}, "border point is broken at D"),
        ({"clusters": ["BCDEF", "GHIJ"]}, "noise is broken at B"),
        ({"clusters": ["CDEF", "GHIJ"], "noise": "A"}, "B neither in a cluster nor as noise"),
        ({"clusters": ["CDEF", "GHIJ"], "noise": "ABC"}, "C in a cluster and as noise"),
        ({"clusters": [0, 0, 1]}, "one label for each of the 10 points"),
        ({"noise": "A"}, "noise is broken at B"),
        ({"core": "HIJ"}, "core point is broken at E"),
        ({"core": "EZ"}, "There is no point Z"),
        ({"core": [17]}, "Name points by their letters"),
        ({"clusters": object()}, "Write the clusters like this"),
        ({"core": ...}, "no answer to check yet"),
    ],
)
def test_a_wrong_answer_is_told_the_definition_and_the_place(problems, answer, told):
    marks = problems[5].check(**answer)
    assert not marks and told in marks.message


def test_the_usual_slips_are_named(problems):
    assert "leave out the rim" in problems[2].check(core="EK").message
    assert "counts itself" in problems[2].check(core="D").message
    straight = dt.dbscan_queue(problems[3].X, problems[3].eps, problems[3].min_samples)
    assert "straight lines" in problems[3].check(core=straight.is_core).message


def test_marks_name_at_most_two_points(problems):
    for problem in problems[:40]:
        for answer in [{"core": ""}, {"clusters": [problem.names]}, {"noise": "none"}]:
            named = set(re.findall(r"\b[A-N]\b(?! point)", problem.check(**answer).message))
            assert 1 <= len(named) <= 2


def test_with_no_seed_one_is_drawn_and_shown():
    problem = practice()
    seed = int(re.match(r"Practice problem (\d+)", str(problem))[1])
    assert fingerprint(practice(np.int64(seed))) == fingerprint(problem)
    for seed in (-1, 1.5, "7"):
        with pytest.raises(ValueError, match="whole number from 0 up"):
            practice(seed)


@pytest.mark.parametrize("seed", [4, 5, 6, 7])
def test_the_widget_is_answered_by_clicks_and_hides_the_solution_until_asked(problems, seed):
    problem = problems[seed]
    sheet, result = AnswerSheet(problem), problem.solution.result

    def click(pen, *rows):
        sheet.pen.value = pen
        for p in rows:
            using.click(sheet, sheet.scene.xy[p])

    click("core", *np.flatnonzero(result.is_core))
    click("cluster 2", 0, 1, 1)  # a wrong turn: a second click takes it back, another pen moves it
    sheet.check.click()
    assert "Not yet" in sheet.marks.value
    for p, label in enumerate(result.labels):
        click("noise" if label < 0 else f"cluster {label}", p)
    sheet.relation.value = true_relation(problem)
    sheet.check.click()
    assert "in every part" in sheet.marks.value
    assert not sheet.solution.value and "Cluster 0" not in str(sheet._repr_mimebundle_())
    sheet.reveal.click()
    assert problem.solution.answer in sheet.solution.value
    sheet.boxes["core"].value = "A?Z"
    assert not sheet.marks.value
    sheet.check.click()
    assert "There is no point Z" in sheet.marks.value
    click("core", 1)
    assert sheet.boxes["core"].value == "A?Z" and "Mend the box" in sheet.marks.value


def test_the_points_stay_on_their_squares_when_the_browser_reports_its_width(problems):
    sheet = AnswerSheet(problems[10])
    before = sheet.canvas.image.value
    sheet.canvas.pointer.size = [600, 1]
    assert sheet.canvas.image.value == before
