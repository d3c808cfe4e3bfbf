"""Lay out the lessons and the manual in one folder, for Sphinx to read."""

import re
import shutil
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import nbformat

import dbscan_tutorial as dt
from tools import practice_page
from tools.lesson_times import ROOT
from tools.reading.strips import add_strips, strip

FILM = re.compile(r"!\[[^]]*\]\(images/explorer\.gif\)")


def relinked(text: str) -> str:
    """Mend the links between lessons and the manual, which share one folder in the site."""
    return re.sub(r"\]\(\.\./(notebooks|docs)/", "](", text)


def copy_lesson(original: Path, source: Path) -> None:
    notebook = nbformat.reads(relinked(original.read_text("utf-8")), 4)
    add_strips(notebook, source, original.stem)
    nbformat.write(notebook, source / original.name)


def copy_page(original: Path, source: Path) -> None:
    """Copy a page of the manual, with a strip for the GIF, which would play by itself."""
    text = relinked(original.read_text("utf-8"))
    if FILM.search(text):
        html = strip(dt.explore("moons", controls=["eps"]), source, original.stem)
        text = html.join(FILM.split(text))
    (source / original.name).write_text(text, "utf-8")


def gather(source: Path) -> None:
    """Fill a new folder. Drawing the frames takes longest, so every core helps."""
    shutil.copytree(ROOT / "docs", source)
    with ProcessPoolExecutor() as pool:
        jobs = [pool.submit(copy_lesson, path, source) for path in ROOT.glob("notebooks/*.ipynb")]
        jobs += [pool.submit(copy_page, path, source) for path in ROOT.glob("docs/*.md")]
        jobs += [pool.submit(practice_page.write, source)]
        for job in jobs:
            job.result()
