"""The Range value."""

import math
from collections.abc import Iterator
from functools import partial
from numbers import Real
from typing import TYPE_CHECKING, Any, Literal, TypeVar, cast, final

import numpy as np

from fasteval._base.arguments import is_number
from fasteval._base.errors import clipped
from fasteval._base.imports import load
from fasteval._base.messages import bad_argument, fault
from fasteval._base.tables import Table
from fasteval._base.types import Array, Cards, Floats, Rows
from fasteval._core.cards import parse_cards
from fasteval._model.cards import format_cards
from fasteval._model.spots import refuse_missing, wrong_hole_size
from fasteval._model.variant import HOLDEM, Variant, variant_named
from fasteval._ranges.combos import as_mask, best_classes, by_cell, extremes_by_cell, grid_size
from fasteval._ranges.holes import all_holes, as_bits, cards_in, hole_index, list_holes
from fasteval._ranges.settings import Reading, check_overlap
from fasteval._ranges.writing import short_name, size_in_words, write_range

if TYPE_CHECKING:
    from fasteval._model.labels import Labels
    from fasteval._ranges.hits import Hits, LabelledCombos

_LARGEST_HOLE = 4
_LONGEST_CAPTION = 200
_LONGEST_REPR = 2000  # of an Omaha range, whose text can run to megabytes


