"""A function's check shows a counter-example, and names a cause only when it has no rival."""

import numpy as np
import pytest

import dbscan_tutorial as dt
from dbscan_tutorial.exercises.checking import Wrong
from dbscan_tutorial.exercises.trials import compare, one_number, variants


def line(x, slope=2, shift=0):
    return float(slope * x + shift)


def said(function, xs, slips):
    with pytest.raises(Wrong) as wrong:
        compare(function, [(x,) for x in xs], line, read=one_number, slips=slips)
    return str(wrong.value).split("\n")


SLIPS = variants(line, slope={3: "Steep."}, shift={1: "High."})


def test_a_slip_is_named_only_on_inputs_that_tell_it_from_its_rivals():
    assert said(lambda x: 3 * x, [1], SLIPS) == ["f(1) gives 3, not 2."]
    assert said(lambda x: 3 * x, [1, 2], SLIPS) == ["f(1) gives 3, not 2.", "Steep."]
    assert said(lambda x: 3 * x + 1, [1, 2], SLIPS)[1:] == ["Steep.", "High."]


def test_a_slip_must_fit_the_right_answers_too():
    assert said(lambda x: 3 if x == 1 else 2 * x, [1, 2], SLIPS)[1:] == []


def test_what_all_the_rivals_share_is_named():
    assert said(lambda x: 1, [0], SLIPS)[1:] == ["High."]


def test_an_error_on_a_later_input_comes_with_its_line_and_its_call():
    def fragile(x):
        return [0, 2][x]

    assert said(fragile, [0, 1, 2], SLIPS) == [
        "Your function raised IndexError: list index out of range",
        "    return [0, 2][x]",
        "The call was fragile(2)",
    ]


def test_only_the_failing_calls_printing_is_shown(capsys):
    said(lambda x: print(x) or min(2 * x, 4), range(6), SLIPS)
    assert capsys.readouterr().out == "3\n"


def test_an_array_in_the_wrong_place_is_explained_by_the_line_that_holds_it():
    def with_max(point, centre, radius):
        return max(np.abs(point - centre) - radius, 0)

    def with_and(adjacent, is_core):
        return adjacent[is_core].any(axis=0) and not is_core

    def with_if(point, centre, radius):
        return 0 if point - centre < radius else 1

    assert "max compares single numbers" in dt.check("12.1", with_max).message
    assert "Between masks" in dt.check("05.2", with_and).message
    assert not any("mask" in dt.check("12.1", each).message for each in (with_max, with_if))
