import sys

import numpy as np
import pytest
from hypothesis import given, settings
from PIL import Image

import dbscan_tutorial as dt
from dbscan_tutorial.versions.adapter import file_of
from dbscan_tutorial.widgets.recording import record
from tests.strategies import problems
from tests.versions.test_versions import TEACHING
from tests.widgets.using import control, picture, shown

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
        marked = view.panels[0].source.value.split("dt-now")
        assert (
            len(marked) == 2
            and lines[step.line - 1].split()[0].split("[")[0].split(".")[0] in marked[1][:200]
        )
        assert step.sentence in shown(view) and lines[step.line - 1].split("#")[0].strip() in shown(
            view
        )
        pictures.add(picture(view))
    assert len(pictures) > 12 and "2 clusters: 5 core, 5 border, 2 noise" in shown(view)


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
