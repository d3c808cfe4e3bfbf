"""A Sphinx extension that fits each finished page to its reader, who may be on a phone."""

import re
import shutil
from importlib.resources import files
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup
from PIL import Image
from sphinx.application import Sphinx

from tools.lesson_times import ROOT, in_words, lesson_minutes

RUN = """<p class="run-bar"><a class="button run" href="{live}">Run this lesson</a>
<span>It runs in your browser, with nothing to install. It takes
<a href="index.html#how-long-it-takes">about {time}</a>{optional}.</span></p>"""
MORE = """<p class="more-controls">These are the widget's pictures. To click its points and use its
other controls, <a href="{live}">run the lesson</a>.</p>"""
SHORT = {
    "dbscan_tutorial.": "dt.",
    "dbscan_tutorial.definitions.": "dt.definitions.",
    "dbscan_tutorial.data.datasets.": "dt.datasets.",
    "dbscan_tutorial.core.metrics.": "dt.metrics.",
}
MATHJAX = ["LICENSE", "es5/tex-chtml-full.js", "es5/output/chtml/fonts/woff-v2/*"]


def offer_to_run(page: BeautifulSoup, lesson: Path) -> None:
    main, optional = lesson_minutes(lesson)
    more = f", and {in_words(optional)} more if you go further" if optional else ""
    live = f"live/lab/index.html?path={lesson.name}"
    bar = RUN.format(live=live, time=in_words(main), optional=more)
    page.select("h1")[0].insert_after(BeautifulSoup(bar, "html.parser"))
    for strip in page.select(".strip"):
        strip.insert_after(BeautifulSoup(MORE.format(live=live), "html.parser"))


def prepare_pictures(page: BeautifulSoup, originals: dict[str, Path]) -> None:
    """Load each picture when it is near, keep its place until then, and let a tap enlarge it."""
    for picture in page.select("img"):
        picture["loading"] = "lazy"
        if picture["src"] in originals:
            with Image.open(originals[picture["src"]]) as image:
                picture["width"], picture["height"] = map(str, image.size)
        picture.wrap(page.new_tag("button", attrs={"type": "button", "class": "enlarge"}))


def part_formulas(page: BeautifulSoup) -> None:
    r"""Set formulas that \qquad holds apart as two, so that they can take a line each."""
    for line in page.select("div.math"):
        if "\\begin" not in line.text:
            line.string = re.sub(r"(\s*\\qquad)+", r"\\] \\[", line.text)


def keep_columns(page: BeautifulSoup) -> None:
    """Mark the printed lines that are set out in columns. The rest is prose, which may wrap."""
    for output in page.select(".cell_output :is(.text_plain, .stream) pre"):
        lines = output.get_text().splitlines(keepends=True)
        output.clear()
        for line in lines:
            row = page.new_tag("span", string=line, attrs={"class": "row-of-table"})
            output.append(row if re.search(r"\S {2,}\S", line) else line)


def shorten_names(page: BeautifulSoup) -> None:
    """Write each name in the reference as the lessons do."""
    for module in page.select(".sig-prename .pre"):
        module.string = SHORT.get(module.text, module.text)


def finish_page(app: Sphinx, name: str, _: str, context: dict[str, Any], tree: Any) -> None:
    if tree is None:  # the search page
        return
    page = BeautifulSoup(context["body"], "html.parser")
    if (lesson := ROOT / "notebooks" / f"{name}.ipynb").exists():
        offer_to_run(page, lesson)
    images = app.builder.images.items()
    prepare_pictures(page, {f"_images/{copy}": app.srcdir / path for path, copy in images})
    part_formulas(page)
    keep_columns(page)
    shorten_names(page)
    context["body"] = str(page)


def copy_mathjax(app: Sphinx) -> None:
    """Serve the typesetter from the site itself, so that formulas need no other host."""
    installed = Path(str(files("mathjax"))) / "static"
    for pattern in MATHJAX:
        for original in installed.glob(f"mathjax/{pattern}"):
            copy = app.outdir / "_static" / original.relative_to(installed)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(original, copy)


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", copy_mathjax)
    app.connect("html-page-context", finish_page)
