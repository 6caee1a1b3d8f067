"""Holes of any size, in the order of a range's weights: by highest card, then by the next."""

from collections.abc import Iterable
from functools import cache
from math import comb
from typing import NamedTuple

import numpy as np

from fasteval._base.types import Array, Floats
from fasteval._core.cards import holes_without
from fasteval._model.cards import CARDS

_LISTED_SIZE = 4  # larger holes are too many to keep a list of


class HoleList(NamedTuple):
    """Holes as the core takes them: sets of cards with 16 bits to a suit, and their weights."""

    cards: Array
    weights: Floats
    unit: float = 1  # what a weight of 1 stands for

    def without(self, cards: Iterable[int]) -> "HoleList":
        """The heaviest hole that is left weighs 1, so that products of weights stay in range."""
        kept, weights, heaviest = holes_without(self, cards)
        return HoleList(kept, weights, self.unit * heaviest)


def as_bits(cards: Iterable[int]) -> np.uint64:
    return np.uint64(sum(1 << card % 4 * 16 + card // 4 for card in cards))


def cards_in(bits: int) -> tuple[int, ...]:
    """Highest first."""
    return tuple(card for card in range(CARDS)[::-1] if bits >> card % 4 * 16 + card // 4 & 1)


def hole_index(hole: Iterable[int]) -> int:
    return sum(comb(card, size) for size, card in enumerate(sorted(hole), start=1))


@cache
def all_holes(size: int) -> Array:
    """As sets of cards."""
    if not size:
        return np.zeros(1, np.uint64)
    rests = all_holes(size - 1)
    return np.concatenate([rests[: comb(top, size - 1)] | as_bits([top]) for top in range(CARDS)])


def hole_at(index: int, size: int) -> tuple[int, ...]:
    """Highest first."""
    if not size:
        return ()
    top = max(card for card in range(CARDS) if comb(card, size) <= index)
    return top, *hole_at(index - comb(top, size), size - 1)


def avoiding_holes(cards: tuple[int, ...], size: int) -> Array:
    """For each hole, whether it has none of these cards."""
    if size <= _LISTED_SIZE:
        is_free: Array = all_holes(size) & as_bits(cards) == 0
        return is_free
    rests = avoiding_holes(cards, size - 1)
    return np.concatenate(
        [rests[: comb(top, size - 1)] & (top not in cards) for top in range(CARDS)]
    )
