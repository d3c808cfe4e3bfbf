"""Show a function's real source in a lesson, so that the text and the package cannot drift."""

import ast
import inspect
import textwrap
from collections.abc import Callable
from typing import Any


def source_lines(function: Callable[..., Any], docstring: bool = False) -> dict[int, str]:
    """Map line numbers in the function's file to its lines, without decorators."""
    lines, first = inspect.getsourcelines(function)
    text = textwrap.dedent("".join(lines))
    node = ast.parse(text).body[0]
    assert isinstance(node, ast.FunctionDef | ast.ClassDef)
    hidden = set(range(1, node.lineno))
    if ast.get_docstring(node) and not docstring:
        hidden.update(range(node.body[0].lineno, (node.body[0].end_lineno or 0) + 1))
    numbered = enumerate(text.splitlines(), start=1)
    return {first + number - 1: line for number, line in numbered if number not in hidden}


def show_source(*functions: Callable[..., Any], start: str = "") -> None:
    """Display the source of functions, highlighted. A docstring is kept if it is one line.

    With ``start``, each is shown only from the first place where that text appears.
    """
    from IPython.display import display

    def shown(function: Callable[..., Any]) -> str:
        whole = "\n".join(source_lines(function, "\n" not in (function.__doc__ or "")).values())
        if not start:
            return whole
        return f"def {function.__name__}(...):\n    ...\n    {whole[whole.index(start) :]}"

    text = "\n\n\n".join(map(shown, functions))
    display({"text/markdown": f"```python\n{text}\n```", "text/plain": text}, raw=True)
