import pandas as pd
import pytest

import dbscan_tutorial as dt
from dbscan_tutorial.plots.results import annotate
from tests.widgets.using import click, control, drag, picture, shown

LETTERS = dt.datasets.letters()


def test_clicks_pick_one_point_then_two_then_start_again():
    view = dt.probe(pick=())
    for p, expected in [
        (1, "B is a core point of cluster 0: it has 4 points"),
        (6, "G is density-reachable, but not directly, from B: B → C → F → G"),
        (10, "K is noise"),
        (9, "K and J are not density-connected: no core point reaches K"),
    ]:
        before = picture(view)
        click(view, LETTERS.X[p])
        assert expected in shown(view) and picture(view) != before
    click(view, (8, 8))
    assert "No point is picked" in shown(view)


def test_without_pairs_every_click_picks_one_point():
    view = dt.probe(pairs=False)
    click(view, LETTERS.X[3])
    assert "D is a core point" in shown(view)


def test_every_control_gives_what_explain_gives():
    view = dt.probe(pick="AG")
    eps, count = control(view, "eps"), control(view, "min_samples")
    moves = [(eps, value) for value in (eps.min, 2, 2.5, eps.max, 3)]
    moves += [(count, value) for value in (*range(1, count.max + 1), 4)]
    moves += [(control(view, box), p) for box in ("point", "second point") for p in LETTERS.names]
    for widget, value in moves:
        widget.value = value
        result = dt.dbscan_naive(LETTERS.X, eps.value, count.value)
        told = dt.explain(result, view.first.value, view.second.value, names=LETTERS.names)
        assert str(told) in shown(view) and not view.message.value


def test_a_typed_name_may_be_in_lower_case_and_an_unknown_one_gets_a_message():
    view = dt.probe()
    view.first.value = "z"
    assert "no such point" in shown(view)
    view.first.value = " k"
    assert "K is noise" in shown(view) and not view.message.value


def test_dragging_g_joins_the_clusters_and_it_can_be_put_back():
    view = dt.probe()
    frame = view.canvas.ax.axis()
    drag(view, (10, 3), (9.9, 3.6), (9.45, 4.6))
    assert view.result.n_clusters == 1 and view.result.data.X[6].tolist() == [9.5, 4.5]
    assert "G is a core point" in shown(view) and "G to (9.5, 4.5)" in shown(view)
    drag(view, (9.5, 4.5), (99, 4.5))  # out of the picture
    assert view.canvas.ax.axis() == frame and view.result.data.X[6, 0] <= frame[1] + 0.5
    control(view, "Put back").click()
    assert view.result.n_clusters == 2 and (view.result.data.X == LETTERS.X).all()


def test_a_drag_from_empty_space_moves_the_view_and_no_point():
    view = dt.probe()
    left = view.canvas.ax.get_xlim()[0]
    drag(view, (8, 7), (6, 7))
    assert view.canvas.ax.get_xlim()[0] == pytest.approx(left + 2)
    assert (view.result.data.X == LETTERS.X).all()


def test_the_slider_returns_to_the_scale_of_the_data():
    view = dt.probe()
    top = view.parameters.slider.max
    view.parameters.box.value = 100
    assert view.parameters.slider.max >= 100
    view.parameters.box.value = 2
    assert view.parameters.slider.max == top and view.parameters.box.step == 0.05


def test_a_table_s_points_are_picked_by_its_own_labels():
    view = dt.probe(pd.DataFrame(LETTERS.X, index=range(100, 112)), 3, 4)
    view.first.value = "110"
    assert view.explanation.points == (10,) and "Row 110" in shown(view)


def test_names_stay_text():
    view = dt.probe([[0, 0], [1, 1]], 2, 2, names=["<b>x", r"$\oops$"], pick=(0, 1))
    assert "<b>x" not in view.answer.value and "<b>x" in shown(view)
    assert view.picture().startswith(b"\x89PNG")


def test_a_small_disc_stands_in_for_the_ring_and_keeps_the_arrow():
    X = dt.datasets.smiley().X
    view = dt.probe(X, 0.4, 5, pick=[int(dt.dbscan_fast(X, 0.4, 5).is_border.argmax())])
    ax = view.canvas.ax
    discs, arrows = len(ax.collections), len(ax.patches)
    annotate(view.canvas.scene, view.explanation)
    assert [disc.get_zorder() for disc in ax.collections[discs:]] == [5]
    assert len(ax.patches) == arrows + 1
