import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import dbscan_tutorial as dt
from dbscan_tutorial.widgets.explorer.controls import PARTS
from tests.widgets.using import (
    click,
    control,
    drag,
    is_consistent,
    picture,
    plain,
    point_at,
    send,
    shown,
    upload,
    visible,
)


def test_every_control_changes_the_picture_and_keeps_the_code_true():
    view = dt.explore()
    eps = control(view, "eps")
    for label, values in {
        "eps": [eps.min, eps.max, 0.25],
        "min_samples": [1, 30, 6],
        "ε-discs": [True, False],
        "k-means": [2, 10, 0],
        "standardise": [True, False],
        "columns": [("column 1",), ("column 0", "column 1")],
        "metric": [*dt.metrics.METRICS][::-1],
        "data": list(dt.datasets.ALL),
    }.items():
        for value in values:
            before = [bytes(canvas.image.value) for canvas in view.canvases]
            control(view, label).value = value
            after = [bytes(canvas.image.value) for canvas in view.canvases]
            assert after != before or (label, value) == ("k-means", 0), (label, value)
            assert not view.message.value and is_consistent(view), (label, value)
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
    assert not view.message.value and is_consistent(view)


def test_typed_values_are_kept_and_the_ranges_return_to_the_data():
    view = dt.explore()
    sliders, top = view.parameters, view.parameters.slider.max
    for come_back in lambda: setattr(sliders.box, "value", 0.03), control(view, "Suggest").click:
        sliders.box.value = 100
        assert sliders.slider.max >= 100 and sliders.box.step >= 1
        come_back()
        assert view.chart.curve.ax.get_ylim()[1] == sliders.slider.max < 2 * top
        assert sliders.box.step == sliders.slider.step <= 0.01
    sliders.count_box.value = 100
    control(view, "metric").value = "manhattan"
    assert view.result.data.min_samples == sliders.count.value == 100


def test_explain_draw_erase_and_undo():
    view, other = dt.explore("letters"), dt.explore("letters")
    click(view, (16, 2))
    assert "K is noise" in shown(view)
    view.controls.mouse.value = "draw"
    drag(view, (15, 5), (15.5, 5), (16, 5))
    drawn = len(view.X) - 12
    assert drawn > 2 and view.X[12].tolist() == [15, 5] and is_consistent(view)
    view.controls.mouse.value = "erase"
    click(view, (1, 4))
    view.controls.mouse.value = "explain"
    click(view, (16, 2))
    assert view.X[0].tolist() == [3, 3] and len(other.X) == 12 and "K is " in shown(view)
    for remaining in (12 + drawn, 12, 12):
        control(view, "Undo").click()
        assert len(view.X) == remaining and is_consistent(view)
    assert "nothing to undo" in shown(view)


@pytest.mark.parametrize("standardised", [False, True])
@pytest.mark.parametrize("start", [2, -0.3])  # on the empty canvas, or in its margin
def test_a_stroke_is_level_and_is_undone_at_once(start, standardised):
    view = dt.explore("empty canvas")
    view.controls.mouse.value, view.controls.standardised.value = "draw", standardised
    drag(view, (start, 3), (3, 3), (5, 3), (7, 3))
    first = view.state.selection.made.raw
    assert len(first) > 15 and set(first[:, 1]) == {3} and 6.7 < first[:, 0].max() <= 7
    across, level = view.chart.main.place_of([[20, 300], [400, 300]]).T
    drag(view, *zip(np.linspace(*across, 4), [level[0]] * 4))
    assert len(set(view.state.selection.made.raw[len(first) :, 1])) == 1
    control(view, "Undo").click()
    assert np.array_equal(view.state.selection.made.raw, first)


def test_a_drawing_survives_a_look_at_other_data():
    view = dt.explore("empty canvas", min_samples=2)
    view.controls.mouse.value = "draw"
    for x in (1, 1.3, 8):
        click(view, (x, 3))
    assert view.result.labels.tolist() == [0, 0, -1]
    control(view, "data").value = "moons"
    control(view, "data").value = "empty canvas"
    assert view.X.tolist() == [[1, 3], [1.3, 3], [8, 3]] and view.min_samples == 2


