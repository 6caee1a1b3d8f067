"""Jobs for playing and replaying hands."""

import gzip
import os
import random
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pokerkit
from pokerfast import FastHand

from benchmarks.job import Job, agree
from fasteval import histories
from fasteval.game import Hand

HANDS, STACKS = 200, [10_000] * 6


def choose(rng: random.Random, can_check: bool, can_raise: bool) -> str:
    """The same choices for every engine: fold, call, or raise the minimum."""
    draw = rng.random()
    return "r" if draw < 0.15 and can_raise else "f" if draw > 0.6 and not can_check else "c"


def with_fasteval() -> list[Hand]:
    rng, dealer, hands = random.Random(1), np.random.default_rng(1), []
    for _ in range(HANDS):
        hands.append(hand := Hand(STACKS, rng=dealer))
        while not hand.is_over:
            can_check, _, least, _ = hand.legal()
            if (choice := choose(rng, can_check, least is not None)) == "r":
                hand.raise_to(least)
            else:
                (hand.fold if choice == "f" else hand.check if can_check else hand.call)()
    return hands


def with_pokerkit() -> list[int]:
    rng, actions = random.Random(1), []
    game = pokerkit.NoLimitTexasHoldem(tuple(pokerkit.Automation), True, 0, (50, 100), 100)
    for _ in range(HANDS):
        state, count = game(STACKS, 6), 0
        while state.status:
            least, count = state.min_completion_betting_or_raising_to_amount, count + 1
            choice = choose(rng, not state.checking_or_calling_amount, least is not None)
            if choice == "r":
                state.complete_bet_or_raise_to(least)
            else:
                (state.fold if choice == "f" else state.check_or_call)()
        actions.append(count)
    return actions


def with_pokerfast() -> list[int]:
    rng, actions = random.Random(1), []
    for _ in range(HANDS):
        hand, count = (
            FastHand(small_blind=50, big_blind=100, min_stack=STACKS[0], max_stack=STACKS[0]),
            0,
        )
        while not hand.done:
            legal, count = hand.get_action_space(), count + 1
            if (choice := choose(rng, "check" in legal, "min_bet" in legal)) == "r":
                hand.bet_or_raise(legal["min_bet"])
            else:
                (hand.fold if choice == "f" else hand.check if "check" in legal else hand.call)()
        actions.append(count)
    return actions


def playing() -> Iterator[Job]:
    def check(hands: list[Hand], actions: list[int]) -> None:
        agree([len(hand.history) for hand in hands], actions)

    for name, target, peer in (("pokerkit", 10, with_pokerkit), ("pokerfast", 0, with_pokerfast)):
        name = f"`Hand`, random six-player hands, against {name}"
        yield Job(name, target, with_fasteval, peer, HANDS, HANDS, check)


def replaying() -> Iterator[Job]:
    """Replays the .phhs or .phhs.gz file that HISTORIES names, or else random hands."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(os.environ.get("HISTORIES", Path(folder, "random hands.phhs")))
        if "HISTORIES" not in os.environ:
            path.write_text(
                "".join(f"[{n}]\n{hand.to_phh()}" for n, hand in enumerate(with_fasteval()))
            )

        def ours() -> list:
            return [hand.finishing_stacks for hand in histories.replay(path)]

        def peer() -> list:
            with (gzip.open if path.suffix == ".gz" else open)(path, "rb") as file:
                return [list(hand)[-1].stacks for hand in pokerkit.HandHistory.load_all(file)]

        count, check = len(ours()), partial(agree, tolerance=5)  # pokerkit's odd chips differ
        name = f"`replay`, {path.name.partition('.')[0]}, per hand, against pokerkit"
        yield Job(name, 3, ours, peer, count, count, check)
