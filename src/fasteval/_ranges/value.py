"""The Range value."""

import html
import math
from collections.abc import Callable, Iterator
from functools import partial
from numbers import Real
from typing import Any, Literal, cast, final

import numpy as np

from fasteval._base.arguments import is_number
from fasteval._base.errors import clipped
from fasteval._base.messages import bad_argument, fault
from fasteval._base.tables import Table
from fasteval._base.types import Cards, Floats, Rows
from fasteval._core.cards import parse_cards
from fasteval._model.cards import format_cards
from fasteval._model.labels import Labels
from fasteval._model.spots import refuse_missing, wrong_hole_size
from fasteval._model.variant import HOLDEM, Variant, variant_named
from fasteval._ranges.combos import by_cell, extremes_by_cell, grid_size
from fasteval._ranges.hits import Hits, LabelledCombos
from fasteval._ranges.holes import avoiding_holes, cards_in, hole_index
from fasteval._ranges.notations import notation_of
from fasteval._ranges.settings import Reading, check_overlap
from fasteval._ranges.shading import grid_as_html
from fasteval._ranges.sources import read_range
from fasteval._ranges.weights import Weights
from fasteval._ranges.writing import count_in_words, short_name

_LONGEST_CAPTION = 200
_LONGEST_REPR = 2000  # of an Omaha range, whose text can run to megabytes


