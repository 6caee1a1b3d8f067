"""Runs a job in chunks, on threads that last for one call: fork is safe and Ctrl-C is prompt.

Callers keep sums by chunk and add them in order, so the number of threads never changes a bit.
"""

import operator
import os
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain

import numpy as np

from fasteval._base.arguments import is_int
from fasteval._base.messages import bad_argument
from fasteval._base.types import Floats, Progress
from fasteval._base.watch import Watch, check_progress, checkpoint

# Does the items from start to stop. A slow task yields, every few milliseconds, how far it is.
Task = Callable[[int, int], Iterator[int] | None]

_MAX_THREADS = 1024
_PAUSE_SECONDS = 0.01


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
    check_progress(progress)
    return thread_count(workers)


def chunk_size(total: int, largest: int, workers: int) -> int:
    """Small enough that every thread gets several chunks."""
    threads = thread_count(workers)
    return largest if threads == 1 else max(1, min(largest, total // (8 * threads)))


def within(progress: Progress, start: float, length: float) -> Progress:
    """For one stretch of a longer job."""
    return lambda fraction: progress(start + fraction * length)


def run_chunks(
    task: Task, total: int, chunk: int, workers: int = 1, progress: Progress | None = None
) -> None:
    """Do `total` items. If chunks fail, raise the error of the earliest, however many threads."""
    threads = min(check_options(workers, progress), -(-total // chunk))
    if total <= chunk and progress is None:
        for _ in task(0, total) or ():
            checkpoint()
        return

    # Not a ThreadPoolExecutor: once the main thread ends, that refuses work from other threads,
    # and makes the exit wait for the whole job of a daemon thread.
    chunks, helpers = _Chunks(task, total, chunk), []
    try:
        for _ in range(threads - 1):
            helper = threading.Thread(target=chunks.help)
            try:
                helper.start()
            except RuntimeError:  # the system allows no more, and fewer give the same result
                break
            helpers.append(helper)
        for _ in chain(chunks.work(), _waiting_for(helpers)):
            if progress and chunks.done < total:
                progress(chunks.done / total)
            checkpoint()
    finally:
        chunks.is_cancelled = True
        for helper in helpers:
            helper.join()
    if chunks.errors:
        raise chunks.errors[min(chunks.errors)]
    if progress:
        progress(1.0)


class _Cancelled(BaseException):
    """Ends a helping thread, at a pause or at a checkpoint within its step."""


class _Chunks:
    """The chunks of one job, which its threads claim in order."""

    def __init__(self, task: Task, total: int, size: int) -> None:
        self._task, self._total, self._size = task, total, size
        self._starts = iter(range(0, total, size))
        self._lock = threading.Lock()
        self.done = 0
        self.errors: dict[int, Exception] = {}  # by the start of the chunk, or -1 to stop them all
        self.is_cancelled = False

    def work(self) -> Iterator[None]:
        """Takes chunks until none is left, and pauses after each step."""
        while not self.errors and (start := self._claim()) is not None:
            stop, counted = min(start + self._size, self._total), start
            try:
                for reached in self._task(start, stop) or (stop,):
                    with self._lock:
                        self.done += reached - counted
                    counted = reached
                    yield
                    if any(failed < start for failed in tuple(self.errors)):
                        return
            except (ValueError, TypeError) as error:  # bad input: earlier chunks may hold more
                self.errors[start] = error
            except Exception as error:
                self.errors[-1] = error

    def help(self) -> None:
        with suppress(_Cancelled), Watch(self._stop_if_cancelled, None):
            for _ in self.work():
                self._stop_if_cancelled(0)

    def _stop_if_cancelled(self, fraction: float) -> None:
        if self.is_cancelled:
            raise _Cancelled

    def _claim(self) -> int | None:
        with self._lock:
            return next(self._starts, None)


def _waiting_for(threads: list[threading.Thread]) -> Iterator[None]:
    for thread in threads:
        while thread.is_alive():
            thread.join(_PAUSE_SECONDS)
            yield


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
