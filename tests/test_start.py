"""start.py, with stand-ins for pip and uv."""

import os
import shutil
import subprocess
import sys

import pytest

import start

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the stand-in for uv is a shell script")

PIP = """
import pathlib, sys
uv = pathlib.Path(sys.argv[sys.argv.index("--target") + 1], "bin", "uv")
uv.parent.mkdir(parents=True)
uv.write_text('#!/bin/sh\\nprintf "%s\\\\n" "$@"; exit 7')
uv.chmod(0o755)
"""


@pytest.fixture
def clone(tmp_path):
    (folder := tmp_path / "my clone").mkdir()
    shutil.copy(start.__file__, folder)
    return folder


def run(clone, *arguments, pip=PIP):
    (clone.parent / "pip.py").write_text(pip)
    command = [sys.executable, clone / "start.py", *arguments]
    return subprocess.run(
        command, cwd=clone.parent, env={"PATH": ""}, capture_output=True, text=True
    )


def test_uv_is_installed_once_and_a_learner_gets_no_test_tools(clone):
    first, second = run(clone, "my lessons", "--port=9"), run(clone)
    assert "Installing uv" in first.stdout and "Installing uv" not in second.stdout
    words = ["run", "--project", str(clone), "--no-dev", "dbscan-tutorial"]
    assert first.stdout.splitlines()[1:] == [*words, "my lessons", "--port=9"]
    assert second.stdout.splitlines() == words and second.returncode == 7


def test_the_tests_run_in_the_clone_with_their_tools(clone):
    words = run(clone, "--test", "-k", "a or b").stdout.splitlines()
    assert words[2:4] == ["--directory", str(clone)] and "--group=checks" in words
    assert words[-3:] == ["pytest", "-k", "a or b"]


def test_a_failure_of_pip_is_explained(clone):
    ran = run(clone, pip="raise SystemExit('No module named pip')")
    assert ran.returncode == 1 and "python3-pip" in ran.stderr and "Traceback" not in ran.stderr
