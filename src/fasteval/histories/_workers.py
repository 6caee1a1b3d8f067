"""Finds hands' outcomes in several processes, since reading text holds the GIL."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from itertools import islice

from fasteval.histories._outcome import Outcome, read_and_play, settle
from fasteval.histories._playback import Playback
from fasteval.histories._script import HandText

_HANDS_BEFORE_WORKERS = 3000  # which take as long as it takes to start one
_MOST_WORKERS = 4  # the calling process cannot keep more of them busy
_BATCH, _WORKERS_BATCH = 30_000, 500_000  # characters


def find_outcomes(hands: Iterable[HandText], workers: int) -> Iterator[Outcome]:
    """In order."""
    hands = iter(hands)
    yield from _here(islice(hands, None if workers == 1 else _HANDS_BEFORE_WORKERS))
    if workers > 1:
        yield from _in_processes(_batches(hands, _WORKERS_BATCH), min(workers, _MOST_WORKERS))


def _here(hands: Iterable[HandText]) -> Iterator[Outcome]:
    """A stage at a time, which is quicker as its code stays in the processor's caches."""
    for batch in _batches(hands, _BATCH):
        played = [read_and_play(text) for text in batch]
        yield from [settle(hand) if isinstance(hand, Playback) else hand for hand in played]


def _batches(hands: Iterable[HandText], most: int) -> Iterator[list[HandText]]:
    batch, size = [], 0
    for hand in hands:
        batch.append(hand)
        if (size := size + len(hand.text) + len(hand.context)) > most:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _in_processes(batches: Iterator[list[HandText]], workers: int) -> Iterator[Outcome]:
    # A fork is not safe in a program that has threads.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _follow_parent)
    pending: deque[Future[list[Outcome]]] = deque()
    try:
        for batch in batches:
            pending.append(pool.submit(_work, batch))
            if len(pending) > 2 * workers:
                yield from pending.popleft().result()
        for outcomes in pending:
            yield from outcomes.result()
    except BrokenProcessPool as error:
        raise BrokenProcessPool(
            "a worker process ended early. Each one imports your script, so put the call under "
            '`if __name__ == "__main__":`, or use workers=1'
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """A worker leaves Ctrl-C to its parent, and ends if that is killed."""

    def end_with(parent: multiprocessing.process.BaseProcess) -> None:
        parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with, args=[multiprocessing.parent_process()], daemon=True).start()


def _work(batch: list[HandText]) -> list[Outcome]:
    return list(_here(batch))
