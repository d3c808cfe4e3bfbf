"""Run lessons and save their outputs, in a form that reads well with no kernel.

Usage: python tools/refresh_lessons.py [LESSON.ipynb ...]    (default: all)
"""

import base64
import io
import os
import sys
from pathlib import Path
from time import perf_counter

import nbformat
from nbclient import NotebookClient
from PIL import Image

NOTEBOOKS = Path(__file__).parent.parent / "notebooks"
KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}


def quantised(png: str) -> str:
    """Shrink a base64 PNG to a palette, which cuts it to about a third."""
    image = Image.open(io.BytesIO(base64.b64decode(png))).convert("RGB")
    saved = io.BytesIO()
    image.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(
        saved, "PNG", optimize=True
    )
    return base64.b64encode(saved.getvalue()).decode()


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    notebook.metadata = {"kernelspec": KERNEL}
    client = NotebookClient(
        notebook, record_timing=False, store_widget_state=False, coalesce_streams=True
    )
    client.execute(cwd=path.parent)
    notebook.metadata = {"kernelspec": KERNEL}
    for cell in notebook.cells:
        alt = cell.metadata.get("mystnb", {}).get("image", {}).get("alt")
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            # A saved view of a widget has no model behind it, and would hide the picture.
            data.pop("application/vnd.jupyter.widget-view+json", None)
            if "image/png" in data:
                data["image/png"] = quantised(data["image/png"])
                if alt:
                    output.metadata.setdefault("image/png", {})["alt"] = alt
    nbformat.write(notebook, path)


if __name__ == "__main__":
    os.environ["TQDM_DISABLE"] = "1"
    for lesson in map(Path, sys.argv[1:] or sorted(NOTEBOOKS.glob("*.ipynb"))):
        start = perf_counter()
        refresh(lesson)
        print(f"{lesson.name}: {perf_counter() - start:.0f} s, {lesson.stat().st_size // 1000} KB")
