"""All of the package's threading. Where no thread can start, as in a browser, one does it all."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import cache
from threading import Lock, RLock
from time import monotonic
from typing import Any

from .progress import meter

_CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
THREADS = int(os.environ.get("NUMBA_NUM_THREADS") or _CORES or 1)
PIECE_SECONDS = 0.05  # Ctrl-C is heard only between pieces


def in_parallel(
    title: str,
    stage: Callable[..., Any],
    count: int,
    least: int,
    *arguments: Any,
    alone: bool = False,
) -> None:
    """Call ``stage(first, stop, *arguments)`` on pieces of range(count), under a progress bar.

    The first pieces are ``least`` long; later ones grow or shrink to take `PIECE_SECONDS`.
    Compiled loops, numpy and scipy let other threads run meanwhile. No piece outlives this call.
    """
    if count < 2 * least:
        if count:
            stage(0, count, *arguments)
        return
    lock, taken, most = Lock(), 0, max(least, count // (32 * THREADS))

    def work(report: Callable[[int], None] = lambda _: None) -> None:
        nonlocal taken
        size = least
        try:
            while True:
                with lock:
                    first, taken = taken, taken + size
                if first >= count:
                    return
                start = monotonic()
                stage(first, min(first + size, count), *arguments)
                size = (
                    max(size // 2, 1)
                    if monotonic() - start > PIECE_SECONDS
                    else min(2 * size, most)
                )
                report(first + 1)
        finally:
            with lock:
                taken = count  # after an interrupt or an error, the others start nothing more

    pool = None if alone or THREADS == 1 else _pool(os.getpid(), THREADS)
    others = [pool.submit(work) for _ in range(THREADS - 1)] if pool else []
    try:
        with meter(title, count) as job:
            work(lambda done: job.advance(done - job.done))
    finally:
        wait(started := [other for other in others if not other.cancel()])
    for other in started:
        other.result()  # raises whatever that thread did


@cache
def _pool(process: int, threads: int) -> ThreadPoolExecutor | None:
    """Keep the threads between calls. A forked process has lost them, so it gets its own."""
    try:
        (pool := ThreadPoolExecutor(threads)).submit(int).result()
    except RuntimeError:  # "can't start new thread"
        return None
    return pool


_turn = RLock()


@cache
def _libraries() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


@contextmanager
def products_on_one_thread() -> Iterator[None]:
    """Stop matrix products from starting threads of their own, while ours take a product each."""
    if THREADS == 1:
        yield
    else:
        with _turn, _libraries().limit(limits=1, user_api="blas"):  # it holds for the whole process
            yield
