"""The grader passes right functions, and shows and names what is wrong with wrong ones."""

import inspect
import io
import subprocess
import sys

import numpy as np
import pytest
from matplotlib import pyplot
from PIL import Image

import dbscan_tutorial as dt
from dbscan_tutorial.cli import lessons
from dbscan_tutorial.grader.cases import Case, stages
from dbscan_tutorial.grader.mistakes import MISTAKES
from dbscan_tutorial.versions import distance_matrix, naive_loop, queue_based
from tests.grader import implementations as written
from tests.grader.implementations import RIGHT, WRONG, arrays, edited, graph, indexed, loops, served
from tools import mutate_source, mutate_versions


def text(grade):
    return " ".join(str(grade).split())


def reproduce(grade, function):
    return eval(str(grade).splitlines()[-1], {"np": np, function.__name__: function})


@pytest.mark.parametrize("function", [*RIGHT, dt.dbscan_queue, dt.dbscan_fast])
def test_any_right_style_passes(function):
    grade = dt.grade(function)
    assert grade.ok and str(grade).startswith("✓ Passed"), grade


@pytest.mark.parametrize(
    "mistake, function", [(name, function) for name in WRONG for function in WRONG[name]]
)
def test_each_mistake_is_named_and_shown_on_a_few_points(mistake, function):
    grade = dt.grade(function)
    assert not grade.ok and grade.mistake == mistake, grade
    assert all(part in text(grade) for part in MISTAKES[mistake])
    assert "more to mend" not in text(grade)
    case = grade.failure.case
    if mistake not in ("recursion", "repeats"):
        assert len(case.X) <= 6 and not (case.X % 1).any(), grade
    if grade.failure.fault == "labels":
        assert not dt.verify(case.X, reproduce(grade, function), case.eps, case.min_samples).ok


def test_every_mistake_is_tested_twice_and_points_to_a_lesson():
    assert WRONG.keys() == MISTAKES.keys() and min(map(len, WRONG.values())) >= 2
    assert {lesson for *_, lesson in MISTAKES.values()} <= {path.stem for path in lessons()}


def test_the_line_given_for_recursion_really_overflows():
    with pytest.raises(RecursionError):
        reproduce(dt.grade(written.recursive), written.recursive)


def test_several_mistakes_are_shown_one_at_a_time():
    left = {
        "rim": written.RIM,
        "one too many": written.NOT_ITSELF,
        "early noise": written.EARLY_NOISE,
    }
    while left:
        grade = dt.grade(edited(loops, *left.values()))
        assert str(grade).count("Likely mistake") == 1
        assert ("more to mend" in text(grade)) == (len(left) > 1)
        alone = edited(loops, left.pop(grade.mistake))
        case = grade.failure.case
        assert not dt.verify(case.X, reproduce(grade, alone), case.eps, case.min_samples).ok


@pytest.mark.parametrize(
    "function",
    [
        edited(loops, ("X[q])", "X[q], 1)")),  # Manhattan
        edited(loops, ("<= eps", "<= 1.1 * eps")),
        edited(loops, ("<= eps", "<= 0.9 * eps")),
        edited(loops, ("for p in range(len(X))", "for p in range(len(X) - 1)")),
        edited(loops, ("todo += [", "todo += [] if len(todo) > 100 else [")),
        edited(arrays, ("    d =", "    X = X.astype(np.float32)\n    d =")),
        edited(arrays, ("    d =", "    X = X.round()\n    d =")),
        edited(graph, (">= min_samples", ">= 4")),
        lambda X, eps, min_samples: [-1] * len(X),
        lambda X, eps, min_samples: np.random.randint(-1, 2, len(X)),  # noqa: NPY002
    ],
)
def test_an_unknown_mistake_gets_a_counter_example_and_no_guess(function):
    grade = dt.grade(function)
    assert not grade.ok and grade.mistake is None, grade
    assert "Broken definition" in text(grade) and "Likely" not in text(grade)
    assert str(dt.grade(function)) == str(grade)


