"""A learner's answered copy of the 0.1.0 lessons must keep running. Never edit `lessons/`.

It holds their code cells, each exercise followed by its printed solution and a check of that.
"""

from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

LESSONS = sorted(Path(__file__).with_name("lessons").glob("*.ipynb"))


def test_all_are_here():
    assert len(LESSONS) == 14


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_an_answered_copy_runs(path, tmp_path):
    ran = NotebookClient(nbformat.read(path, 4), timeout=300).execute(cwd=tmp_path)
    assert all(cell.execution_count for cell in ran.cells)
