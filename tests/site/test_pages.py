"""What the built pages hold, which needs no browser to see."""

import inspect
import json
import re
from functools import cache
from urllib.parse import unquote, urlsplit

import nbformat
import pytest

import dbscan_tutorial as dt
from tools.lesson_times import is_widget, lessons

bs4 = pytest.importorskip("bs4", reason="the site needs the docs group")
each_lesson = pytest.mark.parametrize("lesson", lessons(""), ids=lambda path: path.stem)


@cache
def read(path):
    return bs4.BeautifulSoup(path.read_text("utf-8"), "html.parser")


def cells_as_shown(site, lesson):
    saved = [cell for cell in nbformat.read(lesson, 4).cells if cell.cell_type == "code"]
    return zip(saved, read(site / f"{lesson.stem}.html").select("div.cell"), strict=True)


@each_lesson
def test_a_lesson_offers_to_run_itself(site, lesson):
    button = read(site / f"{lesson.stem}.html").select_one("h1 + p a.button")
    assert button.text == "Run this lesson"
    assert button["href"] == f"live/lab/index.html?path={lesson.name}"


@each_lesson
def test_each_widget_is_a_strip_with_all_its_frames(site, lesson):
    for saved, shown in cells_as_shown(site, lesson):
        if is_widget(saved):
            (strip,) = shown.select(".strip")
            count = len(json.loads(strip["data-captions"]))
            frames = {
                (site / strip["data-folder"] / f"{at}.png").read_bytes() for at in range(count)
            }
            assert len(frames) > 2 and strip.input["max"] == str(count - 1)
            assert len(shown.select("img")) == 1


@each_lesson
def test_no_answer_shows_before_it_is_asked_for(site, lesson):
    for saved, shown in cells_as_shown(site, lesson):
        if "hide-output" in saved.metadata.get("tags", []):
            fold = shown.select_one("details:not([open]):has(.cell_output)")
            assert "prediction" in fold.summary.text
        if is_widget(saved) and "step_through(" in saved.source:
            assert shown.select_one(".strip input")["value"] == "0"


def test_a_strip_opens_on_the_setting_that_the_lesson_gives(site):
    caption = read(site / "02-neighbourhoods.html").select_one(".strip figcaption")
    assert caption.text.startswith("eps = 3,")


def test_the_home_page_leads_with_the_hour_then_the_course_and_the_explorer(site):
    assert [link["href"] for link in read(site / "index.html").select("article a")[1:4]] == [
        "dbscan-in-one-hour.html",
        "live/lab/index.html?path=00-start-here.ipynb",
        "live/lab/index.html?path=explorer.ipynb",
    ]


def test_pictures_are_lazy_described_and_still(site):
    pictures = [each for path in site.glob("*.html") for each in read(path).select("article img")]
    assert len(pictures) > 50
    for picture in pictures:
        assert picture["loading"] == "lazy" and picture["alt"] and picture["height"]
        assert not picture["src"].endswith(".gif")


def test_links_within_the_site_lead_somewhere(site):
    for path in site.glob("*.html"):
        for link in read(path).select("article a[href]"):
            to = urlsplit(link["href"])
            if to.path.startswith("live/"):
                opened = to.query.removeprefix("path=")
                assert not (site / "live").exists() or (site / "live/files" / opened).exists()
            elif not to.scheme:
                target = site / (to.path or path.name)
                assert target.exists(), (path.name, link)
                assert not to.fragment or read(target).find(id=unquote(to.fragment)), link


@pytest.mark.parametrize("name", dt.__all__)
def test_the_reference_has_every_public_name(site, name):
    thing = getattr(dt, name)
    anchor = f"module-{thing.__name__}" if inspect.ismodule(thing) else f"dbscan_tutorial.{name}"
    assert read(site / "api.html").find(id=anchor)


def test_the_reference_spells_attributes_as_they_are(site):
    page = read(site / "api.html")

    def attributes(owner):
        entry = page.find(id=re.compile(rf"\.{owner}$")).find_next_sibling("dd")
        return {name for bold in entry.select("strong") for name in bold.text.split(", ")}

    assert {"labels_", "core_sample_indices_", "components_"} <= attributes("DBSCAN")
    assert {"eps", "min_samples", "n_clusters", "noise_share"} <= attributes("Sweep")
    assert {"ok", "message", "mistake"} <= attributes("Grade")
    assert page.find(id="dbscan_tutorial.DBSCAN.fit_predict")
