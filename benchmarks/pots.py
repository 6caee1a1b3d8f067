"""Jobs for showdowns and all-in EV."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from phevaluator._pheval import evaluate_7cards
from phevaluator.evaluator import evaluate_cards

import fasteval as fe
from benchmarks.job import Job, agree, spots
from benchmarks.race import race_module


def stacks(rows: int, seats: int) -> np.ndarray:
    """All different, nearly always: as many side pots as there can be."""
    return np.random.default_rng(1).integers(100, 10_000, (rows, seats))


def showdowns() -> Iterator[Job]:
    holes, boards = spots(200_000, 6, 5)
    rows = list(zip(holes[:5000].tolist(), boards[:5000].tolist(), strict=True))

    def rank(evaluate: Callable[..., int]) -> list[list[int]]:
        ranks = [[evaluate(*hole, *board) for hole in row] for row, board in rows]
        return [[row.index(min(row)), *row] for row in ranks]

    def check(ours, theirs) -> None:
        agree(ours.places.argmin(axis=1), np.array(theirs)[:, 0])
        agree(7463 - ours.scores, np.array(theirs)[:, 1:])

    ours = partial(fe.showdown_many, holes, boards, stacks(len(holes), 6))
    for way, target, evaluate in (
        ("C function", 10, evaluate_7cards),
        ("`evaluate_cards`", 100, evaluate_cards),
    ):
        name = f"`showdown_many`, 6 seats and side pots, against ranking with phevaluator's {way}"
        yield Job(name, target, ours, partial(rank, evaluate), len(holes), len(rows), check)


def all_in() -> Iterator[Job]:
    for seats, street, board_size, rows in (
        (2, "preflop", 0, 200_000),
        (2, "flop", 3, 50_000),
        (3, "preflop", 0, 200),
        (3, "flop", 3, 50_000),
        (6, "preflop", 0, 100),
        (6, "flop", 3, 20_000),
    ):
        holes, boards = spots(rows, seats, board_size)
        bets = stacks(rows, seats)

        def check(ours, theirs, bets=bets) -> None:
            # The shortest stack plays for the main pot alone.
            shortest = np.arange(len(bets)), bets.argmin(axis=1)
            agree(ours.payouts[shortest], theirs.equity[shortest] * bets[shortest] * bets.shape[1])

        ours = partial(fe.allin_ev_many, holes, boards, bets)
        name = f"`allin_ev_many`, {seats} seats, {street}, against `equity_many`"
        yield Job(name, 1 / 1.5, ours, partial(fe.equity_many, holes, boards), rows, rows, check)


def icm_three_hands() -> Iterator[Job]:
    """With a side pot, and a fourth player looking on."""
    tables, bets, behind = spots(200, 3, 0)[0].tolist(), [1000, 2000, 3000], [0, 0, 0, 2000]

    def ours() -> list[fe.AllInICM]:
        return [fe.allin_icm(holes, "", bets, behind, [50, 30, 20]) for holes in tables]

    def check(ours, theirs) -> None:
        agree([result.equity.sum() for result in ours], [100] * len(tables))
        # A single prize is shared like the chips, and the shortest stack can win 3,000 of 8,000.
        shortest = [fe.allin_icm(holes, "", bets, behind, [8 / 3]).equity[0] for holes in tables]
        agree(shortest, [result.equity[0] for result in theirs])

    name = "`allin_icm`, three hands, preflop, against `equity`"
    yield Job(name, 0.025, ours, lambda: list(map(fe.equity, tables)), 200, 200, check)


if __name__ == "__main__":
    race_module("pots", __doc__)
