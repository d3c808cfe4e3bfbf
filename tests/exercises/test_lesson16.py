import numpy as np
import pandas as pd
import pytest

import dbscan_tutorial as dt


def test_only_the_distance_passes():
    assert [d for d in (0, 0.2, 0.25, 0.4, 0.75, 0.8125, 1, 3) if dt.check("16.1", d).ok] == [0.25]


def kept(labels, keep="first"):
    return ~pd.Series(labels).duplicated(keep).to_numpy() | (labels == -1)


def test_the_rows_may_come_in_any_order():
    assert dt.check("16.2", lambda labels: set(np.flatnonzero(kept(labels)))).ok


@pytest.mark.parametrize(
    "function, cause",
    [
        (lambda labels: pd.Series(labels).drop_duplicates().index, "only one noise row"),
        (lambda labels: np.flatnonzero(kept(labels) & (labels >= 0)), "no noise row"),
        (kept, "turns a mask"),
        (lambda labels: np.flatnonzero(kept(labels, "last")), None),
        (lambda labels: [*np.flatnonzero(kept(labels)), 0], None),
    ],
)
def test_wrong_rows_fail_and_are_blamed_only_when_certain(function, cause):
    feedback = dt.check("16.2", function)
    assert not feedback.ok
    for named in "only one noise row", "no noise row", "turns a mask":
        assert (named in feedback.message) == (named == cause)
