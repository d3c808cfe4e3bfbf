"""Run several versions on the same data, and show them side by side."""

from __future__ import annotations

import sys
import tracemalloc
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import count
from time import perf_counter
from typing import Any

import numpy as np
from matplotlib import pyplot
from matplotlib.figure import Figure

from ..core.clustering import NOISE
from ..core.english import counted
from ..core.inputs import MetricLike, check_size
from ..core.problem import Problem
from ..verification import Verdict, verify
from ..versions.adapter import dbscan_matrix, dbscan_naive, dbscan_queue
from .scene import Scene
from .style import WIDE, font, legend_handles

WATCHED = 60_000


@dataclass(frozen=True)
class Run:
    """One panel of a comparison. ``differing`` holds the rows that are ringed."""

    name: str
    seconds: float
    peak_bytes: int
    verdict: Verdict
    differing: np.ndarray


@dataclass(frozen=True, repr=False)
class Comparison:
    """What `compare` found: its ``runs``, its ``figure``, and whether all were ``ok``."""

    runs: list[Run]
    figure: Figure

    @property
    def ok(self) -> bool:
        return all(run.verdict.ok for run in self.runs)

    def __repr__(self) -> str:
        return "\n".join(f"{run.name}: {run.verdict}" for run in self.runs)


class _Enough(BaseException):
    """Ends a run whose memory has been watched for long enough."""


def measure(job: Callable[[], Any]) -> tuple[Any, float, int]:
    """Give a job's result, seconds and peak bytes.

    Tracing memory slows plain loops tenfold. So the job is timed untraced, and then started again
    for the memory, and stopped after `WATCHED` calls and returns.
    """
    start = perf_counter()
    result = job()
    seconds, was_tracing, events = perf_counter() - start, tracemalloc.is_tracing(), count()

    def on_event(*_: Any) -> None:
        if next(events) == WATCHED:
            raise _Enough

    profiler = sys.getprofile()
    tracemalloc.start()
    tracemalloc.reset_peak()
    before = tracemalloc.get_traced_memory()[0]
    sys.setprofile(on_event)
    try:
        with suppress(_Enough):
            job()
    finally:
        sys.setprofile(profiler)
        peak = tracemalloc.get_traced_memory()[1] - before
        if not was_tracing:
            tracemalloc.stop()
    return result, seconds, peak


def renumber_like(labels: np.ndarray, reference: np.ndarray) -> np.ndarray:
    """Give each cluster the number of the reference cluster that it overlaps most, if free."""
    both = (labels != NOISE) & (reference != NOISE)
    pairs, overlap = np.unique([labels[both], reference[both]], axis=1, return_counts=True)
    numbers = np.full(labels.max(initial=NOISE) + 2, NOISE)  # the last entry serves noise
    for mine, theirs in pairs.T[np.argsort(-overlap, kind="stable")]:
        if numbers[mine] == NOISE and theirs not in numbers:
            numbers[mine] = theirs
    spare = np.flatnonzero(numbers[:-1] == NOISE)
    numbers[spare] = reference.max(initial=NOISE) + 1 + np.arange(len(spare))
    return numbers[labels]


def compare(
    X: Any,
    eps: float,
    min_samples: int,
    *others: Callable[..., Any],
    metric: MetricLike = "euclidean",
    names: Sequence[str] | None = None,
) -> Comparison:
    """Draw the three versions in adjacent panels, with time, peak memory and `verify`'s verdict.

    Each of ``others`` gets a further panel. It is called as ``function(X, eps, min_samples)``,
    with ``metric=`` too unless that is Euclidean. A point is ringed where a panel disagrees with
    the first by more than the numbering. Memory is what Python and numpy allocate early in
    the run; a compiled library, such as scikit-learn, may hold more.

    Examples
    --------
    >>> def all_noise(X, eps, min_samples):
    ...     return [-1] * len(X)
    >>> [run.verdict.ok for run in compare([0, 1, 2, 9], 1, 3, all_noise).runs]
    [True, True, True, False]
    """
    if not all(map(callable, others)):
        raise TypeError("After min_samples, compare takes functions. Give a metric as metric=...")
    check_size(X, 5_100, "compare")
    data = Problem(X, eps, min_samples, metric)
    names = data.line_up(names)
    extra = {} if metric == "euclidean" else {"metric": metric}

    def call(function: Callable[..., Any]) -> Any:
        return function(data.X.copy(), eps, min_samples, **extra)

    runs: list[Run] = []
    shown: list[np.ndarray] = []
    for function in (dbscan_naive, dbscan_matrix, dbscan_queue, *others):
        answer, seconds, peak = measure(partial(call, function))
        verdict = verify(data, answer, eps, min_samples, metric, names=names)
        labels = verdict.clustering.labels
        shown.append(renumber_like(labels, shown[0]) if shown else labels)
        name = getattr(function, "__name__", "yours")
        if name == "dbscan":  # as each stand-alone file calls it
            name = function.__module__.rpartition(".")[2].replace("__main__", name)
        runs.append(Run(name, seconds, peak, verdict, np.flatnonzero(shown[-1] != shown[0])))
    return Comparison(runs, _draw(data, runs, shown, names))


def _draw(
    data: Problem, runs: list[Run], shown: list[np.ndarray], names: Sequence[str] | None
) -> Figure:
    across = 2 if len(runs) == 4 else 3
    down = -(-len(runs) // across)
    figure = pyplot.figure(layout="constrained")
    for place, (run, labels) in enumerate(zip(runs, shown), start=1):
        finding = "valid" if run.verdict.ok else f"breaks the {run.verdict.rule} rule"
        if len(run.differing):
            finding += f"; differs on {counted(len(run.differing), 'point')}"
        cost = f"{run.seconds * 1e3:,.1f} ms, {run.peak_bytes / 1e3:,.0f} kB"
        scene = Scene(data, figure.add_subplot(down, across, place), names=names)
        scene.clusters(labels, run.verdict.clustering.is_core).ring(run.differing)
        scene.title(f"{run.name}\n{cost}\n{finding}")
    panel = min(scene.ax.get_data_ratio() * 9.4 / across, 3.1)
    width = min(WIDE, across * (max(panel / scene.ax.get_data_ratio(), 2.6) + 0.6))
    figure.set_size_inches(width, down * (panel + 1.05) + 0.7)
    odd = [run.name for run in runs if len(run.differing)]
    headline = f"All {len(runs)} agree on every point"
    if odd:
        headline = f"Ringed: where a panel differs from {runs[0].name}"
    figure.suptitle(headline, **font("heading"))
    figure.legend(handles=legend_handles(0), loc="outside lower center", ncols=3, frameon=False)
    return figure
