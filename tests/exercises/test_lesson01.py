import pytest

import dbscan_tutorial as dt


@pytest.mark.parametrize(
    "exercise, answer, words",
    [
        ("01.1", (2, {15, 14}), "✓"),
        ("01.1", (3, []), "house at 14"),
        ("01.1", (2, [0, 4, 8, 10, 14, 15]), "0 is not noise"),
        ("01.1", (3, [14, 15]), "not the number of clusters"),
        ("01.1", (2, [-1, -1]), "positions"),
        ("01.2", 10, "still one"),
        ("01.2", 11, "✓"),
        ("01.2", 16, "✓"),
        ("01.2", 17, "wear away"),
        ("01.2", 22, "wear away"),
        ("01.3", [*range(20), 22, 23, 24], "✓"),
        ("01.3", [0, 1, 2, 8, 9, 10], "same two groups"),
        ("01.3", [[x, y] for x in range(9) for y in (0, 1)], "finds 1 cluster"),
        ("01.3", [*range(20), 22, 23, 24, 50], "1 noise"),
    ],
)
def test_feedback(exercise, answer, words):
    assert words in dt.check(exercise, answer).message
