"""Record a run of a teaching version by tracing its lines, and say what each line did.

Nothing here clusters anything: every fact is read from the running function's own variables.
"""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from types import FrameType, SimpleNamespace
from typing import Any

import numpy as np

from ..core.clustering import Clustering
from ..core.english import tidy
from ..core.problem import Problem
from ..versions.adapter import FILES, file_of
from ..versions.source import source_lines
from .narration import NARRATORS, Narrator


@dataclass(frozen=True)
class Step:
    """The state of a run just after one line."""

    line: int
    sentence: str
    labels: np.ndarray
    is_core: np.ndarray
    is_judged: np.ndarray  # whether the point's kind is known yet
    waiting: np.ndarray  # the search list, frontier or queue
    passed: np.ndarray  # the part of a search list that has had its turn
    focus: int | None  # the point whose neighbourhood is being looked at


@dataclass(frozen=True)
class Recording:
    name: str
    source: dict[int, str]
    waiting_name: str
    steps: list[Step]
    result: Clustering
    cluster_starts: list[int]  # the steps at which a cluster is opened


def record(
    version: Callable[..., Clustering], data: Problem, names: Sequence[str] | None, **options: Any
) -> Recording:
    if (file := file_of(version)) is None:
        raise ValueError("step_through follows dbscan_naive, dbscan_matrix or dbscan_queue.")
    function, version = file.dbscan, next(ours for ours in FILES if FILES[ours] is file)
    first = function.__code__.co_firstlineno
    source = {number: line for number, line in source_lines(version).items() if number >= first}
    narrator: Narrator = NARRATORS[version](data, names)
    tellers = narrator.tellers(source)
    steps: list[Step] = []
    running = 0

    def on_line(frame: FrameType, event: str, _: Any) -> Any:
        nonlocal running
        # Python reports a line before running it, so this is the moment after the previous one.
        if event == "return" or frame.f_lineno != running:
            if tell := tellers.get(running):
                variables = SimpleNamespace(data=data, **frame.f_locals)
                if told := tell(variables):
                    steps.append(Step(running, tidy(told[0]), *narrator.state(variables), told[1]))
            running = frame.f_lineno
        return on_line

    def on_call(frame: FrameType, event: str, _: Any) -> Any:
        return on_line if frame.f_code is function.__code__ else None

    previous = sys.gettrace()
    sys.settrace(on_call)
    try:
        result = version(data, data.eps, data.min_samples, data.metric, **options)
    finally:
        sys.settrace(previous)
    starts = [at for at, step in enumerate(steps) if narrator.opening in source[step.line]]
    return Recording(version.__name__, source, narrator.waiting_name, steps, result, starts)
