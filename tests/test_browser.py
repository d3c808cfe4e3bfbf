"""A learner's first minutes, in real JupyterLab."""

import os
import re

import numpy as np
import pytest

from tests import browser
from tests.widgets import journeys
from tests.widgets.journeys import drag, expect, middle, picture_box, place, press, shows

pytestmark = pytest.mark.skipif(
    not browser.CHROMIUM and not os.environ.get("REQUIRE_BROWSER"),
    reason="needs Chromium or Chrome: put it on PATH, or its path in the CHROMIUM variable",
)


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    screen = {"height": 650, "has_touch": True, "device_scale_factor": 2}
    with browser.lab(tmp_path_factory.mktemp("lab"), **screen) as running:
        yield running


def widgets(lab, name, *cells):
    lab.run_cells(f"{name}.ipynb", "import dbscan_tutorial as dt", *cells, "print(end='\\n' * 60)")
    return [lab.notebook.locator(".dt-view").nth(k) for k in range(len(cells))]


def test_the_course_opens_on_lesson_00_and_a_lesson_runs_and_steps(lab):
    shows(lab.notebook, "00 · Start here")
    lab.open("06-queue.ipynb")
    lab.run_all()
    stepper = lab.notebook.locator(".dt-view").first
    stepper.get_by_text("Next cluster").click()
    shows(stepper, "Cluster 0 starts")
    shows(stepper.locator(".dt-now"), "queue = deque(")
    box, line = (stepper.locator(name).bounding_box() for name in (".dt-listing", ".dt-now"))
    assert box["y"] < line["y"] < box["y"] + box["height"] - line["height"]
    lab.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    press(stepper, "Copy")
    shows(stepper, "Copied")
    selected = "box => (getSelection().selectAllChildren(box), getSelection().toString())"
    copies = (
        lab.page.evaluate("navigator.clipboard.readText()"),
        stepper.locator(".dt-code").evaluate(selected),
    )
    for code in copies:
        exec(code, pasted := {})
        assert pasted["dbscan"]([0, 1, 9], 1, 2)[0].tolist() == [0, 0, -1]
    stepper.locator(".widget-play button").first.click()
    shows(stepper, "from the front")
    assert not lab.notebook.locator("[data-mime-type='application/vnd.jupyter.error']").count()


def test_slide_and_draw(lab):
    (explorer,) = widgets(lab, "draw", "dt.explore()")
    shows(explorer, "2 clusters: 183 core, 14 border, 3 noise")
    picture_box(explorer)
    handle, image = explorer.locator(".noUi-handle").first, explorer.locator("img").first
    handle.scroll_into_view_if_needed()
    (x, y), before = place(handle.bounding_box(), 0.5, 0.5), image.get_attribute("src")
    drag(lab.page, (x, y), (x - 60, y), (x + 90, y))
    final = float(handle.get_attribute("aria-valuetext"))
    shows(explorer, re.compile(rf"1 cluster:.*eps={final:g}0?,", re.DOTALL))
    assert final > 0.3 and image.get_attribute("src") != before

    explorer.get_by_label("data", exact=True).select_option("empty canvas")
    press(explorer, "draw")
    shows(explorer, "There are no points")
    box = picture_box(explorer)
    for start, down in (0.3, 0.4), (-0.05, 0.6):  # the second stroke begins outside the picture
        drag(lab.page, place(box, start, down), place(box, 0.5, down), place(box, 0.8, down))
        shows(explorer.locator(".dt-code"), re.compile(r"(\], \[.*){15}"))
        lab.page.wait_for_timeout(1500)  # for the rest of the stroke
        heights = re.findall(r", ([\d.]+)\]", explorer.locator(".dt-code").inner_text())
        assert len(heights) > 15 and len(set(heights)) == 1 and image.bounding_box() == box
        press(explorer, "Undo")
        shows(explorer, "There are no points")


