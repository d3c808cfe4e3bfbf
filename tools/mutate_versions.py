"""Test the grader: break the three versions in every small way, and see which breaks it notices.

A mutant is wrong if it fails on a large random set, drawn in another way than the grader's cases.
Every wrong mutant must fail `dt.grade`, and every other must pass.

Usage: python tools/mutate_versions.py
"""

import ast
import copy
import inspect
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from sklearn.cluster import DBSCAN

import dbscan_tutorial as dt
from dbscan_tutorial.grader.running import run

VERSIONS = [dt.dbscan_naive, dt.dbscan_matrix, dt.dbscan_queue]
COMPARISONS = [ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq]
ARITHMETIC = [ast.Add, ast.Sub, ast.Mult, ast.BitAnd, ast.BitOr, ast.BitXor]
METHODS = {"any": "all", "sum": "max", "popleft": "pop", "extend": "extendleft"}

Problem = tuple[np.ndarray, float, int, np.ndarray]  # X, eps, min_samples, scikit-learn's labels


def replacements(node: ast.AST) -> Iterator[ast.AST]:
    """Yield what might be typed by accident in place of one node."""
    match node:
        case ast.Compare(left, [op], right):
            others = COMPARISONS if type(op) in COMPARISONS else [ast.Is, ast.IsNot]
            yield from (ast.Compare(left, [new()], right) for new in others if new is not type(op))
        case ast.BinOp(left, op, right):
            yield from (ast.BinOp(left, new(), right) for new in ARITHMETIC if new is not type(op))
            yield from (left, right)
        case ast.AugAssign(target, op, value):
            yield from (ast.AugAssign(target, new(), value) for new in (ast.Sub, ast.Mult))
            yield ast.Assign([target], value)
        case ast.UnaryOp(_, operand):
            yield operand
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value)):
            yield from (ast.Constant(value - 1), ast.Constant(value + 1))
        case ast.Name("NOISE"):
            yield from (ast.Constant(0), ast.Constant(-2))
        case ast.Attribute(_, "eps" | "min_samples"):
            for op in (ast.Add, ast.Sub):
                yield ast.BinOp(node, op(), ast.Constant(1))
            yield ast.BinOp(node, ast.Pow(), ast.Constant(2))
        case ast.Attribute(owner, method) if method in METHODS:
            yield ast.Attribute(owner, METHODS[method], ast.Load())
        case ast.If(_, body, otherwise):
            yield ast.If(ast.Constant(True), body, otherwise)
        case ast.While(test, body, otherwise):
            yield ast.If(test, body, otherwise)
        case ast.Continue():
            yield ast.Break()
    if isinstance(node, ast.stmt):
        yield ast.Pass()


def mutants(version: Callable[..., Any]) -> Iterator[tuple[str, Callable[..., Any]]]:
    """Yield each version with one change, and a description of the change."""
    original = ast.parse(inspect.getsource(version)).body[0]
    assert isinstance(original, ast.FunctionDef)
    original.decorator_list, original.body = [], original.body[1:]  # less the docstring
    for node in [node for statement in original.body for node in ast.walk(statement)]:
        for new in replacements(node):
            changed = copy.deepcopy(original, {id(node): new})  # the memo puts new in node's place
            names = dict(inspect.unwrap(version).__globals__)
            exec(
                compile(ast.unparse(ast.fix_missing_locations(changed)), "<mutant>", "exec"), names
            )
            before, after = (ast.unparse(each).split("\n")[0] for each in (node, new))
            yield f"{version.__name__}: {before} → {after}", names[version.__name__]


def random_problems(count: int) -> Iterator[Problem]:
    """Scatter up to 60 points over a lattice or a box, in one to four columns."""
    rng = np.random.default_rng(1)
    for _ in range(count):
        n, width = int(rng.integers(1, 61)), int(rng.integers(1, 5))
        X = rng.uniform(0, rng.uniform(1, 3) * n ** (1 / width), (n, width))
        X = X.round() if rng.random() < 0.5 else X
        eps, min_samples = float(rng.choice([0.7, 1, 2, 3])), int(rng.integers(1, 9))
        oracle = DBSCAN(eps, min_samples=min_samples, algorithm="kd_tree")
        yield X, eps, min_samples, oracle.fit_predict(X)


def is_wrong(mutant: Callable[..., Any], problems: list[Problem]) -> bool:
    for X, eps, min_samples, expected in sorted(problems, key=lambda each: len(each[0])):
        ran = run(mutant, (X, eps, min_samples), steps=20_000 + 40 * len(X) ** 3)
        if np.array_equal(getattr(ran.result, "labels", None), expected):
            continue
        try:
            if ran.trouble or not dt.verify(X, ran.result, eps, min_samples).ok:
                return True
        except (TypeError, ValueError):  # not labels at all
            return True
    return False


def outcome(mutant: Callable[..., Any], problems: list[Problem]) -> str:
    if is_wrong(mutant, problems):
        return "wrong, but MISSED" if dt.grade(mutant).ok else "wrong, and caught"
    return "right, and passed" if dt.grade(mutant).ok else "right, but FAILED"


if __name__ == "__main__":
    problems, counts = list(random_problems(1000)), Counter[str]()
    for version in VERSIONS:
        for change, mutant in mutants(version):
            counts[found := outcome(mutant, problems)] += 1
            if found != "wrong, and caught":
                print(f"{found}: {change}", flush=True)
    print(f"\n{counts.total()} mutants, judged on {len(problems):,} random inputs")
    for found, count in counts.most_common():
        print(f"{count:>4} {found}")
    sys.exit(any(", but " in found for found in counts))
