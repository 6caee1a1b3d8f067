"""The exact methods for ranges, each with an estimate of its cost.

Costs are rough seconds on one core of a recent desktop CPU. They come from the input alone.
"""

from collections.abc import Callable, Iterator
from itertools import permutations
from math import comb
from typing import NamedTuple

import numpy as np

from fasteval._core.enumeration import Deals, look_up_preflop
from fasteval._core.ordering import Ranges
from fasteval._core.runouts import list_runouts
from fasteval._core.sweep_three import sweep_three
from fasteval._core.sweep_two import sweep_two
from fasteval._equity.players import Players
from fasteval._equity.sampling import survey
from fasteval._parallel import sum_chunks
from fasteval._ranges.combos import COUNT, HIGH, LOW, index_of, unblocked
from fasteval._types import CardArray, Floats, Progress

NO_SYMMETRY = np.arange(4, dtype=np.uint8)[None]
_SECONDS_PER_SEAT = (25e-6, 8e-6, 1.5e-6, 0.15e-6, 0.03e-6, 0.03e-6)  # to count one deal, by street
_SECONDS_PER_COMBO = {2: 2e-9, 3: 25e-9}  # to sweep one board
# A sweep subtracts clashing deals from all deals, and loses digits if next to nothing is left.
_LEAST_SWEEPABLE = 1e-4


class Method(NamedTuple):
    seconds: float
    # Gives each seat's (share, win, tie), on any common scale.
    run: Callable[[int, Progress | None], Floats]


def cheapest_exact(spot: Players, weights: Floats) -> Method:
    seats, sizes = len(weights), np.count_nonzero(weights, axis=1)
    can_subtract = seats <= 3 and _share_dealt(weights) >= _LEAST_SWEEPABLE
    if can_subtract and seats == 2 and not spot.board and not spot.dead:
        return Method(0, lambda _, progress: _look_up(spot, weights, progress))

    deals = float(np.prod(sizes, dtype=float))
    per_deal = seats * _SECONDS_PER_SEAT[len(spot.board)]
    if seats > 3 and deals * per_deal > 1e-3:
        deals = survey(spot, np.sign(weights))
    by_deals = Method(deals * per_deal, lambda *options: _count_deals(spot, weights, *options))
    if not can_subtract or by_deals.seconds < 1e-4:
        return by_deals

    symmetries = suit_symmetries(spot, weights)
    boards = comb(52 - len(spot.board) - len(spot.dead), 5 - len(spot.board)) / len(symmetries)
    seconds = boards * _SECONDS_PER_COMBO[seats] * (100 + sizes.sum())
    by_boards = Method(seconds, lambda *options: _sweep(spot, weights, symmetries, *options))
    return min(by_deals, by_boards, key=lambda method: method.seconds)


def survey_size(spot: Players, weights: Floats) -> float:
    """About how many deals and boards there are."""
    return survey(spot, np.sign(weights)) * spot.runouts


def _share_dealt(weights: Floats) -> float:
    """The share of all deals' weight that has no clash, for two or three ranges."""
    whole = float(weights.sum(axis=1).prod())
    if len(weights) == 2:
        return float((weights[0] * unblocked(weights[1])).sum()) / whole
    totals = np.zeros((3, 3))
    # With no card to come nothing is blocked, so any board will do: every deal has its winners.
    sweep_three(Ranges(weights, 5), np.array([[35, 39, 43, 47, 51, 1]], np.uint8), totals)
    return float((totals / (1, 2, 3)).sum()) / whole


def suit_symmetries(spot: Players, weights: Floats) -> CardArray:
    """The relabellings of suits that leave the board, the dead cards and every range alone."""
    found = []
    for suits in permutations(range(4)):
        if all(
            c - c % 4 + suits[c % 4] in cards for cards in (spot.board, spot.dead) for c in cards
        ):
            image = np.add.outer(range(0, 52, 4), suits).ravel()
            high, low = image[HIGH], image[LOW]
            if np.array_equal(
                weights[:, index_of(np.maximum(high, low), np.minimum(high, low))], weights
            ):
                found.append(suits)
    return np.array(found, np.uint8)


def preflop_totals(weights: Floats) -> Floats:
    """By combo of the first of two ranges: the weight that it wins, and that it ties."""
    totals = np.zeros((2, COUNT))
    look_up_preflop(weights, totals)
    totals *= weights[0]
    return totals


def _look_up(spot: Players, weights: Floats, progress: Progress | None) -> Floats:
    totals = _totals_of_two(weights, preflop_totals(weights), spot.runouts)
    if progress:
        progress(1.0)
    return totals


def swept_totals(
    spot: Players, weights: Floats, symmetries: CardArray, workers: int, progress: Progress | None
) -> Floats:
    """For two ranges, as `preflop_totals`. For three, what each wins with 0, 1 and 2 others."""
    ranges = Ranges(weights, len(spot.board))
    runouts = list_runouts(spot.board, spot.dead, symmetries)
    sweep, shape, step = (
        (sweep_two, (2, COUNT), 256) if len(weights) == 2 else (sweep_three, (3, 3), 32)
    )

    def add_boards(start: int, stop: int, totals: Floats) -> Iterator[int]:
        for first in range(start, stop, step):
            last = min(first + step, stop)
            sweep(ranges, runouts[first:last], totals)
            yield last

    chunk = max(step, len(runouts) // 256)
    totals = sum_chunks(add_boards, len(runouts), chunk, shape, workers, progress)
    if len(weights) == 2:
        totals[1] -= totals[0]
    return totals


def _sweep(
    spot: Players, weights: Floats, symmetries: CardArray, workers: int, progress: Progress | None
) -> Floats:
    totals = swept_totals(spot, weights, symmetries, workers, progress)
    if len(weights) == 2:
        return _totals_of_two(weights, totals, spot.runouts)
    alone, with_one, with_two = totals.T
    return np.array([alone + with_one / 2 + with_two / 3, alone, with_one + with_two])


def _totals_of_two(weights: Floats, by_combo: Floats, runouts: int) -> Floats:
    won, tied = by_combo.sum(axis=1)
    lost = (weights[0] * unblocked(weights[1])).sum() * runouts - won - tied
    return np.array([[won + tied / 2, lost + tied / 2], [won, lost], [tied, tied]])


def _count_deals(spot: Players, weights: Floats, workers: int, progress: Progress | None) -> Floats:
    # The widest range goes first, to be split among threads; then narrow ones, to clash early.
    sizes = np.count_nonzero(weights, axis=1)
    order = np.roll(np.argsort(sizes, kind="stable"), 1)
    deals, widest = Deals(weights[order], spot.board, spot.dead), int(sizes.max())

    def add_deals(start: int, stop: int, totals: Floats) -> Iterator[int]:
        odometer = np.zeros(len(order), np.int32)
        odometer[0] = start
        while odometer[0] < stop:
            deals.count(odometer, stop, totals)
            yield int(odometer[0])

    totals = sum_chunks(add_deals, widest, -(-widest // 32), (3, len(order)), workers, progress)
    return totals[:, np.argsort(order)]
