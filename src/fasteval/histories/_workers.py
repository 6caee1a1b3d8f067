"""Finds the records of hands, in several processes if asked, since reading text holds the GIL."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from itertools import islice
from typing import Any

from fasteval._base.threads import check_options
from fasteval._base.types import FilePath, Progress
from fasteval._core.histories import HandRecord
from fasteval.histories._duplicates import SeenHands
from fasteval.histories._files import HandFiles
from fasteval.histories._playing import records_of
from fasteval.histories._terms import HandText

_HANDS_BEFORE_WORKERS = 10_000  # which take as long as it takes to start one
_MOST_WORKERS = 4  # the calling process cannot keep more of them busy
_BATCH, _WORKERS_BATCH = 30_000, 200_000  # characters


def find_records(
    paths: FilePath | Iterable[FilePath],
    encoding: str | None,
    workers: int,
    progress: Progress | None,
    must_exist: bool = False,
) -> Iterator[HandRecord]:
    """In order, and only once for a hand that is met twice. The arguments are checked at once."""
    processes, seen = check_options(workers, progress), SeenHands()
    files = HandFiles(paths, encoding, progress)
    if must_exist:
        files.check_all_exist()
    batches = _records(files, processes)
    return (
        record
        for batch in batches
        for record in batch
        if seen.is_new(record.identity, record.is_settled)
    )


def _records(texts: Iterable[HandText], workers: int) -> Iterator[list[HandRecord]]:
    texts = iter(texts)
    first = islice(texts, None if workers == 1 else _HANDS_BEFORE_WORKERS)
    yield from map(records_of, _batches(first, _BATCH))
    if workers > 1:
        yield from _in_processes(_batches(texts, _WORKERS_BATCH), min(workers, _MOST_WORKERS))


def _batches(hands: Iterable[HandText], most: int) -> Iterator[list[HandText]]:
    batch, size = [], 0
    for hand in hands:
        batch.append(hand)
        if (size := size + len(hand.text) + len(hand.context)) > most:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _in_processes(batches: Iterator[list[HandText]], workers: int) -> Iterator[list[HandRecord]]:
    # A fork is not safe in a program that has threads.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _follow_parent)
    pending: deque[Future[list[tuple[Any, ...]]]] = deque()
    try:
        for batch in batches:
            pending.append(pool.submit(_work, list(map(tuple, batch))))
            if len(pending) > 2 * workers:
                yield list(map(HandRecord.unpacked, pending.popleft().result()))
        for packed in pending:
            yield list(map(HandRecord.unpacked, packed.result()))
    except BrokenProcessPool as error:
        raise BrokenProcessPool(
            "a worker process ended early. Each one imports your script, so put the call under "
            '`if __name__ == "__main__":`, or use workers=1'
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)


def _work(texts: list[tuple[Any, ...]]) -> list[tuple[Any, ...]]:
    """Plain tuples cross between processes far quicker than objects do."""
    return [record.packed() for record in records_of(list(map(HandText._make, texts)))]


def _follow_parent() -> None:
    """A worker leaves Ctrl-C to its parent, and ends if that is killed."""

    def end_with(parent: multiprocessing.process.BaseProcess) -> None:
        parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with, args=[multiprocessing.parent_process()], daemon=True).start()
