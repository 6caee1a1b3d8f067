"""Sets of holes, and the parts of a range that add to them."""

from collections.abc import Iterator
from math import comb
from typing import NamedTuple, Protocol

import numpy as np

from fasteval._base.types import Array
from fasteval._core.cards import mark_matches, widen
from fasteval._model.cards import CARDS
from fasteval._model.variant import Variant
from fasteval._ranges.holes import hole_index
from fasteval._ranges.omaha.classes import HOLE_SIZE, best_four_cards
from fasteval._ranges.omaha.variables import Patterns
from fasteval._ranges.pacing import paced, pieces


class HoleSet:
    """It holds a hole if it lists that hole's index, or marks any choice of its cards.

    So AA is six marks among the choices of two cards, until all its holes are needed.
    """

    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        self.indices: list[int] = []
        self._marks: dict[int, Array] = {}

    @property
    def has_marks(self) -> bool:
        return bool(self._marks)

    def marks(self, size: int) -> Array:
        if size not in self._marks:
            self._marks[size] = np.zeros(comb(CARDS, size), bool)
        return self._marks[size]

    def add(self, size: int, marks: Array) -> None:
        """They are taken over."""
        if (held := self._marks.setdefault(size, marks)) is not marks:
            for piece in pieces(len(marks)):
                held[piece] |= marks[piece]

    def as_mask(self) -> Array:
        hole_size = self.variant.hole_size
        if self._marks.pop(0, False):
            self._marks = {hole_size: _every_hole(self.variant)}
        for size in range(min(self._marks, default=hole_size), hole_size):
            widen(self._marks.pop(size), self.marks(size + 1), size + 1)
        mask = self.marks(hole_size)
        for piece in pieces(len(self.indices)):
            mask[self.indices[piece]] = True
        return mask

    def in_pieces(self) -> Iterator[tuple[slice | Array, Array]]:
        """Some holes, and whether it holds each, until all that it holds have come."""
        if self.has_marks:
            mask = self.as_mask()
            return ((piece, mask[piece]) for piece in pieces(len(mask)))
        indices = self.indices
        return ((np.array(indices[piece]), np.ones(1, bool)) for piece in pieces(len(indices)))


def _every_hole(variant: Variant) -> Array:
    mask = np.empty(variant.hole_count, bool)
    for piece in pieces(len(mask)):
        mask[piece] = True
    return mask


class Part(Protocol):
    def add_to(self, holes: HoleSet) -> None: ...


def gathered(part: Part, variant: Variant) -> HoleSet:
    holes = HoleSet(variant)
    part.add_to(holes)
    return holes


class Matching(NamedTuple):
    alternatives: set[Patterns]

    def add_to(self, holes: HoleSet) -> None:
        for patterns in paced(self.alternatives):
            if is_one_hole(patterns, holes.variant):
                holes.indices.append(hole_index(card.bit_length() - 1 for card in patterns))
            elif patterns:
                mark_matches(patterns, holes.marks(len(patterns)))
            else:
                holes.marks(0)[:] = True


def is_one_hole(patterns: Patterns, variant: Variant) -> bool:
    return len(patterns) == variant.hole_size == sum(map(int.bit_count, patterns))


class BestShare(NamedTuple):
    skipped: int
    reached: int

    def add_to(self, holes: HoleSet) -> None:
        if self.skipped:
            AllOf([BestShare(0, self.reached)], [BestShare(0, self.skipped)]).add_to(holes)
        else:
            holes.add(HOLE_SIZE, best_four_cards(self.reached, holes.variant))


def best_holes(wanted: int, variant: Variant) -> Array:
    return gathered(BestShare(0, wanted), variant).as_mask()


class AnyOf(NamedTuple):
    parts: list[Part]

    def add_to(self, holes: HoleSet) -> None:
        for part in self.parts:
            part.add_to(holes)


class AllOf(NamedTuple):
    required: list[Part]
    excluded: list[Part]

    def add_to(self, holes: HoleSet) -> None:
        variant = holes.variant
        first, *required = self.required or [Matching({()})]
        kept = gathered(first, variant).as_mask()
        conditions = [(part, True) for part in required]
        if self.excluded:
            conditions.append((AnyOf(self.excluded), False))
        for part, is_wanted in conditions:
            mask = gathered(part, variant).as_mask()
            for piece in pieces(len(kept)):
                kept[piece] &= mask[piece] if is_wanted else ~mask[piece]
        holes.add(variant.hole_size, kept)
