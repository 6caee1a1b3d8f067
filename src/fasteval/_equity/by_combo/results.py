"""The result of `combo_equity`."""

import html
from dataclasses import field
from math import comb
from typing import Any, ClassVar

import numpy as np

from fasteval._base.results import Result
from fasteval._base.tables import Table, Tabular
from fasteval._base.types import Array, Cards, Floats
from fasteval._core.cards import card_name, parse_cards
from fasteval._model.cards import CARDS
from fasteval._model.spots import wrong_hole_size
from fasteval._model.subjects import Named, headed
from fasteval._model.variant import variant_named
from fasteval._ranges.combos import by_cell, class_name, grid_size, mean_of
from fasteval._ranges.hits import Hits, LabelledCombos
from fasteval._ranges.holes import hole_index
from fasteval._ranges.players import read_text
from fasteval._ranges.shading import grid_as_html
from fasteval._ranges.value import Range, require_variant


class ComboEquity(Named, Tabular, Result):
    """The result of `combo_equity`, with arrays in the order of `Range.weights`.

    `equity` and its standard error `stderr` are NaN for a combo that cannot be dealt, and in Omaha
    for one outside the hero's range. A combo that a timeout left untried has an equity of NaN and
    an error of 0.5, and no weight. `exact` says that nothing was sampled.

    `weight` is the hero's weight times that of the villain's combos that it does not block; against
    several, it is the chance that the hero holds the combo. `overall` is the mean by that weight.

    `result["AhKh"]` is one combo's equity, and `result["AKs"]` the mean over the hero's combos of
    any range. Either is NaN if there is no such deal. `to_frame()` lists the hero's combos.

    >>> result = combo_equity("AK", "QQ", "2h7hJc")
    >>> round(result["AhKh"], 3), round(result["AKo"], 3), round(result.overall, 3)
    (0.532, 0.259, 0.275)
    """

    equity: Floats
    weight: Floats
    overall: float
    stderr: Floats = field(default_factory=lambda: np.empty(0))  # for pickles from before it
    exact: bool = True

    # Extras, like the subject.
    _variant = "holdem"
    _held: ClassVar[Any] = None  # the hero's own weights

    __iter__ = None  # or Python would try result[0], result[1] and so on

    def __post_init__(self) -> None:
        if not len(self.stderr):
            vars(self)["stderr"] = self.equity * 0
        super().__post_init__()

    def __getitem__(self, hands: Cards | Range) -> float:
        variant = variant_named(self._variant)
        found = read_text(hands, variant) if isinstance(hands, str) else hands
        if isinstance(found, Range):
            return mean_of(self.equity, self.weight, require_variant(found, variant).weights)
        if len(cards := parse_cards(found)) != variant.hole_size:
            raise wrong_hole_size(len(cards), variant)
        return float(self.equity[hole_index(cards)])

    def grid(self) -> Floats:
        """The weighted mean by class, as in `Range.grid`; NaN outside the hero's range.

        >>> combo_equity("KK+,AK", "QQ").grid()[:2, :2].round(2).tolist()
        [[0.82, 0.46], [0.43, 0.82]]
        """
        size, weights = grid_size(variant_named(self._variant)), by_cell(self.weight)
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
        names = _names_of(held, variant_named(self._variant).hole_size)
        errors = {} if self.exact else {"stderr": self.stderr[held]}
        columns = {"combo": names, "equity": self.equity[held], "weight": self.weight[held]}
        formats = {"weight": ".4g", "stderr": ".4%"}
        return Table(columns | errors, f"{self._summary()}.", exceptions=formats)

    def _summary(self) -> str:
        summary = headed(self._subject, f"overall {self.overall:.2%}")
        if self.exact:
            return summary
        return f"{summary} (sampled: standard error up to {np.nanmax(self.stderr):.4%})"

    def __repr__(self) -> str:
        return f"<{self._summary()} over {np.count_nonzero(self.weight)} combos>"

    def __str__(self) -> str:
        if not variant_named(self._variant).has_combos:
            return self._table().as_text()
        rows = [
            " ".join(
                f"{class_name(row, column):3} {'-' if np.isnan(equity) else f'{equity:.0%}':>4}"
                for column, equity in enumerate(line)
            )
            for row, line in enumerate(self.grid())
        ]
        return "\n".join([*rows, self._summary()])

    def _repr_html_(self) -> str:
        if not variant_named(self._variant).has_combos:
            return self._table().as_html()
        grid = grid_as_html(self.grid(), is_equity=True)
        return f"{grid}<p>{html.escape(self._summary())}</p>"


def _names_of(indices: Array, size: int) -> list[str]:
    """The inverse of `hole_index`, for Omaha's quarter of a million at once."""
    card_names, columns = np.array(list(map(card_name, range(CARDS)))), []
    for left in range(size, 0, -1):
        firsts = np.array([comb(card, left) for card in range(CARDS)])
        tops = firsts.searchsorted(indices, "right") - 1
        columns.append(card_names[tops])
        indices = indices - firsts[tops]
    names: list[str] = np.column_stack(columns).view(f"U{2 * size}").ravel().tolist()
    return names
