"""What holds of every widget."""

import gc
import io
import subprocess
import sys
import weakref
from types import SimpleNamespace

import numpy as np
import pytest
from matplotlib import pyplot
from PIL import Image

import dbscan_tutorial as dt
from dbscan_tutorial.widgets import display as live
from tests.widgets.using import picture, shown

MAKERS = [dt.probe, dt.explore, lambda: dt.step_through(dt.dbscan_queue, [0, 1], 1, 2)]


@pytest.mark.parametrize("make", MAKERS)
def test_a_widget_is_saved_as_a_picture_and_a_rerun_frees_the_old_one(make, monkeypatch):
    request = {"metadata": {"cellId": "cell"}, "header": {"msg_id": "first run"}}
    kernel = SimpleNamespace(get_parent=lambda: request)
    monkeypatch.setattr(live, "get_ipython", lambda: SimpleNamespace(kernel=kernel))
    monkeypatch.setattr(live.LiveView, "at_rest", lambda self, work: work())
    first, sibling = make(), make()
    assert len(first._repr_mimebundle_()) == 3 and first.widget.comm and sibling.widget.comm
    figure = weakref.ref(first.canvases[0].figure)
    del first
    request["header"]["msg_id"] = "second run"
    make()
    gc.collect()
    assert figure() is None and not pyplot.get_fignums()


@pytest.mark.parametrize("make", MAKERS)
def test_frames_are_alike_in_size_and_the_first_is_what_the_widget_opens_on(make):
    view = make()
    before, frames = shown(view), view.frames()
    (size,) = {Image.open(io.BytesIO(png)).size for _, png in frames}
    assert size[0] == 600 and len({png for _, png in frames}) > 2 and shown(view) == before
    first = frames[view.first_frame][0].splitlines()
    assert all(line.strip() in before for line in first if not line.startswith("eps = "))


@pytest.mark.parametrize("make", MAKERS)
def test_a_picture_takes_the_width_and_the_density_of_its_place(make):
    view = make()
    view.canvases[0].pointer.size = [450, 2]
    image = Image.open(io.BytesIO(picture(view)))
    assert image.size == (900, 2 * view.canvases[0].height)
    assert np.array_equal(image, view.canvases[0].pixels)


def test_the_course_s_own_data_needs_no_large_library():
    program = """if True:
        import sys, dbscan_tutorial as dt
        data = dt.datasets.smiley()
        dt.probe(data.X, 0.4, 5).picture()
        dt.probe(min_samples=1, eps=1, pick="AB").picture()
        dt.step_through([dt.dbscan_naive, dt.dbscan_matrix, dt.dbscan_queue], [0, 1], 1, 2)
        dt.explore().controls.data.value = "smiley"
        assert not (loaded := {"scipy", "sklearn", "pandas"} & set(sys.modules)), loaded
    """
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize("make", [dt.probe, dt.explore])
@pytest.mark.parametrize("names", [("slider", "box"), ("count", "count_box")])
def test_a_slider_is_quiet_while_its_range_and_value_change(make, names, monkeypatch):
    """The page may take a message's keys in any order, and would send back a clipped value."""
    view = make()
    slider, box = (getattr(view.parameters, name) for name in names)
    page, sent = slider.get_state(), []
    monkeypatch.setattr(slider, "_send", lambda message, buffers: sent.append(message["state"]))
    for typed in 100, 2, 1000, 3:
        box.value = typed
        assert sent
        while sent:
            change = sent.pop(0)
            is_loud = page["continuous_update"] or change.get("continuous_update")
            assert not (is_loud and change.keys() & {"value", "min", "max", "step"})
            page |= change
        assert page["continuous_update"] and abs(page["value"] - typed) < page["step"]