def test_the_code_names_a_variable_only_while_it_holds_the_data():
    notebook = {"dt": dt, "X": [[9, 9]], "mine": dt.datasets.moons().X, "near": lambda p, q: 0}
    exec("one, two = dt.explore(mine, 0.2), dt.explore(mine[:50], 0.2, 5, near)", notebook)
    one, two = notebook["one"], notebook["two"]
    assert one.code == "dt.dbscan_fast(mine, eps=0.2, min_samples=5)" and "=near)" in two.code
    notebook["mine"][:100] = 0
    del notebook["near"]
    for view in one, two:
        assert "mine" not in view.code and "dt.explored(" in view.code
        assert np.array_equal(eval(view.code, {"dt": dt}).labels, view.result.labels)
    with pytest.raises(ValueError, match="No open explorer"):
        dt.explored("your data #0")


@pytest.mark.parametrize("columns", [["lat", "lon"], ["lon", "lat"]])
def test_a_point_drawn_on_a_map_lands_under_the_mouse(columns):
    view = dt.explore(
        pd.DataFrame({"lat": [0, 40], "lon": [100, 140]})[columns], metric="great_circle"
    )
    view.controls.mouse.value = "draw"
    click(view, (120, 10))
    assert view.X.iloc[-1].to_dict() == {"lat": 10, "lon": 120}


def test_places_are_chosen_and_never_guessed_scaled_or_lost_for_another_column():
    table = pd.DataFrame({"X": [10, 11, 40], "Y": [60, 60, 60], "depth": [1, None, None]})
    view = dt.explore(table, complete_only=True)
    control(view, "standardise").value = True
    control(view, "metric").value = "great_circle"
    assert view.result is None and "Choose the column that is latitude" in shown(view)
    control(view, "latitude").value, control(view, "longitude").value = "Y", "X"
    assert view.result.data.distance(0, 1) == pytest.approx(55.6, abs=0.01) and len(view.X) == 3
    assert is_consistent(view) and control(view, "standardise") not in visible(view.widget)
    assert view.parameters.unit.value == "km"
    assert view.chart.main.ax.get_ylabel() == "latitude (degrees)"


@pytest.mark.parametrize(
    "more, name",
    [({}, "Row 9"), ({"till": [*"abcdefghij"]}, "j"), ({"shop_id": range(70, 80)}, "shop_id 79")],
)
def test_a_point_keeps_its_own_name_whatever_is_left_out(more, name):
    table = pd.DataFrame({"x": [0.5, None, *np.arange(7) / 2, 9.5], "y": 1.5, **more})
    view = dt.explore(table, 1, 3, complete_only=True)
    control(view, "columns").value = "x", "y"
    view.controls.mouse.value = "erase"
    click(view, (2, 1.5))
    view.controls.mouse.value = "explain"
    click(view, (9.5, 1.5))
    assert len(view.X) == 8 and plain(view.answer).startswith(f"{name} is noise")
    assert "x = 9.5, y = 1.5" in plain(view.answer)


def test_a_wide_table_with_gaps():
    view = dt.explore(dt.datasets.penguins())
    assert "missing values in 2 rows" in shown(view)
    control(view, "leave out incomplete rows").value = True
    assert "2 incomplete rows left out" in shown(view) and "'body_mass_g'" in plain(view.notes)
    control(view, "across").value, control(view, "up").value = 2, 3
    assert np.ptp(view.chart.main.pixel_of(view.chart.main.scene.xy), axis=0).min() > 250
    assert view.chart.main.ax.get_ylabel() == "body_mass_g (not to scale)"
    control(view, "columns").value = control(view, "columns").options[:4]
    control(view, "standardise").value = True
    control(view, "Suggest").click()
    assert str(dt.suggest(view.X)) in shown(view) and is_consistent(view)
    assert view.parameters.unit.value == "standard deviations"
    view.controls.mouse.value = "draw"
    click(view, (0, 0))
    assert "just two columns" in shown(view)


