"""Show a function's real source in a lesson, so that the text and the package cannot drift."""

import inspect
import textwrap
from collections.abc import Callable
from typing import Any

from .adapter import file_of


def source_lines(function: Callable[..., Any]) -> dict[int, str]:
    """Map line numbers to lines. A teaching version gives its whole file, less the title."""
    if file := file_of(function):
        return dict(list(enumerate(inspect.getsource(file).splitlines(), start=1))[2:])
    lines, first = inspect.getsourcelines(function)
    return dict(enumerate(textwrap.dedent("".join(lines)).splitlines(), start=first))


def show_source(*functions: Callable[..., Any], start: str = "") -> None:
    """Display the source of functions, highlighted. A teaching version runs as it is shown.

    With ``start``, each is shown only from the first place where that text appears.
    """
    from IPython.display import display

    def shown(function: Callable[..., Any]) -> str:
        whole = "\n".join(source_lines(function).values())
        if not start:
            return whole
        return f"def {function.__name__}(...):\n    ...\n    {whole[whole.index(start) :]}"

    text = "\n\n\n".join(map(shown, functions))
    display({"text/markdown": f"```python\n{text}\n```", "text/plain": text}, raw=True)
