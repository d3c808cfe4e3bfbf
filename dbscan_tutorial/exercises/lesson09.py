"""The checks for lesson 09: choosing eps and min_samples."""

from typing import Any

import numpy as np

from ..core.english import counted
from ..core.inputs import check_eps, check_min_samples
from ..core.problem import Points
from ..data.datasets import blobs, letters, smiley
from ..tuning.distances import k_distances
from ..tuning.scores import score
from ..tuning.sweeps import outline
from ..versions.adapter import dbscan_queue
from .answers import LETTERS, as_letters, as_number, as_parts, checked
from .checking import expect
from .trials import compare, one_number, small_problems, variants


def exercise_1(eps: Any) -> str:
    eps, row = as_number(eps), LETTERS.index("L")
    short, right, long = (k_distances(letters().X, k)[row] for k in (3, 4, 5))
    expect(abs(eps - long) > 0.04, "That is about as far as a fourth other point. L counts itself.")
    expect(abs(eps - short) > 0.04, "That is about as far as G and J. Are L, G and J enough?")
    expect(eps >= right, "That disc holds fewer than 4 points, so L is not core yet.")
    expect(eps == right, "L is core there, but a smaller disc would do. The rim is included.")
    return "G, J and H are L's three nearest, and H lies exactly on the rim."


def exercise_2(answer: Any) -> str:
    form = "Choose from the statements a to e."
    chosen = set(as_letters(answer, form))
    expect(chosen <= set("ABCDE"), form)
    expect("B" not in chosen, "Look again at b. Can a larger disc hold fewer points?")
    expect("E" not in chosen, "Look again at e. Can a point lose the core point that reached it?")
    expect("A" in chosen, "More can happen. What happens when eps passes a point's k-distance?")
    expect({"C", "D"} <= chosen, "More can happen. Follow the sweep's line from left to right.")
    return "Points only gain neighbours. Clusters are born and they merge, but they never split."


def _eps_for(
    X: np.ndarray, min_samples: int, n_core: int, extra: int = 0, place: int = -1, order: int = 1
) -> float:
    reach = np.sort(Points(X).distance_matrix())[:, min_samples - 1 + extra]
    return float((np.sort(reach)[::order] if order else reach)[n_core + place])


def exercise_3(function: Any) -> str:
    rng = np.random.default_rng(0)
    trials = [(blobs(40).X, 3, 30), (blobs(60).X, 6, 1), (blobs(30).X, 4, 30)]
    for X, _, _ in small_problems(40):
        trials.append((X, int(rng.integers(2, len(X))), int(rng.integers(1, len(X) + 1))))

    def tell(eps: float, right: float, X: np.ndarray, min_samples: int, n_core: int) -> str | None:
        core = (k_distances(X, min_samples) <= eps + 1e-9).sum()
        asked = counted(n_core, "core point")
        found = f"Asked for {asked}, you return {eps:.4g}, which gives {core}."
        return found + " A smaller eps would do." * (eps > right) if len(X) >= 30 else None

    slips = variants(
        _eps_for,
        extra={1: "You go one neighbour too far: a point is its own first neighbour."},
        place={0: "You take the next k-distance along. Python counts places from 0."},
        order={0: "You take the k-distances in row order. Sort them.", -1: "Sort them upwards."},
    )
    compare(function, trials, _eps_for, read=one_number, tell=tell, slips=slips)
    return "You have turned the k-distance plot round: from a share of core points to an eps."


def exercise_4(setting: Any) -> str:
    eps, min_samples = map(as_number, as_parts(setting, "eps", "min_samples"))
    eps, min_samples = checked(check_eps, eps), checked(check_min_samples, min_samples)
    survey = smiley(seed=1)
    result = dbscan_queue(250 * survey.X, eps, min_samples)
    found, noise, _ = outline(result)
    has = f"That gives {counted(found, 'cluster')} and {noise:.0%} noise."
    expect(noise <= 0.3, f"{has} Where is your eps on the k-distance plot?")
    expect(found <= 4, f"{has} That is more than there are shapes. Look for the plateau.")
    expect(found == 4, f"{has} Plot it: have shapes merged, or been lost as noise?")
    agreement = score(result, survey.truth).ari or 0
    expect(agreement > 0.9, f"{has} But plot it: they are not quite the shapes.")
    return f"{has} It is a face, and you found it without guessing."
