"""The explorer against the usual recipe: ``interact``, scikit-learn and a new scatter plot."""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from common import blobs, eps_for, ms, row, table

sys.path.insert(0, str(Path(__file__).parent.parent))
from tests.browser import lab

SETUP = """
import sys, time; sys.path.insert(0, {here!r})
import ipywidgets, matplotlib.pyplot as plt, numpy as np, dbscan_tutorial as dt
from sklearn.cluster import DBSCAN
from common import blobs, eps_for
X = blobs({n}, 2, seed=7)
explorer = dt.explore(X, eps_for(X, 50), 10)
ours = explorer.parameters.slider
theirs = ipywidgets.FloatSlider(ours.value, min=ours.min, max=ours.max, step=ours.step)
explorer
"""
RECIPE = """
@ipywidgets.interact(eps=theirs)
def recipe(eps):
    plt.scatter(*X.T, c=DBSCAN(eps, min_samples=10).fit_predict(X), s=4)
    plt.show()
"""
KERNEL_TIME = """
def seconds(slider):
    start = time.perf_counter()
    slider.value -= slider.step
    return time.perf_counter() - start
print("kernel", *np.median([[seconds(ours), seconds(theirs)] for _ in range(11)], axis=0))
"""
# Press an arrow key on the slider, and wait until all pictures are decoded and painted. The
# clusters may not change: the explorer's curve, which comes last, does, and the recipe's <img>.
KEY_TO_PIXELS = """async area => {
    const pictures = () => [...area.querySelectorAll('img')].filter(each => each.offsetParent);
    const old = pictures().at(-1), before = old.src;
    const isNew = last => last && (last != old || last.src != before);
    const start = performance.now();
    area.querySelector('.noUi-handle').dispatchEvent(
        new KeyboardEvent('keydown', {key: 'ArrowRight', bubbles: true}));
    while (!isNew(pictures().at(-1))) await new Promise(go => setTimeout(go, 1));
    await Promise.all(pictures().map(each => each.decode()));
    await new Promise(requestAnimationFrame);
    return (performance.now() - start) / 1000;
}"""


def sliders() -> None:
    columns = "`explore`: ms", "Recipe: ms", "Speed-up"
    table("From a move of the eps slider to a new picture", "Points", "Measured", *columns)
    with tempfile.TemporaryDirectory() as scratch, lab(Path(scratch), height=2400) as jupyter:
        for n in (5000, 100_000):
            setup = SETUP.format(here=str(Path(__file__).parent), n=n)
            jupyter.run_cells(f"{n}.ipynb", setup, RECIPE, KERNEL_TIME)
            printed = jupyter.notebook.locator(".jp-OutputArea-output pre", has_text="kernel")
            in_kernel = [float(word) for word in printed.inner_text().split()[1:]]
            areas = [jupyter.notebook.locator(name) for name in (".dt-view", ".widget-interact")]
            moves = []
            for _ in range(15):
                for area in areas:
                    jupyter.page.wait_for_timeout(300)
                    moves.append(area.evaluate(KEY_TO_PIXELS))
            in_browser = np.median(np.reshape(moves, (-1, 2)), axis=0)
            for where, (ours, theirs) in [("in the browser", in_browser), ("kernel", in_kernel)]:
                row(f"{n:,}", where, ms(ours), ms(theirs), f"{theirs / ours:.1f}")
    zooming()


def zooming() -> None:
    """Press + six times and − six times, in a picture as wide as in a 1280-pixel window."""
    import dbscan_tutorial as dt
    from tests.widgets.using import control

    table("A zoom step on 1,000,000 points, in the kernel", "Screen", "Median: ms", "Slowest: ms")
    X = blobs(1_000_000, 2, seed=7)
    explorer = dt.explore(X, eps_for(X, 50), 10)
    for screen, density in [("ordinary", 1), ("dense (2×)", 2)]:
        explorer.chart.main.pointer.size, seconds = [530, density], []
        for label in "++++++−−−−−−":
            button, start = control(explorer, label), time.perf_counter()
            button.click()
            seconds.append(time.perf_counter() - start)
        row(screen, ms(np.median(seconds)), ms(max(seconds)))
