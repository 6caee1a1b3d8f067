"""The Range value."""

import math
from functools import partial
from numbers import Real
from typing import Any, Literal, TypeVar, cast, final

import numpy as np

from fasteval._base.imports import load
from fasteval._base.messages import bad_argument, fault
from fasteval._base.types import Array, Cards, Floats, Rows
from fasteval._core.cards import parse_cards
from fasteval._model.spots import refuse_missing, wrong_hole_size
from fasteval._model.variant import HOLDEM, Variant, variant_named
from fasteval._ranges.combos import as_mask, best_classes, by_cell, extremes_by_cell, grid_size
from fasteval._ranges.holes import all_holes, as_bits, hole_index
from fasteval._ranges.settings import Reading, check_overlap
from fasteval._ranges.writing import write_range

_LARGEST_HOLE = 4
_LONGEST_REPR = 2000  # of an Omaha range, whose text can run to megabytes


@final
class Range:
    """A weight from 0 to 1 for each of the 1,326 combos, in the order of `COMBOS`.

    The source is text, a list of items, a dict of hands and weights, 1,326 weights, or a 13 x 13
    grid. A combo that it gives two weights is an error, unless `overlap` says which wins.
    A range of Omaha has 270,725 weights and a notation of its own.
    """

    __module__ = "fasteval"
    __slots__ = ("_bytes", "_combos", "_variant")

    def __init__(
        self,
        source: Rows = "",
        *,
        overlap: Literal["raise", "first", "last", "max"] = "raise",
        variant: str = "holdem",
    ) -> None:
        check_overlap(overlap)
        self._variant = _variant_with_ranges(variant)
        # Loaded late, because compiling the readers' patterns would slow `import fasteval`.
        read = load("fasteval._ranges.sources").read_range
        if isinstance(source, Range):
            weights: Floats = require_variant(source, self._variant).weights
        else:
            weights = read(source, Reading(self._variant, overlap))
        self._bytes, self._combos = weights.tobytes(), int(np.count_nonzero(weights > 0))

    @classmethod
    def top(cls, share: float, *, variant: str = "holdem") -> "Range":
        """The best starting hands, by whole classes, until that share of all combos is reached."""
        if isinstance(share, bool) or not isinstance(share, Real):
            raise TypeError(f"share must be a number, not {type(share).__name__}")
        if not 0 <= cast(float, share) <= 1:
            raise bad_argument("share", f"share must be from 0 to 1, not {share}")
        game = _variant_with_ranges(variant)
        # Rounded, so that the float nearest to a whole number of combos does not ask for one more.
        wanted = math.ceil(round(float(share) * game.hole_count, 9))
        if game.is_omaha:
            return cls(
                load("fasteval._ranges.omaha.classes").best_holes(wanted, game), variant=variant
            )
        return cls(as_mask(best_classes(wanted, game)), variant=variant)

    @property
    def variant(self) -> str:
        """The name of the variant that the range is for."""
        return self._variant.name

    @property
    def weights(self) -> Floats:
        """The weights in the order of `COMBOS`, read-only."""
        return np.frombuffer(self._bytes)

    def without(self, cards: Cards) -> "Range":
        """The combos that hold none of these cards."""
        is_free = all_holes(self._variant.hole_size) & as_bits(parse_cards(cards)) == 0
        return Range(self.weights * is_free, variant=self.variant)

    def grid(self) -> Floats:
        """Each class's mean weight: AA top left, suited hands above the diagonal.

        It is 13 x 13, or 9 x 9 in short deck.
        """
        size = grid_size(self._variant)
        means = by_cell(self.weights) / by_cell(np.ones_like(self.weights))
        # Rounding must not move the mean of equal weights, or the grid would not read back.
        return means.clip(*extremes_by_cell(self.weights))[:size, :size]

    def to_dict(self) -> dict[str, Any]:
        """The range in plain JSON types."""
        plain = {"text": str(self), "combos": len(self), "weights": self.weights.tolist()}
        return plain | self._keywords()

    def __len__(self) -> int:
        return self._combos

    def __contains__(self, hole: Cards) -> bool:
        cards = parse_cards(hole)
        if len(cards) != self._variant.hole_size:
            raise wrong_hole_size(len(cards), self._variant)
        refuse_missing(cards, self._variant)
        return bool(self.weights[hole_index(cards)])

    def __or__(self, other: "Range") -> "Range":
        return self._combined(np.maximum, other) if isinstance(other, Range) else NotImplemented

    def __and__(self, other: "Range") -> "Range":
        return self._combined(np.minimum, other) if isinstance(other, Range) else NotImplemented

    def __sub__(self, other: "Range") -> "Range":
        return self._combined(np.subtract, other) if isinstance(other, Range) else NotImplemented

    def _combined(self, combine: np.ufunc, other: "Range") -> "Range":
        weights = combine(self.weights, require_variant(other, self._variant).weights)
        return Range(np.maximum(weights, 0), variant=self.variant)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Range) and (self._variant, self._bytes) == (
            other._variant,
            other._bytes,
        )

    def __hash__(self) -> int:
        return hash(self._bytes)

    def __reduce__(self) -> tuple[Any, ...]:
        make = Range if self._variant is HOLDEM else partial(Range, **self._keywords())
        return make, (self.weights.tolist(),)

    def __str__(self) -> str:
        if not self._variant.is_omaha:
            return write_range(self.weights)
        text: str = load("fasteval._ranges.omaha.writing").write_range(self.weights)
        return text

    def __repr__(self) -> str:
        if len(text := str(self)) > _LONGEST_REPR and self._variant.is_omaha:
            return f"<Range of {len(self):,} combos for {self.variant}: {text[:60]}...>"
        keywords = "".join(f", {name}={value!r}" for name, value in self._keywords().items())
        return f"Range({text!r}{keywords})"

    def _keywords(self) -> dict[str, Any]:
        return {} if self._variant is HOLDEM else {"variant": self.variant}


class CodedRange:
    """A range whose holes are too many for a float each: a hole's weight is that of its code."""

    def __init__(self, codes: Array, weights: Floats, variant: str) -> None:
        self.codes, self.weights, self.variant = codes, weights, variant

    def __bool__(self) -> bool:
        return bool(self.codes.any())


_AnyRange = TypeVar("_AnyRange", bound=Range | CodedRange)


def has_ranges(variant: Variant) -> bool:
    return variant.hole_size <= _LARGEST_HOLE


def _variant_with_ranges(name: str) -> Variant:
    if not has_ranges(variant := variant_named(name)):
        raise variant.lacks("Range, as its holes are too many; give the text itself as a player")
    return variant


def require_variant(held: _AnyRange, variant: Variant) -> _AnyRange:
    if held.variant != variant.name:
        raise fault("other_variant", "variant", found=held.variant, variant=variant.name)
    return held
