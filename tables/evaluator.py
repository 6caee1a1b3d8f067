"""The score tables. Each function lays the same scores out for one way of reading them."""

from collections import Counter
from itertools import accumulate, combinations_with_replacement, count
from math import comb
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tables import patterns
from tables.rules import RANKS, multisets, score

Tables = dict[str, NDArray[Any]]

NO_CARD = 255
BUCKETS, SLOTS = 1 << 13, 1 << 17
ROW = 16  # 13 ranks, padded to a whole vector
RANK_PAIRS = [(high, low) for high in RANKS for low in range(high + 1)]
SHAPES = [
    (1, 1, 1, 1, 1),
    (2, 1, 1, 1),
    (2, 2, 1),
    (3, 1, 1),
    (3, 2),
    (4, 1),
]  # copies of each rank
STRONG = 128  # added to the level of a full house or better
NO_RANK = 15  # what the vector kernel makes of NO_CARD


def generate() -> Tables:
    """Every table that depends on the rules alone."""
    tables = _additive_tables() | _flush_tables() | _sorted_tables() | _step_tables()
    return tables | _board_tables(tables) | _holding_tables(tables) | patterns.generate()


def _additive_tables() -> Tables:
    """A perfect hash: random keys, and for each bucket of their sums a shift onto free slots."""
    hands = [hand for size in (5, 6, 7) for hand in multisets(size)]
    copies = np.array([[hand.count(rank) for rank in RANKS] for hand in hands])
    for generator in map(Random, count()):
        keys = [generator.getrandbits(32) for _ in RANKS]
        sums = copies @ keys % 2**32
        buckets, slots = sums % BUCKETS, sums // (2**32 // SLOTS)
        if len(np.unique(buckets * SLOTS + slots)) == len(hands):
            break

    shifts, is_free = np.zeros(BUCKETS, np.int64), np.ones(SLOTS, bool)
    for bucket in np.argsort(-np.bincount(buckets), kind="stable"):  # the fullest first
        own, fits = slots[buckets == bucket], np.ones(SLOTS, bool)
        for slot in own:
            fits &= np.roll(is_free, -slot)
        shifts[bucket] = np.flatnonzero(fits)[0]
        is_free[(own + shifts[bucket]) % SLOTS] = False
    scores = np.zeros(SLOTS, np.int16)
    scores[(slots + shifts[buckets]) % SLOTS] = [score(hand) for hand in hands]

    cards = np.zeros((256, 2), np.uint64)
    cards[52:NO_CARD, 0] = 8 << 52  # not a card: it overfills any hand
    for card in range(52):
        rank, suit = divmod(card, 4)
        cards[card] = 1 << 52 | 1 << (36 + 4 * suit) | keys[rank], 1 << (16 * suit + rank)
    return {
        "CARD_TERMS": cards,
        "RANK_SHIFT": (shifts * (2**32 // SLOTS)).astype(np.uint32),
        "RANK_SCORE": scores,
    }


def _flush_tables() -> Tables:
    masks = np.arange(1 << 13)
    suited = [tuple(rank for rank in RANKS if mask >> rank & 1) for mask in masks.tolist()]
    scores = np.array([score(ranks, True) for ranks in suited], np.int16)
    steps = np.zeros((len(masks), ROW), np.int16)
    for rank in RANKS:
        steps[:, rank] = scores[masks | 1 << rank]
    return {"FLUSH_SCORE": scores, "FLUSH_STEP": steps}


def _sorted_tables() -> Tables:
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

    # Long enough for the largest index that any seven bytes can give, cards or not.
    scores = np.zeros((1 << 16) + terms[:6].max(axis=1).sum() + 256, np.int16)
    for size in (5, 6, 7):
        hands = multisets(size)
        padded = np.array([hand + (NO_RANK,) * (7 - size) for hand in hands])
        index = terms[range(7), padded].sum(axis=1) + (size < 7) * (1 << 16)
        scores[index] = [score(hand) for hand in hands]

    digits = np.zeros((3, 7, ROW), np.uint8)  # a term is ones + 32 * thirty-twos + 256 * pages
    digits[0, :2] = terms[:2]
    digits[1, 2:5], digits[0, 2:5] = divmod(terms[2:5], 32)
    digits[2, 5:] = terms[5:] // 256
    return {"SORTED_DIGITS": digits, "SORTED_SCORE": scores}


def _step_tables() -> Tables:
    states = [ranks for size in range(7) for ranks in combinations_with_replacement(RANKS, size)]
    states.sort(key=lambda ranks: (len(ranks), ranks[::-1]))  # the order of SORTED_DIGITS
    number = {ranks: state for state, ranks in enumerate(states)}
    steps = np.zeros((len(states), ROW), np.int16)
    for state, ranks in enumerate(states):
        grown = [tuple(sorted((*ranks, rank))) for rank in RANKS]
        steps[state, :13] = [score(hand) if len(hand) == 7 else number[hand] for hand in grown]

    boards = [state for state, ranks in enumerate(states) if len(ranks) == 5]
    hole_scores = np.stack([steps[steps[boards, high], low] for high, low in RANK_PAIRS], axis=1)
    levels = np.zeros((len(boards), 6 * ROW), np.uint8)
    for row, scores in zip(levels, hole_scores, strict=True):
        places = np.searchsorted(np.unique(scores), scores)
        row[: len(RANK_PAIRS)] = places + STRONG * (scores >= score((0, 0, 0, 1, 1)))
    return {"RANK_STEP": steps, "HOLE_LEVEL": levels}


def _holding_tables(tables: Tables) -> Tables:
    """By holding: neither card of a pair of ranks is in the flush suit, the low, the high, both."""
    copies = np.zeros((4, len(RANKS), 6 * ROW), np.int8)
    for pair, (high, low) in enumerate(RANK_PAIRS):
        copies[[1, 3], low, pair] += 1
        copies[[2, 3], high, pair] += 1
    held = np.where(copies, 1 << np.array(RANKS)[:, None], 0).sum(axis=1)

    boards = [ranks for ranks in range(1 << 13) if 3 <= ranks.bit_count() <= 5]
    rows = np.zeros(1 << 13, np.int16)
    rows[boards] = range(len(boards))
    levels = np.zeros((len(boards), *held.shape), np.uint8)
    for row, board in zip(levels, boards, strict=True):
        scores = tables["FLUSH_SCORE"][board | held]
        places = np.searchsorted(np.union1d(scores, 0), scores)
        row[:] = places + STRONG * (scores >= score((0, 0, 0, 1, 1)))
    return {"HELD_COPIES": copies, "FLUSH_ROW": rows, "FLUSH_LEVEL": levels}


def _board_tables(tables: Tables) -> Tables:
    boards = sorted(combinations_with_replacement(RANKS, 5), key=lambda ranks: ranks[::-1])
    groups = [tuple(zip(*Counter(board).most_common(), strict=True)) for board in boards]
    states: list[int] = []
    ranks: list[list[int]] = []
    for shape in SHAPES:
        run = [state for state, (_, copies) in enumerate(groups) if copies == shape]
        padding = -len(run) % ROW
        states += run + [0] * padding
        ranks += [[rank + 1 for rank in groups[state][0]] + [0] * (5 - len(shape)) for state in run]
        ranks += [[0] * 5] * padding

    distinct = np.array([row for row in ranks if all(row)])
    masks = np.pad((1 << distinct - 1).sum(axis=1), (0, -len(distinct) % ROW))
    held = np.array([1 << high | 1 << low for high, low in RANK_PAIRS] + [0])
    return {
        "BOARD_RANKS": np.array(ranks, np.uint8).reshape(-1, ROW, 5).transpose(0, 2, 1).copy(),
        "BOARD_LEVEL": tables["HOLE_LEVEL"][states, : len(RANK_PAIRS)].T.copy(),
        "SUITED_SCORE": tables["FLUSH_SCORE"][held[:, None] | masks],
    }
