"""Everything else that a user calls, at a usual size and at larger ones."""

import io
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
import pandas as pd
from clustering import python
from common import blobs, eps_for, ms, race, row, table, uniform
from sklearn.neighbors import NearestNeighbors

import dbscan_tutorial as dt
from dbscan_tutorial.fast import warm_up

matplotlib.use("agg")


def _drawn(figure: Any) -> None:
    figure.savefig(io.BytesIO())
    matplotlib.pyplot.close(figure)


def _jobs(n: int, folder: Path) -> dict[str, Callable[[], Any]]:
    X = blobs(n, 2, seed=5)
    eps = eps_for(X, 30)
    result = dt.dbscan_fast(X, eps, 10)
    members = np.flatnonzero(result.labels == np.bincount(result.labels + 1)[1:].argmax())
    ends = members[X[members, 0].argsort()[[0, -1]]]
    np.savetxt(folder / "points.csv", X, "%.6f", ",", header="x,y", comments="")
    frame = pd.DataFrame(X, columns=["x", "y"])
    model = dt.DBSCAN(eps, 10).fit(X)
    sides, between = uniform(n, 2), uniform(n, 2, seed=1) * (0.4, 1) + (1.4, 0)
    sides[::2, 0] += 2.2
    pair = dt.DBSCAN(1, 5).fit(sides)
    jobs: dict[str, Callable[[], Any]] = {
        "`plot`, drawn": lambda: _drawn(dt.plot(result).figure),
        "`verify`": lambda: dt.verify(X, result, eps, 10),
        "`explain`, one point": lambda: dt.explain(result, ends[0]),
        "`explain`, across a cluster": lambda: dt.explain(result, *ends),
        "`k_distances`": lambda: dt.k_distances(X, 10),
        "`suggest`": lambda: dt.suggest(X),
        "`diagnose`": lambda: dt.diagnose(result),
        "`summary`, shown": lambda: dt.summary(result)._repr_html_(),
        "`DBSCAN.predict`": lambda: model.predict(X),
        "`predict`, all between two clusters": lambda: pair.predict(between),
        "`save_clusters`, as CSV": lambda: dt.save_clusters(result, folder / "out.csv", frame),
        "`read_points`": lambda: dt.read_points(folder / "points.csv"),
        "`explore`, first picture": lambda: dt.explore(X).picture(),
    }
    if n <= 5000:
        jobs["`probe`, first picture"] = lambda: dt.probe(X, eps, 10).picture()
        jobs["`compare`, drawn"] = lambda: _drawn(dt.compare(X, eps, 10).figure)
    if n <= 1000:
        jobs["`step_through` of the naive loop"] = lambda: dt.step_through(
            dt.dbscan_naive, X, eps, 10
        ).picture()
    return jobs


def features() -> None:
    warm_up()
    dt.summary(dt.dbscan_fast(uniform(100_000, 2), 1e-9, 2))._repr_html_()  # compiles its search
    sizes = (200, 2000, 100_000, 1_000_000)
    table("Other calls, in ms", "Call", *(f"{n:,} points" for n in sizes))
    times: dict[str, list[str]] = {}
    with tempfile.TemporaryDirectory() as folder:
        for n in (100, *sizes):  # the first round only loads the libraries
            for name, job in _jobs(n, Path(folder)).items():
                times.setdefault(name, []).append(ms(race(job, seconds=0.3)[0]))
    for name, (_, *cells) in times.items():
        row(name, *cells, *["–"] * (len(sizes) - len(cells)))

    table("k-distances of 5,000 rows of 200 mostly-zero counts", "Ours, ms", "scikit-learn, ms")
    counts = np.random.default_rng(0).poisson(0.03, (5000, 200))
    peer = NearestNeighbors(n_neighbors=10).fit(counts).kneighbors
    row(*map(ms, race(partial(dt.k_distances, counts, 10), partial(peer, counts))))

    table("Calls that take no data", "Call", "ms")
    for name, code in [
        ("`import dbscan_tutorial`", "pass"),
        ("Import, and a first `dbscan_queue`", "dt.dbscan_queue([0], 1, 1)"),
        ("Import, and a first `explore`", "dt.explore().picture()"),
        ("Import, and `practice` with its solution", "str(dt.practice(1).solution)"),
        ("Import, and `grade` of the naive loop", "dt.grade(dt.dbscan_naive)"),
    ]:
        start = "from time import perf_counter as now; t = now(); import dbscan_tutorial as dt"
        row(name, ms(float(python(f"{start}; {code}; print(now() - t)"))))
