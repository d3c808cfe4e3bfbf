"""The summary beside the picture, and the words for a point or a cluster that is chosen."""

from collections.abc import Mapping
from typing import Any

import ipywidgets
import numpy as np

from ...core.clustering import NOISE
from ...core.english import counted
from ...explanation import Explanation
from ...plots.scene import Scene
from ...plots.style import GREY, PALETTE
from ..display import REFUSALS, escaped, text
from ..pointer import Pointer
from .run import Run
from .state import State

MOST_CLUSTERS, MOST_OUTLIERS, MOST_VALUES = 100, 50, 12
FACTS = "size", "share", "example", "set apart by"  # the summary's columns that are not the table's


class Findings:
    """Two lists, in which a click chooses a cluster or an outlier."""

    def __init__(self) -> None:
        self.clusters, self.outliers = (ipywidgets.HTML().add_class("dt-list") for _ in range(2))
        self.pointer = Pointer()
        self.widget = self.pointer.over(ipywidgets.VBox([self.clusters, self.outliers]))
        self.shown: Run | None = None

    def show(self, run: Run, scene: Scene) -> None:
        self.shown = run
        lists = "", ""
        try:
            if run.result:
                lists = _clusters(run, scene.colours(run.result.labels)), _outliers(run)
        except REFUSALS as refusal:  # no handler is waiting to report it
            lists = text(f"No summary: {refusal}", "dt-trouble"), ""
        self.clusters.value, self.outliers.value = lists


def _clusters(run: Run, colours: np.ndarray) -> str:
    clusters = run.summary.clusters.drop(NOISE, errors="ignore")
    largest = clusters.sort_values("size", ascending=False, kind="stable")[:MOST_CLUSTERS]
    lines = [
        _line(
            f"cluster {c}",
            PALETTE[colours[c]],
            f"{c}",
            counted(facts["size"], "row"),
            *_gist(run, facts),
        )
        for c, facts in largest.to_dict("index").items()
    ]
    return _list("Clusters, largest first", lines, len(clusters))


def _gist(run: Run, facts: dict[str, Any]) -> list[str]:
    """Give the few words that best tell a cluster from the others."""
    usual = [str(facts[name]) for name in _texts(facts) if facts[f"{name} share"] > 0.5]
    reach = [f"radius {_value(facts['radius km'], 2)} km"] if "radius km" in facts else []
    medians = _values(
        {name: facts[name] for name in run.selection.used[:3] if name in facts.keys() - FACTS}, 4
    )
    return [*usual[:2], *reach, facts.get("set apart by") or medians]


def _texts(facts: Mapping[str, Any]) -> list[str]:
    return [name for name in facts if f"{name} share" in facts]


def _outliers(run: Run) -> str:
    points = run.summary.outlier_positions[:MOST_OUTLIERS]
    # What the summary adds comes last, under another name if the table has used that one.
    rows = run.summary.outliers[:MOST_OUTLIERS].rename(columns=lambda n: str(n).removesuffix("_2"))
    rows = rows.loc[:, ~rows.columns.duplicated(keep="last")].to_dict("records")
    km = " km" * run.selection.is_map
    lines = [
        _line(
            f"point {p}",
            GREY,
            name,
            f"{_value(row['distance'], 3)}{km} away",
            f"{row.get('which way', '')} {row.get('unusual in', '')}".strip(),
        )
        for p, name, row in zip(points, run.selection.called(points), rows)
    ]
    return _list("Noise, furthest from a crowd first", lines, len(run.summary.outliers))


def _line(choice: str, colour: str, name: str, *parts: str) -> str:
    rest = escaped("".join(f" · {part}" for part in parts if part))
    dot = f'<i style="background: {colour}"></i>'
    return f'<button data-choice="{choice}">{dot}<b>{escaped(name)}</b>{rest}</button>'


def _list(title: str, lines: list[str], count: int) -> str:
    more = f"and {count - len(lines):,} more" if count > len(lines) else "" if count else "None"
    return f"<h6>{title}</h6>{''.join(lines)}{more}"


def _value(value: Any, digits: int = 8) -> str:
    if isinstance(value, float | np.floating):
        return "missing" if np.isnan(value) else f"{float(f'{value:.{digits}g}'):.15g}"
    return str(value)[:80] or "missing"


def _values(values: Mapping[str, Any], digits: int = 8) -> str:
    shown = [f"{name} = {_value(value, digits)}" for name, value in values.items()]
    return ", ".join(shown[:MOST_VALUES] + ["…"] * (len(values) > MOST_VALUES))


def about_choice(state: State, note: Explanation | None) -> str:
    """Describe the point that was clicked, or the cluster that was chosen."""
    selection = state.selection
    if note:
        (p,) = note.points
        told = note.text if selection.tag(p) else note.text[0].upper() + note.text[1:]
        return f"{told}\n{_values(selection.values(p))}".strip()
    if state.cluster is None:
        return ""
    facts = state.run.summary.clusters.loc[[state.cluster]].to_dict("records")[0]
    (example,) = selection.called(np.flatnonzero(selection.made.rows == facts["example"]))
    for name in _texts(facts):
        share = facts.pop(f"{name} share")
        facts[name] = f"{facts[name]} ({share:.0%})" if share >= 0.1 else "various"
    typical = _values({name: value for name, value in facts.items() if name not in FACTS}, 5)
    lines = [
        f"Cluster {state.cluster} has {counted(facts['size'], 'row')}, such as {example}.",
        f"Set apart by: {facts['set apart by']}." if facts.get("set apart by") else "",
        f"Typical: {typical}" * bool(typical),
    ]
    return "\n".join(filter(None, lines))
