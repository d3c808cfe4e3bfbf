"""Run a lesson, save it, stop, and start again, in a real JupyterLab."""

import os
import shutil

import nbformat
import pytest
from nbformat.sign import NotebookNotary

from dbscan_tutorial.cli.contents import VIEW
from tests.browser import CHROMIUM, lab

LESSON = "03-reachability.ipynb"


@pytest.mark.skipif(not (CHROMIUM or os.environ.get("REQUIRE_BROWSER")), reason="needs Chromium")
def test_the_last_lesson_opens_with_its_pictures(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "data"))  # where trust is recorded
    first, second = tmp_path / "first", tmp_path / "second"
    with lab(first) as course:
        probe = "import dbscan_tutorial as dt\ndt.probe([[0, 0], [1, 0], [5, 5]], 1, 2)"
        course.run_cells(LESSON, probe, 'dt.check("13.1", 167)')
        course.notebook.locator(".dt-view").wait_for()
        course.command("docmanager:save")
        with_views = course.page.evaluate("jupyterapp.shell.currentWidget.model.toJSON()")
    assert VIEW in str(with_views) and VIEW not in (course.folder / LESSON).read_text("utf-8")

    shutil.copytree(course.folder, second / "course")
    shutil.copytree(first / "workspaces", second / "workspaces")
    older = nbformat.from_dict(with_views)  # as 0.1.0 saved it, and trusted it
    nbformat.write(older, path := second / "course" / "older.ipynb")
    NotebookNotary().sign(nbformat.read(path, 4))
    before = path.read_bytes()
    with lab(second) as course:
        course.page.wait_for_function(
            "name => jupyterapp.shell.currentWidget.context.path == name", arg=LESSON
        )
        for name in LESSON, "older.ipynb":
            course.open(name)
            course.notebook.locator(".jp-RenderedImage img").wait_for()
            assert "widget:" not in course.notebook.inner_text()
    assert path.read_bytes() == before
    assert "03-reachability  1 of 1 done" in (second / "server.log").read_text("utf-8")
