"""The times that the course quotes are the ones that its lessons work out to."""

import pytest
from nbformat import v4, write

from tools import lesson_times as times

ROUTES = ["One hour", "Understand it and write it", "Use it on my data"]


@pytest.mark.parametrize("name", times.QUOTING)
def test_each_route_is_offered_with_its_true_time(name):
    text = (times.ROOT / name).read_text("utf-8")
    assert [route for route in ROUTES if times.quotation(route).search(text)] == ROUTES
    assert text == times.corrected(text), "run: python tools/lesson_times.py --write"


def test_the_home_page_states_the_method():
    assert times.METHOD in " ".join((times.ROOT / "docs/index.md").read_text("utf-8").split())


def test_one_hour_is_an_hour():
    assert 40 <= times.route_minutes("One hour").main <= 65


def test_a_lesson_is_timed_as_the_method_says(tmp_path):
    widget = v4.new_output("execute_result", {"text/plain": "Live widget: try it."})
    cells = [
        v4.new_markdown_cell("word " * 299 + "· [link](a-long/address.md)"),  # 2
        v4.new_code_cell("dt.probe()", outputs=[widget]),  # 0.5 + 0.1 + 3
        v4.new_markdown_cell(times.OPTIONAL + " word" * 146),  # 1, with the word "Solution"
        v4.new_code_cell('def f():\n    ...\n\ndt.check("00.1", f)'),  # 0.5 + 0.3 + 3
        v4.new_markdown_cell(  # 0.3 to read, and 2 to write
            "<summary>Solution</summary>\n\n```python\ndef f():\n    x = 1\n    return x\n```"
        ),
    ]
    write(v4.new_notebook(cells=cells), tmp_path / "lesson.ipynb")
    assert times.lesson_minutes(tmp_path / "lesson.ipynb") == pytest.approx((5.6, 7.1))


def test_wrong_times_are_corrected(monkeypatch):
    monkeypatch.setattr(times, "lesson_minutes", lambda _: times.Minutes(36, 11))
    text = (
        "**Understand it and write it**, about {}\n"
        "| [03](notebooks/03-reachability.ipynb) | {} min + {} min |\n"
        "[03](03-reachability.ipynb) has points that are 5 min apart\n"
    )
    assert times.corrected(text.format("9 minutes", 1, 2)) == text.format("5½ hours", 35, 10)
