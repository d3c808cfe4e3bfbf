"""How the explorer's line of code refers to a thing: by a variable that holds it, or by a key."""

from __future__ import annotations

import zlib
from collections.abc import Mapping
from copy import deepcopy
from typing import Any
from weakref import WeakValueDictionary

import numpy as np

from ...data.datasets import Dataset

_held: WeakValueDictionary[tuple[str, int], Any] = WeakValueDictionary()


def explored(key: str) -> Any:
    """Fetch what an open explorer was given. Its line of code does so if no variable holds it."""
    for (name, _), thing in [*_held.items()]:
        if name == key:
            return thing if callable(thing) else deepcopy(thing)
    raise ValueError(
        f"No open explorer holds {key!r}. Run the explorer's cell again and copy its line of code, "
        "or write your own variable or file name in place of dt.explored(...)."
    )


def fetching(thing: Any, key: str = "") -> str:
    """Write a call that gives this very thing, for as long as an explorer keeps it."""
    key = key or f"metric #{id(thing):x}"
    _held[key, id(thing)] = thing
    return f"dt.explored({key!r})"


def variable_for(thing: Any, variables: Mapping[str, Any]) -> str | None:
    for name, value in [*variables.items()]:
        if name.startswith("_"):  # such as IPython's _, which changes with every cell
            continue
        if value is thing or (isinstance(value, Dataset) and value.X is thing):
            return name if value is thing else f"{name}.X"
    return None


def fingerprint(data: Any) -> str:
    """Boil bytes or a table of numbers down to eight letters, which change when it does."""
    if hasattr(data, "iloc"):
        parts = [repr([*data, data.index]), data.to_numpy(float, na_value=np.nan).T]
    elif hasattr(data, "toarray"):
        parts = [data.indptr, data.indices, data.data]
    else:
        parts = [np.shape(data), data]
    total = 0
    for part in parts:
        total = zlib.crc32(np.asarray(part).tobytes(), total)
    return f"{total:08x}"
