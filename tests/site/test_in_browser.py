"""The reading edition as a reader meets it, on a phone and on a laptop."""

import json

import pytest

from tools.lesson_times import ROOT, lessons

expect = pytest.importorskip("playwright.sync_api").expect
PAGES = [path.stem for path in [*lessons(""), *sorted(ROOT.glob("docs/*.md"))]] + ["practice"]
PHONE = 390
SCROLLING = "all => all.filter(e => e.scrollWidth > e.clientWidth + 1).map(e => e.innerText)"


@pytest.mark.parametrize("name", PAGES)
def test_a_page_is_typeset_and_fits(visit, name):
    page = visit(f"{name}.html")
    page.locator("details").evaluate_all("all => all.forEach(fold => fold.open = true)")
    page.evaluate(
        "async () => { await window.MathJax?.startup?.promise; await document.fonts.ready }"
    )
    untypeset = "article .math:not(:has(mjx-math)), mjx-merror, mjx-mtext[style*=red]"
    assert page.locator(untypeset).all_inner_texts() == []
    assert "\\" not in "".join(page.locator("article .math").all_inner_texts())
    prose = page.locator("article p:not(:has(code))").all_inner_texts()
    assert not [text for text in prose if "$" in text]

    assert page.locator("html, article pre, .highlight").evaluate_all(SCROLLING) == []
    page.set_viewport_size({"width": PHONE, "height": 800})
    page.wait_for_function("document.getAnimations().length == 0")
    assert page.locator("html, .bd-article-container, div.math").evaluate_all(SCROLLING) == []
    beyond = (
        f"all => all.filter(e => e.getBoundingClientRect().right > {PHONE}).map(e => e.outerHTML)"
    )
    assert page.locator("article mjx-math, article img, .strip input").evaluate_all(beyond) == []


def frames_fetched(page):
    names = page.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)")
    return {name for name in names if "/frames/" in name}


def expect_frame(strip, at):
    expect(strip.locator("img")).to_have_attribute(
        "src", f"{strip.get_attribute('data-folder')}/{at}.png"
    )
    caption = strip.locator("figcaption > span:visible")
    wanted = json.loads(strip.get_attribute("data-captions"))[at]
    assert caption.evaluate(
        "(e, innerHTML) => e.textContent == Object.assign(e.cloneNode(), {innerHTML}).textContent",
        wanted,
    )


def test_a_strip_waits_to_be_asked_then_follows_the_keyboard(visit):
    page = visit("04-naive-loop.html")
    strip = page.locator(".strip").first
    assert not frames_fetched(page)
    strip.scroll_into_view_if_needed()
    page.wait_for_timeout(1200)  # longer than a frame lasts
    expect_frame(strip, 0)
    assert len(frames_fetched(page)) == 1

    slider, height = strip.get_by_role("slider"), strip.bounding_box()["height"]
    slider.press("ArrowRight")
    expect_frame(strip, 1)
    slider.press("End")
    expect_frame(strip, int(slider.get_attribute("max")))
    assert strip.bounding_box()["height"] == pytest.approx(height, abs=1)
    strip.get_by_role("button", name="Previous frame").press("ArrowRight")
    strip.get_by_role("button", name="Previous frame").press("Enter")
    expect_frame(strip, int(slider.get_attribute("max")) - 1)
    assert page.url.endswith("04-naive-loop.html")


def test_a_strip_plays_to_its_end_and_pauses_at_a_touch(visit):
    page = visit("index.html", PHONE)
    strip = page.locator(".strip")
    slider, play = strip.get_by_role("slider"), strip.locator(".play")
    last = int(slider.get_attribute("max"))
    slider.tap(position={"x": 1, "y": 22})
    expect_frame(strip, 0)

    slider.fill(str(last - 2))
    play.tap()
    expect_frame(strip, last)
    expect(play).to_have_text("Play")

    play.tap()  # from the start again
    expect(play).to_have_text("Pause")
    strip.get_by_role("button", name="Next frame").tap()
    stopped = int(slider.input_value())
    page.wait_for_timeout(1200)
    assert stopped < last / 2
    expect_frame(strip, stopped)


def test_a_tap_enlarges_a_figure_and_the_reader_keeps_their_place(visit):
    page = visit("01-why-density.html", PHONE)
    picture = page.locator("article img").first
    picture.scroll_into_view_if_needed()
    before = picture.bounding_box()
    picture.tap()
    enlarged = page.locator("dialog[open] img")
    assert enlarged.bounding_box()["width"] == int(enlarged.get_attribute("width")) > 2 * PHONE
    page.get_by_role("button", name="Close", exact=True).tap()
    expect(page.locator("dialog img")).to_have_count(0)
    assert picture.bounding_box() == pytest.approx(before, abs=1)

    page.keyboard.press("Enter")
    expect(enlarged).to_be_visible()
    page.keyboard.press("Escape")
    expect(enlarged).to_have_count(0)


def test_the_graders_table_keeps_its_columns_on_a_narrow_phone(visit):
    page = visit("08-write-your-own.html", 320)
    heading = page.locator(".row-of-table", has_text="yours").first
    rows = heading.locator("..").locator(".row-of-table")
    tops = "row => new Set([...row.getClientRects()].map(box => box.top)).size"
    assert rows.count() > 2 and {row.evaluate(tops) for row in rows.all()} == {1}


@pytest.mark.parametrize(
    ("asked", "first"),
    [
        ("neighborhood", "02-neighbourhoods.html"),
        ("Neighbourhoods", "02-neighbourhoods.html"),
        ("dt.suggest", "api.html#dbscan_tutorial.suggest"),
        ("dt.plot()", "api.html#dbscan_tutorial.plot"),
        ("dt.standardize", "api.html#dbscan_tutorial.standardise"),
        ("dt.datasets.moons", "api.html#dbscan_tutorial.data.datasets.moons"),
        ("fit_predict", "api.html#dbscan_tutorial.DBSCAN.fit_predict"),
        ("核心点", "glossary.html"),
    ],
)
def test_search_finds_the_right_place_first(visit, asked, first):
    page = visit(f"search.html?q={asked}")
    assert page.locator("ul.search a").first.get_attribute("href").startswith(first)


def test_a_search_result_quotes_the_article(visit):
    page = visit("search.html?q=neighbourhoods")
    expect(page.locator("ul.search li").first).to_contain_text("At a party")


def test_the_practice_page_prints_a_solution_only_once_it_is_opened(visit):
    page = visit("practice.html", color_scheme="dark")
    folds = page.locator("article details")
    assert folds.count() == 6
    folds.first.locator("summary").click()
    page.emulate_media(media="print")
    assert [fold.is_visible() for fold in folds.all()] == [True] + [False] * 5
    expect(page.locator(".bd-sidebar-primary")).to_be_hidden()
    expect(page.locator("article h1")).to_be_visible()
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(page.locator("html")).to_have_attribute("data-theme", "light")
