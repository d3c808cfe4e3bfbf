"""Run a learner's function so that nothing it does by accident harms the kernel.

A function from a notebook cannot be sent to another process, and Windows has no alarm signal. So
the function runs here, under a tracer that counts its lines. Counting, unlike timing, gives the
same verdict on every machine.
"""

import builtins
import inspect
import io
import linecache
import random
import re
import sys
import traceback
import tracemalloc
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from functools import cache
from opcode import opmap
from pathlib import Path
from time import perf_counter
from types import CodeType, FrameType
from typing import Any

import numpy as np

from .stopping import Stop, witness

MOST_BYTES = 200e6
MOST_PRINTED = 5000
TRAIL = 4000  # the last lines of an endless call, kept to show where it was
NOT_A_FUNCTION = "Pass the function itself, with no brackets after its name."
NO_RETURN = "Your function returned None. Is a return missing, or indented under an if or a loop?"
# `while True: pass` is one jump to itself. Python 3.11 starts no new line there, so would hang.
_SPIN = bytes([opmap["JUMP_BACKWARD"], 1])
_LIBRARIES = (
    str(Path(random.__file__).parent),  # the standard library, which in a browser is a zip file
    str(Path(__file__).parent.parent),
    *(folder for folder in sys.path if folder.endswith("-packages")),
)


class Unanswered(Exception):
    """The ``...`` is still there."""


@dataclass(frozen=True)
class Outcome:
    """How one call went. ``trouble`` is None, "raised", "endless" or "deep"."""

    result: Any
    trouble: str | None
    error: str  # such as "IndexError: list index out of range"
    line: str  # the learner's own line that raised it, if its source can be found
    printed: str
    steps: int
    stop: Stop | None  # what an endless call was doing

    def describe_error(self) -> str:
        where = f"\n    {self.line}" if self.line else ""
        return f"Your function raised {self.error}{where}{_about_arrays(self.error, self.line)}"


def _about_arrays(error: str, line: str) -> str:
    """Explain numpy's commonest error, by what the line that raised it holds."""
    if "truth value of an array" not in error:
        return ""
    compares = re.search(r"(?<![\w.])(max|min)\(", line)
    combines = re.search(r"\b(and|or|(?<!is )not(?! in))\b", line)
    if compares and not combines:
        return f"\nPython's {compares[1]} compares single numbers, and here it met a whole array."
    advice = " Between masks, write &, | and ~ in place of and, or and not."
    is_to_blame = bool(combines and not compares)
    return f"\nA whole array stands where Python needs one True or False.{advice * is_to_blame}"


def run(
    function: Callable[..., Any], arguments: Sequence[Any], steps: int, depth: int = 10**6
) -> Outcome:
    """Call a function, and stop it after so many of its own lines, or so many nested calls."""
    guard, output = _Guard(function, steps, depth), _Output()
    result, error, line = None, "", ""
    try:
        with _undisturbed(output), guard:
            result = function(*arguments)
    except _Halt:
        pass
    except (Exception, SystemExit) as raised:
        error = without_addresses(f"{type(raised).__name__}: {raised}")[:400].rstrip(": ")
        for frame, number in traceback.walk_tb(raised.__traceback__):
            if guard.is_own(frame):
                line = linecache.getline(frame.f_code.co_filename, number).strip()
    trouble = guard.trouble or ("raised" if error else None)
    return Outcome(result, trouble, error, line, output.getvalue(), guard.steps, guard.stop)


def without_addresses(text: str) -> str:
    """Drop memory addresses from reprs, since they change from run to run."""
    return re.sub(r" at 0x\w+", "", text)


class _Output(io.StringIO):
    """Keeps the start of what is printed, and drops the rest."""

    def write(self, text: str) -> int:
        super().write(text[: MOST_PRINTED - self.tell()])
        return len(text)


def _no_keyboard(*_: Any) -> None:
    raise RuntimeError("nobody can type an answer while a function is being checked")


