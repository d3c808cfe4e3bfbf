import subprocess
import sys
import threading
import time

import numpy as np
import pytest

import dbscan_tutorial as dt
from dbscan_tutorial.core import threads


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=200)


@pytest.mark.parametrize("count", [0, 1, 5, 1000])
def test_each_item_is_done_once(count, monkeypatch):
    monkeypatch.setattr(threads, "THREADS", 3)
    done = []
    threads.in_parallel("Testing", lambda first, stop: done.extend(range(first, stop)), count, 2)
    assert sorted(done) == list(range(count))


@pytest.mark.parametrize("culprit", range(3))
def test_an_error_in_any_thread_is_raised_and_no_piece_outlives_the_call(culprit, monkeypatch):
    def stage(first, stop):
        all_started.wait(60)
        if first == culprit:
            raise ZeroDivisionError
        time.sleep(0.1 * (threading.current_thread() is not caller))
        finished.add(first)

    monkeypatch.setattr(threads, "THREADS", 3)
    finished, all_started, caller = set(), threading.Barrier(3), threading.current_thread()
    with pytest.raises(ZeroDivisionError):
        threads.in_parallel("Testing", stage, 3, 1)
    assert len(finished) == 2


def test_long_calls_are_interrupted_and_python_lives_on():
    ran = python("""
import _thread, signal, sys, threading, traceback, numpy as np, dbscan_tutorial as dt
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts without it
X = np.random.default_rng(0).normal(size=(200_000, 10))  # each call would take minutes
model, weights = dt.DBSCAN(1.9, 1).fit(X[:20_000]), np.where(X[:, 0] > 0, 1, -1)
dt.k_distances(X[:999], 3)
for call in [
    lambda: dt.k_distances(X, 10),
    lambda: dt.verify(X, np.zeros(len(X)), 2, 100),
    lambda: model.predict(np.vstack([X, -X, 1.1 * X])),
    lambda: dt.sweep(X),
    lambda: dt.dbscan_fast(X[:, :2], 5, 5, sample_weight=weights),
]:
    (timer := threading.Timer(1, _thread.interrupt_main)).start()
    try:
        call()
    except KeyboardInterrupt:
        timer.join()
        stacks = map(traceback.extract_stack, sys._current_frames().values())
        print(sum(at.name == "work" for stack in stacks for at in stack), end="")
""")
    assert (ran.returncode, ran.stdout) == (0, "00000"), ran.stderr


def test_one_negative_weight_still_lets_a_count_stop_early():
    weights = np.r_[-3, np.ones(99_999)]
    X = np.random.default_rng(0).random((100_000, 2))
    assert dt.Problem(X, 2, 5, sample_weight=weights).ample == 8
    assert dt.dbscan_fast(X, 2, 5, sample_weight=weights).is_core.all()


def test_it_all_runs_with_neither_numba_nor_threads():
    ran = python("""
import sys, threading
sys.modules["numba"] = None
def refuse(_): raise RuntimeError("can't start new thread")
threading.Thread.start = refuse
import matplotlib; matplotlib.use("agg")
import dbscan_tutorial as dt
from dbscan_tutorial.data.real import airports
from dbscan_tutorial.fast import warm_up
warm_up()
X = airports()[["lat", "lon"]]
result = dt.dbscan_fast(X, 250, 8, "great_circle")
assert dt.verify(X, result, 250, 8, "great_circle") and dt.compare([0, 1, 9], 1, 2).ok
assert dt.suggest(dt.datasets.blobs().X).has_structure
print(result.labels.tolist())
""")
    from dbscan_tutorial.data.real import airports

    expected = dt.dbscan_fast(airports()[["lat", "lon"]], 250, 8, "great_circle")
    assert ran.stdout.strip() == str(expected.labels.tolist()), ran.stderr
