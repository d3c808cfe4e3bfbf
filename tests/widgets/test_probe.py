import gc
import weakref
from types import SimpleNamespace

import pytest
from matplotlib import pyplot

import dbscan_tutorial as dt
from dbscan_tutorial.plots.results import annotate
from dbscan_tutorial.widgets import display as live
from tests.widgets.using import control, mouse, picture, shown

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
        mouse(view, view.scene, LETTERS.X[p])
        assert expected in shown(view) and picture(view) != before
    mouse(view, view.scene, (8, 8))
    assert "No point is picked" in shown(view)


def test_without_pairs_every_click_picks_one_point():
    view = dt.probe(pairs=False)
    mouse(view, view.scene, LETTERS.X[3])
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


def test_names_stay_text():
    view = dt.probe([[0, 0], [1, 1]], 2, 2, names=["<b>x", r"$\oops$"], pick=(0, 1))
    assert "<b>x" not in view.answer.value and "<b>x" in shown(view)
    assert view.picture().startswith(b"\x89PNG")


MAKERS = [dt.probe, dt.explore, lambda: dt.step_through(dt.dbscan_queue, [0, 1], 1, 2)]


@pytest.mark.parametrize("make", MAKERS)
def test_a_widget_is_saved_as_a_picture_and_a_rerun_frees_the_old_one(make, monkeypatch):
    request = {"metadata": {"cellId": "cell"}, "header": {"msg_id": "first run"}}
    monkeypatch.setattr(live, "get_ipython", lambda: SimpleNamespace(parent_header=request))
    first, sibling = make(), make()
    assert len(first._repr_mimebundle_()) == 3 and first.widget.comm and sibling.widget.comm
    figure = weakref.ref(first.canvases[0].figure)
    del first
    request["header"]["msg_id"] = "second run"
    make()
    gc.collect()
    assert figure() is None and not pyplot.get_fignums()


def test_a_small_disc_stands_in_for_the_ring_and_keeps_the_arrow():
    X = dt.datasets.smiley().X
    view = dt.probe(X, 0.4, 5, pick=[int(dt.dbscan_fast(X, 0.4, 5).is_border.argmax())])
    ax = view.scene.ax
    discs, arrows = len(ax.collections), len(ax.patches)
    annotate(view.scene, view.explanation)
    assert [disc.get_zorder() for disc in ax.collections[discs:]] == [5]
    assert len(ax.patches) == arrows + 1
