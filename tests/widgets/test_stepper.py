import html
import re
import runpy
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from PIL import Image

import dbscan_tutorial as dt
from dbscan_tutorial.versions.adapter import file_of
from dbscan_tutorial.widgets.stepper.recording import record
from tests.strategies import problems
from tests.versions.test_versions import TEACHING
from tests.widgets.using import control, picture, plain, shown

LETTERS = dt.datasets.letters()


def stepper(version, **options):
    return dt.step_through(version, LETTERS.X, 3, 4, names=LETTERS.names, **options)


@pytest.mark.parametrize("version", TEACHING)
def test_every_step_shows_its_sentence_and_marks_its_real_line(version):
    view = stepper(version)
    (run,) = view.recordings
    with open(file_of(version).__file__, encoding="utf-8") as file:
        lines = file.read().splitlines()
    pictures = set()
    for at, step in enumerate(run.steps):
        view.slider.value = at
        (marked,) = re.findall('dt-now".*?>(.*?)</div>', view.panels[0].listing.html.value)
        assert html.unescape(re.sub("<.*?>", "", marked)) == lines[step.line - 1]
        assert step.sentence in shown(view)
        pictures.add(picture(view))
    assert len(pictures) > 12 and "2 clusters: 5 core, 5 border, 2 noise" in shown(view)


@pytest.mark.parametrize("version", TEACHING)
def test_the_listing_runs_as_it_is_shown_and_a_file_s_own_dbscan_is_taken(version):
    view = stepper(file_of(version).dbscan)
    exec(plain(view.panels[0].listing.html), pasted := {})
    assert np.array_equal(pasted["dbscan"](LETTERS.X, 3, 4)[0], view.recordings[0].result.labels)


def sentences(view):
    return [step.sentence for step in view.recordings[0].steps], view.recordings[0].cluster_starts


@pytest.mark.parametrize("version", TEACHING)
def test_the_narration_of_a_copy_hangs_on_no_comment_and_no_layout(version, tmp_path):
    code = re.sub("  #.*", "", Path(file_of(version).__file__).read_text("utf-8"))
    decoy = "  # is_core[p] = True; queue = deque(); frontier = np.arange; continue"
    code = re.sub(r"(?m)(?<=[\w)\]])$", decoy, code.replace("(labels", "(\nlabels"))
    code = code.replace("Give labels and is_core.", "\n    return early,\n    n = len(X)")
    (tmp_path / "mine.py").write_text(code, "utf-8")
    view = stepper(runpy.run_path(tmp_path / "mine.py")["dbscan"])
    assert sentences(view) == sentences(stepper(version)) and decoy in shown(view)

    (tmp_path / "changed.py").write_text(code.replace("<= eps", "< eps"), "utf-8")
    with pytest.raises(ValueError, match="only the comments"):
        stepper(runpy.run_path(tmp_path / "changed.py")["dbscan"])


def test_a_table_s_rows_go_by_its_own_labels_in_sentences_and_in_the_queue():
    view = dt.step_through(dt.dbscan_queue, pd.DataFrame(LETTERS.X, [*"abcdefghijkl"]), 3, 4)
    view.slider.value = 4
    assert "join the cluster and the queue: a, c and d.\n" in shown(view)
    assert "Queue: a, c and d" in shown(view)


def test_the_waiting_points_are_those_of_a_trace_by_hand():
    def waiting(version, beginning):
        steps = stepper(version).recordings[0].steps
        chosen = [step for step in steps if step.sentence.startswith(beginning)]
        return ["".join(LETTERS.names[p] for p in step.waiting) for step in chosen]

    assert waiting(dt.dbscan_naive, "As ") == ["DF", "FE", "EG"]
    assert waiting(dt.dbscan_matrix, "Those still") == ["ACD", "EF", "G", "", "IJ", ""]
    assert waiting(dt.dbscan_queue, "Its unlabelled") == ["ACD", "DF", "FE", "EG", "IJ"]


def test_the_search_list_only_grows_and_a_labelled_point_gets_its_turn():
    view = stepper(dt.dbscan_naive)
    sentences = [step.sentence for step in view.recordings[0].steps]
    view.slider.value = next(k for k, s in enumerate(sentences) if s.startswith("As D"))
    assert "A, B, C and D so far; F and E to come" in shown(view)
    view.slider.value = sentences.index("Next on the list, G has a label already, and keeps it.")
    assert "G so far; H, I and J to come" in shown(view)


def test_buttons_and_play():
    view = stepper(dt.dbscan_queue)
    control(view, "Back").click()
    control(view, "Forward").click()
    assert "core: B, C, D, F and H" in shown(view)
    for expected in ("Cluster 0 starts", "Cluster 1 starts", "Done", "Done"):
        control(view, "Next cluster").click()
        assert expected in shown(view)
    control(view, "Back").click()
    assert "cluster 1 is complete" in shown(view) and view.play.value == view.slider.max - 1
    view.play.value = 0
    assert "Nothing is known" in shown(view)


def test_all_three_in_one_view_and_as_an_animation(tmp_path):
    view = stepper(TEACHING)
    view.slider.value = view.slider.max
    assert shown(view).count("Done") == 3
    view.save_animation(tmp_path / "run.gif", most_frames=3)
    with Image.open(tmp_path / "run.gif") as animation:
        assert animation.n_frames == 3


@settings(max_examples=40)
@given(problems(most=20))
def test_a_recording_only_adds_labels_and_ends_in_the_result(problem):
    for version in TEACHING:
        run, expected = record(version, dt.Problem(*problem), None), version(*problem)
        assert all(((s.labels == expected.labels) | (s.labels == -1)).all() for s in run.steps)
        assert np.array_equal(run.steps[-1].labels, expected.labels)
        assert len(run.cluster_starts) == expected.n_clusters


def test_a_debuggers_tracing_is_put_back_even_after_an_error():
    def debugger(frame, event, argument):
        return None

    before = sys.gettrace()
    sys.settrace(debugger)
    try:
        stepper(dt.dbscan_queue, seed=1)
        with pytest.raises(TypeError):
            stepper(dt.dbscan_naive, seed=1)
        assert sys.gettrace() is debugger
    finally:
        sys.settrace(before)


def test_refusals():
    with pytest.raises(ValueError, match="follows dbscan_naive"):
        stepper(dt.dbscan_fast)
    with pytest.raises(ValueError, match="at most 1,000"):
        dt.step_through(dt.dbscan_naive, range(100_000), 1, 2)


@pytest.mark.parametrize("eps, step", [(3, 8), (0.1, None)])
def test_the_saved_picture_shows_the_first_cluster_half_grown(eps, step):
    stepper = dt.step_through(dt.dbscan_queue, dt.datasets.letters().X, eps, 4)
    live, saved = picture(stepper), stepper.picture()
    assert picture(stepper) == live and stepper.state == 0
    stepper.slider.value = step or stepper.slider.max  # with no cluster, it shows the end
    assert stepper.picture() == saved
