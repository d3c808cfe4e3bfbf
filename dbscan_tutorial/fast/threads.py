"""Spread a stage over all cores. Compiled loops and numpy both let other threads run meanwhile."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import pairwise
from typing import Any

from ..progress import meter

_CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
THREADS = int(os.environ.get("NUMBA_NUM_THREADS") or _CORES or 1)


def in_parallel(stage: Any, count: int, least: int, *arguments: Any) -> None:
    """Call ``stage(first, stop, *arguments)`` on pieces of range(count), ``least`` or more each."""
    pieces = min(count // least, 32 * THREADS)
    if pieces < 2:
        return stage(0, count, *arguments)
    spans = iter(list(pairwise(count * piece // pieces for piece in range(pieces + 1))))

    def work(report: Callable[[], None] = lambda: None) -> None:
        for span in spans:  # each thread takes the next piece that is left
            stage(*span, *arguments)
            report()

    others = [_pool(os.getpid(), THREADS).submit(work) for _ in range(min(THREADS, pieces) - 1)]
    try:
        with meter(f"dbscan_fast, {stage.__name__}", pieces / THREADS) as job:
            work(job.advance)
    finally:
        list(spans)  # after an interrupt, leave the other threads nothing to start
        for other in others:
            other.result()


@cache
def _pool(process: int, threads: int) -> ThreadPoolExecutor:
    """Keep the threads between calls. A forked process has lost them, so it gets its own."""
    return ThreadPoolExecutor(threads)
