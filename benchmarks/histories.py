"""The job of replaying hand histories."""

import gzip
import os
import tempfile
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path

import pokerkit

from benchmarks.game import random_hands
from benchmarks.job import Job, agree
from fasteval import histories


def replaying() -> Iterator[Job]:
    """Replays the .phhs or .phhs.gz file that HISTORIES names, or else random hands."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(os.environ.get("HISTORIES", Path(folder, "random hands.phhs")))
        if "HISTORIES" not in os.environ:
            hands = enumerate(islice(random_hands(), 200))
            path.write_text("".join(f"[{n}]\n{hand.to_phh()}" for n, hand in hands))

        def ours() -> list:
            return [hand.finishing_stacks for hand in histories.replay(path)]

        def peer() -> list:
            with (gzip.open if path.suffix == ".gz" else open)(path, "rb") as file:
                return [list(hand)[-1].stacks for hand in pokerkit.HandHistory.load_all(file)]

        count, check = len(ours()), partial(agree, tolerance=5)  # pokerkit's odd chips differ
        name = f"`replay`, {path.name.partition('.')[0]}, per hand, against pokerkit"
        yield Job(name, 3, ours, peer, count, count, check)
