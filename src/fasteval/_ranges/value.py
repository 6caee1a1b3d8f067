"""The Range value."""

import math
from numbers import Real
from typing import Any, Literal, cast, final

import numpy as np

from fasteval._base.arguments import check_choice
from fasteval._base.imports import load
from fasteval._base.messages import bad_argument
from fasteval._base.types import Cards, Floats, Rows
from fasteval._core.cards import parse_cards
from fasteval._ranges.combos import (
    COUNT,
    as_mask,
    avoiding,
    best_classes,
    by_cell,
    combo_index,
    extremes_by_cell,
)
from fasteval._ranges.writing import write_range


def check_overlap(overlap: str) -> None:
    check_choice(overlap, "overlap", ("raise", "first", "last", "max"))


@final
class Range:
    """A weight from 0 to 1 for each of the 1,326 combos, in the order of `COMBOS`.

    The source is text, a list of items, a dict of hands and weights, 1,326 weights, or a 13 x 13
    grid. A combo that it gives two weights is an error, unless `overlap` says which wins.
    """

    __module__ = "fasteval"
    __slots__ = ("_bytes",)

    def __init__(
        self, source: Rows = "", *, overlap: Literal["raise", "first", "last", "max"] = "raise"
    ) -> None:
        check_overlap(overlap)
        # Loaded late, because compiling the readers' patterns would slow `import fasteval`.
        read = load("fasteval._ranges.sources").read_range
        weights: Floats = source.weights if isinstance(source, Range) else read(source, overlap)
        self._bytes = weights.tobytes()

    @classmethod
    def top(cls, share: float) -> "Range":
        """The best starting hands, by whole classes, until that share of all combos is reached."""
        if isinstance(share, bool) or not isinstance(share, Real):
            raise TypeError(f"share must be a number, not {type(share).__name__}")
        if not 0 <= cast(float, share) <= 1:
            raise bad_argument("share", f"share must be from 0 to 1, not {share}")
        # Rounded, so that the float nearest to a whole number of combos does not ask for one more.
        return cls(as_mask(best_classes(math.ceil(round(float(share) * COUNT, 9)))))

    @property
    def weights(self) -> Floats:
        """The weights in the order of `COMBOS`, read-only."""
        return np.frombuffer(self._bytes)

    def without(self, cards: Cards) -> "Range":
        """The combos that hold none of these cards."""
        return Range(self.weights * avoiding(parse_cards(cards)))

    def grid(self) -> Floats:
        """Each class's mean weight: (13, 13), AA top left, suited hands above the diagonal."""
        means = by_cell(self.weights) / by_cell(np.ones(COUNT))
        # Rounding must not move the mean of equal weights, or the grid would not read back.
        return means.clip(*extremes_by_cell(self.weights))

    def to_dict(self) -> dict[str, Any]:
        """The range in plain JSON types."""
        return {"text": str(self), "combos": len(self), "weights": self.weights.tolist()}

    def __len__(self) -> int:
        return int(np.count_nonzero(self.weights))

    def __contains__(self, hole: Cards) -> bool:
        return bool(self.weights[combo_index(parse_cards(hole) or "")])

    def __or__(self, other: "Range") -> "Range":
        if not isinstance(other, Range):
            return NotImplemented
        return Range(np.maximum(self.weights, other.weights))

    def __and__(self, other: "Range") -> "Range":
        if not isinstance(other, Range):
            return NotImplemented
        return Range(np.minimum(self.weights, other.weights))

    def __sub__(self, other: "Range") -> "Range":
        if not isinstance(other, Range):
            return NotImplemented
        return Range(np.maximum(self.weights - other.weights, 0))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Range) and self._bytes == other._bytes

    def __hash__(self) -> int:
        return hash(self._bytes)

    def __reduce__(self) -> tuple[Any, ...]:
        return Range, (self.weights.tolist(),)

    def __str__(self) -> str:
        return write_range(self.weights)

    def __repr__(self) -> str:
        return f"Range({str(self)!r})"
