"""Imports run one way, so that no algorithm knows about drawing."""

import ast
from importlib.util import resolve_name
from pathlib import Path

import pytest

import dbscan_tutorial

LAYERS = """core | definitions data versions fast | verification estimator | explanation | tuning
    | plots | figures grader | widgets | exercises | cli"""
LEVEL = {name: level for level, layer in enumerate(LAYERS.split("|")) for name in layer.split()}
ROOT = Path(dbscan_tutorial.__file__).parent
MODULES = [path.relative_to(ROOT) for path in ROOT.rglob("*.py") if path != ROOT / "__init__.py"]


@pytest.mark.parametrize("module", MODULES, ids=str)
def test_a_module_imports_only_from_lower_layers(module):
    own, package = module.parts[0].removesuffix(".py"), ".".join([ROOT.name, *module.parts[:-1]])
    for node in ast.walk(ast.parse((ROOT / module).read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.level:
            parts = resolve_name("." * node.level + (node.module or ""), package).split(".")[1:2]
            for used in parts or [alias.name for alias in node.names]:
                assert used == own or LEVEL[used] < LEVEL[own], f"{module} imports {used}"
