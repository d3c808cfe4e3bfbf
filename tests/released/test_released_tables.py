"""Tables that 0.1.0 saved must open whole, with the numbers it clustered. Never edit `tables/`."""

from pathlib import Path

import numpy as np
import pytest

import dbscan_tutorial as dt

GAP = np.nan
COLUMNS = {
    "plain": {"zip": [501, 10001, 2134], "x": [1.5, GAP, 2.5], "y": [2, 3, GAP]},
    "semicolons": {"x": [12.5, 950, 1.2], "y": [310, 120, 88]},
    "thousands": {"x": [52520, 48137, 50110], "y": [1.5, 2.5, 3.5]},
    "tabs": {"x": [12.5, 950, 1.2], "y": [310, 120, 88]},
    "odd-rows": {"x": [1, 2, 6, 7, 4, GAP], "y": [20, 31, 90, 11, 38, GAP]},
    "no-header": {"column 1": [1.5, 3, 5], "column 2": [2, 4, 6]},
    "frame": {"0": [1.5, 2, 4, 7.5], "1": [3, 4, 5, 12]},
}


@pytest.mark.parametrize(
    "name", [*(f"{stem}.csv" for stem in COLUMNS), "plain.xlsx", "odd-rows.xlsx"]
)
def test_a_saved_table_opens_whole(name):
    path = Path(__file__).with_name("tables") / name
    table, expected = dt.read_table(path), COLUMNS[path.stem]
    assert list(table.numbers) == [*expected, "cluster"] and not table.notes
    np.testing.assert_array_equal(table.numbers[[*expected]].T, [*expected.values()])
    assert set(table.cells["kind"]) <= {"core", "border", "noise", "left out"}
    assert dt.read_points(path).equals(table.numbers)
