"""Inputs that are hard on a DBSCAN: decimal ties, duplicates, lattices and large offsets."""

from contextlib import contextmanager
from unittest.mock import patch

import numpy as np
from hypothesis import strategies as st

import dbscan_tutorial as dt
from dbscan_tutorial.core import links, neighbours

NAMED = list(dt.metrics.METRICS)
SEARCHES = ["all at once", "tree", "scan"]


@contextmanager
def searching_by(search):
    """Make a few points take the path that many would."""
    few = neighbours.FEW if search == "all at once" else 0
    with (
        patch.multiple(neighbours, FEW=few, MOST_FOR_TREE=99 * (search == "tree")),
        patch.multiple(links, FEW=few, KEPT=2),
    ):
        yield


@st.composite
def problems(draw, metrics=NAMED, most=40, widths=(1, 2, 2, 3, 5, 17)):
    """Draw X, eps, min_samples and metric."""
    metric = draw(st.sampled_from(metrics))
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    n = draw(st.integers(1, most))
    width = 2 if metric == "great_circle" else draw(st.sampled_from(widths))
    step = draw(st.sampled_from([1, 0.1, 0.3]))
    X = rng.integers(0, draw(st.sampled_from([3, 8, 20])), (n, width)) * step
    if draw(st.booleans()):
        X = X + rng.normal(0, step / 3, X.shape)
    if metric == "cosine":
        X = np.where(X.any(axis=1, keepdims=True), X, 1.0)
    elif metric == "great_circle":
        X = X + draw(st.sampled_from([(0, 0), (65, 175), (-85, -10)]))
    else:
        X = X + draw(st.sampled_from([0, 0, -5, 1.7e9]))
    # An eps that is one of the distances, or a hair either side, puts points on the rim.
    distances = np.sort(dt.Problem(X, 1, 1, metric).distances_from(int(rng.integers(n))))
    eps = float(distances[min(n - 1, draw(st.integers(1, 8)))])
    eps = draw(st.sampled_from([eps, eps, round(eps, 1), np.nextafter(eps, 0), eps * 1.07]))
    return X, eps if eps > 1e-12 else step, draw(st.integers(1, 7)), metric


def same(a, b):
    return np.array_equal(a.labels, b.labels) and np.array_equal(a.is_core, b.is_core)
