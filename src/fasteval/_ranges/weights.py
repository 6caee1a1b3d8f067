"""How a range keeps a weight for every hole."""

from collections.abc import Callable, Iterator
from typing import Self

import numpy as np

from fasteval._base.messages import bad_range
from fasteval._base.types import Array, Floats
from fasteval._core.cards import hash_codes, list_holes, survey
from fasteval._model.variant import Variant
from fasteval._ranges.holes import HoleList
from fasteval._ranges.pacing import pieces

_MOST_FLOATS = 1 << 20  # which four-card holes stay under
_MOST_CODES = 256
_BLOCK_SIZE = 100_000


class Weights:
    """`values` are the weights by hole, unless holes are too many for a float each.

    Then they are the different weights, rising from 0, and a byte in `codes` picks each hole's.
    Equal weights are always the same bytes.
    """

    __slots__ = (
        *("codes", "values", "variant"),
        *("count", "digest", "heaviest", "is_random", "is_uneven", "total"),
    )

    def __init__(self, variant: Variant, values: Floats, codes: Array | None = None) -> None:
        """Either form will do. Codes are taken over, and their values must rise from 0."""
        self.variant = variant
        self.codes: Array | None = None
        if variant.hole_count > _MOST_FLOATS:
            values, self.codes, copies = _compacted(values, codes, variant)
        elif codes is not None:
            values = values.take(codes)
        found = survey(values)
        self.values, self.count, self.total, self.heaviest, self.is_uneven, self.digest = found
        if self.codes is not None:
            self.count, self.total = int(copies.sum()), float((values[1:] * copies).sum())
            self.digest ^= hash_codes(self.codes)
        self.is_random = self.count == variant.hole_count and not self.is_uneven

    @classmethod
    def of_holes(cls, variant: Variant, indices: Array, weights: Floats) -> Self | None:
        """From the holes that are named. None if one of them is given two weights."""
        values, given = None, weights
        if variant.hole_count > _MOST_FLOATS:
            values, given = _as_codes(weights, variant)
        by_hole = np.zeros(variant.hole_count, given.dtype)
        for piece in pieces(len(indices)):
            by_hole[indices[piece]] = given[piece]
        if any((by_hole[indices[piece]] != given[piece]).any() for piece in pieces(len(indices))):
            return None
        return cls(variant, by_hole) if values is None else cls(variant, values, by_hole)

    @property
    def density(self) -> float:
        """The mean weight of all holes, over the heaviest."""
        return self.total / self.heaviest / self.variant.hole_count

    def equals(self, other: "Weights") -> bool:
        if self.variant is not other.variant or self.digest != other.digest:
            return False
        if self.values.base != other.values.base:  # their bytes
            return False
        ours, theirs = self.codes, other.codes
        if ours is None or theirs is None or ours is theirs:
            return True
        return np.array_equal(ours.view(np.uint64), theirs.view(np.uint64))

    def by_hole(self) -> Floats:
        """Read-only."""
        if self.codes is None:
            return self.values
        found: Floats = self.values[self.codes]
        found.setflags(write=False)
        return found

    def at(self, indices: int | Array) -> Floats:
        found: Floats = self.values[indices if self.codes is None else self.codes[indices]]
        return found

    def listed(self, without: tuple[int, ...] = ()) -> HoleList:
        """The holes that have weight, and none of those cards."""
        (whole,) = list_holes(self.values, self.codes, self.variant.hole_size, without, self.count)
        return HoleList(*whole)

    def blocks(self, without: tuple[int, ...] = ()) -> Iterator[HoleList]:
        """The same holes, a few at a time. No block is empty."""
        most = min(self.count, _BLOCK_SIZE)
        found = list_holes(self.values, self.codes, self.variant.hole_size, without, most)
        return (HoleList(cards, weights) for cards, weights in found if len(cards))

    def masked(self, is_kept: Array) -> Self:
        if self.codes is None:
            return type(self)(self.variant, self.values * is_kept)
        return type(self)(self.variant, self.values, self.codes * is_kept)

    def combined(self, combine: Callable[[Floats, Floats], Floats], other: Self) -> Self:
        """Hole by hole. Two weights of 0 must give 0."""
        if self.codes is None or other.codes is None:
            return type(self)(self.variant, combine(self.values, other.values))
        table = combine(*np.meshgrid(self.values, other.values, indexing="ij"))
        values = np.unique(table)
        codes = values.searchsorted(table).astype(np.uint16)[self.codes, other.codes]
        return type(self)(self.variant, values, codes)


def _compacted(
    values: Floats, codes: Array | None, variant: Variant
) -> tuple[Floats, Array, Array]:
    """0 and the values that are in use, codes for those, and how many holes have each but 0."""
    if codes is None:
        values, codes = _as_codes(values, variant)
    copies = sum(_copies(codes[piece], len(values)) for piece in pieces(len(codes)))
    is_used = np.append(True, copies) > 0
    check_weight_count(int(is_used.sum()) - 1, variant)
    if not is_used.all() or codes.dtype != np.uint8:
        codes = _recoded(codes, (is_used.cumsum() - 1).astype(np.uint8).take)
    codes.setflags(write=False)
    return values[is_used], codes, np.extract(copies, copies)


def _copies(codes: Array, size: int) -> Array:
    """Of each code but 0."""
    if size == 2:
        return np.array([np.count_nonzero(codes)])
    if size < 16:  # a pass for each is quicker
        return np.array([np.count_nonzero(codes == code) for code in range(1, size)], np.int64)
    return np.bincount(codes, minlength=size)[1:]


def _as_codes(weights: Floats, variant: Variant) -> tuple[Floats, Array]:
    values = np.zeros(1)
    for piece in pieces(len(weights)):
        # The first np.unique of a process imports numpy.ma, which is too long between checkpoints.
        rising = np.sort(np.append(values, weights[piece]))
        values = rising[np.diff(rising, prepend=-1) > 0]
        check_weight_count(len(values) - 1, variant)
    return values, _recoded(weights, values.searchsorted)


def _recoded(entries: Array, codes_of: Callable[[Array], Array]) -> Array:
    codes = np.empty(len(entries), np.uint8)
    for piece in pieces(len(entries)):
        codes[piece] = codes_of(entries[piece])
    return codes


def check_weight_count(count: int, variant: Variant) -> None:
    """Of different weights above 0."""
    if count >= _MOST_CODES and variant.hole_count > _MOST_FLOATS:
        raise bad_range(f"a range of {variant.name} has at most 255 different weights")
