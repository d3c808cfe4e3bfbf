"""A learner's first minutes, in real JupyterLab."""

import os
import re

import pytest

from tests import browser

pytestmark = pytest.mark.skipif(
    not browser.CHROMIUM and not os.environ.get("REQUIRE_BROWSER"),
    reason="needs Chromium or Chrome: put it on PATH, or its path in the CHROMIUM variable",
)


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with browser.lab(tmp_path_factory.mktemp("lab")) as running:
        yield running


def shows(part, text):
    from playwright.sync_api import expect

    expect(part).to_contain_text(text, timeout=60_000)


def drag(lab, start, *stops):
    lab.page.mouse.move(*start)
    lab.page.mouse.down()
    for stop in stops:
        lab.page.mouse.move(*stop, steps=12)
        lab.page.wait_for_timeout(150)
    lab.page.mouse.up()


def test_the_course_opens_on_lesson_00_and_a_lesson_runs_and_steps(lab):
    shows(lab.notebook, "00 · Start here")
    lab.open("06-queue.ipynb")
    lab.run_all()
    stepper = lab.notebook.locator(".dt-view").first
    stepper.get_by_text("Next cluster").click()
    shows(stepper, "Cluster 0 starts")
    shows(stepper.locator(".dt-now"), "queue = deque(")
    stepper.locator(".widget-play button").first.click()
    shows(stepper, "from the front")
    assert not lab.notebook.locator("[data-mime-type='application/vnd.jupyter.error']").count()


def test_slide_click_and_draw(lab):
    lab.run_cells("try.ipynb", "import dbscan_tutorial as dt", "dt.explore()", "dt.probe(pick=())")
    explorer, probe = (lab.notebook.locator(".dt-view").nth(k) for k in (0, 1))
    shows(explorer, "2 clusters: 183 core, 14 border, 3 noise")
    shows(probe, "No point is picked")
    handle = explorer.locator(".noUi-handle").first
    handle.scroll_into_view_if_needed()
    box, before = handle.bounding_box(), explorer.locator("img").get_attribute("src")
    drag(lab, (box["x"] + 8, box["y"] + 8), (box["x"] - 60, box["y"]), (box["x"] + 90, box["y"]))
    final = float(handle.get_attribute("aria-valuetext"))
    shows(explorer, re.compile(rf"1 cluster:.*eps={final:g}0?,", re.DOTALL))
    assert final > 0.3 and explorer.locator("img").get_attribute("src") != before

    explorer.locator("select").first.select_option("empty canvas")
    shows(explorer, "There are no points")
    explorer.get_by_role("button", name="draw", exact=True).click()
    lab.page.wait_for_timeout(500)
    box = explorer.locator("img").bounding_box()
    x, y = box["x"] + 200, box["y"] + 150
    lab.page.mouse.click(x, y + 120)
    shows(explorer, "0 core, 0 border, 1 noise")
    drag(lab, (x, y), *[(x + dx, y + dy) for dy in (0, 12, 24) for dx in (12, 24, 0)])
    shows(explorer, re.compile(r"1 cluster: \d+ core"))
    explorer.get_by_role("button", name="Undo").click()
    shows(explorer, "0 core, 0 border, 1 noise")
    explorer.get_by_role("button", name="explain").click()
    explorer.locator("img").click(position={"x": 200, "y": 270})
    shows(explorer, "Point 0 is noise")

    probe.get_by_label("point", exact=True).focus()
    lab.page.keyboard.press("a")
    shows(probe, "A is a border point")


def test_upload_and_save_a_table_whose_names_look_like_markup(lab, tmp_path):
    file = tmp_path / "costs.csv"
    file.write_text("<b>in $</b>,out $\n" + "".join(f"{x},{x // 50}\n" for x in [1, 2, 99] * 9))
    lab.run_cells("own.ipynb", "import dbscan_tutorial as dt", "dt.explore()")
    explorer = lab.notebook.locator(".dt-view")
    explorer.get_by_text("Your own data").click()
    with lab.page.expect_file_chooser() as chooser:
        explorer.get_by_text("Upload (0)").click()
    chooser.value.set_files(file)
    shows(explorer, "[['<b>in $</b>', 'out $']]")
    explorer.get_by_role("button", name="Save", exact=True).click()
    shows(explorer, "Saved as")
    assert not explorer.locator("mjx-container").count()
    assert len((lab.folder / "clusters.csv").read_text().splitlines()) == 28


def test_the_slider_does_not_overrule_an_exact_eps(lab):
    lab.run_cells("exact.ipynb", "import dbscan_tutorial as dt", "dt.explore('uniform', 0.1234)")
    explorer = lab.notebook.locator(".dt-view")
    box = explorer.locator("input[type=number]")

    def stays(text):
        shows(explorer, text)
        lab.page.wait_for_timeout(1000)  # for any value that the slider sends back
        assert text in explorer.inner_text()

    stays("eps=0.1234,")
    explorer.get_by_role("button", name="Suggest").click()
    stays("No clear structure")
    for typed in ("1.5", "0.55", "6", "40", "0.001"):
        box.fill(typed)
        box.press("Enter")
        stays(f"eps={float(typed)},")
    explorer.locator("select").first.select_option("moons")
    stays("eps=0.2,")
    explorer.locator(".noUi-handle").first.press("ArrowRight")
    stays("eps=0.205,")
