"""The pictures of places in lessons 13, 15 and 16."""

from collections.abc import Mapping
from textwrap import fill

import numpy as np
import pandas as pd

from ..core.clustering import Clustering
from ..core.problem import Points
from ..plots.names import write_names
from ..plots.scene import Scene
from ..plots.style import GREY, INK, PALETTE, WIDE, font, new_axes, quieten


def world(points: Points, finding: str) -> Scene:
    """Start an empty map of the whole world, for points with the great-circle metric."""
    scene = Scene(points, new_axes(5.5, WIDE)).title(finding)
    scene.ax.set(xlim=(-184, 184), ylim=(-90, 90), xticks=range(-180, 181, 60))
    return scene


def name_places(scene: Scene, names: Mapping[int, str]) -> None:
    """Ring rows of a map, and write their names."""
    scene.ring(list(names))
    wrapped = {row: fill(name, 30, break_long_words=False) for row, name in names.items()}
    write_names(scene.ax, scene.xy, wrapped, "small", gap=11)


def date_line(rows: np.ndarray, results: Mapping[str, Clustering]) -> None:
    """Draw the same rows of each result, on a map that has the date line in its middle."""
    for ax, (finding, result) in zip(new_axes(4.6, 3.2, 3.2), results.items()):
        lat, lon = result.data.X[rows].T
        scene = Scene(np.column_stack([lon % 360, lat]), ax, margin=0.8).title(finding)
        for kind in "core", "border", "noise":
            colour = GREY if kind == "noise" else PALETTE[0]
            scene.dots(np.flatnonzero(result.kinds[rows] == kind), colour, kind)
        ax.axvline(180, color=INK, lw=0.8, ls="--")
        ax.set_xticks([178, 180, 182], ["178", "±180", "−178"])
        ax.set(xlabel="longitude", ylabel="latitude")


def journey(track: pd.DataFrame, result: Clustering, finding: str) -> None:
    """Draw a day's clusters on a map and against the clock. The points start with east, north."""
    on_map, by_clock = new_axes(4, 4.8, WIDE - 4.8)
    on_map.figure.suptitle(finding, **font("heading"))
    metres = result.data.X[:, :2]
    hours = ((track["time"] - track["time"].dt.normalize()) / pd.Timedelta(hours=1)).to_numpy()
    scene = Scene(metres, on_map, margin=450).clusters(result)
    quieten(on_map, "metres east", "metres north")
    timeline = Scene(np.column_stack([hours, metres[:, 0]]), by_clock).clusters(result)
    halves = np.arange(np.ceil(2 * hours.min()), 2 * hours.max()) / 2
    by_clock.set_xticks(halves, [f"{int(hour)}:{hour % 1 * 60:02.0f}" for hour in halves])
    by_clock.set(aspect="auto", xlim=(hours.min() - 0.1, hours.max() + 0.1), ylim=on_map.get_xlim())
    quieten(by_clock, "time of day", "metres east")

    stopped = track["diary"].reset_index(drop=True)[result.is_core].loc[lambda x: x != "driving"]
    write_names(on_map, scene.xy, stopped.drop_duplicates().to_dict(), "label", gap=11)
    visits = np.split(stopped.index.to_numpy(), np.flatnonzero(np.diff(stopped.index) > 1) + 1)
    for rows in visits:  # each is numbered, since colour alone would be hard to follow
        place, label = tuple(timeline.xy[rows].mean(axis=0)), str(result.labels[rows[0]])
        climb = metres[min(rows[-1] + 100, len(metres) - 1), 0] - place[1]
        aside = -7 * np.sign(climb) * (len(rows) < 60)  # or the route would strike a short one out
        by_clock.annotate(
            label, place, (aside, 6), textcoords="offset points", ha="center", **font("label")
        )


def spread(radii: pd.Series, finding: str) -> None:
    """Draw a dot for each group, in order of its radius in kilometres."""
    ax = new_axes(3)
    ax.plot(np.sort(radii), np.arange(1, len(radii) + 1), "o", color=PALETTE[0], markersize=4)
    ax.set_xscale("symlog", linthresh=1)  # a logarithmic axis with room for 0
    ax.set_xticks(ticks := [0, 1, 10, 100, 1000, 10_000], [f"{tick:,}" for tick in ticks])
    ax.set_xlim(-0.2, 25_000)
    ax.set_title(finding, **font("title"))
    quieten(ax, "radius on the ground, in km", "groups, tightest first")
