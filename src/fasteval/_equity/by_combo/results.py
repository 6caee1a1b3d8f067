"""The result of `combo_equity`."""

import html
from typing import Any, ClassVar

import numpy as np

from fasteval._base.results import Result
from fasteval._base.tables import Table, Tabular
from fasteval._base.types import Cards, Floats
from fasteval._core.cards import parse_cards
from fasteval._model.cards import format_cards
from fasteval._model.subjects import Named, headed
from fasteval._model.variant import variant_named
from fasteval._ranges.combos import COMBOS, by_cell, class_name, grid_size, index_of_hole, mean_of
from fasteval._ranges.hits import Hits, LabelledCombos
from fasteval._ranges.players import read_text
from fasteval._ranges.shading import grid_as_html
from fasteval._ranges.value import Range, require_variant


class ComboEquity(Named, Tabular, Result):
    """The result of `combo_equity`, with arrays in the order of `COMBOS`.

    `equity` is NaN for a combo that cannot meet the villain. `weight` is the hero's weight times
    that of the villain's combos that it does not block, and `overall` is the mean by that weight.

    `result["AhKh"]` is one combo's equity, and `result["AKs"]` the mean over the hero's combos of
    any range. Either is NaN if there is no such deal. `to_frame()` lists the hero's combos.

    >>> result = combo_equity("AK", "QQ", "2h7hJc")
    >>> round(result["AhKh"], 3), round(result["AKo"], 3), round(result.overall, 3)
    (0.532, 0.259, 0.275)
    """

    equity: Floats
    weight: Floats
    overall: float

    # Extras, like the subject.
    _variant = "holdem"
    _held: ClassVar[Any] = None  # the hero's own weights

    __iter__ = None  # or Python would try result[0], result[1] and so on

    def __getitem__(self, hands: Cards | Range) -> float:
        found = read_text(hands, variant_named(self._variant)) if isinstance(hands, str) else hands
        if isinstance(found, Range):
            among = require_variant(found, variant_named(self._variant)).weights
            return mean_of(self.equity, self.weight, among)
        return float(self.equity[index_of_hole(parse_cards(found))])

    def grid(self) -> Floats:
        """The weighted mean by class, as in `Range.grid`; NaN outside the hero's range.

        >>> combo_equity("KK+,AK", "QQ").grid()[:2, :2].round(2).tolist()
        [[0.82, 0.46], [0.43, 0.82]]
        """
        weights, size = by_cell(self.weight), grid_size(variant_named(self._variant))
        sums = by_cell(self.weight * np.nan_to_num(self.equity))
        means: Floats = np.divide(sums, weights, out=np.full((13, 13), np.nan), where=weights > 0)
        return means[:size, :size]

    def hits(self) -> Hits:
        """The hero's `Range.hits` on this board, with each group's equity.

        >>> round(combo_equity("15%", "QQ+,AK", "2h7hJc").hits().equity["top pair"], 3)
        0.484
        """
        combos = LabelledCombos(self._subject[1], variant_named(self._variant))
        return combos.hits(self._held, self._subject, (self.equity, self.weight))

    def _part_reaching(self, least: float) -> Range:
        """The hero's combos with so much equity. Rounding must not put an even split under 50%."""
        return Range(self._held * (self.equity >= least - 1e-12), variant=self._variant)

    def _table(self) -> Table:
        held = np.flatnonzero(self.weight)
        names = list(map(format_cards, COMBOS[held]))
        return Table({"combo": names, "equity": self.equity[held], "weight": self.weight[held]})

    def _summary(self) -> str:
        return headed(self._subject, f"overall {self.overall:.2%}")

    def __repr__(self) -> str:
        return f"<{self._summary()} over {np.count_nonzero(self.weight)} combos>"

    def __str__(self) -> str:
        rows = [
            " ".join(
                f"{class_name(row, column):3} {'-' if np.isnan(equity) else f'{equity:.0%}':>4}"
                for column, equity in enumerate(line)
            )
            for row, line in enumerate(self.grid())
        ]
        return "\n".join([*rows, self._summary()])

    def _repr_html_(self) -> str:
        grid = grid_as_html(self.grid(), is_equity=True)
        return f"{grid}<p>{html.escape(self._summary())}</p>"
