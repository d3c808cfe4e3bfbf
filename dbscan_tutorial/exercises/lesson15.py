"""The checks for lesson 15: time as a distance, and the length of a stop."""

from math import isclose
from typing import Any

import numpy as np

from .answers import as_number
from .checking import expect
from .trials import compare, flat_list, variants

METRES, SECONDS = 100, 300


def exercise_1(factor: Any) -> str:
    given = as_number(factor)
    expect(given > 0, "Give a number above 0: how many metres one second counts as.")
    expect(
        isclose(given, METRES / SECONDS, rel_tol=0.011),  # 0.33 passes
        f"Multiplied by {given:g}, a gap of 5 minutes, which is {SECONDS} seconds, becomes "
        f"{given * SECONDS:,.6g}. It should become exactly eps.",
    )
    return f"{SECONDS} seconds now count as {METRES} metres, so one eps sets both limits."


def exercise_2(function: Any) -> str:
    def read(result: Any) -> list[float]:
        form = "Return a list of numbers, one for each cluster."
        items = flat_list(result, form)
        expect(not any(isinstance(item, str) for item in items), form)
        return items

    rng = np.random.default_rng(0)
    trials = [(np.array([0, 0, 0, -1, 1, 1]), np.array([0.0, 2, 5, 6, 8, 12]))]
    trials += [(labels, rng.permutation(200)[: len(labels)] / 4) for labels in labellings()]
    slips = variants(
        _durations,
        with_noise={True: "Noise is no stop: leave out the label -1."},
        in_order={True: "The rows are in any order: the first is not always the earliest."},
    )
    compare(function, trials, _durations, read=read, slips=slips)
    return "One number for each stop, whatever the order of the rows, and none for the noise."


def labellings() -> list[np.ndarray]:
    """Give shuffled labels as DBSCAN might: 0 to 12 clusters, with noise and without."""
    rng = np.random.default_rng(0)
    shapes = [(count, noise) for count in (1, 2, 3, 5, 12) for noise in (3, 1, 0)] + [(0, 2)]
    return [
        rng.permutation(np.repeat(np.arange(-1, count), [noise, *rng.integers(1, 5, count)]))
        for count, noise in shapes
    ]


def _durations(
    labels: np.ndarray, minutes: np.ndarray, with_noise: bool = False, in_order: bool = False
) -> list[float]:
    stops = (minutes[labels == label] for label in np.unique(labels) if label >= 0 or with_noise)
    return [float(times[-1] - times[0] if in_order else np.ptp(times)) for times in stops]
