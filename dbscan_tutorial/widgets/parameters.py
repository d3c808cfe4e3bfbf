"""The sliders for eps and min_samples."""

from collections.abc import Callable
from math import floor, log10

import ipywidgets

from .. import inputs
from .live import FIT, LiveView, row


class Parameters:
    """A slider for eps with a box for an exact value, and a slider for min_samples."""

    def __init__(self, view: LiveView, changed: Callable[[], None]) -> None:
        wide = {"flex": "3 1 260px"}
        self.slider = ipywidgets.FloatSlider(
            description="eps", readout=False, style=FIT, layout=wide
        )
        self.box = ipywidgets.FloatText(tooltip="An exact eps", layout={"width": "100px"})
        self.count = ipywidgets.IntSlider(
            min=1, description="min_samples", style=FIT, layout={"flex": "2 1 280px"}
        )
        self.widget = row(self.slider, self.box, self.count)

        def slid() -> None:
            self.box.value = float(f"{self.slider.value:.12g}")  # 0.3, not 0.30000000000000004
            changed()

        def typed() -> None:
            typed_in, self.box.value = self.box.value, self.slider.value
            self.set(typed_in, self.min_samples)
            changed()

        view.watch(slid, self.slider)
        view.watch(typed, self.box)
        view.watch(changed, self.count)

    @property
    def eps(self) -> float:
        return float(self.box.value)

    @property
    def min_samples(self) -> int:
        return int(self.count.value)

    def set(self, eps: float, min_samples: int, top: float = 0, most: int = 0) -> None:
        """Move the sliders, up to new ends if given, and stretch them if the values lie beyond."""
        eps, min_samples = inputs.check_eps(eps), inputs.check_min_samples(min_samples)
        top = top or self.slider.max
        top = top if eps <= top else 1.5 * eps
        unit = 10.0 ** floor(log10(top / 100))
        step = max(size * unit for size in (1, 2, 5) if size * unit <= top / 99.9)
        with self.slider.hold_sync():
            self.slider.min = 0
            self.slider.max = top
            self.slider.min, self.slider.step = min(step, eps), step
            self.slider.value = self.box.value = eps
        self.count.max = max(most or self.count.max, min_samples)
        self.count.value = min_samples
