"""Exact equity of two four-card players from the flop on, of whom one or both hold a range."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from fasteval._base.threads import sum_chunks
from fasteval._base.types import Floats, Progress
from fasteval._core.omaha_facing import OmahaSweep, face_holes
from fasteval._equity.deals import LEAST_SWEEPABLE
from fasteval._equity.hole_lists import blocked, prepare
from fasteval._equity.players import Players
from fasteval._model.cards import BOARD_SIZE
from fasteval._ranges.holes import HoleList, cards_in
from fasteval._ranges.value import Range

_OUTCOMES = (3, 4)  # as simd/backend.h lays them out
_CHUNKS = 32
# Rough seconds, for a start and then for each hole.
_TO_FACE = {3: (400e-6, 20e-9), 4: (60e-6, 3e-9), 5: (30e-6, 3e-9)}  # by the size of the board
_TO_SWEEP = (100e-6, 40e-9)  # one board


def hole_against_range(spot: Players) -> Floats:
    """Each seat's (share, win, tie, low), on a common scale."""
    hero = int(isinstance(spot.seats[0], Range))
    hole, villain = spot.seats[hero], spot.seats[1 - hero]
    assert isinstance(hole, tuple)
    assert isinstance(villain, Range)
    outcomes = face_holes(hole, prepare(villain).holes, spot.board, spot.dead, spot.variant)
    if not outcomes.any():
        raise blocked(1 - hero)
    return _by_seat(outcomes, hero)


def two_ranges(
    spot: Players, ranges: list[HoleList], workers: int, progress: Progress | None
) -> Floats:
    """The same, by the quicker of two methods."""
    sizes = [len(holes.cards) for holes in ranges]
    seat = int(sizes[1] < sizes[0])
    hero, villain = ranges[seat], ranges[1 - seat]
    deck = sorted(spot.variant.deck.difference(spot.board, spot.dead))
    boards = [spot.board + rest for rest in combinations(deck, BOARD_SIZE - len(spot.board))]

    to_face = _TO_FACE[len(spot.board)]
    by_holes = min(sizes) * (to_face[0] + to_face[1] * max(sizes))
    if by_holes > len(boards) * (_TO_SWEEP[0] + _TO_SWEEP[1] * sum(sizes)):
        outcomes = _sweep(spot, hero, villain, boards, workers, progress)
        all_deals = spot.runouts * hero.weights.sum() * villain.weights.sum()
        if outcomes.max() >= LEAST_SWEEPABLE * all_deals:
            return _by_seat(outcomes, seat)
        progress = None
    return _by_seat(_face_each(spot, hero, villain, workers, progress), seat)


def _face_each(
    spot: Players, hero: HoleList, villain: HoleList, workers: int, progress: Progress | None
) -> Floats:
    def add_holes(start: int, stop: int, totals: Floats) -> Iterator[int]:
        for at in range(start, stop):
            hole = cards_in(int(hero.cards[at]))
            outcomes = face_holes(hole, villain, spot.board, spot.dead, spot.variant)
            totals += hero.weights[at] * outcomes
            yield at + 1

    size = len(hero.cards)
    return sum_chunks(add_holes, size, -(-size // _CHUNKS), _OUTCOMES, workers, progress)


def _sweep(
    spot: Players,
    hero: HoleList,
    villain: HoleList,
    boards: list[tuple[int, ...]],
    workers: int,
    progress: Progress | None,
) -> Floats:
    twins = np.zeros(len(hero.cards))
    _, ours, theirs = np.intersect1d(hero.cards, villain.cards, True, return_indices=True)
    twins[ours] = villain.weights[theirs]

    def add_boards(start: int, stop: int, totals: Floats) -> Iterator[int]:
        sweep = OmahaSweep(hero, villain, twins, spot.variant.has_low)
        for at in range(start, stop):
            sweep.add_board(boards[at], totals)
            yield at + 1

    size = len(boards)
    return sum_chunks(add_boards, size, -(-size // _CHUNKS), _OUTCOMES, workers, progress)


def _by_seat(outcomes: Floats, hero: int) -> Floats:
    """Rows are the hero's high ahead, tied and behind; columns its low so, and then no lows."""
    ahead, not_behind, anyhow, no_lows = np.diff(outcomes, axis=0, prepend=0).T
    ours = np.array([ahead, not_behind - ahead, anyhow - not_behind - no_lows, no_lows]).T
    theirs = ours[::-1, [2, 1, 0, 3]]
    return np.array([_shares(side) for side in ((theirs, ours) if hero else (ours, theirs))]).T


def _shares(weights: Floats) -> list[float]:
    by_high = weights[:, :3].sum(axis=1) / 2 + weights[:, 3]
    by_low = weights.sum(axis=0) / 2
    high, low = by_high[0] + by_high[1] / 2, by_low[0] + by_low[1] / 2
    win, nothing = weights[0, 0] + weights[0, 3], weights[2, 2] + weights[2, 3]
    return [high + low, win, weights.sum() - win - nothing, low]
