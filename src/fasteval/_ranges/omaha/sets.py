"""Sets of holes, and the parts of a range that add to them."""

from math import comb
from typing import NamedTuple, Protocol

import numpy as np

from fasteval._base.types import Array
from fasteval._core.cards import mark_matches, widen
from fasteval._model.cards import CARDS
from fasteval._model.variant import Variant
from fasteval._ranges.holes import hole_index
from fasteval._ranges.omaha.classes import best_holes
from fasteval._ranges.omaha.variables import Patterns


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

    def as_mask(self) -> Array:
        hole_size = self.variant.hole_size
        for size in range(min(self._marks, default=hole_size), hole_size):
            widen(self._marks.pop(size), self.marks(size + 1), size + 1)
        mask = self.marks(hole_size)
        mask[self.indices] = True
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
        for patterns in self.alternatives:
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
        best = best_holes(self.reached, holes.variant)
        if self.skipped:
            best &= ~best_holes(self.skipped, holes.variant)
        holes.marks(holes.variant.hole_size)[...] |= best


class AnyOf(NamedTuple):
    parts: list[Part]

    def add_to(self, holes: HoleSet) -> None:
        for part in self.parts:
            part.add_to(holes)


class AllOf(NamedTuple):
    required: list[Part]
    excluded: list[Part]

    def add_to(self, holes: HoleSet) -> None:
        kept = np.ones(holes.variant.hole_count, bool)
        for part in self.required:
            kept &= gathered(part, holes.variant).as_mask()
        for part in self.excluded:
            kept &= ~gathered(part, holes.variant).as_mask()
        holes.marks(holes.variant.hole_size)[...] |= kept
