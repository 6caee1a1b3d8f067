"""Runs a job in chunks, on threads that last for one call: fork is safe and Ctrl-C is prompt."""

import operator
import os
import threading
from collections.abc import Callable, Iterator
from contextvars import copy_context
from itertools import chain

import numpy as np

from fasteval._base.arguments import is_int
from fasteval._base.errors import InputError
from fasteval._base.types import Floats, Progress

# Does the items from start to stop. A slow task yields, every few milliseconds, how far it is.
Task = Callable[[int, int], Iterator[int] | None]

_MAX_THREADS = 1024


def thread_count(workers: int) -> int:
    """The number of threads that `workers=` asks for."""
    if not is_int(workers):
        raise TypeError(f"workers must be an int, not {type(workers).__name__}")
    if workers == -1:
        has_affinity = hasattr(os, "sched_getaffinity")
        return len(os.sched_getaffinity(0)) if has_affinity else os.cpu_count() or 1
    if workers < 1:
        raise InputError(f"workers must be at least 1, or -1 for every CPU, not {workers}")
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
    helpers = min(check_options(workers, progress), -(-total // chunk)) - 1
    if total <= chunk and progress is None:
        for _ in task(0, total) or ():
            pass
        return

    job = _Job(task, total, chunk)
    threads = []
    try:
        for _ in range(helpers):
            thread = threading.Thread(target=copy_context().run, args=[job.help])
            thread.start()
            threads.append(thread)
        for _ in chain(job.work(), _waiting_for(threads)):
            if progress and job.done < total:
                progress(job.done / total)
    finally:
        job.cancelled = True
        for thread in threads:
            thread.join()
    if job.errors:
        raise job.errors[min(job.errors)]
    if progress:
        progress(1.0)


def _waiting_for(threads: list[threading.Thread]) -> Iterator[None]:
    for thread in threads:
        while thread.is_alive():
            thread.join(0.05)
            yield


class _Job:
    def __init__(self, task: Task, total: int, chunk: int) -> None:
        self.task, self.total, self.chunk = task, total, chunk
        self.lock = threading.Lock()
        self.claimed = self.done = 0
        self.errors: dict[int, Exception] = {}
        self.cancelled = False

    def help(self) -> None:
        for _ in self.work():
            if self.cancelled:
                return

    def work(self) -> Iterator[None]:
        """Take chunks in order until none is left, pausing after each step."""
        while not self.errors:
            with self.lock:
                start, self.claimed = self.claimed, self.claimed + self.chunk
            if start >= self.total:
                return
            stop, counted = min(start + self.chunk, self.total), start
            try:
                for reached in self.task(start, stop) or (stop,):
                    with self.lock:
                        self.done += reached - counted
                    counted = reached
                    yield
            except Exception as error:
                self.errors[start] = error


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