@final
class Range:
    """An immutable weight from 0 to 1 for each of the 1,326 combos, in the order of `COMBOS`.

    The source is text, a list of items, a dict of hands and weights, 1,326 weights, 169 in the
    order of `features.CLASSES`, or a 13 x 13 grid. A combo that it gives two weights is an error,
    unless `overlap` says which wins.
    A range of Omaha has a weight for each of its own holes, and a notation of its own.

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
    __slots__ = ("_name", "_text", "_variant", "_weights")
    ndim = 0  # so that pandas takes a range for one value, and not for a list of its combos

    def __init__(
        self,
        source: Rows = "",
        *,
        overlap: Literal["raise", "first", "last", "max"] = "raise",
        variant: str = "holdem",
    ) -> None:
        check_overlap(overlap)
        self._variant = variant_named(variant)
        self._text: str | None = None  # kept only where it cannot be written from the weights
        if isinstance(source, Range):
            self._weights: Weights = require_variant(source, self._variant)._weights
            self._name: str = source._name
            self._text = source._text
            return
        is_read = isinstance(source, Weights)
        self._weights = source if is_read else read_range(source, Reading(self._variant, overlap))
        self._name = short_name(source)
        text = source.get("text") if isinstance(source, dict) else source  # as to_dict has it
        if self._weights.codes is not None and isinstance(text, str) and overlap == "raise":
            self._text = text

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
        game = variant_named(variant)
        # Rounded, so that the float nearest to a whole number of combos does not ask for one more.
        wanted = math.ceil(round(float(share) * game.hole_count, 9))
        is_best = notation_of(game).best_holes(wanted, game)
        best = cls(Weights(game, np.arange(2.0), is_best.view(np.uint8)), variant=variant)
        best._name = f"{100 * float(share):.3g}%"
        return best

    @property
    def variant(self) -> str:
        """The name of the variant that the range is for."""
        return self._variant.name

    @property
    def weights(self) -> Floats:
        """The weights in the order of `COMBOS`, read-only."""
        return self._weights.by_hole()

    def without(self, cards: Cards) -> "Range":
        """The combos that hold none of these cards.

        >>> Range("AA").without("As")
        Range('AhAd,AhAc,AdAc')
        """
        if not (gone := parse_cards(cards)):
            return self
        is_free = avoiding_holes(gone, self._variant.hole_size)
        return self._derived(self._weights.masked(is_free), self._name)

    def hits(self, board: Cards) -> Hits:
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
        combos = LabelledCombos(board, self._variant)
        return combos.hits(self.weights, ([self._name], combos.board))

    def keep(self, board: Cards, labels: Labels) -> "Range":
        """The combos that have any of these labels on the board. A plus means that or better.

        >>> Range("TT+,AQs").keep("Kh7h2c", "top pair+, flush draw")
        Range('AA,AhQh,KsKd,KsKc,KdKc')
        """
        is_kept = LabelledCombos(board, self._variant).having(labels)
        return self._derived(self._weights.masked(is_kept), f"part of {self._name}")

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

        With five or six cards it has no `weights`, so the range must have been read from text.

        >>> Range("AA,KK").to_dict()["text"]
        'KK+'
        """
        plain: dict[str, Any] = {"text": str(self), "combos": len(self)}
        if self._weights.codes is None:
            plain["weights"] = self.weights.tolist()
        elif self._text is None:
            raise self._variant.lacks("JSON for a range that has no text of its own; pickle it")
        return plain | self._keywords()

    def to_frame(self) -> Any:
        """Each combo's weight as a pandas DataFrame. It needs the extra `pandas`.

        >>> Range("AKs").to_frame()["weight"].to_dict()
        {'AcKc': 1.0, 'AdKd': 1.0, 'AhKh': 1.0, 'AsKs': 1.0}
        """
        return Table({"combo": list(self), "weight": self._weights.listed().weights}).as_frame()

    def __len__(self) -> int:
        return self._weights.count

    def __iter__(self) -> Iterator[str]:
        """The names of the combos that have weight, in the order of `weights`."""
        return (format_cards(cards_in(int(hole))) for hole in self._weights.listed().cards)

    def __contains__(self, hole: Cards) -> bool:
        cards = parse_cards(hole)
        if len(cards) != self._variant.hole_size:
            raise wrong_hole_size(len(cards), self._variant)
        refuse_missing(cards, self._variant)
        return bool(self._weights.at(hole_index(cards)))

    def __or__(self, other: "Range") -> "Range":
        return self._combined(np.maximum, "|", other)

    def __and__(self, other: "Range") -> "Range":
        return self._combined(np.minimum, "&", other)

    def __sub__(self, other: "Range") -> "Range":
        return self._combined(lambda ours, theirs: np.maximum(ours - theirs, 0), "-", other)

    def __mul__(self, factor: float) -> "Range":
        if not is_number(factor):
            return NotImplemented
        scale, heaviest = float(factor), self._weights.heaviest
        if not (scale >= 0 and scale * heaviest <= 1):
            cause = f"weights are from 0 to 1, so {heaviest:g} cannot be multiplied by {scale:g}"
            raise bad_argument("factor", cause)
        scaled = self._weights.combined(lambda ours, _: ours * abs(scale), self._weights)
        return self._derived(scaled, f"({self._name}) * {scale:g}")

    __rmul__ = __mul__

    def _combined(
        self, combine: Callable[[Floats, Floats], Floats], sign: str, other: object
    ) -> "Range":
        if not isinstance(other, Range):
            return cast(Range, NotImplemented)
        weights = self._weights.combined(combine, require_variant(other, self._variant)._weights)
        return self._derived(weights, f"({self._name}) {sign} ({other._name})")

    def _derived(self, weights: Weights, name: str) -> "Range":
        derived = Range(weights, variant=self.variant)
        derived._name = short_name(name)
        return derived

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Range) and self._weights.equals(other._weights)

    def __hash__(self) -> int:
        return self._weights.digest

    def __reduce__(self) -> tuple[Any, ...]:
        make = Range if self._variant is HOLDEM else partial(Range, **self._keywords())
        weights, extras = self._weights, {"_name": self._name}
        if weights.codes is None:
            return make, (weights.values.tolist(),), (None, extras)
        return make, (), ((weights.values, weights.codes, self._text), extras)

    def __setstate__(self, state: tuple[Any, dict[str, str]]) -> None:
        coded, extras = state
        self._name = extras["_name"]
        if coded:
            values, codes, self._text = coded
            self._weights = Weights(self._variant, values, codes.copy())

    def __str__(self) -> str:
        if self._weights.codes is None:
            return notation_of(self._variant).write(self.weights)
        return self._summary(self._name) if self._text is None else self._text

    def __repr__(self) -> str:
        if (text := str(self)).startswith("<"):
            return text
        if len(text) > _LONGEST_REPR and not self._variant.has_combos:
            return self._summary(f"{text[:60]}...")
        keywords = "".join(f", {name}={value!r}" for name, value in self._keywords().items())
        return f"Range({text!r}{keywords})"

    def _summary(self, words: str) -> str:
        return f"<Range of {len(self):,} combos for {self.variant}: {words}>"

    def _size(self) -> str:
        """In words. A combo counts by its weight."""
        total = self._weights.total
        return f"{count_in_words(total)}, {total / self._variant.hole_count:.1%} of hands"

    def _repr_html_(self) -> str:
        grid = grid_as_html(self.grid(), is_equity=False) if self._variant.has_combos else ""
        caption = f"{self._size()}: {clipped(str(self), _LONGEST_CAPTION)}"
        return f"{grid}<p>{html.escape(caption)}</p>"

    def _keywords(self) -> dict[str, Any]:
        return {} if self._variant is HOLDEM else {"variant": self.variant}


def require_variant(held: Range, variant: Variant) -> Range:
    if held._variant is not variant:
        raise fault("other_variant", "variant", found=held.variant, variant=variant.name)
    return held
