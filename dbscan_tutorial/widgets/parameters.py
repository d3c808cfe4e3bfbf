"""eps and min_samples: their values, ranges that suit the data, and their sliders."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil, floor, isclose, log10
from typing import Any

import ipywidgets
import numpy as np

from ..core import inputs
from ..core.neighbours import Scan, search
from ..core.problem import Points
from .display import FIT, LiveView, row

CURVE_POINTS = 1000  # the k-distances of this many points stand for them all


@dataclass(frozen=True)
class Settings:
    eps: float
    min_samples: int
    top: float  # where the slider for eps ends
    most: int  # and that for min_samples
    is_chosen: bool  # whether someone chose this eps

    def __str__(self) -> str:
        return f"eps = {self.eps:g}, min_samples = {self.min_samples}"

    @property
    def step(self) -> float:
        return _round_step(self.top / 100)

    def series(self, fewest: int = 12) -> list[float]:
        """Give round values of eps along the slider, with the present one among them."""
        step = _round_step(self.top / fewest)
        return sorted({self.eps, *(_tidy(k * step) for k in range(1, int(self.top / step) + 1))})


def _tidy(value: float) -> float:
    return float(f"{value:.12g}")  # 0.3, not 0.30000000000000004


def _round_step(most: float) -> float:
    unit = 10.0 ** floor(log10(1.001 * most))
    return _tidy(max(size * unit for size in (1, 2, 5) if size * unit <= 1.002 * most))


class Scale:
    """How far apart some points lie, as their k-distances tell it."""

    def __init__(self, points: Points, most: int = 30) -> None:
        self.points, self.most, self._reach = points, most, np.empty((0, 0))

    def curve(self, min_samples: int) -> np.ndarray:
        """Give sorted k-distances. One search serves every min_samples up to twice this one."""
        points, n = self.points, len(self.points)
        if min_samples > n:
            return np.full(min(n, 1), np.inf)
        if min_samples > self._reach.shape[1]:
            k = min(max(2 * min_samples, 32), n)
            most = min(CURVE_POINTS if points.formula else 100, 2_000_000 // k + 1)
            rows = np.random.default_rng(0).permutation(n)[:most]
            finder = search(points) if n > 1000 else Scan(points, np.arange(n))  # without scipy
            self._reach = finder.nearest(rows, k)[1]
        return np.sort(self._reach[:, min_samples - 1])

    @cached_property
    def _width(self) -> float:
        """Roughly how far it is across all the points."""
        return float(self.points.distances_from(0).max()) if len(self.points) > 1 else np.inf

    def settings(self, eps: float | None, min_samples: int) -> Settings:
        """Fit the sliders to the data, unless the values lie beyond. Guess eps if there is none."""
        min_samples = inputs.check_min_samples(min_samples)
        reach = self.curve(max(min(min_samples, len(self.points)), 2))
        reach = reach[(reach > 0) & (reach < np.inf)]
        middle, high = np.quantile(reach, [0.5, 0.9]) if len(reach) else (0.6, 0.6)
        value = inputs.check_eps(float(f"{high:.2g}") if eps is None else eps)
        top = max(2 * high, min(4 * middle, self._width / 2))
        top = 2.5 * value if value > top / 1.5 else 20 * value if value < top / 100 else top
        step = _round_step(top / 100)
        most = self.most if min_samples <= self.most else 2 * min_samples
        return Settings(value, min_samples, _tidy(ceil(top / step) * step), most, eps is not None)


def unit_of_eps(metric: inputs.MetricLike) -> str:
    if metric in ("euclidean", "manhattan", "chebyshev"):
        return "axis units"
    return {"great_circle": "km", "cosine": "1 − cosine"}.get(str(metric), "")


class Parameters:
    """For each parameter, a slider, and a box for an exact value."""

    def __init__(
        self, view: LiveView, scale: Callable[[], Scale], change: Callable[[Settings], Any]
    ) -> None:
        """``change`` gives the view's next state, for new settings."""
        wide = {"flex": "1 1 0", "min_width": "0"}
        self.slider, self.count = (
            kind(description=name, readout=False, style=FIT, layout=wide, min=1)
            for kind, name in [
                (ipywidgets.FloatSlider, "eps"),
                (ipywidgets.IntSlider, "min_samples"),
            ]
        )
        self.box = ipywidgets.FloatText(tooltip="An exact eps", layout={"width": "84px"})
        self.count_box = ipywidgets.IntText(tooltip="Any min_samples", layout={"width": "60px"})
        self.unit = ipywidgets.Label(layout={"margin": "2px 20px 2px 2px"})
        self.for_eps = ipywidgets.HBox([self.slider, self.box, self.unit])
        self.for_count = ipywidgets.HBox([self.count, self.count_box])
        self.for_eps.layout.flex, self.for_count.layout.flex = "3 1 350px", "2 1 280px"
        self.widget = row(self.for_eps, self.for_count)
        self.shown: Settings | None = None

        def slid(**values: Any) -> Any:
            assert self.shown
            return change(replace(self.shown, **values))

        def heard(moved: Any) -> None:
            if not isclose(moved.old, moved.new):  # the browser sends back its own rounding
                view.action(lambda: slid(eps=_tidy(moved.new), is_chosen=True))()

        def typed(_: Any) -> Any:
            return change(scale().settings(self.box.value, self.count_box.value))

        self.slider.observe(heard, "value")
        view.watch(self.count, lambda count: slid(min_samples=count))
        view.watch(self.box, typed)
        view.watch(self.count_box, typed)

    def show(self, settings: Settings, unit: str) -> None:
        _place(self.slider, settings.eps, settings.step, settings.top)
        _place(self.count, settings.min_samples, 1, settings.most)
        self.box.step, self.box.value, self.unit.value = settings.step, settings.eps, unit
        self.count_box.value, self.shown = settings.min_samples, settings


def _place(slider: Any, value: float, step: float, top: float) -> None:
    """Set a slider's range, and its handle at the nearest step to a value.

    The browser's slider reports any place that it is pushed to, as if it had been dragged: the end
    of its old range, say, if it hears of the value before the range. So it is kept quiet meanwhile.
    """
    nearest = min(max(_tidy(round(value / step) * step), step), top)
    if (slider.step, slider.max) != (step, top) or not isclose(slider.value, nearest):
        slider.continuous_update = False
        with slider.hold_sync():
            slider.min = 0
            slider.max = top
            slider.min = slider.step = step
            slider.value = nearest
        slider.continuous_update = True
