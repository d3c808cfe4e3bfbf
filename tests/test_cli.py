import pytest
from jupyterlab.labapp import LabApp

from dbscan_tutorial import cli


def test_a_learners_lesson_is_never_overwritten(tmp_path, capsys):
    cli.main([str(tmp_path), "--copy-only"])
    first, second, *_ = copies = sorted(tmp_path.iterdir())
    assert [copy.read_bytes() for copy in copies] == list(map(cli.working_copy, cli.lessons()))
    first.write_text("mine")
    second.unlink()
    cli.main(["--copy-only", str(tmp_path)])
    assert first.read_text() == "mine" and second.exists()
    assert f"Kept your {first.name} (it differs" in capsys.readouterr().out


def test_jupyter_opens_lesson_00_on_loopback_with_the_users_flags(tmp_path, monkeypatch):
    flags = []
    monkeypatch.setattr(LabApp, "launch_instance", flags.extend)
    monkeypatch.setattr(cli.subprocess, "Popen", lambda command: None)
    monkeypatch.chdir(tmp_path)
    cli.main(["--port", "9999"])
    assert f"--ServerApp.root_dir={tmp_path / 'dbscan-course'}" in flags
    assert "--LabApp.default_url=/lab/tree/00-start-here.ipynb" in flags
    assert flags[-3:] == ["--ip=127.0.0.1", "--port", "9999"]


def test_a_folder_that_cannot_be_made_is_reported(tmp_path, capsys):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit):
        cli.main([str(tmp_path / "file")])
    assert "Cannot copy" in capsys.readouterr().err
