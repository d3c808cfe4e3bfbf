"""Every lesson runs in the browser, and its printed solutions pass. Pick one with ``-k 02``."""

import re

import nbformat
import pytest

from dbscan_tutorial.cli import lessons

LIGHT = ("00", "02", "03", "04", "05", "06", "08")  # these need only numpy and matplotlib


def solutions(lesson):
    """Yield the place of each printed solution, and a cell that submits it."""
    check = None
    for place, cell in enumerate(nbformat.read(lesson, 4).cells):
        if cell.cell_type == "code":
            check = re.search(r"(?m)^dt\.check\(.*", cell.source)
        elif check and (code := re.search(r"(?s)>Solution<.*?```python\n(.*?)```", cell.source)):
            yield place, f"{code[1]}\nreply = {check[0]}\nassert reply.ok, reply"


@pytest.mark.parametrize("lesson", lessons(), ids=lambda path: path.stem)
def test_a_lesson_runs(live, server, lesson):
    live.visit(lesson.name)
    assert not any(cell["outputs"] for cell in live.cells)
    for place, source in reversed(list(solutions(lesson))):
        live.add_cell(source, place + 1)
    live.run_all()
    assert not live.troubles, "\n".join(live.troubles)
    assert all(cell["execution_count"] for cell in live.cells if cell["source"])

    from playwright.sync_api import expect

    widgets = str(live.cells).count("application/vnd.jupyter.widget-view+json")
    expect(live.notebook.locator(".jp-OutputArea-output > .jupyter-widgets")).to_have_count(
        widgets, timeout=60_000
    )
    if lesson.name.startswith(LIGHT):
        assert not [name for name, _ in server.sent if re.match("scipy|scikit|pandas", name)]
        assert sum(size for _, size in server.sent) <= 50e6
