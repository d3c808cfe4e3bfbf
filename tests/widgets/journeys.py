"""What a learner does with a mouse, in JupyterLab and in the live edition alike."""

import re

import pytest

expect = pytest.importorskip("playwright.sync_api").expect

SHOPS = "shop;größe;<b>in $</b>\n" + "".join(f"s{k};{k % 4},5;{k // 4}\n" for k in range(12))
SHOPS += "lonely;9,5;9\n"


def shows(part, text):
    expect(part).to_contain_text(text, timeout=60_000)


def drag(page, start, *stops):
    page.mouse.move(*start)
    page.mouse.down()
    for stop in stops:
        page.mouse.move(*stop, steps=8)
    page.mouse.up()


def press(view, label):
    view.get_by_role("button", name=label, exact=True).click()


def picture_box(view):
    """Wait until the picture has been drawn to fit its place, and give that place."""
    image = view.locator("img").first
    image.scroll_into_view_if_needed()
    view.page.wait_for_function(
        "img => Math.abs(img.naturalWidth - img.clientWidth * devicePixelRatio) < 3",
        arg=image.element_handle(),
    )
    return image.bounding_box()


def place(box, across, down):
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def middle(box):
    """Give the middle of a picture's axes, whose margins are uneven."""
    x, y = place(box, 0.5, 0.5)
    return x + 22, y - 9


def zoom_and_pan(explorer):
    """On the lettered points, whose middle is (8.5, 3): halfway from F to G."""
    page, unit = explorer.page, (picture_box(explorer)["width"] - 76) / 17.4  # pixels

    def finds(letter, across):
        x, y = middle(picture_box(explorer))
        page.mouse.click(x + across * unit, y)
        shows(explorer, f"{letter} is a")

    finds("G", 1.5)
    page.mouse.move(*middle(picture_box(explorer)))
    page.keyboard.down("Control")
    for _ in range(2):  # each notch enlarges by a half
        page.mouse.wheel(0, -100)
    page.keyboard.up("Control")
    finds("F", -1.5 * 2.23)
    x, y = middle(picture_box(explorer))
    drag(page, (x, y + 60), (x - 1.5 * 2.23 * unit, y + 60))
    finds("G", 0)
    press(explorer, "Whole view")
    finds("B", -5.5)


def join_the_clusters(probe):
    """Drag G from (10, 3) to (9.5, 4.5)."""
    x, y = middle(box := picture_box(probe))
    unit = min((box["width"] - 76) / 21.48, (box["height"] - 66) / 12.48)
    drag(probe.page, (x + 1.5 * unit, y), (x + unit, y - 1.5 * unit))
    shows(probe, re.compile(r"1 cluster:.*G to \(9.5, 4.5\)", re.DOTALL))
    press(probe, "Put back")
    shows(probe, "2 clusters")


def upload_a_file_that_needs_its_encoding(explorer, folder):
    (file := folder / "shops.csv").write_text(SHOPS, "cp1252")
    explorer.get_by_text("Your own data").click()
    with explorer.page.expect_file_chooser() as chooser:
        explorer.get_by_text("Upload").last.click()
    chooser.value.set_files(file)
    shows(explorer, "set “encoding” below")
    press(explorer, "Save")
    shows(explorer, "Not saved")
    for words in "set “encoding”", "Not saved":
        expect(explorer.get_by_text(words)).to_be_in_viewport()
    explorer.get_by_label("encoding").select_option(label="cp1252 (Western Europe)")
    explorer.get_by_role("button", name="lonely").click()
    shows(explorer, re.compile(r"lonely is noise.*größe = 9,5, <b>in \$</b> = 9", re.DOTALL))
    assert not explorer.locator("mjx-container").count()