def test_zoom_pan_and_drag_a_point(lab):
    explorer, probe = widgets(lab, "zoom", "dt.explore('letters')", "dt.probe(pick=())")
    journeys.zoom_and_pan(explorer)
    journeys.join_the_clusters(probe)
    probe.get_by_label("point", exact=True).fill("a")
    shows(probe, "A is a border point")


def test_the_wheel_and_a_finger_scroll_the_page_and_two_fingers_zoom(lab):
    (explorer,) = widgets(lab, "touch", "dt.explore('letters')")
    image, screen = explorer.locator("img").first, lab.page.context.new_cdp_session(lab.page)

    def touch(*fingers, redraws=True):
        """Move each finger from one offset to another, and say what changed."""
        x, y = middle(box := picture_box(explorer))
        before = image.get_attribute("src")
        for step in range(9):
            points = [np.add((x, y), np.add(a, np.subtract(b, a) * step / 8)) for a, b in fingers]
            points = [{"x": x, "y": y} for x, y in points]
            kind = "touchMove" if step else "touchStart"
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        if redraws:
            expect(image).not_to_have_attribute("src", before, timeout=60_000)
        lab.page.wait_for_timeout(2000)  # for the rest of the gesture
        return {
            "page": image.bounding_box() != box,
            "picture": image.get_attribute("src") != before,
        }

    pinch = ((0, -20), (0, -80)), ((0, 20), (0, 80))
    assert touch(*pinch) == {"page": False, "picture": True}
    assert touch(((0, 0), (90, 0))) == {"page": False, "picture": True}
    assert touch(((0, 0), (0, -90)), redraws=False)["page"]
    lab.page.mouse.move(*middle(box := picture_box(explorer)))
    before = image.get_attribute("src")
    lab.page.mouse.wheel(0, 60)
    lab.page.wait_for_function(
        "([img, y]) => img.getBoundingClientRect().y < y", arg=[image.element_handle(), box["y"]]
    )
    lab.page.wait_for_timeout(1000)
    assert image.get_attribute("src") == before


def test_upload_and_save(lab, tmp_path):
    (explorer,) = widgets(lab, "own", "dt.explore()")
    journeys.upload_a_file_that_needs_its_encoding(explorer, tmp_path)
    explorer.get_by_role("button", name="Save", exact=True).dblclick()
    shows(explorer, "Saved as")
    lab.page.wait_for_timeout(1000)
    (saved,) = lab.folder.glob("*.csv")
    assert len(saved.read_text("utf-8-sig").splitlines()) == 14


def test_the_code_follows_a_variable_that_is_given_another_value(lab):
    (explorer,) = widgets(lab, "code", "X = [[0, 0], [0, 1]]; dt.explore(X, 1, 2)")
    shows(explorer, "dt.dbscan_fast(X, ")
    kernel = "jupyterapp.shell.currentWidget.sessionContext.session.kernel"
    lab.page.evaluate(f"void {kernel}.requestExecute({{code: 'X = None'}})")
    shows(explorer, "dt.dbscan_fast(dt.explored(")


def test_the_slider_does_not_overrule_an_exact_eps(lab):
    (explorer,) = widgets(lab, "exact", "dt.explore('uniform', 0.1234)")
    box, count = (explorer.locator("input[type=number]").nth(k) for k in (0, 1))

    def stays(text):
        shows(explorer, text)
        lab.page.wait_for_timeout(1000)  # for any value that the slider sends back
        assert text in explorer.inner_text()

    stays("eps=0.1234,")
    count.fill("100")
    count.press("Enter")
    stays("min_samples=100")
    press(explorer, "Suggest")
    shows(explorer, re.compile("no clear structure|one crowd", re.IGNORECASE))
    for typed in ("1.5", "0.55", "6", "40", "0.001"):
        box.fill(typed)
        box.press("Enter")
        stays(f"eps={float(typed)},")
    explorer.locator("select").first.select_option("moons")
    stays("eps=0.2,")
    explorer.locator(".noUi-handle").first.press("ArrowRight")
    stays("eps=0.205,")
