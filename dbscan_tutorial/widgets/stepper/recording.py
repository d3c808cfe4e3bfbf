"""Record a run of a teaching version by tracing its lines, and say what each line did.

Nothing here clusters anything: every fact is read from the running function's own variables.
"""

import ast
import inspect
import sys
import textwrap
from bisect import bisect_right
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from types import FrameType, SimpleNamespace
from typing import Any

import numpy as np

from ...core.clustering import Clustering
from ...core.english import tidy
from ...core.problem import Problem
from ...versions.adapter import FILES, file_of
from ...versions.source import source_lines
from .narration import NARRATORS, last_line

Version = Callable[..., Any]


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
    source: dict[int, str]  # the whole listing, by line number
    labels: list[str]  # what each point is called
    waiting_name: str
    steps: list[Step]
    result: Clustering
    cluster_starts: list[int]  # the steps at which a cluster is opened


def _statements(function: Version) -> list[tuple[int, str]]:
    """Give each statement's line number and first line, free of comments and of its layout."""
    lines, first = inspect.getsourcelines(function)
    tree = ast.parse(textwrap.dedent("".join(lines))).body[0]
    return sorted(
        (first + node.lineno - 1, ast.unparse(node).split("\n")[0])
        for node in ast.walk(tree)
        if isinstance(node, ast.stmt)
        and not isinstance(node, ast.FunctionDef)
        and not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))  # a docstring
    )


def _recognise(version: Version) -> Version:
    """Give the ``dt.`` version that this is, or is a faithful copy of."""
    with suppress(TypeError, OSError, SyntaxError):  # it may have no source
        own = [code for _, code in _statements(getattr(file_of(version), "dbscan", version))]
        for ours, file in FILES.items():
            if own == [code for _, code in _statements(file.dbscan)]:
                return ours
    raise ValueError(
        "step_through follows dbscan_naive, dbscan_matrix or dbscan_queue, or the dbscan of one of "
        "their files. In a copy, only the comments and the layout may differ."
    )


def record(
    version: Version, data: Problem, names: Sequence[str] | None, **options: Any
) -> Recording:
    ours = _recognise(version)
    if file := file_of(version):
        function, source = file.dbscan, source_lines(ours)
    elif data.metric != "euclidean":
        raise ValueError(f"For another metric, step through dt.{ours.__name__} and not a copy.")
    else:
        function, lines = version, inspect.findsource(version)[0]
        source = dict(enumerate("".join(lines).splitlines(), start=1))
    if "distance" in options:
        raise ValueError("Pass the distance as metric=, so that the picture can follow it too.")

    narrator, statements = NARRATORS[ours](data, names), _statements(function)
    tellers = narrator.tellers(statements)
    beginnings = [number for number, _ in statements]
    steps: list[Step] = []
    running = 0

    def on_line(frame: FrameType, event: str, _: Any) -> Any:
        nonlocal running
        # Python reports a line before running it, so this is the moment after the previous one.
        coming = beginnings[bisect_right(beginnings, frame.f_lineno) - 1]
        if event == "return" or coming != running:
            if tell := tellers.get(running):
                variables = SimpleNamespace(data=data, **frame.f_locals)
                if told := tell(variables):
                    steps.append(Step(running, tidy(told[0]), *narrator.state(variables), told[1]))
            running = coming
        return on_line

    def on_call(frame: FrameType, event: str, _: Any) -> Any:
        return on_line if frame.f_code is function.__code__ else None

    previous = sys.gettrace()
    sys.settrace(on_call)
    try:
        if file:
            result = ours(data, data.eps, data.min_samples, **options)
        else:
            result = Clustering(data, *function(data.X, data.eps, data.min_samples, **options))
    finally:
        sys.settrace(previous)
    opening = last_line(statements, narrator.opening)
    starts = [at for at, step in enumerate(steps) if step.line == opening]
    return Recording(
        ours.__name__, source, narrator.labels, narrator.waiting_name, steps, result, starts
    )
