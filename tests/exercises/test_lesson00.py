import pytest

import dbscan_tutorial as dt


@pytest.mark.parametrize(
    "point, words",
    [
        ((2.5, 0), "joins cluster 0"),
        ([4, 1], "joins cluster 1"),
        ([3, 0], "is noise: the nearest other point is 2 away"),
        ([1, 1], "already"),
        (2, "two numbers"),
    ],
)
def test_the_new_point(point, words):
    feedback = dt.check("00.1", point)
    assert words in feedback.message and feedback.ok == ("joins" in words)