@final
class Range:
    """An immutable weight from 0 to 1 for each of the 1,326 combos, in the order of `COMBOS`.

    The source is text, a list of items, a dict of hands and weights, 1,326 weights, or a 13 x 13
    grid. A combo that it gives two weights is an error, unless `overlap` says which wins.
    A range of Omaha has 270,725 weights and a notation of its own.

    >>> hands = Range("TT+, AQs+, A5s:0.5")
    >>> len(hands), "AhKh" in hands, list(hands)[-2:]
    (42, True, ['AsAd', 'AsAh'])

    `a | b` takes each combo's larger weight, `a & b` its smaller, and `a - b` subtracts down to 0.
    `a * 0.5` scales every weight. `str(a)` is short text that reads back equal, in the form that
    PioSOLVER takes.

    >>> hands - Range("QQ+") | Range("99") * 0.5
    Range('JJ-TT,99:0.5,AQs+,A5s:0.5')
    """

    __module__ = "fasteval"
    __slots__ = ("_bytes", "_combos", "_name", "_variant")
    ndim = 0  # so that pandas takes a range for one value, and not for a list of its combos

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
        self._name: str = source._name if isinstance(source, Range) else short_name(source)

    @classmethod
    def top(cls, share: float, *, variant: str = "holdem") -> "Range":
        """The best starting hands, by whole classes, until that share of all combos is reached.

        >>> Range.top(0.03)
        Range('99+,AKs')
        """
        if isinstance(share, bool) or not isinstance(share, Real):
            raise TypeError(f"share must be a number, not {type(share).__name__}")
        if not 0 <= cast(float, share) <= 1:
            raise bad_argument("share", f"share must be from 0 to 1, not {share}")
        game = _variant_with_ranges(variant)
        # Rounded, so that the float nearest to a whole number of combos does not ask for one more.
        wanted = math.ceil(round(float(share) * game.hole_count, 9))
        if game.is_omaha:
            weights = load("fasteval._ranges.omaha.classes").best_holes(wanted, game)
        else:
            weights = as_mask(best_classes(wanted, game))
        best = cls(weights, variant=variant)
        best._name = f"{100 * float(share):.3g}%"
        return best

    @property
    def variant(self) -> str:
        """The name of the variant that the range is for."""
        return self._variant.name

    @property
    def weights(self) -> Floats:
        """The weights in the order of `COMBOS`, read-only."""
        return np.frombuffer(self._bytes)

    def without(self, cards: Cards) -> "Range":
        """The combos that hold none of these cards.

        >>> Range("AA").without("As")
        Range('AhAd,AhAc,AdAc')
        """
        is_free = all_holes(self._variant.hole_size) & as_bits(parse_cards(cards)) == 0
        return self._derived(self.weights * is_free, self._name)

    def hits(self, board: Cards) -> "Hits":
        """The weighted combos and shares of each made hand and draw, on a board of 3 to 5 cards.

        >>> print(Range("TT+,AK").hits("Kh7h2c"))
        label             combos   share
        set                    3   7.69%
        overpair               6  15.38%
        top pair              12  30.77%
        pocket below top      18  46.15%
        backdoor flush         1   2.56%
        TT+,AK on Kh7h2c: 39 combos.
        """
        combos = self._labelled(board)
        return combos.hits(self.weights, ([self._name], combos.board))

    def keep(self, board: Cards, labels: "Labels") -> "Range":
        """The combos that have any of these labels on the board. A plus means that or better.

        >>> Range("TT+,AQs").keep("Kh7h2c", "top pair+, flush draw")
        Range('AA,AhQh,KsKd,KsKc,KdKc')
        """
        return self._derived(
            self.weights * self._labelled(board).having(labels), f"part of {self._name}"
        )

    def _labelled(self, board: Cards) -> "LabelledCombos":
        combos: LabelledCombos = load("fasteval._ranges.hits").LabelledCombos(board, self._variant)
        return combos

    def grid(self) -> Floats:
        """Each class's mean weight: AA top left, suited hands above the diagonal.

        It is 13 x 13, or 9 x 9 in short deck.

        >>> Range("AA,AKs:0.5").grid()[:2, :2].tolist()
        [[1.0, 0.5], [0.0, 0.0]]
        """
        size = grid_size(self._variant)
        means = by_cell(self.weights) / by_cell(np.ones_like(self.weights))
        # Rounding must not move the mean of equal weights, or the grid would not read back.
        return means.clip(*extremes_by_cell(self.weights))[:size, :size]

    def to_dict(self) -> dict[str, Any]:
        """The range in plain JSON types: its `text`, its number of `combos`, and its `weights`.

        >>> Range("AA,KK").to_dict()["text"]
        'KK+'
        """
        plain = {"text": str(self), "combos": len(self), "weights": self.weights.tolist()}
        return plain | self._keywords()

    def to_frame(self) -> Any:
        """Each combo's weight as a pandas DataFrame. It needs the extra `pandas`.

        >>> Range("AKs").to_frame()["weight"].to_dict()
        {'AcKc': 1.0, 'AdKd': 1.0, 'AhKh': 1.0, 'AsKs': 1.0}
        """
        return Table({"combo": list(self), "weight": self.weights[self.weights > 0]}).as_frame()

    def __len__(self) -> int:
        return self._combos

    def __iter__(self) -> Iterator[str]:
        """The names of the combos that have weight, in the order of `weights`."""
        holes = list_holes(self.weights, self._variant.hole_size).cards
        return (format_cards(cards_in(hole)) for hole in holes.tolist())

    def __contains__(self, hole: Cards) -> bool:
        cards = parse_cards(hole)
        if len(cards) != self._variant.hole_size:
            raise wrong_hole_size(len(cards), self._variant)
        refuse_missing(cards, self._variant)
        return bool(self.weights[hole_index(cards)])

    def __or__(self, other: "Range") -> "Range":
        return self._combined(np.maximum, "|", other)

    def __and__(self, other: "Range") -> "Range":
        return self._combined(np.minimum, "&", other)

    def __sub__(self, other: "Range") -> "Range":
        return self._combined(np.subtract, "-", other)

    def __mul__(self, factor: float) -> "Range":
        if not is_number(factor):
            return NotImplemented
        scale, heaviest = float(factor), float(self.weights.max())
        if not (scale >= 0 and scale * heaviest <= 1):
            cause = f"weights are from 0 to 1, so {heaviest:g} cannot be multiplied by {scale:g}"
            raise bad_argument("factor", cause)
        return self._derived(self.weights * abs(scale), f"({self._name}) * {scale:g}")

    __rmul__ = __mul__

    def _combined(self, combine: np.ufunc, sign: str, other: object) -> "Range":
        if not isinstance(other, Range):
            return cast(Range, NotImplemented)
        weights = combine(self.weights, require_variant(other, self._variant).weights)
        return self._derived(np.maximum(weights, 0), f"({self._name}) {sign} ({other._name})")

    def _derived(self, weights: Floats, name: str) -> "Range":
        derived = Range(weights, variant=self.variant)
        derived._name = short_name(name)
        return derived

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Range) and (self._variant, self._bytes) == (
            other._variant,
            other._bytes,
        )

    def __hash__(self) -> int:
        return hash(self._bytes)

    def __reduce__(self) -> tuple[Any, ...]:
        make = Range if self._variant is HOLDEM else partial(Range, **self._keywords())
        return make, (self.weights.tolist(),), (None, {"_name": self._name})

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

    def _repr_html_(self) -> str:
        grid = ""
        if not self._variant.is_omaha:
            grid = load("fasteval._ranges.shading").grid_as_html(self.grid(), is_equity=False)
        text = clipped(str(self), _LONGEST_CAPTION)
        caption = f"{size_in_words(self.weights, self._variant)}: {text}"
        return f"{grid}<p>{load('html').escape(caption)}</p>"

    def _keywords(self) -> dict[str, Any]:
        return {} if self._variant is HOLDEM else {"variant": self.variant}


class CodedRange:
    """A range whose holes are too many for a float each: a hole's weight is that of its code."""

    def __init__(self, codes: Array, weights: Floats, variant: str) -> None:
        self.codes, self.weights, self.variant = codes, weights, variant
        self._name = ""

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
