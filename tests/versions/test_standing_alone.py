import ast
import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from IPython import display

import dbscan_tutorial as dt
from dbscan_tutorial.versions import distance_matrix, naive_loop, queue_based
from dbscan_tutorial.versions.adapter import FILES
from tests.strategies import problems


@pytest.fixture
def shown(monkeypatch):
    bundles = []
    monkeypatch.setattr(display, "display", lambda bundle, raw: bundles.append(bundle))
    return bundles


@pytest.mark.parametrize("file", FILES.values())
def test_a_copy_runs_in_an_empty_folder(file, tmp_path):
    copy = Path(shutil.copy(file.__file__, tmp_path))
    code = (
        f"import sys; sys.modules['dbscan_tutorial'] = None; import queue, {copy.stem} as mine\n"
        "print(*(each.tolist() for each in mine.dbscan([0, 1, 2, 9], 1, 3)), queue.Queue.__name__)"
    )
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert printed.strip() == "[0, 0, 0, -1] [False, True, False, False] Queue"


@pytest.mark.parametrize("file", FILES.values())
def test_a_file_is_short_and_needs_only_numpy(file):
    text = Path(file.__file__).read_text(encoding="utf-8")
    assert len(text.splitlines()) <= 60
    for node in ast.walk(ast.parse(text)):
        assert not getattr(node, "decorator_list", None) and not getattr(node, "level", 0)
        if isinstance(node, ast.Import | ast.ImportFrom):
            module = getattr(node, "module", node.names[0].name).split(".")[0]
            assert module in {"numpy", *sys.stdlib_module_names}


@given(problems(["euclidean"]))
def test_the_files_give_the_fast_versions_arrays(problem):
    expected = dt.dbscan_fast(*problem)
    for file in FILES.values():
        labels, is_core = file.dbscan(*problem[:3])
        assert np.array_equal(labels, expected.labels) and np.array_equal(is_core, expected.is_core)


def test_another_distance_is_an_argument():
    for file, manhattan in [
        (naive_loop, lambda a, b: sum(abs(x - y) for x, y in zip(a, b))),
        (distance_matrix, lambda A, B: abs(A[:, None] - B).sum(axis=2)),
        (queue_based, lambda a, B: abs(B - a).sum(axis=1)),
    ]:
        assert file.dbscan([[0, 0], [2, 2], [2, 5]], 3, 2, manhattan)[0].tolist() == [-1, 0, 0]


@pytest.mark.parametrize("version", [*FILES, queue_based.dbscan])
def test_what_is_shown_runs_when_pasted(version, shown):
    dt.show_source(version)
    exec(shown[0]["text/plain"], cell := {})
    assert cell["dbscan"]([[0], [1], [9]], 1, 2)[0].tolist() == [0, 0, -1]


def test_side_by_side_every_job_is_marked_in_every_version(shown):
    dt.show_source(*FILES, start="cluster = 0")
    _, *columns = shown[0]["text/html"].split("<b>")
    assert [set(re.findall("[①-⑤]", column)) for column in columns] == [set("①②③④⑤")] * 3


def test_compare_takes_the_files_as_they_are():
    runs = dt.compare([0, 1, 2, 9], 1, 3, *(file.dbscan for file in FILES.values())).runs[3:]
    assert [run.name for run in runs] == ["naive_loop", "distance_matrix", "queue_based"]
    assert all(run.verdict.ok for run in runs)
