"""The exact methods for three seats or more, each with an estimate of its cost.

Costs are rough seconds on one core of a recent desktop CPU. They come from the input alone.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import permutations
from math import comb, exp, prod
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from fasteval._base.messages import fault
from fasteval._base.threads import sum_chunks
from fasteval._base.types import CardArray, Floats, Progress
from fasteval._core.cards import parse_cards
from fasteval._core.enumeration import Deals
from fasteval._core.facing import ROUNDING
from fasteval._core.runouts import NO_SYMMETRY, list_runouts
from fasteval._core.sweep_three import sweep_three
from fasteval._core.sweeping import Ranges
from fasteval._equity.deal_graph import Holes
from fasteval._equity.dealing import prepare_dealing
from fasteval._equity.players import Players
from fasteval._equity.results import LEAST_WEIGHT, Equity
from fasteval._model.cards import BOARD_SIZE, CARDS
from fasteval._ranges.combos import COMBOS, relabelled

MOST_SECONDS = 3600
_SECONDS_PER_SEAT = (4e-6, 8e-6, 4e-6, 0.1e-6, 0.02e-6, 0.02e-6)  # to count one deal, by street
_SECONDS_PER_COMBO = 25e-9  # to sweep one board
_BOARDS_PER_STEP = 32
# A sweep subtracts clashing deals from all deals, and loses digits if next to nothing is left.
_LEAST_SWEEPABLE = 1e-4


class ExactMethod(NamedTuple):
    seconds: float
    deals: float  # roughly
    # Gives each seat's (share, win, tie), on any common scale.
    run: Callable[[int, Progress | None], Floats]


def cheapest_exact(spot: Players, weights: Floats) -> ExactMethod:
    seats, sizes = len(weights), np.count_nonzero(weights, axis=1)
    can_subtract = seats == 3 and _share_dealt(weights) >= _LEAST_SWEEPABLE
    deals = float(prod(sizes.tolist()))
    per_deal = seats * _SECONDS_PER_SEAT[len(spot.board)]
    if seats > 3 and deals * per_deal > 1e-3:
        deals = _estimate_deals(weights)
    by_deals = ExactMethod(deals * per_deal, deals, partial(_count_deals, spot, weights))
    if not can_subtract or by_deals.seconds < 1e-4:
        return by_deals

    symmetries = _suit_symmetries(spot, weights)
    unseen = CARDS - len(spot.board) - len(spot.out_of_deck)
    boards = comb(unseen, BOARD_SIZE - len(spot.board)) / len(symmetries)
    seconds = boards * _SECONDS_PER_COMBO * (100 + sizes.sum())
    by_boards = ExactMethod(seconds, deals, partial(_sweep, spot, weights, symmetries))
    return min(by_deals, by_boards, key=lambda method: method.seconds)


def exact_equity(
    spot: Players, method: ExactMethod, workers: int, progress: Progress | None
) -> Equity:
    if method.seconds > MOST_SECONDS:
        showdowns, hours = method.deals * spot.runouts, method.seconds / 3600
        raise fault("too_slow", "method", showdowns=f"{showdowns:.1e}", hours=f"{hours:,.0f}")
    totals = method.run(workers, progress)
    whole = totals[0].sum()
    if not whole > LEAST_WEIGHT:
        raise fault("too_light", "players")
    shares = np.clip(totals / whole, 0, 1)
    shares[shares < ROUNDING] = 0
    return Equity(shares[0], shares[1], shares[2], np.zeros(len(shares[0])), exact=True, trials=0)


def _estimate_deals(weights: Floats) -> float:
    """Roughly how many deals have no clash. It is the same for the same input."""
    held = sorted((COMBOS[row > 0] for row in weights), key=len)
    seats = [Holes(cards, np.ones(len(cards))) for cards in held]
    return exp(prepare_dealing(seats, deals=1).log_weight)


def _share_dealt(weights: Floats) -> float:
    """The share of three ranges' weight that is in deals with no clash."""
    totals = np.zeros((3, 3))
    # With no card to come nothing is blocked, so any board will do: every deal has its winners.
    any_board = list_runouts(parse_cards("TsJsQsKsAs"), (), NO_SYMMETRY)
    sweep_three(Ranges(weights, BOARD_SIZE), any_board, totals)
    return float((totals / (1, 2, 3)).sum() / weights.sum(axis=1).prod())


def _suit_symmetries(spot: Players, weights: Floats) -> CardArray:
    """The relabellings of suits that leave the board, the dead cards and every range alone."""
    known = [0] * 4  # by suit, a bit for each rank on the board and another for each dead one
    for card in (*spot.board, *(card + CARDS for card in spot.out_of_deck)):
        known[card % 4] |= 1 << card // 4
    identity, *others = permutations(range(4))
    found = [
        suits
        for suits in others
        if itemgetter(*suits)(known) == tuple(known)
        and (weights.take(relabelled(suits), axis=1) == weights).all()
    ]
    return np.array([identity, *found], np.uint8)


def _sweep(
    spot: Players, weights: Floats, symmetries: CardArray, workers: int, progress: Progress | None
) -> Floats:
    ranges = Ranges(weights, len(spot.board))
    runouts = list_runouts(spot.board, spot.out_of_deck, symmetries)

    def add_boards(start: int, stop: int, totals: Floats) -> Iterator[int]:
        for first in range(start, stop, _BOARDS_PER_STEP):
            last = min(first + _BOARDS_PER_STEP, stop)
            sweep_three(ranges, runouts[first:last], totals)
            yield last

    chunk = max(_BOARDS_PER_STEP, len(runouts) // 256)
    totals = sum_chunks(add_boards, len(runouts), chunk, (3, 3), workers, progress)
    alone, with_one, with_two = totals.T
    return np.array([alone + with_one / 2 + with_two / 3, alone, with_one + with_two])


def _count_deals(spot: Players, weights: Floats, workers: int, progress: Progress | None) -> Floats:
    # The widest range goes first, to be split among threads; then narrow ones, to clash early.
    sizes = np.count_nonzero(weights, axis=1)
    order = np.roll(np.argsort(sizes, kind="stable"), 1)
    deals, widest = Deals(weights[order], spot.board, spot.out_of_deck), int(sizes.max())

    def add_deals(start: int, stop: int, totals: Floats) -> Iterator[int]:
        odometer = np.zeros(len(order), np.int32)
        odometer[0] = start
        while odometer[0] < stop:
            deals.count(odometer, stop, totals)
            yield int(odometer[0])

    totals = sum_chunks(add_deals, widest, -(-widest // 32), (3, len(order)), workers, progress)
    return totals[:, np.argsort(order)]
