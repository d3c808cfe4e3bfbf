"""The checks for lesson 09: choosing eps and min_samples."""

from numbers import Real
from typing import Any

import numpy as np

from ..core.english import counted
from ..data.datasets import blobs, letters, smiley
from ..tuning.distances import k_distances
from ..tuning.scores import score
from ..tuning.sweeps import outline
from ..versions.adapter import dbscan_queue
from .checking import LETTERS, as_letters, call, expect


def exercise_1(eps: Any) -> str:
    eps, row = float(eps), LETTERS.index("L")
    short, right, long = (k_distances(letters().X, k)[row] for k in (3, 4, 5))
    expect(abs(eps - long) > 0.04, "That disc holds four other points. L counts itself too.")
    expect(abs(eps - short) > 0.04, "That disc holds L, G and J. Is that enough?")
    expect(eps >= right, "That disc holds fewer than 4 points, so L is not core yet.")
    expect(eps == right, "L is core there, but a smaller disc would do. The rim is included.")
    return "G, J and H are L's three nearest, and H lies exactly on the rim."


def exercise_2(answer: Any) -> str:
    chosen = set(as_letters(answer))
    expect(chosen <= set("ABCDE"), "Choose from the statements a to e.")
    expect("B" not in chosen, "Look again at b. Can a larger disc hold fewer points?")
    expect("E" not in chosen, "Look again at e. Can a point lose the core point that reached it?")
    expect("A" in chosen, "One is missing. What happens when eps passes a point's k-distance?")
    expect({"C", "D"} <= chosen, "One is missing. Follow the sweep's line from left to right.")
    return "Points only gain neighbours. Clusters are born and they merge, but they never split."


def exercise_3(function: Any) -> str:
    for X, min_samples, n_core in [(blobs(40).X, 3, 30), (blobs(60).X, 6, 1), (blobs(30).X, 4, 30)]:
        eps = call(function, X, min_samples, n_core)
        expect(isinstance(eps, Real), "Return one number, the eps.")
        reach = k_distances(X, min_samples)
        right, core = np.sort(reach)[n_core - 1], (reach <= eps + 1e-9).sum()
        advice = "Did you sort, and count places from 0?"
        if np.isclose(eps, np.sort(k_distances(X, min_samples + 1))[n_core - 1]):
            advice = "A point is its own first neighbour."
        found = f"Asked for {counted(n_core, 'core point')}, you return {eps:.3f}, which gives"
        expect(core == n_core or np.isclose(eps, right), f"{found} {core}. {advice}")
        expect(np.isclose(eps, right), f"{found} enough, but a smaller eps would do.")
    return "You have turned the k-distance plot round: from a share of core points to an eps."


def exercise_4(setting: Any) -> str:
    eps, min_samples = setting
    survey = smiley(seed=1)
    result = dbscan_queue(250 * survey.X, eps, min_samples)
    found, noise, _ = outline(result)
    has = f"That gives {counted(found, 'cluster')} and {noise:.0%} noise."
    expect(noise <= 0.3, f"{has} Where is your eps on the k-distance plot?")
    expect(found <= 4, f"{has} Some are fragments or chance clumps. Look for the plateau.")
    expect(found == 4, f"{has} Plot it: have shapes merged, or been lost as noise?")
    expect((score(result, survey.truth).ari or 0) > 0.9, f"{has} But plot it: a shape is broken.")
    return f"{has} It is a face, and you found it without guessing."