def test_zooming_keeps_the_place_under_the_pointer_and_each_cluster_s_colour():
    view = dt.explore(dt.datasets.blobs(30_000).X, 0.05, 5)
    canvas, whole = view.chart.main, picture(view)
    pixel, width = canvas.pixel_of((5, 0.5)), np.ptp(canvas.ax.get_xlim())
    colours = canvas.scene.colours(view.result.labels)
    point_at(view, "zoom", (5, 0.5), (5, 0.5), factor=100)
    assert canvas.pixel_of((5, 0.5)) == pytest.approx(pixel)
    assert np.ptp(canvas.ax.get_xlim()) == pytest.approx(width / 100) and canvas.scene.n < 200
    assert np.array_equal(canvas.scene.colours(view.result.labels.copy()), colours)
    click(view, canvas.scene.xy[canvas.near(canvas.scene.xy, pixel, 500)[0]])
    for factor in 1e30, 1e-60:  # far too far in, where its disc is vast, and out
        point_at(view, "zoom", (5, 0.5), (5, 0.5), factor=factor)
        assert 1e-8 < np.ptp(canvas.ax.get_xlim()) / width < 20 and not view.message.value
    send(canvas.pointer, kind="click", path=[[0, 0]], is_new=True)
    control(view, "Whole view").click()
    assert picture(view) == whole


@pytest.mark.parametrize("middle", [0, -0.3, -17, 51.5, -999, 2000, -25_000, 4e6])
def test_the_upright_label_stays_on_the_picture_at_any_zoom(middle):
    points = np.random.default_rng(0).normal(middle, 1, (99, 2))
    view = dt.explore(pd.DataFrame(points, columns=["x", "(gyp)"]), controls=["eps"])
    for _ in range(8):
        assert view.chart.main.ax.yaxis.label.get_window_extent().x0 >= 0
        control(view, "+").click()


def test_choosing_in_the_summary_zooms_to_a_cluster_or_an_outlier():
    rng = np.random.default_rng(0)
    spots = np.repeat([[51.5, -0.1], [51.52, -0.1], [48.9, 2.3]], 30, axis=0)
    table = pd.DataFrame(np.r_[rng.normal(spots, 0.001), [[51.6, 0]]], columns=["lat", "lon"])
    table["town"] = ["London"] * 60 + ["Paris"] * 30 + ["<b>Epping"]
    view = dt.explore(table, 0.5, 5, "great_circle")
    assert "2 · 30 rows · Paris" in plain(view.findings.clusters)
    send(view.findings.pointer, kind="choose", choice="cluster 1")
    assert view.chart.main.scene.n == 30 and "town = London (100%)" in shown(view)
    assert 'data-choice="point 90"' in view.findings.outliers.value
    send(view.findings.pointer, kind="choose", choice="point 90")
    assert "Row 90 is noise" in shown(view) and "town = <b>Epping" in shown(view)
    assert 51 < view.chart.main.ax.get_ylim()[0] < 51.6 < view.chart.main.ax.get_ylim()[1] < 52


@pytest.mark.parametrize("edge", [180, 360])
def test_a_cluster_across_the_edge_of_the_map_can_be_seen_closely(edge):
    east = edge + np.linspace(-0.2, 0.1, 30)
    across = np.column_stack([np.full(30, -17), np.where(east > edge, east - 360, east)])
    world = np.column_stack([np.zeros(11), edge - np.arange(30, 360, 30)])
    for places, seen in (across, 30), (np.r_[across, world], 20):
        view = dt.explore(pd.DataFrame(places, columns=["lat", "lon"]), 3, 3, "great_circle")
        send(view.findings.pointer, kind="choose", choice="cluster 0")
        assert view.chart.main.scene.n == seen and np.ptp(view.chart.main.ax.get_xlim()) < 1


def test_a_lesson_shows_only_the_controls_that_it_names():
    def parts(names):
        view = dt.explore(np.eye(6, 3), 0.1, 4, controls=names)
        return len([*visible(view.widget)]), shown(view)

    bare = parts([])
    assert all(parts([name]) != bare for name in PARTS)
    view = dt.explore(controls=["eps", "k_means"])
    labels = {getattr(each, "description", "") for each in visible(view.widget)}
    assert labels == {"", "eps", "k-means", "+", "−", "Whole view"}
    with pytest.raises(ValueError, match="no control 'epsilon'"):
        dt.explore(controls=["epsilon"])


