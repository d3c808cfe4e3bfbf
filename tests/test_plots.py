import re
import warnings

import numpy as np
import pandas as pd
import pytest
from matplotlib.font_manager import findSystemFonts, fontManager

import dbscan_tutorial as dt
from dbscan_tutorial.plots import style
from dbscan_tutorial.plots.style import cluster_colours
from dbscan_tutorial.plots.view import View

RNG = np.random.default_rng(0)
LETTERS = dt.datasets.letters()


def drawn(ax):
    ax.figure.canvas.draw()
    return sum(len(line.get_xdata()) for line in ax.lines)


@pytest.mark.parametrize(
    "X, metric, label",
    [
        ([], "euclidean", ""),
        ([[1, 1]], "euclidean", ""),
        ([[1, 1, 1]], "euclidean", "3 columns projected"),
        ([[0]], "precomputed", "approximates"),
        ([0, 0.1, 0.2, 9], "manhattan", ""),
        (RNG.random((30, 2)) * 99, "chebyshev", ""),
        (RNG.random((30, 5)), "cosine", "5 columns projected"),
        (RNG.random((30, 2)), "great_circle", "longitude"),
        (pd.DataFrame({r"$\oops$": [1, 2], "<b>": [1, 2]}), "euclidean", r"$\oops$"),
    ],
)
def test_every_point_is_drawn_whatever_the_data(X, metric, label):
    ax = dt.plot(dt.dbscan_queue(X, 0.3, 3, metric), discs=True)
    assert drawn(ax) == len(X) and label in ax.get_xlabel() and ax.get_aspect() == 1


def test_shape_is_the_kind_and_colour_the_cluster():
    ax = dt.plot(dt.dbscan_queue(LETTERS.X, 3, 4), names=LETTERS.names)
    looks = {(line.get_marker(), line.get_mfc(), line.get_color()) for line in ax.lines}
    assert len(looks) == 5 and [len(line.get_xdata()) for line in ax.lines] == [2, 3, 4, 2, 1]
    assert "".join(text.get_text() for text in ax.texts) == LETTERS.names


def test_neighbouring_clusters_differ_in_colour():
    xy = np.indices((16, 16)).reshape(2, -1).T.astype(float)
    colours = cluster_colours(xy, np.arange(256)).reshape(16, 16)
    assert np.diff(colours, axis=0).all() and np.diff(colours, axis=1).all()


@pytest.mark.parametrize("metric", dt.metrics.METRICS)
def test_an_outline_lies_at_distance_eps(metric):
    eps = 900 if metric == "great_circle" else 0.2
    rim = View(dt.Problem([[50, 20]], eps, 1, metric)).outline(0, eps)
    rim = {"cosine": rim[[1, -1]], "great_circle": rim[:, ::-1]}.get(metric, rim)
    assert dt.Problem([[50, 20], *rim], 1, 1, metric).distances_from(0)[1:] == pytest.approx(eps)


def test_explanations_and_verdicts_are_drawn():
    result = dt.dbscan_queue(LETTERS.X, 3, 4)
    assert len(dt.plot(dt.explain(result, 1, 6)).patches) == 3
    ax = dt.plot(dt.verify(LETTERS.X, [0] * 10 + [-1] * 2, 3, 4))
    assert ax.lines[-1].get_xydata().tolist() == LETTERS.X[[7, 1]].tolist()


def test_compare_rings_real_disagreement_but_not_numbering():
    def backwards(X, eps, min_samples):
        return dt.dbscan_queue(X[::-1], eps, min_samples).labels[::-1]

    comparison = dt.compare(LETTERS.X, 3, 4, backwards)
    assert comparison.ok and len(comparison.figure.axes) == 4
    assert [run.differing.tolist() for run in comparison.runs] == [[], [], [], [6]]
    assert all(run.seconds > 0 and run.peak_bytes > 0 for run in comparison.runs)


@pytest.mark.parametrize("name", ["身高", "たかさ", "키"])
@pytest.mark.parametrize("is_new", [False, True])
def test_letters_that_the_default_font_lacks_fall_back_on_an_installed_one(
    name, is_new, monkeypatch
):
    if not any(re.search("CJK|wqy-microhei", path) for path in findSystemFonts()):
        pytest.skip("no font for Chinese, Japanese and Korean is installed")
    if is_new:  # installed since matplotlib made its list
        own = [each for each in fontManager.ttflist if "mpl-data" in each.fname]
        monkeypatch.setattr(fontManager, "ttflist", own)
    monkeypatch.setattr(style, "_family_with", style._family_with.__wrapped__)
    monkeypatch.setattr(style, "_list_new_fonts", style._list_new_fonts.__wrapped__)
    table = pd.DataFrame({name: [0, 1, 9], "y": [0, 1, 2]})
    ax = dt.plot(dt.dbscan_fast(table, 2, 2), title=name, names=[name, "b", "c"])
    with warnings.catch_warnings(action="error"):  # matplotlib warns of each missing glyph
        ax.figure.canvas.draw()
    assert all(len(text.get_fontfamily()) > 1 for text in (ax.title, ax.xaxis.label, ax.texts[0]))
