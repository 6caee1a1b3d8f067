"""The outcomes of known hands, whichever way they are counted."""

from collections import Counter
from itertools import combinations

import numpy as np
import pytest

import fasteval as fe
from fasteval._core.pots import OutcomeCounts
from fasteval._showdown.allin import read_allin
from tests import oracle
from tests.support import HOLE_SIZES, thin_spot


def chances_by_payouts(holes, board, bets, dead, variant, folded=()):
    counts = read_allin(holes, board, bets, folded, dead, 0, variant).start(OutcomeCounts)
    counts.add_known()
    found = Counter()
    for payouts, chance in zip(*counts.settle(), strict=True):
        found[tuple(payouts.round().astype(int).tolist())] += chance
    return found


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["holdem", "short_deck_trips", "omaha", "omaha5_hilo"])
@pytest.mark.parametrize("board_size", range(6))
def test_against_the_oracle(backend, rng, variant, board_size):
    for seats in (2, 3, 3, 4):
        holes, board, dead = thin_spot(rng, seats, board_size, 7 - board_size, variant)
        bets = (24 * rng.integers(1, 4, seats)).tolist()
        boards = oracle.full_boards(board, {*dead, *np.ravel(holes)}, variant)
        paid = Counter(tuple(oracle.settle(holes, full, bets, variant=variant)) for full in boards)
        expected = {payouts: count / len(boards) for payouts, count in paid.items()}
        assert chances_by_payouts(holes, board, bets, dead, variant) == pytest.approx(expected)


@pytest.mark.parametrize("variant", HOLE_SIZES)
def test_against_every_showdown(rng, variant):
    """On decks that are too thick for the oracle, with their many flushes."""
    most_seats = min(9, (20 if variant.startswith("short") else 36) // HOLE_SIZES[variant])
    for at in range(18):
        seats, board_size = 2 + at % (most_seats - 1), (0, 0, 0, 1, 2, 3)[at % 6]
        holes, board, dead = thin_spot(rng, seats, board_size, 20, variant)
        bets = (5040 * rng.integers(1, 6, seats)).tolist()
        folded = np.arange(seats) == at % 7
        deck = {*range(16 * variant.startswith("short"), 52)} - {*dead, *board, *np.ravel(holes)}
        boards = np.array([(*board, *rest) for rest in combinations(deck, 5 - board_size)])
        table = [
            np.tile(each, (len(boards), *[1] * np.ndim(each))) for each in (holes, bets, folded)
        ]
        paid = fe.showdown_many(table[0], boards, table[1], folded=table[2], variant=variant)
        counts = Counter(map(tuple, paid.payouts.tolist()))
        expected = {payouts: count / len(boards) for payouts, count in counts.items()}
        found = chances_by_payouts(holes, board, bets, dead, variant, np.flatnonzero(folded))
        assert found == pytest.approx(expected), at


@pytest.mark.parametrize("variant", HOLE_SIZES)
def test_with_one_prize_a_whole_deck_gives_all_in_ev(backend, variant):
    for seats in (3, 4, 7):
        holes = fe.deal(1, seats * HOLE_SIZES[variant], rng=seats, variant=variant)
        table = holes.reshape(seats, -1).tolist(), "", list(range(seats, 0, -1))
        found = fe.allin_icm(*table, [0] * seats, [sum(table[2])], variant=variant)
        assert found.equity == pytest.approx(fe.allin_ev(*table, variant=variant).payouts)
