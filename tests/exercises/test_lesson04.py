"""Lesson 04's checks fail plausible wrong answers, and its replay shows what the text says."""

import numpy as np
import pytest

import dbscan_tutorial as dt
from dbscan_tutorial.exercises.lesson04 import rescued


def growth(spreads):
    def finished_list(start, table, min_samples):
        found = table[start]
        for q in found:
            if spreads(len(table[q]), min_samples):
                found += [r for r in table[q] if r not in found]
        return set(found)

    return finished_list


def endless(start, table, min_samples):
    found = list(table[start])
    for q in found:
        found += table[q]


@pytest.mark.parametrize(
    "exercise, answer, advice",
    [
        ("04.1", "A", "claims A before the scan"),
        ("04.1", "G I J", "claims G before the scan"),
        ("04.1", "I J K L", "K is left as noise"),
        ("04.1", "H I J", "H is core"),
        ("04.1", "J", "There are more"),
        ("04.2", growth(lambda size, least: True), "too far"),
        ("04.2", growth(lambda size, least: size > least), "stops short"),
        ("04.2", growth(lambda size, least: size >= 4), "stops short"),
        ("04.2", lambda start, table, _: table[start] * 2, "twice"),
        ("04.2", endless, "for ever"),
        ("04.3", [0, 2, 1], "exactly six"),
        ("04.3", [0, 5, 1, 2, 3, 4], "four border points"),
        ("04.3", [0, 1, 2, 10, 11, 12], "rescues 2"),
    ],
)
def test_wrong_answers(exercise, answer, advice):
    feedback = dt.check(exercise, answer)
    assert not feedback.ok and advice in feedback.message


def test_other_right_answers():
    assert dt.check("04.1", [9, 8]).ok
    assert dt.check("04.2", growth(lambda size, least: size >= least)).ok
    assert dt.check("04.3", np.array([0, 2, 1, 7, 5, 6])).ok


def test_rescued_points_are_those_that_a_real_run_promotes():
    X = np.random.default_rng(0).uniform(0, 12, (80, 2))
    run = dt.step_through(dt.dbscan_naive, X, 1.2, 4).recordings[0]
    promoted = sorted(step.focus for step in run.steps if "It was noise" in step.sentence)
    assert promoted and promoted == rescued(run.result)


def test_the_predictions():
    run = dt.step_through(dt.dbscan_naive, dt.datasets.letters().X, 3, 4).recordings[0]
    first, second = run.cluster_starts
    assert np.flatnonzero(run.steps[first + 1].labels == 0).tolist() == [0]
    assert run.steps[second].waiting.tolist() == [6, 7, 8, 9]
    assert sum(step.sentence.startswith("Visit") for step in run.steps) == 12
