"""What can be checked of the live edition with no Pyodide to run it on."""

import json
import re
import tomllib
from zipfile import ZipFile

import nbformat
import pytest

from dbscan_tutorial.cli import lessons
from tools import build_live


def test_without_pyodide_the_site_points_at_the_cdn(tmp_path, monkeypatch):
    pytest.importorskip("jupyterlite_core", reason="the site needs the docs group")
    monkeypatch.delenv("PYODIDE_DIR", raising=False)
    build_live.build(tmp_path)
    live = tmp_path / "live"
    plan = json.loads((live / "course/plan.json").read_text())
    assert plan["pyodide"] == "https://cdn.jsdelivr.net/pyodide/v0.27.7/full/"
    assert not (live / "pyodide").exists()
    assert 'id="course-bar"' in (live / "lab/index.html").read_text("utf-8")
    with ZipFile(live / "course" / plan["at_start"]["copied"]) as archive:
        names = archive.namelist()
    assert {"dbscan_tutorial/__init__.pyi", "dbscan_tutorial/widgets/style.css"} <= set(names)
    assert not [name for name in names if name.endswith((".so", ".pyd", ".pyc"))]

    listed = json.loads((live / "api/contents/all.json").read_text("utf-8"))["content"]
    assert {file["name"] for file in listed} == {"explorer.ipynb", *(x.name for x in lessons())}
    for lesson in lessons():
        saved, served = (nbformat.read(x, 4).cells for x in (lesson, live / "files" / lesson.name))
        assert [cell.source for cell in served] == [cell.source for cell in saved]
        assert not any(cell.get("outputs") for cell in served)

    # Under another name, every learner's answers would be out of reach.
    settings = json.loads((live / "jupyter-lite.json").read_text("utf-8"))["jupyter-config-data"]
    assert settings["contentsStorageName"] == "dbscan-tutorial"


def test_another_pyodide_is_refused_before_the_site_is_touched(tmp_path, monkeypatch):
    (tmp_path / "pyodide-lock.json").write_text('{"info": {"version": "0.28.0"}}')
    (tmp_path / "live").mkdir()
    monkeypatch.setenv("PYODIDE_DIR", str(tmp_path))
    with pytest.raises(SystemExit, match="must hold Pyodide 0.27.7"):
        build_live.build(tmp_path)
    assert (tmp_path / "live").exists()


def test_every_dependency_reaches_the_browser():
    project = tomllib.loads((build_live.ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    needed = {re.match(r"[\w-]+", line)[0] for line in project["dependencies"]}
    listed = build_live.PYODIDE_AT_START + build_live.PYODIDE_ON_DEMAND
    listed += build_live.COPIED_AT_START + build_live.COPIED_ON_DEMAND
    brought_by_others, not_wanted = {"pillow", "pygments"}, {"jupyterlab", "numba"}
    assert needed - {name.replace("_", "-") for name in listed} == brought_by_others | not_wanted