@contextmanager
def _undisturbed(output: _Output) -> Iterator[None]:
    """Catch printing, refuse to wait for the keyboard, and make global randomness repeat."""
    python_state, numpy_state = random.getstate(), np.random.get_state()  # noqa: NPY002
    random.seed(0)
    np.random.seed(0)  # noqa: NPY002
    keyboard = {name: vars(builtins)[name] for name in ("input", "breakpoint")}
    vars(builtins).update(dict.fromkeys(keyboard, _no_keyboard))
    try:
        with redirect_stdout(output), redirect_stderr(output):
            yield
    finally:
        vars(builtins).update(keyboard)
        random.setstate(python_state)
        np.random.set_state(numpy_state)  # noqa: NPY002


class _Halt(BaseException):
    """Ends a run. It is no Exception, so that ``except Exception`` lets it through."""

    def __del__(self) -> None:
        # Python removes a tracer that raises. Without this, a loop with `try: ... except:` in it
        # swallows the stop and runs on unwatched, and a browser's kernel cannot be interrupted.
        guard, frame = self.args
        if guard.is_active:
            frame.f_trace = guard.on_line
            sys.settrace(guard.on_call)


@cache
def _is_learners(file: str) -> bool:
    return Path(file).is_absolute() and not file.startswith(_LIBRARIES)


class _Guard:
    """The tracer. It follows the learner's own code, and leaves libraries to run freely."""

    def __init__(self, function: Callable[..., Any], most_steps: int, most_depth: int) -> None:
        self.own_names = getattr(
            inspect.unwrap(function), "__globals__", vars(sys.modules["__main__"])
        )
        self.most_steps, self.most_depth = most_steps, most_depth
        self.steps, self.depth, self.seconds = 0, 0, 0.0
        self.trouble: str | None = None
        self.bytes_before: int | None = None
        self.trail: deque[tuple[int, CodeType, int]] = deque(maxlen=TRAIL)
        self.stop: Stop | None = None

    def __enter__(self) -> None:
        self.earlier_tracer, self.was_weighing = sys.gettrace(), tracemalloc.is_tracing()
        self.is_active, self.clock = True, perf_counter()
        sys.settrace(self.on_call)

    def __exit__(self, *_: Any) -> None:
        self.is_active = False
        sys.settrace(self.earlier_tracer)
        self._stop_weighing()

    def _stop_weighing(self) -> None:
        self.bytes_before = None
        if not self.was_weighing:
            tracemalloc.stop()

    def is_own(self, frame: FrameType) -> bool:
        return frame.f_globals is self.own_names or _is_learners(frame.f_code.co_filename)

    def on_call(self, frame: FrameType, event: str, _: Any) -> Any:
        if not self.is_own(frame):
            if frame.f_code.co_name == "<module>":  # an import is heavy, and yet no runaway
                self._stop_weighing()
            return None
        frame.f_trace_opcodes = _SPIN in frame.f_code.co_code
        self.depth += 1
        if self.depth > self.most_depth:
            self.trouble = self.trouble or "deep"
        return self.on_line

    def on_line(self, frame: FrameType, event: str, _: Any) -> Any:
        if event == "return":
            self.depth -= 1
        elif event != "exception":
            self.steps += 1
            before, self.clock = self.clock, perf_counter()
            gap = self.clock - before
            self.seconds += gap if gap < 0.2 else 0.2  # one long wait, for an import, is no loop
            is_heavy = self.seconds > 0.02 + 1e-4 * self.steps
            if is_heavy or self.steps > self.most_steps - TRAIL or self.trouble:
                self._watch(frame, is_heavy)
        return self.on_line

    def _watch(self, frame: FrameType, is_heavy: bool) -> None:
        """Look closely, which is too slow to do on every line, and halt the call if need be."""
        self.trail.append((self.depth, frame.f_code, frame.f_lineno))
        if not self.trouble and (self.steps > self.most_steps or is_heavy and self._runs_away()):
            self._stop_weighing()
            calls = [each for each, _ in traceback.walk_stack(frame) if self.is_own(each)]
            self.trouble, self.stop = "endless", witness(self.trail, calls[: self.depth])
        if self.trouble:
            raise _Halt(self, frame)

    def _runs_away(self) -> bool:
        """Catch a loop whose lines are so heavy that counting them would come too late."""
        if self.bytes_before is None:
            tracemalloc.start()
            self.bytes_before = tracemalloc.get_traced_memory()[0]
        grown = tracemalloc.get_traced_memory()[0] - self.bytes_before
        return grown > MOST_BYTES or self.seconds > 5 + 2e-4 * self.steps
