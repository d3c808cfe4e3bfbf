import asyncio
import json
import os
import shutil
import subprocess
from pathlib import Path

import nbformat
import pytest
from jupyterlab.labapp import LabApp
from nbformat.v4 import new_code_cell, new_notebook, new_output

import dbscan_tutorial as dt
from dbscan_tutorial import cli
from dbscan_tutorial.cli.contents import VIEW, PictureKeeper
from dbscan_tutorial.exercises.progress import progress


@pytest.fixture
def launch(monkeypatch):
    """Run the command up to where Jupyter would start, and give Jupyter's flags."""

    def run(*arguments):
        flags = []
        monkeypatch.setattr(LabApp, "launch_instance", flags.extend)
        monkeypatch.setattr(cli.subprocess, "Popen", lambda command, **to: streams.update(to))
        cli.main(list(map(str, arguments)))
        return flags

    run.streams = streams = {}
    return run


def work_on(path, answers, when):
    """Save a lesson as Jupyter would, after running the checks of some exercises."""
    notebook = nbformat.read(path, 4)
    notebook.metadata.language_info = {"name": "python"}
    for name, said in answers.items():
        [cell] = [c for c in notebook.cells if c.cell_type == "code" and f'"{name}"' in c.source]
        cell.outputs = [new_output("execute_result", {"text/plain": said})]
    nbformat.write(notebook, path)
    os.utime(path, (when, when))


def test_a_learners_lesson_is_never_overwritten(tmp_path, capsys):
    cli.main([str(tmp_path), "--copy-only"])
    first, second, *_ = copies = sorted(tmp_path.iterdir())
    assert [copy.name for copy in copies] == [each.name for each in cli.lessons()]
    first.write_text("mine")
    second.unlink()
    capsys.readouterr()
    cli.main(["--copy-only", str(tmp_path)])
    assert first.read_text() == "mine" and second.exists()
    said = capsys.readouterr().out
    assert said.startswith("Copied 1 lesson to") and len(said.splitlines()) == 2


def test_a_working_copy_is_the_lesson_with_no_outputs():
    lesson = cli.lessons()[2]
    original, copy = nbformat.read(lesson, 4), nbformat.reads(cli.working_copy(lesson).decode(), 4)
    nbformat.validate(copy)
    assert [cell.source for cell in copy.cells] == [cell.source for cell in original.cells]
    assert any(cell.get("outputs") for cell in original.cells)
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in copy.cells)


def test_jupyter_opens_lesson_00_on_loopback_with_the_users_flags(tmp_path, monkeypatch, launch):
    monkeypatch.chdir(tmp_path)
    flags = launch("--port", "9999")
    assert f"--ServerApp.root_dir={tmp_path / 'dbscan-course'}" in flags
    assert "--LabApp.default_url=/lab/tree/00-start-here.ipynb" in flags
    assert flags[-3:] == ["--ip=127.0.0.1", "--port", "9999"]
    assert launch.streams == {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


def test_coming_back_opens_the_last_lesson_and_says_what_is_done(tmp_path, launch, capsys):
    launch(tmp_path)
    right, wrong = repr(dt.check("13.1", 167)), repr(dt.check("13.1", 1))
    work_on(tmp_path / "03-reachability.ipynb", {"03.1": right}, when=1000)
    work_on(tmp_path / "02-neighbourhoods.ipynb", {"02.1": right, "02.2": wrong}, when=2000)
    (tmp_path / "04-naive-loop.ipynb").write_bytes(cli.lessons()[4].read_bytes())  # newer, unused
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert "--LabApp.default_url=/lab/tree/02-neighbourhoods.ipynb" in launch(tmp_path)
    said = capsys.readouterr().out
    assert "as last saved: 2 of " in said and "04-naive-loop" not in said
    assert "02-neighbourhoods  1 of 3 done, with 02.2 and 02.3 to do" in said
    assert before == {path: path.read_bytes() for path in tmp_path.iterdir()}


def test_lessons_not_yet_begun_are_named_if_they_have_been_revised(tmp_path, launch, capsys):
    launch(tmp_path)
    for name in "02-neighbourhoods.ipynb", "03-reachability.ipynb":
        shutil.copy(Path(__file__).parent / "released" / "lessons" / name, tmp_path)
    work_on(tmp_path / "02-neighbourhoods.ipynb", {}, when=1000)
    assert "revised" not in capsys.readouterr().out
    launch(tmp_path)
    assert "revised since you copied them: 03-reachability." in capsys.readouterr().out


def test_only_a_checks_own_verdict_counts(tmp_path):
    def cell(source, printed):
        return new_code_cell(source, outputs=[new_output("stream", text=printed)])

    cells = [
        cell('print(dt.check("01.1", a))\nprint(dt.check("01.2", b))', "✓ Right.\n✗ Not yet.\n"),
        cell('print(dt.grade(f))\ndt.check("01.3", ...)', f"✓ Passed.\n{dt.check('01.3', ...)}"),
        cell('# dt.check("01.4", c)', "✓\n"),
    ]
    nbformat.write(new_notebook(cells=cells), tmp_path / "mine.ipynb")
    [lesson] = progress(tmp_path).lessons
    assert lesson.exercises == {"01.1": True, "01.2": False, "01.3": False}


def test_a_dead_widget_gives_way_to_its_picture_and_opening_rewrites_nothing(tmp_path):
    bundles = [{VIEW: {"model_id": "a"}, "image/png": "AAAA"}, {VIEW: {"model_id": "b"}}]
    outputs = [new_output("display_data", bundle) for bundle in bundles]
    notebook = new_notebook(cells=[new_code_cell("widget", outputs=outputs)])
    nbformat.write(notebook, old := tmp_path / "old.ipynb")
    before, manager = old.read_bytes(), PictureKeeper(root_dir=str(tmp_path))
    manager.notary.db_file, manager.notary.secret = ":memory:", b"test"
    opened = asyncio.run(manager.get("old.ipynb"))["content"]
    asyncio.run(manager.save({"type": "notebook", "content": json.loads(before)}, "new.ipynb"))
    for each in opened, nbformat.read(tmp_path / "new.ipynb", 4):
        assert [list(output.data) for output in each.cells[0].outputs] == [["image/png"], [VIEW]]
    assert old.read_bytes() == before


def test_a_folder_that_cannot_be_made_is_reported(tmp_path, capsys):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit):
        cli.main([str(tmp_path / "file")])
    assert "Cannot copy" in capsys.readouterr().err
