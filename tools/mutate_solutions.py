"""Test the exercises' checks: break each printed solution in every small way, and check it.

A mutant is wrong by the lights of `mutate_tasks`. Every wrong mutant must fail its check, and
every other must pass.

Usage: python tools/mutate_solutions.py [LESSON OR EXERCISE ...]      such as 02 or 02.3
"""

import re
import sys
import warnings
from collections.abc import Callable, Iterator
from copy import deepcopy
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import nbformat
import numpy as np

import dbscan_tutorial as dt
from dbscan_tutorial.cli import lessons
from dbscan_tutorial.exercises.answers import LETTERS
from dbscan_tutorial.grader.running import run
from tools.mutate_source import mutants, outcome, report
from tools.mutate_tasks import ARGUMENTS, RULES, WHOLE_DBSCANS, agree
from tools.mutate_versions import INPUTS, is_wrong_dbscan

CHECK = re.compile(r'^dt\.check\("(\d\d\.\d)", (.*)\)$', re.MULTILINE)
SOLUTION = re.compile(r"Solution</summary>.*?```python\n(.*?)```", re.DOTALL)
BROKEN = "stopped by Python before the check"


class Exercise(NamedTuple):
    name: str
    argument: str  # what the learner's cell passes to dt.check
    earlier: str  # the lesson's solutions before this one
    solution: str

    def answer(self, source: str) -> Any:
        """Run a solution with only the names that every lesson has."""
        names = {"np": np, "dt": dt, "letters": dt.datasets.letters()}
        names |= dict(zip(LETTERS, range(12)))
        exec(self.earlier, names)
        for name in re.findall(r"\w+", self.argument):  # an earlier answer may have the same name
            names.pop(name, None)
        exec(source, names)
        return eval(self.argument, names)


def exercises(lesson: Path) -> Iterator[Exercise]:
    cells, earlier = nbformat.read(lesson, 4).cells, ""
    for cell, folded in zip(cells, cells[2:]):
        if cell.cell_type == "code" and (found := CHECK.search(cell.source)):
            (solution,) = SOLUTION.findall(folded.source)
            yield Exercise(found[1], found[2], earlier, solution)
            earlier += solution


@cache
def _printed(exercise: Exercise) -> Any:
    """Give the printed answer; or, for a function, random arguments with its result for each."""
    printed = exercise.answer(exercise.solution)
    if not callable(printed):
        return printed
    rng = np.random.default_rng(1)
    trials = [ARGUMENTS[exercise.name](rng) for _ in range(INPUTS)]
    return [(arguments, printed(*deepcopy(arguments))) for arguments in trials]


def _holds(rule: Callable[..., Any], *arguments: Any) -> bool:
    try:
        return bool(rule(*arguments))
    except (TypeError, ValueError, IndexError, AttributeError):  # it has not even the right form
        return False


def is_wrong(exercise: Exercise, answer: Any) -> bool:
    name = exercise.name
    if name in WHOLE_DBSCANS:
        return is_wrong_dbscan(answer)
    if name in RULES:
        return not _holds(RULES[name], answer)
    printed = _printed(exercise)
    if name not in ARGUMENTS:
        return not _holds(agree, name, answer, printed)
    return not all(
        _holds(agree, name, run(answer, deepcopy(arguments), steps=200_000).result, result)
        for arguments, result in printed
    )


def judge(exercise: Exercise, source: str) -> str:
    try:
        answer = exercise.answer(source)
    except Exception:
        return BROKEN
    return outcome(is_wrong(exercise, answer), dt.check(exercise.name, answer).ok)


def outcomes(wanted: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    for exercise in [each for lesson in lessons() for each in exercises(lesson)]:
        if exercise.name.startswith(wanted):
            for change, source in mutants(exercise.solution):
                yield f"{exercise.name}: {change}", judge(exercise, source)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    sys.exit(report(outcomes(tuple(sys.argv[1:]) or ("",))))
