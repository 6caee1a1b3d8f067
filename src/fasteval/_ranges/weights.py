"""How a range keeps a weight for every hole."""

from collections.abc import Callable, Iterator
from typing import Self

import numpy as np

from fasteval._base.messages import bad_range
from fasteval._base.types import Array, Floats
from fasteval._core.cards import list_holes
from fasteval._model.variant import Variant
from fasteval._ranges.holes import HoleList

_MOST_FLOATS = 1 << 20  # which four-card holes stay under
_MOST_CODES = 256
_BLOCK_SIZE = 100_000


class Weights:
    """`values` are the weights by hole, unless holes are too many for a float each.

    Then they are the different weights, rising from 0, and a byte in `codes` picks each hole's.
    Equal weights are always the same bytes, which are the `key`.
    """

    __slots__ = ("_copies", "codes", "count", "is_random", "key", "values", "variant")

    def __init__(self, variant: Variant, values: Floats, codes: Array | None = None) -> None:
        """Either form will do. Values that come with codes must rise from 0."""
        if variant.hole_count <= _MOST_FLOATS:
            values, codes = values if codes is None else values.take(codes), None
            self._copies: int | Array = 1  # of each value
            self.count = int(np.count_nonzero(values > 0))
        else:
            values, codes, self._copies = _coded(values, codes, variant)
            self.count = int(self._copies[1:].sum())
        self.variant, self.key = (
            variant,
            (values.tobytes(), b"" if codes is None else codes.tobytes()),
        )
        self.values: Floats = np.frombuffer(self.key[0])
        self.codes: Array | None = None if codes is None else np.frombuffer(self.key[1], np.uint8)
        self.is_random = self.count == variant.hole_count and not self.is_uneven

    @property
    def total(self) -> float:
        return float((self.values * self._copies).sum())

    @property
    def heaviest(self) -> float:
        return float(self.values.max())

    @property
    def density(self) -> float:
        """The mean weight of all holes, over the heaviest."""
        return self.total / self.heaviest / self.variant.hole_count

    @property
    def is_uneven(self) -> bool:
        return bool(((self.values > 0) & (self.values < self.heaviest)).any())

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


def _coded(values: Floats, codes: Array | None, variant: Variant) -> tuple[Floats, Array, Array]:
    """The values that are in use, codes for those, and how many holes have each."""
    if codes is None:
        by_hole, values = values, np.union1d(0.0, values)
        codes = values.searchsorted(by_hole)
    if len(values) < 16:  # a pass for each is quicker
        counts = np.array([np.count_nonzero(codes == code) for code in range(len(values))])
    else:
        counts = np.bincount(codes, minlength=len(values))
    is_used = (counts > 0) | (values == 0)
    check_weight_count(int(is_used.sum()) - 1, variant)
    if not is_used.all():
        codes = (is_used.cumsum() - 1).astype(np.uint8)[codes]
    return values[is_used], codes.astype(np.uint8, copy=False), counts[is_used]


def check_weight_count(count: int, variant: Variant) -> None:
    """Of different weights above 0."""
    if count >= _MOST_CODES and variant.hole_count > _MOST_FLOATS:
        raise bad_range(f"a range of {variant.name} has at most 255 different weights")
