"""A progress bar that appears only when a job turns out to be long."""

import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from time import monotonic
from typing import Any, ParamSpec, TypeVar

QUIET_SECONDS = 2.0

P = ParamSpec("P")
T = TypeVar("T")


class Meter:
    """Adds up the work done, and redraws a bar a few times a second once the quiet time is over."""

    def __init__(self, title: str, total: float) -> None:
        self.title, self.total, self.done = title, total, 0.0
        self.next_drawing = monotonic() + QUIET_SECONDS
        self.bar: Any = None

    def advance(self, amount: float = 1) -> None:
        self.done += amount
        # A bar's own memory would spoil a measurement of the job's.
        if monotonic() >= self.next_drawing and not tracemalloc.is_tracing():
            from tqdm import tqdm

            self.next_drawing = monotonic() + 0.2
            done = min(self.done, self.total)
            if self.bar is None:
                layout = "{l_bar}{bar}| {remaining} left"
                self.bar = tqdm(
                    desc=self.title, total=self.total, initial=done, bar_format=layout, leave=False
                )
            self.bar.update(done - self.bar.n)


@contextmanager
def meter(title: str, total: float) -> Iterator[Meter]:
    """Measure a job of ``total`` units, and clear its bar away however the job ends."""
    job = Meter(title, total)
    try:
        yield job
    finally:
        if job.bar is not None:
            job.bar.close()


_running: ContextVar[Meter | None] = ContextVar("running", default=None)


def shows_progress(passes: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Give a bar to a version that measures every distance at most ``passes`` times."""

    def decorate(version: Callable[P, T]) -> Callable[P, T]:
        @wraps(version)
        def run(*args: P.args, **kwargs: P.kwargs) -> T:
            with meter(version.__name__, passes) as job:
                token = _running.set(job)
                try:
                    return version(*args, **kwargs)
                finally:
                    _running.reset(token)

        return run

    return decorate


def measured(share: float) -> None:
    """Tell the running version's bar that this share of all distances has been measured."""
    if job := _running.get():
        job.advance(share)