def test_upload_erase_and_save_every_row_once(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    view, text = dt.explore(), "name;<i>$x^$;y\n=1+1;0,5;1\nb;0,6;1\nc;;1\nd;9,5;1\ne;5;1\n"
    upload(view, "mine.csv", text)
    control(view, "leave out incomplete rows").value = True
    view.parameters.box.value, control(view, "min_samples").value = 1, 2
    view.controls.mouse.value = "erase"
    click(view, (5, 1))
    assert is_consistent(view) and "<i>" not in view.answer.value + view.findings.outliers.value
    for _ in range(2):
        control(view, "Save").click()
    assert "Saved as clusters.csv" in shown(view) and len([*tmp_path.iterdir()]) == 1
    saved = pd.read_csv("clusters.csv", sep=";")
    assert saved["kind"].tolist() == ["core", "core", "left out", "noise", "left out"]
    control(view, "save as").value = "nowhere/clusters.csv"
    control(view, "Save").click()
    assert plain(view.files.saving).startswith("Not saved. There is no folder 'nowhere'")

    for on_disk, is_named in (text, True), (text + "f;1;1\n", False):
        (tmp_path / "mine.csv").write_bytes(on_disk.encode())
        upload(view, "mine.csv", text)
        assert (
            len(view.X) == 4 and is_consistent(view) and ("('mine.csv')" in view.code) == is_named
        )


def test_a_workbook_is_saved_as_one_unless_another_name_was_typed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pd.DataFrame({"zip": ["00501", "00544"], "x": [1, 2]}).to_excel("zips.xlsx", index=False)
    view, book = dt.explore(), (tmp_path / "zips.xlsx").read_bytes()
    upload(view, "zips.xlsx", book)
    control(view, "Save").click()
    assert pd.read_excel("clusters.xlsx", dtype=str)["zip"].tolist() == ["00501", "00544"]
    upload(view, "mine.csv", "x\n1\n2\n")
    assert control(view, "save as").value == "clusters.csv"
    control(view, "save as").value = "typed.csv"
    upload(view, "zips.xlsx", book)
    assert control(view, "save as").value == "typed.csv"


def test_after_a_refused_upload_nothing_else_is_saved_in_its_place(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    view = dt.explore()
    upload(view, "empty.csv", "")
    control(view, "Save").click()
    assert "empty.csv was not read" in plain(view.files.reading) and view.result is None
    assert "Not saved" in plain(view.files.saving) and not [*tmp_path.iterdir()]
    control(view, "data").value = "moons"
    assert view.result.n_clusters == 2 and "not read" not in shown(view)


@pytest.mark.parametrize(
    "content, option, value, first",
    [
        ("café,x\n1,2\n3,4\n".encode("cp1252"), "encoding", "cp1252", 1),
        ("a;b\n1,250;2\n3,500;4\n", "decimal", ",", 1.25),
        ("a;b\n1,250;2\n3,500;4\n", "decimal", ".", 1250),
        ("name,x\nTotal,70\na,1\nb,2\nc,4\n", "skip", (2,), 1),
        ("name,x\nTotal,70\na,1\nb,2\nc,4\n", "skip", (), 70),
    ],
)
def test_a_refusal_points_to_the_control_that_settles_it(content, option, value, first):
    view = dt.explore()
    upload(view, "mine.csv", content)
    assert f"“{option}”" in plain(view.files.reading) and view.result is None
    control(view, option).value = value
    assert view.X.iloc[0, 0] == first and f"{option}={value!r}" in view.code and is_consistent(view)


LETTERS = dt.datasets.letters().X


@pytest.mark.parametrize(
    "X, metric",
    [
        (dt.Problem(LETTERS, 1, 1).distance_matrix(), "precomputed"),
        ([0, 1, 2, 9, 9.5, 10], lambda p, q: abs(p - q).sum()),
        (sparse.csr_array(np.c_[LETTERS, LETTERS * 0]), "euclidean"),
    ],
)
def test_distances_without_coordinates_or_by_function(X, metric):
    view = dt.explore(X, 3, 3, metric)
    control(view, "ε-discs").value = control(view, "summary").value = True
    assert view.result.n_clusters >= 1 and "No ε-discs" in shown(view) and not view.message.value
    assert is_consistent(view) and "0 · " in plain(view.findings.clusters)
