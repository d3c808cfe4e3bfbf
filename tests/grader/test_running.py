"""A runaway function is stopped, and the interpreter is left as it was found."""

import builtins
import random
import subprocess
import sys
import time
import tracemalloc

import pytest

import dbscan_tutorial as dt
from dbscan_tutorial.grader import running
from dbscan_tutorial.grader.running import run


def spins():
    while True:
        print("still here")


def catches_exceptions():
    while True:
        try:
            spins()
        except Exception:
            continue


def catches_everything():
    while True:
        try:
            while True:
                try:
                    spins()
                except:  # noqa: E722
                    continue
        except BaseException:
            continue


def gives_up_quietly():
    try:
        spins()
    except:  # noqa: E722
        return 1


@pytest.mark.parametrize(
    "function", [spins, catches_exceptions, catches_everything, gives_up_quietly]
)
def test_an_endless_loop_is_stopped(function):
    ran = run(function, (), steps=10_000)
    assert ran.trouble == "endless" and len(ran.printed) == running.MOST_PRINTED


def test_a_loop_that_eats_memory_is_stopped_early(monkeypatch):
    monkeypatch.setattr(running, "MOST_BYTES", 20e6)
    queue = [0]

    def doubles():
        while len(queue) < 2**26:
            queue.extend(queue)

    assert run(doubles, (), steps=10_000).trouble == "endless"
    assert not tracemalloc.is_tracing()


def test_slow_lines_are_stopped_by_the_clock_but_one_long_wait_is_forgiven(monkeypatch):
    now = [time.perf_counter()]
    monkeypatch.setattr(running, "perf_counter", lambda: now[0])

    def waits(seconds, times):
        for _ in range(times):
            now[0] += seconds

    assert run(waits, (0.1, 1000), steps=10_000).trouble == "endless"
    assert run(waits, (100, 1), steps=10_000).trouble is None


def test_a_function_may_import_large_libraries():
    code = """
import dbscan_tutorial as dt
def late(X, eps, min_samples):
    import pandas
    from sklearn.cluster import DBSCAN
    return pandas.Series(DBSCAN(eps, min_samples=min_samples, algorithm="kd_tree").fit_predict(X))
assert dt.grade(late).ok
"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_everything_is_put_back():
    def tracer(*_):
        return None

    def state():
        return sys.gettrace(), sys.stdout, builtins.input, random.getstate()

    earlier = sys.gettrace()
    sys.settrace(tracer)
    try:
        before = state()
        assert run(random.random, (), 10).result == run(random.random, (), 10).result
        run(catches_everything, (), steps=100)
        assert state() == before
    finally:
        sys.settrace(earlier)


def test_the_learner_can_still_interrupt():
    def interrupted():
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run(interrupted, (), steps=100)


def test_an_exercise_stops_a_loop_too_and_shows_the_start_of_its_printing(capsys):
    message = dt.check("10.2", lambda p, q: spins()).message
    assert "loop for ever" in message and 'print("still here")' in message
    assert capsys.readouterr().out.startswith("still here")
