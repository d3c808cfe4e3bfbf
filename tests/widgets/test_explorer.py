from datetime import datetime

import ipywidgets
import numpy as np
import pandas as pd
import pytest

import dbscan_tutorial as dt
from dbscan_tutorial.data import real
from dbscan_tutorial.widgets.display import walk
from tests.strategies import same
from tests.widgets.using import control, mouse, picture, shown


def is_consistent(view, X=None):
    """The line of code on show reproduces the result on show."""
    again = eval(view.code, {"dt": dt, "np": np, "X": X, "explorer": view})
    text = shown(view)
    return same(again, view.result) and f"{again}" in text and view.code in text


def upload(view, name, text):
    content = memoryview(text.encode())
    file = {
        "name": name,
        "content": content,
        "type": "",
        "size": 1,
        "last_modified": datetime.now(),
    }
    view.controls.upload.value = [file]


def test_every_control_changes_the_picture_and_keeps_the_code_true():
    view = dt.explore()
    eps = next(w for w in walk(view.widget) if isinstance(w, ipywidgets.ValueWidget))
    assert eps.description == "eps"
    for label, values in {
        "eps": [eps.min, eps.max, 0.25],
        "min_samples": [1, 30, 6],
        "ε-discs": [True, False],
        "k-means": [*range(2, 11), 0],
        "standardise": [True, False],
        "columns": [("column 1",), ("column 0", "column 1")],
        "metric": [*dt.metrics.METRICS][::-1],
        "data": list(dt.datasets.ALL),
    }.items():
        for value in values:
            before = picture(view)
            control(view, label).value = value
            assert not view.message.value and picture(view) != before, (label, value)
            assert is_consistent(view), (label, value)
    for version in ("naive", "matrix", "queue"):
        control(view, "version").value = version
        assert f"dbscan_{version}" in view.code and is_consistent(view)


def test_the_box_takes_an_exact_eps_beyond_the_slider_and_refuses_nonsense():
    view = dt.explore()
    for value in (0.123456789, 50, 1e-6):
        view.parameters.box.value = value
        slider = view.parameters.slider
        assert view.result.data.eps == value <= slider.max
        assert abs(slider.value - value) < slider.step
    view.parameters.box.value = -1
    assert "positive" in shown(view) and view.eps == 1e-6


@pytest.mark.parametrize(
    "X, label, bad, good, message",
    [
        ([[0, 0], [1, 1]], "metric", "cosine", "euclidean", "zero vector"),
        ([[100, 0], [1, 1]], "metric", "great_circle", "euclidean", "swapped"),
        (
            np.random.default_rng(0).random((100_000, 2)),
            "version",
            "naive",
            "fast",
            "at most 1,000",
        ),
        ([[0, 0], [1, 1]], "data", "empty canvas", "your data", "no points"),
        ([[0, 0], [1, 1]], "columns", (), ("column 0",), "at least one column"),
    ],
)
def test_a_choice_that_cannot_work_gives_a_message_and_can_be_taken_back(
    X, label, bad, good, message
):
    view = dt.explore(X)
    control(view, label).value = bad
    control(view, "min_samples").value = 2
    assert message in shown(view) and view.result is None and "No result" in shown(view)
    control(view, label).value = good
    assert not view.message.value and is_consistent(view, X)


def test_explain_draw_erase_and_undo():
    view, other = dt.explore("letters"), dt.explore("letters")
    mouse(view, view.chart.scene, (16, 2))
    assert "K is noise" in shown(view)
    view.controls.mouse.value = "draw"
    mouse(view, view.chart.scene, (15, 5))
    for x in (15.01, 16):
        mouse(view, view.chart.scene, (x, 5), "mousemove")
    assert view.X[12:].tolist() == [[15, 5], [16, 5]] and is_consistent(view)
    view.controls.mouse.value = "erase"
    mouse(view, view.chart.scene, (1, 4))
    assert view.X[0].tolist() == [3, 3] and len(other.X) == 12
    for remaining in (14, 12, 12):
        control(view, "Undo").click()
        assert len(view.X) == remaining and is_consistent(view)
    assert "nothing to undo" in shown(view)


def test_a_drawing_survives_a_look_at_other_data():
    view = dt.explore("empty canvas", min_samples=2)
    view.controls.mouse.value = "draw"
    for x in (1, 1.3, 8):
        mouse(view, view.chart.scene, (x, 3))
    assert view.result.labels.tolist() == [0, 0, -1]
    control(view, "data").value = "moons"
    control(view, "data").value = "empty canvas"
    assert view.X.tolist() == [[1, 3], [1.3, 3], [8, 3]]


@pytest.mark.parametrize("columns", [["lat", "lon"], ["lon", "lat"]])
def test_a_point_drawn_on_a_map_lands_under_the_mouse(columns):
    view = dt.explore(
        pd.DataFrame({"lat": [0, 40], "lon": [100, 140]})[columns], metric="great_circle"
    )
    view.controls.mouse.value = "draw"
    mouse(view, view.chart.scene, (120, 10))
    assert view.X.iloc[-1].to_dict() == {"lat": 10, "lon": 120}


def test_a_wide_table_with_gaps():
    table = real.penguins()
    view = dt.explore(table)
    assert "missing values in 2 rows" in shown(view)
    control(view, "leave out incomplete rows").value = True
    assert "2 incomplete rows left out" in shown(view) and "mostly column 'body_mass_g'" in shown(
        view
    )
    control(view, "columns").value = control(view, "columns").options[:4]
    control(view, "standardise").value = True
    control(view, "Suggest").click()
    assert str(dt.suggest(view.X)) in shown(view) and is_consistent(view, table)
    control(view, "across").value, control(view, "up").value = 2, 3
    assert view.chart.scene.ax.get_ylabel() == "body_mass_g"
    view.controls.mouse.value = "draw"
    mouse(view, view.chart.scene, (0, 0))
    assert "just two columns" in shown(view)


def test_upload_and_save(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    view = dt.explore()
    upload(view, "empty.csv", "")
    assert view.message.value and view.result.n_clusters == 2
    text = "name;<i>$x^$;y\n=1+1;0,5;1\nb;0,6;1\nc;;1\nd;9,5;1\n"
    (tmp_path / "mine.csv").write_text(text)
    upload(view, "mine.csv", text)
    control(view, "leave out incomplete rows").value = True
    view.parameters.box.value, control(view, "min_samples").value = 1, 2
    assert is_consistent(view) and "<i>" not in view.line.value
    for name in ("clusters.csv", "clusters_2.csv"):
        control(view, "Save").click()
        assert "Saved as" in shown(view) and len(list(tmp_path.iterdir())) == 2 + ("2" in name)
    saved = pd.read_csv("clusters.csv", sep=";")
    assert saved["kind"].tolist() == ["core", "core", "left out", "noise"]
    assert not saved["name"][0].startswith("=")
    control(view, "save as").value = "nowhere/clusters.csv"
    control(view, "Save").click()
    assert view.message.value


@pytest.mark.parametrize("metric", ["precomputed", lambda p, q: abs(p - q).sum()])
def test_distances_without_coordinates_or_by_function(metric):
    X = dt.Problem(dt.datasets.letters().X, 1, 1).distance_matrix()
    view = dt.explore(X if metric == "precomputed" else [0, 1, 2, 9, 9.5, 10], 3, 3, metric)
    control(view, "ε-discs").value = True
    assert view.result.n_clusters >= 1 and "No ε-discs" in shown(view) and not view.message.value
