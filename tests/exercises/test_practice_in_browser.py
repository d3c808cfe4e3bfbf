"""A practice problem, answered with mouse and keyboard in real JupyterLab."""

import os

import pytest

import dbscan_tutorial as dt
from dbscan_tutorial.exercises.practice_widget import AnswerSheet
from tests import browser
from tests.widgets.journeys import expect, picture_box, press, shows

pytestmark = pytest.mark.skipif(
    not browser.CHROMIUM and not os.environ.get("REQUIRE_BROWSER"),
    reason="needs Chromium or Chrome: put it on PATH, or its path in the CHROMIUM variable",
)


def test_a_problem_is_solved_by_clicking_and_typing_with_wrong_turns(tmp_path):
    twin = AnswerSheet(dt.practice(10))  # says where each point is drawn
    places = dict(zip(twin.problem.names, twin.canvas.pixel_of(twin.scene.xy)))

    with browser.lab(tmp_path, height=1200) as lab:
        lab.run_cells("practice.ipynb", "import dbscan_tutorial as dt", "dt.practice(10)")
        sheet = lab.notebook.locator(".dt-view")
        shows(sheet, "Practice problem 10")

        def box(name):
            return sheet.get_by_role("textbox", name=name)

        def click(letter, into, to_hold):
            picture, (x, y) = picture_box(sheet), places[letter]
            lab.page.mouse.click(picture["x"] + x, picture["y"] + picture["height"] - y)
            expect(box(into)).to_have_value(to_hold, timeout=60_000)

        def check(*replies):
            press(sheet, "Check")
            for reply in replies:
                shows(sheet, reply)

        check("Fill in a box first")
        click("B", "core", "B")
        click("K", "core", "B K")
        click("K", "core", "B")
        check("(a) ✗ Not yet. The definition of a core point is broken at D", "(b) Still to answer")
        box("core").fill("b, d, e, g-j")
        box("cluster 0").fill("A B D G H I J L Z")
        check("(a) ✓ Right.", "(b) ✗ Not yet. There is no point Z")
        box("cluster 0").fill("B D G H I J L")
        box("cluster 1").fill("ACEF")
        press(sheet, "noise")
        lab.page.keyboard.type("dd")  # as a shortcut, this would delete the cell
        click("K", "noise", "K")
        press(sheet, "connected")
        check("(b) ✓ Right.", '(c) ✗ Not yet. The definition of "connected" is not met')
        press(sheet, "none")
        check("Right, in every part")

        expect(sheet).not_to_contain_text("Step 1")
        press(sheet, "Show the solution")
        shows(sheet, "Step 3. What is left is noise")
        press(sheet, "Hide the solution")
        expect(sheet).not_to_contain_text("Step 1", timeout=60_000)
