"""Jobs for playing hands, and a table of a batch's other shapes."""

import random
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from pokerfast import FastHand

from benchmarks.job import BRISK, Job, agree, duration
from benchmarks.program import parser
from fasteval._bench.timing import best_times
from fasteval.game import Hand, HandBatch

HANDS, STACK, SEATS = 1000, 10_000, 6
TABLES, BATCH_HANDS = 4096, 400_000
FOLD, CALL, POT, ALL_IN = range(4)  # the columns of the menu


def choose(rng: random.Random, can_fold: bool, can_raise: bool) -> int:
    """Any allowed entry of the menu, with equal chances."""
    return (not can_fold) + int(rng.random() * (can_fold + 1 + 2 * can_raise))


def with_batch(batch: HandBatch, hands: int, observes: bool = False) -> float:
    """Plays about so many hands by `choose`'s policy. Returns the actions per hand."""
    rng, features = np.random.default_rng(1), batch.observe()
    starts, steps, ended = 4 * np.arange(len(batch)), 0, 0
    while ended < hands:
        if observes:
            batch.observe(features)
        actions, allowed = batch.menu([1])
        first, last = 1 - allowed[:, FOLD], 1 + 2 * allowed[:, ALL_IN]
        choices = first + (rng.random(len(batch)) * (last + 1 - first)).astype(int)
        batch.step(actions.take(starts + choices))
        is_over = batch.is_over
        batch.reset(is_over)
        steps, ended = steps + 1, ended + np.count_nonzero(is_over)
    return steps * len(batch) / ended


def random_hands() -> Iterator[Hand]:
    rng, dealer = random.Random(1), np.random.default_rng(1)
    for _ in range(HANDS):
        hand = Hand([STACK] * SEATS, rng=dealer)
        while not hand.is_over:
            can_check, _, least, _ = hand.legal()
            if (choice := choose(rng, not can_check, least is not None)) == POT:
                hand.raise_pot(1)
            elif choice == ALL_IN:
                hand.all_in()
            else:
                (hand.fold if choice == FOLD else hand.check if can_check else hand.call)()
        yield hand


def with_hand() -> list[tuple[int, int]]:
    """The number of actions in each hand, and the chips at its end."""
    return [(len(hand.history), sum(hand.stacks)) for hand in random_hands()]


def with_pokerfast() -> list[tuple[int, int]]:
    rng, played = random.Random(1), []
    for _ in range(HANDS):
        hand = FastHand(small_blind=50, big_blind=100, min_stack=STACK, max_stack=STACK)
        count, state = 0, hand.state
        while not hand.done:
            legal, count = hand.get_action_space(), count + 1
            if (choice := choose(rng, "check" not in legal, "min_bet" in legal)) == POT:
                added = hand.pot_size() + 2 * legal.get("call", 0)
                hand.bet_or_raise(min(added, legal["max_bet"]))
            elif choice == ALL_IN:
                hand.bet_or_raise(legal["max_bet"])
            else:
                (hand.fold if choice == FOLD else hand.check if "check" in legal else hand.call)()
        played.append((count, sum(state.stacks)))
    return played


def playing() -> Iterator[Job]:
    def check(actions_per_hand: float, played: list[tuple[int, int]]) -> None:
        agree([actions_per_hand], np.mean(played, axis=0)[:1], tolerance=0.2)

    def batch(tables: int, hands: int, observes: bool) -> float:
        return with_batch(HandBatch(tables, [STACK] * SEATS, rng=1), hands, observes)

    for name, target, tables, hands, observes in (
        (f"{TABLES:,} at a time", 250, TABLES, BATCH_HANDS, False),
        ("100,000 at a time", 200, 100_000, 2_000_000, False),
        ("with `observe`", 0, TABLES, BATCH_HANDS, True),
    ):
        name = f"`HandBatch`, six seats, {name}, per hand"
        ours = partial(batch, tables, hands, observes)
        yield Job(name, target, ours, with_pokerfast, hands, HANDS, check)
    yield Job("`Hand`, the same play", 3, with_hand, with_pokerfast, HANDS, HANDS)


def time_per_action(tables: int = TABLES, seats: int = SEATS, **settings: Any) -> list[str]:
    """Without and with `observe`."""
    times, hands = [], max(2000, 20 * tables)
    for observes in (False, True):
        play = partial(with_batch, HandBatch(tables, [STACK] * seats, rng=1, **settings), hands)
        actions = play() * hands
        (seconds,) = best_times(partial(play, observes), pace=BRISK)
        times.append(duration(seconds / actions))
    return times


def main() -> None:
    shapes: dict[str, dict[str, Any]] = {
        "The batch above": {},
        "1 hand": {"tables": 1},
        "256 hands": {"tables": 256},
        "100,000 hands": {"tables": 100_000},
        "Two seats": {"seats": 2},
        "Ten seats": {"seats": 10},
        "Fixed limit": {"limit": "fixed"},
        "Short deck": {"variant": "short_deck"},
        "Pot-limit Omaha": {"variant": "omaha", "limit": "pot"},
        "Pot-limit six-card Omaha hi/lo": {"variant": "omaha6_hilo", "limit": "pot"},
    }
    print("| Batch | Per action | With `observe` |\n|---|--:|--:|")
    for name, shape in shapes.items():
        print("|", " | ".join([name, *time_per_action(**shape)]), "|")


if __name__ == "__main__":
    parser(__doc__).parse_args()
    main()
