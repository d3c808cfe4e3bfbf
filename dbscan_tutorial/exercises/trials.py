"""Try a learner's function on many inputs, and name a slip only when nothing else would fit.

A few inputs cannot tell one slip from another: a missing square root and a ``>`` for ``>=`` may
both find no core point. So a slip is written as a function, and is named only if it gives the
learner's answer on every input, and no rival does. Of several mixtures of slips that all fit, only
what they have in common is named.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import deepcopy
from functools import partial
from itertools import product
from math import isclose
from typing import Any

import numpy as np

from ..core.english import tidy
from ..core.problem import Points
from ..data.datasets import letters
from ..grader.running import NO_RETURN, NOT_A_FUNCTION, Outcome, Unanswered, run
from .answers import as_number
from .checking import Wrong, expect

Function = Callable[..., Any]

MOST_STEPS = 1_000_000
MOST_ROWS = 100  # no exercise's input is longer


def compare(
    function: Any,
    trials: Sequence[tuple[Any, ...]] | Mapping[str, tuple[Any, ...]],
    right: Function,
    *,
    read: Callable[[Any], Any],
    tell: Callable[..., str | None] = lambda *_: None,
    slips: Mapping[str, Function] | None = None,
) -> None:
    """Reject a function unless it answers as ``right`` does on each tuple of arguments.

    ``read`` turns what the learner returns into a plain value, as ``right`` and the slips give, or
    rejects its form. The first trial that goes wrong is shown, so put the plainest first.
    ``tell(given, wanted, *arguments)`` may word it; by default it is written as a call. If the
    trials are a mapping, a trial's key opens that sentence.
    """
    expect(callable(function), NOT_A_FUNCTION)
    answers: list[Any] = []
    complaint, printed = "", ""
    worded = list(trials.items()) if isinstance(trials, Mapping) else [("", t) for t in trials]
    for words, arguments in worded:
        ran, given, fault = run(function, deepcopy(arguments), MOST_STEPS), None, ""
        try:
            given = read(_result(ran))
        except Wrong as reason:
            fault = str(reason)
            if answers:  # it works on some inputs, so this one matters
                fault += f"\nThe call was {_written(function, arguments)}"
        if not complaint:
            if not fault and not _same(given, wanted := right(*arguments)):
                call = _written(function, arguments)
                plainly = f"{call} gives {_shown(given)}, not {_shown(wanted)}."
                fault = tidy(words + (tell(given, wanted, *arguments) or "")) or plainly
            complaint, printed = fault, ran.printed if fault or not answers else printed
        if ran.stop or (given is None and not answers):
            slips = None
            break
        answers.append(given)
    print(printed, end="")  # from the one call that is spoken of
    if complaint:
        seen = [(arguments, given) for (_, arguments), given in zip(worded, answers)]
        fits = [advice for advice, slip in (slips or {}).items() if _fits(slip, seen)]
        mixtures = [advice.split("\n") for advice in fits] or [[]]
        certain = [part for part in mixtures[0] if all(part in other for other in mixtures)]
        raise Wrong("\n".join([complaint, *certain]))


def variants(model: Function, **switches: Mapping[Any, str]) -> dict[str, Function]:
    """List every mixture of slips. Each switch of the model maps its wrong values to advice."""
    choices = [
        [({}, ""), *(({name: value}, advice) for value, advice in wrong.items())]
        for name, wrong in switches.items()
    ]
    slips: dict[str, Function] = {}
    for mixture in product(*choices):
        if advice := "\n".join(words for _, words in mixture if words):
            slips[advice] = partial(model, **{k: v for each, _ in mixture for k, v in each.items()})
    return slips


def one_number(result: Any, form: str = "Return one number.") -> float:
    """Read a function's result as one number, which may be NaN or infinite."""
    if isinstance(result, float):
        return float(result)
    if isinstance(result, np.ndarray | list | tuple) and np.iterable(result):
        expect(len(result) == 1, f"{form} This is {len(result)} of them.")
    expect(not isinstance(result, str), form)
    return as_number(result, form)


def flat_list(result: Any, form: str) -> list[Any]:
    """Read a function's result as a flat list of plain values."""
    expect(np.iterable(result) and not isinstance(result, str | dict), form)
    items = [each.item() if isinstance(each, np.generic) else each for each in result]
    expect(all(isinstance(each, int | float | str) for each in items), form)
    return items


def small_problems(count: int) -> Iterator[tuple[np.ndarray, float, int]]:
    """Give X, eps and min_samples, smallest first. On a lattice, ties are common and exact."""
    rng = np.random.default_rng(0)
    for number in range(count):
        n, width = 3 + 7 * number // count, int(rng.choice([2, 2, 3, 4]))
        scale, reach = float(rng.choice([1, 1, 0.25])), 8 // width
        X = scale * rng.integers(-1, reach, (n, width))
        yield X, scale * float(rng.choice([1, 1.5, 2, 2.5, 3])), int(rng.integers(1, n // 2 + 3))


def flat_mask(result: Any) -> list[bool]:
    """Read a function's result as a mask."""
    form = "Return a mask, with one True or False for each point: not row numbers or counts."
    expect(set(mask := flat_list(result, form)) <= {True, False}, form)
    return list(map(bool, mask))


def lettered_problems() -> Iterator[tuple[str, list[list[int]], np.ndarray, int]]:
    """Give a setting in words, its neighbourhoods, core mask and min_samples: ours first."""
    distances = Points(letters().X).distance_matrix()
    for eps, least in product((3, 2.5, 4, 4.5), (4, 3, 5, 2, 6, 1)):
        table = [np.flatnonzero(row <= eps).tolist() for row in distances]
        is_core = np.array([len(near) >= least for near in table])
        yield f"with eps = {eps} and min_samples = {least}, ", table, is_core, least


def serve(
    start: int, table: Any, is_core: Any, end: int = 0, first: int = 0, anyone: bool = False
) -> dict[int, int]:
    """Give the hops to each point, in order of service. ``end`` is 0 (queue) or -1 (stack)."""
    hops, waiting, served = {start: first}, [start], {}
    while waiting:
        p = waiting.pop(end)
        served[p] = hops[p]
        new = [q for q in table[p] if (is_core[p] or anyone) and q not in hops]
        hops |= dict.fromkeys(new, hops[p] + 1)
        waiting += new
    return served


def _result(ran: Outcome) -> Any:
    expect(not ran.trouble, ran.stop.describe(MOST_ROWS) if ran.stop else ran.describe_error())
    if ran.result is ...:
        raise Unanswered
    expect(ran.result is not None, NO_RETURN)
    return ran.result


def _fits(slip: Function, seen: Sequence[tuple[Any, Any]]) -> bool:
    def answer(arguments: tuple[Any, ...]) -> Any:
        try:
            return slip(*arguments)
        except IndexError:  # as the learner's function did, if this is their slip
            return None

    return all(_same(given, answer(arguments)) for arguments, given in seen)


def _same(a: Any, b: Any) -> bool:
    if a is not None and b is not None and (isinstance(a, float) or isinstance(b, float)):
        return isclose(a, b, abs_tol=1e-6)
    return bool(a == b)


def _shown(value: Any) -> str:
    return f"{value:.7g}" if isinstance(value, float) else repr(value)


def _written(function: Function, arguments: Sequence[Any]) -> str:
    def source(value: Any) -> str:
        if isinstance(value, np.ndarray):
            return f"np.array({value.tolist()})".replace("nan", "np.nan")
        return repr(value)

    name = getattr(function, "__name__", "")
    return f"{name if name.isidentifier() else 'f'}({', '.join(map(source, arguments))})"
