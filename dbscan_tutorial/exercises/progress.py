"""``dt.progress``: which exercises are done. The learner's saved notebooks are the only record."""

from __future__ import annotations

import json
import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..core.english import listing

_CHECK = re.compile(r"""^[^#\n]*\bcheck\(\s*["'](\w+\.\d+)["']""", re.MULTILINE)
_VERDICT = re.compile(r"^(✓|✗|Exercise \S+ is waiting)", re.MULTILINE)


@dataclass(frozen=True)
class Lesson:
    """A saved notebook: whether each exercise is right, and whether it has been worked on."""

    path: Path
    exercises: dict[str, bool]
    is_begun: bool

    @classmethod
    def read(cls, path: Path) -> Lesson:
        exercises: dict[str, bool] = {}
        try:
            notebook = json.loads(path.read_bytes())
            for cell in (cell for cell in notebook["cells"] if cell["cell_type"] == "code"):
                names = _CHECK.findall("".join(cell["source"]))
                verdicts = _VERDICT.findall("\n".join(map(_text, cell["outputs"])))
                for name in reversed(names):  # the last check gave the last verdict
                    is_right = bool(verdicts) and verdicts.pop() == "✓"
                    exercises[name] = exercises.get(name) or is_right
            # Jupyter adds language_info when it saves; a lesson as it was copied has none.
            is_begun = "language_info" in notebook["metadata"] or any(exercises.values())
        except (OSError, ValueError, KeyError, TypeError):  # a damaged file must not stop the rest
            return cls(path, {}, False)
        return cls(path, dict(sorted(exercises.items())), is_begun)

    def __str__(self) -> str:
        left = [name for name, is_right in self.exercises.items() if not is_right]
        done = f"{len(self.exercises) - len(left)} of {len(self.exercises)} done"
        return f"{done}, with {listing(left)} to do" if left else done


@dataclass(frozen=True, repr=False)
class Progress:
    """The ``lessons`` of a folder. Showing it lists those that are begun."""

    lessons: list[Lesson]

    def __repr__(self) -> str:
        begun = [lesson for lesson in self.lessons if lesson.is_begun and lesson.exercises]
        width = max((len(lesson.path.stem) for lesson in begun), default=0)
        results = [pair for lesson in self.lessons for pair in lesson.exercises.items()]
        done, names = {name for name, is_right in results if is_right}, dict(results)
        lines = [f"  {lesson.path.stem:{width}}  {lesson}" for lesson in begun]
        return "\n".join([f"Exercises done, as last saved: {len(done)} of {len(names)}", *lines])


def progress(folder: str | os.PathLike[str] = ".") -> Progress:
    """Show which exercises are done in the notebooks of a folder, as they were last saved.

    Examples
    --------
    >>> progress()  # doctest: +SKIP
    Exercises done, as last saved: 3 of 51
      00-start-here   1 of 1 done
      01-why-density  2 of 3 done, with 01.3 to do
    """
    return Progress([Lesson.read(path) for path in sorted(Path(folder).glob("*.ipynb"))])


def _text(output: dict[str, Any]) -> str:
    return "".join(output.get("text") or output.get("data", {}).get("text/plain", ""))
