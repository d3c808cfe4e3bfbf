"""Runs in the browser's Python, and keeps compiled modules for the next lesson.

Each lesson starts a new Python on a new disk, and compiling is most of the cost of an import.
"""

import marshal
from collections.abc import Callable
from importlib.machinery import SourceFileLoader
from importlib.util import MAGIC_NUMBER, source_hash
from types import CodeType
from typing import Any

import js
from pyodide.ffi import create_once_callable, to_js


def reuse(stored: Any, store: Callable[[Any], None]) -> None:
    """Take modules from what was stored, and store them all again whenever there are new ones."""
    content = stored.to_bytes()
    known = marshal.loads(content[4:]) if content.startswith(MAGIC_NUMBER) else {}
    compile_afresh, has_news = SourceFileLoader.source_to_code, False

    def save() -> None:
        nonlocal has_news
        has_news = False
        store(to_js(MAGIC_NUMBER + marshal.dumps(known)))

    def source_to_code(loader: SourceFileLoader, source: bytes, path: str, **how: Any) -> CodeType:
        nonlocal has_news
        fingerprint = source_hash(source)
        if path not in known or known[path][0] != fingerprint:
            known[path] = fingerprint, marshal.dumps(compile_afresh(loader, source, path, **how))
            if not has_news:
                js.setTimeout(create_once_callable(save), 2000)
            has_news = True
        return marshal.loads(known[path][1])

    SourceFileLoader.source_to_code = source_to_code
