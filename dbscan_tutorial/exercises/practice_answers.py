"""Read a learner's answer to a practice problem, in whichever natural way it is written."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any

import numpy as np

from ..core.clustering import NOISE
from .checking import Wrong, expect
from .practice_problems import RELATIONS

NOTHING = ("none", "nothing", "neither", "no", "")
Groups = list[set[int]]


def read_points(answer: Any, names: str) -> set[int]:
    """Read "B, C and F", "bcf", ["B", "C"], row numbers from 0, or a mask."""
    advice = f"Name points by their letters, {names[0]} to {names[-1]}."
    if isinstance(answer, str):
        if answer.strip().lower() in NOTHING:
            return set()
        letters = re.sub(r"\sAND\s|[\W_]", "", answer.upper())
        for letter in letters:
            expect(letter in names, f"There is no point {letter}. {advice}")
        return set(map(names.index, letters))
    if not isinstance(answer, Iterable):
        expect(answer in range(len(names)), f"There is no point {answer!r}. {advice}")
        return {int(answer)}
    items = list(answer)
    if len(items) == len(names) and all(_is_number(item) and item in (0, 1) for item in items):
        return set(np.flatnonzero(items).tolist())
    return set().union(*(read_points(item, names) for item in items))


def read_clusters(answer: Any, names: str) -> Groups:
    """Read groups of points, or a label for each point. Noise is in no group."""
    answer = getattr(answer, "labels", getattr(answer, "labels_", answer))
    if isinstance(answer, str):
        answer = _split(answer)
    if isinstance(answer, Mapping):
        if all(_is_label(label) for label in answer.values()) or set(answer) == set(names):
            return _by_label(answer.items(), names)
        answer = [group for label, group in answer.items() if not _is_noise(label)]
    expect(isinstance(answer, Iterable), 'Write the clusters like this: ["ABC", "DEF"].')
    items = list(answer)
    is_words = all(isinstance(item, str) for item in items) and len(set(items)) < len(items)
    if (items and all(map(_is_label, items))) or (is_words and len(items) == len(names)):
        advice = f"Give one label for each of the {len(names)} points, not {len(items)}"
        expect(len(items) == len(names), f'{advice}; or write groups, like ["ABC", "DEF"].')
        return _by_label(enumerate(items), names)
    groups = [group for item in items if (group := read_points(item, names))]
    is_one_list = groups and all(len(group) == 1 for group in groups)  # "A, B, C"
    return [set().union(*groups)] if is_one_list else groups


def read_relation(answer: Any) -> str:
    """Read a relation's name; or, of several names or three yes-or-no answers, the strongest."""
    if isinstance(answer, str):
        words = answer.lower().strip(" .")
        if words in NOTHING or re.fullmatch(r"none of .*|(not |un|dis)(density.)?connected", words):
            return "none"
        words = re.sub(r"not (directly )?(density.)?\w+", "", words)  # "reachable, not directly"
        for name in RELATIONS[:3]:
            if name[:5] in words:
                return name
    elif isinstance(answer, Iterable) and (items := list(answer)):
        if all(isinstance(item, str) for item in items):
            return min(map(read_relation, items), key=RELATIONS.index)
        if len(items) == 3 and all(item in (0, 1) for item in items):
            expect(
                sorted(items) == items,
                "Directly reachable implies reachable, and reachable implies connected.",
            )
            return RELATIONS[3 - sum(map(bool, items))]
    raise Wrong(f"The relation is one of {', '.join(map(repr, RELATIONS))}.")


def _split(text: str) -> list[Any]:
    """Part text into labels, or into groups at the strongest separator that it uses."""
    if re.fullmatch(r"[\W\d]*\d[\W\d]*", text):
        return [int(label) for label in re.findall(r"-?\d+", text.replace("−", "-"))]
    if len(bracketed := re.findall(r"[{(\[]([^{}()\[\]]*)[})\]]", text)) > 1:
        return bracketed
    text = re.sub(r"(?i)(cluster\s*|\bc)?\d+\s*[:=]", ";", text)  # "cluster 1: A B C"
    for separator in (r"[;|/\n]", ",", r"(?i)\sand\s"):
        if re.search(separator, text):
            return re.split(separator, text)
    return text.split()


def _by_label(labelled: Iterable[tuple[Any, Any]], names: str) -> Groups:
    groups: dict[Any, set[int]] = {}
    for point, label in labelled:
        rows = read_points(point, names)
        if not _is_noise(label):
            groups.setdefault(label, set()).update(rows)
    return list(groups.values())


def _is_number(item: Any) -> bool:
    return isinstance(item, Real | np.bool_)


def _is_noise(label: Any) -> bool:
    return label is None or (_is_number(label) and label == NOISE) or str(label).lower() == "noise"


def _is_label(item: Any) -> bool:
    return _is_number(item) or _is_noise(item)
