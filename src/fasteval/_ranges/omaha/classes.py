"""The 16,432 classes of four-card holes that differ only in suits, and their order of strength.

A class is named as MonkerSolver names it: ranks in parentheses share a suit, and each group and
each bare rank has a suit of its own.
"""

import re
from functools import cache
from math import comb

import numpy as np

from fasteval._base.messages import bad_range
from fasteval._base.types import Array
from fasteval._core.cards import widen
from fasteval._core.score import hand_order
from fasteval._model.cards import CARDS, RANKS, SUITS
from fasteval._model.variant import Variant
from fasteval._ranges.holes import all_holes

HOLE_SIZE = 4
_CLASS = re.compile(rf"(?:[{RANKS}]|\([{RANKS}]+\))+")
_SUIT = re.compile(rf"(?<=\()[{RANKS}]+|[{RANKS}]")
_CHUNK = 1 << 20


def _keys(holes: Array) -> Array:
    """The one hole of each class whose suits are in order."""
    by_suit = np.sort(holes.astype("<u8").view("<u2").reshape(-1, len(SUITS)), axis=1)
    return by_suit.view("<u8").ravel()


@cache
def class_holes() -> tuple[Array, Array]:
    """A hole of each class, and the class of each hole."""
    return np.unique(_keys(all_holes(HOLE_SIZE)), return_inverse=True)


def hole_of_class(name: str) -> int:
    """As a set of cards."""
    suits = _SUIT.findall(name) if _CLASS.fullmatch(name) else []
    cards = {16 * suit + RANKS.index(rank) for suit, ranks in enumerate(suits) for rank in ranks}
    if not len(cards) == sum(map(len, suits)) == HOLE_SIZE:
        raise bad_range("a class is four ranks, with those of one suit in parentheses: (KA)(KA)")
    return sum(1 << position for position in cards)


def classes_of(holes: list[int]) -> Array:
    return class_holes()[0].searchsorted(_keys(np.array(holes, np.uint64)))


def ranks_by_suit(hole: int) -> list[str]:
    """Each suit's ranks, highest first, from the longest suit to the shortest that has any."""
    suits = (hole >> 16 * suit & 0xFFFF for suit in range(len(SUITS)))
    held = sorted(filter(None, suits), key=lambda ranks: (ranks.bit_count(), ranks), reverse=True)
    return ["".join(RANKS[at] for at in range(13)[::-1] if ranks >> at & 1) for ranks in held]


@cache
def _strengths(order: str) -> Array:
    """Of every four cards: their class's place, counted from the worst."""
    worst_first = classes_of(list(map(hole_of_class, hand_order(order))))[::-1]
    return worst_first.argsort().astype(np.uint16)[class_holes()[1]]


def best_holes(wanted: int, variant: Variant) -> Array:
    """Whole classes, until so many holes are reached. A larger hole is as good as its best four."""
    strengths = _strengths(variant.order)
    for size in range(HOLE_SIZE + 1, variant.hole_size + 1):
        parts, strengths = strengths, np.zeros(comb(CARDS, size), strengths.dtype)
        widen(parts, strengths, size)
    classes = len(class_holes()[0])
    chunks = np.split(strengths, range(_CHUNK, len(strengths), _CHUNK))
    sizes = np.sum([np.bincount(chunk, minlength=classes) for chunk in chunks], axis=0)
    taken = np.append(0, sizes[::-1].cumsum()).searchsorted(wanted)
    return strengths >= classes - int(taken)
