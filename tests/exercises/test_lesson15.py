import numpy as np
import pandas as pd
import pytest

import dbscan_tutorial as dt


@pytest.mark.parametrize(
    "factor, fact", [(1 / 3, "Right"), (0.33, "Right"), (20, "6,000"), (3, "900"), (0.3, "90")]
)
def test_a_factor_is_judged_by_what_five_minutes_become(factor, fact):
    feedback = dt.check("15.1", factor)
    assert feedback.ok == (fact == "Right") and fact in feedback.message


def with_pandas(labels, minutes):
    groups = pd.Series(minutes)[labels >= 0].groupby(labels[labels >= 0])
    return groups.max() - groups.min()


def each(measure, which=lambda labels: range(labels.max() + 1)):
    return lambda labels, minutes: [measure(minutes[labels == c]) for c in which(labels)]


def test_another_style_passes():
    assert dt.check("15.2", with_pandas).ok


@pytest.mark.parametrize(
    "function, cause",
    [
        (each(np.ptp, np.unique), "Noise is no stop"),
        (each(lambda times: times[-1] - times[0]), "any order"),
        (each(len), None),
        (each(lambda times: int(np.ptp(times))), None),
        (each(np.ptp, lambda labels: np.unique(labels)[1:]), None),
        (each(np.ptp, lambda labels: pd.unique(labels[labels >= 0])), None),
    ],
)
def test_wrong_durations_fail_and_are_blamed_only_when_certain(function, cause):
    feedback = dt.check("15.2", function)
    assert not feedback.ok
    for named in "Noise is no stop", "any order":
        assert (named in feedback.message) == (named == cause)
