"""What an editor or a type checker sees of the package."""

import inspect
import subprocess
import sys
from pathlib import Path

import jedi
import pytest

import dbscan_tutorial as dt

ROOT = Path(dt.__file__).parent.parent


def test_a_users_type_checker_knows_every_name(tmp_path):
    pytest.importorskip("mypy")
    lines = [f"reveal_type(dt.{name})" for name in [*dt.__all__, "__version__"]]
    lines += ["dt.dbscan_quue([0], 1, 1)", "dt.dbscan_queue([0], 1, 1).lables"]
    (tmp_path / "mine.py").write_text("\n".join(["import dbscan_tutorial as dt", *lines]))
    command = [sys.executable, "-m", "mypy", "--follow-imports=silent", tmp_path / "mine.py"]
    said = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    assert said.count("Revealed type") == len(dt.__all__) + 1 and 'is "Any"' not in said
    assert 'no attribute "dbscan_quue"' in said and 'no attribute "lables"' in said
    assert "Found 2 errors" in said


def test_an_editor_completes_a_results_attributes():
    code = "import dbscan_tutorial as dt\ndt.dbscan_queue([0], 1, 1).n_clu"
    completions = jedi.Script(code, project=jedi.Project(ROOT)).complete()
    assert [each.name for each in completions] == ["n_clusters"]


@pytest.mark.parametrize("name", dt.__all__)
def test_a_signature_is_short_enough_to_read(name):
    if callable(thing := getattr(dt, name)):
        assert all(len(str(each)) < 80 for each in inspect.signature(thing).parameters.values())
