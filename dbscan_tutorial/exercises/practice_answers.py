"""Read a learner's answer to a practice problem, in whichever natural way it is written."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Any

from ..core.clustering import NOISE
from ..core.inputs import is_number
from .answers import as_letters, flat
from .checking import expect
from .practice_problems import RELATIONS

NOTHING = ("none", "nothing", "neither", "no", "")
Groups = list[set[int]]


def read_points(answer: Any, names: str) -> set[int]:
    """Read "B, C and F", "bcf", ["B", "C"], row numbers from 0, or a mask."""
    items = [item for item in flat(answer) if str(item).strip().lower() not in NOTHING]
    if len(items) == len(names) and all(item in (0, 1) for item in items):
        return {p for p, is_marked in enumerate(items) if is_marked}
    return set(map(names.index, as_letters(items, names=names)))


def read_clusters(answer: Any, names: str) -> Groups:
    """Read groups of points, or a label for each point. Noise is in no group."""
    answer = getattr(answer, "labels", getattr(answer, "labels_", answer))
    if isinstance(answer, str):
        answer = _split(answer)
    if isinstance(answer, Mapping):
        if all(map(_is_label, answer.values())) or set(answer) == set(names):
            return _by_label(answer.items(), names)
        answer = [group for label, group in answer.items() if not _is_noise(label)]
    expect(isinstance(answer, Iterable), 'Write the clusters like this: ["ABC", "DEF"].')
    items = list(answer)
    if items and all(map(_is_label, items)):
        advice = f"Give one label for each of the {len(names)} points, not {len(items)}"
        expect(len(items) == len(names), f'{advice}; or write groups, like ["ABC", "DEF"].')
        return _by_label(enumerate(items), names)
    if all(isinstance(item, str) and len(item.strip()) == 1 for item in items):
        items = [items]  # "A, B, C" is one cluster
    return [group for item in items if (group := read_points(item, names))]


def read_relation(answer: Any) -> str:
    """Read a relation's name or, of several, the strongest."""
    words = " ".join(map(str, flat(answer))).lower().strip(" .")
    if words in NOTHING or re.fullmatch(r"none of .*|(not |un|dis)(density.)?connected", words):
        return "none"
    words = re.sub(r"\b((not |un)(directly )?(density.)?\w+|indirectly)", "", words)
    named = [name for name in RELATIONS[:3] if name[:5] in words]
    expect(named, f"The relation is one of {', '.join(map(repr, RELATIONS))}.")
    return named[0]


def _split(text: str) -> list[str]:
    """Part text into groups, at the strongest separator that it uses."""
    if len(bracketed := re.findall(r"[{(\[]([^{}()\[\]]*)[})\]]", text)) > 1:
        return bracketed
    text = re.sub(r"(?i)(cluster\s*|\bc)?\d+\s*[:=]", ";", text)  # "cluster 1: A B C"
    separators = (r"[;|/\n]", ",", r"(?i)\sand\s")
    return re.split(next((each for each in separators if re.search(each, text)), r"\s+"), text)


def _by_label(labelled: Iterable[tuple[Any, Any]], names: str) -> Groups:
    groups: dict[Any, set[int]] = {}
    for point, label in labelled:
        if not _is_noise(label):
            groups.setdefault(label, set()).update(read_points(point, names))
    return list(groups.values())


def _is_noise(label: Any) -> bool:
    return label == NOISE if is_number(label) else str(label).lower() in ("none", "noise")


def _is_label(item: Any) -> bool:
    return is_number(item) or _is_noise(item)
