"""The jobs of replaying hand histories."""

import gzip
import os
import tempfile
import warnings
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path

import pokerkit

from benchmarks.game import random_hands
from benchmarks.job import Job, agree
from benchmarks.pokerstars_text import cash_game
from benchmarks.race import race_module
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


def replaying_pokerstars() -> Iterator[Job]:
    """Replays the text file that POKERSTARS names, or else random hands."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(os.environ.get("POKERSTARS", Path(folder, "hands.txt")))
        if "POKERSTARS" not in os.environ:
            path.write_text("".join(text for text, _ in cash_game(5000)))
        first_hands = (
            "\n\n\n\n".join(path.read_text("utf-8-sig").split("\n\n\n\n")[:200]) + "\n\n\n"
        )

        def ours() -> Counter:
            return Counter(hand.status for hand in histories.replay(path))

        def peer() -> list:
            with warnings.catch_warnings(action="ignore"):  # about the hands that it passes over
                return list(pokerkit.HandHistory.from_pokerstars(first_hands))

        def check(statuses: Counter, read: list) -> None:
            assert set(statuses) <= {"matched", "odd_chip"}
            by_number = {int(hand.hand): hand for hand in histories.read(path)}
            for theirs in read:
                hand = by_number[theirs.hand]
                assert hand.players == theirs.players
                assert hand.starting_stacks == theirs.starting_stacks

        def stats() -> histories.Stats:
            return histories.stats(path, by="position")

        def check_stats(found: histories.Stats, read: list) -> None:
            assert (found.seen, found.left_out) == (count, 0)
            assert {name for hand in read for name in hand.players} <= {*found.columns["player"]}

        count, peer_count = ours().total(), first_hands.count("*** SUMMARY ***")
        against = "per hand, against pokerkit's reading"
        name = f"`replay` of PokerStars text with EV, {against}"
        yield Job(name, 100, ours, peer, count, peer_count, check)
        name = f"`stats` of the same, by position, {against}"
        yield Job(name, 80, stats, peer, count, peer_count, check_stats)


if __name__ == "__main__":
    race_module("histories", __doc__)
