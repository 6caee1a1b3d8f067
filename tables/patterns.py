"""The tables that let AVX-512 work a score out in registers, from the pattern of equal ranks."""

from itertools import pairwise, product, takewhile
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tables.rules import HIGH, RANKS, score

SLOTS = 64  # in a vector
FLUSH_PATTERN = SLOTS - 1  # seven of a kind, which no hand is
DEUCE = 2  # the kernel's number for the lowest rank, which leaves room for a low ace and no card
SUITED = 16  # added to the place of a straight that is a flush
WIDE_GAP = 2  # between two ranks, which ends a run. Wider ones count as this
UNUSED = 255  # a role that stays at the last slot, which holds 0

# How many lower hands of its category a rank accounts for. A kicker is one of 12 ranks at most.
TERMS = {
    "top of five": [comb(rank, 5) - max(rank - 4, 0) - (rank == 12) for rank in RANKS],
    **{f"kicker {place}": [comb(rank, place) for rank in range(12)] for place in (1, 2, 3, 4)},
    "pair": [comb(12, 3) * rank for rank in RANKS],
    "high pair": [11 * comb(rank, 2) for rank in RANKS],
    "low pair": [11 * rank for rank in range(12)],
    "trips": [comb(12, 2) * rank for rank in RANKS],
    "full or quads": [12 * rank for rank in RANKS],
}
# By sorted position, the five terms that fill its vector. A group is read at any of its cards.
TERMS_AT = [
    [],
    ["kicker 1", "pair", "low pair"],
    ["kicker 1", "pair", "low pair", "trips", "full or quads"],
    ["kicker 1", "kicker 2", "pair", "low pair", "high pair"],
    ["kicker 1", "kicker 3", "low pair", "trips", "full or quads"],
    ["kicker 1", "kicker 2", "kicker 4", "pair", "high pair"],
    ["kicker 1", "kicker 2", "kicker 3", "top of five"],
]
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
    roles, lowest = np.full((7, SLOTS), UNUSED, np.uint8), np.zeros(SLOTS, int)
    for pattern in range(SLOTS):
        suited = pattern == FLUSH_PATTERN
        if "1111" in f"{pattern:b}" and not suited:  # five of a kind
            continue
        slots, lowest_hand = _read_pattern(0 if suited else pattern)
        lowest[pattern] = score(lowest_hand, suited)
        for position, slot in slots.items():
            roles[position, pattern] = (slot - DEUCE) % SLOTS

    terms = np.zeros((7, SLOTS), int)
    for row, names in zip(terms, TERMS_AT, strict=True):
        listed = [term for name in names for term in TERMS[name]]
        row[: len(listed)] = listed
    straights = np.zeros(SLOTS, int)
    for rank_above, ranks in enumerate(HIGH.straights, start=DEUCE + 4):
        straights[[rank_above, rank_above + SUITED]] = score(ranks), score(ranks, True)
    return {
        "PATTERN_ROLES": roles,
        "PATTERN_LOWEST": _digits(lowest),
        "ROLE_TERMS": _digits(terms),
        "STRAIGHT_SCORE": _digits(straights),
    } | _gap_tables()


def _gap_tables() -> dict[str, NDArray[Any]]:
    """What the three gaps below the middle card say, and the three above it."""
    codes = np.outer([1, 4, 16], np.minimum(np.arange(16), WIDE_GAP)).astype(np.uint8)
    patterns, runs = np.zeros((2, 2, SLOTS), np.uint8)
    for gaps in product(range(WIDE_GAP + 1), repeat=3):
        index = codes[range(3), gaps].sum()
        pattern = sum((gap == 0) << at for at, gap in enumerate(gaps))
        patterns[:, index] = pattern, pattern << 3
        for side, outward in enumerate([gaps[::-1], gaps]):
            runs[side, index] = 1 + sum(takewhile(lambda gap: gap < WIDE_GAP, outward))
    return {"GAP_CODES": codes, "GAPS_PATTERN": patterns, "GAPS_RUN": runs}


def _read_pattern(pattern: int) -> tuple[dict[int, int], tuple[int, ...]]:
    """For each sorted position that counts, where its terms start; and the lowest such hand."""
    tops = [position for position in range(7) if not pattern >> position & 1]
    groups = [range(below + 1, top + 1) for below, top in pairwise([-1, *tops])][::-1]
    by_size = sorted(groups, key=len, reverse=True)
    shape, names, lowest_hand = next(
        (shape, names, lowest_hand)
        for shape, names, lowest_hand in CATEGORIES
        if all(len(group) >= size for group, size in zip(by_size, shape, strict=False))
    )
    leading = by_size[: len(shape)]
    kickers = [group for group in groups if group not in leading]
    slots: dict[int, int] = {}
    for group, name in zip(leading + kickers, names, strict=False):
        position = max(at for at in group if name in TERMS_AT[at])
        earlier = TERMS_AT[position][: TERMS_AT[position].index(name)]
        taken_below = sum(other < position for other in slots)  # ranks that this one cannot be
        slots[position] = sum(len(TERMS[each]) for each in earlier) - taken_below
    return slots, lowest_hand


def _digits(values: NDArray[Any]) -> NDArray[Any]:
    """As ones and thirty-twos, so that six of them add up in bytes."""
    return np.array([values % 32, values // 32], np.uint8)
