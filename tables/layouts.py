"""The tables that say where scores lie. They are the same for every ranking."""

from collections import Counter
from functools import cache
from itertools import accumulate, combinations_with_replacement
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tables.rules import RANKS, Ranks, multisets

Table = NDArray[Any]
Tables = dict[str, Table]

NO_CARD = 255
BUCKETS, BUCKET_WIDTH, SLOTS = 1 << 16, 1 << 9, 1 << 17
# From Kenneth Shackleton's SKPokerEval: no two choices of seven ranks have the same sum.
# `perfect_hash` checks that, and the same for five and six.
RANK_KEYS = [0, 1, 5, 22, 98, 453, 2031, 8698, 22854, 83661, 262349, 636345, 1479181]
SIZE_KEY = 1 << 23  # above any such sum, for each card beyond five
ROW = 16  # 13 ranks, padded to a whole vector
PAIR_LANES = 6 * ROW
RANK_PAIRS = [(high, low) for high in RANKS for low in range(high + 1)]
# The copies of each rank on a board.
SHAPES = [(1, 1, 1, 1, 1), (2, 1, 1, 1), (2, 2, 1), (3, 1, 1), (3, 2), (4, 1)]
STRONG = 128  # added to the level of a hand that beats a flush
NO_RANK = 15  # what the vector kernel makes of NO_CARD
HANDS = [hand for size in (5, 6, 7) for hand in multisets(size)]
SUITED_RANKS = [tuple(rank for rank in RANKS if bits >> rank & 1) for bits in range(1 << 13)]
FLUSH_BOARDS = [bits for bits, ranks in enumerate(SUITED_RANKS) if 3 <= len(ranks) <= 5]


def generate() -> Tables:
    cards = np.zeros((256, 2), np.uint64)
    cards[52:NO_CARD, 0] = 8 << 52  # not a card: it overfills any hand
    for card in range(52):
        rank, suit = divmod(card, 4)
        cards[card] = (
            1 << 52 | 1 << (36 + 4 * suit) | SIZE_KEY + RANK_KEYS[rank],
            1 << (16 * suit + rank),
        )

    terms = sorted_terms()
    digits = np.zeros((3, 7, ROW), np.uint8)  # a term is ones + 32 * thirty-twos + 256 * pages
    digits[0, :2] = terms[:2]
    digits[1, 2:5], digits[0, 2:5] = divmod(terms[2:5], 32)
    digits[2, 5:] = terms[5:] // 256

    flush_rows = np.zeros(1 << 13, np.int16)
    flush_rows[FLUSH_BOARDS] = range(len(FLUSH_BOARDS))
    return {
        "CARD_TERMS": cards,
        "RANK_SHIFT": perfect_hash()[0],
        "SORTED_DIGITS": digits,
        "RANK_STEP": rank_steps(),
        "HELD_COPIES": held_copies(),
        "FLUSH_ROW": flush_rows,
        "BOARD_RANKS": board_lanes()[1].reshape(-1, ROW, 5).transpose(0, 2, 1).copy(),
    }


@cache
def perfect_hash() -> tuple[Table, Table]:
    """By row displacement: each bucket's shift of its sums onto free slots, and each hand's slot.

    Small keys keep hands that differ in a low card close together, and so in the cache.
    """
    sums = np.array([sum(RANK_KEYS[rank] for rank in hand) for hand in HANDS])
    sums += [SIZE_KEY * (len(hand) - 5) for hand in HANDS]
    buckets, columns = divmod(sums, BUCKET_WIDTH)
    sizes, shifts = np.bincount(buckets), np.zeros(BUCKETS, np.int64)
    is_free = np.ones(SLOTS, bool)
    # Seven cards come first, as they are the most read; and of each size, the fullest buckets.
    for bucket in sorted(
        sizes.nonzero()[0], key=lambda at: (-(at * BUCKET_WIDTH // SIZE_KEY), -sizes[at])
    ):
        own = columns[buckets == bucket]
        fits = np.all([is_free[column : SLOTS - BUCKET_WIDTH + column] for column in own], axis=0)
        is_free[own + fits.argmax()] = False
        shifts[bucket] = fits.argmax() - bucket * BUCKET_WIDTH
    slots = sums + shifts[buckets]
    assert len(np.unique(slots)) == len(HANDS)
    return shifts.astype(np.uint32), slots


def sorted_terms() -> Table:
    """By position and rank: what a sorted hand's card adds to its index."""
    terms = np.zeros((7, ROW), np.int64)
    for position in range(5):
        terms[position, :13] = [comb(rank + position, position + 1) for rank in RANKS]
    # The top two ranks select whole pages of 256, so their terms fit a byte. No hand has six 2s.
    pages = [0, *(-(-comb(rank + 5, 5) // 256) for rank in RANKS[1:])]
    sixth = list(accumulate(pages, initial=0))
    seventh = list(accumulate(sixth[1:], initial=0))
    terms[5, :13], terms[6, :13] = sixth[:13], seventh[:13]
    terms[5, NO_RANK] = sixth[13]
    terms[5:] *= 256
    return terms


def states(*sizes: int) -> list[Ranks]:
    """Every choice of so many ranks, in the order of `sorted_terms`."""
    found = [ranks for size in sizes for ranks in combinations_with_replacement(RANKS, size)]
    return sorted(found, key=lambda ranks: (len(ranks), ranks[::-1]))


def with_rank(ranks: Ranks, rank: int) -> Ranks:
    return tuple(sorted((*ranks, rank)))


def rank_steps() -> Table:
    number = {ranks: state for state, ranks in enumerate(states(*range(7)))}
    steps = [[number[with_rank(ranks, rank)] for rank in RANKS] for ranks in states(*range(6))]
    return padded(np.array(steps, np.int16), ROW)


def held_copies() -> Table:
    """By holding: neither card of a pair of ranks is in the flush suit, the low, the high, both."""
    copies = np.zeros((4, len(RANKS), PAIR_LANES), np.int8)
    for pair, (high, low) in enumerate(RANK_PAIRS):
        copies[[1, 3], low, pair] += 1
        copies[[2, 3], high, pair] += 1
    return copies


def board_lanes() -> tuple[list[int], Table]:
    """Boards by shape, in whole rows: each one's state, and its different ranks plus one."""
    groups = [tuple(zip(*Counter(board).most_common(), strict=True)) for board in states(5)]
    lanes: list[int] = []
    ranks: list[list[int]] = []
    for shape in SHAPES:
        run = [state for state, (_, copies) in enumerate(groups) if copies == shape]
        padding = -len(run) % ROW
        lanes += run + [0] * padding
        ranks += [[rank + 1 for rank in groups[state][0]] + [0] * (5 - len(shape)) for state in run]
        ranks += [[0] * 5] * padding
    return lanes, np.array(ranks, np.uint8)


def levels(scores: Table, lowest_strong: int) -> Table:
    """Each score's place among those of its board, which is the first axis. Only 0 has level 0."""
    places = [np.searchsorted(np.union1d(row, 0), row) for row in scores]
    return (places + STRONG * (scores >= lowest_strong)).astype(np.uint8)


def padded(table: Table, length: int) -> Table:
    """With zeros at the end of its last axis."""
    return np.pad(table, [(0, 0)] * (table.ndim - 1) + [(0, length - table.shape[-1])])
