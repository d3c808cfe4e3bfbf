"""The sliders for eps and min_samples."""

from collections.abc import Callable
from math import ceil, floor, isclose, log10
from typing import Any

import ipywidgets

from ..core import inputs
from .display import FIT, LiveView, row


def _tidy(value: float) -> float:
    return float(f"{value:.12g}")  # 0.3, not 0.30000000000000004


class Parameters:
    """A slider for eps with a box for an exact value, and a slider for min_samples."""

    def __init__(self, view: LiveView, changed: Callable[[], None]) -> None:
        self.eps = 1.0
        wide = {"flex": "3 1 260px"}
        self.slider = ipywidgets.FloatSlider(
            description="eps", readout=False, style=FIT, layout=wide
        )
        self.box = ipywidgets.FloatText(
            tooltip="An exact eps", layout={"width": "100px", "margin": "2px 40px 2px 0"}
        )
        self.count = ipywidgets.IntSlider(
            min=1, description="min_samples", style=FIT, layout={"flex": "2 1 280px"}
        )
        self.widget = row(self.slider, self.box, self.count)

        def slid() -> None:
            self.eps = self.box.value = _tidy(self.slider.value)
            changed()

        def typed() -> None:
            typed_in, self.box.value = self.box.value, self.eps
            self.set(typed_in, self.min_samples)
            changed()

        def heard(change: Any) -> None:
            if not isclose(change.old, change.new):  # the browser sends back its own rounding
                view.handler(slid)()

        self.slider.observe(heard, "value")
        view.watch(typed, self.box)
        view.watch(changed, self.count)

    @property
    def min_samples(self) -> int:
        return int(self.count.value)

    def series(self) -> list[float]:
        """Give round values of eps along the slider, with the present one among them."""
        step = 5 * self.slider.step * (1 + (self.slider.max > 125 * self.slider.step))
        return sorted({self.eps, *(_tidy(k * step) for k in range(1, int(self.slider.max / step)))})

    @property
    def place(self) -> int:
        return self.series().index(self.eps)

    def set(self, eps: float, min_samples: int, top: float = 0, most: int = 0) -> None:
        """Move the sliders, up to new ends if given, and stretch them if the values lie beyond."""
        eps, min_samples = inputs.check_eps(eps), inputs.check_min_samples(min_samples)
        top = top or self.slider.max
        top = top if eps <= top else 1.5 * eps
        unit = 10.0 ** floor(log10(top / 100))
        step = max(size * unit for size in (1, 2, 5) if size * unit <= top / 99.9)
        self.eps = self.box.value = eps
        # The browser's slider reports any place that it is pushed to, as if it had been dragged.
        # So it gets the nearest step to eps, and is kept quiet while its range changes.
        self.slider.continuous_update = False
        with self.slider.hold_sync():
            self.slider.min = 0
            self.slider.max = _tidy(ceil(_tidy(top / step)) * step)
            self.slider.min = self.slider.step = step
            self.slider.value = _tidy(round(eps / step) * step)
        self.slider.continuous_update = True
        self.count.max = max(most or self.count.max, min_samples)
        self.count.value = min_samples
