"""How well `suggest` chooses, and how long it takes."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import chain, product

import numpy as np
from common import blobs, curves, ms, race, row, table, uniform
from hard_shapes import FITTED, UNSEEN, queries
from shapes import agreement, families, shapes, structureless
from sklearn.cluster import HDBSCAN
from sklearn.metrics import f1_score
from sklearn.preprocessing import normalize

import dbscan_tutorial as dt
from dbscan_tutorial.fast import warm_up

HELD_OUT = (301, 302, 303)  # the rule's constants were fitted on seeds under 300


def _sets(seed: int) -> Iterator[tuple[str, np.ndarray, np.ndarray]]:
    for name, X, truth in [*shapes(seed), *families(seed)]:
        yield "text vectors" if name == "topics" else "plain shapes", X, truth
    kinds = {"hard shapes": FITTED, "shapes of unseen kinds": UNSEEN, "text vectors": [queries]}
    for kind, makers in kinds.items():
        for make, draw in product(makers, range(2)):
            yield kind, *make(np.random.default_rng([seed, draw]))


def quality() -> None:
    ari, f1, seen = defaultdict(list), defaultdict(list), []
    for kind, X, truth in chain.from_iterable(map(_sets, HELD_OUT)):
        is_text = kind == "text vectors"
        choice = dt.suggest(X, "cosine" if is_text else "euclidean")
        both = choice.result.labels, HDBSCAN(copy=True).fit_predict(normalize(X) if is_text else X)
        ari[kind].append([agreement(truth, each) for each in both])
        if (truth < 0).any():
            f1[kind].append([f1_score(truth < 0, each < 0) for each in both])
        seen.append(choice.has_structure)

    table("How well `suggest` chooses", "Measure", "`suggest`", "HDBSCAN's defaults")
    for measure, by_kind in [("ARI", ari), ("F1 of the noise", f1)]:
        for kind, scores in by_kind.items():
            means = (f"{score:.2f}" for score in np.mean(scores, axis=0))
            row(f"Mean {measure} on {len(scores)} sets of {kind}", *means)
    row("Sets with clusters where it claims some", f"{sum(seen)} of {len(seen)}", "")
    empty = [X for seed in HELD_OUT for _, X in structureless(seed)]
    alarms = sum(dt.suggest(X).has_structure for X in empty)
    found = sum(HDBSCAN(copy=True).fit_predict(X).max() > 0 for X in empty)
    row(
        "Sets without clusters where it claims some",
        *(f"{n} of {len(empty)}" for n in (alarms, found)),
    )


def speed() -> None:
    """The aims: half of one HDBSCAN fit from 10,000 points up, and 3 s for a million 2-D points."""
    warm_up()
    table("How long `suggest` takes", "Data", "Points", "Columns", "ms", "× one HDBSCAN fit")
    for shape, n, width in [
        (blobs, 10_000, 2),
        (curves, 10_000, 2),
        (uniform, 10_000, 2),
        (blobs, 10_000, 3),
        (blobs, 10_000, 8),
        (blobs, 10_000, 64),
        (blobs, 50_000, 2),
    ]:
        X = shape(n, width, seed=3)
        ours, theirs = race(partial(dt.suggest, X), partial(HDBSCAN(copy=True).fit, X))
        row(shape.__name__, f"{n:,}", width, ms(ours), f"{ours / theirs:.2f}")
    for shape, noise in [(blobs, None), (curves, None), (uniform, None), (blobs, 0.01)]:
        ours = race(partial(dt.suggest, shape(1_000_000, 2, seed=3), noise=noise))[0]
        row(shape.__name__ + f", `noise={noise}`" * bool(noise), "1,000,000", 2, ms(ours), "")


def suggestions() -> None:
    quality()
    speed()