def test_no_case_hangs_on_rounding():
    assert all(case.is_fair() for cases in stages().values() for case in cases)
    assert Case(np.array([[0.0, 0], [2, 0]]), 2, 2).is_fair()
    assert not Case(np.array([[0.1, 0], [1.1, 0]]), 1, 2).is_fair()
    assert not Case(np.array([[0.0, 0], [3, 4]]), 5, 2).is_fair()


@pytest.mark.parametrize(
    "ending, advice",
    [
        ("pass", "Is a return missing, or indented"),
        ("return ...", "is waiting for you"),
        ("return labels, core, X", "Return the labels alone."),
        ("return labels[1:]", "one whole number for each row of X (4 here)"),
        ("return [[0, 1, 2], [3]]", "returned [[0, 1, 2], [3]]"),
        ("return [None] * len(X)", "None is not a label"),
        ("return labels / 3", "one whole number"),
        ("return dict(enumerate(labels))", "a value of type dict"),
        ("return [object()] * len(X)", "one whole number"),
        ("return labels[: len(np.unique(X, axis=0))]", "Duplicates are points too"),
        ("X += 1; return labels", "changed the array X"),
        ("return labels[len(X)]", "IndexError: index 1 is out of bounds"),
        ("return np.stack([X, labels])", "return np.stack([X, labels])"),
        ("raise SystemExit", "raised SystemExit"),
        ("input()", "nobody can type"),
        ("return arrays(X, eps, min_samples)", "calls deep"),
        ("while True: pass", "loop for ever"),
    ],
)
def test_accidents_get_helpful_and_repeatable_feedback(ending, advice):
    function = edited(arrays, ("return labels", ending))
    grade = dt.grade(function)
    assert not grade.ok and advice in text(grade) and grade.mistake is None, grade
    assert str(dt.grade(function)) == str(grade) and "0x" not in str(grade)


def test_what_is_not_a_dbscan_function_is_explained():
    assert "no brackets" in str(dt.grade([0, 0, -1]))
    swapped = lambda X, min_samples, eps: arrays(X, eps, min_samples)  # noqa: E731
    for other in (lambda X: X, swapped, dt.DBSCAN, dt.DBSCAN(), dt.DBSCAN().fit_predict):
        assert "in that order" in dt.check("08.1", other).message
    assert dt.grade(eval(str(dt.grade(swapped)).splitlines()[-1], {"MyDBSCAN": dt.DBSCAN})).ok


def test_printing_is_hidden(capsys):
    assert dt.grade(edited(arrays, ("return labels", "print('x' * 10**5); return labels"))).ok
    assert capsys.readouterr() == ("", "")


def test_a_notebook_shows_the_words_and_then_the_picture(monkeypatch):
    shown = []
    monkeypatch.setattr("IPython.display.display", lambda bundle, **_: shown.append(bundle))
    grade = dt.grade(WRONG["early noise"][0])
    grade._ipython_display_()
    words, picture = shown
    assert words == {"text/plain": str(grade)} and not pyplot.get_fignums()
    colours = Image.open(io.BytesIO(picture["image/png"])).convert("RGB").getcolors(10**6)
    assert (0x00, 0x72, 0xB2) in [colour for _, colour in colours]  # the first cluster's blue


def test_the_early_lessons_checks_need_only_numpy_and_a_picture_only_matplotlib():
    code = """
import sys
sys.modules.update(scipy=None, sklearn=None, pandas=None)
import dbscan_tutorial as dt
grade = dt.grade(dt.dbscan_matrix)
grade._ipython_display_()
for lesson in ["00", "02", "03", "04", "05", "06", "08"]:
    dt.check(f"{lesson}.1", [2, 0])
assert grade.ok and "matplotlib" not in sys.modules
dt.grade(lambda X, eps, min_samples: [-1] * len(X))._ipython_display_()
"""
    subprocess.run([sys.executable, "-X", "utf8", "-c", code], check=True, capture_output=True)


@pytest.mark.parametrize("file", [naive_loop, distance_matrix, queue_based])
def test_a_stand_alone_version_passes_imported_or_pasted(file):
    cell = {}
    exec(inspect.getsource(file), cell)
    assert dt.grade(file.dbscan).ok and dt.check("08.1", cell["dbscan"]).ok


