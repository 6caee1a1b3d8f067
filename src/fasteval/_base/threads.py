"""Runs a job in chunks, on threads that last for one call: fork is safe and Ctrl-C is prompt."""

import operator
import os
import threading
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

import numpy as np

from fasteval._base.arguments import is_int
from fasteval._base.messages import bad_argument
from fasteval._base.types import Floats, Progress

# Does the items from start to stop. A slow task yields, every few milliseconds, how far it is.
Task = Callable[[int, int], Iterator[int] | None]

_Steps = Callable[[int], Iterator[None]]  # does the chunk that starts there

_MAX_THREADS = 1024
_PAUSE_SECONDS = 0.05


def thread_count(workers: int) -> int:
    """The number of threads that `workers=` asks for."""
    if not is_int(workers):
        raise TypeError(f"workers must be an int, not {type(workers).__name__}")
    if workers == -1:
        has_affinity = hasattr(os, "sched_getaffinity")
        return len(os.sched_getaffinity(0)) if has_affinity else os.cpu_count() or 1
    if workers < 1:
        raise bad_argument(
            "workers", f"workers must be at least 1, or -1 for every CPU, not {workers}"
        )
    return min(operator.index(workers), _MAX_THREADS)


def check_options(workers: int, progress: Progress | None) -> int:
    """The number of threads, once both options are known to be good."""
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be callable, not {type(progress).__name__}")
    return thread_count(workers)


def chunk_size(total: int, largest: int, workers: int) -> int:
    """Small enough that every thread gets several chunks."""
    threads = thread_count(workers)
    return largest if threads == 1 else max(1, min(largest, total // (8 * threads)))


def run_chunks(
    task: Task, total: int, chunk: int, workers: int = 1, progress: Progress | None = None
) -> None:
    """Do `total` items. If chunks fail, raise the error of the earliest, however many threads."""
    starts = range(0, total, chunk)
    threads = min(check_options(workers, progress), len(starts))
    if total <= chunk and progress is None:
        for _ in task(0, total) or ():
            pass
        return
    done = dict.fromkeys(starts, 0) if progress else {}

    def steps(start: int) -> Iterator[None]:
        stop = min(start + chunk, total)
        for reached in task(start, stop) or (stop,):
            done[start] = reached - start
            yield

    # No pool can start once the main thread has ended.
    is_alone = threads <= 1 or not threading.main_thread().is_alive()
    pauses = _alone(steps, starts) if is_alone else _on_threads(steps, starts, threads)
    with closing(pauses):
        for _ in pauses:
            if progress and (items := sum(done.values())) < total:
                progress(items / total)
    if progress:
        progress(1.0)


def _alone(steps: _Steps, starts: range) -> Generator[None, None, None]:
    for start in starts:
        yield from steps(start)


def _on_threads(steps: _Steps, starts: range, threads: int) -> Generator[None, None, None]:
    """Waits for the chunks in order, and pauses now and then."""
    is_over = threading.Event()

    def work(start: int) -> None:
        for _ in steps(start):
            if is_over.is_set():
                return

    pool = ThreadPoolExecutor(threads)
    try:
        futures = [pool.submit(work, start) for start in starts]
        for future in futures:
            while not future.done():
                # Also for the last, since waking after every chunk would take a worker's core.
                wait({future, futures[-1]}, _PAUSE_SECONDS)
                yield
            future.result()
            yield
    finally:
        is_over.set()
        pool.shutdown(cancel_futures=True)


def sum_chunks(
    add: Callable[[int, int, Floats], Iterator[int] | None],
    total: int,
    chunk: int,
    shape: tuple[int, ...],
    workers: int,
    progress: Progress | None,
) -> Floats:
    """Like `run_chunks`, for a task that adds to an array. Any `workers` gives the same bits."""
    parts = np.zeros((-(-total // chunk), *shape))
    run_chunks(
        lambda start, stop: add(start, stop, parts[start // chunk]), total, chunk, workers, progress
    )
    summed: Floats = parts.sum(axis=0)
    return summed
