"""Lesson 06's checks fail plausible wrong answers, and its replays show what the text says."""

import re
from collections import deque

import nbformat
import pytest

import dbscan_tutorial as dt
from dbscan_tutorial.cli import lessons


def counter(end=0, through_borders=False, first=0):
    def count_hops(start, table, is_core):
        hops, waiting = {start: first}, [start]
        while waiting:
            p = waiting.pop(end)
            for q in table[p]:
                if q not in hops and (is_core[p] or through_borders):
                    hops[q] = hops[p] + 1
                    waiting.append(q)
        return hops

    return count_hops


@pytest.mark.parametrize(
    "exercise, answer, advice",
    [
        ("06.1", "DBCEFAG", "order of a queue"),
        ("06.1", "DFGECBAD", "only once"),
        ("06.1", "DFGHECBA", "same points"),
        ("06.1", "DFECBGA", "Turn 3"),
        ("06.2", 100, "copies get in"),
        ("06.2", 4950, "starting point"),
        ("06.2", 9901, "Too many"),
        ("06.2", 199, "the second"),
        ("06.3", counter(end=-1), "shortest chain"),
        ("06.3", counter(first=1), "shortest chain"),
        ("06.3", counter(through_borders=True), "you reach H"),
        ("06.3", lambda start, *_: {start: 0}, "never reach A"),
        ("06.3", lambda *_: [0] * 12, "dictionary"),
    ],
)
def test_wrong_answers(exercise, answer, advice):
    feedback = dt.check(exercise, answer)
    assert not feedback.ok and advice in feedback.message


def test_a_list_may_serve_as_the_queue():
    assert dt.check("06.3", counter()).ok


def test_the_printed_growth_lets_in_as_many_as_the_check_expects():
    served = []

    class Counting(deque):
        def popleft(self):
            served.append(super().popleft())
            return served[-1]

    cells = nbformat.read(next(p for p in lessons() if p.name.startswith("06")), 4).cells
    task = next(cell.source for cell in cells if "### Exercise 06.2" in cell.source)
    names = {"deque": Counting, "start": 0, "cluster": 0, "NOISE": -1, "data": range(100)}
    names |= {"labels": [-1] * 100, "is_core": [True] * 100, "neighbourhood": lambda data, p: data}
    exec(re.search("```python\n(.*?)```", task, re.DOTALL)[1], names)
    assert dt.check("06.2", len(served)).ok


@pytest.mark.parametrize("seed, blue", [(None, range(7)), (1, range(6, 10))])
def test_the_predictions(seed, blue):
    run = dt.step_through(dt.dbscan_queue, dt.datasets.letters().X, 3, 4, seed=seed).recordings[0]
    assert all((step.labels[step.waiting] >= 0).all() for step in run.steps)
    assert not any(6 in step.waiting for step in run.steps[run.cluster_starts[1] :])
    assert (run.result.labels == 0).nonzero()[0].tolist() == list(blue)
