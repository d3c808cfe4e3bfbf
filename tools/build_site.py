"""Build the reading edition into site/, from the saved lessons and the manual.

Usage: uv run --group docs tools/build_site.py [Sphinx's own flags]
"""

import shutil
import sys
import tempfile
from pathlib import Path

import nbformat
from sphinx.cmd.build import build_main

import dbscan_tutorial as dt

ROOT = Path(__file__).parent.parent
ANIMATED = {"04": dt.dbscan_naive, "05": dt.dbscan_matrix, "06": dt.dbscan_queue}


def add_animation(lesson: Path) -> None:
    """Follow the lesson's first stepper, which is a still picture here, with its whole run."""
    version, letters = ANIMATED[lesson.name[:2]], dt.datasets.letters()
    name = version.__name__
    stepper = dt.step_through(version, letters.X, 3, 4, names=letters.names)
    stepper.save_animation(lesson.with_name(f"{name}.gif"))
    notebook = nbformat.read(lesson, 4)
    at = next(
        k
        for k, cell in enumerate(notebook.cells)
        if cell.get("outputs") and "step_through(" in cell.source
    )
    text = f"Here is the whole run:\n\n![{name} running on the lettered points]({name}.gif)"
    notebook.cells.insert(at + 1, nbformat.v4.new_markdown_cell(text))
    nbformat.write(notebook, lesson)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(shutil.copytree(ROOT / "docs", Path(scratch) / "source"))
        for page in source.glob("*.md"):  # in the site, the lessons lie beside the manual
            page.write_text(page.read_text("utf-8").replace("](../notebooks/", "]("), "utf-8")
        for original in ROOT.glob("notebooks/*.ipynb"):
            copy = Path(shutil.copy(original, source))
            if copy.name[:2] in ANIMATED:
                add_animation(copy)
        built = Path(scratch) / "html"
        flags = ["-q", "-W", "--keep-going", "-d", f"{scratch}/doctrees", *sys.argv[1:]]
        if failure := build_main([*flags, str(source), str(built)]):
            sys.exit(failure)
        shutil.copytree(built, ROOT / "site", dirs_exist_ok=True)
    print(f"Open {ROOT / 'site' / 'index.html'}")
