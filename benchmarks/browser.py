"""Time each lesson in the live edition, in headless Chromium, served from this machine.

Usage: PYODIDE_DIR=... uv run --group checks --group docs benchmarks/browser.py [02 ...]
"""

import os
import sys
import tempfile
from pathlib import Path
from time import perf_counter

from common import row, table

from dbscan_tutorial.cli import lessons
from tests.live import driving
from tools import build_live


def visit(live: driving.Live, name: str, sent: list[tuple[str, int]]) -> list[str]:
    """Give the seconds until Python is ready and until the last cell has run, and the megabytes."""
    sent.clear()
    start = perf_counter()
    live.visit(name)
    ready = perf_counter() - start
    live.run_all()
    done = perf_counter() - start
    assert not live.troubles, live.troubles
    return [f"{ready:.0f}", f"{done:.0f}", f"{sum(size for _, size in sent) / 1e6:.0f}"]


def browser(*chosen: str) -> None:
    """Cold is a new browser profile. Warm is a second visit, in a new tab."""
    if not os.environ.get("PYODIDE_DIR"):
        return print("\nThe live edition is left out: it needs PYODIDE_DIR.")
    measures = ["ready (s)", "all run (s)", "MB"]
    table("In a browser", "Lesson", *(f"{v}: {m}" for v in ("Cold", "Warm") for m in measures))
    with tempfile.TemporaryDirectory() as site, driving.serve(Path(site)) as server:
        build_live.build(Path(site))
        for lesson in lessons():
            if lesson.name.startswith(chosen or ""):
                with driving.visitor(server.url) as live:
                    cold = visit(live, lesson.name, server.sent)
                    live.page.wait_for_timeout(4000)  # a reader stays while the page saves
                    row(lesson.stem, *cold, *visit(live, lesson.name, server.sent))


if __name__ == "__main__":
    browser(*sys.argv[1:])
