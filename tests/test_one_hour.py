"""The one-hour notebook: its length, and the answers that it gives in prose."""

import os
import re
import subprocess
import sys

import nbformat
import numpy as np
import pytest

import dbscan_tutorial as dt
from dbscan_tutorial.cli import lessons
from dbscan_tutorial.exercises.practice_problems import relation
from dbscan_tutorial.exercises.worksheet import Heading, Table

CELLS = nbformat.read(next(p for p in lessons() if p.stem == "dbscan-in-one-hour"), 4).cells
PROSE = "\n".join(cell.source for cell in CELLS if cell.cell_type == "markdown")
LETTERS = dt.datasets.letters()


def table_rows(first_cell):
    lines = re.findall(rf"^\| {first_cell} \| (.*) \|$", PROSE, re.MULTILINE)
    return [line.split(" | ") for line in lines]


def test_it_has_at_most_3000_words_with_the_folded_ones_and_the_code():
    assert sum(len(cell.source.split()) for cell in CELLS) <= 3000


def test_each_part_but_the_self_test_links_to_its_full_lesson():
    parts = re.split(r"^## \d · ", PROSE, flags=re.MULTILINE)[1:-1]
    assert len(parts) == 7 and all(re.search(r"In full: \[.*\.ipynb\)", part) for part in parts)


def test_the_run_by_hand_is_the_worked_solutions():
    parts = dt.worked_solution(LETTERS.X, 3, 4).parts
    growth = next(part for part in parts if isinstance(part, Table) and part.rows[0][0] == "Take")
    assert table_rows("Take") + table_rows("[A-L]") == [row[1:] for row in growth.rows]
    steps = [part.words for part in parts if isinstance(part, Heading) and "Step" in part.words]
    assert len(steps) == 3 and steps == re.findall(r"\*\*(Step \d\. .*?)\.?\*\*", PROSE)


@pytest.mark.parametrize("pair, answer", [("BE", "reachable"), ("EB", "connected"), ("JK", "none")])
def test_the_probes_answers(pair, answer):
    assert relation(dt.Problem(LETTERS.X, 3, 4), *map(LETTERS.names.index, pair)) == answer
    assert dt.dbscan_queue(LETTERS.X, 3, 3).n_clusters == 1


def test_the_distance_tables_answer():
    distances = np.array(table_rows(r"\*\*[P-T]\*\*"), dtype=float)
    result = dt.dbscan_queue(distances, 2, 4, "precomputed")
    assert (distances <= 2).sum(axis=1).tolist() == [3, 4, 3, 3, 2]
    assert result.kinds.tolist() == ["border", "core", "border", "border", "noise"]
    assert relation(result.data, 0, 3) == "connected"


def test_the_explorers_answers():
    def counts(data, radii):
        return [dt.dbscan_queue(data.X, eps, data.min_samples).n_clusters for eps in radii]

    assert counts(dt.datasets.blobs(), [0.05, 0.5, 0.75, 1, 1.2, 2]) == [0, 3, 3, 3, 1, 1]
    by_chance = counts(dt.datasets.uniform(), 0.04 * 1.1 ** np.arange(14))
    assert max(by_chance) > 2
    assert not any(a == b == c > 1 for a, b, c in zip(by_chance, by_chance[1:], by_chance[2:]))


def test_the_practice_problems_answer():
    seed = re.search(r"dt\.practice\((\d+)\)", "".join(cell.source for cell in CELLS))[1]
    found = re.search(r"\(a\) (.*)\. \(b\) (.*), with (.) as noise.*\(c\) (\w+)", PROSE)
    core, clusters, noise, related = found.groups()
    assert dt.practice(int(seed)).check(clusters, core=core, noise=noise, relation=related)


def test_in_a_browser_the_first_half_waits_for_no_large_library():
    code = "\n".join(cell.source for cell in CELLS if cell.cell_type == "code")
    half = code[: code.index("blobs = ")] + "dt.practice(10).check('ABC')\n"
    script = half + "import sys\nassert not {'scipy', 'sklearn', 'pandas'} & set(sys.modules)"
    subprocess.run(
        [sys.executable, "-c", script], check=True, env=os.environ | {"MPLBACKEND": "agg"}
    )
