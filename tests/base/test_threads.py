import subprocess
import sys
import threading
import time

import pytest

import fasteval as fe
from fasteval._base.threads import run_chunks


def test_workers_are_real_threads():
    meeting, threads = threading.Barrier(3, timeout=30), set()

    def task(start, stop):
        threads.add(threading.get_ident())
        meeting.wait()

    run_chunks(task, 3, 1, workers=3)
    assert len(threads) == 3


def test_progress_goes_on_while_the_threads_are_busy():
    meeting, reported = threading.Barrier(2, timeout=30), threading.Semaphore(0)

    def task(start, stop):
        meeting.wait()
        if threading.current_thread() is not threading.main_thread():
            assert all(reported.acquire(timeout=30) for _ in range(3))

    run_chunks(task, 2, 1, workers=2, progress=lambda _: reported.release())


def output_of(code):
    return subprocess.check_output([sys.executable, "-c", code], text=True, timeout=60).split()


def test_a_thread_that_outlives_the_main_one_can_import_and_use_workers():
    code = """
import threading
import time
def late():
    threading.main_thread().join()
    import fasteval as fe
    print(len(fe.evaluate_many(fe.deal(2_000_000), workers=2)))
threading.Thread(target=late).start()"""
    assert output_of(code) == ["2000000"]


def test_the_exit_does_not_wait_for_the_job_of_a_daemon_thread():
    code = """
import threading
import time
from fasteval._base.threads import run_chunks
meeting = threading.Barrier(3)
def endless(start, stop):
    meeting.wait()
    threading.Event().wait()
threading.Thread(target=run_chunks, args=(endless, 2, 1, 2), daemon=True).start()
meeting.wait()
print("over")"""
    assert output_of(code) == ["over"]


def test_an_interrupt_stops_the_other_threads():
    def endless(start, stop):
        while True:
            yield start

    def interrupt(fraction):
        raise KeyboardInterrupt

    before = threading.active_count()
    with pytest.raises(KeyboardInterrupt):
        run_chunks(endless, 10, 1, workers=3, progress=interrupt)
    assert threading.active_count() == before


@pytest.mark.parametrize(
    ("workers", "error"), [(0, fe.InputError), (-2, fe.InputError), (1.5, TypeError)]
)
def test_bad_workers(workers, error):
    with pytest.raises(error, match="workers"):
        fe.evaluate_many(["AsKsQsJsTs"], workers=workers)


@pytest.mark.parametrize(("failing", "kind"), [(0, ValueError), (1, TimeoutError)])
def test_a_failure_stops_chunks_that_cannot_change_the_error(failing, kind):
    both_started, steps = threading.Barrier(2), []

    def task(start, stop):
        both_started.wait()
        if start == failing:
            raise kind
        for step in range(3000):
            steps.append(step)
            time.sleep(0.001)
            yield start

    with pytest.raises(kind):
        run_chunks(task, 2, 1, workers=2)
    assert len(steps) < 3000
