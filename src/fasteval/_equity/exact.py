"""The exact methods for three seats or more, each with an estimate of its cost."""

from collections.abc import Iterator
from functools import partial
from itertools import permutations
from math import comb, exp, prod
from operator import itemgetter

import numpy as np

from fasteval._base.threads import sum_chunks
from fasteval._base.types import CardArray, Floats, Progress
from fasteval._core.runouts import list_runouts
from fasteval._core.sweep_three import sweep_three, weigh_deals
from fasteval._core.sweeping import Ranges
from fasteval._equity.deal_graph import Holes
from fasteval._equity.dealing import prepare_dealing
from fasteval._equity.deals import LEAST_SWEEPABLE, ExactMethod, count_deals, seconds_per_deal
from fasteval._equity.players import Players
from fasteval._model.cards import BOARD_SIZE, CARDS
from fasteval._ranges.combos import COMBOS, relabelled
from fasteval._ranges.holes import list_holes

_SECONDS_PER_COMBO = 20e-9  # to sweep one board
_BOARDS_PER_STEP = 32


def cheapest_exact(spot: Players, weights: Floats) -> ExactMethod:
    seats, sizes = len(weights), np.count_nonzero(weights, axis=1)
    deals = float(prod(sizes.tolist()))
    per_deal = seconds_per_deal(spot)
    if seats > 3 and deals * per_deal > 1e-3:
        deals = _estimate_deals(weights)
    ranges = [list_holes(row, 2) for row in weights]
    by_deals = ExactMethod(deals * per_deal, deals, partial(count_deals, spot, ranges))
    if seats != 3 or by_deals.seconds < 1e-4 or not _can_subtract(spot, weights):
        return by_deals

    symmetries = suit_symmetries(spot, weights)
    unseen = CARDS - len(spot.board) - len(spot.out_of_deck)
    boards = comb(unseen, BOARD_SIZE - len(spot.board)) / len(symmetries)
    seconds = boards * _SECONDS_PER_COMBO * (100 + sizes.sum())
    by_boards = ExactMethod(seconds, deals, partial(_sweep, spot, weights, symmetries))
    return min(by_deals, by_boards, key=lambda method: method.seconds)


def _estimate_deals(weights: Floats) -> float:
    """Roughly how many deals have no clash. It is the same for the same input."""
    held = sorted((COMBOS[row > 0] for row in weights), key=len)
    seats = [Holes(cards, np.ones(len(cards))) for cards in held]
    return exp(prepare_dealing(seats, deals=1).log_weight)


def _can_subtract(spot: Players, weights: Floats) -> bool:
    """Whether enough of three ranges' weight is in deals with no clash."""
    dealt = weigh_deals(Ranges(weights, len(spot.board), spot.variant))
    return bool(dealt > LEAST_SWEEPABLE * weights.sum(axis=1).prod())


def suit_symmetries(spot: Players, weights: Floats) -> CardArray:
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
    order = np.argsort(np.count_nonzero(weights, axis=1), kind="stable")  # the last costs least
    ranges = Ranges(weights[order], len(spot.board), spot.variant)
    runouts = list_runouts(spot.board, spot.out_of_deck, symmetries)

    def add_boards(start: int, stop: int, totals: Floats) -> Iterator[int]:
        for first in range(start, stop, _BOARDS_PER_STEP):
            last = min(first + _BOARDS_PER_STEP, stop)
            sweep_three(ranges, runouts[first:last], totals)
            yield last

    chunk = max(_BOARDS_PER_STEP, len(runouts) // 256)
    totals = sum_chunks(add_boards, len(runouts), chunk, (2, 4), workers, progress)
    (x, xy, xz, xyz), (y, yz, _, _) = totals  # by who wins
    z = max(weigh_deals(ranges) * spot.runouts - (x + y + xy + xz + yz + xyz), 0)
    alone, with_one = np.array([[x, y, z], [xy + xz, xy + yz, xz + yz]])[:, np.argsort(order)]
    return np.array([alone + with_one / 2 + xyz / 3, alone, with_one + xyz])
