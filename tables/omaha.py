"""The tables for hands of exactly two hole cards and three board cards."""

from collections.abc import Iterable
from itertools import combinations

import numpy as np

from tables import layouts
from tables.layouts import (
    PAIR_LANES,
    RANK_PAIRS,
    ROW,
    SUITED_RANKS,
    Tables,
    levels,
    padded,
    states,
)
from tables.rules import ACE, HIGH, RANKS, flush_bounds, low_scores, score


def generate() -> Tables:
    return _plain_tables() | _flush_tables() | _low_tables()


def _plain_tables() -> Tables:
    with_two = {
        three: np.array([[score(tuple(sorted((*three, a, b)))) for b in RANKS] for a in RANKS])
        for three in states(3)
    }
    highs, lows = np.array(RANK_PAIRS).T
    best = [
        np.max([with_two[three][highs, lows] for three in combinations(board, 3)], axis=0)
        for board in states(3, 4, 5)
    ]
    scores = np.array(best, np.int16)
    on_rivers = levels(scores[-len(states(5)) :], flush_bounds(HIGH)[1])
    return {
        "FIVE_SCORE": padded(np.array(list(with_two.values()), np.int16), ROW),
        "OMAHA_SCORE": padded(scores, PAIR_LANES),
        "OMAHA_LEVEL": padded(on_rivers, PAIR_LANES),
        "OMAHA_BOARD_LEVEL": on_rivers[layouts.board_lanes()[0]].T.copy(),
    }


def _flush_tables() -> Tables:
    def straights_with(ranks: tuple[int, ...], least: int) -> int:
        shared = (len(set(ranks) & set(straight)) for straight in HIGH.straights)
        return _bits(at for at, count in enumerate(shared) if count >= least)

    def playing(cards: int) -> np.ndarray:
        rows = [
            (_bits(ranks[-cards:]) * (len(ranks) >= cards), straights_with(ranks, cards))
            for ranks in SUITED_RANKS
        ]
        return np.array(rows, np.uint16)

    by_rank = np.array([straights_with((rank,), 1) for rank in RANKS], np.int16)
    return {"TWO_OF": playing(2), "THREE_OF": playing(3), "STRAIGHTS_OF": padded(by_rank, ROW)}


def _low_tables() -> Tables:
    """A set of low ranks is a byte, from the ace in its lowest bit to the eight."""
    lows, sets = np.zeros((256, 256), np.uint8), np.arange(256)
    for ranks, value in low_scores().items():  # the better ones come later
        for two in map(_bits, combinations(ranks, 2)):
            three = _bits(ranks) ^ two
            lows[np.ix_(sets & two == two, sets & three == three)] = value
    bits = np.zeros(ROW, np.uint8)
    bits[[ACE, *range(7)]] = 1 << np.arange(8)
    on_boards = np.append(np.uint8(0), bits)[layouts.board_lanes()[1]].sum(axis=1, dtype=np.uint8)
    return {"LOW_SCORE": lows, "LOW_BIT": bits, "BOARD_LOWS": on_boards.reshape(-1, ROW)}


def _bits(positions: Iterable[int]) -> int:
    return sum(1 << position for position in positions)
