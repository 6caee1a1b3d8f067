"""The score tables. Each function lays the same scores out for one way of reading them."""

from itertools import accumulate, combinations_with_replacement, count
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tables.rules import RANKS, Ranks, multisets, score

Tables = dict[str, NDArray[Any]]

NO_CARD = 255
LOW_RANKS, HIGH_RANKS = range(7), range(7, 13)
ROW = 16  # 13 ranks, padded to a whole vector
NO_RANK = 15  # what the vector kernel makes of NO_CARD


def generate() -> Tables:
    """Every table that depends on the rules alone."""
    return {**_additive_tables(), **_flush_tables(), **_sorted_tables(), **_step_tables()}


def _up_to_seven(ranks: range) -> list[Ranks]:
    return [choice for size in range(8) for choice in multisets(size, ranks)]


def _distinct_sum_keys(ranks: range) -> dict[int, int]:
    """The smallest keys, found in turn, that give any seven or fewer cards a sum of their own."""
    keys: dict[int, int] = {}
    for rank in ranks:
        choices = _up_to_seven(range(ranks.start, rank + 1))
        known = np.array([sum(keys.get(other, 0) for other in choice) for choice in choices])
        copies = np.array([choice.count(rank) for choice in choices])
        keys[rank] = next(key for key in count(1) if np.bincount(known + key * copies).max() == 1)
    return keys


def _additive_tables() -> Tables:
    keys = _distinct_sum_keys(LOW_RANKS) | _distinct_sum_keys(HIGH_RANKS)
    lows, highs = _up_to_seven(LOW_RANKS), _up_to_seven(HIGH_RANKS)
    low_sums, high_sums = ([sum(keys[r] for r in part) for part in half] for half in (lows, highs))

    low_index = np.zeros(max(low_sums) + 1, np.uint16)
    low_index[low_sums] = range(len(lows))
    high_index = np.zeros(max(high_sums) + 1, np.int32)
    scores: list[int] = []
    for high, high_sum in zip(highs, high_sums, strict=True):
        # The lows are in order of size, so those that complete a hand are one run.
        run = [at for at, low in enumerate(lows) if 5 <= len(low) + len(high) <= 7]
        high_index[high_sum] = len(scores) - run[0]
        scores += [score(lows[at] + high) for at in run]

    cards = np.zeros((256, 2), np.uint64)
    cards[52:NO_CARD, 0] = 8 << 48  # not a card: it overfills any hand
    for card in range(52):
        rank, suit = divmod(card, 4)
        rank_key = keys[rank] << (16 if rank in HIGH_RANKS else 0)
        cards[card] = 1 << 48 | 1 << (32 + 4 * suit) | rank_key, 1 << (16 * suit + rank)
    return {
        "CARD_TERMS": cards,
        "LOW_INDEX": low_index,
        "HIGH_INDEX": high_index,
        "RANK_SCORE": np.array(scores, np.int16),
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
    number = {ranks: state for state, ranks in enumerate(states)}
    steps = np.zeros((len(states), ROW), np.int16)
    for state, ranks in enumerate(states):
        grown = [tuple(sorted((*ranks, rank))) for rank in RANKS]
        steps[state, :13] = [score(hand) if len(hand) == 7 else number[hand] for hand in grown]

    boards = [number[ranks] for ranks in combinations_with_replacement(RANKS, 5)]
    holes = [(high, low) for high in RANKS for low in range(high + 1)]
    hole_scores = np.zeros((len(boards), 6 * ROW), np.int16)
    for column, (high, low) in enumerate(holes):
        hole_scores[:, column] = steps[steps[boards, high], low]
    return {"RANK_STEP": steps, "HOLE_SCORE": hole_scores}