NEAR = "np.flatnonzero(row <= eps).tolist()"


@pytest.mark.parametrize(
    "edit, fact",
    [
        ((NEAR, "[q for q in np.argsort(row)[:20] if row[q] <= eps]"), "holds 21 points"),
        ((NEAR, f"{NEAR}[:200]"), "holds 260 points"),
        (("    labels,", "    min_samples = min(min_samples, 50)\n    labels,"), "holds 50 points"),
        (("return labels", "return np.array(labels).astype(np.int8)"), "int8, which stops at 127"),
    ],
)
def test_what_breaks_only_in_a_crowd_or_among_many_clusters(edit, fact):
    function = edited(served, edit)
    grade = dt.grade(function)
    assert not grade.ok and fact in text(grade) and len(str(grade)) < 1000, grade
    case = grade.failure.case
    assert not dt.verify(case.X, reproduce(grade, function), case.eps, case.min_samples).ok


def test_a_stuck_loop_is_shown_and_no_queue_is_blamed():
    message = str(dt.grade(edited(indexed, ("i += 1", "pass"))))
    assert "\n    while i < len(seeds):\n" in message
    assert "queue" not in message and "again and again" not in message


def test_a_list_that_fills_with_repeats_is_pointed_out():
    message = text(dt.grade(edited(indexed, ("len(X), 0", "len(X), -1"))))
    assert "`seeds` held" in message and "only 3 different" in message


def grid(reach):
    cells = f"    for cell in np.ndindex(({reach},) * X.shape[1]):\n        [cell for x in X]\n"
    return "    near =", f"{cells}    near ="


@pytest.mark.parametrize("reach, width", [(3, 8), (7, 5)])
def test_a_search_that_is_slow_in_many_columns_passes_and_is_told_so(reach, width):
    grade = dt.grade(edited(served, grid(reach)))
    assert grade.ok and f"{width} columns" in text(grade) and "np.ndindex" in text(grade), grade


def test_a_slow_search_is_still_tried_in_the_later_stages():
    assert "holds 21" in text(dt.grade(edited(served, grid(3), (NEAR, f"{NEAR}[:20]"))))


@pytest.mark.parametrize(
    "kind, limit",
    [
        ("'int16'", "32,767"),
        ("'float16'", "2,048"),
        ("'int32'", ""),
        ("np.min_scalar_type(-len(X))", ""),
    ],
)
def test_labels_need_a_type_with_room_for_a_large_table(kind, limit):
    grade = dt.grade(edited(arrays, ("return labels", f"return labels.astype({kind})")))
    assert grade.ok == (not limit) and limit in text(grade), grade


@pytest.mark.parametrize(
    "edit, fact",
    [
        (written.RIM, "Row 0, at 0, and row 1, at 1, are exactly eps apart."),
        ((">= min_samples", "> min_samples"), "itself included; min_samples is 2."),
        (("len(rows)", "len({points[j] for j in rows})"), "at the very same place"),
    ],
)
def test_a_listed_mistake_behind_an_unlisted_one_still_shows_in_the_facts(edit, fact):
    grade = dt.grade(
        edited(
            written.union_find,
            edit,
            ("return tuple(", "homes[9:] = [None] * len(homes[9:])\n    return tuple("),
        )
    )
    assert grade.mistake is None and fact in text(grade), grade


def test_the_table_fits_a_phone_and_the_prose_is_left_to_wrap():
    _, table, fault, *_ = str(dt.grade(WRONG["through borders"][0])).split("\n\n")
    assert max(map(len, table.splitlines())) <= 34 and "\n" not in fault


@pytest.mark.parametrize("file", mutate_versions.FILES)
def test_a_sample_of_mutants_is_judged_rightly(file):
    changes = list(mutate_source.mutants(inspect.getsource(file)))
    for place in np.random.default_rng(0).choice(len(changes), 4, replace=False):
        change, source = changes[place]
        assert ", and " in mutate_versions.judge(source), change
