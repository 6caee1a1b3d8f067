"""The 16,432 classes of four-card holes that differ only in suits, and their order of strength.

A class is named as MonkerSolver names it: ranks in parentheses share a suit, and each group and
each bare rank has a suit of its own.
"""

from functools import cache
from math import comb

import numpy as np

from fasteval._base.types import Array
from fasteval._base.watch import checkpoint
from fasteval._core.cards import count_by_best_part, hole_of_class, number_classes, widen
from fasteval._core.score import hand_order
from fasteval._model.cards import CARDS, RANKS, SUITS
from fasteval._model.variant import Variant
from fasteval._ranges.holes import all_holes

HOLE_SIZE = 4


def _by_suit(holes: Array) -> Array:
    return holes.astype("<u8").view("<u2").reshape(-1, len(SUITS))


@cache
def class_holes() -> tuple[Array, Array]:
    """The hole of each class whose suits are in order, and the class of each hole."""
    holes = all_holes(HOLE_SIZE)
    clubs, diamonds, hearts, spades = _by_suit(holes).T
    chosen = np.sort(holes[(clubs <= diamonds) & (diamonds <= hearts) & (hearts <= spades)])
    checkpoint()
    return chosen, number_classes(chosen)


def classes_of(holes: list[int]) -> Array:
    in_order = np.sort(_by_suit(np.array(holes, np.uint64)), axis=1)
    return class_holes()[0].searchsorted(in_order.view("<u8").ravel())


def ranks_by_suit(hole: int) -> list[str]:
    """Each suit's ranks, highest first, from the longest suit to the shortest that has any."""
    suits = (hole >> 16 * suit & 0xFFFF for suit in range(len(SUITS)))
    held = sorted(filter(None, suits), key=lambda ranks: (ranks.bit_count(), ranks), reverse=True)
    return ["".join(RANKS[at] for at in range(13)[::-1] if ranks >> at & 1) for ranks in held]


@cache
def _strengths(order: str) -> Array:
    """Of every four cards: their class's place, counted from the worst."""
    worst_first = np.fromiter(map(hole_of_class, reversed(hand_order(order))), np.uint64)
    checkpoint()
    return number_classes(worst_first)


@cache
def _holes_in_best_classes(order: str, hole_size: int) -> Array:
    """For each number of classes, from none. A larger hole is as good as its best four cards."""
    strengths = _strengths(order)
    checkpoint()
    classes = int(strengths.max()) + 1
    for size in range(HOLE_SIZE + 1, hole_size):
        parts, strengths = strengths, np.zeros(comb(CARDS, size), strengths.dtype)
        widen(parts, strengths, size)
    is_larger = hole_size > HOLE_SIZE
    sizes = count_by_best_part(strengths, hole_size) if is_larger else np.bincount(strengths)
    return np.append(0, sizes[:classes][::-1].cumsum())


def best_four_cards(wanted: int, variant: Variant) -> Array:
    """Whole classes, until so many of the variant's holes have four cards in one."""
    reached = _holes_in_best_classes(variant.order, variant.hole_size)
    return _strengths(variant.order) >= len(reached) - 1 - int(reached.searchsorted(wanted))
