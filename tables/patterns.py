"""The tables that let AVX-512 work a score out in registers, from the pattern of equal ranks."""

from itertools import accumulate
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tables.rules import HIGH, RANKS, score

PATTERNS, TERM_SLOTS = 64, 128
FLUSH_PATTERN = PATTERNS - 1  # seven of a kind, which no hand is
SUITED = 16  # added to the rank of each card in a flush
UNUSED = 255  # a role that stays at the last slot, which holds 0

# How many lower hands of its category a rank accounts for. A kicker is one of 12 ranks at most.
TERMS = {
    "top of five": [comb(rank, 5) - max(rank - 4, 0) - (rank == 12) for rank in RANKS],
    **{f"kicker {place}": [comb(rank, place) for rank in range(12)] for place in (1, 2, 3, 4)},
    "pair": [comb(12, 3) * rank for rank in RANKS],
    "high pair": [11 * comb(rank, 2) for rank in RANKS],
    "low pair": [11 * rank for rank in RANKS],
    "trips": [comb(12, 2) * rank for rank in RANKS],
    "full or quads": [12 * rank for rank in RANKS],
}
STARTS = dict(zip(TERMS, accumulate(map(len, TERMS.values()), initial=0), strict=False))
# Best first: the sizes of the groups that lead, their terms, and the category's lowest hand.
CATEGORIES = [
    ((4,), ["full or quads", "kicker 1"], (0, 0, 0, 0, 1)),
    ((3, 2), ["full or quads", "kicker 1"], (0, 0, 0, 1, 1)),
    ((3,), ["trips", "kicker 2", "kicker 1"], (0, 0, 0, 1, 2)),
    ((2, 2), ["high pair", "low pair", "kicker 1"], (0, 0, 1, 1, 2)),
    ((2,), ["pair", "kicker 3", "kicker 2", "kicker 1"], (0, 0, 1, 2, 3)),
    ((), ["top of five", "kicker 4", "kicker 3", "kicker 2", "kicker 1"], (0, 1, 2, 3, 5)),
]


def generate() -> dict[str, NDArray[Any]]:
    roles, lowest = np.full((7, PATTERNS), UNUSED, np.uint8), np.zeros(PATTERNS, int)
    for pattern in range(PATTERNS):
        suited = pattern == FLUSH_PATTERN
        slots, lowest_hand = _read_pattern(0 if suited else pattern)
        lowest[pattern] = score(lowest_hand, suited)
        for position, slot in slots.items():
            roles[position, pattern] = (slot - SUITED * suited) % TERM_SLOTS

    terms = np.concatenate(list(TERMS.values()))
    straights = np.zeros(PATTERNS, int)
    for rank_above, ranks in enumerate(HIGH.straights, start=4):
        straights[[rank_above, rank_above + SUITED]] = score(ranks), score(ranks, True)
    return {
        "PATTERN_ROLES": roles,
        "PATTERN_LOWEST": _digits(lowest),
        "ROLE_TERMS": _digits(np.pad(terms, (0, TERM_SLOTS - len(terms)))),
        "STRAIGHT_SCORE": _digits(straights),
    }


def _read_pattern(pattern: int) -> tuple[dict[int, int], tuple[int, ...]]:
    """For each sorted position that counts, where its terms start; and the lowest such hand."""
    tops = [position for position in range(7) if not pattern >> position & 1]
    sizes = dict(zip(tops, np.diff([-1, *tops]).tolist(), strict=True))
    by_size = sorted(tops, key=lambda top: (sizes[top], top), reverse=True)
    shape, names, lowest_hand = next(
        (shape, names, lowest_hand)
        for shape, names, lowest_hand in CATEGORIES
        if all(sizes[top] >= size for top, size in zip(by_size, shape, strict=False))
    )
    leading = by_size[: len(shape)]
    kickers = [top for top in reversed(tops) if top not in leading]
    slots: dict[int, int] = {}
    for top, name in zip(leading + kickers, names, strict=False):
        taken_below = sum(other < top for other in slots)  # ranks that this one cannot be
        slots[top] = STARTS[name] - taken_below
    return slots, lowest_hand


def _digits(values: NDArray[Any]) -> NDArray[Any]:
    """As ones and thirty-twos, so that six of them add up in bytes."""
    return np.array([values % 32, values // 32], np.uint8)
