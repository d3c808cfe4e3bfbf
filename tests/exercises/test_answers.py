"""An answer may be written in any natural way, and never meets one of Python's own errors."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import dbscan_tutorial as dt
from dbscan_tutorial.exercises.answers import as_letters, as_number, as_numbers, as_points
from dbscan_tutorial.exercises.checking import Wrong


@pytest.mark.parametrize(
    "answer, number",
    [
        ((30, 000), 30_000),
        ((1, 200, 000), 1_200_000),
        ((166, 5), 166.5),
        ((0, 125), 0.125),
        ("30,000", 30_000),
        ("30 000", 30_000),
        ("about 3e4 points", 30_000),
        ("166,5 km", 166.5),
        ("about 30k", 30_000),
        ("29.8 thousand points", 29_800),
        ("167km", 167),
        ("−4", -4),
        ([7], 7),
        (np.array([[7]]), 7),
        (pd.Series([7], index=["CAI"]), 7),
        (Fraction(1, 2), 0.5),
    ],
)
def test_a_number(answer, number):
    assert as_number(answer) == number


@pytest.mark.parametrize(
    "answer", ["7**5", "√17", "two", [1, 2], (1.5, 2), True, np.nan, 10**400, 2j, []]
)
def test_what_is_not_one_number(answer):
    with pytest.raises(Wrong, match="Give one number"):
        as_number(answer)


@pytest.mark.parametrize(
    "exercise, answer", [("05.3", (30, 000)), ("06.2", (4, 951)), ("12.2", (16, 807))]
)
def test_a_comma_in_a_number_is_understood_and_explained_once(exercise, answer):
    feedback = dt.check(exercise, answer)
    assert feedback.ok and feedback.message.count("comma") == 1
    assert "comma" not in dt.check(exercise, 1).message


def test_a_wrong_answer_is_told_how_it_was_read():
    feedback = dt.check("05.3", "30 dozen")
    assert not feedback and feedback.message.endswith("I read '30 dozen' as 30.")


@pytest.mark.parametrize("answer", ["14 and 15", "[14, 15]", {14, 15}, range(14, 16), [[14], [15]]])
def test_numbers(answer):
    assert sorted(as_numbers(answer, "")) == [14, 15]


@pytest.mark.parametrize("answer", ["(0, 2), (1, 3)", zip([0, 1], [2, 3]), ((0, 2), [1, 3])])
def test_points(answer):
    assert as_points(answer).tolist() == [[0, 2], [1, 3]]


@pytest.mark.parametrize(
    "answer", ["B, c and F", ["b", "C", "F"], ["B C", "F"], "B → C, then F", np.array([1, 2, 5])]
)
def test_letters(answer):
    assert as_letters(answer) == "BCF"


def test_a_range_of_letters_is_spelt_out_and_a_route_is_not():
    assert as_letters("A-C, f to h") == "ABCFGH" and as_letters("D-F-G") == "DFG"


@pytest.mark.parametrize("answer", ["none", [-1], [12], [True, False], 1.5])
def test_what_is_not_letters(answer):
    with pytest.raises(Wrong, match="A to L"):
        as_letters(answer)
