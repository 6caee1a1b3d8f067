"""The part of `fasteval verify` that compares Omaha scores with the best of their five-card hands.

Without a flush only ranks matter, so every pair of ranks meets every board of ranks, in every
four-card hole that has it. Then every suited pair meets every board of its suit.
"""

from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement
from typing import Any

import numpy as np

import fasteval
from fasteval._base.types import Array
from fasteval._model.variant import Variant

_BOARDS_AT_ONCE = 500
_LOWS = np.zeros(1 << 13, np.int16)  # by five different ranks, as bits from the ace up
_LOWS[sorted(sum(1 << rank for rank in low) for low in combinations(range(8), 5))] = range(
    56, 0, -1
)


def check_omaha(variant: Variant, workers: int) -> dict[str, Any]:
    """All sizes of hole read the same tables, so four cards stand for them."""
    right = hands = 0
    for holes, boards, expected in _cases():
        found = fasteval.evaluate_many(holes, boards, workers=workers, variant="omaha")
        is_right = found == expected[0]
        if variant.has_low:
            is_right &= fasteval.evaluate_low_many(holes, boards, workers=workers) == expected[1]
        right, hands = right + int(is_right.sum()), hands + len(holes)
    return {"ok": right == hands, "hands": hands, "right": right}


def _cases() -> Iterator[tuple[Array, Array, Array]]:
    """Rows of holes and boards, with their highs and lows."""
    pairs, holes = _rank_choices(2), _rank_choices(4)
    number = {tuple(pair): at for at, pair in enumerate(pairs.tolist())}
    pairs_in = np.array([[number[two] for two in combinations(hole, 2)] for hole in holes.tolist()])
    for size in (3, 4, 5):
        choices = _rank_choices(size)
        for ranks in np.split(choices, range(_BOARDS_AT_ONCE, len(choices), _BOARDS_AT_ONCE)):
            twos, boards, fits = _without_flushes(pairs, ranks)
            by_pair = np.zeros((2, *fits.shape), np.int16)
            by_pair[:, fits] = _best_of(twos, boards)
            fours, boards, fits = _without_flushes(holes, ranks)
            best = np.max([by_pair[..., column] for column in pairs_in.T], axis=0)
            yield fours, boards, best[:, fits]
        yield _with_flushes(size)


def _rank_choices(size: int) -> Array:
    choices = np.array(list(combinations_with_replacement(range(13), size)), np.uint8)
    possible: Array = choices[(choices[:, :1] != choices[:, 4:]).all(axis=1)]  # no five of a kind
    return possible


def _without_flushes(holes: Array, boards: Array) -> tuple[Array, Array, Array]:
    """Cards for each board and hole of ascending ranks that one deck can supply; and which do.

    The board takes the suits in turn, and a hole goes on from where the board left each rank.
    """
    ranks = np.arange(13, dtype=np.uint8)
    up_to = (boards[..., None] <= ranks).sum(axis=1, dtype=np.uint8)
    copies = (boards[..., None] == ranks).sum(axis=1, dtype=np.uint8)
    earlier = np.tril(holes[:, :, None] == holes[:, None], -1).sum(axis=2, dtype=np.uint8)
    fits = (copies[:, holes] + earlier < 4).all(axis=2)
    hole_cards = 4 * holes + (up_to[:, holes] + earlier) % 4
    board_cards = 4 * boards + ranks[: boards.shape[1]] % 4
    return hole_cards[fits], board_cards.repeat(fits.sum(axis=1), axis=0), fits


def _with_flushes(size: int) -> tuple[Array, Array, Array]:
    """Each hole is two clubs, and the deuce and three of diamonds."""
    clubs = range(0, 52, 4)
    rows = np.array(
        [
            (*pair, 1, 5, *board)
            for board in combinations(clubs, size)
            for pair in combinations(sorted(set(clubs).difference(board)), 2)
        ],
        np.uint8,
    )
    return rows[:, :4], rows[:, 4:], _best_of(rows[:, :4], rows[:, 4:])


def _best_of(holes: Array, boards: Array) -> Array:
    """The highs and the lows, by trying every two and three cards."""
    best = np.zeros((2, len(holes)), np.int16)
    for two in combinations(holes.T, 2):
        for three in combinations(boards.T, 3):
            five = np.array(two + three)
            ranks = np.bitwise_or.reduce(np.int16(1) << (five // 4 + 1) % 13)
            np.maximum(best, [fasteval.evaluate_many(five.T), _LOWS[ranks]], out=best)
    return best
