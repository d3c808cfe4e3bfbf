"""The four versions against scikit-learn and the ``dbscan`` package."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from functools import partial
from itertools import product

import numpy as np
from common import airports, blobs, curves, documents, eps_for, ms, race, row, table, uniform
from sklearn.cluster import DBSCAN

import dbscan_tutorial as dt
from dbscan_tutorial.core.metrics import EARTH_RADIUS_KM
from dbscan_tutorial.fast import warm_up

SHAPES = [blobs, uniform, curves]
MIN_SAMPLES = 10
SMALL, LARGE = 8, 200  # neighbours of the median point, at a small and a large eps


def scikit_learn(X: np.ndarray, eps: float, metric: str, n_jobs: int = -1) -> np.ndarray:
    if metric == "great_circle":
        X, eps, metric = np.radians(X), eps / EARTH_RADIUS_KM, "haversine"
    return DBSCAN(eps, min_samples=MIN_SAMPLES, metric=metric, n_jobs=n_jobs).fit(X).labels_


def python(code: str, **environment: str) -> str:
    run = [sys.executable, "-c", code]
    return subprocess.check_output(run, text=True, env={**os.environ, **environment}).strip()


def teaching() -> None:
    table("Teaching versions on the 5,100-point rings", "Version", "ms", "× scikit-learn's time")
    X = dt.datasets.rings().X
    versions = dt.dbscan_matrix, dt.dbscan_queue
    peer = DBSCAN(0.15, min_samples=3)
    assert all((version(X, 0.15, 3).labels == peer.fit_predict(X)).all() for version in versions)
    jobs = [partial(version, X, 0.15, 3) for version in versions]
    *ours, theirs = race(*jobs, partial(peer.fit, X), seconds=6)
    for version, seconds in zip(versions, ours):
        row(f"`{version.__name__}`", ms(seconds), f"{seconds / theirs:.1f}")


def few_dimensions() -> None:
    from dbscan import DBSCAN as peer

    columns = "Data", "Points", "Columns", "Small eps: ms", "Speed-up", "Large eps: ms", "Speed-up"
    table("Euclidean, against the `dbscan` package", *columns)
    cases = product(SHAPES, [50_000, 1_000_000], [2, 3])
    for name, X in [*((s.__name__, s(n, d)) for s, n, d in cases), ("airports", airports())]:
        cells = []
        for eps in (eps_for(X, SMALL), eps_for(X, LARGE)):
            assert dt.verify(X, dt.dbscan_fast(X, eps, MIN_SAMPLES), eps, MIN_SAMPLES).ok
            ours, theirs = race(*(partial(f, X, eps, MIN_SAMPLES) for f in (dt.dbscan_fast, peer)))
            cells += [ms(ours), f"{theirs / ours:.1f}"]
        row(name, f"{len(X):,}", X.shape[1], *cells)


def against_scikit_learn(title: str, cases: Iterable[tuple[str, np.ndarray, str]]) -> None:
    columns = "Small eps: ms", "Speed-up", "Large eps: ms", "Speed-up"
    table(title, "Data", "Metric", "Points", "Columns", *columns)
    for name, X, metric in cases:
        cells = []
        for eps in (eps_for(X, SMALL, metric), eps_for(X, LARGE, metric)):
            labels = dt.dbscan_fast(X, eps, MIN_SAMPLES, metric).labels

            def peer(n_jobs: int, X=X, eps=eps, metric=metric, labels=labels) -> None:  # noqa: ANN001
                assert (scikit_learn(X, eps, metric, n_jobs) == labels).all()

            # Threads slow scikit-learn down on small inputs, so there its better time counts.
            peers = [partial(peer, n_jobs) for n_jobs in ([-1, 1] if len(X) <= 5000 else [-1])]
            job = partial(dt.dbscan_fast, X, eps, MIN_SAMPLES, metric)
            ours, *theirs = race(job, *peers, seconds=0.5)
            cells += [ms(ours), f"{min(theirs) / ours:.1f}"]
        row(name, metric, f"{len(X):,}", X.shape[1], *cells)


def other_metrics() -> None:
    cases = [
        *product(SHAPES, [20_000], [4, 8, 16, 128], ["euclidean"]),
        *product([blobs, uniform], [100_000], [4, 32], ["euclidean"]),
        *product([blobs, uniform], [20_000], [3, 32], ["manhattan", "chebyshev", "cosine"]),
    ]
    made = [(shape.__name__, shape(n, d), metric) for shape, n, d, metric in cases]
    globe = ("blobs", blobs(100_000, 2).clip(0, 1) * (160, 360) - (80, 180), "great_circle")
    title = "More columns and other metrics, against scikit-learn"
    against_scikit_learn(title, [*made, globe, ("airports", airports(), "great_circle")])


def texts() -> None:
    table("Sparse documents, against scikit-learn", "Documents", "Metric", "eps", "ms", "Speed-up")
    for n, metric, eps in [
        (20_000, "cosine", 0.2),
        (20_000, "cosine", 0.6),
        (20_000, "euclidean", 0.8),
        (100_000, "cosine", 0.3),
    ]:
        X, answers = documents(n, seed=1), []

        def peer(X=X, eps=eps, metric=metric, answers=answers) -> None:  # noqa: ANN001
            answers.append(scikit_learn(X, eps, metric))

        ours, theirs = race(job := partial(dt.dbscan_fast, X, eps, MIN_SAMPLES, metric), peer)
        assert (job().labels == answers[0]).all()
        row(f"{n:,}", metric, eps, ms(ours), f"{theirs / ours:.1f}")


def small() -> None:
    cases = [
        *product(SHAPES, [200, 5000], [2], ["euclidean"]),
        *product([blobs], [200, 5000], [8, 64], ["euclidean"]),
        *product([blobs], [200, 5000], [2, 16], ["manhattan"]),
    ]
    made = [(shape.__name__, shape(n, d), metric) for shape, n, d, metric in cases]
    against_scikit_learn("Small inputs, before anything is compiled", made)
    warm_up()
    against_scikit_learn("Small inputs, once the compiled loops are loaded", made)


def scale() -> None:
    table("Growth, memory and the first call", "Measure", "Result")
    for shape in (uniform, blobs):
        one = shape(10**6, 2)
        eps = eps_for(one, 20)
        ten = shape(10**7, 2) * 10**0.5
        first, second = race(*(partial(dt.dbscan_fast, X, eps, 10) for X in (one, ten)), seconds=8)
        row(f"10 million 2-D points over 1 million, {shape.__name__}", f"{second / first:.1f}×")
    start = "import time, numpy as np, dbscan_tutorial as dt\n"
    # Linux only. getrusage would not do: a child process inherits its parent's peak.
    peak = "int(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    extra = python(
        f"{start}X = np.random.rand(10**6, 2); dt.dbscan_fast(X[:9999], 2, 5); before = {peak}\n"
        f"dt.dbscan_fast(X, 2, 5); print(({peak} - before) // 1000)"
    )
    row("Extra memory, a million points that are all neighbours", f"{extra} MB")
    without = python(
        f"import sys; sys.modules['numba'] = None\n{start}"
        "X = dt.datasets.airports()[['lat', 'lon']]; t = time.perf_counter()\n"
        "dt.dbscan_fast(X, 250, 8, 'great_circle'); print(round(time.perf_counter() - t, 2))",
        NUMBA_NUM_THREADS="1",
    )
    row("The airports of lesson 13, with neither numba nor threads", f"{without} s")
    with tempfile.TemporaryDirectory() as cache:
        for n, width, state in [
            (2000, 2, "nothing compiled"),
            (50_000, 2, "nothing compiled"),
            (50_000, 2, "from the disk cache"),
            (50_000, 4, "nothing compiled"),
            (50_000, 4, "from the disk cache"),
        ]:
            seconds = python(
                f"{start}X = np.random.rand({n}, {width}); t = time.perf_counter()\n"
                "dt.dbscan_fast(X, 0.02, 5); print(round(time.perf_counter() - t, 2))",
                NUMBA_CACHE_DIR=cache,
            )
            row(f"First call, {n:,} × {width}, {state}", f"{seconds} s")
