"""Turn each widget of a lesson into a strip of frames, which docs/_static/strip.js flips."""

import ast
import io
import json
import tempfile
from contextlib import chdir, redirect_stdout
from html import escape
from pathlib import Path
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from matplotlib import pyplot
from nbformat import NotebookNode
from PIL import Image
from traitlets.config import Config

import dbscan_tutorial as dt
from tools.lesson_times import is_widget

FRAMES = "_static/frames"
STRIP = """<figure class="strip" data-folder="{folder}" data-captions="{captions}">
<img src="{folder}/{at}.png" width="{width}" height="{height}"
alt="A picture of the points. The caption below says what it shows.">
<div class="controls pst-js-only">
<button type="button" class="play">Play</button>
<button type="button" class="back" aria-label="Previous frame">‹</button>
<input type="range" min="0" max="{last}" value="{at}" aria-label="Frame" autocomplete="off">
<button type="button" class="on" aria-label="Next frame">›</button>
</div>
<figcaption><span>{caption}</span></figcaption>
</figure>"""


def as_html(caption: str) -> str:
    """Write a caption, in which an indented line is source code."""
    return "<br>".join(
        f"<code>{escape(line.strip())}</code>" if line.startswith("    ") else escape(line)
        for line in caption.splitlines()
    )


def strip(widget: Any, source: Path, name: str) -> str:
    """Save a widget's frames among the site's sources, and give the HTML that shows them.

    It opens where the live widget does, which is before the answer to any prediction.
    """
    texts, pictures = zip(*widget.frames())
    captions = [as_html(text) for text in texts]
    folder = f"{FRAMES}/{name}"
    (source / folder).mkdir(parents=True)
    for number, png in enumerate(pictures):
        picture = Image.open(io.BytesIO(png)).convert("RGB")
        palette = picture.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
        palette.save(source / folder / f"{number}.png")
    return STRIP.format(
        folder=folder,
        captions=escape(json.dumps(captions)),
        caption=captions[widget.first_frame],
        at=widget.first_frame,
        last=len(captions) - 1,
        width=picture.width,
        height=picture.height,
    )


def stands_alone(code: str) -> bool:
    return all(node.id == "dt" for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name))


def add_strips(notebook: NotebookNode, source: Path, name: str) -> None:
    """Put a strip in place of each widget's saved picture, running no more cells than it takes."""
    pyplot.switch_backend("agg")  # the lesson's own figures are saved, and need not be drawn
    config = Config()
    config.HistoryManager.enabled = False
    config.DisplayFormatter.active_types = ["text/plain"]
    shell = InteractiveShell.instance(config=config)
    shell.reset()
    shell.push({"dt": dt})

    def run(cell: NotebookNode) -> Any:
        with redirect_stdout(io.StringIO()):
            outcome = shell.run_cell(cell.source)
        pyplot.close("all")
        outcome.raise_error()
        return outcome.result

    not_yet_run: list[NotebookNode] = []
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):  # some lessons write files
        for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
            if not is_widget(cell):
                not_yet_run.append(cell)
                continue
            while not_yet_run and not stands_alone(cell.source):
                run(not_yet_run.pop(0))
            html = strip(run(cell), source, f"{name}-{cell.execution_count}")
            cell.outputs[-1].data = {"text/html": html}
