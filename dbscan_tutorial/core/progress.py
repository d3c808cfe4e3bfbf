"""A progress bar that appears only when a job turns out to be long."""

import tracemalloc
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Any

QUIET_SECONDS = 2.0


class Meter:
    """Adds up the work done, and redraws a bar a few times a second once the quiet time is over."""

    def __init__(self, title: str, total: float) -> None:
        self.title, self.total, self.done = title, total, 0.0
        self.start, self.next_drawing = monotonic(), 0.0
        self.bar: Any = None

    def advance(self, amount: float = 1) -> None:
        if not self.done:  # the first piece may have waited for the compiler, so count from here
            self.next_drawing = monotonic() + QUIET_SECONDS
        self.done += amount
        # A bar's own memory would spoil a measurement of the job's.
        if self.done and monotonic() >= self.next_drawing and not tracemalloc.is_tracing():
            from tqdm import tqdm

            tqdm.monitor_interval = 0  # its watchdog is a thread, which a browser cannot start
            self.next_drawing = monotonic() + 0.2
            if self.bar is None:
                layout = "{l_bar}{bar}| {unit}"
                self.bar = tqdm(desc=self.title, total=1, unit="", bar_format=layout, leave=False)
            share = min(self.done / self.total, 1)
            self.bar.unit = f"about {(monotonic() - self.start) * (1 / share - 1):,.0f} s left"
            self.bar.update(share - self.bar.n)


@contextmanager
def meter(title: str, total: float) -> Iterator[Meter]:
    """Measure a job of ``total`` units, and clear its bar away however the job ends."""
    job = Meter(title, total)
    try:
        yield job
    finally:
        if job.bar is not None:
            job.bar.close()
